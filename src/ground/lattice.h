// Where a regular lattice of posts or samples lies on the plan.
#ifndef STREW_GROUND_LATTICE_H
#define STREW_GROUND_LATTICE_H

#include "base/ticks.h"

#include <strew/status.h>

// In units of 2^-64, rounded up so that a point on a sample is not found just short of it.
typedef uint64_t strew_steps_per_tick;

// For a step of more than a tick.
static inline strew_steps_per_tick strew_steps_per_tick_of(double step) {
    const double exact = 0x1p64 / (step * STREW_TICKS_PER_METRE);
    return (uint64_t)ceil(exact * (1.0 + DBL_EPSILON));
}

typedef struct strew_axis {
    int64_t origin;    // the first sample's tick
    int64_t low, high; // ticks from there: points beyond are read as if they were at these
    strew_steps_per_tick scale;
    int32_t last_cell; // the last sample but one, or 0 if there is only one
} strew_axis;

typedef struct strew_lattice {
    strew_axis x, z;
} strew_lattice;

strew_status strew_lattice_check(uint32_t columns, uint32_t rows, uint32_t fewest, double step_x, double step_z,
                                 strew_error *error);

strew_lattice strew_lattice_make(strew_point origin, uint32_t columns, uint32_t rows, double step_x, double step_z);

// The samples that are read for the points of a rectangle.
strew_rect strew_lattice_samples(const strew_lattice *lattice, strew_rect rect);

#endif
