// The pattern stage: from a run to candidates with a position, an id and a rank.
#ifndef STREW_PLACE_SOW_WIDE_H
#define STREW_PLACE_SOW_WIDE_H

#include "place/block_wide.h"
#include "place/sieve.h"

// A copy of what sowing needs from the sieve, which the compiler can keep in registers while the block is written.
typedef struct wide_sowing {
    strew_block block;
    strew_rect window;
    float thin;
    uint64_t key;
    strew_run run;
} wide_sowing;

WIDE wide_sowing wide_sowing_begin(const strew_sieve *sieve, strew_run run) {
    return (wide_sowing){sieve->sown, sieve->window, sieve->thin, sieve->plan->key, run};
}

WIDE wide_id wide_sowing_ids(const wide_sowing *sowing, int32_t at) {
    return wide_hash(sowing->key, sowing->run.place + (uint64_t)at * sowing->run.stride, sowing->run.stride);
}

WIDE void wide_sow(wide_sowing *sowing, int32_t at, wide_int x, wide_int z, wide_id id, wide_float rank) {
    const strew_block block = sowing->block;
    const wide_mask wanted = wide_before((size_t)at, (size_t)sowing->run.count) &
                             wide_inside(sowing->window, (wide_point){x, z, block.origin}) &
                             wide_less(rank, wide_splat(sowing->thin));
    wide_pack(strew_column(block, STREW_X) + block.count, wide_from_bits((wide_bits)x), wanted);
    wide_pack(strew_column(block, STREW_Z) + block.count, wide_from_bits((wide_bits)z), wanted);
    wide_pack(strew_column(block, STREW_ID_LOW) + block.count, wide_from_bits(id.low), wanted);
    wide_pack(strew_column(block, STREW_ID_HIGH) + block.count, wide_from_bits(id.high), wanted);
    wide_pack(strew_column(block, STREW_RANK) + block.count, rank, wanted);
    sowing->block.count += wide_count(wanted);
}

static inline void sow_random(strew_sieve *sieve, const strew_random_run *given) {
    const strew_random_run run = *given;
    wide_sowing sowing = wide_sowing_begin(sieve, run.run);
    for (int32_t at = 0; at < run.run.count; at += WIDE_WIDTH) {
        const wide_id id = wide_sowing_ids(&sowing, at);
        const wide_int x = run.x + (wide_int)(id.low >> (32 - run.side_bits));
        const wide_int z = run.z + (wide_int)(id.high >> (32 - run.side_bits));
        wide_sow(&sowing, at, x, z, id, wide_draw(id, FOR_RANK));
    }
    sieve->sown.count = sowing.block.count;
}

WIDE wide_bits wide_reverse_binary(wide_bits value, uint32_t digits) {
    value = (value & 0x55555555U) << 1 | (value >> 1 & 0x55555555U);
    value = (value & 0x33333333U) << 2 | (value >> 2 & 0x33333333U);
    value = (value & 0x0f0f0f0fU) << 4 | (value >> 4 & 0x0f0f0f0fU);
    value = (value & 0x00ff00ffU) << 8 | (value >> 8 & 0x00ff00ffU);
    return (value << 16 | value >> 16) >> (32 - digits);
}

WIDE wide_bits wide_reverse_ternary(wide_bits value, uint32_t digits) {
    wide_bits reversed = {0};
    for (uint32_t digit = 0; digit < digits; digit++) {
        const wide_bits rest = value / 3;
        reversed = (reversed - rest) * 3 + value;
        value = rest;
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
    wide_sowing sowing = wide_sowing_begin(sieve, run.run);
    for (int32_t at = 0; at < run.run.count; at += WIDE_WIDTH) {
        const wide_id id = wide_sowing_ids(&sowing, at);
        const wide_int index = wide_lanes() + at;
        const wide_int x =
            wide_halton_ticks(run.x, wide_reverse_binary(wide_halton_number(run.x, index), run.x.digits));
        const wide_int z =
            wide_halton_ticks(run.z, wide_reverse_ternary(wide_halton_number(run.z, index), run.z.digits));
        const wide_float rank =
            run.rank_step > 0.0F ? (wide_to_float(index) + run.first_rank) * run.rank_step : wide_draw(id, FOR_RANK);
        wide_sow(&sowing, at, x, z, id, rank);
    }
    sieve->sown.count = sowing.block.count;
}

WIDE wide_int wide_grid_ticks(strew_grid_axis axis, wide_int index, wide_float along, wide_float across) {
    const wide_float rest = axis.start_rest + wide_to_float(index) * axis.step_rest;
    const wide_float jitter = along * axis.jitter_along + across * axis.jitter_across;
    return axis.start + index * axis.step + wide_floor(rest + jitter);
}

static inline void sow_grid(strew_sieve *sieve, const strew_grid_run *given) {
    const strew_grid_run run = *given;
    wide_sowing sowing = wide_sowing_begin(sieve, run.run);
    for (int32_t at = 0; at < run.run.count; at += WIDE_WIDTH) {
        const wide_id id = wide_sowing_ids(&sowing, at);
        const wide_int index = wide_lanes() + (run.first + at);
        const wide_float along = wide_draw(id, FOR_JITTER_ALONG) * 2.0F - 1.0F;
        const wide_float across = wide_draw(id, FOR_JITTER_ACROSS) * 2.0F - 1.0F;
        wide_sow(&sowing, at, wide_grid_ticks(run.x, index, along, across),
                 wide_grid_ticks(run.z, index, along, across), id, wide_draw(id, FOR_RANK));
    }
    sieve->sown.count = sowing.block.count;
}

#endif
