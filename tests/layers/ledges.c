// Footprints on mesh ground.
#include "wood.h"

// A floor of 20 x 20 m that rises along X, under a balcony 3 m up that covers the half with Z below 10.
static strew_ground *hall(void) {
    static strew_vertex vertices[] = {{{0, 0, 0}}, {{20, 5, 0}}, {{0, 0, 20}}, {{20, 5, 20}},
                                      {{0, 3, 0}}, {{20, 8, 0}}, {{0, 3, 10}}, {{20, 8, 10}}};
    static uint32_t indices[] = {0, 2, 1, 1, 2, 3, 4, 6, 5, 5, 6, 7};
    static strew_mesh_part part = {"hall", 0, COUNT_OF(indices)};
    strew_mesh_ground_def def = strew_mesh_ground_def_default();
    def.mesh = &(strew_mesh){vertices, COUNT_OF(vertices), indices, COUNT_OF(indices), &part, 1};
    strew_ground **ground = zeroed(1, sizeof(strew_ground *));
    MUST(strew_mesh_ground_create(&def, ground, &error));
    return *ground;
}

// `fewest_below` is how many must stand under the balcony.
static void expect_held(strew_layer_def layer, const strew_ground *ground, size_t fewest_below) {
    const list all = scatter_layer(ground, layer, strew_region_default());
    layer.footprint = 1;
    const list held = by_id(scatter_layer(ground, layer, strew_region_default()));
    size_t below = 0;
    for (const instance *it = all.items; it != all.items + all.count; it++) {
        const bool is_on_balcony = it->y > it->x / 4 + 1;
        const double to_edge = fmin(fmin(it->x, 20 - it->x), fmin(it->z, (is_on_balcony ? 10 : 20) - it->z));
        const instance *same = find_id(held, it->id);
        cr_assert(same ? to_edge > 0.99 : to_edge < 1.01, "%g", to_edge);
        cr_assert(!same || fabs(it->y - same->y - 0.25) < 1e-3, "it sinks into its own floor");
        below += same && !is_on_balcony && it->z < 10;
    }
    cr_assert_geq(below, fewest_below);
    cr_assert_eq(held.tally.rejected[STREW_REASON_LEDGE], all.count - held.count);
}

Test(ledges, a_footprint_that_overhangs_a_drop_or_the_edge_is_rejected) {
    expect_held(named_layer("crates", 10, 0), hall(), 0);
}

Test(ledges, on_every_floor_a_footprint_minds_only_its_own) {
    strew_layer_def layer = named_layer("crates", 10, 0);
    layer.pattern = STREW_PATTERN_SURFACE;
    expect_held(layer, hall(), 1000);
}

Test(ledges, a_drop_within_the_tolerance_is_sunk_into_instead) {
    strew_layer_def layer = named_layer("crates", 10, 0);
    layer.footprint = 1;
    layer.ledge = 3.5F;
    const list found = scatter_layer(hall(), layer, (strew_region){2, 9.5, 18, 10});
    cr_assert(found.count > 40 && found.count == found.tally.candidates);
    for (const instance *it = found.items; it != found.items + found.count; it++) {
        cr_assert_lt(it->y, it->x / 4);
    }
}

Test(ledges, children_stay_on_their_parents_floor) {
    strew_layer_def layers[] = {named_layer("crates", 0.5, 0), named_layer("chips", 0, 0)};
    layers[0].pattern = STREW_PATTERN_SURFACE;
    layers[1].pattern = STREW_PATTERN_CHILDREN;
    layers[1].children = (strew_children){"crates", {1, 1}, {0.01F, 0.01F}};
    const strew_world *world = world_of(world_on(hall()), layers, 2);
    const list crates = collect_layer(world, 0, (strew_region){1, 1, 19, 9});
    const list chips = collect_layer(world, 1, strew_region_default());
    cr_assert_gt(crates.count, 100);
    for (const instance *crate = crates.items; crate != crates.items + crates.count; crate++) {
        double nearest = INFINITY;
        for (const instance *chip = chips.items; chip != chips.items + chips.count; chip++) {
            nearest =
                fmin(nearest, distance((vector){chip->x, chip->y, chip->z}, (vector){crate->x, crate->y, crate->z}));
        }
        cr_assert_lt(nearest, 0.011);
    }
}
