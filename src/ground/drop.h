// Finding ground that is no lattice, by dropping points onto it.
#ifndef STREW_GROUND_DROP_H
#define STREW_GROUND_DROP_H

#include "base/ticks.h"

typedef struct strew_drops {
    size_t count;
    strew_point origin;
    const int32_t *x, *z; // ticks from the origin

    // Null, or one for each point in place of the ground's own. Parts that only block then count as ground.
    const float *ceiling;

    // To fill. The normal has unit length and points up; on a hole, its X is not a number.
    float *height, *normal_x, *normal_z;
} strew_drops;

typedef struct strew_dropper {
    void (*drop)(const void *source, const strew_drops *drops); // null for a lattice, or level ground
    const void *source;
} strew_dropper;

// Drops points from `ceiling`, or the ground's own if that is null. `ticks` has every X and then every Z; `surfaces`
// gets every height, then every normal's X, and then every normal's Z.
void strew_dropper_find(const strew_dropper *dropper, const strew_point *origin, size_t count, const int32_t *ticks,
                        const float *ceiling, float *surfaces);

static inline void strew_drops_put_hole(const strew_drops *drops, size_t index) {
    drops->height[index] = drops->normal_x[index] = drops->normal_z[index] = NAN;
}

// From a normal of any length but 0, that points up or down. Adding 0 leaves no minus zero.
static inline void strew_drops_put_normal(const strew_drops *drops, size_t index, double x, double y, double z) {
    const double scale = copysign(1.0, y + 0.0) / sqrt(x * x + y * y + z * z);
    drops->normal_x[index] = (float)(x * scale) + 0.0F;
    drops->normal_z[index] = (float)(z * scale) + 0.0F;
}

#endif
