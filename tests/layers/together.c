// The promises, for layers that depend on each other.
#include "support/budget.h"
#include "wood.h"

Test(together, parts_of_16_m_and_of_7_m_make_up_the_whole) {
    for (int trial = 0; trial < 3; trial++) {
        const wood given = random_wood();
        const strew_world *world = world_of(given.world, given.layers, WOOD_LAYERS);
        const strew_region region = strew_world_describe(world).region;
        for (uint32_t layer = 0; layer < WOOD_LAYERS; layer++) {
            const list whole = by_id(collect_layer(world, layer, region));
            cr_assert_gt(whole.count, 30);
            const double side = (layer + (uint32_t)trial) % 2 ? 16 : 7;
            const strew_cell first = strew_cell_at(region.min_x, region.min_z, side);
            const int64_t across = (int64_t)(90 / side) + 2;
            list parts = {0};
            for (int64_t turn = 0; turn < across * across; turn++) {
                const int64_t index = turn * 37 % (across * across);
                const strew_cell cell = {first.x + index % across, first.z + index / across};
                append_list(&parts, collect_layer(world, layer, strew_cell_region(cell, side)));
            }
            cr_assert(is_same(by_id(parts), whole), "%s", given.layers[layer].name);
        }
    }
}

Test(together, instruction_sets_threads_and_the_order_of_layers_change_no_bit) {
    strew_thread_pool *pool;
    MUST(strew_thread_pool_create(4, NULL, &pool, &error));
    for (int trial = 0; trial < 3; trial++) {
        wood given = random_wood();
        const strew_world *reference = world_of(given.world, given.layers, WOOD_LAYERS);
        strew_layer_def reversed[WOOD_LAYERS];
        for (size_t layer = 0; layer < WOOD_LAYERS; layer++) {
            reversed[WOOD_LAYERS - 1 - layer] = given.layers[layer];
        }
        given.world.tasks = strew_thread_pool_tasks(pool);
        for (given.world.isa = 1; given.world.isa < STREW_ISA_COUNT; given.world.isa++) {
            const strew_world *world =
                strew_isa_available(given.world.isa) ? world_of(given.world, reversed, WOOD_LAYERS) : NULL;
            for (uint32_t layer = 0; world && layer < WOOD_LAYERS; layer++) {
                cr_assert(is_same(collect_layer(world, WOOD_LAYERS - 1 - layer, strew_region_default()),
                                  collect_layer(reference, layer, strew_region_default())));
            }
        }
    }
    strew_thread_pool_destroy(pool);
}

Test(together, no_request_exceeds_its_bound) {
    const wood given = random_wood();
    const strew_world *world = world_of(given.world, given.layers, WOOD_LAYERS);
    for (uint32_t trial = 0; trial < 60; trial++) {
        const double x = uniform(-40, 30);
        const double z = uniform(-40, 30);
        const strew_request request = {
            trial % WOOD_LAYERS, {x, z, x + uniform(0, 30), z + uniform(0, 30)}, 1, trial % 2};
        uint64_t bound;
        MUST(strew_request_bound(world, &request, &bound, &error));
        cr_assert_leq(collect(world, request, 999).count, bound);
    }
}

Test(together, any_allocation_may_fail_and_nothing_leaks) {
    wood given = random_wood();
    int failures = 0;
    for (strew_status status = STREW_OUT_OF_MEMORY; status != STREW_OK; failures++) {
        cr_assert_eq(status, STREW_OUT_OF_MEMORY);
        budget limit = {-1, 0};
        given.world.allocator = allocator_within(&limit);
        given.layers[0].spacing = given.layers[4].spacing = 0;
        given.layers[0].density = 1;
        given.layers[2] = named_layer("trees", 0.1, 3);
        strew_world *world;
        MUST(strew_world_create(&given.world, &world, &error));
        MUST(strew_world_add_model(world, &(strew_model){.name = "oak"}, NULL, &error));
        limit.left = failures;
        status = strew_world_add_layers(world, given.layers, WOOD_LAYERS, NULL, NULL);
        cr_assert_eq(strew_world_describe(world).layer_count, status == STREW_OK ? WOOD_LAYERS : 0);
        strew_world_destroy(world);
        cr_assert_eq(limit.live, 0);
    }
    cr_assert_gt(failures, 30);
}
