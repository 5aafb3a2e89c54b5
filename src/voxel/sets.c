// Replacing a scene's sets of instances, and counting who uses each model and palette.
#include "base/check.h"
#include "base/memory.h"
#include "voxel/scene.h"

strew_status strew_scene_make_record(const strew_voxel_scene *scene, const strew_voxel_placement *placement,
                                     strew_record *record, strew_error *error) {
    strew_coded_model *model = NULL;
    STREW_TRY(strew_scene_find_model(scene, placement->model, &model, error));
    STREW_TRY(strew_scene_check_palette(scene, placement->palette, model->top_value, error));
    return strew_record_make(placement, model, record, error);
}

strew_status strew_blame_instance(size_t index, strew_status status, strew_error *error) {
    return strew_fail(error, status, "placement %zu: %s", index, error ? error->message : "");
}

// False if memory has run out.
static bool note_edit(strew_voxel_scene *scene, strew_voxel_owner set, uint32_t instance) {
    strew_diary *edits = &scene->diaries[set == STREW_VOXEL_STATIC ? STREW_DIARY_STATICS : STREW_DIARY_DYNAMICS];
    if (!strew_diary_reach(edits, &scene->pool.allocator, instance / STREW_DIARY_GROUP + 1)) {
        return false;
    }
    strew_diary_note(edits, instance / STREW_DIARY_GROUP);
    return true;
}

strew_status strew_scene_open_record(strew_voxel_scene *scene, strew_voxel_owner set, uint32_t instance,
                                     strew_record **record, strew_error *error) {
    const strew_record_set *within = set == STREW_VOXEL_STATIC ? &scene->statics : &scene->dynamics;
    const char *name = set == STREW_VOXEL_STATIC ? "static" : "dynamic";
    if (set != STREW_VOXEL_STATIC && set != STREW_VOXEL_DYNAMIC) {
        (void)strew_fail(error, STREW_INVALID, "an instance is in the static or the dynamic set, not in the world");
    } else if (instance >= within->record_count) {
        (void)strew_fail(error, STREW_INVALID, "there is no %s instance %u, as the set has %zu", name,
                         (unsigned)instance, within->record_count);
    } else if (!within->records[instance].volume) {
        (void)strew_fail(error, STREW_INVALID, "%s instance %u has been swapped for a stamped copy", name,
                         (unsigned)instance);
    } else {
        *record = &within->records[instance];
        return note_edit(scene, set, instance) ? STREW_OK : strew_out_of_memory(error);
    }
    return STREW_INVALID;
}

void strew_record_drop_volume(strew_brick_pool *pool, strew_record *record) {
    if (strew_record_is_carved(record)) {
        strew_volume_release(pool, (strew_volume *)record->volume);
        strew_release(&pool->allocator, record->volume);
    }
    record->volume = NULL;
}

// For a set that is not in use.
static strew_status make_records(const strew_voxel_scene *scene, const strew_voxel_placement *placements, size_t count,
                                 strew_record_set *set, strew_error *error) {
    STREW_TRY(strew_check_count("voxel instances", count, STREW_MAX_VOXEL_INSTANCES, error));
    strew_record *records =
        strew_grow(&scene->pool.allocator, set->records, 0, &set->record_room, count, sizeof *records);
    if (!records) {
        return strew_out_of_memory(error);
    }
    set->records = records;
    for (size_t index = 0; index < count; index++) {
        const strew_status status = strew_scene_make_record(scene, &placements[index], &records[index], error);
        if (status != STREW_OK) {
            return strew_blame_instance(index, status, error);
        }
    }
    set->record_count = count;
    return STREW_OK;
}

// The records of `set` come into use, and those of `current` go out of it. Then the two change places.
static void exchange(strew_voxel_scene *scene, strew_record_set *current, strew_record_set *set) {
    for (size_t index = 0; index < set->record_count; index++) {
        set->records[index].model->users++;
        scene->palettes[set->records[index].base / STREW_VOXEL_VALUES].users++;
    }
    for (size_t index = 0; index < current->record_count; index++) {
        strew_record *record = &current->records[index];
        record->model->users--;
        scene->palettes[record->base / STREW_VOXEL_VALUES].users--;
        strew_record_drop_volume(&scene->pool, record);
    }
    const strew_record_set old = *current;
    *current = *set;
    *set = old;
    ++*(current == &scene->statics ? &scene->static_swaps : &scene->dynamic_swaps);
}

void strew_scene_swap_statics(strew_voxel_scene *scene, strew_record_set *set) {
    exchange(scene, &scene->statics, set);
    strew_set_release(set, &scene->pool.allocator);
}

void strew_scene_release_sets(strew_voxel_scene *scene) {
    strew_record_set none = {0};
    strew_scene_swap_statics(scene, &none);
    exchange(scene, &scene->dynamics, &none);
    strew_set_release(&none, &scene->pool.allocator);
    strew_set_release(&scene->spare, &scene->pool.allocator);
    strew_oven_release(&scene->oven, &scene->pool.allocator);
}

strew_status strew_voxel_scene_set_static(strew_voxel_scene *scene, const strew_voxel_placement *placements,
                                          size_t count, strew_error *error) {
    const strew_float_mode host = strew_float_mode_enter();
    strew_record_set set = {0};
    strew_status status = make_records(scene, placements, count, &set, error);
    if (status == STREW_OK) {
        status = strew_set_bake(&set, scene->world.size, &scene->pool.allocator, error);
    }
    if (status == STREW_OK) {
        exchange(scene, &scene->statics, &set);
    }
    strew_set_release(&set, &scene->pool.allocator);
    strew_float_mode_leave(host);
    return status;
}

strew_status strew_voxel_scene_set_dynamic(strew_voxel_scene *scene, const strew_voxel_placement *placements,
                                           size_t count, strew_error *error) {
    const strew_float_mode host = strew_float_mode_enter();
    strew_status status = make_records(scene, placements, count, &scene->spare, error);
    if (status == STREW_OK) {
        status = strew_set_bake_in(&scene->oven, &scene->spare, scene->world.size, &scene->pool.allocator, error);
    }
    if (status == STREW_OK) {
        exchange(scene, &scene->dynamics, &scene->spare);
    }
    strew_float_mode_leave(host);
    return status;
}
