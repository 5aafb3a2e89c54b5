// The value of clumps. Each square of a lattice has one centre, anywhere in it with equal chance. Such points are as
// likely to be in one place as another, so the lattice does not show.
#ifndef STREW_FIELD_CLUMPS_WIDE_H
#define STREW_FIELD_CLUMPS_WIDE_H

#include "field/noise_wide.h"

#include <strew/mask.h>

// The square of the distance to the nearest centre, in steps. It is right up to one step.
WIDE wide_float wide_nearest_centre(uint64_t key, wide_cell cell) {
    wide_float least = wide_splat(2.0F);
    for (int32_t right = -1; right <= 1; right++) {
        const wide_bits of_column = wide_scramble((wide_bits)(cell.column + right) + (uint32_t)key);
        for (int32_t below = -1; below <= 1; below++) {
            const wide_bits of_row = ((wide_bits)(cell.row + below) ^ (uint32_t)(key >> 32)) * 0x9e3779b1U;
            const wide_bits bits = wide_scramble(of_column + of_row);
            const wide_float x = wide_unit(bits) + ((float)right - cell.across);
            const wide_float z = wide_unit((bits ^ (bits >> 16)) * 0x9e3779b1U) + ((float)below - cell.down);
            least = wide_min(x * x + z * z, least);
        }
    }
    return least;
}

WIDE wide_float wide_clumps(const strew_clumps *clumps, strew_steps_per_tick scale, uint64_t world_seed,
                            wide_point point) {
    // Hashed once more, so that clumps share nothing with noise of the same seed.
    const strew_octave lattice = {strew_mix(strew_noise_key(world_seed, clumps->seed)), scale};
    const wide_float metres =
        wide_sqrt(wide_nearest_centre(lattice.key, wide_octave_cell(lattice, point))) * clumps->every;
    if (clumps->fade > 0.0F) {
        return wide_saturate(1.0F - (metres - clumps->radius) / clumps->fade);
    }
    return wide_where(wide_at_most(metres, wide_splat(clumps->radius)), wide_splat(1.0F));
}

#endif
