// The surface pattern's candidates. A face is a patch, and each patch is cut into two of equal area, without end. Every
// patch has the same number of independent points, so each depth adds the next band of density. A point's priority is
// the density at which it first appears: more density only adds, and a small window opens only the patches over it.
#ifndef STREW_PLACE_PATTERN_SURFACE_PATCH_H
#define STREW_PLACE_PATTERN_SURFACE_PATCH_H

#include "geometry/space.h"
#include "ground/mesh_ground.h"
#include "place/seed.h"

#define STREW_PATCH_POINTS 32

// Past the depth that STREW_MAX_SURFACE_CANDIDATES reaches.
#define STREW_PATCH_DEPTH 32

// The faces that take a layer's instances. Lengths are from the triangles' origin.
typedef struct strew_face_list {
    const strew_triangles *triangles;
    const strew_plan *plan;
    strew_rect rect;   // that the ground holds
    uint32_t *numbers; // of the faces among the triangles
    uint32_t count;
    double area;
} strew_face_list;

strew_facet strew_triangle_facet(const strew_triangles *triangles, size_t triangle);

typedef struct strew_patch {
    strew_facet facet;
    uint32_t number; // 1 for the whole face. The halves of n are 2n and 2n + 1
    double start;    // its points' priorities lie from here on,
    double step;     // this far apart
} strew_patch;

// Visits the patches of one face that have priorities below a limit.
typedef struct strew_patch_walk {
    const strew_face_list *faces;
    double limit;
    strew_extent window;

    uint32_t face; // its number among the triangles
    strew_vector normal;
    strew_patch patch;
    double first_priority;
    bool is_within; // all the patch's seeds are in the window

    size_t waiting_count;
    strew_patch waiting[STREW_PATCH_DEPTH];
} strew_patch_walk;

// A walk may be used for one face after another.
void strew_patch_walk_begin(strew_patch_walk *walk, const strew_face_list *faces, strew_rect window, double limit);
void strew_patch_walk_enter(strew_patch_walk *walk, uint32_t face);
bool strew_patch_walk_next(strew_patch_walk *walk);

// One more than the greatest number that the walk can give a patch of the face that it has just entered.
uint32_t strew_patch_walk_span(const strew_patch_walk *walk);

static inline double strew_point_priority(const strew_patch_walk *walk, uint32_t point) {
    return walk->first_priority + point * walk->patch.step;
}

// How many of the patch's points have a priority below `limit`. They are its first.
uint32_t strew_points_below(const strew_patch_walk *walk, double limit);

// One of the patch's points, not yet rejected.
strew_seed strew_patch_seed(const strew_patch_walk *walk, uint32_t point);

// The same before it was rounded to ticks, and so exactly on its face.
strew_vector strew_patch_point(const strew_patch_walk *walk, uint32_t point);

// Up to 45 degrees from level.
static inline bool strew_is_floor(strew_vector normal) {
    return normal.y > 0.707106;
}

#endif
