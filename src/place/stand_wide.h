// The ground stage: a height and a normal for each candidate.
#ifndef STREW_PLACE_STAND_WIDE_H
#define STREW_PLACE_STAND_WIDE_H

#include "ground/ground_wide.h"
#include "place/block_wide.h"
#include "place/sieve.h"

WIDE void wide_put_surface(strew_block block, size_t at, wide_surface surface) {
    wide_put(block, STREW_HEIGHT, at, surface.height);
    wide_put(block, STREW_NORMAL_X, at, surface.normal_x);
    wide_put(block, STREW_NORMAL_Z, at, surface.normal_z);
}

// In two passes, since a processor overlaps the turns of a short loop much better than those of a long one.
static inline void find_surfaces(strew_block block, const strew_relief *ground) {
    const strew_relief relief = *ground;
    if (relief.dropper.drop) {
        const strew_drops drops = {block.count,
                                   block.origin,
                                   &strew_column(block, STREW_X)->whole,
                                   &strew_column(block, STREW_Z)->whole,
                                   NULL,
                                   &strew_column(block, STREW_HEIGHT)->real,
                                   &strew_column(block, STREW_NORMAL_X)->real,
                                   &strew_column(block, STREW_NORMAL_Z)->real};
        relief.dropper.drop(relief.dropper.source, &drops);
        return;
    }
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

// Also starts each weight, at 0 on a hole and 1 elsewhere. Returns how many are not on a hole.
static inline size_t stand(strew_block block, const strew_plan *plan) {
    const bool is_known = plan->seeds_bring_surface;
    if (!is_known) {
        find_surfaces(block, plan->relief);
    }
    size_t in = 0;
    for (size_t at = 0; at < block.count; at += WIDE_WIDTH) {
        const wide_float normal_x = wide_get(block, STREW_NORMAL_X, at);
        const wide_mask stands = wide_is_number(normal_x) & wide_before(at, block.count);
        if (!is_known) {
            wide_put(block, STREW_NORMAL_Y, at, wide_normal_y(normal_x, wide_get(block, STREW_NORMAL_Z, at)));
        }
        wide_put(block, STREW_WEIGHT, at, wide_where(stands, wide_splat(1.0F)));
        wide_put(block, STREW_KEEP_DRAW, at, 1.0F - wide_draw(wide_get_id(block, at), FOR_KEEP));
        in += wide_count(stands);
    }
    return in;
}

#endif
