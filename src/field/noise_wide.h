// The value of lattice noise.
#ifndef STREW_FIELD_NOISE_WIDE_H
#define STREW_FIELD_NOISE_WIDE_H

#include "field/noise.h"
#include "ground/lattice_wide.h"

WIDE wide_bits wide_scramble(wide_bits bits) {
    bits = (bits ^ (bits >> 16)) * 0x7feb352dU;
    return (bits ^ (bits >> 15)) * 0x846ca68bU;
}

WIDE wide_float wide_lattice_value(uint64_t key, wide_int column, wide_int row) {
    const wide_bits of_column = wide_scramble((wide_bits)column + (uint32_t)key);
    return wide_unit(wide_scramble(of_column + ((wide_bits)row ^ (uint32_t)(key >> 32)) * 0x9e3779b1U));
}

// Each octave's lattice starts somewhere of its own beyond the world's corner, so that no two share their lines.
WIDE wide_cell wide_octave_cell(strew_octave octave, wide_point point) {
    const uint64_t first_x = (uint64_t)(point.origin.x + STREW_WORLD_TICKS) + (octave.key >> 40);
    const uint64_t first_z = (uint64_t)(point.origin.z + STREW_WORLD_TICKS) + (octave.key >> 8 & 0xffffff);
    wide_cell cell;
    cell.column =
        wide_split(first_x, (wide_bits)point.x + (uint32_t)(2 * WIDE_POINT_REACH), octave.scale, &cell.across);
    cell.row = wide_split(first_z, (wide_bits)point.z + (uint32_t)(2 * WIDE_POINT_REACH), octave.scale, &cell.down);
    return cell;
}

WIDE wide_float wide_ease(wide_float t) {
    return t * t * (3.0F - 2.0F * t);
}

WIDE wide_float wide_noise_in_cell(uint64_t key, wide_cell cell) {
    const wide_cell eased = {.across = wide_ease(cell.across), .down = wide_ease(cell.down)};
    return wide_bilinear(wide_lattice_value(key, cell.column, cell.row),
                         wide_lattice_value(key, cell.column + 1, cell.row),
                         wide_lattice_value(key, cell.column, cell.row + 1),
                         wide_lattice_value(key, cell.column + 1, cell.row + 1), eased);
}

WIDE wide_float wide_noise(strew_octave octave, uint32_t octaves, wide_point point) {
    wide_float sum = wide_splat(0.0F);
    float strength = 1.0F;
    float total = 0.0F;
    for (uint32_t index = 0; index < octaves; index++) {
        sum += wide_noise_in_cell(octave.key, wide_octave_cell(octave, point)) * strength;
        total += strength;
        strength *= 0.5F;
        octave = strew_octave_finer(octave);
    }
    return sum * (1.0F / total);
}

// From 0 at the range's start to 1 at its end.
WIDE wide_float wide_stretch(wide_float value, strew_range range) {
    return wide_saturate((value - range.min) / (range.max - range.min));
}

#endif
