// The pattern stage: from a run to candidates with a position, an id and a rank.
#ifndef STREW_PLACE_SOW_WIDE_H
#define STREW_PLACE_SOW_WIDE_H

#include "place/block_wide.h"
#include "place/sieve.h"

// Takes room for a run at the end of the sown block, and fills in its ids. Returns that part of the block.
WIDE strew_block wide_sow_ids(strew_sieve *sieve, strew_run run) {
    const strew_block part = {sieve->sown.words + sieve->sown.count, sieve->sown.capacity, (size_t)run.count, {0, 0}};
    const uint64_t key = sieve->plan->key;
    sieve->sown.count += part.count;
    for (size_t at = 0; at < part.count; at += WIDE_WIDTH) {
        const wide_id id = wide_hash(key, run.place + at * run.stride, run.stride);
        wide_put_int(part, STREW_ID_LOW, at, (wide_int)id.low);
        wide_put_int(part, STREW_ID_HIGH, at, (wide_int)id.high);
    }
    return part;
}

static inline void sow_random(strew_sieve *sieve, const strew_random_run *given) {
    const strew_random_run run = *given;
    const strew_block part = wide_sow_ids(sieve, run.run);
    for (size_t at = 0; at < part.count; at += WIDE_WIDTH) {
        const wide_id id = wide_get_id(part, at);
        wide_put_int(part, STREW_X, at, run.x + (wide_int)(id.low >> (32 - run.side_bits)));
        wide_put_int(part, STREW_Z, at, run.z + (wide_int)(id.high >> (32 - run.side_bits)));
        wide_put(part, STREW_RANK, at, wide_draw(id, FOR_RANK));
    }
}

WIDE wide_bits wide_reverse_binary(wide_bits value, uint32_t digits) {
    value = (value & 0x55555555U) << 1 | (value >> 1 & 0x55555555U);
    value = (value & 0x33333333U) << 2 | (value >> 2 & 0x33333333U);
    value = (value & 0x0f0f0f0fU) << 4 | (value >> 4 & 0x0f0f0f0fU);
    value = (value & 0x00ff00ffU) << 8 | (value >> 8 & 0x00ff00ffU);
    return (value << 16 | value >> 16) >> (32 - digits);
}

// Each tripling brings out the fraction's next digit.
WIDE wide_bits wide_reverse_ternary(wide_bits fraction, uint32_t digits) {
    wide_bits reversed = {0};
    for (uint32_t worth = 1; digits > 0; digits--, worth *= 3) {
        fraction = fraction % STREW_TERNARY_ONE * 3;
        reversed += fraction / STREW_TERNARY_ONE * worth;
    }
    return reversed;
}

WIDE wide_bits wide_halton_number(strew_halton_axis axis, wide_int index) {
    return axis.first + (wide_bits)index * axis.stride;
}

WIDE wide_int wide_halton_ticks(strew_halton_axis axis, wide_bits reversed) {
    return axis.corner + wide_truncate(wide_to_float((wide_int)reversed) * axis.scale);
}

static inline void sow_halton(strew_sieve *sieve, const strew_halton_run *given) {
    const strew_halton_run run = *given;
    const strew_block part = wide_sow_ids(sieve, run.run);
    for (size_t at = 0; at < part.count; at += WIDE_WIDTH) {
        const wide_int index = wide_lanes() + (int32_t)at;
        const wide_bits x = wide_reverse_binary(wide_halton_number(run.x, index), run.x.digits);
        const wide_bits z = wide_reverse_ternary(wide_halton_number(run.z, index), run.z.digits);
        wide_put_int(part, STREW_X, at, wide_halton_ticks(run.x, x));
        wide_put_int(part, STREW_Z, at, wide_halton_ticks(run.z, z));
        wide_put(part, STREW_RANK, at,
                 run.rank_step > 0.0F ? (wide_to_float(index) + run.first_rank) * run.rank_step
                                      : wide_draw(wide_get_id(part, at), FOR_RANK));
    }
}

WIDE wide_int wide_grid_ticks(strew_grid_axis axis, wide_int index, wide_float along, wide_float across) {
    const wide_float rest = axis.start_rest + wide_to_float(index) * axis.step_rest;
    const wide_float jitter = along * axis.jitter_along + across * axis.jitter_across;
    return axis.start + index * axis.step + wide_floor(rest + jitter);
}

static inline void sow_grid(strew_sieve *sieve, const strew_grid_run *given) {
    const strew_grid_run run = *given;
    const strew_block part = wide_sow_ids(sieve, run.run);
    for (size_t at = 0; at < part.count; at += WIDE_WIDTH) {
        const wide_id id = wide_get_id(part, at);
        const wide_int index = wide_lanes() + (run.first + (int32_t)at);
        const wide_float along = wide_draw(id, FOR_JITTER_ALONG) * 2.0F - 1.0F;
        const wide_float across = wide_draw(id, FOR_JITTER_ACROSS) * 2.0F - 1.0F;
        wide_put_int(part, STREW_X, at, wide_grid_ticks(run.x, index, along, across));
        wide_put_int(part, STREW_Z, at, wide_grid_ticks(run.z, index, along, across));
        wide_put(part, STREW_RANK, at, wide_draw(id, FOR_RANK));
    }
}

#endif
