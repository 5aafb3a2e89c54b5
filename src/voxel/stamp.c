// Copying an instance's voxels into the world.
#include "base/check.h"
#include "base/memory.h"
#include "voxel/sweep.h"

#include <strew/voxel/edit.h>

typedef struct stamper {
    strew_voxel_scene *scene;
    const strew_record *listed;        // the instance, if it is one of the scene's and so lies under earlier ones
    uint8_t slots[STREW_VOXEL_VALUES]; // the world's, for each of the model's values
} stamper;

static bool is_same_material(strew_voxel_material a, strew_voxel_material b) {
    return memcmp(a.color, b.color, sizeof a.color) == 0 && a.gloss == b.gloss && a.glow == b.glow;
}

// The slot that has a material, or is now painted with it. 0 if there is none.
static uint8_t find_slot(strew_voxel_material *materials, bool *is_painted, strew_voxel_material wanted) {
    size_t spare = 0;
    for (size_t slot = 1; slot < STREW_VOXEL_VALUES; slot++) {
        if (!is_painted[slot]) {
            spare = slot;
        } else if (is_same_material(materials[slot], wanted)) {
            return (uint8_t)slot;
        }
    }
    materials[spare] = wanted;
    is_painted[spare] = true;
    return (uint8_t)spare;
}

// It works on a copy of the world's palette, so that a failure paints nothing.
static strew_status find_slots(stamper *work, const strew_record *record, strew_error *error) {
    strew_voxel_scene *scene = work->scene;
    strew_voxel_material materials[STREW_VOXEL_VALUES];
    bool is_painted[STREW_VOXEL_VALUES];
    memcpy(materials, scene->materials, sizeof materials);
    memcpy(is_painted, scene->is_painted, sizeof is_painted);
    for (size_t value = 1; value <= record->model->top_value; value++) {
        if (record->model->has_value[value]) {
            const size_t slot = record->base + value;
            work->slots[value] =
                slot < STREW_VOXEL_VALUES ? (uint8_t)slot : find_slot(materials, is_painted, scene->materials[slot]);
            if (!work->slots[value]) {
                return strew_fail(error, STREW_TOO_LARGE,
                                  "the world has no slot left for the material of the stamped model's value %zu",
                                  value);
            }
        }
    }
    strew_scene_set_materials(scene, 0, materials, STREW_VOXEL_VALUES);
    memcpy(scene->is_painted, is_painted, sizeof is_painted);
    return STREW_OK;
}

static void drop_hidden(const stamper *work, strew_int3 corner, uint8_t *values) {
    strew_listed_walk walk = {0};
    // An instance that is not listed here has no voxel here either, so it does not matter how far the walk goes.
    for (const strew_record *record;
         (record = strew_next_listed(work->scene, corner, &walk)) && record != work->listed;) {
        uint8_t earlier[STREW_BRICK_VOXELS];
        if (strew_record_show(work->scene, record, corner, earlier)) {
            for (size_t place = 0; place < STREW_BRICK_VOXELS; place++) {
                values[place] = earlier[place] ? 0 : values[place];
            }
        }
    }
}

static bool stamp_brick(void *context, strew_int3 corner, uint8_t *values) {
    const stamper *work = context;
    if (work->listed) {
        drop_hidden(work, corner, values);
    }
    for (size_t place = 0; place < STREW_BRICK_VOXELS; place++) {
        values[place] = work->slots[values[place]];
    }
    uint8_t world[STREW_BRICK_VOXELS];
    strew_volume_get_brick(&work->scene->pool, &work->scene->world, corner, world);
    for (size_t place = 0; place < STREW_BRICK_VOXELS; place++) {
        world[place] = world[place] ? world[place] : values[place];
    }
    return strew_volume_put_brick(&work->scene->pool, &work->scene->world, corner, world);
}

static strew_status stamp(strew_voxel_scene *scene, const strew_record *record, bool is_listed, strew_error *error) {
    stamper work = {.scene = scene, .listed = is_listed ? record : NULL};
    STREW_TRY(find_slots(&work, record, error));
    const strew_voxel_box all = {.max = scene->world.size};
    return strew_record_sweep(scene, record, all, stamp_brick, &work) ? STREW_OK : strew_out_of_memory(error);
}

strew_status strew_voxel_scene_stamp(strew_voxel_scene *scene, const strew_voxel_placement *placement,
                                     strew_error *error) {
    const strew_float_mode host = strew_float_mode_enter();
    strew_record record;
    strew_status status = strew_scene_make_record(scene, placement, &record, error);
    if (status == STREW_OK) {
        status = stamp(scene, &record, false, error);
    }
    strew_float_mode_leave(host);
    return status;
}

strew_status strew_voxel_scene_stamp_instance(strew_voxel_scene *scene, strew_voxel_owner set, uint32_t instance,
                                              strew_error *error) {
    strew_record *record = NULL;
    STREW_TRY(strew_scene_open_record(scene, set, instance, &record, error));
    const strew_float_mode host = strew_float_mode_enter();
    const strew_status status = stamp(scene, record, true, error);
    strew_float_mode_leave(host);
    if (status == STREW_OK) {
        strew_record_drop_volume(&scene->pool, record);
    }
    return status;
}
