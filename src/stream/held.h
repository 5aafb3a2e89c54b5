// What a cell with instances holds: one block, with this at its start and then the columns.
#ifndef STREW_STREAM_HELD_H
#define STREW_STREAM_HELD_H

#include "stream/pool.h"

#include <strew/instances.h>

typedef struct strew_held {
    uint32_t slot, layer; // as they were last reported
    uint32_t count;
    strew_bounds bounds;
} strew_held;

enum { STREW_HELD_HEAD = 48, STREW_INSTANCE_BYTES = 56 };

static inline size_t strew_held_size(size_t count) {
    return strew_pool_rounded(STREW_HELD_HEAD + count * STREW_INSTANCE_BYTES);
}

// Those with the strictest alignment come first.
static inline strew_instances strew_held_columns(strew_held *held, strew_region cell) {
    const size_t count = held->count;
    strew_instances columns = {.capacity = count, .count = count, .origin = {cell.min_x, cell.min_z}};
    columns.rotations = (void *)((char *)held + STREW_HELD_HEAD);
    columns.ids = (void *)(columns.rotations + count);
    columns.positions = (void *)(columns.ids + count);
    columns.scales = columns.positions + count;
    columns.models = (void *)(columns.scales + count);
    columns.ranks = (void *)(columns.models + count);
    return columns;
}

#endif
