// What every layer promises, held against rows that use every feature.
#include "rows/rows.h"

#include "base/tally.h"
#include "support/budget.h"

enum { SCENES = 12 };

static bool by_chance(void) {
    return uniform(0, 1) < 0.5;
}

// A few lines, rings and curves that wander over, and a little past, a square of 128 m.
static strew_shape *random_shape(double corner) {
    strew_figure figures[3];
    for (size_t figure = 0; figure < 3; figure++) {
        strew_xyz points[7];
        for (size_t index = 0; index < COUNT_OF(points); index++) {
            points[index] = (strew_xyz){corner + uniform(-9, 137), uniform(10, 20), corner + uniform(-9, 137)};
        }
        const strew_curve_def def = {(strew_curve_kind)figure, points, 7, .closed = by_chance(), .draped = by_chance()};
        strew_curve *curve;
        MUST(strew_curve_create(&def, &curve, &error));
        figures[figure] = (strew_figure){.kind = STREW_FIGURE_CURVE, .curve = kept(curve)};
    }
    return shape_of(figures, 3);
}

static strew_kit random_kit(void) {
    strew_kit_part *parts = zeroed(2, sizeof *parts);
    parts[0] = part_of("arm", ARM, (strew_socket){NULL, "top"});
    parts[0].freedom = STREW_FREEDOM_ALL;
    static const strew_joint tip = {"tip", {1, 0, 6}};
    parts[0].group.joints = &tip;
    parts[0].group.joint_count = 1;
    parts[1] = part_of("lamp", LAMP, (strew_socket){"arm", "tip"});
    parts[1].group = group_of("lamp", (strew_kit_member[]){member_of(LAMP), member_of(CAP)}, 2);

    static const strew_socket sockets[] = {{NULL, "left"}, {"lamp"}};
    strew_kit_member panel = member_of(PANEL);
    panel.choice.pivot.z = -3;
    strew_kit_span *spans = zeroed(2, sizeof *spans);
    spans[0] = (strew_kit_span){span_of("wires", CABLE).group, sockets, 2, 1, 3, false, true};
    spans[1] =
        (strew_kit_span){group_of("panels", (strew_kit_member[]){panel, member_of(PLANK)}, 2), .steps = by_chance()};
    return (strew_kit){parts, 2, spans, 2};
}

// It lies on the world's origin, on a corner between four origins, or far away.
static scene random_row(size_t turn) {
    const double corner = (const double[]){-64, 4032, -5.0e6}[turn % 3];
    float *heights = heights_of(bumps, 65, 65, 2);
    for (int hole = 0; hole < 20; hole++) {
        heights[(size_t)uniform(0, 65 * 65)] = NAN;
    }
    const strew_heightfield_def ground = {.posts = {65, 65, 2, 2, .heights = heights}, .origin = {corner, corner}};
    scene made = {world_on(heightfield_of(ground)), row_of(POLE, random_shape(corner), turn % 4 ? uniform(2, 6) : 40)};
    made.world.seed = turn;
    strew_along *along = &made.layer.along;
    static const double sides[] = {3, -5};
    along->sides = sides;
    along->side_count = (size_t)uniform(0, 3);
    along->alternate = along->side_count && by_chance();
    along->jitter = by_chance() ? 4 : 0;
    along->wobble_degrees = (strew_vec3){30, 90, 30};
    along->up = (strew_up)uniform(0, 3);
    along->kit = random_kit();
    made.layer.pose.scale = strew_scale_uniform(0.5F, 2);
    made.layer.habitat.altitude = (strew_band){-4, 30, 4, 0};
    strew_proximity *avoid = zeroed(1, sizeof *avoid);
    *avoid = (strew_proximity){line_of(PLAN({corner, corner}, {corner + 99, corner + 128})), NULL, 1, 3};
    made.layer.avoid = avoid;
    made.layer.avoid_count = 1;
    return made;
}

static strew_world *world_for(scene given) {
    return world_of(given.world, &given.layer, 1);
}

static list in_tiles(const strew_world *world, double side) {
    const strew_region whole = strew_world_describe(world).region;
    list all = {0};
    for (int row = 0; row * side < 140; row++) {
        for (int column = 0; column * side < 140; column++) {
            const double x = whole.min_x - 5;
            const double z = whole.min_z - 5;
            const strew_region tile = {x + column * side, z + row * side, x + (column + 1) * side,
                                       z + (row + 1) * side};
            const list part = collect_region(world, tile);
            uint64_t bound;
            MUST(strew_request_bound(world, &(strew_request){0, tile, 1}, &bound, &error));
            cr_assert_leq(part.count, bound);
            for (const instance *one = part.items; one < part.items + part.count; one++) {
                cr_assert(one->x > tile.min_x - CLOSE && one->x < tile.max_x + CLOSE && one->z > tile.min_z - CLOSE &&
                          one->z < tile.max_z + CLOSE);
            }
            append_list(&all, part);
            strew_tally_add(&all.tally, &part.tally);
        }
    }
    return all;
}

Test(promises, any_tiling_gives_the_whole_and_its_tally) {
    for (size_t turn = 0; turn < SCENES; turn++) {
        const strew_world *world = world_for(random_row(turn));
        const list whole = by_id(collect_all(world));
        cr_assert_gt(whole.count, 50);
        const list tiled = by_id(in_tiles(world, uniform(12, 70)));
        cr_expect(is_same(tiled, whole), "scene %zu: %zu against %zu", turn, tiled.count, whole.count);
        cr_expect_arr_eq(&tiled.tally, &whole.tally, sizeof whole.tally, "scene %zu", turn);
    }
}

Test(promises, each_candidate_has_its_own_id_and_is_placed_or_charged_to_a_rule) {
    for (size_t turn = 0; turn < SCENES; turn++) {
        const strew_world *world = world_for(random_row(turn));
        list all = collect_all(world);
        const strew_tally tally = all.tally;
        cr_expect_eq(tally.placed, all.count);
        uint64_t charged = 0;
        for (size_t reason = 0; reason < STREW_REASON_COUNT; reason++) {
            charged += tally.rejected[reason];
        }
        cr_expect(charged > 0 && tally.candidates == tally.placed + charged);
        append_list(&all, collect(world, (strew_request){0, strew_region_default(), 1, true}, 99));
        cr_assert_eq(by_id(all).count, tally.candidates, "%zu of %.0f", all.count, (double)tally.candidates);
        for (size_t index = 1; index < all.count; index++) {
            cr_assert_neq(all.items[index - 1].id, all.items[index].id);
        }
    }
}

Test(promises, threads_instruction_sets_and_capacities_change_nothing) {
    strew_thread_pool *pool;
    MUST(strew_thread_pool_create(3, NULL, &pool, &error));
    for (size_t turn = 0; turn < 6; turn++) {
        scene given = random_row(turn);
        given.layer.along.every = turn ? given.layer.along.every : 0.25;
        const list first = collect(world_for(given), strew_request_default(), 13);
        given.world.tasks = strew_thread_pool_tasks(pool);
        for (strew_isa isa = STREW_ISA_BEST; isa < STREW_ISA_COUNT; isa++) {
            given.world.isa = isa;
            cr_expect(!strew_isa_available(isa) || is_same(collect_all(world_for(given)), first), "%d", isa);
        }
    }
    strew_thread_pool_destroy(pool);
}

Test(promises, thinning_keeps_an_even_share_of_whole_units) {
    const strew_kit_part cap = part_of("cap", CAP, (strew_socket){NULL, "top"});
    strew_layer_def layer = fence_along(straight(3999), 1);
    layer.along.kit.parts = &cap;
    layer.along.kit.part_count = 1;
    const strew_world *world = world_of(world_on(flat_ground()), &layer, 1);
    const list whole = by_id(collect_all(world));
    const list thin = collect(world, (strew_request){0, strew_region_default(), 0.25F}, 99);
    size_t below = 0;
    for (size_t index = 0; index < whole.count; index++) {
        below += whole.items[index].rank < 0.25F;
    }
    cr_expect(thin.count == below && is_subset(thin, whole));
    const list posts = from_west(of_model(thin, POST));
    const list caps = from_west(of_model(thin, CAP));
    cr_assert(is_likely((double)posts.count, 4000, 0.25) && caps.count == posts.count);
    cr_expect(is_likely((double)of_model(thin, PLANK).count, 4000, 0.25));
    for (size_t index = 0; index < posts.count; index++) {
        cr_assert_eq(posts.items[index].x, caps.items[index].x);
    }
}

Test(promises, a_rule_only_takes_instances_away) {
    for (size_t turn = 0; turn < 3; turn++) {
        scene given = random_row(turn);
        const list ruled = collect_all(world_for(given));
        given.layer.avoid_count = 0;
        given.layer.habitat = strew_layer_def_default().habitat;
        const list whole = by_id(collect_all(world_for(given)));
        cr_expect(ruled.count < whole.count && is_subset(ruled, whole));
    }
}

Test(promises, a_line_keeps_its_instances_whatever_other_lines_there_are) {
    const strew_figure lines[] = {{STREW_FIGURE_LINE, PLAN({0, 0}, {30, 9})},
                                  {STREW_FIGURE_LINE, PLAN({0, 0}, {30, 9})},
                                  {STREW_FIGURE_LINE, PLAN({-9, 5}, {0, 0})},
                                  {STREW_FIGURE_LINE, PLAN({0, 0}, {30, -9})}};
    const list all = by_id(place(fence_along(shape_of(lines, 4), 2)));
    for (size_t index = 0; index < 4; index++) {
        cr_expect(is_subset(place(fence_along(shape_of(&lines[index], 1), 2)), all));
    }
    for (size_t index = 1; index < all.count; index++) {
        cr_assert_neq(all.items[index - 1].id, all.items[index].id);
    }
}

Test(promises, spans_meet_their_posts_far_from_the_origin_and_across_origins) {
    const double middles[] = {4096, -8.0e6};
    for (size_t index = 0; index < COUNT_OF(middles); index++) {
        const double middle = middles[index];
        const strew_shape *line = line_of(PLAN({middle - 6000, middle - 4500}, {middle + 6000, middle + 4500}));
        const list all = place(fence_along(line, 50));
        const list posts = from_west(of_model(all, POST));
        const list planks = of_model(all, PLANK);
        cr_assert(posts.count == 301 && planks.count == 300);
        for (size_t gap = 0; gap < 300; gap++) {
            const vector from = {middle - 6000 + 40 * (double)gap, 0, middle - 4500 + 30 * (double)gap};
            expect_close(origin_of(&posts.items[gap]), from, "post");
            expect_span(planks, from, origin_of(&posts.items[gap + 1]));
        }
    }
}

static strew_status scatter_within(scene given, budget *limit) {
    given.world.allocator = allocator_within(limit);
    strew_world *world = NULL;
    strew_cursor *cursor = NULL;
    const strew_request request = strew_request_default();
    strew_status status = strew_world_create(&given.world, &world, NULL);
    status = status ? status : add_models(world, NULL);
    status = status ? status : strew_world_add_layer(world, &given.layer, NULL, NULL);
    status = status ? status : strew_cursor_create(world, &cursor, NULL);
    status = status ? status : strew_cursor_start(cursor, &request, NULL);
    const int left = limit->left;
    for (strew_instances batch = {.capacity = 999}; status == STREW_OK && strew_cursor_next(cursor, &batch);) {
        cr_assert_eq(limit->left, left);
    }
    strew_cursor_destroy(cursor);
    strew_world_destroy(world);
    return status;
}

Test(promises, running_out_of_memory_anywhere_is_an_error_that_leaks_nothing) {
    scene given = random_row(0);
    given.layer.along.side_count = 2;
    given.layer.along.alternate = false;
    given.layer.along.picks = &(strew_pick){"lamp", "cap", 2, STREW_EVERY_FIGURE};
    given.layer.along.pick_count = 1;
    given.layer.along.switches = &(strew_switch){"lamp", "cap", false};
    given.layer.along.switch_count = 1;
    budget limit = {.left = -1};
    for (int allowed = 0; limit.left < 0; allowed++) {
        limit.left = allowed;
        const strew_status status = scatter_within(given, &limit);
        cr_assert_eq(status, limit.left < 0 ? STREW_OUT_OF_MEMORY : STREW_OK, "after %d", allowed);
        cr_assert_eq(limit.live, 0, "after %d", allowed);
    }
}

Test(promises, the_world_has_its_own_copy_of_the_kit) {
    char names[][8] = {"cap", "top", "hook", "planks"};
    strew_joint joint = {names[2], {0, 1, 0}};
    strew_kit_member member = member_of(CAP);
    member.name = names[0];
    member.joints = &joint;
    member.joint_count = 1;
    strew_kit_part part = strew_kit_part_default();
    part.group = (strew_kit_group){names[0], &member, 1};
    part.on.joint = names[1];
    part.own_joint = names[2];
    strew_layer_def layer = row_of(POST, straight(9), 9);
    layer.along.kit = (strew_kit){&part, 1};
    double side = 2;
    layer.along.sides = &side;
    layer.along.side_count = 1;
    const strew_world *world = world_of(world_on(flat_ground()), &layer, 1);
    memset(names, 0, sizeof names);
    memset(&joint, 0, sizeof joint);
    memset(&member, 0, sizeof member);
    memset(&part, 0, sizeof part);
    memset(&side, 0, sizeof side);
    const strew_layer_def *copy = strew_world_layer(world, 0);
    expect_places(of_model(collect_all(world), CAP), PLACES({0, 0.2, 2}, {9, 0.2, 2}));
    cr_expect(is_same(place(*copy), collect_all(world)));
}
