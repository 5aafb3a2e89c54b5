// Pictures of a small voxel shore with trees: in the evening, at night, and from under water.
#include "golden.h"

enum { WIDTH = 18, HEIGHT = 12, TREES = 5 };
enum { GROUND = 1, LEAF, BERRY, VALUES };

static strew_voxel_scene *make_shore(void) {
    const strew_voxel_material materials[VALUES] = {
        [GROUND] = {{190, 170, 120}, 0, 0}, [LEAF] = {{60, 140, 50}, 170, 0}, [BERRY] = {{255, 120, 40}, 0, 3}};
    strew_voxel_scene *scene = NULL;
    check(strew_voxel_scene_create(&(strew_voxel_scene_def){.size = {40, 32, 40}}, &scene, &last_error));
    check(strew_voxel_scene_paint(scene, 0, materials, VALUES, &last_error));
    for (int32_t y = 0; y < 10; y++) {
        check(
            strew_voxel_scene_fill(scene, (strew_voxel_box){{0, y, 0}, {40, y + 1, 40 - 3 * y}}, GROUND, &last_error));
    }
    uint8_t values[4 * 8 * 4];
    for (size_t at = 0; at < sizeof values; at++) {
        values[at] = at % 13 == 0 ? BERRY : at % 3 ? LEAF : 0;
    }
    strew_voxel_placement trees[TREES] = {strew_voxel_placement_default()};
    check(strew_voxel_scene_add_model(scene, &(strew_voxel_model_def){.size = {4, 8, 4}, .dense = values},
                                      &trees[0].model, &last_error));
    for (int index = 0; index < TREES; index++) {
        trees[index] = trees[0];
        trees[index].position = (strew_vec3){4.25f + 8 * (float)index, 7, (float)(10 + index % 2 * 9)};
        trees[index].yaw_degrees = 35 * (float)index;
        trees[index].scale = 1.5f;
    }
    check(strew_voxel_scene_set_static(scene, trees, TREES, &last_error));
    return scene;
}

static void play_picture(golden_trial *trial, const strew_voxel_scene *scene, const strew_picture_def *def,
                         const char *name) {
    uint8_t pixels[3 * WIDTH * HEIGHT];
    check(strew_voxel_scene_draw(scene, def, pixels, NULL, &last_error));
    for (size_t at = 0; at < sizeof pixels; at++) {
        digest_integer(&trial->hash, pixels[at]);
    }
    end_scene(trial, name);
}

void play_picture_scenes(golden_trial *trial) {
    strew_voxel_scene *scene = make_shore();
    strew_picture_def def = strew_picture_def_default();
    def.width = WIDTH;
    def.height = HEIGHT;
    def.samples = 2;
    def.tasks = trial->tasks;
    def.camera = (strew_camera){{30, 16, 52}, {20, 10, 15}, 55};
    def.sun.elevation_degrees = 14;
    def.water.level = 6.5f;
    def.view_distance = 90;
    def.seconds = 2.5f;
    play_picture(trial, scene, &def, "a picture of a lake in fog");

    strew_light lights[6];
    for (size_t index = 0; index < COUNT_OF(lights); index++) {
        lights[index] = (strew_light){{3 + 7 * (float)index, 12, 24}, {0.25f, 0.125f, 0.0625f * (float)index}, 30};
    }
    def.lights = lights;
    def.light_count = COUNT_OF(lights);
    def.sun.elevation_degrees = -12;
    play_picture(trial, scene, &def, "a picture of lamps at night");

    def.camera.position = (strew_vec3){25, 4.5f, 38};
    def.sun.elevation_degrees = 60;
    play_picture(trial, scene, &def, "a picture from under water");
    strew_voxel_scene_destroy(scene);
}
