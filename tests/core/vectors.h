// The tests' own arithmetic, which owes nothing to the core's.
#ifndef STREW_TESTS_VECTORS_H
#define STREW_TESTS_VECTORS_H

#include "core/scene.h"

static inline vector origin_of(const instance *one) {
    return (vector){one->x, one->y, one->z};
}

static inline vector minus(vector a, vector b) {
    return (vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vector cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

#endif
