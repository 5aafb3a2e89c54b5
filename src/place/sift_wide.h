// The stages between the pattern and the pose. A candidate's weight starts at 1 and each rule multiplies it by at most
// 1, so one that falls below its keep draw is out for good, and the rule that took it there is the reason.
#ifndef STREW_PLACE_SIFT_WIDE_H
#define STREW_PLACE_SIFT_WIDE_H

#include "field/cover_wide.h"
#include "ground/ground_wide.h"
#include "place/block_wide.h"
#include "place/sieve.h"

WIDE wide_mask wide_is_in(strew_block block, size_t at) {
    return wide_at_most(wide_get(block, STREW_KEEP_DRAW, at), wide_get(block, STREW_WEIGHT, at));
}

// Drops what was sown outside the window or above the thinning rank, and returns how many are left.
static inline size_t clip(strew_block block, strew_rect window, float thin) {
    strew_block left = {block.words, block.capacity, 0, block.origin};
    for (size_t at = 0; at < block.count; at += WIDE_WIDTH) {
        const wide_mask wanted = wide_before(at, block.count) & wide_inside(window, wide_get_point(block, at)) &
                                 wide_less(wide_get(block, STREW_RANK, at), wide_splat(thin));
        const bool is_in_place = left.count == at && wide_count(wanted) == WIDE_WIDTH;
        left.count += is_in_place ? WIDE_WIDTH : wide_move(block, at, wanted, left, STREW_SOWN_COLUMNS);
    }
    return left.count;
}

WIDE void wide_put_surface(strew_block block, size_t at, wide_surface surface) {
    wide_put(block, STREW_HEIGHT, at, surface.height);
    wide_put(block, STREW_NORMAL_X, at, surface.normal_x);
    wide_put(block, STREW_NORMAL_Z, at, surface.normal_z);
}

// In two passes, since a processor overlaps the turns of a short loop much better than those of a long one.
static inline void stand(strew_block block, const strew_relief *ground) {
    const strew_relief relief = *ground;
    if (strew_relief_is_level(&relief)) {
        for (size_t at = 0; at < block.count; at += WIDE_WIDTH) {
            wide_put_surface(block, at, wide_surface_at(&relief, wide_get_point(block, at)));
        }
        return;
    }
    for (size_t at = 0; at < block.count; at += WIDE_WIDTH) {
        const wide_quad quad = wide_quad_at(&relief, wide_get_point(block, at));
        wide_put_int(block, STREW_QUAD_CORNER, at, (wide_int)quad.corner);
        wide_put(block, STREW_QUAD_ACROSS, at, quad.across);
        wide_put(block, STREW_QUAD_DOWN, at, quad.down);
    }
    for (size_t at = 0; at < block.count; at += WIDE_WIDTH) {
        const wide_quad quad = {(wide_bits)wide_get_int(block, STREW_QUAD_CORNER, at),
                                wide_get(block, STREW_QUAD_ACROSS, at), wide_get(block, STREW_QUAD_DOWN, at)};
        wide_put_surface(block, at, wide_surface_in(&relief, quad));
    }
}

// Completes the normal, and starts the weight. This and each weighing stage return how many candidates are still in.
static inline size_t weigh_ground(strew_block block) {
    size_t in = 0;
    for (size_t at = 0; at < block.count; at += WIDE_WIDTH) {
        const wide_float normal_x = wide_get(block, STREW_NORMAL_X, at);
        const wide_mask stands = wide_is_number(normal_x) & wide_before(at, block.count);
        wide_put(block, STREW_NORMAL_Y, at, wide_normal_y(normal_x, wide_get(block, STREW_NORMAL_Z, at)));
        wide_put(block, STREW_WEIGHT, at, wide_where(stands, wide_splat(1.0F)));
        wide_put(block, STREW_KEEP_DRAW, at, 1.0F - wide_draw(wide_get_id(block, at), FOR_KEEP));
        in += wide_count(stands);
    }
    return in;
}

WIDE size_t wide_multiply_weight(strew_block block, size_t at, wide_float factor) {
    const wide_float weight = wide_get(block, STREW_WEIGHT, at) * factor;
    wide_put(block, STREW_WEIGHT, at, weight);
    return wide_count(wide_at_most(wide_get(block, STREW_KEEP_DRAW, at), weight));
}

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

// Charges a reason with the candidates that have just dropped out.
static inline size_t charge(strew_tally *tally, strew_reason reason, size_t before, size_t after) {
    tally->rejected[reason] += before - after;
    return after;
}

// Before a costly rule: if most candidates are out already, closes up the rest.
static inline strew_block close_up(strew_block block, size_t in) {
    if (in > block.count / 2) {
        return block;
    }
    strew_block left = {block.words, block.capacity, 0, block.origin};
    for (size_t at = 0; at < block.count; at += WIDE_WIDTH) {
        left.count += wide_move(block, at, wide_is_in(block, at), left, STREW_COLUMNS);
    }
    wide_put(left, STREW_WEIGHT, left.count, wide_splat(0.0F));
    wide_put(left, STREW_KEEP_DRAW, left.count, wide_splat(1.0F));
    return left;
}

// Returns the block, which may have been closed up, and sets `*still_in`.
static inline strew_block weigh(strew_block block, const strew_rules *rules, strew_tally *tally, size_t *still_in) {
    size_t in = charge(tally, STREW_REASON_HOLE, block.count, weigh_ground(block));
    if (in && rules->slope.matters) {
        in = charge(tally, STREW_REASON_SLOPE, in, weigh_band(block, rules->slope, STREW_NORMAL_Y));
    }
    if (in && rules->altitude.matters) {
        in = charge(tally, STREW_REASON_ALTITUDE, in, weigh_band(block, rules->altitude, STREW_HEIGHT));
    }
    if (in && rules->keep_clear) {
        in = charge(tally, STREW_REASON_KEEP_CLEAR, in, weigh_keep_clear(block, rules->keep_clear));
    }
    if (in && rules->classes.count) {
        in = charge(tally, STREW_REASON_CLASS, in, weigh_class(block, rules->class_map, rules->classes));
    }
    for (size_t index = 0; in && index < rules->mask_count; index++) {
        block = close_up(block, in);
        in = charge(tally, STREW_REASON_MASK, in, weigh_mask(block, rules->masks[index], rules->world_seed));
    }
    if (in && (rules->cover.painted || rules->cover.step_count || rules->cover.start < 1.0F)) {
        block = close_up(block, in);
        in = charge(tally, STREW_REASON_COVER, in, weigh_cover(block, &rules->cover, rules->world_seed));
    }
    if (in && (rules->cutoff.min > 0.0F || rules->cutoff.max < 1.0F)) {
        in = charge(tally, STREW_REASON_CUTOFF, in, weigh_cutoff(block, rules->cutoff));
    }
    *still_in = in;
    return block;
}

// A binary search for the last choice whose share of the draws starts at or before the candidate's.
static inline void choose(strew_block block, strew_block choices) {
    const strew_word *starts = strew_column(choices, STREW_CHOICE_START);
    for (size_t at = 0; at < block.count; at += WIDE_WIDTH) {
        const wide_float draw = wide_draw(wide_get_id(block, at), FOR_CHOICE);
        wide_int choice = wide_splat_int(0);
        for (int32_t leap = (int32_t)choices.count / 2; leap > 0; leap /= 2) {
            choice += leap & wide_at_most(wide_lookup(starts, choices.count, choice + leap), draw);
        }
        wide_put_int(block, STREW_CHOICE, at, choice);
    }
}

// `in` is how many there are to keep.
WIDE void keep(strew_block block, size_t in, strew_block kept, size_t column_count) {
    if (in == block.count) {
        for (size_t column = 0; kept.words != block.words && column < column_count; column++) {
            memcpy(strew_column(kept, column) + kept.count, strew_column(block, column), in * sizeof(strew_word));
        }
        return;
    }
    for (size_t at = 0; at < block.count; at += WIDE_WIDTH) {
        kept.count += wide_move(block, at, wide_is_in(block, at), kept, column_count);
    }
}

static inline void sift(strew_sieve *sieve) {
    const strew_plan *plan = sieve->plan;
    strew_block block = sieve->sown;
    block.count = clip(block, sieve->window, sieve->thin);
    sieve->tally.candidates += block.count;
    stand(block, plan->relief);
    size_t in = 0;
    block = weigh(block, &plan->rules, &sieve->tally, &in);
    if (in && plan->posing.choices.count > 1) {
        choose(block, plan->posing.choices);
        keep(block, in, sieve->kept, STREW_KEPT_COLUMNS);
    } else if (in) {
        keep(block, in, sieve->kept, STREW_CHOICE);
    }
    sieve->tally.placed += in;
    sieve->kept.count += in;
    sieve->sown.count = 0;
}

#endif
