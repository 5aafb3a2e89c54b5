// A brush stroke as a step of the history. It holds only the instances that it adds or erases.
#include "base/check.h"
#include "base/memory.h"
#include "scene/paint.h"

#include <assert.h>

// What a stroke does to one part.
typedef struct patch {
    size_t part;
    bool is_whole; // the part is new, and `held` has all of it while it is out of the group
    strew_part held;
    strew_places places;
    strew_part room; // more than the part has, which it moves into when the stroke is first done
} patch;

typedef struct brush_step {
    strew_scene *scene;
    strew_planting *planting;
    bool adds, is_done;
    strew_new_models added;
    patch *patches;
    size_t patch_count, patch_capacity;
} brush_step;

static void bring_in(strew_scene *scene, strew_planting *planting, patch *change) {
    strew_part *part = &planting->parts[change->part];
    if (change->is_whole) {
        *part = change->held;
        change->held = (strew_part){0};
        planting->part_count++;
    } else {
        if (change->room.set) {
            strew_part_move_in(part, &change->room);
            strew_part_destroy(&change->room);
            change->room = (strew_part){0};
        }
        strew_part_put_back(part, change->places.each, change->places.count, &change->held);
    }
    part->set->version = ++scene->last_version;
}

static void take_out(strew_scene *scene, strew_planting *planting, patch *change) {
    strew_part *part = &planting->parts[change->part];
    if (change->is_whole) {
        change->held = *part;
        planting->part_count--;
    } else {
        strew_part_take_out(part, change->places.each, change->places.count, &change->held);
        part->set->version = ++scene->last_version;
    }
}

static strew_status swap_stroke(void *user, strew_error *error) {
    (void)error;
    brush_step *step = user;
    step->is_done = !step->is_done;
    step->scene->models = step->is_done ? step->added.newest : step->added.base;
    const strew_float_mode host = strew_float_mode_enter();
    for (size_t index = 0; index < step->patch_count; index++) {
        (step->adds == step->is_done ? bring_in : take_out)(step->scene, step->planting, &step->patches[index]);
    }
    strew_float_mode_leave(host);
    return STREW_OK;
}

static void release_stroke(void *user) {
    brush_step *step = user;
    const strew_allocator *allocator = &step->scene->allocator;
    for (size_t index = 0; index < step->patch_count; index++) {
        strew_part_destroy(&step->patches[index].held);
        strew_part_destroy(&step->patches[index].room);
        strew_release(allocator, step->patches[index].places.each);
    }
    if (!step->is_done) {
        strew_new_models_release(step->scene, step->added);
    }
    strew_release(allocator, step->patches);
    strew_release(allocator, step);
}

// ---- Working one out, with the group as it is

// Null if memory has run out.
static patch *add_patch(brush_step *step, size_t part) {
    patch *patches = strew_grow(&step->scene->allocator, step->patches, step->patch_count, &step->patch_capacity,
                                step->patch_count + 1, sizeof *patches);
    if (!patches) {
        return NULL;
    }
    step->patches = patches;
    patches[step->patch_count] = (patch){.part = part};
    return &patches[step->patch_count++];
}

static strew_status plan_erasing(brush_step *step, const strew_brush *brush, strew_error *error) {
    const strew_swath swath = strew_brush_swath(brush, 0);
    for (size_t index = 0; index < step->planting->part_count; index++) {
        const strew_part *part = &step->planting->parts[index];
        patch *change = add_patch(step, index);
        STREW_TRY(change ? strew_part_sweep(part, &swath, &change->places, error) : strew_out_of_memory(error));
        if (change->places.count == 0) {
            step->patch_count--;
        } else {
            STREW_TRY(strew_part_create(part->model, part->set->origin, change->places.count, &step->scene->allocator,
                                        &change->held, error));
        }
    }
    return STREW_OK;
}

static strew_status plan_tail(brush_step *step, patch *change, strew_error *error) {
    const strew_allocator *allocator = &step->scene->allocator;
    const strew_part *part = &step->planting->parts[change->part];
    const size_t first = part->set->count, end = first + change->places.count;
    STREW_TRY(strew_check_count("instances in one set", end, STREW_MAX_SET_INSTANCES, error));
    change->places.each = strew_allocate(allocator, change->places.count, sizeof *change->places.each);
    if (!change->places.each) {
        return strew_out_of_memory(error);
    }
    for (size_t place = first; place < end; place++) {
        change->places.each[place - first] = (uint32_t)place;
    }
    if (end <= part->set->store.capacity) {
        return STREW_OK;
    }
    const size_t capacity = (size_t)strew_lesser((int64_t)end * 3 / 2, STREW_MAX_SET_INSTANCES);
    return strew_part_create(part->model, part->set->origin, capacity, allocator, &change->room, error);
}

static strew_status plan_painting(brush_step *step, strew_delivery *delivery, const strew_brush *brush,
                                  strew_error *error) {
    STREW_TRY(strew_delivery_start(delivery, error));
    STREW_TRY(strew_deliver_paint(delivery, brush, error));
    strew_planting *planting = step->planting;
    size_t part_count = planting->part_count;
    for (strew_lot *lot = delivery->lots; lot < delivery->lots + delivery->lot_count; lot++) {
        if (lot->count == 0) {
            continue;
        }
        const strew_part *joined = strew_part_of_model(planting, lot->part.model);
        patch *change = add_patch(step, joined ? (size_t)(joined - planting->parts) : part_count++);
        if (!change) {
            return strew_out_of_memory(error);
        }
        change->is_whole = !joined;
        change->held = lot->part;
        change->places.count = lot->count;
        lot->part = (strew_part){0};
        STREW_TRY(joined ? plan_tail(step, change, error) : STREW_OK);
    }
    strew_part *parts = strew_grow(&step->scene->allocator, planting->parts, planting->part_count,
                                   &planting->part_capacity, part_count, sizeof *parts);
    if (!parts) {
        return strew_out_of_memory(error);
    }
    planting->parts = parts;
    return STREW_OK;
}

// With no definition, it erases.
static strew_status draw(strew_scene *scene, strew_scene_group group, const strew_scene_group_def *def,
                         const strew_brush *brush, size_t *count, strew_error *error) {
    strew_planting *planting = strew_planting_of(scene, group, error);
    STREW_TRY(planting ? strew_brush_check(brush, error) : STREW_INVALID);
    brush_step *step = strew_allocate(&scene->allocator, 1, sizeof *step);
    if (!step) {
        return strew_out_of_memory(error);
    }
    *step =
        (brush_step){.scene = scene, .planting = planting, .adds = def != NULL, .added = strew_no_new_models(scene)};
    strew_delivery delivery = {.scene = scene, .def = def, .new_models = &step->added, .joins = planting};
    const strew_status status = def ? plan_painting(step, &delivery, brush, error) : plan_erasing(step, brush, error);
    strew_delivery_release(&delivery);
    if (status != STREW_OK || step->patch_count == 0) {
        release_stroke(step);
        return status;
    }
    strew_operation operation = {def ? "Paint" : "Erase", step, sizeof *step, swap_stroke, .release = release_stroke};
    for (const patch *change = step->patches; change < step->patches + step->patch_count; change++) {
        operation.size += strew_part_size(&change->held) + change->places.count * sizeof *change->places.each;
        *count += change->places.count;
    }
    return strew_history_do(scene->history, &operation, error);
}

static strew_status draw_and_count(strew_scene *scene, strew_scene_group group, const strew_scene_group_def *def,
                                   const strew_brush *brush, size_t *count, strew_error *error) {
    size_t touched = 0;
    const strew_float_mode host = strew_float_mode_enter();
    const strew_status status = draw(scene, group, def, brush, &touched, error);
    strew_float_mode_leave(host);
    if (count) {
        *count = status == STREW_OK ? touched : 0;
    }
    return status;
}

strew_status strew_scene_erase(strew_scene *scene, strew_scene_group group, const strew_brush *brush, size_t *count,
                               strew_error *error) {
    return draw_and_count(scene, group, NULL, brush, count, error);
}

strew_status strew_scene_paint(strew_scene *scene, strew_scene_group group, const strew_scene_group_def *def,
                               const strew_brush *brush, size_t *count, strew_error *error) {
    assert(def);
    return draw_and_count(scene, group, def, brush, count, error);
}
