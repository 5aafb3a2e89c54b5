// Edits on every pattern, against the same edits made by hand on the plain list, and the promises that they must keep.
#include "by_hand.h"
#include "solids/meshes.h"
#include "support/budget.h"

static void expect_alike(list found, list wanted) {
    cr_assert_eq(found.count, wanted.count);
    for (size_t index = 0; index < found.count; index++) {
        const instance *a = &found.items[index], *b = &wanted.items[index];
        const float turn = fabsf(a->rotation.x - b->rotation.x) + fabsf(a->rotation.y - b->rotation.y) +
                           fabsf(a->rotation.z - b->rotation.z) + fabsf(a->rotation.w - b->rotation.w);
        if (a->id != b->id || a->x != b->x || a->z != b->z || !(fabsf(a->y - b->y) < 1e-5F) || !(turn < 1e-6F) ||
            a->scale.x != b->scale.x || a->scale.y != b->scale.y || a->scale.z != b->scale.z || a->model != b->model ||
            (a->rank != b->rank && !(isnan(b->rank) && a->rank >= 0 && a->rank < 1))) {
            cr_assert_fail("(%g, %g, %g) is not as (%g, %g, %g)", a->x, a->y, a->z, b->x, b->y, b->z);
        }
    }
}

static void expect_sum(strew_tally tally, size_t placed) {
    cr_assert_eq(tally.placed, placed);
    for (size_t reason = 0; reason < STREW_REASON_COUNT; reason++) {
        placed += tally.rejected[reason];
    }
    cr_assert_eq(tally.candidates, placed);
}

static void expect_parts_make_whole(const strew_world *world, uint32_t layer, list whole) {
    const strew_region region = strew_world_describe(world).region;
    const double side = (region.max_x - region.min_x) / uniform(3, 6);
    list parts = {0};
    for (int row = 0; region.min_z + row * side < region.max_z; row++) {
        for (int column = 0; region.min_x + column * side < region.max_x; column++) {
            const strew_request request = {layer,
                                           {region.min_x + column * side, region.min_z + row * side,
                                            region.min_x + (column + 1) * side, region.min_z + (row + 1) * side},
                                           1};
            const list part = collect(world, request, 37);
            uint64_t bound = 0;
            MUST(strew_request_bound(world, &request, &bound, &error));
            cr_assert_leq(part.count, bound);
            expect_sum(part.tally, part.count);
            append_list(&parts, part);
        }
    }
    cr_assert(is_same(by_id(parts), whole));
}

static void expect_thinning(const strew_world *world, uint32_t layer, list whole) {
    const list thin = collect(world, (strew_request){layer, strew_region_default(), 0.4F}, 500);
    size_t count = 0;
    for (size_t index = 0; index < whole.count; index++) {
        count += whole.items[index].rank < 0.4F;
    }
    cr_assert(thin.count == count && is_subset(thin, whole));
}

// What was removed is among the rejected, as it stood.
static void expect_removed(const strew_world *world, uint32_t layer, list plain, list whole) {
    const list rejected = by_id(collect(world, (strew_request){layer, strew_region_default(), 1, true}, 500));
    cr_assert_arr_eq(&rejected.tally, &whole.tally, sizeof whole.tally);
    cr_assert_eq(rejected.count + whole.count, whole.tally.candidates);
    size_t removed = 0;
    for (instance *it = plain.items; it < plain.items + plain.count; it++) {
        if (!find_id(whole, it->id)) {
            cr_assert(is_subset((list){it, 1}, rejected));
            removed++;
        }
    }
    cr_assert(removed > 0 && removed == whole.tally.rejected[STREW_REASON_EDIT]);
}

// Returns the world with the edits. Some are of instances that do not exist, and some lead off the ground.
static strew_world *check_edits(const strew_world *world, uint32_t layer, size_t most) {
    const list plain = collect_whole(world, layer);
    const strew_region region = strew_world_describe(world).region;
    const size_t count = plain.count < most ? plain.count : most;
    cr_assert_geq(count, 10);
    strew_edit *edits =
        random_edits(plain, (strew_region){region.min_x - 3, region.min_z, region.max_x, region.max_z}, count);
    for (size_t index = 8; index < count; index += 11) {
        edits[index].id ^= UINT64_C(1) << 40;
    }
    strew_world *made = edited(world, layer, edits, count);
    bool *wanted = zeroed(count, sizeof *wanted), *orphans = zeroed(count, sizeof *orphans);
    const list whole = collect_whole(made, layer);
    expect_alike(whole, apply_by_hand(made, layer, plain, wanted));
    MUST(strew_world_find_orphans(made, layer, orphans, &error));
    cr_assert_arr_eq(orphans, wanted, count * sizeof *wanted);
    expect_sum(whole.tally, whole.count);
    expect_parts_make_whole(made, layer, whole);
    expect_thinning(made, layer, whole);
    expect_removed(made, layer, plain, whole);
    return made;
}

Test(edits, work_on_the_patterns_whose_ids_tell_their_places) {
    const strew_pattern patterns[] = {STREW_PATTERN_RANDOM, STREW_PATTERN_HALTON, STREW_PATTERN_GRID,
                                      STREW_PATTERN_RANDOM};
    for (size_t round = 0; round < 12; round++) {
        scene given = random_scene(patterns[round % 4]);
        given.layer.footprint = 0;
        given.layer.edge_scale = 0.5F;
        given.layer.spacing = round % 4 == 3 ? 0.6F : 0;
        (void)check_edits(world_with(given.world, &given.layer, 1), 0, round < 4 ? 20 : 400);
    }
}

Test(edits, work_at_the_least_and_the_greatest_densities) {
    for (size_t round = 0; round < 8; round++) {
        const bool is_sparse = round >= 4;
        strew_layer_def layer = plain_layer(is_sparse ? 1e-5 : 1000);
        layer.pattern = (strew_pattern)(round % 4 % 3);
        layer.spacing = round % 4 == 3 ? (is_sparse ? 5 : 0.025F) : 0;
        strew_world_def def = world_on(flat_ground());
        const double side = is_sparse ? 9000 : 1;
        def.region = (strew_region){-8e6, 8e6, -8e6 + side, 8e6 + side};
        (void)check_edits(world_with(def, &layer, 1), 0, 300);
    }
}

Test(edits, work_on_layers_that_depend_on_edited_ones) {
    wood given = random_wood();
    given.layers[2].footprint = 0;
    given.layers[4] = named_layer("spores", 0, 0);
    given.layers[4].pattern = STREW_PATTERN_CHILDREN;
    given.layers[4].children = (strew_children){"mushrooms", {0, 5}, {0, 2}};
    const strew_world *world = world_of(given.world, given.layers, WOOD_LAYERS);
    for (const uint32_t *layer = (const uint32_t[]){3, 2, 1, 4, 0, UINT32_MAX}; *layer != UINT32_MAX; layer++) {
        world = check_edits(world, *layer, 150);
    }
}

Test(edits, work_on_points_rows_kits_and_their_children) {
    strew_xz spots[40];
    strew_figure figures[COUNT_OF(spots)];
    for (size_t index = 0; index < COUNT_OF(spots); index++) {
        spots[index] = (strew_xz){uniform(30, 50), uniform(30, 50)};
        figures[index] = (strew_figure){STREW_FIGURE_POINT, &spots[index], 1};
    }
    strew_shape *points = NULL;
    MUST(strew_shape_create(&(strew_shape_def){"wells", figures, COUNT_OF(figures)}, &points, &error));
    strew_layer_def layers[] = {named_layer("wells", 0, 0), strew_layer_def_along(disc(60, 60, 20)),
                                named_layer("weeds", 0, 0)};
    layers[0].pattern = STREW_PATTERN_POINTS;
    layers[0].points = kept(points);
    layers[1].name = "fence";
    layers[1].along.every = 2;
    (void)choices_for(&layers[1], 2);
    strew_kit_member member = strew_kit_member_default();
    member.name = "rail";
    member.choice.model = 5;
    strew_kit_member cap = member;
    cap.choice.pivot = (strew_vec3){0.2F, -1.5F, 0};
    layers[1].along.kit = (strew_kit){&(strew_kit_part){{"caps", &cap, 1}}, 1,
                                      &(strew_kit_span){{"rails", &member, 1}, .sag = 0.3F, .pieces = 3}, 1};
    layers[2].pattern = STREW_PATTERN_CHILDREN;
    layers[2].children = (strew_children){"fence", {1, 2}, {0, 1}};
    const strew_world *world = world_of(world_on(ground_of(bumps, 129, 1)), layers, COUNT_OF(layers));
    for (uint32_t layer = 0; layer < COUNT_OF(layers); layer++) {
        world = check_edits(world, layer, 120);
    }
}

Test(edits, work_on_surfaces_and_their_children) {
    strew_mesh *mesh = empty_mesh(44);
    add_floor(mesh, 20, 0, 4);
    add_box(mesh, (strew_vector){4, 3, 4}, (strew_vector){12, 6, 12});
    strew_layer_def layers[] = {surface_layer(1, 0.4F), named_layer("caps", 0, 0)};
    layers[1].pattern = STREW_PATTERN_CHILDREN;
    layers[1].children = (strew_children){layers[0].name, {1, 2}, {0, 0.5F}};
    layers[1].avoid = proximity((strew_proximity){.layer = layers[0].name, 0.2F});
    layers[1].avoid_count = 1;
    (void)check_edits(check_edits(world_of(world_on(ground_from(mesh)), layers, 2), 0, 200), 1, 100);
}

Test(edits, give_the_same_in_any_order_on_any_threads_and_instruction_set) {
    scene given = random_scene(STREW_PATTERN_RANDOM);
    given.layer.density = 9;
    const list plain = scatter_scene(given);
    strew_edit *edits = random_edits(plain, strew_ground_describe(given.world.ground).region, 500);
    given.layer.edits = edits;
    given.layer.edit_count = 500;
    const list wanted = scatter_scene(given);
    for (size_t index = 0; index < 250; index++) {
        const strew_edit other = edits[499 - index];
        edits[499 - index] = edits[index];
        edits[index] = other;
    }
    strew_thread_pool *pool = NULL;
    MUST(strew_thread_pool_create(3, NULL, &pool, &error));
    given.world.tasks = strew_thread_pool_tasks(pool);
    given.world.isa = STREW_ISA_SCALAR;
    cr_assert(is_same(scatter_scene(given), wanted));
    strew_thread_pool_destroy(pool);
}

Test(edits, outlast_changes_of_density) {
    strew_world_def def = world_on(flat_ground());
    def.region = (strew_region){0, 0, 50, 50};
    strew_layer_def layer = plain_layer(0.2);
    const list plain = by_id(collect_all(world_with(def, &layer, 1)));
    layer.edits = random_edits(plain, def.region, 100);
    layer.edit_count = 100;
    const list first = by_id(collect_all(world_with(def, &layer, 1)));
    layer.density = 1;
    const list denser = by_id(collect_all(world_with(def, &layer, 1)));
    cr_assert(is_subset(first, denser));
    cr_assert_not(find_id(denser, layer.edits[0].id));

    layer.density = 0.05;
    const strew_world *sparse = world_with(def, &layer, 1);
    bool orphans[100], wanted[100];
    MUST(strew_world_find_orphans(sparse, 0, orphans, &error));
    expect_alike(collect_whole(sparse, 0),
                 apply_by_hand(sparse, 0, collect_whole(edited(sparse, 0, NULL, 0), 0), wanted));
    cr_assert(memchr(orphans, true, sizeof orphans) && memcmp(orphans, wanted, sizeof orphans) == 0);
}

Test(edits, may_crowd_one_spot_far_beyond_the_density_and_the_extent) {
    enum { COUNT = 30000 };
    strew_layer_def layers[] = {named_layer("wells", 0, 0), named_layer("weeds", 0, 0)};
    layers[0].pattern = STREW_PATTERN_POINTS;
    layers[0].points = disc(1, 1, 1);
    layers[1].pattern = STREW_PATTERN_CHILDREN;
    layers[1].children = (strew_children){"wells", {2, 2}, {0, 1}};
    strew_edit *edits = zeroed(COUNT, sizeof *edits);
    for (size_t index = 0; index < COUNT; index++) {
        edits[index] = strew_edit_default();
        edits[index].id = index;
        edits[index].kinds = STREW_EDIT_ADD;
        edits[index].position = (strew_xyz){-20480 + uniform(-0.1, 0.1), 0, 12288 + uniform(-0.1, 0.1)};
    }
    const strew_world *world = edited(world_of(world_on(flat_ground()), layers, 2), 0, edits, COUNT);
    cr_assert_eq(collect_whole(world, 0).count, COUNT + 1);
    cr_assert_eq(collect_whole(world, 1).count, (size_t)2 * (COUNT + 1));
    cr_assert(
        is_likely((double)collect(world, (strew_request){0, strew_region_default(), 0.25F}, 500).count, COUNT, 0.25));
}

static double slope_of_30_degrees(double x, double z) {
    (void)z;
    return x * tan(RADIANS(30));
}

Test(edits, stand_as_the_layers_others_do) {
    strew_layer_def layer = plain_layer(0.1);
    choices_for(&layer, 1)->rotation_degrees.x = -90;
    layer.footprint = 0.5F;
    layer.pose.offset = 0.25F;
    strew_world_def def = world_on(ground_of(slope_of_30_degrees, 41, 1));
    const strew_world *world = world_with(def, &layer, 1);
    const instance *trees = collect_region(world, (strew_region){10, 10, 30, 30}).items;
    const strew_edit edits[] = {{trees[0].id, STREW_EDIT_MOVE, {20, 0, 5}},
                                {trees[1].id, STREW_EDIT_SCALE, .scale = {4, 1, 4}}};
    const list found = collect_whole(edited(world, 0, edits, 2), 0);
    cr_assert_float_eq(find_id(found, trees[0].id)->y, 19.5 * tan(RADIANS(30)) + 0.25, 0.002);
    cr_assert_float_eq(find_id(found, trees[1].id)->y, (trees[1].x - 2) * tan(RADIANS(30)) + 0.25, 0.002);

    def.water_level = 10;
    layer = plain_layer(0.1);
    layer.water.use = STREW_WATER_FLOAT;
    const strew_edit boats[] = {{1, STREW_EDIT_ADD, {5, 0, 5}, false, {.w = 1}, {1, 1, 1}},
                                {2, STREW_EDIT_ADD, {30, 0, 5}, false, {.w = 1}, {1, 1, 1}}};
    const list afloat = collect_whole(edited(world_with(def, &layer, 1), 0, boats, 2), 0);
    cr_assert_eq(find_id(afloat, 1)->y, 10);
    cr_assert_float_eq(find_id(afloat, 2)->y, 30 * tan(RADIANS(30)), 0.002);
}

Test(edits, that_are_wrong_are_named) {
    const struct {
        strew_edit edit;
        const char *message;
    } cases[] = {{{7, 64}, "its kinds"},
                 {{7, STREW_EDIT_REMOVE | STREW_EDIT_MOVE}, "takes no other"},
                 {{7, STREW_EDIT_MOVE, {NAN}}, "its X"},
                 {{7, STREW_EDIT_MOVE, {0, 1e9, 0}, true}, "its Y"},
                 {{7, STREW_EDIT_TURN}, "its rotation"},
                 {{7, STREW_EDIT_TURN, .rotation = {INFINITY}}, "its rotation"},
                 {{7, STREW_EDIT_SCALE, .scale = {1, 0, 1}}, "its scale"},
                 {{7, STREW_EDIT_SCALE, .scale = {1, 1, 1e5F}}, "the footprint"},
                 {{7, STREW_EDIT_SWAP, .model = 40}, "model 40"},
                 {{8, STREW_EDIT_REMOVE}, "has two edits"}};
    strew_world *world = world_with(world_on(flat_ground()), NULL, 0);
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        strew_layer_def layer = plain_layer(1);
        layer.footprint = 1;
        layer.edits = (strew_edit[]){{8, STREW_EDIT_REMOVE}, cases[index].edit};
        layer.edit_count = 2;
        strew_error error;
        cr_assert_eq(strew_world_add_layer(world, &layer, NULL, &error), STREW_INVALID);
        cr_assert(strstr(error.message, cases[index].message) && strstr(error.message, "0x000000000000000"), "%s",
                  error.message);
    }
}

static strew_status use_everything(const strew_world *world, const strew_allocator *allocator,
                                   const strew_edit *edits) {
    strew_overlay *overlay = NULL;
    strew_world *next = NULL;
    const strew_brush brush = {(const strew_xz[]){{5, 5}, {15, 9}}, 2, 1, 1};
    size_t count = 0;
    bool orphans[100];
    float weights[4];
    strew_status status = strew_overlay_create(edits, 20, allocator, &overlay, NULL);
    status = status ? status : strew_overlay_erase(overlay, world, 0, &brush, &count, NULL);
    status = status ? status : strew_overlay_paint(overlay, world, 0, &brush, &count, NULL);
    if (status == STREW_OK) {
        edits = strew_overlay_edits(overlay, &count);
        status = strew_world_revise(
            world, &(strew_revision){.edits = &(strew_layer_edits){0, edits, count}, .edited_layer_count = 1}, &next,
            NULL);
    }
    status = status ? status : strew_world_find_orphans(next, 0, orphans, NULL);
    status = status ? status : strew_world_weigh(next, 0, (strew_region){0, 0, 9, 9}, 2, 2, weights, NULL);
    strew_world_destroy(next);
    strew_overlay_destroy(overlay);
    return status;
}

Test(edits, lose_nothing_when_memory_runs_out) {
    static budget limit = {-1};
    strew_world_def def = world_on(flat_ground());
    def.region = (strew_region){0, 0, 20, 20};
    def.allocator = allocator_within(&limit);
    const strew_layer_def layer = named_layer("trees", 0.3, 0);
    const strew_world *world = world_with(def, &layer, 1);
    const strew_edit *edits = random_edits(collect_all(world), def.region, 20);
    const int held = limit.live;
    strew_status status = STREW_OUT_OF_MEMORY;
    for (int allowed = 0; status != STREW_OK; allowed++) {
        cr_assert_eq(status, STREW_OUT_OF_MEMORY);
        limit.left = allowed;
        status = use_everything(world, &def.allocator, edits);
        cr_assert(limit.live == held && (status == STREW_OK) == (limit.left >= 0));
    }
}
