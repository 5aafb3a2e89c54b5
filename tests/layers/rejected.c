// Asking for rejected candidates, and for the factors at a point.
#include "wood.h"

typedef struct rejects {
    list all;
    uint8_t *reasons;
} rejects;

static rejects collect_rejects(const strew_world *world, uint32_t layer, size_t most) {
    rejects found = {.reasons = zeroed(most + 77, 1)};
    strew_cursor *cursor;
    MUST(strew_cursor_create(world, &cursor, &error));
    MUST(strew_cursor_start(cursor, &(strew_request){layer, strew_region_default(), 1, true}, &error));
    strew_instances batch = columns_for(77);
    for (batch.reasons = found.reasons; strew_cursor_next(cursor, &batch); batch.reasons += batch.count) {
        append_batch(&found.all, &batch);
        cr_assert_leq(found.all.count, most);
    }
    found.all.tally = strew_cursor_tally(cursor);
    strew_cursor_destroy(cursor);
    return found;
}

// The weight that the rules with this reason give at a point.
static double weight_for(const strew_world *world, uint32_t layer, const instance *it, strew_reason reason) {
    strew_factor factors[STREW_MAX_FACTORS];
    size_t count;
    MUST(strew_world_explain(world, layer, it->x, it->z, factors, &count, &error));
    double weight = 1;
    for (size_t index = 0; index < count; index++) {
        weight *= factors[index].reason == reason ? factors[index].weight : 1;
    }
    return weight;
}

Test(rejected, every_candidate_that_is_not_placed_comes_with_its_reason) {
    uint64_t seen[STREW_REASON_COUNT] = {0};
    const wood given = random_wood();
    const strew_world *world = world_of(given.world, given.layers, WOOD_LAYERS);
    for (uint32_t layer = 0; layer < WOOD_LAYERS; layer++) {
        const list placed = by_id(collect_layer(world, layer, strew_region_default()));
        const rejects found = collect_rejects(world, layer, placed.tally.candidates);
        cr_assert_eq(found.all.count + placed.count, placed.tally.candidates);
        uint64_t counts[STREW_REASON_COUNT] = {0};
        for (size_t i = 0; i < found.all.count; i++) {
            const instance *it = &found.all.items[i];
            const strew_reason reason = found.reasons[i];
            cr_assert(!find_id(placed, it->id) && isfinite(it->y + it->rotation.w + it->scale.x));
            if (counts[reason]++ < 30 && reason != STREW_REASON_SPACING && reason != STREW_REASON_OBSTACLE) {
                cr_assert_lt(weight_for(world, layer, it, reason), 1, "%s", strew_reason_name(reason));
            }
            seen[reason]++;
        }
        cr_assert_arr_eq(counts, placed.tally.rejected, sizeof counts);
        cr_assert_arr_eq(&found.all.tally, &placed.tally, sizeof placed.tally);
    }
    const strew_reason expected[] = {STREW_REASON_SPACING, STREW_REASON_HOLE,    STREW_REASON_WATER,
                                     STREW_REASON_INSIDE,  STREW_REASON_AVOID,   STREW_REASON_NEAR,
                                     STREW_REASON_MODEL,   STREW_REASON_OBSTACLE};
    for (size_t index = 0; index < COUNT_OF(expected); index++) {
        cr_assert_gt(seen[expected[index]], 0, "%s", strew_reason_name(expected[index]));
    }
}

Test(rejected, a_point_has_every_factor_by_name_even_after_one_of_0) {
    const strew_mask *mask = mask_of((strew_mask_def){.name = "canopy", .noise = {9, 1, 0}, .range = {0, 1}});
    strew_layer_def layers[] = {named_layer("grass", 1, 0), named_layer("rocks", 0.01, 0)};
    layers[0].habitat.altitude = (strew_band){50, 60, 0, 0};
    layers[0].masks = &mask;
    layers[0].mask_count = 1;
    layers[0].avoid = (const strew_proximity[]){{disc(0, 0, 10), NULL, 2, 8}, {NULL, "rocks", 0, 100}};
    layers[0].avoid_count = 2;
    const strew_world *world = world_of(world_on(ground_of(bumps, 65, 1)), layers, 2);
    strew_factor factors[STREW_MAX_FACTORS];
    size_t count;
    MUST(strew_world_explain(world, 0, 14, 0, factors, &count, &error));
    const double to_rock = nearest_in(collect_layer(world, 1, strew_region_default()), &(instance){.x = 14});
    const strew_factor expected[] = {{STREW_REASON_HOLE, "", 1},
                                     {STREW_REASON_ALTITUDE, "", 0},
                                     {STREW_REASON_MASK, "canopy", strew_mask_sample(mask, 0, 14, 0)},
                                     {STREW_REASON_AVOID, "shape", 0.25F},
                                     {STREW_REASON_AVOID, "rocks", (float)to_rock / 100}};
    cr_assert_eq(count, COUNT_OF(expected));
    for (size_t index = 0; index < count; index++) {
        cr_assert(factors[index].reason == expected[index].reason &&
                  strcmp(factors[index].name, expected[index].name) == 0);
        cr_assert_float_eq(factors[index].weight, expected[index].weight, 1e-6);
    }
    MUST(strew_world_explain(world, 0, -1, 0, factors, &count, &error));
    cr_assert(count == 1 && factors[0].reason == STREW_REASON_HOLE && factors[0].weight == 0);
}

Test(rejected, an_obstacles_factor_is_the_share_of_models_that_fit) {
    strew_solid bridge = strew_solid_default();
    bridge.position.y = 4;
    bridge.size = (strew_vec3){50, 1, 50};
    strew_obstacles **obstacles = zeroed(1, sizeof(strew_obstacles *));
    MUST(strew_obstacles_create(&bridge, 1, NULL, obstacles, &error));
    strew_layer_def layer = named_layer("plants", 1, 0);
    choices_for(&layer, 2)[0].scale = strew_scale_uniform(0.1F, 0.1F);
    layer.obstacles = *obstacles;
    const strew_world *world = world_of(world_on(flat_ground()), &layer, 1);
    cr_assert_float_eq(weight_for(world, 0, &(instance){0}, STREW_REASON_OBSTACLE), 0.5, 0.2);
}
