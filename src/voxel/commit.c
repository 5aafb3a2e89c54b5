// Bringing a stage's scene up to date. The slow part is a delivery: it is gathered, prepared on any thread or in
// another memory, and collected.
#include "base/check.h"
#include "base/exact.h"
#include "base/memory.h"
#include "voxel/stage.h"

static bool has_delivery_to_make(const strew_voxel_stage *stage) {
    return stage->statics.placements || stage->waiting_count > 0;
}

// Whether a job or an order has the delivery.
static bool is_away(const strew_voxel_stage *stage) {
    return stage->delivery.models != NULL;
}

// A record is all that a bake reads. One that has been carved or stamped differs from a new one in its volume.
static bool is_in_scene(const strew_voxel_scene *scene, const strew_roster *scenery) {
    bool is_same = scenery->count == scene->statics.record_count;
    for (size_t index = 0; is_same && index < scenery->count; index++) {
        strew_coded_model *model = scenery->models[index]->coded;
        strew_record record;
        is_same =
            model && strew_record_make(&scenery->placements[index], model, &record, NULL) == STREW_OK &&
            // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): no padding, and a 0 for a -0 costs only a bake
            memcmp(&record, &scene->statics.records[index], sizeof record) == 0;
    }
    return is_same;
}

// Scenery that the scene has already counts as swapped in, with no bake. No delivery may be about to replace it.
static void pass_unchanged_scenery(strew_voxel_stage *stage, bool *has_swapped) {
    const strew_float_mode host = strew_float_mode_enter();
    if (stage->statics.placements && is_in_scene(stage->scene, &stage->statics)) {
        strew_roster_release(stage->scene, &stage->statics);
        *has_swapped = true;
    }
    strew_float_mode_leave(host);
}

static strew_status gather(strew_voxel_stage *stage, strew_error *error) {
    const strew_allocator *allocator = &stage->scene->pool.allocator;
    strew_staged_model **models = strew_allocate(allocator, stage->waiting_count, sizeof(strew_staged_model *));
    if (!models) {
        return strew_out_of_memory(error);
    }
    strew_staged_model *model = NULL;
    for (size_t count = 0; count < stage->waiting_count;) {
        model = strew_keys_next(&stage->models, model ? &model->keyed : NULL);
        if (!model->coded) {
            model->is_in_delivery = true;
            models[count++] = model;
        }
    }
    stage->delivery = (strew_delivery){.allocator = *allocator,
                                       .scene_size = stage->scene->world.size,
                                       .models = models,
                                       .model_count = stage->waiting_count,
                                       .scenery = stage->statics};
    stage->statics = (strew_roster){0};
    return STREW_OK;
}

static strew_status bake(strew_delivery *delivery) {
    const strew_roster *scenery = &delivery->scenery;
    strew_record_set *set = &delivery->baked;
    set->records = strew_allocate(&delivery->allocator, scenery->count, sizeof *set->records);
    if (!set->records) {
        return strew_out_of_memory(&delivery->error);
    }
    set->record_count = set->record_room = scenery->count;
    for (size_t index = 0; index < scenery->count; index++) {
        const strew_staged_model *model = scenery->models[index];
        const strew_status status =
            strew_record_make(&scenery->placements[index], model->is_in_delivery ? model->encoded : model->coded,
                              &set->records[index], &delivery->error);
        if (status != STREW_OK) {
            return strew_blame_instance(index, status, &delivery->error);
        }
    }
    return strew_set_bake(set, delivery->scene_size, &delivery->allocator, &delivery->error);
}

static strew_status encode_and_bake(strew_delivery *delivery, strew_errand *job) {
    for (size_t index = 0; !(job && strew_errand_should_stop(job)); index++) {
        if (index == delivery->model_count) {
            return delivery->scenery.placements ? bake(delivery) : STREW_OK;
        }
        strew_staged_model *model = delivery->models[index];
        STREW_TRY(strew_model_encode(&model->def, &delivery->allocator, &model->encoded, &delivery->error));
        if (!strew_brick_pool_trim(&model->encoded->own_pool)) {
            return strew_out_of_memory(&delivery->error);
        }
    }
    return STREW_CANCELLED;
}

void strew_delivery_prepare(void *context, strew_errand *job) {
    strew_delivery *delivery = context;
    const strew_float_mode host = strew_float_mode_enter();
    delivery->status = encode_and_bake(delivery, job);
    strew_float_mode_leave(host);
}

// Takes over `*coded` if it succeeds.
static strew_status take_in(strew_voxel_stage *stage, strew_staged_model *model, strew_coded_model **coded,
                            strew_error *error) {
    STREW_TRY(strew_scene_take_model(stage->scene, *coded, &model->handle, error));
    model->coded = *coded;
    model->coded->users++;
    *coded = NULL;
    stage->waiting_count--;
    return STREW_OK;
}

// A record may have been made from a copy that is not kept, if the dynamic set could not wait for its model.
static strew_status swap_in(strew_voxel_scene *scene, strew_delivery *delivery, strew_error *error) {
    for (size_t index = 0; index < delivery->scenery.count; index++) {
        strew_record *record = &delivery->baked.records[index];
        record->model = delivery->scenery.models[index]->coded;
        record->volume = &record->model->volume;
        const strew_status status = strew_scene_check_palette(scene, delivery->scenery.placements[index].palette,
                                                              record->model->top_value, error);
        if (status != STREW_OK) {
            return strew_blame_instance(index, status, error);
        }
    }
    strew_scene_swap_statics(scene, &delivery->baked);
    delivery->baked = (strew_record_set){0};
    strew_roster_release(scene, &delivery->scenery);
    return STREW_OK;
}

// Models are taken in even from a delivery that failed, so that none is encoded again.
static strew_status unpack(strew_voxel_stage *stage, bool *has_swapped, strew_error *error) {
    strew_delivery *delivery = &stage->delivery;
    for (size_t index = 0; index < delivery->model_count; index++) {
        strew_staged_model *model = delivery->models[index];
        if (model->encoded && !model->coded) {
            STREW_TRY(take_in(stage, model, &model->encoded, error));
        }
    }
    if (delivery->status != STREW_OK) {
        return strew_fail(error, delivery->status, "%s", delivery->error.message);
    }
    if (delivery->scenery.placements) {
        STREW_TRY(swap_in(stage->scene, delivery, error));
        *has_swapped = true;
    }
    return STREW_OK;
}

// Scenery that was not swapped in waits again, unless newer has been given.
static void clear_delivery(strew_voxel_stage *stage) {
    strew_delivery *delivery = &stage->delivery;
    for (size_t index = 0; index < delivery->model_count; index++) {
        strew_staged_model *model = delivery->models[index];
        strew_coded_model_destroy(NULL, model->encoded);
        model->encoded = NULL;
        model->is_in_delivery = false;
    }
    if (stage->statics.placements) {
        strew_roster_release(stage->scene, &delivery->scenery);
    } else {
        stage->statics = delivery->scenery;
    }
    strew_set_release(&delivery->baked, &delivery->allocator);
    strew_release(&delivery->allocator, delivery->models);
    *delivery = (strew_delivery){0};
}

static strew_status collect(strew_voxel_stage *stage, bool *has_swapped, strew_error *error) {
    const strew_status status = unpack(stage, has_swapped, error);
    clear_delivery(stage);
    return status;
}

static void end_job(strew_voxel_stage *stage, bool is_wanted) {
    if (!is_wanted) {
        strew_errand_ask_to_stop(stage->job);
    }
    strew_errand_finish(stage->job);
    stage->job = NULL;
}

static strew_status encode_now(strew_voxel_stage *stage, strew_staged_model *model, strew_error *error) {
    strew_coded_model *coded = NULL;
    STREW_TRY(strew_model_encode(&model->def, &stage->scene->pool.allocator, &coded, error));
    const strew_status status = take_in(stage, model, &coded, error);
    strew_coded_model_destroy(NULL, coded);
    return status;
}

static strew_status send_dynamics(strew_voxel_stage *stage, strew_error *error) {
    strew_roster *roster = &stage->dynamics;
    if (!roster->placements) {
        return STREW_OK;
    }
    for (size_t index = 0; index < roster->count; index++) {
        if (!roster->models[index]->coded) {
            STREW_TRY(encode_now(stage, roster->models[index], error));
        }
        roster->placements[index].model = roster->models[index]->handle;
    }
    STREW_TRY(strew_voxel_scene_set_dynamic(stage->scene, roster->placements, roster->count, error));
    strew_roster_release(stage->scene, roster);
    return STREW_OK;
}

static void forget_models(strew_voxel_stage *stage, bool (*is_unwanted)(const strew_staged_model *model)) {
    for (strew_staged_model *model = strew_keys_next(&stage->models, NULL), *next = NULL; model; model = next) {
        next = strew_keys_next(&stage->models, &model->keyed);
        if (is_unwanted(model)) {
            strew_stage_forget_model(stage, model);
        }
    }
}

static bool is_old_scenery(const strew_staged_model *model) {
    return model->has_been_scenery && !model->stays && !strew_staged_model_is_named(model);
}

static bool is_waiting(const strew_staged_model *model) {
    return !model->coded;
}

// All kinds of commit end so, given how their scenery fared. Its error is the one that is reported.
static strew_status end_commit(strew_voxel_stage *stage, strew_status scenery, bool has_swapped, strew_error *error) {
    const strew_status movers = send_dynamics(stage, scenery == STREW_OK ? error : NULL);
    if (has_swapped) {
        forget_models(stage, is_old_scenery);
    }
    return scenery == STREW_OK ? movers : scenery;
}

// Clears the way for a new delivery, which will do whatever the last left undone, and report an error that still
// stands.
static void make_way(strew_voxel_stage *stage, bool *has_swapped) {
    if (strew_stage_has_order_out(stage)) {
        clear_delivery(stage);
    } else if (stage->job) {
        end_job(stage, !stage->statics.placements);
        stage->delivery.status = stage->statics.placements ? STREW_CANCELLED : stage->delivery.status;
        (void)collect(stage, has_swapped, NULL);
    }
    pass_unchanged_scenery(stage, has_swapped);
}

static strew_status deliver_now(strew_voxel_stage *stage, bool *has_swapped, strew_error *error) {
    make_way(stage, has_swapped);
    if (!has_delivery_to_make(stage)) {
        return STREW_OK;
    }
    STREW_TRY(gather(stage, error));
    strew_delivery_prepare(&stage->delivery, NULL);
    return collect(stage, has_swapped, error);
}

strew_status strew_voxel_stage_commit(strew_voxel_stage *stage, strew_error *error) {
    bool has_swapped = false;
    const strew_status status = deliver_now(stage, &has_swapped, error);
    return end_commit(stage, status, has_swapped, error);
}

strew_status strew_voxel_stage_commit_dynamic(strew_voxel_stage *stage, strew_error *error) {
    return send_dynamics(stage, error);
}

static strew_status start_job(strew_voxel_stage *stage, strew_error *error) {
    STREW_TRY(gather(stage, error));
    stage->job =
        strew_errand_start(&stage->runner, &stage->scene->pool.allocator, strew_delivery_prepare, &stage->delivery);
    if (!stage->job) {
        clear_delivery(stage);
        return strew_out_of_memory(error);
    }
    return STREW_OK;
}

strew_status strew_voxel_stage_commit_in_background(strew_voxel_stage *stage, bool *is_up_to_date, strew_error *error) {
    bool has_swapped = false;
    strew_status scenery = STREW_OK;
    if (stage->job && strew_errand_is_done(stage->job)) {
        end_job(stage, true);
        scenery = collect(stage, &has_swapped, error);
    }
    if (!is_away(stage)) {
        pass_unchanged_scenery(stage, &has_swapped);
    }
    strew_status status = end_commit(stage, scenery, has_swapped, error);
    if (scenery == STREW_OK && !is_away(stage) && has_delivery_to_make(stage)) {
        const strew_status started = start_job(stage, error);
        status = started == STREW_OK ? status : started;
    }
    if (is_up_to_date) {
        *is_up_to_date = status == STREW_OK && !is_away(stage);
    }
    return status;
}

strew_status strew_voxel_stage_make_order(strew_voxel_stage *stage, uint8_t **order, size_t *size, strew_error *error) {
    *order = NULL;
    *size = 0;
    bool has_swapped = false;
    make_way(stage, &has_swapped);
    if (!has_delivery_to_make(stage)) {
        return end_commit(stage, STREW_OK, has_swapped, error);
    }
    if (has_swapped) {
        forget_models(stage, is_old_scenery);
    }
    STREW_TRY(gather(stage, error));
    const strew_status status = strew_order_write(stage, order, size, error);
    if (status != STREW_OK) {
        clear_delivery(stage);
    }
    return status;
}

strew_status strew_voxel_stage_commit_answer(strew_voxel_stage *stage, const void *answer, size_t size,
                                             strew_error *error) {
    STREW_TRY(strew_order_read_answer(stage, answer, size, error));
    bool has_swapped = false;
    const strew_status status = collect(stage, &has_swapped, error);
    return end_commit(stage, status, has_swapped, error);
}

void strew_voxel_stage_cancel(strew_voxel_stage *stage) {
    if (stage->job) {
        end_job(stage, false);
    }
    if (is_away(stage)) {
        clear_delivery(stage);
    }
    strew_roster_release(stage->scene, &stage->statics);
    strew_roster_release(stage->scene, &stage->dynamics);
    forget_models(stage, is_waiting);
}
