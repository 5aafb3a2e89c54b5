// Clumps, landforms, children, niches, young edges and water.
#include "recipe/recipes.h"

#define CLUMPS "clumps: {every: 5, radius: 1}"

Test(ecology, clumps_as_a_mask_and_as_a_layers_own_key) {
    const placed own = cubes(FLAT, "density: 1, " CLUMPS);
    cr_expect_float_eq((double)own.count, 10000 * M_PI / 25, 200);
    cr_expect(same_instances(own, cubes(FLAT "masks: {cubes: {" CLUMPS "}}\n", "density: 1, mask: cubes")));
    cr_expect_not(
        same_instances(own, cubes(FLAT "masks: {cubes: {" CLUMPS ", seed: 1}}\n", "density: 1, mask: cubes")));
    cr_expect_gt(cubes(FLAT, "density: 1, clumps: {every: 5, radius: 1, fade: 2}").count, 2 * own.count);
    const placed both =
        cubes(text_of("%smasks: {m: {image: ramp.png, threshold: 0.5}}\n", ramp(5)), "density: 1, mask: m, " CLUMPS);
    cr_expect_eq(both.count, count_in(own, (strew_region){50, 0, 100, 100}));
}

// A square of 100 m with a ridge of 10 m along x = 30, and a trough as deep along x = 70.
static placed on_folds(const char *mask) {
    const uint8_t row[11] = {100, 100, 100, 200, 100, 100, 100, 0, 100, 100, 100};
    uint8_t samples[11 * 11];
    for (size_t i = 0; i < sizeof samples; i++) {
        samples[i] = row[i % 11];
    }
    write_png("folds.png", 11, 11, 1, samples);
    return cubes(
        text_of("strew: 1\nground: {heightmap: folds.png, step: 10, height: [0, 25.5]}\nmasks: {m: {%s}}\n", mask),
        "grid: {step: 1}, mask: m");
}

static size_t count_between(placed layer, double min_x, double max_x) {
    return count_in(layer, (strew_region){min_x, 0, max_x, 100});
}

Test(ecology, curvature_is_1_on_ridges_0_in_hollows_and_a_half_on_the_level) {
    const placed layer = on_folds("curvature: 10");
    cr_expect_eq(count_between(layer, 28, 32), 400);
    cr_expect_eq(count_between(layer, 68, 72), 0);
    expect_about(count_between(layer, 0, 8), 400);
    cr_expect_eq(count_between(on_folds("curvature: 10, range: [20, 30]"), 0, 100), 0);
}

Test(ecology, aspect_by_name_and_in_degrees) {
    const placed west = on_folds("aspect: west, threshold: 0.7");
    cr_expect_eq(count_between(west, 19, 21), 200);
    cr_expect_eq(count_between(west, 39, 41), 0);
    cr_expect_eq(count_between(west, 0, 5), 0);
    cr_expect(same_instances(west, on_folds("aspect: 270, threshold: 0.7")));
    cr_expect(same_instances(on_folds("aspect: northeast"), on_folds("aspect: 45")));
    cr_expect_not(same_instances(on_folds("aspect: east"), on_folds("aspect: east, radius: 30")));
}

Test(ecology, children_gather_around_their_parents) {
    const strew_world *world =
        load(FLAT "layers:\n"
                  "  caps: {models: builtin:cube, around: {layer: oaks, count: [2, 6], distance: [1, 3]}}\n"
                  "  ring: {models: builtin:cube, around: {layer: oaks, count: 7, distance: 2}}\n"
                  "  oaks: {models: builtin:oak, grid: {step: 10}}\n");
    const placed oaks = scatter(world, "oaks");
    const placed caps = scatter(world, "caps");
    const placed ring = scatter(world, "ring");
    expect_about(caps.count, 400);
    FOR_EACH(one, caps) {
        cr_assert_float_eq(distance_to_layer(one, oaks), 2, 1.001);
    }
    cr_expect_eq(ring.count, 700);
    FOR_EACH(one, ring) {
        cr_assert_float_eq(distance_to_layer(one, oaks), 2, 0.001);
    }
}

Test(ecology, a_spot_that_one_model_cannot_take_goes_to_another) {
    const char *const niches[] = {"altitude: [0, 50]", "mask: low", "slope: [0, 10]"};
    const size_t oaks_wanted[] = {5000, 5000, 0};
    for (size_t i = 0; i < 3; i++) {
        const placed layer = scatter(
            load(text_of(
                "%smasks: {low: {image: ramp.png, threshold: 0.5, invert: true}}\n"
                "layers: {a: {grid: {step: 1}, models: [builtin:pine, {file: builtin:oak, weight: 1e9, %s}]}}\n",
                ramp(45), niches[i])),
            "a");
        size_t oaks = 0;
        FOR_EACH(one, layer) {
            const bool is_oak = strcmp(one->model, "oak") == 0;
            cr_assert(!is_oak || one->x < 50);
            oaks += is_oak;
        }
        cr_expect_eq(layer.count, 10000);
        cr_expect_eq(oaks, oaks_wanted[i], "%s gives %zu", niches[i], oaks);
    }
}

Test(ecology, scale_follows_weight) {
    const placed layer = cubes(text_of("%smasks: {m: {image: ramp.png}}\n", ramp(5)),
                               "density: 0.1, mask: m, scale: 2, edge_scale: 0.25");
    expect_about(layer.count, 500);
    FOR_EACH(one, layer) {
        cr_assert_float_eq(one->scale.y, 2 * (0.25 + 0.75 * one->x / 100), 1e-3);
    }
}

static placed by_the_shore(const char *keys) {
    return cubes(text_of("%swater: 30\n", ramp(45)), text_of("grid: {step: 1}, %s", keys));
}

Test(ecology, water_is_avoided_floated_on_or_ignored) {
    const placed dry = by_the_shore("");
    cr_expect_eq(dry.count, 7000);
    cr_expect(same_instances(dry, by_the_shore("water: avoid")));
    cr_expect_eq(by_the_shore("water: ignore").count, 10000);
    cr_expect_eq(by_the_shore("water: float").count, 3000);
    const placed faded = by_the_shore("water: {margin: 10, fade: 20}");
    cr_expect_eq(count_between(faded, 0, 40), 0);
    expect_about(count_between(faded, 40, 60), 1000);
    const placed afloat = by_the_shore("water: {use: float, margin: 10}");
    cr_expect_eq(afloat.count, 2000);
    FOR_EACH(one, afloat) {
        cr_assert(one->y == 30 && one->x < 20);
    }
}

Test(ecology, errors) {
    const char *frame = "strew: 1\nground: {hills: {size: 20}}\n" CUBES "masks: {a: %s}\n";
    refuse(frame, "{clumps: ^{every: 5}}", "missing key \"radius\" in clumps");
    refuse(frame, "^{clumps: {every: 5, radius: 4, fade: 4}}", "fade");
    refuse(frame, "{aspect: ^suoth}", "did you mean \"south\"?");
    refuse(frame, "{curvature: 5, radius: ^5}", "\"radius\" goes only with \"aspect\"");
    refuse(frame, "{curvature: 5, seed: ^5}", "\"seed\" goes only with \"noise\" or \"clumps\"");
    expect_error(FLAT "masks: {a: ^{curvature: 5}}\n", "flat ground has no curvature");
    expect_error("strew: 1\nground: {hills: {size: 20}, holes: ^a}\nmasks: {a: {aspect: 0}}\n", "made from the ground");

    frame = FLAT "layers: {oaks: {models: builtin:oak, density: 1}, caps: {models: builtin:cube, %s}}\n";
    refuse(frame, "around: {layer: ^oak}", "unknown layer \"oak\"; did you mean \"oaks\"?");
    refuse(frame, "around: {layer: oaks, count: ^[1, 2.5]}", "whole numbers");
    refuse(frame, "around: {layer: oaks}, spacing: ^1", "\"spacing\" does not go with \"around\"");
    refuse(frame, "density: 1, edge_scale: ^0", "edge_scale is 0");
    refuse(frame, "density: 1, water: ^float", "the recipe has no water");
    expect_error(FLAT "water: 1\nlayers: {a: {models: builtin:cube, density: 1, water: {use: ^ignore, fade: 1}}}\n",
                 "do not go with \"ignore\"");
}
