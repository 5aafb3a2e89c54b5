// Headroom: whether any of a mesh ground's triangles lies just over a point of one of its faces.
#ifndef STREW_PLACE_PATTERN_SURFACE_HEADROOM_H
#define STREW_PLACE_PATTERN_SURFACE_HEADROOM_H

#include "geometry/bvh.h"
#include "place/pattern_surface_patch.h"

typedef struct strew_headroom {
    const strew_triangles *triangles;
    double metres;
    strew_bvh tree; // of all the triangles; empty if no headroom is asked for
} strew_headroom;

// Whether it succeeds or not, the caller releases the tree.
strew_status strew_headroom_make(const strew_triangles *triangles, float metres, const strew_allocator *allocator,
                                 strew_headroom *headroom, strew_error *error);

bool strew_has_headroom(const strew_headroom *headroom, const strew_patch_walk *walk, uint32_t point);

#endif
