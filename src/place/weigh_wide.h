// The rules that multiply a candidate's weight. Each returns how many candidates are still in.
#ifndef STREW_PLACE_WEIGH_WIDE_H
#define STREW_PLACE_WEIGH_WIDE_H

#include "field/cover_wide.h"
#include "place/footprint_wide.h"
#include "place/sieve.h"

static inline size_t weigh_band(strew_block block, strew_limits limits, size_t column) {
    size_t in = 0;
    for (size_t at = 0; at < block.count; at += WIDE_WIDTH) {
        const wide_float value = wide_get(block, column, at);
        in += wide_multiply_weight(block, at,
                                   wide_band(&limits, value, limits.needs_degrees ? wide_slope_degrees(value) : value));
    }
    return in;
}

static inline size_t weigh_keep_clear(strew_block block, const strew_samples *texels) {
    size_t in = 0;
    for (size_t at = 0; at < block.count; at += WIDE_WIDTH) {
        const wide_cell cell = wide_locate(&texels->lattice, wide_get_point(block, at));
        const wide_mask is_free = wide_equal(wide_sample(texels, cell.column, cell.row), wide_splat(0.0F));
        in += wide_multiply_weight(block, at, wide_where(is_free, wide_splat(1.0F)));
    }
    return in;
}

static inline size_t weigh_class(strew_block block, const strew_samples *map, strew_classes classes) {
    size_t in = 0;
    for (size_t at = 0; at < block.count; at += WIDE_WIDTH) {
        const wide_float found = map ? wide_nearest_sample(map, wide_get_point(block, at)) : wide_splat(0.0F);
        in += wide_multiply_weight(block, at, wide_allows(classes, found));
    }
    return in;
}

static inline size_t weigh_mask(strew_block block, const strew_mask *mask, uint64_t world_seed) {
    const strew_field field = mask->field;
    size_t in = 0;
    for (size_t at = 0; at < block.count; at += WIDE_WIDTH) {
        in += wide_multiply_weight(block, at, wide_field(&field, world_seed, wide_get_point(block, at)));
    }
    return in;
}

static inline size_t weigh_cover(strew_block block, const strew_cover_plan *cover, uint64_t world_seed) {
    size_t in = 0;
    for (size_t at = 0; at < block.count; at += WIDE_WIDTH) {
        in += wide_multiply_weight(block, at,
                                   wide_cover(cover, world_seed, wide_get_point(block, at),
                                              wide_get(block, STREW_HEIGHT, at), wide_get(block, STREW_NORMAL_Y, at)));
    }
    return in;
}

static inline size_t weigh_cutoff(strew_block block, strew_range cutoff) {
    size_t in = 0;
    for (size_t at = 0; at < block.count; at += WIDE_WIDTH) {
        const wide_float weight = wide_get(block, STREW_WEIGHT, at);
        const wide_mask passes =
            wide_less(wide_splat(cutoff.min), weight) & wide_at_most(weight, wide_splat(cutoff.max));
        in += wide_multiply_weight(block, at, wide_where(passes, wide_splat(1.0F)));
    }
    return in;
}

static inline size_t weigh_ledges(strew_block block, const strew_plan *plan) {
    size_t in = 0;
    for (size_t at = 0; at < block.count; at += WIDE_WIDTH) {
        const wide_rim rim = wide_rim_of(&plan->posing, plan->relief, block, at);
        const wide_mask overhangs = wide_overhangs(&rim, plan->posing.rim_points, plan->surroundings->ledge);
        in += wide_multiply_weight(block, at, wide_where(~overhangs, wide_splat(1.0F)));
    }
    return in;
}

#endif
