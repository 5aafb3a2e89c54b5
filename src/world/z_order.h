// Z-order: a key for each point, such that the points of any square of a quadtree over the world have neighbouring
// keys.
#ifndef STREW_WORLD_Z_ORDER_H
#define STREW_WORLD_Z_ORDER_H

#include "base/bits.h"
#include "base/ticks.h"

// The squares of level 0 are 2^4 ticks wide, and the last level's is the world.
enum { STREW_Z_FINEST_BITS = 4, STREW_Z_LEVELS = 33 };

static inline uint64_t strew_z_spread(int64_t ticks) {
    return strew_spread_bits((uint64_t)strew_clamp(ticks + STREW_WORLD_TICKS, 0, 2 * STREW_WORLD_TICKS - 1) >>
                             STREW_Z_FINEST_BITS);
}

// Points beyond the world count as on its edge.
static inline uint64_t strew_z_key(strew_point point) {
    return strew_z_spread(point.x) | strew_z_spread(point.z) << 1;
}

// The least key in a key's square of some level.
static inline uint64_t strew_z_square(uint64_t key, uint32_t level) {
    return key >> level >> level << level << level;
}

// The lowest level whose squares are at least so many ticks wide, or else the last.
static inline uint32_t strew_z_level(int64_t side) {
    uint32_t level = 0;
    while (level + 1 < STREW_Z_LEVELS && INT64_C(1) << (level + STREW_Z_FINEST_BITS) < side) {
        level++;
    }
    return level;
}

#endif
