// Groups: finding them, and the one kind of step that places, replaces and deletes them by exchanging a slot.
#include "scene/scene.h"

#include "base/check.h"
#include "base/memory.h"
#include "scene/delivery.h"
#include "scene/group_name.h"

#include <assert.h>
#include <stdio.h>

strew_scene_group_def strew_scene_group_def_default(void) {
    return (strew_scene_group_def){.region = strew_region_default(), .stroke = strew_stroke_default()};
}

strew_planting *strew_planting_of(const strew_scene *scene, strew_scene_group group, strew_error *error) {
    if (group.generation && group.slot < scene->slot_count && scene->slots[group.slot].generation == group.generation) {
        return scene->slots[group.slot].planting;
    }
    (void)strew_fail(error, STREW_INVALID, "the scene has no such group: it may have been deleted, or undone");
    return NULL;
}

bool strew_scene_next_group(const strew_scene *scene, strew_scene_group *group) {
    for (size_t slot = group->generation ? (size_t)group->slot + 1 : 0; slot < scene->slot_count; slot++) {
        if (scene->slots[slot].planting) {
            *group = (strew_scene_group){(uint32_t)slot, scene->slots[slot].generation};
            return true;
        }
    }
    return false;
}

strew_scene_group_info strew_scene_describe_group(const strew_scene *scene, strew_scene_group group) {
    const strew_planting *planting = strew_planting_of(scene, group, NULL);
    if (!planting) {
        return (strew_scene_group_info){0};
    }
    strew_scene_group_info info = {planting->name, planting->plain_name, planting->seed, planting->part_count, 0};
    for (size_t index = 0; index < planting->part_count; index++) {
        info.instance_count += planting->parts[index].set->count;
    }
    return info;
}

strew_scene_group_set strew_scene_group_set_at(const strew_scene *scene, strew_scene_group group, size_t index) {
    const strew_planting *planting = strew_planting_of(scene, group, NULL);
    if (!planting || index >= planting->part_count) {
        return (strew_scene_group_set){0};
    }
    return (strew_scene_group_set){planting->parts[index].set, planting->parts[index].index.ids};
}

// ---- Plantings

void strew_planting_destroy(const strew_scene *scene, strew_planting *planting) {
    if (planting) {
        for (size_t index = 0; index < planting->part_count; index++) {
            strew_part_destroy(&planting->parts[index]);
        }
        strew_release(&scene->allocator, planting->parts);
        strew_release(&scene->allocator, planting);
    }
}

static size_t size_of(const strew_planting *planting) {
    size_t size = 0;
    for (size_t index = 0; planting && index < planting->part_count; index++) {
        size += strew_part_size(&planting->parts[index]);
    }
    return size;
}

static strew_planting *create_planting(const strew_scene *scene, const char *plain_name, uint64_t seed) {
    const size_t plain_size = strlen(plain_name) + 1;
    const size_t name_size = plain_size + sizeof STREW_GROUP_NAME + sizeof "18446744073709551615";
    strew_planting *planting = strew_allocate(&scene->allocator, 1, sizeof *planting + plain_size + name_size);
    if (planting) {
        char *names = memcpy(planting + 1, plain_name, plain_size);
        (void)snprintf(names + plain_size, name_size, STREW_GROUP_NAME, plain_name, seed);
        *planting = (strew_planting){.name = names + plain_size, .plain_name = names, .seed = seed};
    }
    return planting;
}

// The caller destroys `*made`, even after a failure.
static strew_status plant(strew_delivery *delivery, strew_planting **made, strew_error *error) {
    const strew_scene_group_def *def = delivery->def;
    STREW_TRY(strew_delivery_start(delivery, error));
    const char *name = def->name || def->profile ? def->name : strew_world_layer(def->world, def->layer)->name;
    if (!name || !*name) {
        return strew_fail(error, STREW_INVALID, "the group needs a name");
    }
    const uint64_t seed = def->profile ? def->stroke.seed : strew_world_describe(def->world).seed;
    strew_planting *planting = *made = create_planting(delivery->scene, name, seed);
    if (!planting) {
        return strew_out_of_memory(error);
    }
    STREW_TRY(def->profile ? strew_deliver_profile(delivery, error) : strew_deliver_layer(delivery, error));
    for (strew_lot *lot = delivery->lots; lot < delivery->lots + delivery->lot_count; lot++) {
        if (lot->count == 0) {
            continue;
        }
        strew_part *parts = strew_grow(&delivery->scene->allocator, planting->parts, planting->part_count,
                                       &planting->part_capacity, planting->part_count + 1, sizeof *parts);
        if (!parts) {
            return strew_out_of_memory(error);
        }
        planting->parts = parts;
        parts[planting->part_count++] = lot->part;
        lot->part = (strew_part){0};
    }
    return STREW_OK;
}

// ---- The step

typedef struct slot_step {
    strew_scene *scene;
    bool is_done;
    strew_new_models added;
    size_t slot;
    strew_group_slot other;
} slot_step;

static strew_status swap_slot(void *user, strew_error *error) {
    (void)error;
    slot_step *step = user;
    strew_scene *scene = step->scene;
    const strew_group_slot coming = step->other;
    step->other = scene->slots[step->slot];
    scene->slots[step->slot] = coming;
    for (size_t index = 0; coming.planting && index < coming.planting->part_count; index++) {
        coming.planting->parts[index].set->version = ++scene->last_version;
    }
    step->is_done = !step->is_done;
    scene->models = step->is_done ? step->added.newest : step->added.base;
    return STREW_OK;
}

static void release_slot_step(void *user) {
    slot_step *step = user;
    strew_planting_destroy(step->scene, step->other.planting);
    if (!step->is_done) {
        strew_new_models_release(step->scene, step->added);
    }
    strew_release(&step->scene->allocator, step);
}

// Gives the group's slot what the definition scatters, or with none, frees it.
static strew_status fill_slot(strew_scene *scene, const char *step_name, strew_scene_group group,
                              const strew_scene_group_def *def, strew_error *error) {
    slot_step *step = strew_allocate(&scene->allocator, 1, sizeof *step);
    if (!step) {
        return strew_out_of_memory(error);
    }
    *step = (slot_step){.scene = scene, .added = strew_no_new_models(scene), .slot = group.slot};
    if (def) {
        strew_delivery delivery = {.scene = scene, .def = def, .new_models = &step->added};
        step->other.generation = group.generation;
        const strew_float_mode host = strew_float_mode_enter();
        const strew_status status = plant(&delivery, &step->other.planting, error);
        strew_float_mode_leave(host);
        strew_delivery_release(&delivery);
        if (status != STREW_OK) {
            release_slot_step(step);
            return status;
        }
    }
    // It holds one of the two at a time.
    const size_t old_size = size_of(scene->slots[group.slot].planting), new_size = size_of(step->other.planting);
    const strew_operation operation = {step_name, step, sizeof *step + (old_size > new_size ? old_size : new_size),
                                       swap_slot, .release = release_slot_step};
    return strew_history_do(scene->history, &operation, error);
}

// A deleted group's slot may be taken at once, as undo frees it again before that group returns.
static strew_status find_free_slot(strew_scene *scene, uint32_t *slot, strew_error *error) {
    STREW_TRY(strew_check_count("groups in a scene's life", (uint64_t)scene->last_generation + 1, UINT32_MAX, error));
    for (*slot = 0; *slot < scene->slot_count; ++*slot) {
        if (!scene->slots[*slot].planting) {
            return STREW_OK;
        }
    }
    strew_group_slot *slots = strew_grow(&scene->allocator, scene->slots, scene->slot_count, &scene->slot_capacity,
                                         scene->slot_count + 1, sizeof *slots);
    if (!slots) {
        return strew_out_of_memory(error);
    }
    scene->slots = slots;
    slots[scene->slot_count++] = (strew_group_slot){0};
    return STREW_OK;
}

strew_status strew_scene_place_group(strew_scene *scene, const strew_scene_group_def *def, strew_scene_group *group,
                                     strew_error *error) {
    assert(def);
    strew_scene_group placed = {.generation = scene->last_generation + 1};
    strew_status status = find_free_slot(scene, &placed.slot, error);
    if (status == STREW_OK) {
        status = fill_slot(scene, "Place group", placed, def, error);
    }
    scene->last_generation += status == STREW_OK;
    if (group) {
        *group = status == STREW_OK ? placed : (strew_scene_group){0};
    }
    return status;
}

strew_status strew_scene_rescatter_group(strew_scene *scene, strew_scene_group group, const strew_scene_group_def *def,
                                         strew_error *error) {
    assert(def);
    return strew_planting_of(scene, group, error) ? fill_slot(scene, "Scatter again", group, def, error)
                                                  : STREW_INVALID;
}

strew_status strew_scene_delete_group(strew_scene *scene, strew_scene_group group, strew_error *error) {
    return strew_planting_of(scene, group, error) ? fill_slot(scene, "Delete group", group, NULL, error)
                                                  : STREW_INVALID;
}
