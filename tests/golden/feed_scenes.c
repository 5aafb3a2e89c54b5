// A scene for voxel feeds: every word of every update is the same everywhere.
#include "golden.h"

enum { COUNT = 12, SIDE = 20 };

static void digest_update(golden_trial *trial, strew_voxel_feed *feed, const strew_picture_def *picture) {
    strew_voxel_update update;
    check(strew_voxel_feed_next(feed, picture, &update, &last_error));
    for (size_t at = 0; at < update.word_count; at++) {
        digest_integer(&trial->hash, update.words[at]);
    }
}

static strew_voxel_model add_model(strew_voxel_scene *scene, int32_t height) {
    uint8_t values[SIDE * SIDE * SIDE];
    for (uint32_t at = 0; at < COUNT_OF(values); at++) {
        values[at] = (uint8_t)(at * at / 11 % 3);
    }
    strew_voxel_model model;
    const strew_voxel_model_def def = {.size = {SIDE, height, SIDE}, .dense = values};
    check(strew_voxel_scene_add_model(scene, &def, &model, &last_error));
    return model;
}

static void place_all(strew_voxel_placement *placements, strew_voxel_model model, int frame) {
    for (int at = 0; at < COUNT; at++) {
        placements[at] = strew_voxel_placement_default();
        placements[at].model = model;
        placements[at].position = (strew_vec3){(float)(at * 11 + frame * 7), 2.5F, (float)(at * 37 % 100)};
        placements[at].yaw_degrees = (float)(at * 41 + frame * 5);
        placements[at].mirror = at % 2 == 0;
    }
}

void play_feed_scenes(golden_trial *trial) {
    strew_voxel_scene *scene;
    strew_voxel_feed *feed;
    check(strew_voxel_scene_create(&(strew_voxel_scene_def){.size = {200, 70, 100}}, &scene, &last_error));
    check(strew_voxel_feed_create(scene, &feed, &last_error));
    check(strew_voxel_scene_fill(scene, (strew_voxel_box){.max = {90, 3, 30}}, 1, &last_error));
    const strew_voxel_model tree = add_model(scene, SIDE);
    const strew_voxel_model spare = add_model(scene, 9);
    strew_voxel_placement placements[COUNT];
    place_all(placements, tree, 0);
    check(strew_voxel_scene_set_static(scene, placements, COUNT, &last_error));
    digest_update(trial, feed, NULL);

    const strew_voxel_cut cut = {.center = placements[3].position, .radius = 6};
    check(strew_voxel_scene_carve(scene, STREW_VOXEL_STATIC, 3, &cut, &last_error));
    check(strew_voxel_scene_stamp_instance(scene, STREW_VOXEL_STATIC, 5, &last_error));
    check(strew_voxel_scene_remove_model(scene, spare, &last_error));
    check(strew_voxel_scene_fill(scene, (strew_voxel_box){.max = {40, 8, 16}}, 0, &last_error));
    check(strew_voxel_scene_paint(scene, 1, &(strew_voxel_material){{10, 200, 30}, 7, 1.5F}, 1, &last_error));
    const strew_light lamp = {.position = {50, 20, 50}, .color = {3, 2, 1}, .range = 40};
    strew_picture_def picture = strew_picture_def_default();
    picture.lights = &lamp;
    picture.light_count = 1;
    digest_update(trial, feed, &picture);

    const strew_voxel_model mover = add_model(scene, 13);
    for (int frame = 1; frame < 6; frame++) {
        place_all(placements, mover, frame);
        check(strew_voxel_scene_set_dynamic(scene, placements, COUNT - (size_t)frame % 3, &last_error));
        digest_update(trial, feed, NULL);
    }
    end_scene(trial, "voxel feed");
    strew_voxel_feed_destroy(feed);
    strew_voxel_scene_destroy(scene);
}
