#include "ground/lattice.h"

#include "base/check.h"
#include "ground/lattice_wide.h"

#include <strew/ground.h>

strew_status strew_lattice_check(uint32_t columns, uint32_t rows, uint32_t fewest, double step_x, double step_z,
                                 strew_error *error) {
    if (columns < fewest || rows < fewest) {
        return strew_fail(error, STREW_INVALID, "%u x %u samples are too few: each side needs %u or more", columns,
                          rows, fewest);
    }
    STREW_TRY(strew_check_count("samples", (uint64_t)columns * rows, STREW_MAX_SAMPLES, error));
    STREW_TRY(strew_check_number("the step along X", step_x, STREW_MIN_STEP, 2 * STREW_WORLD_LIMIT, error));
    return strew_check_number("the step along Z", step_z, STREW_MIN_STEP, 2 * STREW_WORLD_LIMIT, error);
}

static strew_axis make_axis(int64_t origin, uint32_t samples, double step) {
    const double length = (samples - 1) * step;
    const double beyond_any_world = 64 * STREW_WORLD_LIMIT;
    return (strew_axis){.origin = origin,
                        .high = strew_ticks_up(length < beyond_any_world ? length : beyond_any_world),
                        .scale = strew_steps_per_tick_of(step),
                        .last_cell = samples > 1 ? (int32_t)samples - 2 : 0};
}

strew_lattice strew_lattice_make(strew_point origin, uint32_t columns, uint32_t rows, double step_x, double step_z) {
    return (strew_lattice){make_axis(origin.x, columns, step_x), make_axis(origin.z, rows, step_z)};
}

strew_rect strew_lattice_samples(const strew_lattice *lattice, strew_rect rect) {
    const wide_cell first = wide_locate(lattice, wide_point_at((strew_point){rect.min_x, rect.min_z}));
    const wide_cell last = wide_locate(lattice, wide_point_at((strew_point){rect.max_x - 1, rect.max_z - 1}));
    return (strew_rect){first.column, first.row, last.column + 2, last.row + 2};
}
