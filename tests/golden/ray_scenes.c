// Rays in a voxel scene: what they hit in the world alone, and then among instances.
#include "golden.h"

enum { SIDE = 140, MODEL_SIDE = 20, PLACEMENTS = 12, RAYS = 400 };

static strew_vec3 point_between(strew_pcg32 *random, double low, double high) {
    strew_vec3 point;
    point.x = (float)(low + (high - low) * strew_pcg32_unit(random));
    point.y = (float)(low + (high - low) * strew_pcg32_unit(random));
    point.z = (float)(low + (high - low) * strew_pcg32_unit(random));
    return point;
}

static void trace_all(golden_trial *trial, const strew_voxel_scene *scene) {
    strew_pcg32 random = strew_pcg32_from_seed(21);
    for (int index = 0; index < RAYS; index++) {
        strew_voxel_ray ray = {.origin = point_between(&random, -30, SIDE + 30), .reach = 200};
        const strew_vec3 target = point_between(&random, 0, SIDE);
        ray.direction = (strew_vec3){target.x - ray.origin.x, target.y - ray.origin.y, target.z - ray.origin.z};
        if (index % 8 == 0) {
            // It starts on a plane, which flush-to-zero would keep it on.
            ray.origin.x = 64;
            ray.direction.x = -0x1p-140F;
        }
        strew_voxel_hit hit;
        if (strew_voxel_scene_trace(scene, &ray, &hit)) {
            const int32_t numbers[] = {hit.voxel.x, hit.voxel.y, hit.voxel.z,      hit.face.x,
                                       hit.face.y,  hit.face.z,  hit.sample.value, (int32_t)hit.sample.id};
            for (size_t number = 0; number < COUNT_OF(numbers); number++) {
                digest_integer(&trial->hash, (uint64_t)numbers[number]);
            }
            digest_floats(&trial->hash, &hit.distance, 1);
        }
    }
}

void play_ray_scenes(golden_trial *trial) {
    strew_voxel_scene *scene;
    check(strew_voxel_scene_create(&(strew_voxel_scene_def){.size = {SIDE, SIDE, SIDE}}, &scene, &last_error));
    for (int32_t stair = 0; stair < 10; stair++) {
        const strew_voxel_box box = {{stair * 14, 0, 0}, {stair * 14 + 14, 3 + stair * 5, SIDE}};
        check(strew_voxel_scene_fill(scene, box, (uint8_t)(stair + 1), &last_error));
    }
    trace_all(trial, scene);
    end_scene(trial, "rays in a voxel world");

    static uint8_t values[MODEL_SIDE * MODEL_SIDE * MODEL_SIDE];
    for (size_t index = 0; index < COUNT_OF(values); index++) {
        values[index] = (uint8_t)(index % 61 < 3 ? index % 251 : 0);
    }
    const strew_voxel_model_def def = {.size = {MODEL_SIDE, MODEL_SIDE, MODEL_SIDE}, .dense = values};
    strew_voxel_placement placement = strew_voxel_placement_default();
    check(strew_voxel_scene_add_model(scene, &def, &placement.model, &last_error));
    strew_voxel_placement placements[PLACEMENTS];
    strew_pcg32 random = strew_pcg32_from_seed(22);
    for (uint32_t index = 0; index < PLACEMENTS; index++) {
        placement.id = index + 1;
        placement.position = point_between(&random, 20, SIDE - 30);
        placement.stretch = point_between(&random, 0.5, 3);
        placement.rotation.z = (float)(index % 3);
        placement.yaw_degrees = (float)index * 37;
        placements[index] = placement;
    }
    check(strew_voxel_scene_set_static(scene, placements, PLACEMENTS - 3, &last_error));
    check(strew_voxel_scene_set_dynamic(scene, placements + PLACEMENTS - 3, 3, &last_error));
    trace_all(trial, scene);
    strew_voxel_scene_destroy(scene);
    end_scene(trial, "rays among voxel instances");
}
