// Cover, classes and cut-offs in a world.
#include "scene.h"

static const strew_mask *constant(float value) {
    return mask_of((strew_mask_def){.image = {&value, 1, 1, {0, 0}, 1000, 1000}, .range = {0, 1}});
}

static double share_kept(strew_world_def world, strew_habitat habitat) {
    strew_layer_def layer = plain_layer(1);
    layer.habitat = habitat;
    const strew_tally tally = collect_region(world_with(world, &layer, 1), (strew_region){0, 0, 200, 200}).tally;
    return (double)tally.placed / (double)tally.candidates;
}

static strew_habitat on_cover(uint32_t layer, float above, float up_to) {
    strew_habitat habitat = strew_layer_def_default().habitat;
    habitat.cover_layer = layer;
    habitat.cutoff = (strew_range){above, up_to};
    return habitat;
}

Test(cover, each_rule_blends_toward_its_layer_in_turn) {
    strew_cover_rule rules[] = {strew_cover_rule_default(), strew_cover_rule_default()};
    rules[0].layer = 2;
    rules[0].strength = 0.5F;
    rules[1].layer = 1;
    rules[1].altitude = (strew_band){3, 9, 4, 0}; // a quarter, at height 0
    strew_world_def world = world_on(flat_ground());
    world.cover = (strew_cover){3, rules, 2};
    cr_assert_float_eq(share_kept(world, on_cover(0, 0, 1)), 0.375, 0.01, "unpainted ground starts as layer 0");

    world.painted = (const strew_mask *const[]){constant(0.6F), constant(0.4F), NULL};
    cr_assert_float_eq(share_kept(world, on_cover(0, 0, 1)), 0.225, 0.01);
    cr_assert_float_eq(share_kept(world, on_cover(1, 0, 1)), 0.4, 0.01);
    cr_assert_float_eq(share_kept(world, on_cover(2, 0, 1)), 0.375, 0.01);
    cr_assert_eq(share_kept(world, on_cover(STREW_NO_COVER, 0, 1)), 1);
}

Test(cover, the_cutoff_excludes_its_minimum_and_includes_its_maximum) {
    strew_world_def world = world_on(flat_ground());
    world.cover.layer_count = 1;
    world.painted = (const strew_mask *const[]){constant(0.5F)};
    cr_assert_eq(share_kept(world, on_cover(0, 0.5F, 1)), 0);
    cr_assert_eq(share_kept(world, on_cover(0, 0, 0.499F)), 0);
    cr_assert_float_eq(share_kept(world, on_cover(0, 0.499F, 0.5F)), 0.5, 0.01);
}

Test(cover, only_allowed_classes_are_planted) {
    strew_world_def world = world_on(flat_ground());
    world.class_map =
        mask_of((strew_mask_def){.image = {(const float[]){7, 1000, 7, 3}, 4, 1, {5, 5}, 10, 10}, .range = {0, 1}});
    strew_layer_def layer = plain_layer(1);
    layer.pattern = STREW_PATTERN_GRID;
    layer.habitat.classes = (const int32_t[]){3, 1000};
    layer.habitat.class_count = 2;
    const list found = collect_region(world_with(world, &layer, 1), (strew_region){-10, -10, 60, 20});
    cr_assert_eq(found.count, 200);
    for (const instance *it = found.items; it != found.items + found.count; it++) {
        cr_assert((int)(it->x / 10) % 2 == 1);
    }
}
