#include "place/pattern.h"

#include "base/check.h"

static strew_status check_density(double density, strew_error *error) {
    return strew_check_number("the density", density, STREW_MIN_DENSITY, STREW_MAX_DENSITY, error);
}

static strew_status work_out_grid(const strew_layer_def *def, strew_pattern_plan *pattern, strew_error *error) {
    strew_grid grid = def->grid;
    if (grid.column_step == 0.0 && grid.row_step == 0.0) {
        STREW_TRY(check_density(def->density, error));
        grid.column_step = grid.row_step = 1.0 / sqrt(def->density);
    } else if (def->density != 0.0) {
        return strew_fail(error, STREW_INVALID, "a grid takes its steps or a density, but not both");
    } else {
        STREW_TRY(
            strew_check_number("the column step", grid.column_step, STREW_MIN_GRID_STEP, STREW_MAX_GRID_STEP, error));
        STREW_TRY(strew_check_number("the row step", grid.row_step, STREW_MIN_GRID_STEP, STREW_MAX_GRID_STEP, error));
        pattern->density = 1.0 / (grid.column_step * grid.row_step);
        STREW_TRY(
            strew_check_number("the density of the grid's steps", pattern->density, 0.0, STREW_MAX_DENSITY, error));
    }
    const double smaller_step = grid.column_step < grid.row_step ? grid.column_step : grid.row_step;
    STREW_TRY(strew_check_number("the grid's jitter", grid.jitter, 0.0, smaller_step, error));
    STREW_TRY(strew_check_number("the grid's angle", grid.angle_degrees, -STREW_MAX_DEGREES, STREW_MAX_DEGREES, error));
    pattern->grid = strew_grid_make(grid);
    return STREW_OK;
}

strew_status strew_pattern_work_out(const strew_layer_def *def, uint64_t key, strew_pattern_plan *pattern,
                                    strew_error *error) {
    *pattern = (strew_pattern_plan){.kind = def->pattern, .density = def->density};
    switch (def->pattern) {
    case STREW_PATTERN_RANDOM:
        STREW_TRY(check_density(def->density, error));
        pattern->random = strew_random_make(def->density);
        return STREW_OK;
    case STREW_PATTERN_HALTON:
        STREW_TRY(check_density(def->density, error));
        pattern->halton = strew_halton_make(def->density, key);
        return STREW_OK;
    case STREW_PATTERN_GRID:
        return work_out_grid(def, pattern, error);
    default:
        return strew_fail(error, STREW_INVALID, "the pattern is none of random, halton and grid");
    }
}

double strew_pattern_bound(const strew_pattern_plan *pattern, strew_rect rect) {
    if (strew_rect_is_empty(rect)) {
        return 0.0;
    }
    switch (pattern->kind) {
    case STREW_PATTERN_HALTON:
        return strew_halton_bound(&pattern->halton, rect);
    case STREW_PATTERN_GRID:
        return strew_grid_bound(&pattern->grid, rect);
    default:
        return strew_random_bound(&pattern->random, rect);
    }
}

void strew_pattern_sift(const strew_pattern_plan *pattern, const strew_kernels *kernels, strew_sieve *sieve) {
    switch (pattern->kind) {
    case STREW_PATTERN_HALTON:
        strew_halton_sow(&pattern->halton, kernels, sieve);
        break;
    case STREW_PATTERN_GRID:
        strew_grid_sow(&pattern->grid, kernels, sieve);
        break;
    default:
        strew_random_sow(&pattern->random, kernels, sieve);
    }
    kernels->sift(sieve);
}
