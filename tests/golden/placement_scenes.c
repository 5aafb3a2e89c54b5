// Voxel placements: the voxels that they show, and the size of their tables.
#include "golden.h"

enum { WIDTH = 9, HEIGHT = 70, DEPTH = 11, PLACEMENTS = 16, SIDE = 90 };

static float between(strew_pcg32 *random, double low, double high) {
    return (float)(low + (high - low) * strew_pcg32_unit(random));
}

static void place_all(strew_voxel_placement *placements, strew_voxel_model model) {
    strew_pcg32 random = strew_pcg32_from_seed(11);
    for (uint32_t index = 0; index < PLACEMENTS; index++) {
        strew_voxel_placement *placement = &placements[index];
        *placement = strew_voxel_placement_default();
        placement->model = model;
        placement->position.x = between(&random, 0, SIDE);
        placement->position.y = (float)index / 2;
        placement->position.z = between(&random, 0, SIDE);
        strew_voxel_placement_orient(placement, index);
        placement->yaw_degrees += index % 4 > 0 ? between(&random, 0, 90) : 0.0F;
        placement->scale = index % 4 > 1 ? between(&random, 0.3, 3) : 1.0F;
        if (index % 4 > 2) {
            placement->rotation.x = between(&random, -1, 1);
            placement->stretch.z = between(&random, 0.5, 2);
        }
    }
}

void play_placement_scenes(golden_trial *trial) {
    static uint8_t values[WIDTH * HEIGHT * DEPTH];
    for (size_t index = 0; index < COUNT_OF(values); index++) {
        values[index] = (uint8_t)(index % 7 < 3 ? index % 251 : 0);
    }
    strew_voxel_scene *scene;
    check(strew_voxel_scene_create(&(strew_voxel_scene_def){.size = {SIDE, SIDE, SIDE}}, &scene, &last_error));
    strew_voxel_model model;
    const strew_voxel_model_def def = {.size = {WIDTH, HEIGHT, DEPTH}, .dense = values};
    check(strew_voxel_scene_add_model(scene, &def, &model, &last_error));
    strew_voxel_placement placements[PLACEMENTS];
    place_all(placements, model);
    check(strew_voxel_scene_set_static(scene, placements, PLACEMENTS - 4, &last_error));
    check(strew_voxel_scene_set_dynamic(scene, placements + PLACEMENTS - 4, 4, &last_error));

    for (int32_t place = 0; place < SIDE * SIDE * SIDE; place += 37) {
        strew_voxel_sample sample;
        if (strew_voxel_scene_at(scene, (strew_int3){place % SIDE, place / SIDE / SIDE, place / SIDE % SIDE},
                                 &sample)) {
            digest_integer(&trial->hash, (uint64_t)place << 16 | sample.instance << 8 | sample.value);
        }
    }
    digest_integer(&trial->hash, strew_voxel_scene_describe(scene).table_bytes);
    strew_voxel_scene_destroy(scene);
    end_scene(trial, "voxel placements");
}
