// Finding points on a lattice. The answer depends only on where a point is, not on the origin that it is given from.
#ifndef STREW_GROUND_LATTICE_WIDE_H
#define STREW_GROUND_LATTICE_WIDE_H

#include "base/wide.h"
#include "ground/lattice.h"

// Points are within this many ticks of the origin that they share.
#define WIDE_POINT_REACH (INT64_C(1) << 29)

typedef struct wide_point {
    wide_int x, z;
    strew_point origin;
} wide_point;

// The sample before a point, and how far the point is toward the next ones, from 0 to 1.
typedef struct wide_cell {
    wide_int column, row;
    wide_float across, down;
} wide_cell;

WIDE wide_point wide_point_at(strew_point point) {
    return (wide_point){wide_splat_int(0), wide_splat_int(0), point};
}

// A number of ticks from the points' origin, in 32 bits that compare with them as it would.
WIDE int32_t wide_point_limit(int64_t ticks) {
    return (int32_t)strew_clamp(ticks, -2 * WIDE_POINT_REACH, 2 * WIDE_POINT_REACH);
}

// Splits (first + ticks) x scale, exactly, into whole steps and the rest. `first` is below 2^63.
WIDE wide_int wide_split(uint64_t first, wide_bits ticks, strew_steps_per_tick scale, wide_float *rest) {
    const uint64_t below = (first & UINT32_MAX) * (scale & UINT32_MAX);
    const uint64_t start = (first >> 32) * scale + (first & UINT32_MAX) * (scale >> 32) + (below >> 32);
    const wide_id steps = wide_scale_fixed(ticks, scale, start, (uint32_t)below);
    *rest = wide_unit(steps.low);
    return (wide_int)steps.high;
}

WIDE wide_int wide_locate_along(const strew_axis *axis, int64_t origin, wide_int ticks, wide_float *fraction) {
    const int64_t shift =
        strew_clamp(origin - axis->origin, axis->low - WIDE_POINT_REACH, axis->high + WIDE_POINT_REACH);
    const int32_t low = wide_point_limit(axis->low - shift);
    const wide_int held = wide_clamp_int(ticks, low, wide_point_limit(axis->high - shift));
    const wide_int cell = wide_split((uint64_t)(shift + low), (wide_bits)(held - low), axis->scale, fraction);
    const wide_mask is_at_end = wide_less_int(wide_splat_int(axis->last_cell), cell);
    *fraction = wide_max(*fraction, wide_where(is_at_end, wide_splat(1.0F)));
    return cell + is_at_end;
}

WIDE wide_cell wide_locate(const strew_lattice *lattice, wide_point point) {
    wide_cell cell;
    cell.column = wide_locate_along(&lattice->x, point.origin.x, point.x, &cell.across);
    cell.row = wide_locate_along(&lattice->z, point.origin.z, point.z, &cell.down);
    return cell;
}

WIDE wide_float wide_bilinear(wide_float near_left, wide_float near_right, wide_float far_left, wide_float far_right,
                              wide_cell cell) {
    return wide_blend(wide_blend(near_left, near_right, cell.across), wide_blend(far_left, far_right, cell.across),
                      cell.down);
}

WIDE wide_mask wide_inside(strew_rect rect, wide_point point) {
    const wide_mask before = wide_less_int(point.x, wide_splat_int(wide_point_limit(rect.min_x - point.origin.x))) |
                             wide_less_int(point.z, wide_splat_int(wide_point_limit(rect.min_z - point.origin.z)));
    return ~before & wide_less_int(point.x, wide_splat_int(wide_point_limit(rect.max_x - point.origin.x))) &
           wide_less_int(point.z, wide_splat_int(wide_point_limit(rect.max_z - point.origin.z)));
}

#endif
