// What a stage holds.
#ifndef STREW_VOXEL_INTERNAL_STAGE_H
#define STREW_VOXEL_INTERNAL_STAGE_H

#include "base/errand.h"
#include "voxel/keys.h"
#include "voxel/parcel.h"
#include "voxel/scene.h"

#include <strew/voxel/stage.h>

typedef struct strew_staged_model {
    strew_keyed keyed;
    strew_voxel_model_def def; // until it has reached the scene
    strew_voxel_model handle;
    strew_coded_model *coded; // null until then. The stage counts as a user, so nobody else can remove it
    size_t namers;            // instances in rosters
    bool stays, has_been_scenery;
    bool is_in_delivery;        // changes only while no job runs
    strew_coded_model *encoded; // the delivery's, until it is collected
} strew_staged_model;

typedef struct strew_staged_palette {
    strew_keyed keyed;
    strew_voxel_palette handle;
} strew_staged_palette;

// A set that is on its way to the scene. It holds on to its models and palettes. All zero is none.
typedef struct strew_roster {
    strew_voxel_placement *placements; // with their palettes looked up. Not null, even for an empty set
    strew_staged_model **models;
    size_t count;
} strew_roster;

// The slow part of a commit. While it is being prepared it touches nothing of the scene's that can change.
typedef struct strew_delivery {
    strew_allocator allocator;
    strew_int3 scene_size;
    strew_staged_model **models; // to encode. Null if there is no delivery
    size_t model_count;
    strew_roster scenery;
    strew_record_set baked;
    strew_status status;
    strew_error error;
    strew_seal seal; // of its order, if it has gone as one
} strew_delivery;

struct strew_voxel_stage {
    strew_voxel_scene *scene;
    strew_runner runner;
    strew_keys models, palettes;
    size_t waiting_count; // models that have not reached the scene
    strew_roster statics, dynamics;
    strew_delivery delivery;
    strew_errand *job; // that is preparing the delivery, or null
    uint64_t order_count;
};

static inline bool strew_stage_has_order_out(const strew_voxel_stage *stage) {
    return stage->delivery.models && !stage->job;
}

// Encodes and bakes, and leaves the outcome in the delivery. `job` is null on the caller's own thread.
strew_work strew_delivery_prepare;

// Writes the delivery that has just been gathered.
strew_status strew_order_write(strew_voxel_stage *stage, uint8_t **bytes, size_t *size, strew_error *error);

// Leaves the delivery as if it had been prepared here. It fails, and changes nothing, only for bytes that are not the
// answer to the order that is out.
strew_status strew_order_read_answer(strew_voxel_stage *stage, const void *bytes, size_t size, strew_error *error);

void strew_roster_release(strew_voxel_scene *scene, strew_roster *roster);

// Whether any set names a model, in the scene or on its way there.
static inline bool strew_staged_model_is_named(const strew_staged_model *model) {
    return model->namers > 0 || (model->coded && model->coded->users > 1);
}

// For one that no set names and no delivery has.
void strew_stage_forget_model(strew_voxel_stage *stage, strew_staged_model *model);

#endif
