// A counting sort by model, mirroring and step of rank. Each column is packed a block at a time, in a loop that is
// plain enough for a compiler to vectorise, and only the finished values are moved one by one.
#include "cell.h"

#include <math.h>
#include <string.h>

// The page is told of RANK_STEPS. The order is finer, so that a prefix that ends inside one of those is evenly spread
// too.
enum { RANK_STEPS = 16, FINE_STEPS = 128, BLOCK = 256 };

// Floats in a row that hold a whole number both of positions and of SIMD vectors.
enum { LANES = 12 };

typedef struct packed {
    uint16_t position[3];
    int16_t rotation[4];
    uint16_t scale[3];
} packed;

_Static_assert(sizeof(packed) == INSTANCE_BYTES, "the protocol's layout");

static strew_bounds box_of(const strew_vec3 *positions, size_t count) {
    const float *numbers = (const float *)positions;
    float low[LANES], high[LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
        low[lane] = high[lane] = numbers[lane % 3];
    }
    size_t at = 0;
    for (; at + LANES <= 3 * count; at += LANES) {
#pragma GCC unroll 1
        for (size_t lane = 0; lane < LANES; lane++) {
            low[lane] = MIN(low[lane], numbers[at + lane]);
            high[lane] = MAX(high[lane], numbers[at + lane]);
        }
    }
    for (; at < 3 * count; at++) {
        low[at % 3] = MIN(low[at % 3], numbers[at]);
        high[at % 3] = MAX(high[at % 3], numbers[at]);
    }
    for (size_t lane = 3; lane < LANES; lane++) {
        low[lane % 3] = MIN(low[lane % 3], low[lane]);
        high[lane % 3] = MAX(high[lane % 3], high[lane]);
    }
    return (strew_bounds){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

// Sizes beyond a half float's normal numbers take the nearest of those, so none is 0 or infinite.
static uint16_t to_half(float value) {
    enum { LEAST = 0x0400, GREATEST = 0x7bff, BIAS = (127 - 15) << 10, ROUNDING = 0x1000 };
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    const int32_t size = (int32_t)(((bits & INT32_MAX) + ROUNDING) >> 13) - BIAS;
    return (uint16_t)((bits >> 16 & 0x8000) | (uint32_t)CLAMP(size, LEAST, GREATEST));
}

// Takes a position, on the axis that each float of a block is for, to its place across the box.
typedef struct ruler {
    float start[3 * BLOCK], scale[3 * BLOCK];
} ruler;

static void lay_ruler(ruler *across, strew_bounds box, size_t count) {
    const float low[] = {box.min.x, box.min.y, box.min.z}, high[] = {box.max.x, box.max.y, box.max.z};
    for (size_t axis = 0; axis < 3; axis++) {
        const float length = high[axis] - low[axis], scale = length > 1e-20F ? UINT16_MAX / length : 0;
        for (size_t i = axis; i < 3 * MIN(count, BLOCK); i += 3) {
            across->start[i] = low[axis];
            across->scale[i] = scale;
        }
    }
}

static void pack_block(const strew_instances *from, size_t first, size_t count, const ruler *across,
                       const uint32_t *keys, uint32_t *next, packed *to) {
    const float *positions = (const float *)(from->positions + first), *scales = (const float *)(from->scales + first);
    const float *rotations = (const float *)(from->rotations + first);
    uint16_t places[3 * BLOCK], halves[3 * BLOCK];
    int16_t turns[4 * BLOCK];
    for (size_t i = 0; i < 3 * count; i++) {
        places[i] = (uint16_t)(int32_t)((positions[i] - across->start[i]) * across->scale[i] + 0.5F);
        halves[i] = to_half(scales[i]);
    }
    for (size_t i = 0; i < 4 * count; i++) {
        turns[i] = (int16_t)(int32_t)(rotations[i] * INT16_MAX + copysignf(0.5F, rotations[i]));
    }
    for (size_t i = 0; i < count; i++) {
        packed *instance = &to[next[keys[first + i]]++];
        memcpy(instance->position, &places[3 * i], sizeof instance->position);
        memcpy(instance->rotation, &turns[4 * i], sizeof instance->rotation);
        memcpy(instance->scale, &halves[3 * i], sizeof instance->scale);
    }
}

static void find_keys(const strew_instances *from, uint32_t *restrict keys) {
    for (size_t i = 0; i < from->count; i++) {
        const strew_vec3 scale = from->scales[i];
        const uint32_t is_mirrored = (scale.x < 0) ^ (scale.y < 0) ^ (scale.z < 0);
        keys[i] = (from->models[i] * 2 + is_mirrored) * FINE_STEPS + (uint32_t)(int32_t)(from->ranks[i] * FINE_STEPS);
    }
}

// Turns each key's count into the place of its first instance.
static json_t *lay_out_batches(const strew_world *world, uint32_t *counts, uint32_t batch_count, size_t offset) {
    static const uint32_t none[FINE_STEPS];
    json_t *batches = json_array();
    uint32_t placed = 0;
    for (uint32_t batch = 0; batch < batch_count; batch++, counts += FINE_STEPS) {
        if (memcmp(counts, none, sizeof none) == 0) {
            continue;
        }
        const uint32_t first = placed;
        json_t *ends = json_array();
        for (size_t step = 0; step < FINE_STEPS; step++) {
            placed += counts[step];
            counts[step] = placed - counts[step];
            if ((step + 1) % (FINE_STEPS / RANK_STEPS) == 0) {
                json_array_append_new(ends, json_integer(placed - first));
            }
        }
        json_t *slice = strew_json_slice(offset + first * sizeof(packed), (placed - first) * sizeof(packed));
        json_array_append_new(batches, json_pack("{s:o, s:b, s:o, s:o}", "model",
                                                 strew_json_text(strew_world_model(world, batch / 2)->name), "mirrored",
                                                 (int)(batch % 2), "instances", slice, "ends", ends));
    }
    return batches;
}

json_t *strew_encode_cell(const strew_world *world, const strew_cell_event *cell, uint8_t *slices, size_t offset) {
    const strew_instances *from = &cell->instances;
    const uint32_t batch_count = 2 * strew_world_describe(world).model_count;
    uint32_t *keys = g_new(uint32_t, from->count), *next = g_new0(uint32_t, (size_t)batch_count * FINE_STEPS);
    find_keys(from, keys);
    for (size_t i = 0; i < from->count; i++) {
        next[keys[i]]++;
    }
    json_t *batches = lay_out_batches(world, next, batch_count, offset);
    const strew_bounds box = box_of(from->positions, from->count);
    ruler across;
    lay_ruler(&across, box, from->count);
    // Brings the room into the cache in one sweep, where the sort would miss on each line of it.
    memset(slices + offset, 0, from->count * sizeof(packed));
    for (size_t first = 0; first < from->count; first += BLOCK) {
        pack_block(from, first, MIN(from->count - first, BLOCK), &across, keys, next, (packed *)(slices + offset));
    }
    g_free(keys);
    g_free(next);
    return json_pack("{s:I, s:o, s:[f,f], s:o, s:o, s:o}", "slot", (json_int_t)cell->slot, "layer",
                     strew_json_text(strew_world_layer(world, cell->layer)->name), "origin", from->origin.x,
                     from->origin.z, "box", strew_json_bounds(box), "bounds", strew_json_bounds(cell->bounds),
                     "batches", batches);
}
