#include "field/noise.h"

#include "field/noise_wide.h"

strew_range strew_octave_over(strew_octave octave, strew_rect rect, size_t most) {
    const wide_cell first = wide_octave_cell(octave, wide_point_at((strew_point){rect.min_x, rect.min_z}));
    const wide_cell last = wide_octave_cell(octave, wide_point_at((strew_point){rect.max_x - 1, rect.max_z - 1}));
    strew_range range = {0.0F, 1.0F};
    if ((double)(last.column - first.column + 2) * (last.row - first.row + 2) <= (double)most) {
        range = (strew_range){1.0F, 0.0F};
        for (int32_t row = first.row; row <= last.row + 1; row++) {
            for (int32_t column = first.column; column <= last.column + 1; column++) {
                const float value = wide_lattice_value(octave.key, column, row);
                range = (strew_range){wide_min(value, range.min), wide_max(value, range.max)};
            }
        }
    }
    const float rounding = 2e-6F;
    return (strew_range){range.min - rounding, range.max + rounding};
}
