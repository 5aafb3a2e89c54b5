// The instance layer: models and palettes under the host's own keys, and commits that bring a scene up to date with
// them: at once, in the background, or by way of a worker that shares no memory.
//
// A stage is the only one to set its scene's two sets. Its calls change the scene, so they need it alone.
#ifndef STREW_VOXEL_STAGE_H
#define STREW_VOXEL_STAGE_H

#include "placement.h"

typedef struct strew_voxel_instance {
    uint64_t model;                  // its key
    uint64_t palette;                // its key. Default 0, for the placement's palette
    strew_voxel_placement placement; // start it from its default. Its model is not read
} strew_voxel_instance;

typedef struct strew_voxel_stage strew_voxel_stage;

typedef struct strew_voxel_stage_def {
    strew_voxel_scene *scene; // must outlive the stage
    strew_runner runner;      // for background commits. Default a thread for each
} strew_voxel_stage_def;

STREW_API strew_status strew_voxel_stage_create(const strew_voxel_stage_def *def, strew_voxel_stage **stage,
                                                strew_error *error);

// Cancels first. What has reached the scene stays there.
STREW_API void strew_voxel_stage_destroy(strew_voxel_stage *stage);

// Does nothing if the stage has the key already. Otherwise the next commit encodes the model, and the definition's
// arrays must stay as they are until the stage is next up to date, or cancelled.
//
// Once a static set has named a model, it is released when a new one is swapped in and no set names it any more, unless
// it `stays`. Adding it again with `stays` asks for that too.
STREW_API strew_status strew_voxel_stage_add_model(strew_voxel_stage *stage, uint64_t key,
                                                   const strew_voxel_model_def *def, bool stays, strew_error *error);
STREW_API bool strew_voxel_stage_has_model(const strew_voxel_stage *stage, uint64_t key);

// The key is not 0. If the stage has it already, its first `count` materials change, and that shows with no commit.
STREW_API strew_status strew_voxel_stage_set_palette(strew_voxel_stage *stage, uint64_t key,
                                                     const strew_voxel_material *materials, size_t count,
                                                     strew_error *error);

// Each fails while a set names it, whether that is in the scene or on its way, and for a model that is being encoded.
STREW_API strew_status strew_voxel_stage_release_model(strew_voxel_stage *stage, uint64_t key, strew_error *error);
STREW_API strew_status strew_voxel_stage_release_palette(strew_voxel_stage *stage, uint64_t key, strew_error *error);

// Each copies a whole set, for the next commit to send. It fails for a key that the stage does not have.
STREW_API strew_status strew_voxel_stage_set_static(strew_voxel_stage *stage, const strew_voxel_instance *instances,
                                                    size_t count, strew_error *error);
STREW_API strew_status strew_voxel_stage_set_dynamic(strew_voxel_stage *stage, const strew_voxel_instance *instances,
                                                     size_t count, strew_error *error);

// Brings the scene up to date. It sends only the sets that have been given since they were last sent, and the static
// one only if it differs from the scene's, as it does from one that has been carved. If one fails, the scene keeps the
// old one, the other is still sent, and the next commit tries again.
STREW_API strew_status strew_voxel_stage_commit(strew_voxel_stage *stage, strew_error *error);

// Sends only the dynamic set, with any new models that it names.
STREW_API strew_status strew_voxel_stage_commit_dynamic(strew_voxel_stage *stage, strew_error *error);

// A commit for calling every frame. The dynamic set is sent now, with any new models that it names. Other models are
// encoded, and the static set baked, on the runner's thread, while the scene can be drawn and edited. The first commit
// after that swaps them in all at once. A static set that is given meanwhile waits its turn.
//
// The scene's allocator is then called on that thread as well. `is_up_to_date` may be null.
STREW_API strew_status strew_voxel_stage_commit_in_background(strew_voxel_stage *stage, bool *is_up_to_date,
                                                              strew_error *error);

// A commit in three steps, for a worker or a process that shares no memory with the scene. Orders and answers are not a
// format to store: only the build that wrote them reads them. They are checked for damage, but not for forgery.
//
// This writes the models that are to be encoded, and the static set, as bytes that the caller frees with the scene's
// allocator. If there is no such work, it commits the rest, and gives null and 0. One order is out at a time: another,
// a plain commit or a cancel withdraws it. An array of 4 GiB or more, such as a dense model, is STREW_TOO_LARGE.
STREW_API strew_status strew_voxel_stage_make_order(strew_voxel_stage *stage, uint8_t **order, size_t *size,
                                                    strew_error *error);

// Does an order's work, with no scene, and keeps nothing. The caller frees the answer with `allocator`, which may be
// null. A fault in the work itself, such as a bad placement, goes into the answer.
STREW_API strew_status strew_voxel_answer_order(const void *order, size_t order_size, const strew_allocator *allocator,
                                                uint8_t **answer, size_t *answer_size, strew_error *error);

// Swaps in all that was ordered, and sends the dynamic set. What was given since waits for the next order.
//
// Other bytes than the answer to the order that is out change nothing. They give STREW_CANCELLED if they answer another
// order, STREW_UNSUPPORTED if another build wrote them, and otherwise STREW_BAD_FILE.
STREW_API strew_status strew_voxel_stage_commit_answer(strew_voxel_stage *stage, const void *answer, size_t size,
                                                       strew_error *error);

// Forgets the sets and models that have not reached the scene. It waits for the model or the bake that the background
// has in hand, but not for a job that has yet to start.
STREW_API void strew_voxel_stage_cancel(strew_voxel_stage *stage);

// The placement that an instance stands for, as for stamping. Its model must have reached the scene.
STREW_API strew_status strew_voxel_stage_resolve(const strew_voxel_stage *stage, const strew_voxel_instance *instance,
                                                 strew_voxel_placement *placement, strew_error *error);

#endif
