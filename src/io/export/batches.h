// A layer's instances as scenes want them: in batches that share a tile, a model and a handedness.
#ifndef STREW_IO_EXPORT_BATCHES_H
#define STREW_IO_EXPORT_BATCHES_H

#include "io/export/job.h"

typedef struct strew_batch {
    uint32_t model;
    bool mirrored;         // an odd number of each instance's scales are negative
    strew_xz origin;       // the tile's corner, which a float holds exactly
    size_t count;          // 1 to STREW_WALK_CAPACITY
    const uint32_t *order; // where each of them is in `from`, rising
    const strew_instances *from;
    const float *tints; // as the walk's, for each of `from`
} strew_batch;

// Returns whether to go on.
typedef bool strew_batch_visitor(void *context, const strew_batch *batch);

// `columns` is STREW_COLUMNS_LAYOUT or STREW_COLUMNS_ALL. A very full tile may give a model several batches.
void strew_visit_batches(strew_job *job, strew_job_layer *layer, strew_column_set columns, strew_batch_visitor *visit,
                         void *context);

// From the batch's origin, exactly.
static inline strew_vec3 strew_batch_position(const strew_batch *batch, size_t i) {
    const strew_instances *from = batch->from;
    const strew_vec3 position = from->positions[batch->order[i]];
    return (strew_vec3){(float)(from->origin.x - batch->origin.x + (double)position.x), position.y,
                        (float)(from->origin.z - batch->origin.z + (double)position.z)};
}

// A renderer picks the front of a triangle by its node's transform, not by each instance's. So a mirrored batch goes
// under a node that mirrors X, and its instances are mirrored back: the product is each instance's own transform.
// These three give an instance as seen from that node, and as it is where the batch is not mirrored.

static inline strew_vec3 strew_unmirrored_position(const strew_batch *batch, size_t i) {
    const strew_vec3 position = strew_batch_position(batch, i);
    return (strew_vec3){batch->mirrored ? -position.x : position.x, position.y, position.z};
}

static inline strew_quat strew_unmirrored_rotation(const strew_batch *batch, size_t i) {
    const strew_quat turn = batch->from->rotations[batch->order[i]];
    return batch->mirrored ? (strew_quat){turn.x, -turn.y, -turn.z, turn.w} : turn;
}

static inline strew_vec3 strew_unmirrored_scale(const strew_batch *batch, size_t i) {
    const strew_vec3 scale = batch->from->scales[batch->order[i]];
    return (strew_vec3){batch->mirrored ? -scale.x : scale.x, scale.y, scale.z};
}

#endif
