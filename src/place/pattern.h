// A world's patterns. Each is endless and anchored at the origin, and can be sown over any rectangle of it.
#ifndef STREW_PLACE_PATTERN_H
#define STREW_PLACE_PATTERN_H

#include "base/trig.h"
#include "place/sieve.h"

typedef struct strew_random_pattern {
    uint32_t last_level;
    double last_count; // in each of the last level's cells, on average
} strew_random_pattern;

typedef struct strew_halton_pattern {
    uint64_t length;              // of the sequence
    strew_point corner;           // of the rectangle that it fills
    uint32_t x_digits, z_digits;  // a box is 2^x_digits x 3^z_digits ticks
    int64_t box_width, box_depth; // which is this
    uint64_t columns, rows;       // of boxes
    uint64_t inverse_of_columns;  // modulo `rows`
} strew_halton_pattern;

// In ticks.
typedef struct strew_grid_pattern {
    double column_step, row_step, jitter;
    strew_turn turn;
} strew_grid_pattern;

typedef struct strew_pattern_plan {
    strew_pattern kind;
    double density;
    union {
        strew_random_pattern random;
        strew_halton_pattern halton;
        strew_grid_pattern grid;
    };
} strew_pattern_plan;

strew_status strew_pattern_work_out(const strew_layer_def *def, uint64_t key, strew_pattern_plan *pattern,
                                    strew_error *error);

// The most candidates in a rectangle. For a square of the origin's lattice with a power of two for its side, this
// holds for every other square of that lattice too.
double strew_pattern_bound(const strew_pattern_plan *pattern, strew_rect rect);

// Sows and sifts every candidate in the sieve's window, in an order that the window does not affect.
void strew_pattern_sift(const strew_pattern_plan *pattern, const strew_kernels *kernels, strew_sieve *sieve);

// The same three for each kind.
strew_random_pattern strew_random_make(double density);
double strew_random_bound(const strew_random_pattern *pattern, strew_rect rect);
void strew_random_sow(const strew_random_pattern *pattern, const strew_kernels *kernels, strew_sieve *sieve);

strew_halton_pattern strew_halton_make(double density, uint64_t key);
double strew_halton_bound(const strew_halton_pattern *pattern, strew_rect rect);
void strew_halton_sow(const strew_halton_pattern *pattern, const strew_kernels *kernels, strew_sieve *sieve);

strew_grid_pattern strew_grid_make(strew_grid grid);
double strew_grid_bound(const strew_grid_pattern *pattern, strew_rect rect);
void strew_grid_sow(const strew_grid_pattern *pattern, const strew_kernels *kernels, strew_sieve *sieve);

static inline void strew_make_room(const strew_kernels *kernels, strew_sieve *sieve, strew_run run) {
    if (!strew_sieve_has_room(sieve, run)) {
        kernels->sift(sieve);
    }
}

#endif
