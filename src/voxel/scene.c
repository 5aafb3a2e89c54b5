// A voxel scene's life, its world's voxels, and what it costs.
#include "voxel/scene.h"

#include "base/check.h"
#include "base/memory.h"

static strew_status check_size(strew_int3 size, strew_error *error) {
    const int32_t sides[] = {size.x, size.y, size.z};
    for (size_t axis = 0; axis < 3; axis++) {
        STREW_TRY(strew_check_number("a voxel scene's side", sides[axis], 1, STREW_MAX_VOXEL_SCENE_SIDE, error));
    }
    const strew_int3 cells = strew_cells_across(size);
    return strew_check_count("cells of 64 x 64 x 64 voxels", (uint64_t)cells.x * (uint64_t)cells.y * (uint64_t)cells.z,
                             STREW_MAX_VOXEL_CELLS, error);
}

// False if memory has run out.
static bool start_diaries(strew_voxel_scene *scene) {
    scene->pool.bricks.diary = &scene->diaries[STREW_DIARY_BRICKS];
    scene->pool.cells.diary = &scene->diaries[STREW_DIARY_CELLS];
    scene->world.diary = &scene->diaries[STREW_DIARY_WORLD];
    return strew_diary_reach(scene->world.diary, &scene->pool.allocator,
                             strew_cell_count(&scene->world) / STREW_DIARY_GROUP + 1);
}

strew_status strew_voxel_scene_create(const strew_voxel_scene_def *def, strew_voxel_scene **scene, strew_error *error) {
    STREW_TRY(check_size(def->size, error));
    strew_voxel_scene *made = strew_allocate(&def->allocator, 1, sizeof *made);
    if (!made) {
        return strew_out_of_memory(error);
    }
    *made = (strew_voxel_scene){.pool = strew_brick_pool_make(def->allocator)};
    if (!strew_volume_make(&made->pool, def->size, &made->world) || !start_diaries(made) ||
        !strew_scene_start_palettes(made)) {
        strew_voxel_scene_destroy(made);
        return strew_out_of_memory(error);
    }
    *scene = made;
    return STREW_OK;
}

void strew_voxel_scene_destroy(strew_voxel_scene *scene) {
    if (!scene) {
        return;
    }
    const strew_allocator allocator = scene->pool.allocator;
    strew_scene_release_sets(scene);
    for (size_t index = 0; index < scene->model_count; index++) {
        if (scene->models[index].model) {
            strew_coded_model_destroy(&scene->pool, scene->models[index].model);
        }
    }
    strew_release(&allocator, scene->world.cells);
    strew_brick_pool_release(&scene->pool);
    strew_release(&allocator, scene->models);
    strew_release(&allocator, scene->palettes);
    strew_release(&allocator, scene->materials);
    for (size_t kind = 0; kind < STREW_DIARY_COUNT; kind++) {
        strew_release(&allocator, scene->diaries[kind].entries);
    }
    strew_release(&allocator, scene);
}

strew_status strew_voxel_scene_fill(strew_voxel_scene *scene, strew_voxel_box box, uint8_t value, strew_error *error) {
    return strew_volume_write(&scene->pool, &scene->world, box, NULL, value) ? STREW_OK : strew_out_of_memory(error);
}

strew_status strew_voxel_scene_write(strew_voxel_scene *scene, strew_voxel_box box, const uint8_t *values,
                                     strew_error *error) {
    return strew_volume_write(&scene->pool, &scene->world, box, values, 0) ? STREW_OK : strew_out_of_memory(error);
}

static void describe_carved(const strew_record_set *set, strew_voxel_scene_info *info) {
    for (size_t index = 0; index < set->record_count; index++) {
        const strew_record *record = &set->records[index];
        if (strew_record_is_carved(record)) {
            info->carved_count++;
            info->model_bricks += record->volume->own_bricks;
            info->model_bytes += strew_volume_bytes(record->volume);
        }
    }
}

strew_voxel_scene_info strew_voxel_scene_describe(const strew_voxel_scene *scene) {
    strew_voxel_scene_info info = {.size = scene->world.size,
                                   .world_bricks = scene->world.own_bricks,
                                   .world_bytes = strew_volume_bytes(&scene->world)};
    for (size_t index = 0; index < scene->model_count; index++) {
        const strew_coded_model *model = scene->models[index].model;
        if (model) {
            info.model_count++;
            info.model_bricks += model->volume.own_bricks;
            info.model_bytes += strew_volume_bytes(&model->volume) + strew_halo_bytes(&model->halo) +
                                strew_outline_bytes(model->outline);
        }
    }
    for (size_t index = 1; index < scene->palette_count; index++) {
        info.palette_count += scene->palettes[index].count > 0;
    }
    describe_carved(&scene->statics, &info);
    describe_carved(&scene->dynamics, &info);
    info.static_count = scene->statics.record_count;
    info.dynamic_count = scene->dynamics.record_count;
    info.record_bytes = (info.static_count + info.dynamic_count) * sizeof(strew_record);
    info.table_bytes =
        strew_set_table_bytes(&scene->statics, info.size) + strew_set_table_bytes(&scene->dynamics, info.size);
    return info;
}
