#include "io/export/batches.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A layer is cut into about this many tiles, unless that would put too few or too many candidates in each.
#define TILES_PER_LAYER 256
#define FEWEST_TILE_CANDIDATES 4096
#define MOST_TILE_CANDIDATES 65536

// Metres. Any place in a tile is then exact as a float from the tile's corner, and so is the corner.
#define LONGEST_TILE_SIDE 4096

// Room to put one batch of a walk in order.
typedef struct sorter {
    uint32_t keys[STREW_WALK_CAPACITY]; // the model, and then whether it is mirrored
    uint32_t order[STREW_WALK_CAPACITY];
    uint32_t ends[]; // for each key, where its instances end in `order`
} sorter;

// Returns whether they are all the same.
static bool find_keys(const strew_instances *instances, uint32_t *restrict keys) {
    uint32_t in_any = 0, in_all = UINT32_MAX;
    for (size_t i = 0; i < instances->count; i++) {
        const strew_vec3 *scale = &instances->scales[i];
        keys[i] = 2 * instances->models[i] + (uint32_t)((scale->x < 0) ^ (scale->y < 0) ^ (scale->z < 0));
        in_any |= keys[i];
        in_all &= keys[i];
    }
    return in_any == in_all;
}

// The densest layers tend to have one model, which is the slowest case for counting: each step waits for the last.
static void sort_by_key(sorter *room, const strew_instances *instances, uint32_t key_count) {
    const uint32_t count = (uint32_t)instances->count;
    if (find_keys(instances, room->keys)) {
        for (uint32_t i = 0; i < count; i++) {
            room->order[i] = i;
        }
        for (uint32_t key = 0; key < key_count; key++) {
            room->ends[key] = key < room->keys[0] ? 0 : count;
        }
        return;
    }
    memset(room->ends, 0, (key_count + 1) * sizeof *room->ends);
    for (uint32_t i = 0; i < count; i++) {
        room->ends[room->keys[i] + 1]++;
    }
    for (uint32_t key = 1; key < key_count; key++) {
        room->ends[key] += room->ends[key - 1];
    }
    for (uint32_t i = 0; i < count; i++) {
        room->order[room->ends[room->keys[i]]++] = i;
    }
}

static bool visit_tile(const strew_walk *walk, sorter *room, strew_batch_visitor *visit, void *context) {
    const uint32_t key_count = 2 * walk->job->world.model_count;
    sort_by_key(room, &walk->instances, key_count);
    for (uint32_t key = 0, start = 0; key < key_count; start = room->ends[key++]) {
        const strew_batch batch = {.model = key / 2,
                                   .mirrored = key % 2 == 1,
                                   .origin = {walk->tile.min_x, walk->tile.min_z},
                                   .count = room->ends[key] - start,
                                   .order = room->order + start,
                                   .from = &walk->instances,
                                   .tints = walk->tints};
        if (batch.count > 0 && !visit(context, &batch)) {
            return false;
        }
    }
    return true;
}

void strew_visit_batches(strew_job *job, strew_job_layer *layer, strew_column_set columns, strew_batch_visitor *visit,
                         void *context) {
    const double share = layer->density * strew_region_area(job->region) / TILES_PER_LAYER;
    const double candidates = fmin(fmax(share, FEWEST_TILE_CANDIDATES), MOST_TILE_CANDIDATES);
    sorter *room = strew_job_needs(job, malloc(sizeof *room + (2 * job->world.model_count + 1) * sizeof *room->ends));

    strew_walk walk = strew_walk_start(job, layer, columns);
    walk.tile_side = fmin(strew_tile_side(layer, candidates), LONGEST_TILE_SIDE);
    walk.instances.capacity = STREW_WALK_CAPACITY;
    while (room && strew_walk_next(&walk) && visit_tile(&walk, room, visit, context)) {
    }
    free(room);
}
