// Finding ground that is no lattice, by dropping points onto it.
#ifndef STREW_GROUND_DROP_H
#define STREW_GROUND_DROP_H

#include "base/ticks.h"

typedef struct strew_drops {
    size_t count;
    strew_point origin;
    const int32_t *x, *z; // ticks from the origin
    const float *
        ceiling; // null, or one for each point in place of the ground's own. Parts that only block then count as ground

    // To fill. The normal has unit length and points up; on a hole, its X is not a number.
    float *height, *normal_x, *normal_z;
} strew_drops;

typedef struct strew_dropper {
    void (*drop)(const void *source, const strew_drops *drops); // null for a lattice, or level ground
    const void *source;
} strew_dropper;

#endif
