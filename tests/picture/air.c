// The sky, fog and the heat map.
#include "easel.h"

static strew_voxel_scene *speckled_scene(void) {
    strew_voxel_scene *scene = floored_scene();
    for (int i = 0; i < 3000; i++) {
        const strew_int3 at = {(int32_t)uniform(0, SIDE), (int32_t)uniform(FLOOR, 50), (int32_t)uniform(0, SIDE)};
        fill(scene, at, (strew_int3){at.x + 1, at.y + 1, at.z + 1}, RED);
    }
    return scene;
}

Test(sky, goes_from_blue_through_a_red_sunset_to_night_and_is_never_black) {
    const strew_voxel_scene *scene = bare_scene();
    const strew_vec3 eye = {0, 0, 0};
    strew_picture_def def = plain_def();
    def.sun.azimuth_degrees = 90;
    double before = INFINITY;
    for (int elevation = 40; elevation >= -14; elevation -= 6) {
        def.sun.elevation_degrees = (float)elevation;
        const rgb high = light_along(scene, def, eye, (strew_vec3){-1, 2, 0});
        cr_assert(high.blue > 2 * high.red && high.blue < before, "at %d", elevation);
        cr_assert_gt(light_along(scene, def, eye, (strew_vec3){0, -1, 0}).green, 0.03);
        before = high.blue;
    }
    def.sun.elevation_degrees = 1;
    const rgb low = light_along(scene, def, eye, (strew_vec3){10, 0.5f, 2});
    cr_assert_gt(low.red, 2 * low.blue);
}

Test(sky, has_the_clouds_that_are_asked_for) {
    strew_picture_def def = plain_def();
    def.camera.target = (strew_vec3){0, 200, 0};
    def.samples = 1;
    const picture clear = draw(bare_scene(), &def);
    size_t before = 0;
    for (int quarters = 2; quarters <= 4; quarters++) {
        def.clouds = (float)quarters / 4;
        const picture cloudy = draw(bare_scene(), &def);
        size_t covered = 0;
        for (size_t pixel = 0; pixel < (size_t)def.width * def.height; pixel++) {
            covered += cloudy.pixels[3 * pixel] > clear.pixels[3 * pixel] + 10;
        }
        cr_assert_gt(covered, before);
        before = covered;
    }
    cr_assert_gt(before, 0.9 * def.width * def.height);
}

Test(sky, has_the_shadow_of_the_scene_below_it) {
    const strew_voxel_scene *scene = floored_scene();
    strew_picture_def def = plain_def();
    def.sun = (strew_sun){270, 45, 1};
    const strew_vec3 shaded = {SIDE + FLOOR - 0.5f, 0, 64};
    const strew_vec3 lit = {SIDE + FLOOR + 0.5f, 0, 64};
    const strew_vec3 eye = {200, 100, 64};
    cr_assert_eq(light_along(scene, def, eye, lit).green, light_along(bare_scene(), def, eye, lit).green);
    cr_assert_lt(light_along(scene, def, eye, shaded).green, 0.7 * light_along(scene, def, eye, lit).green);
}

Test(fog, blends_a_wall_into_the_sky_by_the_view_distance) {
    strew_voxel_scene *scene = bare_scene();
    fill(scene, (strew_int3){0, 0, 0}, (strew_int3){SIDE, SIDE, 10}, RED);
    const strew_vec3 eye = {64, 64, 110};
    const strew_vec3 ahead = {64, 70, 0};
    strew_picture_def def = plain_def();
    const double sky = light_along(bare_scene(), def, eye, ahead).blue;
    double before = light_along(scene, def, eye, ahead).blue;
    cr_assert_lt(before, 0.01);
    const float distances[] = {400, 200, 130, 100.5f};
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        def.view_distance = distances[i];
        const double blue = light_along(scene, def, eye, ahead).blue;
        cr_assert_gt(blue, before);
        before = blue;
    }
    cr_assert_float_eq(before, sky, 0.02 * sky);
    def.view_distance = 99;
    cr_assert_eq(light_along(scene, def, eye, ahead).blue, sky);
}

Test(fog, ends_rays) {
    const strew_voxel_scene *scene = speckled_scene();
    strew_picture_def def = plain_def();
    def.samples = 1;
    const strew_picture_tally far = draw(scene, &def).tally;
    def.view_distance = 40;
    const strew_picture_tally near = draw(scene, &def).tally;
    cr_assert_eq(near.primary_rays, far.primary_rays);
    cr_assert_lt(near.primary_steps, far.primary_steps / 2);
    cr_assert_lt(near.steps, far.steps / 2);
}

// The manual's scale.
static double heat_of(uint32_t steps, size_t channel) {
    static const double stops[][4] = {{0, 0, 0, 0},        {16, 32, 48, 192},  {32, 0, 160, 192},   {64, 64, 192, 64},
                                      {128, 240, 224, 32}, {256, 224, 32, 16}, {512, 255, 255, 255}};
    for (size_t i = 1; i < COUNT_OF(stops); i++) {
        if (steps < stops[i][0]) {
            const double share = (steps - stops[i - 1][0]) / (stops[i][0] - stops[i - 1][0]);
            return stops[i - 1][channel + 1] * (1 - share) + stops[i][channel + 1] * share;
        }
    }
    return 255;
}

Test(heat_map, shows_the_steps_of_the_ray_through_each_pixel) {
    const strew_voxel_scene *scene = speckled_scene();
    strew_picture_def def = plain_def();
    def.heat_map = true;
    def.view_distance = 110;
    def.camera = (strew_camera){{64.37f, 30.21f, 127.13f}, {64.37f, 30.21f, 0}, 90};
    const picture drawn = draw(scene, &def);
    uint64_t steps = 0;
    for (uint32_t y = 0; y < def.height; y++) {
        for (uint32_t x = 0; x < def.width; x++) {
            const double right = x - 23.5;
            const double up = 15.5 - y;
            const double length = sqrt(right * right + up * up + 16 * 16);
            const strew_vec3 direction = {(float)(right / length * (1 + 0x1p-22)), (float)(up / length),
                                          (float)(-16 / length * (1 - 0x1p-22))};
            const strew_voxel_ray ray = {def.camera.position, direction, def.view_distance};
            strew_voxel_hit hit;
            (void)strew_voxel_scene_trace(scene, &ray, &hit);
            steps += hit.steps;
            for (size_t channel = 0; channel < 3; channel++) {
                cr_assert_float_eq(drawn.pixels[3 * (y * def.width + x) + channel], heat_of(hit.steps, channel), 0.51);
            }
        }
    }
    cr_assert_eq(drawn.tally.primary_steps, steps);
    cr_assert_eq(drawn.tally.rays, def.width * def.height);
}
