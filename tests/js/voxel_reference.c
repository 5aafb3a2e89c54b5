// Writes the native library's picture of the scene in voxels.test.js, its heat map, and a feed's first update of it.
#include <strew/voxel.h>

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 40, HEIGHT = 30, MODEL = 1, PALETTE = 1 };

static void must(strew_status status) {
    if (status != STREW_OK) {
        exit(EXIT_FAILURE);
    }
}

static void put(const void *items, size_t size) {
    must(fwrite(items, 1, size, stdout) == size ? STREW_OK : STREW_IO_FAILED);
}

static void furnish(strew_voxel_scene *scene, strew_voxel_stage *stage) {
    const strew_voxel_material materials[] = {{{0}, 0, 0}, {{200, 90, 30}, 180, 0}, {{20, 160, 250}, 0, 2.5F}};
    must(strew_voxel_scene_fill(scene, (strew_voxel_box){{0, 0, 1}, {30, 2, 27}}, 7, NULL));
    must(strew_voxel_scene_paint(scene, 6, materials + 1, 2, NULL));
    must(strew_voxel_stage_set_palette(stage, PALETTE, materials, 3, NULL));

    uint8_t values[4 * 5 * 6];
    for (size_t at = 0; at < sizeof values; at++) {
        values[at] = (uint8_t)(at % 7 % 3);
    }
    const strew_voxel_model_def model = {.size = {4, 5, 6}, .dense = values, .has_anchor = true, .anchor = {1, 0, 2}};
    must(strew_voxel_stage_add_model(stage, MODEL, &model, false, NULL));

    strew_voxel_instance still = {MODEL, PALETTE, strew_voxel_placement_default()};
    strew_voxel_instance mover = still;
    still.placement.position = (strew_vec3){9.5F, 2, 12};
    still.placement.yaw_degrees = 33;
    still.placement.scale = 2;
    still.placement.mirror = true;
    mover.placement.position = (strew_vec3){20, 3, 15};
    mover.placement.rotation = (strew_quat){0.1F, 0.2F, 0.3F, 0.9F};
    mover.placement.stretch = (strew_vec3){1, 2, 1.5F};
    mover.placement.anchor = (strew_vec3){2, 1, 3};
    mover.placement.has_anchor = true;
    must(strew_voxel_stage_set_static(stage, &still, 1, NULL));
    must(strew_voxel_stage_set_dynamic(stage, &mover, 1, NULL));
    must(strew_voxel_stage_commit(stage, NULL));
}

static void draw(const strew_voxel_scene *scene, const strew_picture_def *picture) {
    uint8_t pixels[3 * WIDTH * HEIGHT];
    strew_picture_tally tally;
    must(strew_voxel_scene_draw(scene, picture, pixels, &tally, NULL));
    put(pixels, sizeof pixels);
    put((const uint64_t[]){tally.primary_rays, tally.primary_steps, tally.rays, tally.steps}, 4 * sizeof(uint64_t));
}

int main(void) {
    strew_voxel_scene *scene;
    strew_voxel_stage *stage;
    must(strew_voxel_scene_create(&(strew_voxel_scene_def){.size = {32, 24, 28}}, &scene, NULL));
    must(strew_voxel_stage_create(&(strew_voxel_stage_def){.scene = scene}, &stage, NULL));
    furnish(scene, stage);

    strew_picture_def picture = strew_picture_def_default();
    picture.width = WIDTH;
    picture.height = HEIGHT;
    picture.camera.position = (strew_vec3){14, 18, 44};
    picture.camera.target = (strew_vec3){16, 5, 12};
    draw(scene, &picture);

    picture.samples = 2;
    picture.camera.fov_degrees = 52;
    picture.sun = (strew_sun){130, 12, 0.8F};
    picture.clouds = 0.7F;
    picture.lights = (const strew_light[]){{{15, 9, 22}, {1, 0.6F, 0.2F}, 18}, {{4, 6, 20}, {0, 0.5F, 2}, 12}};
    picture.light_count = 2;
    picture.halo = 0.5F;
    picture.water = (strew_voxel_water){3.5F, {0.02F, 0.1F, 0.2F}, 9, 5};
    picture.view_distance = 90;
    picture.occlusion_reach = 6;
    picture.exposure = 1.3F;
    picture.seconds = 2.5F;
    draw(scene, &picture);
    picture.heat_map = true;
    draw(scene, &picture);

    strew_voxel_feed *feed;
    strew_voxel_update update;
    must(strew_voxel_feed_create(scene, &feed, NULL));
    must(strew_voxel_feed_next(feed, &picture, &update, NULL));
    put(update.words, update.word_count * sizeof *update.words);

    strew_voxel_feed_destroy(feed);
    strew_voxel_stage_destroy(stage);
    strew_voxel_scene_destroy(scene);
    return 0;
}
