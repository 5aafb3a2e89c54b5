// Turned boxes and spheres, and whether they overlap each other or a facet. To touch is not to overlap.
#ifndef STREW_GEOMETRY_CONVEX_H
#define STREW_GEOMETRY_CONVEX_H

#include "geometry/space.h"

typedef struct strew_convex {
    bool is_sphere;
    strew_vector centre;
    strew_vector half; // of a box's sides; a sphere's radius is `half.x`
    strew_basis basis; // a box's
} strew_convex;

strew_extent strew_convex_extent(const strew_convex *convex);

bool strew_convexes_overlap(const strew_convex *a, const strew_convex *b);

// The facet has some area.
bool strew_convex_overlaps_facet(const strew_convex *convex, const strew_facet *facet);

#endif
