// A GLB's instances, in batches: one for each tile, model and handedness.
//
// A renderer picks the front of a triangle by its node's transform, not by each instance's. So mirrored instances go
// under a node that mirrors X, and are themselves mirrored back: the product is the instance's own transform.
#include "io/export/glb.h"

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
    uint32_t *ends; // for each key, where its instances end in `order`
    uint32_t order[STREW_WALK_CAPACITY];
    union {
        strew_vec3 vectors[STREW_WALK_CAPACITY];
        strew_quat rotations[STREW_WALK_CAPACITY];
        uint64_t ids[STREW_WALK_CAPACITY];
        float ranks[STREW_WALK_CAPACITY];
    } column;
} sorter;

// The model, and then whether it is mirrored.
static uint32_t key_of(const strew_instances *instances, size_t i) {
    const strew_vec3 scale = instances->scales[i];
    return 2 * instances->models[i] + (uint32_t)((scale.x < 0) ^ (scale.y < 0) ^ (scale.z < 0));
}

static void sort_by_key(sorter *room, const strew_instances *instances, uint32_t key_count) {
    memset(room->ends, 0, (key_count + 1) * sizeof *room->ends);
    for (size_t i = 0; i < instances->count; i++) {
        room->ends[key_of(instances, i) + 1]++;
    }
    for (uint32_t key = 1; key < key_count; key++) {
        room->ends[key] += room->ends[key - 1];
    }
    for (size_t i = 0; i < instances->count; i++) {
        room->order[room->ends[key_of(instances, i)]++] = (uint32_t)i;
    }
}

static strew_vec3 translation_of(const strew_instances *from, size_t i, const strew_glb_batch *batch) {
    const strew_vec3 position = from->positions[i];
    return (strew_vec3){(float)(from->origin_x - batch->origin_x + (double)position.x), position.y,
                        (float)(from->origin_z - batch->origin_z + (double)position.z)};
}

// Planning needs the translations, for their bounds, and only the size of the rest.
static void write_arrays(strew_glb *glb, const strew_glb_batch *batch, const strew_instances *from,
                         const uint32_t *order, sorter *room) {
    const float sign = batch->mirrored ? -1.0F : 1.0F;
    const size_t count = batch->count, gathered = glb->planning ? 0 : count;
    for (size_t i = 0; i < count; i++) {
        const strew_vec3 translation = translation_of(from, order[i], batch);
        room->column.vectors[i] = (strew_vec3){sign * translation.x, translation.y, translation.z};
    }
    (void)strew_glb_write_array(glb, STREW_GLB_TRANSLATION, &room->column, sizeof(strew_vec3), count);
    for (size_t i = 0; i < gathered; i++) {
        const strew_quat turn = from->rotations[order[i]];
        room->column.rotations[i] = (strew_quat){turn.x, sign * turn.y, sign * turn.z, turn.w};
    }
    (void)strew_glb_write_array(glb, STREW_GLB_ROTATION, &room->column, sizeof(strew_quat), count);
    for (size_t i = 0; i < gathered; i++) {
        const strew_vec3 scale = from->scales[order[i]];
        room->column.vectors[i] = (strew_vec3){sign * scale.x, scale.y, scale.z};
    }
    (void)strew_glb_write_array(glb, STREW_GLB_SCALE, &room->column, sizeof(strew_vec3), count);
    for (size_t i = 0; i < gathered; i++) {
        room->column.ids[i] = from->ids[order[i]];
    }
    (void)strew_glb_write_array(glb, STREW_GLB_ID, &room->column, sizeof(uint64_t), count);
    for (size_t i = 0; i < gathered; i++) {
        room->column.ranks[i] = from->ranks[order[i]];
    }
    (void)strew_glb_write_array(glb, STREW_GLB_RANK, &room->column, sizeof(float), count);
}

static void write_plain_nodes(strew_glb *glb, const strew_glb_batch *batch, const strew_instances *from,
                              const uint32_t *order) {
    for (size_t i = 0; i < batch->count; i++) {
        const size_t at = order[i];
        const strew_vec3 translation = translation_of(from, at, batch);
        char id[STREW_NUMBER_ROOM], x[STREW_NUMBER_ROOM], z[STREW_NUMBER_ROOM];
        *strew_put_id(id, from->ids[at]) = '\0';
        *strew_put_coordinate(x, (double)translation.x) = '\0';
        *strew_put_coordinate(z, (double)translation.z) = '\0';
        strew_sink_print(glb->json,
                         "{\"name\":\"%s\",\"mesh\":%zu,\"translation\":[%s,%s,%s],\"rotation\":[%s],\"scale\":[%s],"
                         "\"extras\":{\"rank\":%s}},",
                         id, batch->mesh, x, strew_glb_floats(&translation.y, 1).text, z,
                         strew_glb_floats(&from->rotations[at], 4).text, strew_glb_floats(&from->scales[at], 3).text,
                         strew_glb_floats(&from->ranks[at], 1).text);
    }
}

// Models get their meshes in the order in which they are first placed.
static size_t mesh_of(strew_glb *glb, uint32_t model) {
    if (glb->model_meshes[model] == 0) {
        glb->mesh_models[glb->placed_model_count++] = model;
        glb->model_meshes[model] = glb->placed_model_count;
    }
    return glb->model_meshes[model] - 1;
}

static void write_tile(strew_glb *glb, size_t group, const strew_walk *walk, sorter *room) {
    const uint32_t key_count = 2 * glb->job->world.model_count;
    const bool plain = glb->job->def->plain_nodes;
    sort_by_key(room, &walk->instances, key_count);
    for (uint32_t key = 0, start = 0; key < key_count; start = room->ends[key++]) {
        if (room->ends[key] == start) {
            continue;
        }
        const strew_glb_batch batch = {.group = group,
                                       .model = key / 2,
                                       .mesh = mesh_of(glb, key / 2),
                                       .origin_x = walk->tile.min_x,
                                       .origin_z = walk->tile.min_z,
                                       .count = room->ends[key] - start,
                                       .mirrored = key % 2 == 1,
                                       .first = plain ? glb->plain_node_count : glb->array_count};
        if (plain) {
            write_plain_nodes(glb, &batch, &walk->instances, room->order + start);
        } else {
            write_arrays(glb, &batch, &walk->instances, room->order + start, room);
        }
        if (glb->planning) {
            strew_glb_add_batch(glb, batch);
            glb->plain_node_count += plain ? batch.count : 0;
        }
    }
}

static void write_layer(strew_glb *glb, size_t group, sorter *room) {
    strew_job *job = glb->job;
    strew_job_layer *layer = &job->layers[group];
    const bool layout_only = glb->planning && !job->def->plain_nodes;
    const double share = layer->density * strew_region_area(job->region) / TILES_PER_LAYER;
    const double candidates = fmin(fmax(share, FEWEST_TILE_CANDIDATES), MOST_TILE_CANDIDATES);

    strew_walk walk = strew_walk_start(job, layer, layout_only ? STREW_COLUMNS_LAYOUT : STREW_COLUMNS_ALL);
    walk.tile_side = fmin(strew_tile_side(layer, candidates), LONGEST_TILE_SIDE);
    walk.instances.capacity = STREW_WALK_CAPACITY;
    while (strew_glb_goes_on(glb) && strew_walk_next(&walk)) {
        write_tile(glb, group, &walk, room);
    }
}

void strew_glb_write_instances(strew_glb *glb) {
    strew_job *job = glb->job;
    sorter *room = strew_job_needs(job, malloc(sizeof *room));
    uint32_t *ends = strew_job_needs(job, malloc((2 * job->world.model_count + 1) * sizeof *ends));
    for (size_t group = 0; room && ends && group < job->layer_count; group++) {
        room->ends = ends;
        write_layer(glb, group, room);
    }
    free(ends);
    free(room);
}
