// A GLB's instances: a node for each batch.
#include "io/export/glb.h"

#include "io/export/batches.h"

#include <stdlib.h>
#include <string.h>

typedef struct writer {
    strew_glb *glb;
    size_t group;
    union {
        strew_vec3 vectors[STREW_WALK_CAPACITY];
        strew_quat rotations[STREW_WALK_CAPACITY];
        uint64_t ids[STREW_WALK_CAPACITY];
        float ranks[STREW_WALK_CAPACITY];
    } column;
} writer;

// Where the walk's columns need no sorting and no mirroring, they are written as they are.
static void write_columns(strew_glb *glb, const strew_batch *batch) {
    const strew_instances *from = batch->from;
    (void)strew_glb_write_array(glb, STREW_GLB_ROTATION, from->rotations, sizeof(strew_quat), batch->count);
    (void)strew_glb_write_array(glb, STREW_GLB_SCALE, from->scales, sizeof(strew_vec3), batch->count);
    (void)strew_glb_write_array(glb, STREW_GLB_ID, from->ids, sizeof(uint64_t), batch->count);
    (void)strew_glb_write_array(glb, STREW_GLB_RANK, from->ranks, sizeof(float), batch->count);
}

static void gather_columns(writer *room, const strew_batch *batch) {
    strew_glb *glb = room->glb;
    const size_t count = batch->count;
    for (size_t i = 0; i < count; i++) {
        room->column.rotations[i] = strew_unmirrored_rotation(batch, i);
    }
    (void)strew_glb_write_array(glb, STREW_GLB_ROTATION, &room->column, sizeof(strew_quat), count);
    for (size_t i = 0; i < count; i++) {
        room->column.vectors[i] = strew_unmirrored_scale(batch, i);
    }
    (void)strew_glb_write_array(glb, STREW_GLB_SCALE, &room->column, sizeof(strew_vec3), count);
    for (size_t i = 0; i < count; i++) {
        room->column.ids[i] = batch->from->ids[batch->order[i]];
    }
    (void)strew_glb_write_array(glb, STREW_GLB_ID, &room->column, sizeof(uint64_t), count);
    for (size_t i = 0; i < count; i++) {
        room->column.ranks[i] = batch->from->ranks[batch->order[i]];
    }
    (void)strew_glb_write_array(glb, STREW_GLB_RANK, &room->column, sizeof(float), count);
}

// Planning needs the translations, for their bounds, and only the size of the rest.
static void write_arrays(writer *room, const strew_batch *batch) {
    strew_glb *glb = room->glb;
    const size_t count = batch->count;
    for (size_t i = 0; i < count; i++) {
        room->column.vectors[i] = strew_unmirrored_position(batch, i);
    }
    (void)strew_glb_write_array(glb, STREW_GLB_TRANSLATION, &room->column, sizeof(strew_vec3), count);
    if (glb->planning || (count == batch->from->count && !batch->mirrored)) {
        write_columns(glb, batch);
    } else {
        gather_columns(room, batch);
    }
    if (batch->tints) {
        for (size_t i = 0; !glb->planning && i < count; i++) {
            memcpy(&room->column.vectors[i], &batch->tints[4 * batch->order[i]], sizeof(strew_vec3));
        }
        (void)strew_glb_write_array(glb, STREW_GLB_TINT, &room->column, sizeof(strew_vec3), count);
    }
}

static void write_plain_nodes(strew_glb *glb, const strew_batch *batch, size_t mesh) {
    const strew_instances *from = batch->from;
    for (size_t i = 0; i < batch->count; i++) {
        const size_t at = batch->order[i];
        const strew_vec3 translation = strew_batch_position(batch, i);
        char id[STREW_NUMBER_ROOM], x[STREW_NUMBER_ROOM], z[STREW_NUMBER_ROOM];
        *strew_put_id(id, from->ids[at]) = '\0';
        *strew_put_coordinate(x, (double)translation.x) = '\0';
        *strew_put_coordinate(z, (double)translation.z) = '\0';
        strew_sink_print(glb->json,
                         "{\"name\":\"%s\",\"mesh\":%zu,\"translation\":[%s,%s,%s],\"rotation\":[%s],\"scale\":[%s],"
                         "\"extras\":{\"rank\":%s",
                         id, mesh, x, strew_glb_floats(&translation.y, 1).text, z,
                         strew_glb_floats(&from->rotations[at], 4).text, strew_glb_floats(&from->scales[at], 3).text,
                         strew_glb_floats(&from->ranks[at], 1).text);
        if (batch->tints) {
            strew_sink_print(glb->json, ",\"color\":[%s]", strew_glb_floats(&batch->tints[4 * at], 4).text);
        }
        strew_sink_print(glb->json, "}},");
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

static bool write_batch(void *context, const strew_batch *batch) {
    writer *room = context;
    strew_glb *glb = room->glb;
    const bool plain = glb->job->def->plain_nodes;
    const strew_glb_batch node = {.group = room->group,
                                  .model = batch->model,
                                  .mesh = mesh_of(glb, batch->model),
                                  .origin = batch->origin,
                                  .count = batch->count,
                                  .mirrored = batch->mirrored,
                                  .tinted = batch->tints != NULL,
                                  .first = plain ? glb->plain_node_count : glb->array_count};
    if (plain) {
        write_plain_nodes(glb, batch, node.mesh);
    } else {
        write_arrays(room, batch);
    }
    if (glb->planning) {
        strew_glb_add_batch(glb, node);
        glb->plain_node_count += plain ? node.count : 0;
    }
    return strew_glb_goes_on(glb);
}

void strew_glb_write_instances(strew_glb *glb) {
    strew_job *job = glb->job;
    const strew_column_set columns = glb->planning && !job->def->plain_nodes ? STREW_COLUMNS_LAYOUT : STREW_COLUMNS_ALL;
    writer *room = strew_job_needs(job, malloc(sizeof *room));
    for (size_t group = 0; room && group < job->layer_count; group++) {
        room->glb = glb;
        room->group = group;
        strew_visit_batches(job, &job->layers[group], columns, write_batch, room);
    }
    free(room);
}
