// A diorama from start to end.
#include "render/diorama.h"

#include "base/check.h"
#include "base/memory.h"

#include <assert.h>

enum { BATCH = 16384 };

// The soil below the lowest ground, and the most room around it, as shares of the longer side.
#define SOIL_SHARE 0.02
#define MARGIN_SHARE 0.1

strew_diorama_def strew_diorama_def_default(void) {
    return (strew_diorama_def){.thin = 1.0F, .region = strew_region_default(), .grain = 0.3F};
}

strew_status strew_builder_report(strew_builder *builder, double done) {
    const strew_progress progress = builder->def->progress;
    builder->done = strew_high(builder->done, done);
    return !progress.report || progress.report(progress.user, builder->done)
               ? STREW_OK
               : strew_fail(builder->error, STREW_CANCELLED, "cancelled");
}

strew_status strew_check_scene_size(const strew_builder *builder) {
    const strew_voxel_scene_info scene = strew_voxel_scene_describe(builder->made->scene);
    return scene.world_bytes + scene.model_bytes <= STREW_MAX_DIORAMA_BYTES
               ? STREW_OK
               : strew_fail(builder->error, STREW_TOO_LARGE,
                            "the ground and the models take more than 1 GiB at %g voxels per metre; choose a lower "
                            "resolution or a smaller region",
                            builder->made->info.resolution);
}

static size_t outline_place(float place, int32_t margin, int32_t side) {
    const double nearest = ((double)place - margin) / side * (STREW_OUTLINE_SIDE - 1) + 0.5;
    return (size_t)strew_high(0, strew_low(nearest, STREW_OUTLINE_SIDE - 1));
}

void strew_outline_add(strew_builder *builder, strew_vec3 point) {
    strew_range *heights = &builder->made->outline[outline_place(point.z, builder->margin, builder->rows)]
                                                  [outline_place(point.x, builder->margin, builder->columns)];
    heights->min = point.y < heights->min ? point.y : heights->min;
    heights->max = point.y > heights->max ? point.y : heights->max;
}

// Water fills the whole scene, so with any there is no room around the ground.
static int32_t margin_for(const strew_builder *builder) {
    const strew_extent extent = builder->census.extent;
    const strew_diorama_info *info = &builder->made->info;
    const double beyond = strew_high(extent.max.x - (info->region.max_x - info->region.min_x),
                                     extent.max.z - (info->region.max_z - info->region.min_z));
    const double overhang = strew_high(0, strew_high(beyond, -strew_low(extent.min.x, extent.min.z)));
    const double most = MARGIN_SHARE * strew_high(builder->columns, builder->rows);
    return builder->made->has_water ? 0 : (int32_t)ceil(strew_low(overhang * info->resolution + 1, most) / 8) * 8;
}

static strew_status create_scene(strew_builder *builder) {
    strew_diorama *made = builder->made;
    strew_diorama_info *info = &made->info;
    made->has_water = builder->world.water_level > builder->relief.min;
    builder->margin = margin_for(builder);

    const double depth = builder->heights ? 2 + ceil(SOIL_SHARE * strew_high(builder->columns, builder->rows)) : 2;
    const double highest =
        strew_high((double)builder->relief.max + builder->census.tallest_walker, builder->census.extent.max.y);
    const double bottom = floor((double)builder->relief.min * info->resolution) - depth;
    const double height = ceil(strew_high(highest, (double)builder->world.water_level) * info->resolution) + 3 - bottom;
    if (height > STREW_MAX_DIORAMA_SIDE) {
        return strew_fail(builder->error, STREW_TOO_LARGE,
                          "at %g voxels per metre the scene would be %.0f voxels high, past the limit of %d; choose a "
                          "lower resolution",
                          info->resolution, height, STREW_MAX_DIORAMA_SIDE);
    }
    info->origin = (strew_xyz){info->region.min_x - builder->margin / info->resolution, bottom / info->resolution,
                               info->region.min_z - builder->margin / info->resolution};
    for (size_t row = 0; row < STREW_OUTLINE_SIDE; row++) {
        for (size_t column = 0; column < STREW_OUTLINE_SIDE; column++) {
            made->outline[row][column] = (strew_range){INFINITY, -INFINITY};
        }
    }
    const strew_voxel_scene_def scene = {
        {builder->columns + 2 * builder->margin, (int32_t)height, builder->rows + 2 * builder->margin},
        made->allocator};
    STREW_TRY(strew_voxel_scene_create(&scene, &made->scene, builder->error));
    info->scene = made->scene;
    return STREW_OK;
}

static strew_status open_cursor(strew_builder *builder) {
    const strew_allocator *allocator = &builder->def->allocator;
    strew_instances *batch = &builder->batch;
    batch->capacity = BATCH;
    batch->positions = strew_allocate(allocator, BATCH, sizeof *batch->positions);
    batch->rotations = strew_allocate(allocator, BATCH, sizeof *batch->rotations);
    batch->scales = strew_allocate(allocator, BATCH, sizeof *batch->scales);
    batch->models = strew_allocate(allocator, BATCH, sizeof *batch->models);
    batch->ids = strew_allocate(allocator, BATCH, sizeof *batch->ids);
    if (!batch->positions || !batch->rotations || !batch->scales || !batch->models || !batch->ids) {
        return strew_out_of_memory(builder->error);
    }
    return strew_cursor_create(builder->def->world, &builder->cursor, builder->error);
}

static strew_status build(strew_builder *builder) {
    const bool is_mesh = builder->def->ground_mesh != NULL;
    strew_srgb_table_fill(&builder->srgb);
    STREW_TRY(open_cursor(builder));
    STREW_TRY(strew_open_wardrobes(builder));
    STREW_TRY(strew_choose_region(builder));
    STREW_TRY(strew_choose_resolution(builder));
    if (is_mesh) {
        strew_survey_floors(builder);
    } else {
        STREW_TRY(strew_survey_terrain(builder));
    }
    STREW_TRY(create_scene(builder));
    STREW_TRY(is_mesh ? strew_build_floors(builder) : strew_build_terrain(builder));
    STREW_TRY(strew_place_instances(builder));
    STREW_TRY(strew_move_crowds(builder->made, 0.0, builder->error));
    return strew_builder_report(builder, 1.0);
}

static void release_builder(const strew_builder *builder) {
    const void *const arrays[] = {builder->batch.positions, builder->batch.rotations, builder->batch.scales,
                                  builder->batch.models,    builder->batch.ids,       builder->models,
                                  builder->heights,         builder->surfaces};
    for (size_t index = 0; index < STREW_COUNT_OF(arrays); index++) {
        strew_release(&builder->def->allocator, arrays[index]);
    }
    strew_cursor_destroy(builder->cursor);
}

strew_status strew_diorama_create(const strew_diorama_def *def, strew_diorama **diorama, strew_error *error) {
    assert(def && def->world && diorama);
    STREW_TRY(strew_diorama_check(def, error));
    strew_diorama *made = strew_allocate(&def->allocator, 1, sizeof *made);
    if (!made) {
        return strew_out_of_memory(error);
    }
    *made = (strew_diorama){.allocator = def->allocator, .world = def->world};
    strew_builder builder = {.def = def, .made = made, .error = error, .world = strew_world_describe(def->world)};
    const strew_float_mode host = strew_float_mode_enter();
    const strew_status status = build(&builder);
    strew_float_mode_leave(host);
    release_builder(&builder);
    if (status != STREW_OK) {
        strew_diorama_destroy(made);
        return status;
    }
    *diorama = made;
    return STREW_OK;
}

void strew_diorama_destroy(strew_diorama *diorama) {
    if (diorama) {
        strew_voxel_scene_destroy(diorama->scene);
        strew_release(&diorama->allocator, diorama->casts);
        strew_release(&diorama->allocator, diorama->frames);
        strew_release(&diorama->allocator, diorama->movers);
        strew_release(&diorama->allocator, diorama->lights);
        strew_release(&diorama->allocator, diorama);
    }
}

strew_status strew_diorama_pose(strew_diorama *diorama, double seconds, strew_error *error) {
    assert(diorama);
    STREW_TRY(strew_check_number("the time", seconds, 0, STREW_MAX_SECONDS, error));
    const strew_float_mode host = strew_float_mode_enter();
    const strew_status status = strew_move_crowds(diorama, seconds, error);
    strew_float_mode_leave(host);
    return status;
}

strew_diorama_info strew_diorama_describe(const strew_diorama *diorama) {
    assert(diorama);
    return diorama->info;
}
