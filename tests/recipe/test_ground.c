// The `ground` and `region` sections, seen through where instances land.
#include "recipe/recipes.h"

static const strew_ground *ground_of(const char *keys) {
    return strew_world_describe(load(text_of("strew: 1\nground: {%s}\n" CUBES, keys))).ground;
}

static double height_at(const strew_ground *ground, double x, double z) {
    strew_surface surface;
    cr_assert(strew_ground_sample(ground, x, z, &surface));
    return surface.height;
}

static double post_height(const strew_ground *ground, uint32_t column, uint32_t row) {
    strew_surface surface;
    cr_assert(strew_heightfield_post(ground, column, row, &surface));
    return surface.height;
}

Test(ground, flat_ground_fills_its_region) {
    const placed layer = cubes("strew: 1\nground: {flat: 7.5}\nregion: [-30, 10, 20, 30]\n", "density: 2");
    expect_about(layer.count, 2000);
    cr_expect_eq(count_in(layer, (strew_region){-30, 10, 20, 30}), layer.count);
    FOR_EACH(one, layer) {
        cr_assert_eq(one->y, 7.5);
    }
}

Test(ground, step_origin_height_and_channel_lay_out_a_heightmap) {
    write_png("plane.png", 2, 2, 3, (const uint8_t[]){9, 0, 9, 9, 51, 9, 9, 204, 9, 9, 255, 9});
    const placed layer = cubes("strew: 1\nground: {heightmap: plane.png, channel: g, step: [40, 10], "
                               "origin: [-100, 50], height: [-20, 80]}\n",
                               "density: 5");
    expect_about(layer.count, 2000);
    FOR_EACH(one, layer) {
        cr_assert_float_eq(one->y, -20 + 20 * (one->x + 100) / 40 + 80 * (one->z - 50) / 10, 1e-3);
    }
}

Test(ground, a_region_selects_from_a_heightmap) {
    const placed whole = cubes(ramp(10), "density: 1");
    const placed part = cubes(text_of("%sregion: [80, -50, 500, 10]\n", ramp(10)), "density: 1");
    cr_expect_gt(part.count, 0);
    cr_expect_eq(part.count, count_in(whole, (strew_region){80, 0, 100, 10}));
}

Test(ground, the_diagonal_decides_a_saddle) {
    write_png("saddle.png", 2, 2, 1, (const uint8_t[]){255, 0, 0, 255});
    cr_expect_eq(height_at(ground_of("heightmap: saddle.png, height: [-1, 1]"), 0.5, 0.5), 1);
    cr_expect_eq(height_at(ground_of("heightmap: saddle.png, height: [-1, 1], diagonal: anti"), 0.5, 0.5), -1);
}

Test(ground, raw_files_keep_16_bits_and_take_a_size) {
    write_raw("six.r16", 6, (const uint16_t[]){1, 256, 0, 0, 0, 65535});
    const strew_ground *ground = ground_of("heightmap: six.r16, size: [3, 2], height: [0, 655.35]");
    cr_expect_eq(post_height(ground, 0, 0), 0.01F);
    cr_expect_eq(post_height(ground, 1, 0), 2.56F);
    cr_expect_eq(post_height(ground, 2, 1), 655.35F);

    scratch_text("short.r16", "eleven byte");
    const char *bad = "strew: 1\nground: {heightmap: ^short.r16, size: [3, 2], height: [0, 1]}\n";
    expect_error(bad, "11 bytes");
    expect_error(bad, " 12");
}

Test(ground, encodings) {
    write_png("tile.png", 2, 2, 3, (const uint8_t[]){1, 138, 136, 128, 100, 64, 0, 0, 0, 0, 0, 0});
    cr_expect_eq(post_height(ground_of("heightmap: tile.png, encoding: terrain-rgb"), 0, 0), 100);
    cr_expect_eq(post_height(ground_of("heightmap: tile.png, encoding: terrarium"), 1, 0), 100.25);
}

Test(ground, hills_are_those_of_the_library) {
    strew_hills_def def = strew_hills_def_default();
    def.columns = 8;
    def.rows = 4;
    def.step_x = 0.3;
    def.step_z = 5;
    def.heights = (strew_range){-5, 40};
    def.wavelength = 12;
    def.seed = 9;
    float heights[32];
    cr_assert_eq(strew_hills_generate(&def, heights, NULL), STREW_OK);
    const strew_ground *ground = ground_of(
        "hills: {size: [2.1, 11], height: [-5, 40], wavelength: 12, seed: 9}, step: [0.3, 5], origin: [6, 7]");
    const strew_ground_info info = strew_ground_describe(ground);
    cr_expect(info.columns == 8 && info.rows == 4 && info.region.min_x == 6 && info.region.min_z == 7);
    for (uint32_t i = 0; i < 32; i++) {
        cr_expect_eq(post_height(ground, i % 8, i / 8), heights[i]);
    }
    cr_expect_eq(height_at(ground_of("hills: {size: 9, height: 30}"), 4, 4),
                 height_at(ground_of("hills: {size: 9, height: [0, 30]}"), 4, 4));
}

Test(ground, a_post_where_the_mask_reaches_a_half_takes_four_quads) {
    uint8_t samples[25] = {[6] = 100, [18] = 99};
    write_png("pits.png", 5, 5, 1, samples);
    const placed layer = cubes("strew: 1\nground: {hills: {size: 40}, step: 10, origin: [100, 0], holes: pits}\n"
                               "masks: {pits: {image: pits.png, range: [0, 200]}}\n",
                               "grid: {step: 1}");
    cr_expect_eq(count_in(layer, (strew_region){100, 0, 120, 20}), 0);
    cr_expect_eq(layer.count, 1200);
    cr_expect_eq(layer.tally.rejected[STREW_REASON_HOLE], 400);
}

Test(ground, classes_come_from_the_nearest_sample) {
    write_png("kinds.png", 3, 1, 2, (const uint8_t[]){0, 1, 0, 9, 0, 5});
    const char *head =
        "strew: 1\nground: {flat: 0, classes: {image: kinds.png, channel: a}}\nregion: [0, 0, 100, 10]\n";
    const placed layer = cubes(head, "grid: {step: 1}, classes: [5, 1]");
    cr_expect_eq(layer.count, 500);
    cr_expect_eq(count_in(layer, (strew_region){25, 0, 75, 10}), 0);
}
