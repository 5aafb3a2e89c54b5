// What is at one voxel of a scene. This is the definition that rays must agree with.
#include "voxel/probe.h"

static const strew_record_set *set_of(const strew_voxel_scene *scene, strew_voxel_owner owner) {
    return owner == STREW_VOXEL_STATIC ? &scene->statics : &scene->dynamics;
}

strew_voxel_sample strew_sample_make(const strew_voxel_scene *scene, strew_voxel_owner owner, uint32_t instance,
                                     uint8_t value) {
    if (owner == STREW_VOXEL_WORLD) {
        return (strew_voxel_sample){.value = value, .material = scene->materials[value]};
    }
    const strew_record *record = &set_of(scene, owner)->records[instance];
    return (strew_voxel_sample){value, scene->materials[record->base + value], owner, instance, record->id};
}

// The value of the first of a set's instances that has one there.
static uint8_t first_in_set(const strew_voxel_scene *scene, const strew_record_set *set, strew_int3 voxel,
                            uint32_t *instance) {
    const uint32_t number = set->cells ? set->cells[strew_cell_index(&scene->world, voxel)] : 0;
    const uint32_t sub_cell = strew_place_of_sub_cell(voxel);
    if (!number || !(set->lists[number].sub_cells >> sub_cell & 1)) {
        return 0;
    }
    const strew_listing *listings = set->listings + set->lists[number].first;
    for (uint32_t index = 0; index < set->lists[number].count; index++) {
        const strew_record *record = &set->records[listings[index].record];
        if (listings[index].sub_cells[sub_cell / 32] >> sub_cell % 32 & 1 && record->volume) {
            const uint8_t value = strew_record_value(&scene->pool, record, voxel);
            if (value) {
                *instance = listings[index].record;
                return value;
            }
        }
    }
    return 0;
}

bool strew_scene_at(const strew_voxel_scene *scene, strew_int3 voxel, strew_voxel_sample *sample) {
    if (!strew_volume_holds(&scene->world, voxel)) {
        return false;
    }
    strew_voxel_owner owner = STREW_VOXEL_WORLD;
    uint32_t instance = 0;
    uint8_t value = strew_value_at(&scene->pool, &scene->world, voxel);
    while (!value && owner != STREW_VOXEL_DYNAMIC) {
        owner = owner == STREW_VOXEL_WORLD ? STREW_VOXEL_STATIC : STREW_VOXEL_DYNAMIC;
        value = first_in_set(scene, set_of(scene, owner), voxel, &instance);
    }
    if (value && sample) {
        *sample = strew_sample_make(scene, owner, instance, value);
    }
    return value != 0;
}

bool strew_voxel_scene_at(const strew_voxel_scene *scene, strew_int3 voxel, strew_voxel_sample *sample) {
    const strew_float_mode host = strew_float_mode_enter();
    const bool is_filled = strew_scene_at(scene, voxel, sample);
    strew_float_mode_leave(host);
    return is_filled;
}
