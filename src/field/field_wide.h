// Reading fields.
#ifndef STREW_FIELD_FIELD_WIDE_H
#define STREW_FIELD_FIELD_WIDE_H

#include "field/clumps_wide.h"
#include "field/field.h"
#include "field/noise_wide.h"

WIDE wide_bits wide_sample_offset(const strew_samples *samples, wide_int column, wide_int row) {
    return (wide_bits)row * samples->next_row + (wide_bits)column * samples->next_column;
}

WIDE wide_float wide_sample(const strew_samples *samples, wide_int column, wide_int row) {
    const wide_bits offset = wide_sample_offset(samples, column, row);
    return samples->floats ? wide_gather(samples->floats, offset).first : wide_gather_bytes(samples->bytes, offset);
}

WIDE wide_float wide_if_covered(const strew_samples *samples, wide_point point, wide_float value) {
    return wide_pick(wide_inside(samples->extent, point), value, wide_splat(NAN));
}

WIDE wide_float wide_nearest_sample(const strew_samples *samples, wide_point point) {
    const wide_cell cell = wide_locate(&samples->lattice, point);
    const wide_int column = cell.column - wide_at_most(wide_splat(0.5F), cell.across);
    const wide_int row = cell.row - wide_at_most(wide_splat(0.5F), cell.down);
    return wide_if_covered(samples, point, wide_sample(samples, column, row));
}

WIDE wide_float wide_blended_sample(const strew_samples *samples, wide_point point) {
    const wide_cell cell = wide_locate(&samples->lattice, point);
    const wide_bits offset = wide_sample_offset(samples, cell.column, cell.row);
    if (samples->floats) {
        const wide_triple row = wide_gather(samples->floats, offset);
        const wide_triple next = wide_gather(samples->floats + samples->next_row, offset);
        const wide_float value = samples->next_column
                                     ? wide_bilinear(row.first, row.second, next.first, next.second, cell)
                                     : wide_blend(row.first, next.first, cell.down);
        return wide_if_covered(samples, point, value);
    }
    const uint8_t *row = samples->bytes;
    const uint8_t *next = row + samples->next_row;
    const wide_float value =
        wide_bilinear(wide_gather_bytes(row, offset), wide_gather_bytes(row + samples->next_column, offset),
                      wide_gather_bytes(next, offset), wide_gather_bytes(next + samples->next_column, offset), cell);
    return wide_if_covered(samples, point, value);
}

// 1 for a class that is allowed, and 0 for any other.
WIDE wide_float wide_allows(strew_classes classes, wide_float value) {
    wide_mask found = wide_splat_int(0);
    for (size_t index = 0; index < classes.count; index++) {
        found |= wide_equal(value, wide_splat((float)classes.allowed[index]));
    }
    return wide_where(found, wide_splat(1.0F));
}

WIDE wide_float wide_field(const strew_field *field, uint64_t world_seed, wide_point point) {
    wide_float weight;
    if (field->noise_scale > 0) {
        const strew_octave octave = {strew_noise_key(world_seed, field->noise.seed), field->noise_scale};
        weight = wide_stretch(wide_noise(octave, field->noise.octaves, point), field->range);
    } else if (field->clump_scale > 0) {
        weight = wide_stretch(wide_clumps(&field->clumps, field->clump_scale, world_seed, point), field->range);
    } else if (field->classes.count) {
        weight = wide_allows(field->classes, wide_nearest_sample(&field->samples, point));
    } else {
        weight = wide_stretch(wide_blended_sample(&field->samples, point), field->range);
    }
    if (field->threshold > 0.0F) {
        weight = wide_where(wide_at_most(wide_splat(field->threshold), weight), wide_splat(1.0F));
    }
    return field->invert ? 1.0F - weight : weight;
}

#endif
