// Obstacles, among upright cubes of 1 m on a grid of 2 m.
#include "recipe/recipes.h"

enum { ALL = 2500 };

static placed among(const char *obstacles, const char *keys) {
    return cubes(text_of(FLAT "obstacles: {%s}\n", obstacles), text_of("grid: {step: 2}, yaw: 0, %s", keys));
}

// Passes if the cubes that are missing are just those in the region.
static void expect_cleared(placed layer, strew_region region) {
    cr_expect_eq(count_in(layer, region), 0);
    cr_expect_eq((double)layer.count, ALL - (region.max_x - region.min_x) * (region.max_z - region.min_z) / 4);
}

Test(obstacles, boxes_spheres_and_meshes_are_where_the_recipe_puts_them) {
    expect_cleared(among("a: {box: {at: [20, 0, 40], size: 8}}", ""), (strew_region){16, 36, 24, 44});
    expect_cleared(among("a: {box: {at: [20, 0, 40], size: [20, 5, 4], rotation: [0, 90, 0]}}", ""),
                   (strew_region){18, 30, 22, 50});
    expect_cleared(among("a: {sphere: {at: [21, 0, 41], radius: 2.3}}", ""), (strew_region){18, 38, 24, 44});
    expect_cleared(among("a: {mesh: builtin:cube, at: [20, -1, 40], scale: [20, 5, 4], rotation: [0, 90, 0]}", ""),
                   (strew_region){18, 30, 22, 50});
    expect_cleared(among("a: {mesh: builtin:cube, at: [20, -1, 40], scale: 8}", ""), (strew_region){16, 36, 24, 44});
}

#define BRIDGE "bridge: {box: {at: [50, 2.5, 50], size: [20, 1, 4]}}"
#define TOWER "tower: {box: {at: [10, 0, 10], size: 4}}"

Test(obstacles, what_is_low_enough_stands_under_a_bridge) {
    cr_expect_eq(among(BRIDGE, "").count, ALL);
    expect_cleared(among(BRIDGE, "scale: {y: 3}"), (strew_region){40, 48, 60, 52});
    cr_expect_eq(among(BRIDGE, "scale: {x: 4}, collider: box").count, ALL);
    cr_expect_lt(among(BRIDGE, "scale: {x: 4}, collider: sphere").count, ALL);
}

Test(obstacles, each_layer_minds_all_some_or_none) {
    const strew_world *world = load(FLAT "obstacles: {" BRIDGE ", " TOWER "}\nlayers:\n"
                                         "  all: &tall {models: builtin:cube, grid: {step: 2}, yaw: 0, scale: {y: 3}}\n"
                                         "  one: {<<: *tall, obstacles: tower}\n"
                                         "  other: {<<: *tall, obstacles: [bridge]}\n"
                                         "  same: {<<: *tall, obstacles: [tower]}\n"
                                         "  none: {<<: *tall, obstacles: []}\n");
    cr_expect_eq(scatter(world, "all").count, ALL - 24);
    expect_cleared(scatter(world, "one"), (strew_region){8, 8, 12, 12});
    expect_cleared(scatter(world, "other"), (strew_region){40, 48, 60, 52});
    cr_expect_eq(scatter(world, "none").count, ALL);
    cr_expect_eq(strew_world_layer(world, 1)->obstacles, strew_world_layer(world, 3)->obstacles);
}

Test(obstacles, errors) {
    const char *frame = FLAT CUBES "obstacles: {a: %s}\n";
    refuse(frame, "{box: ^{at: [0, 0, 0]}}", "missing key \"size\" in box");
    refuse(frame, "{box: {size: [1, ^0, 1]}}", "size is 0");
    refuse(frame, "{box: {size: 1}, at: ^[0, 0, 0]}", "\"at\" does not go with \"box\"");
    refuse(frame, "{sphere: {radius: 1, at: ^[0, 0]}}", "at must be [x, y, z]");
    refuse(frame, "{mesh: ^lost.obj}", "lost.obj: cannot read");
    frame = FLAT "obstacles: {" TOWER "}\nlayers: {a: {models: builtin:cube, density: 1, %s}}\n";
    refuse(frame, "obstacles: [^towr]", "unknown obstacle \"towr\"; did you mean \"tower\"?");
    refuse(frame, "collider: ^cone", "choose from box, sphere");
    expect_error(FLAT "layers: {a: {models: builtin:cube, density: 1, collider: ^box}}\n", "has no \"obstacles\"");
}
