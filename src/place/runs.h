// Runs: the pieces that patterns are made of. Scalar code finds them, and the sowing stage turns them into candidates.
#ifndef STREW_PLACE_RUNS_H
#define STREW_PLACE_RUNS_H

#include "base/exact.h"

#include <math.h>

#define STREW_LONGEST_RUN 64

// Candidate `i` of the run is at place + i x stride in its pattern, and its id is the hash of that.
typedef struct strew_run {
    uint64_t place, stride;
    int32_t count;
} strew_run;

// Independent points in a square, whose corner is in ticks from the block's origin.
typedef struct strew_random_run {
    strew_run run;
    int32_t x, z;
    uint32_t side_bits;
} strew_random_run;

// Candidate `i` is at corner + scale x the digits of (first + i x stride), reversed.
typedef struct strew_halton_axis {
    int32_t corner;
    float scale;
    uint32_t first, stride;
    uint32_t digits;
} strew_halton_axis;

// In base 3, `first` and `stride` are fractions of 3^digits in this fixed point. It holds up to 14 digits over a run.
#define STREW_TERNARY_ONE (UINT32_C(1) << 30)

static inline uint32_t strew_ternary_fraction(uint64_t number, uint64_t power_of_three) {
    return (uint32_t)(number % power_of_three * STREW_TERNARY_ONE / power_of_three + 1);
}

typedef struct strew_halton_run {
    strew_run run;
    strew_halton_axis x, z; // in base 2 and in base 3
    float rank_step;        // if not 0, ranks follow the sequence: (first_rank + i) x rank_step
    float first_rank;
} strew_halton_run;

// Candidate `i` is at start + (first + i) x step. Both come as whole ticks and a rest, so floats lose none of them.
typedef struct strew_grid_axis {
    int32_t start, step;
    float start_rest, step_rest;
    float jitter_along, jitter_across; // how far each of the two jitters moves a point on this axis, at most
} strew_grid_axis;

typedef struct strew_grid_run {
    strew_run run;
    strew_grid_axis x, z;
    int32_t first;
} strew_grid_run;

// All in ticks. Points round to the nearest.
static inline strew_grid_axis strew_grid_axis_make(double start, int64_t origin, double step, double jitter_along,
                                                   double jitter_across) {
    const double whole_start = floor(start);
    const double whole_step = floor(step);
    return (strew_grid_axis){(int32_t)((int64_t)whole_start - origin),
                             (int32_t)whole_step,
                             (float)(start - whole_start + 0.5),
                             (float)(step - whole_step),
                             (float)jitter_along,
                             (float)jitter_across};
}

#endif
