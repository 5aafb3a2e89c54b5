// Point lights.
#include "easel.h"
#include "voxel/light_tree.h"

static double lamplight_on_floor(const strew_voxel_scene *scene, const strew_light *lights, size_t count, float x,
                                 float z) {
    strew_picture_def def = night_def();
    def.samples = 32; // each is a toss of a coin where lights share a ray
    const double without = light_on_floor(scene, def, x, z).green;
    def.lights = lights;
    def.light_count = count;
    return light_on_floor(scene, def, x, z).green - without;
}

// As the manual gives it, for a point of the floor.
static double expected_from(strew_light light, double x, double z) {
    const double height = light.position.y - FLOOR;
    const double distance = hypot(hypot(light.position.x - x, light.position.z - z), height);
    const double share = fmin(distance / light.range, 1);
    const double fall = pow(1 - share * share, 2) / (share * share + 1.0 / 64);
    return light.color.y * 2.0 * fall / 11.25 * height / distance;
}

Test(lights, fall_off_to_nothing_at_their_range) {
    const strew_voxel_scene *scene = floored_scene();
    const strew_light light = {{64, FLOOR + 10, 64}, {0.25f, 0.25f, 0.25f}, 40};
    cr_assert_float_eq(lamplight_on_floor(scene, &light, 1, 64, 64), 2.0 / 4, 0.02);
    for (int x = 68; x < 100; x += 6) {
        const double expected = expected_from(light, x, 64);
        cr_assert_float_eq(lamplight_on_floor(scene, &light, 1, (float)x, 64), expected, 0.03 * expected + 0.002,
                           "at %d", x);
    }
    cr_assert_eq(lamplight_on_floor(scene, &light, 1, 103, 64), 0);
}

Test(lights, cast_shadows_but_shine_through_what_glows) {
    strew_voxel_scene *scene = floored_scene();
    const strew_light light = {{64, FLOOR + 10, 64}, {0.25f, 0.25f, 0.25f}, 80};
    fill(scene, (strew_int3){62, FLOOR + 8, 62}, (strew_int3){66, FLOOR + 12, 66}, GLOWING);
    fill(scene, (strew_int3){73, FLOOR, 50}, (strew_int3){74, FLOOR + 5, 80}, WHITE);

    // The wall is half as high as the light, so its shadow ends twice as far out.
    cr_assert_eq(lamplight_on_floor(scene, &light, 1, 83.5f, 64), 0);
    cr_assert_float_eq(lamplight_on_floor(scene, &light, 1, 84.5f, 64), expected_from(light, 84.5, 64), 0.01);
}

Test(lights, add_up_and_cost_four_rays_however_many_there_are) {
    enum { COUNT = 4000 };
    strew_light *lights = zeroed(COUNT, sizeof *lights);
    double expected = 0;
    for (size_t i = 0; i < COUNT; i++) {
        lights[i] = (strew_light){{(float)uniform(0, SIDE), (float)uniform(6, 12), (float)uniform(0, SIDE)},
                                  {0.01f, 0.01f, 0.01f},
                                  (float)uniform(5, 25)};
        expected += expected_from(lights[i], 64, 64);
    }
    const strew_voxel_scene *scene = floored_scene();
    const double seen = lamplight_on_floor(scene, lights, COUNT, 64, 64);
    cr_assert_float_eq(seen, expected, 0.02 * expected, "%g, not %g", seen, expected);

    strew_picture_def def = night_def();
    def.samples = 1;
    const strew_picture_tally dark = draw(scene, &def).tally;
    def.lights = lights;
    def.light_count = COUNT;
    cr_assert_leq(draw(scene, &def).tally.rays, dark.rays + 4 * dark.primary_rays);
}

Test(lights, that_all_reach_a_point_are_thinned_to_a_fair_few_hundred) {
    strew_light *lights = zeroed(STREW_MAX_LIGHTS, sizeof *lights);
    for (size_t i = 0; i < STREW_MAX_LIGHTS; i++) {
        lights[i] = (strew_light){{(float)uniform(0, SIDE), 9, (float)uniform(0, SIDE)}, {1, 1, 1}, 500};
    }
    strew_light_tree tree;
    MUST(strew_light_tree_build(&tree, lights, STREW_MAX_LIGHTS, NULL, &error));
    for (uint32_t key = 0; key < 4; key++) {
        strew_light_search search = {&tree, {64, 9, 64}, {1, 0, 0}, key % 2 ? 100 : 0, strew_scramble(0, key)};
        size_t given = 0;
        double stood_for = 0;
        for (double times = 0; strew_light_search_next(&search, &times); given++) {
            stood_for += times;
        }
        cr_assert_lt(given, 450);
        cr_assert_float_eq(stood_for, STREW_MAX_LIGHTS, 2048, "to within the last run");
    }
    strew_light_tree_release(&tree, NULL);
}

Test(lights, that_share_a_ray_are_shadowed_in_proportion) {
    strew_voxel_scene *scene = floored_scene();
    fill(scene, (strew_int3){66, FLOOR, 0}, (strew_int3){67, 60, SIDE}, WHITE);
    strew_light lights[40];
    double expected = 0;
    for (size_t i = 0; i < COUNT_OF(lights); i++) {
        const bool hidden = i % 2;
        const float level = (float)uniform(0.0005, 0.002);
        lights[i] = (strew_light){{hidden ? 72.0f : 56.0f, 14, (float)uniform(54, 74)}, {level, level, level}, 60};
        expected += hidden ? 0 : expected_from(lights[i], 64, 64);
    }
    const double seen = lamplight_on_floor(scene, lights, COUNT_OF(lights), 64, 64);
    cr_assert_float_eq(seen, expected, 0.08 * expected, "%g, not %g", seen, expected);
}

Test(lights, have_halos_that_a_wall_hides) {
    strew_voxel_scene *scene = bare_scene();
    strew_picture_def def = night_def();
    def.lights = &(const strew_light){{64, 64, 30}, {1, 0, 0}, 40};
    def.light_count = 1;
    const strew_vec3 eye = {64, 64, 120};
    const strew_vec3 beside = {66, 64, 30};
    const double without = light_along(scene, def, eye, beside).red;
    def.halo = 1;
    cr_assert_gt(light_along(scene, def, eye, beside).red, without + 0.2);
    fill(scene, (strew_int3){0, 0, 60}, (strew_int3){SIDE, SIDE, 61}, WHITE);
    cr_assert_lt(light_along(scene, def, eye, beside).red, without + 0.02);
}
