// The `masks` and `cover` sections, seen through what they let grow.
#include "recipe/recipes.h"

static const strew_region west = {0, 0, 50, 100};
static const strew_region east = {50, 0, 100, 100};

// A grid of 10,000 candidates under one mask. In rising.png, R rises eastward to 255, and G southward to 100.
static placed masked(const char *keys) {
    write_png("rising.png", 2, 2, 3, (const uint8_t[]){0, 0, 0, 255, 0, 0, 0, 100, 0, 255, 100, 0});
    return cubes(text_of(FLAT "masks: {m: {%s}}\n", keys), "grid: {step: 1}, mask: m");
}

Test(masks, an_image_is_the_chance_of_keeping) {
    const placed layer = masked("image: rising.png");
    expect_about(count_in(layer, west), 1250);
    expect_about(count_in(layer, east), 3750);
    expect_about(count_in(masked("image: rising.png, invert: true"), west), 3750);
}

Test(masks, channel_band_range_and_threshold) {
    expect_about(masked("image: rising.png, channel: g").count, 10000 * 50.0 / 255);
    const placed layer = masked("image: rising.png, channel: g, range: [20, 100], threshold: 0.5");
    cr_expect_eq(layer.count, 4000);
    cr_expect_eq(count_in(layer, (strew_region){0, 60, 100, 100}), 4000);
    cr_expect(same_instances(layer, masked("image: rising.png, band: 2, range: [20, 100], threshold: 0.5")));
}

Test(masks, the_default_range_is_the_sample_type) {
    write_raw("quarter.r16", 4, (const uint16_t[]){16384, 16384, 16384, 16384});
    expect_about(masked("image: quarter.r16").count, 2500);
}

Test(masks, classes_are_not_blended) {
    cr_expect_eq(count_in(masked("image: rising.png, classes: [7, 255]"), east), 5000);
    cr_expect_eq(masked("image: rising.png, classes: 128").count, 0);
}

Test(masks, one_pixel_covers_everything) {
    write_png("dot.png", 1, 1, 1, (const uint8_t[]){255});
    cr_expect_eq(masked("image: dot.png").count, 10000);
}

Test(masks, a_list_is_multiplied) {
    write_png("half.png", 1, 1, 2, (const uint8_t[]){128, 51});
    const char *head = FLAT "masks: {a: {image: half.png}, b: {image: half.png, channel: a}}\n";
    expect_about(cubes(head, "density: 1, mask: [a, b]").count, 1004);
}

Test(masks, corners_stay_on_the_ground_whatever_is_selected) {
    const char *head = text_of("%smasks: {m: {image: ramp.png, threshold: 0.5}}\n", ramp(5));
    cr_expect_eq(cubes(text_of("%sregion: [40, 0, 100, 10]\n", head), "grid: {step: 1}, mask: m").count, 500);
    const strew_world *world = load(FLAT "masks: {m: {image: ramp.png, threshold: 0.5}}\n"
                                         "layers: {a: {models: builtin:cube, grid: {step: 1}, mask: m}}\n");
    cr_expect_eq(scatter_part(world, "a", (strew_region){40, 0, 100, 10}).count, 500);
}

Test(masks, noise_is_that_of_the_library) {
    strew_mask_def def = strew_mask_def_default();
    def.noise = (strew_noise){.size = 17, .octaves = 3, .seed = 99};
    def.threshold = 0.5F;
    strew_mask *mask = NULL;
    cr_assert_eq(strew_mask_create(&def, &mask, NULL), STREW_OK);
    size_t expected = 0;
    const placed grid = cubes(FLAT, "grid: {step: 1}");
    FOR_EACH(one, grid) {
        expected += strew_mask_sample(mask, 0, one->x, one->z) == 1;
    }
    strew_mask_destroy(mask);
    cr_expect(expected > 1000 && expected < 9000);
    cr_expect_eq(masked("noise: 17, octaves: 3, seed: 99, threshold: 0.5").count, expected);
}

Test(masks, a_noise_takes_its_seed_from_its_name) {
    const placed alone = cubes(FLAT "masks: {a: {noise: 20}}\n", "density: 1, mask: a");
    const char *both = FLAT "masks: {b: {noise: 20}, a: {noise: 20}}\n";
    cr_expect(same_instances(alone, cubes(both, "density: 1, mask: a")));
    cr_expect_not(same_instances(alone, cubes(both, "density: 1, mask: b")));
}

Test(cover, each_splat_paints_four_layers) {
    write_png("first.png", 1, 1, 4, (const uint8_t[]){10, 20, 30, 60});
    write_png("second.png", 1, 1, 3, (const uint8_t[]){120, 15, 0});
    const char *head = FLAT "cover: {layers: [a, b, c, d, e, f, g, h, i], splat: [first.png, second.png]}\n";
    const double painted[] = {10, 20, 30, 60, 120, 15, 0, 0, 0};
    for (int i = 0; i < 9; i++) {
        expect_about(cubes(head, text_of("density: 2, cover: %c", 'a' + i)).count, 20000 * painted[i] / 255);
    }
}

Test(cover, rules_blend_in_turn) {
    const char *head = text_of("%scover:\n  layers: [grass, rock, snow]\n  rules:\n"
                               "  - {layer: rock, strength: 0.25, slope: [40, 50]}\n"
                               "  - {layer: rock, slope: [50, 90]}\n"
                               "  - {layer: snow, altitude: [50, .inf]}\n",
                               ramp(45));
    const placed grass = cubes(head, "grid: {step: 1}, cover: grass");
    expect_about(count_in(grass, west), 3750);
    cr_expect_eq(count_in(grass, east), 0);
    expect_about(cubes(head, "grid: {step: 1}, cover: rock").count, 1250);
    cr_expect_eq(count_in(cubes(head, "grid: {step: 1}, cover: snow"), east), 5000);
}

static placed on_patches(const char *noise) {
    return cubes(text_of(FLAT "cover: {layers: [grass, dirt], rules: {layer: dirt, noise: %s}}\n", noise),
                 "grid: {step: 1}, cover: dirt");
}

Test(cover, a_rule_has_noise) {
    const placed plain = on_patches("5");
    cr_expect(plain.count > 4000 && plain.count < 6000);
    cr_expect(same_instances(plain, on_patches("{size: 5}")));
    cr_expect_not(same_instances(plain, on_patches("6")));
    cr_expect_not(same_instances(plain, on_patches("{size: 5, seed: 1}")));
    cr_expect_lt(on_patches("{size: 5, range: [0.7, 1]}").count, 1500);
}
