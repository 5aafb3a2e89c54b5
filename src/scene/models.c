// A scene's models, which its groups' instances follow.
//
// A replacement is a step like any other. So it is undone before any group that it missed can come back, and the groups
// that wait in the history need never be told of it.
#include "scene/scene.h"

#include "base/check.h"
#include "base/memory.h"

strew_scene_model_link *strew_model_named(strew_scene_model_link *models, const char *name) {
    while (models && strcmp(models->name, name) != 0) {
        models = models->next;
    }
    return models;
}

const strew_prototype *strew_scene_model(const strew_scene *scene, const char *name) {
    const strew_scene_model_link *model = name ? strew_model_named(scene->models, name) : NULL;
    return model ? &model->prototype : NULL;
}

strew_status strew_new_models_add(const strew_scene *scene, strew_new_models *models, const char *name,
                                  const strew_prototype *prototype, strew_error *error) {
    strew_prototype settled;
    STREW_TRY(strew_prototype_settle(prototype, &settled, error));
    const size_t name_size = strlen(name) + 1;
    strew_scene_model_link *model = strew_allocate(&scene->allocator, 1, sizeof *model + name_size);
    if (!model) {
        return strew_out_of_memory(error);
    }
    model->next = models->newest;
    model->prototype = settled;
    memcpy(model->name, name, name_size);
    models->newest = model;
    return STREW_OK;
}

void strew_new_models_release(const strew_scene *scene, strew_new_models models) {
    while (models.newest != models.base) {
        const strew_scene_model_link *model = models.newest;
        models.newest = model->next;
        strew_release(&scene->allocator, model);
    }
}

// ---- The step

typedef struct model_step {
    strew_scene *scene;
    bool is_done;
    strew_new_models added;
    strew_scene_model_link *replaced; // null if the model is new
    strew_prototype other;
} model_step;

static void follow_model(strew_scene *scene, strew_part *part) {
    const strew_prototype *prototype = &part->model->prototype;
    strew_instance_set *set = part->set;
    set->prototype = *prototype;
    for (size_t index = 0; index < set->count; index++) {
        memcpy(set->store.instances[index].color, prototype->color, sizeof prototype->color);
        if ((index + 1) % STREW_BOX_RUN == 0 || index + 1 == set->count) {
            strew_instance_set_measure(set, index / STREW_BOX_RUN);
        }
    }
    set->version = ++scene->last_version;
}

static strew_status swap_model(void *user, strew_error *error) {
    (void)error;
    model_step *step = user;
    strew_scene *scene = step->scene;
    step->is_done = !step->is_done;
    scene->models = step->is_done ? step->added.newest : step->added.base;
    if (!step->replaced) {
        return STREW_OK;
    }
    const strew_prototype old = step->replaced->prototype;
    step->replaced->prototype = step->other;
    step->other = old;
    const strew_float_mode host = strew_float_mode_enter();
    for (size_t slot = 0; slot < scene->slot_count; slot++) {
        const strew_planting *planting = scene->slots[slot].planting;
        for (size_t index = 0; planting && index < planting->part_count; index++) {
            if (planting->parts[index].model == step->replaced) {
                follow_model(scene, &planting->parts[index]);
            }
        }
    }
    strew_float_mode_leave(host);
    return STREW_OK;
}

static void release_model_step(void *user) {
    model_step *step = user;
    if (!step->is_done) {
        strew_new_models_release(step->scene, step->added);
    }
    strew_release(&step->scene->allocator, step);
}

strew_status strew_scene_put_model(strew_scene *scene, const char *name, const strew_prototype *prototype,
                                   strew_error *error) {
    if (!name || !*name) {
        return strew_fail(error, STREW_INVALID, "a model needs a name");
    }
    model_step *step = strew_allocate(&scene->allocator, 1, sizeof *step);
    if (!step) {
        return strew_out_of_memory(error);
    }
    *step = (model_step){
        .scene = scene, .added = strew_no_new_models(scene), .replaced = strew_model_named(scene->models, name)};
    const strew_status status = step->replaced ? strew_prototype_settle(prototype, &step->other, error)
                                               : strew_new_models_add(scene, &step->added, name, prototype, error);
    if (status != STREW_OK) {
        release_model_step(step);
        return status;
    }
    const strew_operation operation = {step->replaced ? "Replace model" : "Add model", step, sizeof *step, swap_model,
                                       .release = release_model_step};
    return strew_history_do(scene->history, &operation, error);
}
