#include "figurine.h"

strew_voxel_scene *empty_scene(strew_int3 size) {
    strew_voxel_scene *scene = NULL;
    MUST(strew_voxel_scene_create(&(strew_voxel_scene_def){.size = size}, &scene, &error));
    return kept(scene);
}

figurine figurine_of(strew_voxel_scene *scene, strew_int3 size, uint8_t *values) {
    figurine made = {size, values};
    MUST(strew_voxel_scene_add_model(scene, &(strew_voxel_model_def){.size = size, .dense = values}, &made.model,
                                     &error));
    return made;
}

figurine speckled(strew_voxel_scene *scene, strew_int3 size, double share) {
    const size_t count = (size_t)size.x * size.y * size.z;
    uint8_t *values = zeroed(count, 1);
    for (size_t index = 0; index < count; index++) {
        values[index] = uniform(0, 1) < share ? (uint8_t)uniform(1, 256) : 0;
    }
    return figurine_of(scene, size, values);
}

uint8_t value_in(figurine of, strew_int3 voxel) {
    return strew_volume_holds(&(strew_volume){.size = of.size}, voxel)
               ? of.values[(voxel.y * of.size.z + voxel.z) * of.size.x + voxel.x]
               : 0;
}

uint8_t value_seen(const strew_voxel_scene *scene, strew_int3 voxel) {
    strew_voxel_sample sample;
    return strew_voxel_scene_at(scene, voxel, &sample) ? sample.value : 0;
}

strew_voxel_placement placed(figurine of, double x, double y, double z) {
    strew_voxel_placement placement = strew_voxel_placement_default();
    placement.model = of.model;
    placement.position = (strew_vec3){(float)x, (float)y, (float)z};
    return placement;
}

strew_quat any_rotation(void) {
    return (strew_quat){(float)uniform(-1, 1), (float)uniform(-1, 1), (float)uniform(-1, 1), (float)uniform(-1, 1)};
}
