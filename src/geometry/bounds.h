// Growing a box in floats.
#ifndef STREW_GEOMETRY_BOUNDS_H
#define STREW_GEOMETRY_BOUNDS_H

#include <strew/types.h>

// The least that holds both.
static inline strew_bounds strew_bounds_join(strew_bounds a, strew_bounds b) {
    return (strew_bounds){{a.min.x < b.min.x ? a.min.x : b.min.x, a.min.y < b.min.y ? a.min.y : b.min.y,
                           a.min.z < b.min.z ? a.min.z : b.min.z},
                          {a.max.x > b.max.x ? a.max.x : b.max.x, a.max.y > b.max.y ? a.max.y : b.max.y,
                           a.max.z > b.max.z ? a.max.z : b.max.z}};
}

static inline strew_bounds strew_bounds_at(strew_vec3 point) {
    return (strew_bounds){point, point};
}

static inline strew_bounds strew_bounds_with(strew_bounds bounds, strew_vec3 point) {
    return strew_bounds_join(strew_bounds_at(point), bounds);
}

#endif
