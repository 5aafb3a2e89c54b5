// A model, encoded. That needs no scene, so any thread can do it while one is being drawn.
#ifndef STREW_VOXEL_INTERNAL_MODEL_H
#define STREW_VOXEL_INTERNAL_MODEL_H

#include "voxel/halo.h"

// All that baking needs to know of a model, with no need of its pool. It never changes.
typedef struct strew_outline strew_outline;

typedef struct strew_coded_model {
    strew_volume volume;
    strew_brick_pool own_pool; // its bricks, until a scene takes it in
    strew_vec3 anchor;
    strew_voxel_box bounds; // the least that holds its voxels; all zero if it has none
    strew_halo halo;
    uint8_t top_value;
    bool has_value[STREW_VOXEL_VALUES]; // from 1 on
    strew_outline *outline;
    uint32_t slot; // its place in the scene, once it is there
    size_t users;  // instances in the scene's sets, and a stage that has it
} strew_coded_model;

// Encoding what passes this can only run out of memory.
strew_status strew_model_check(const strew_voxel_model_def *def, strew_error *error);

strew_status strew_model_encode(const strew_voxel_model_def *def, const strew_allocator *allocator,
                                strew_coded_model **model, strew_error *error);

// One with nothing in it yet. Null if memory has run out.
strew_coded_model *strew_coded_model_start(const strew_allocator *allocator);

// `pool` is the scene's, or null for a model that none has taken in. `model` may be null.
void strew_coded_model_destroy(strew_brick_pool *pool, strew_coded_model *model);

// `pool` is the one that holds its bricks. Null if memory has run out. It is freed as one piece.
strew_outline *strew_outline_make(const strew_brick_pool *pool, const strew_coded_model *model);
size_t strew_outline_bytes(const strew_outline *outline);

// Makes an outline of a copy of one's bytes, which still points into the original.
void strew_outline_settle(strew_outline *outline);

#endif
