// A stage's models and palettes by key, and the sets that wait for a commit.
#include "voxel/stage.h"

#include "base/check.h"
#include "base/memory.h"

#include <inttypes.h>

strew_status strew_voxel_stage_create(const strew_voxel_stage_def *def, strew_voxel_stage **stage, strew_error *error) {
    if (!def->scene) {
        return strew_fail(error, STREW_INVALID, "a stage needs a scene");
    }
    strew_voxel_stage *made = strew_allocate(&def->scene->pool.allocator, 1, sizeof *made);
    if (!made) {
        return strew_out_of_memory(error);
    }
    *made = (strew_voxel_stage){.scene = def->scene, .runner = def->runner};
    *stage = made;
    return STREW_OK;
}

void strew_voxel_stage_destroy(strew_voxel_stage *stage) {
    if (!stage) {
        return;
    }
    strew_voxel_stage_cancel(stage);
    for (strew_staged_model *model = strew_keys_next(&stage->models, NULL); model;
         model = strew_keys_next(&stage->models, &model->keyed)) {
        model->coded->users--;
    }
    const strew_allocator *allocator = &stage->scene->pool.allocator;
    strew_keys_release(&stage->models, allocator);
    strew_keys_release(&stage->palettes, allocator);
    strew_release(allocator, stage);
}

static strew_status refuse(const char *kind, uint64_t key, const char *cause, strew_error *error) {
    (void)strew_fail(error, STREW_INVALID, "%s %" PRIu64 " %s", kind, key, cause);
    return STREW_INVALID;
}

static strew_status find_model(const strew_voxel_stage *stage, uint64_t key, strew_staged_model **model,
                               strew_error *error) {
    *model = strew_keys_find(&stage->models, key);
    return *model ? STREW_OK : refuse("voxel model", key, "has been released, or was never added", error);
}

static strew_status find_palette(const strew_voxel_stage *stage, uint64_t key, strew_staged_palette **palette,
                                 strew_error *error) {
    *palette = strew_keys_find(&stage->palettes, key);
    return *palette ? STREW_OK : refuse("palette", key, "has been released, or was never set", error);
}

static void remove_keyed(strew_keys *keys, const strew_allocator *allocator, strew_keyed *thing) {
    strew_keys_remove(keys, thing);
    strew_release(allocator, thing);
}

strew_status strew_voxel_stage_add_model(strew_voxel_stage *stage, uint64_t key, const strew_voxel_model_def *def,
                                         bool stays, strew_error *error) {
    strew_staged_model *model = strew_keys_find(&stage->models, key);
    if (!model) {
        STREW_TRY(strew_model_check(def, error));
        STREW_TRY(strew_check_count("voxel models", stage->models.count + 1, STREW_MAX_VOXEL_MODELS, error));
        model = strew_keys_make(&stage->models, &stage->scene->pool.allocator, key, sizeof *model);
        if (!model) {
            return strew_out_of_memory(error);
        }
        model->def = *def;
        stage->waiting_count++;
    }
    model->stays = model->stays || stays;
    return STREW_OK;
}

bool strew_voxel_stage_has_model(const strew_voxel_stage *stage, uint64_t key) {
    return strew_keys_find(&stage->models, key) != NULL;
}

void strew_stage_forget_model(strew_voxel_stage *stage, strew_staged_model *model) {
    if (model->coded) {
        model->coded->users--;
        (void)strew_voxel_scene_remove_model(stage->scene, model->handle, NULL);
    } else {
        stage->waiting_count--;
    }
    remove_keyed(&stage->models, &stage->scene->pool.allocator, &model->keyed);
}

strew_status strew_voxel_stage_release_model(strew_voxel_stage *stage, uint64_t key, strew_error *error) {
    strew_staged_model *model = NULL;
    STREW_TRY(find_model(stage, key, &model, error));
    if (strew_staged_model_is_named(model)) {
        return refuse("voxel model", key, "cannot be released, as a set still names it", error);
    }
    if (model->is_in_delivery) {
        return refuse("voxel model", key, "cannot be released while it is being encoded", error);
    }
    strew_stage_forget_model(stage, model);
    return STREW_OK;
}

strew_status strew_voxel_stage_set_palette(strew_voxel_stage *stage, uint64_t key,
                                           const strew_voxel_material *materials, size_t count, strew_error *error) {
    if (key == 0) {
        return strew_fail(error, STREW_INVALID, "a palette's key cannot be 0, which stands for none");
    }
    strew_staged_palette *palette = strew_keys_find(&stage->palettes, key);
    if (palette) {
        return strew_scene_repaint(stage->scene, palette->handle, materials, count, error);
    }
    strew_voxel_palette handle;
    STREW_TRY(strew_voxel_scene_add_palette(stage->scene, materials, count, &handle, error));
    palette = strew_keys_make(&stage->palettes, &stage->scene->pool.allocator, key, sizeof *palette);
    if (!palette) {
        (void)strew_voxel_scene_remove_palette(stage->scene, handle, NULL);
        return strew_out_of_memory(error);
    }
    palette->handle = handle;
    return STREW_OK;
}

static size_t *users_of(strew_voxel_scene *scene, strew_voxel_palette palette) {
    return &scene->palettes[palette.base / STREW_VOXEL_VALUES].users;
}

strew_status strew_voxel_stage_release_palette(strew_voxel_stage *stage, uint64_t key, strew_error *error) {
    strew_staged_palette *palette = NULL;
    STREW_TRY(find_palette(stage, key, &palette, error));
    if (*users_of(stage->scene, palette->handle) > 0) {
        return refuse("palette", key, "cannot be released, as a set still names it", error);
    }
    (void)strew_voxel_scene_remove_palette(stage->scene, palette->handle, NULL);
    remove_keyed(&stage->palettes, &stage->scene->pool.allocator, &palette->keyed);
    return STREW_OK;
}

static strew_status look_up(const strew_voxel_stage *stage, const strew_voxel_instance *instance,
                            strew_voxel_placement *placement, strew_staged_model **model, strew_error *error) {
    STREW_TRY(find_model(stage, instance->model, model, error));
    *placement = instance->placement;
    placement->model = (*model)->handle;
    if (instance->palette) {
        strew_staged_palette *palette = NULL;
        STREW_TRY(find_palette(stage, instance->palette, &palette, error));
        placement->palette = palette->handle;
    }
    return strew_scene_check_palette(stage->scene, placement->palette, 0, error);
}

strew_status strew_voxel_stage_resolve(const strew_voxel_stage *stage, const strew_voxel_instance *instance,
                                       strew_voxel_placement *placement, strew_error *error) {
    strew_staged_model *model = NULL;
    STREW_TRY(look_up(stage, instance, placement, &model, error));
    return model->coded ? STREW_OK : refuse("voxel model", instance->model, "has not been committed yet", error);
}

void strew_roster_release(strew_voxel_scene *scene, strew_roster *roster) {
    for (size_t index = 0; index < roster->count; index++) {
        roster->models[index]->namers--;
        --*users_of(scene, roster->placements[index].palette);
    }
    strew_release(&scene->pool.allocator, roster->placements);
    strew_release(&scene->pool.allocator, roster->models);
    *roster = (strew_roster){0};
}

static strew_status fill_roster(strew_voxel_stage *stage, const strew_voxel_instance *instances, size_t count,
                                strew_roster *roster, strew_error *error) {
    roster->placements = strew_allocate(&stage->scene->pool.allocator, count, sizeof *roster->placements);
    roster->models = strew_allocate(&stage->scene->pool.allocator, count, sizeof(strew_staged_model *));
    if (!roster->placements || !roster->models) {
        return strew_out_of_memory(error);
    }
    for (size_t index = 0; index < count; index++) {
        const strew_status status =
            look_up(stage, &instances[index], &roster->placements[index], &roster->models[index], error);
        if (status != STREW_OK) {
            return strew_blame_instance(index, status, error);
        }
        roster->models[index]->namers++;
        ++*users_of(stage->scene, roster->placements[index].palette);
        roster->count++;
    }
    return STREW_OK;
}

static strew_status replace_roster(strew_voxel_stage *stage, const strew_voxel_instance *instances, size_t count,
                                   strew_roster *roster, strew_error *error) {
    STREW_TRY(strew_check_count("instances", count, STREW_MAX_VOXEL_INSTANCES, error));
    strew_roster made = {0};
    const strew_status status = fill_roster(stage, instances, count, &made, error);
    if (status != STREW_OK) {
        strew_roster_release(stage->scene, &made);
        return status;
    }
    strew_roster_release(stage->scene, roster);
    *roster = made;
    return STREW_OK;
}

strew_status strew_voxel_stage_set_static(strew_voxel_stage *stage, const strew_voxel_instance *instances, size_t count,
                                          strew_error *error) {
    STREW_TRY(replace_roster(stage, instances, count, &stage->statics, error));
    for (size_t index = 0; index < stage->statics.count; index++) {
        stage->statics.models[index]->has_been_scenery = true;
    }
    return STREW_OK;
}

strew_status strew_voxel_stage_set_dynamic(strew_voxel_stage *stage, const strew_voxel_instance *instances,
                                           size_t count, strew_error *error) {
    return replace_roster(stage, instances, count, &stage->dynamics, error);
}
