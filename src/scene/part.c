// A part's memory, and moving instances out of it and back.
#include "scene/part.h"

#include "base/check.h"
#include "base/memory.h"
#include "geometry/bounds.h"

strew_status strew_part_create(const strew_scene_model_link *model, strew_point origin, size_t capacity,
                               const strew_allocator *allocator, strew_part *part, strew_error *error) {
    *part = (strew_part){.model = model};
    const strew_instance_set_def def = {.name = model->name,
                                        .prototype = model->prototype,
                                        .origin = {strew_metres(origin.x), strew_metres(origin.z)},
                                        .allocator = *allocator};
    STREW_TRY(strew_instance_set_create(&def, &part->set, error));
    STREW_TRY(strew_instance_set_reserve(part->set, capacity, error));
    const size_t runs = strew_runs_of(capacity);
    strew_rect *extents = strew_allocate(allocator, runs, sizeof *extents + STREW_BOX_RUN * sizeof(uint64_t));
    if (!extents) {
        return strew_out_of_memory(error);
    }
    part->index = (strew_part_index){extents, (uint64_t *)(extents + runs)};
    return STREW_OK;
}

void strew_part_destroy(const strew_part *part) {
    if (part->set) {
        strew_release(&part->set->allocator, part->index.extents);
        strew_instance_set_destroy(part->set);
    }
}

size_t strew_part_size(const strew_part *part) {
    const size_t each = sizeof(strew_set_instance) + STREW_SPHERE_COLUMNS * sizeof(strew_word) + sizeof(uint64_t);
    return part->set ? sizeof *part->set + (part->set->store.capacity + STREW_BOX_RUN) * each : 0;
}

strew_point strew_part_point(const strew_part *part, size_t index) {
    const float *transform = part->set->store.instances[index].transform;
    const strew_point offset = strew_nearest_point((double)transform[12], (double)transform[14]);
    return (strew_point){part->set->origin.x + offset.x, part->set->origin.z + offset.z};
}

void strew_part_survey(strew_part *part, size_t run) {
    const strew_set_instance *instances = part->set->store.instances + run * STREW_BOX_RUN;
    const size_t left = part->set->count - run * STREW_BOX_RUN;
    strew_bounds box = {0};
    for (size_t at = 0; at < left && at < STREW_BOX_RUN; at++) {
        const strew_vec3 place = {instances[at].transform[12], 0.0F, instances[at].transform[14]};
        box = at ? strew_bounds_with(box, place) : strew_bounds_at(place);
        const float scale = instances[at].effects[STREW_EFFECT_SCALE];
        part->largest_scale = scale > part->largest_scale ? scale : part->largest_scale;
    }
    const strew_point origin = part->set->origin;
    const strew_point min = strew_nearest_point((double)box.min.x, (double)box.min.z);
    const strew_point max = strew_nearest_point((double)box.max.x, (double)box.max.z);
    part->index.extents[run] =
        (strew_rect){origin.x + min.x, origin.z + min.z, origin.x + max.x + 1, origin.z + max.z + 1};
}

void strew_part_move_in(strew_part *part, strew_part *room) {
    const strew_part_index old = part->index;
    memcpy(room->index.extents, old.extents, strew_runs_of(part->set->count) * sizeof *old.extents);
    memcpy(room->index.ids, old.ids, part->set->count * sizeof *old.ids);
    part->index = room->index;
    room->index = old;
    strew_instance_set_move_in(part->set, &room->set->store);
}

// The rest of its sphere is measured afterwards.
static void copy_instance(const strew_part *from, size_t index, strew_part *to, size_t place) {
    const strew_set_instance instance = from->set->store.instances[index];
    to->set->store.instances[place] = instance;
    strew_column(to->set->store.spheres, STREW_SPHERE_RANK)[place].real = instance.effects[STREW_EFFECT_RANK];
    to->index.ids[place] = from->index.ids[index];
}

static void measure_run(strew_part *part, size_t run) {
    strew_instance_set_measure(part->set, run);
    strew_part_survey(part, run);
}

// The runs that hold the places, and all those from instance `tail` on.
static void measure_changes(strew_part *part, const uint32_t *places, size_t count, size_t tail) {
    for (size_t at = 0; at < count && places[at] / STREW_BOX_RUN < tail / STREW_BOX_RUN; at++) {
        if (at == 0 || places[at] / STREW_BOX_RUN != places[at - 1] / STREW_BOX_RUN) {
            measure_run(part, places[at] / STREW_BOX_RUN);
        }
    }
    for (size_t run = tail / STREW_BOX_RUN; run < strew_runs_of(part->set->count); run++) {
        measure_run(part, run);
    }
}

void strew_part_take_out(strew_part *part, const uint32_t *places, size_t count, strew_part *held) {
    for (size_t at = count; at-- > 0;) {
        copy_instance(part, places[at], held, at);
        copy_instance(part, --part->set->count, part, places[at]);
    }
    measure_changes(part, places, count, part->set->count);
}

void strew_part_put_back(strew_part *part, const uint32_t *places, size_t count, const strew_part *held) {
    const size_t tail = part->set->count;
    for (size_t at = 0; at < count; at++) {
        const size_t last = part->set->count++;
        if (places[at] != last) {
            copy_instance(part, places[at], part, last);
        }
        copy_instance(held, at, part, places[at]);
    }
    measure_changes(part, places, count, tail);
}
