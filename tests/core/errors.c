// Bad definitions get a status and a message that names the cause.
#include "scene.h"

#define EXPECT_ERROR(call, expected, words)                                                                            \
    do {                                                                                                               \
        strew_error error = {0};                                                                                       \
        cr_assert_eq(call, expected, "%s", words);                                                                     \
        cr_assert_not_null(strstr(error.message, words), "%s", error.message);                                         \
    } while (0)

#define BAD_LAYER(change, words)                                                                                       \
    do {                                                                                                               \
        strew_layer_def layer = plain_layer(1);                                                                        \
        strew_choice choice = strew_choice_default();                                                                  \
        layer.choices = &choice;                                                                                       \
        (change);                                                                                                      \
        EXPECT_ERROR(strew_world_add_layer(world, &layer, NULL, &error), STREW_INVALID, words);                        \
    } while (0)

Test(errors, in_a_layer) {
    strew_world *world = world_with(world_on(flat_ground()), NULL, 0);
    BAD_LAYER(layer.name = "", "needs a name");
    BAD_LAYER(layer.density = NAN, "layer 'trees': the density is nan");
    BAD_LAYER(layer.density = 1001, "density is 1001, but must be from 1e-05 to 1000");
    BAD_LAYER(layer.choice_count = 0, "no models");
    BAD_LAYER(choice.weight = 0, "weights add up to 0");
    BAD_LAYER(choice.weight = -1, "weight is -1");
    BAD_LAYER(choice.model = 40, "model 40");
    BAD_LAYER(choice.scale.min.z = -1, "may not be 0");
    BAD_LAYER(choice.rotation_degrees.y = INFINITY, "rotation is inf");
    BAD_LAYER((layer.habitat.slope_degrees = (strew_band){30, 10, 0, 0}), "slope is reversed");
    BAD_LAYER(layer.habitat.altitude.fade_above = -1, "altitude fades");
    BAD_LAYER(layer.habitat.cover_layer = 0, "cover layer 0");
    BAD_LAYER(layer.habitat.class_count = 1, "no class map");
    BAD_LAYER(layer.habitat.cutoff.min = 1, "cutoff is empty");
    BAD_LAYER(layer.pose.align = 2, "align is 2");
    BAD_LAYER((layer.footprint = 20, layer.pose.scale = strew_scale_uniform(1, 60)),
              "footprint at the largest scale is 1200");
    BAD_LAYER((layer.pattern = STREW_PATTERN_GRID, layer.grid.jitter = 1.5), "jitter is 1.5");
    BAD_LAYER((layer.pattern = STREW_PATTERN_GRID, layer.grid.row_step = 2), "not both");
    cr_assert_eq(strew_world_describe(world).layer_count, 0);

    const strew_layer_def good = plain_layer(1);
    MUST(strew_world_add_layer(world, &good, NULL, &error));
    BAD_LAYER(layer.density = 2, "two layers are named 'trees'");
    EXPECT_ERROR(strew_world_add_model(world, &(strew_model){.name = "model 3"}, NULL, &error), STREW_INVALID,
                 "two models");
}

Test(errors, in_a_request) {
    const strew_layer_def layer = plain_layer(1);
    const strew_world *world = world_with(world_on(flat_ground()), &layer, 1);
    uint64_t bound;
    EXPECT_ERROR(strew_request_bound(world, &(strew_request){0, strew_region_default(), 1}, &bound, &error),
                 STREW_TOO_LARGE, "smaller region");
    EXPECT_ERROR(strew_request_bound(world, &(strew_request){1, {0, 0, 1, 1}, 1}, &bound, &error), STREW_INVALID,
                 "layer 1");
    EXPECT_ERROR(strew_request_bound(world, &(strew_request){0, {2, 0, 1, 1}, 1}, &bound, &error), STREW_INVALID,
                 "in order");
    EXPECT_ERROR(strew_request_bound(world, &(strew_request){0, {0, NAN, 1, 1}, 1}, &bound, &error), STREW_INVALID,
                 "nan");
    EXPECT_ERROR(strew_request_bound(world, &(strew_request){0, {0, 0, 1, 1}, 1.5F}, &bound, &error), STREW_INVALID,
                 "thin");
    cr_assert_eq(collect_region(world, (strew_region){1e300, 0, INFINITY, 9}).count, 0);
}

Test(errors, in_ground_masks_and_worlds) {
    const float samples[4] = {0};
    strew_ground *ground;
    EXPECT_ERROR(strew_flat_ground_create(NAN, NULL, &ground, &error), STREW_INVALID, "height is nan");
    EXPECT_ERROR(
        strew_heightfield_create(&(strew_heightfield_def){.posts = {1, 4, 1, 1, .heights = samples}}, &ground, &error),
        STREW_INVALID, "too few");
    EXPECT_ERROR(
        strew_heightfield_create(&(strew_heightfield_def){.posts = {2, 2, 0, 1, .heights = samples}}, &ground, &error),
        STREW_INVALID, "step along X is 0");
    EXPECT_ERROR(strew_heightfield_create(&(strew_heightfield_def){.posts = {2, 2, 9e6, 1, .heights = samples}},
                                          &ground, &error),
                 STREW_INVALID, "not within");
    EXPECT_ERROR(strew_heightfield_create(&(strew_heightfield_def){.posts = {70000, 70000, 1, 1, .heights = samples}},
                                          &ground, &error),
                 STREW_TOO_LARGE, "limit");

    strew_mask *mask;
    EXPECT_ERROR(strew_mask_create(&(strew_mask_def){.range = {0, 1}}, &mask, &error), STREW_INVALID, "image or noise");
    EXPECT_ERROR(strew_mask_create(&(strew_mask_def){.noise = {5, 9, 0}, .range = {0, 1}}, &mask, &error),
                 STREW_INVALID, "octaves");
    EXPECT_ERROR(strew_mask_create(&(strew_mask_def){.noise = {5, 1, 0}, .range = {1, 0}}, &mask, &error),
                 STREW_INVALID, "reversed");

    strew_world *world;
    strew_world_def def = world_on(NULL);
    EXPECT_ERROR(strew_world_create(&def, &world, &error), STREW_INVALID, "needs ground");
    def.ground = flat_ground();
    def.isa = STREW_ISA_WASM;
    EXPECT_ERROR(strew_world_create(&def, &world, &error), STREW_UNSUPPORTED, "wasm");
    def.cover = (strew_cover){0, &(strew_cover_rule){0}, 1};
    EXPECT_ERROR(strew_world_create(&def, &world, &error), STREW_INVALID, "cover rule is for layer 0");
}
