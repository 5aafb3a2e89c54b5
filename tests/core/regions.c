// Cells, regions, batches and bounds.
#include "scene.h"

Test(regions, cells_hold_their_minimum_edges) {
    cr_assert_eq(strew_cell_at(-0.01, 0, 16).x, -1);
    cr_assert_eq(strew_cell_at(0, 0, 16).x, 0);
    cr_assert_eq(strew_cell_at(0, 16, 16).z, 1);
    for (int trial = 0; trial < 10000; trial++) {
        const double x = floor(uniform(-1000, 1000)) / 10;
        const strew_region region = strew_cell_region(strew_cell_at(x, -x, 0.1), 0.1);
        cr_assert(region.min_x <= x && x < region.max_x && region.min_z <= -x && -x < region.max_z);
    }
}

// Cells in the order of a stride that has no factor in common with their number.
static list collect_cells(const strew_world *world, double side, int64_t across) {
    list found = {0};
    for (int64_t turn = 0; turn < across * across; turn++) {
        const int64_t index = turn * 37 % (across * across);
        const strew_cell cell = {index % across - across / 2, index / across - across / 2};
        append_list(&found, collect_region(world, strew_cell_region(cell, side)));
    }
    return by_id(found);
}

Test(regions, shuffled_cells_of_any_size_on_any_threads_give_the_same_bytes) {
    scene given = random_scene(STREW_PATTERN_RANDOM);
    const list whole = by_id(scatter_scene(given));
    cr_assert(is_same(collect_cells(world_with(given.world, &given.layer, 1), 7, 22), whole));
    strew_thread_pool *pool;
    MUST(strew_thread_pool_create(4, NULL, &pool, &error));
    given.world.tasks = strew_thread_pool_tasks(pool);
    cr_assert(is_same(collect_cells(world_with(given.world, &given.layer, 1), 16, 10), whole));
    strew_thread_pool_destroy(pool);
}

Test(regions, an_instance_on_an_edge_belongs_to_the_region_that_starts_there) {
    strew_layer_def layer = plain_layer(1);
    layer.pattern = STREW_PATTERN_GRID;
    const list found = scatter_layer(flat_ground(), layer, (strew_region){0.5, -1.5, 1.5, -0.5});
    cr_assert_eq(found.count, 1);
    cr_assert(found.items[0].x == 0.5 && found.items[0].z == -1.5);
}

Test(regions, batches_keep_every_tick_across_the_world) {
    const strew_layer_def layer = plain_layer(2e-5);
    const strew_world *world = world_with(world_on(flat_ground()), &layer, 1);
    const strew_request request = {0, {STREW_WORLD_LIMIT - 20000, -1e9, 1e9, 30000 - STREW_WORLD_LIMIT}, 1};
    strew_cursor *cursor;
    MUST(strew_cursor_create(world, &cursor, &error));
    MUST(strew_cursor_start(cursor, &request, &error));
    size_t batches = 0;
    size_t odd_ticks = 0;
    size_t count = 0;
    double progress = 0;
    for (strew_instances batch = columns_for(100000); strew_cursor_next(cursor, &batch); batches++) {
        cr_assert(fmod(batch.origin.x, 8192) == 0 && fmod(batch.origin.z, 8192) == 0);
        for (size_t i = 0; i < batch.count; i++, count++) {
            const double ticks = batch.positions[i].x * 4096.0;
            cr_assert(ticks == floor(ticks) && fabs(ticks) <= 0x1p24 && fabsf(batch.positions[i].z) <= 4096);
            odd_ticks += fmod(ticks, 2) != 0;
        }
        cr_assert(strew_cursor_progress(cursor) >= progress && (batches > 10 || progress < 1));
        progress = strew_cursor_progress(cursor);
    }
    cr_assert_eq(batches, 3 * 5);
    cr_assert_eq(progress, 1);
    cr_assert_float_eq((double)count, 12000, 200);
    cr_assert(is_likely((double)odd_ticks, (double)count, 0.5));
    strew_cursor_destroy(cursor);
}

Test(regions, a_null_column_is_left_out_and_a_cursor_can_start_again) {
    const scene given = random_scene(STREW_PATTERN_HALTON);
    const strew_world *world = world_with(given.world, &given.layer, 1);
    const list whole = collect_all(world);
    const strew_request request = strew_request_default();
    strew_cursor *cursor;
    MUST(strew_cursor_create(world, &cursor, &error));
    strew_instances ids = {.capacity = 5, .ids = columns_for(5).ids};
    strew_instances positions = {.capacity = 5, .positions = columns_for(5).positions};
    cr_assert_not(strew_cursor_next(cursor, &ids));
    MUST(strew_cursor_start(cursor, &request, &error));
    cr_assert(strew_cursor_next(cursor, &ids) && ids.ids[4] == whole.items[4].id);
    cr_assert(strew_cursor_next(cursor, &positions) && positions.positions[0].y == whole.items[5].y);
    MUST(strew_cursor_start(cursor, &request, &error));
    cr_assert(strew_cursor_next(cursor, &ids) && ids.ids[0] == whole.items[0].id);
    strew_cursor_destroy(cursor);
}

Test(regions, bounds_reach_as_far_as_the_models_do) {
    const strew_world *world = world_with(world_on(flat_ground()), NULL, 0);
    strew_instances one = columns_for(1);
    one.count = 1;
    *one.positions = (strew_vec3){15.9F, 0, 8};
    *one.rotations = (strew_quat){0, 0, 0, 1};
    *one.scales = (strew_vec3){1, 1, 1};
    *one.models = 0;
    cr_assert_float_eq(strew_instances_bounds(world, &one).max.x, 18.9, 1e-5);

    *one.rotations = (strew_quat){0.1F, 0.7F, -0.5F, 0.5F};
    *one.scales = (strew_vec3){-1, 2, 0.5F};
    double highest = -INFINITY;
    for (int corner = 0; corner < 8; corner++) {
        const vector scaled = {corner & 1 ? 3 : -3, corner & 2 ? 12 : 0, corner & 4 ? 1.5 : -1.5};
        highest = fmax(highest, turned(*one.rotations, scaled).y);
    }
    cr_assert_float_eq(strew_instances_bounds(world, &one).max.y, highest, 1e-4);
}
