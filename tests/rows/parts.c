// Rigid parts: how they meet at joints, and which member is where.
#include "rows/rows.h"

static const vector east = {1, 0, 0};
static const vector sky = {0, 1, 0};
static const strew_socket on_top = {NULL, "top"};

static strew_layer_def with_parts(strew_layer_def layer, const strew_kit_part *parts, size_t count) {
    layer.along.kit.parts = parts;
    layer.along.kit.part_count = count;
    return layer;
}

Test(parts, a_chain_meets_at_its_joints_in_any_order) {
    strew_kit_part parts[] = {part_of("lamp", LAMP, (strew_socket){"arm", "tip"}), part_of("arm", ARM, on_top)};
    parts[0].group.joints = &(strew_joint){"hook", {0.1F, 0.5F, 0}};
    parts[0].group.joint_count = 1;
    parts[0].own_joint = "hook";
    strew_kit_member arm = member_of(ARM);
    arm.choice.scale = strew_scale_uniform(2, 2);
    parts[1].group = group_of("arm", &arm, 1);
    parts[1].group.joints = &(strew_joint){"tip", {0, 0.2F, 1}, {0, (float)M_SQRT1_2, 0, (float)M_SQRT1_2}};
    parts[1].group.joint_count = 1;
    strew_layer_def layer = with_parts(row_of(POLE, line_of(PLAN({-60, 0}, {60, 40})), 20), parts, 2);
    layer.pose.scale = strew_scale_uniform(0.8F, 1.2F);
    layer.along.wobble_degrees = (strew_vec3){10, 90, 10};
    const list all = place_on(ramp(), layer);
    cr_assert_eq(all.count, 21);
    const list poles = of_model(all, POLE);
    for (const instance *pole = poles.items; pole < poles.items + poles.count; pole++) {
        const instance *beam = nearest(of_model(all, ARM), point_of(pole, (vector){0, 9, 0}));
        const instance *lamp = nearest(of_model(all, LAMP), origin_of(beam));
        expect_close(origin_of(beam), point_of(pole, (vector){0, 9, 0}), "arm");
        expect_axes(beam, turned(pole->rotation, east), turned(pole->rotation, sky));
        expect_close(point_of(lamp, (vector){0.1, 0.5, 0}), point_of(beam, (vector){0, 0.2, 1}), "lamp");
        expect_axes(lamp, turned(pole->rotation, (vector){0, 0, -1}), turned(pole->rotation, sky));
        cr_expect_float_eq(beam->scale.y, 2 * pole->scale.y, 1e-5);
        cr_expect_float_eq(lamp->scale.y, pole->scale.y, 1e-5);
        cr_expect(beam->rank == pole->rank && lamp->rank == pole->rank);
    }
}

Test(parts, a_turned_own_joint_lines_up_with_the_socket) {
    strew_kit_part lamp = part_of("lamp", LAMP, on_top);
    lamp.group.joints = &(strew_joint){"hook", {1, 0, 0}, {0, 0, (float)M_SQRT1_2, (float)M_SQRT1_2}};
    lamp.group.joint_count = 1;
    lamp.own_joint = "hook";
    const list lamps = from_west(of_model(place(with_parts(row_of(POLE, straight(9), 9), &lamp, 1)), LAMP));
    expect_close(point_of(lamps.items, east), (vector){0, 9, 0}, "hook");
    expect_axes(lamps.items, (vector){0, -1, 0}, east);
}

Test(parts, a_pivot_stands_in_for_the_origin) {
    strew_kit_member panel = member_of(PANEL);
    panel.choice.pivot = (strew_vec3){2, 0, -0.5F};
    panel.choice.rotation_degrees.y = 90;
    panel.choice.scale = strew_scale_uniform(2, 2);
    strew_kit_part parts[] = {part_of("panel", PANEL, (strew_socket){0}), part_of("cap", CAP, (strew_socket){"panel"})};
    parts[0].group = group_of("panel", &panel, 1);
    strew_layer_def own = row_of(PANEL, line_of(PLAN({0, 0}, {0, 50})), 50);
    strew_layer_def kit = with_parts(own, parts, 2);
    own.choices = &panel.choice;
    kit.choice_count = 0;
    const list lists[] = {place(own), of_model(place(kit), PANEL)};
    for (size_t index = 0; index < 2; index++) {
        const instance *first = nearest(lists[index], (vector){0});
        expect_close(point_of(first, (vector){2, 0, -0.5}), (vector){0}, "pivot");
        expect_axes(first, east, sky);
    }
    expect_places(of_model(place(kit), CAP), PLACES({0, 0, 0}, {0, 0, 50}));
}

Test(parts, a_members_joint_comes_before_its_groups_and_that_before_its_meshs) {
    strew_kit_member posts[] = {member_of(POST), member_of(POLE)};
    posts[1].joints = &(strew_joint){"top", {0, 5, 0}};
    posts[1].joint_count = 1;
    strew_kit_part parts[] = {part_of("mast", POST, (strew_socket){0}), part_of("cap", CAP, on_top)};
    parts[0].group = group_of("mast", posts, 2);
    parts[0].group.dealing = STREW_DEALING_CYCLE;
    strew_layer_def layer = with_parts(row_of(POST, straight(9), 9), parts, 2);
    layer.choice_count = 0;
    expect_places(of_model(place(layer), CAP), PLACES({0, 1.2, 0}, {9, 5, 0}));
    parts[0].group.joints = &(strew_joint){"top", {0, 3, 0}};
    parts[0].group.joint_count = 1;
    expect_places(of_model(place(layer), CAP), PLACES({0, 3, 0}, {9, 5, 0}));
}

Test(parts, one_that_is_free_about_an_axis_turns_evenly_within_its_range) {
    strew_kit_part arm = part_of("arm", ARM, on_top);
    arm.freedom = STREW_FREEDOM_AXIS;
    arm.axis = (strew_vec3){3, 0, 0};
    arm.turn_degrees = (strew_range){10, 50};
    arm.group.joints = &(strew_joint){"hinge", {0, 1, 1}};
    arm.group.joint_count = 1;
    arm.own_joint = "hinge";
    const list arms = of_model(place(with_parts(row_of(POLE, line_of(PLAN({0, 0}, {0, 3996})), 4), &arm, 1)), ARM);
    cr_assert_eq(arms.count, 1000);
    double low = 0;
    for (const instance *one = arms.items; one < arms.items + arms.count; one++) {
        const vector hinge = point_of(one, (vector){0, 1, 1});
        expect_close(hinge, (vector){0, 9, 4 * round(hinge.z / 4)}, "hinge");
        expect_close(turned(one->rotation, east), (vector){0, 0, 1}, "axis");
        const double angle = asin(-turned(one->rotation, sky).x);
        cr_assert(angle > RADIANS(9.99) && angle < RADIANS(50.01), "%g", angle);
        low += angle < RADIANS(20);
    }
    cr_expect(is_likely(low, 1000, 0.25));
}

Test(parts, one_that_is_free_about_all_turns_about_axes_in_every_direction) {
    strew_kit_part lamp = part_of("lamp", LAMP, on_top);
    lamp.freedom = STREW_FREEDOM_ALL;
    lamp.turn_degrees = (strew_range){60, 60};
    const list lamps = from_west(of_model(place(with_parts(row_of(POLE, straight(1999), 1), &lamp, 1)), LAMP));
    double caps[6] = {0};
    for (size_t index = 0; index < 2000; index++) {
        expect_close(origin_of(&lamps.items[index]), (vector){(double)index, 9, 0}, "lamp");
        const strew_quat q = lamps.items[index].rotation;
        cr_assert_float_eq(fabsf(q.w), cos(RADIANS(30)), 1e-4);
        const float axis[] = {q.x, q.y, q.z, -q.x, -q.y, -q.z};
        for (size_t cap = 0; cap < 6; cap++) {
            caps[cap] += axis[cap] * copysignf(2, q.w) > 0.5F;
        }
    }
    for (size_t cap = 0; cap < 6; cap++) {
        cr_expect(is_likely(caps[cap], 2000, 0.25), "%g", caps[cap]);
    }
}

Test(parts, what_is_on_a_part_that_is_switched_off_goes_with_it) {
    const strew_kit_part parts[] = {part_of("arm", ARM, on_top), part_of("lamp", LAMP, (strew_socket){"arm"}),
                                    part_of("cap", CAP, on_top)};
    strew_kit_span wire = span_of("wire", CABLE);
    wire.sockets = &(strew_socket){"lamp"};
    wire.socket_count = 1;
    strew_layer_def layer = row_of(POLE, straight(90), 30);
    layer.along.kit = (strew_kit){parts, 3, &wire, 1};
    const list all = by_id(place(layer));
    cr_assert_eq(all.count, 4 * 4 + 3);
    layer.along.switches = &(strew_switch){"arm", NULL, false};
    layer.along.switch_count = 1;
    const list rest = place(layer);
    cr_expect(rest.count == 8 && of_model(rest, CAP).count == 4 && of_model(rest, POLE).count == 4);
    cr_expect(is_subset(rest, all));
}

static strew_kit_member in_role(uint32_t model, strew_role role) {
    strew_kit_member member = member_of(model);
    member.role = role;
    return member;
}

Test(parts, starts_ends_and_corners_have_their_own_members) {
    const strew_kit_member posts[] = {member_of(POST), in_role(ARM, STREW_ROLE_START), in_role(LAMP, STREW_ROLE_END),
                                      in_role(CAP, STREW_ROLE_CORNER), in_role(GATE, STREW_ROLE_PICKED)};
    const strew_kit_member planks[] = {member_of(PLANK), in_role(RAIL, STREW_ROLE_START),
                                       in_role(CABLE, STREW_ROLE_END)};
    strew_kit_part part = strew_kit_part_default();
    part.group = group_of("posts", posts, COUNT_OF(posts));
    const strew_kit_span span = {.group = group_of("planks", planks, COUNT_OF(planks))};
    strew_layer_def layer = row_of(POST, line_of(PLAN({0, 0}, {4, 0}, {4, 4})), 2);
    layer.choice_count = 0;
    layer.along.kit = (strew_kit){&part, 1, &span, 1};
    list all = place(layer);
    cr_expect_eq(all.count, 9);
    expect_places(of_model(all, ARM), PLACES({0, 0, 0}));
    expect_places(of_model(all, POST), PLACES({2, 0, 0}, {4, 0, 2}));
    expect_places(of_model(all, CAP), PLACES({4, 0, 0}));
    expect_places(of_model(all, LAMP), PLACES({4, 0, 4}));
    expect_places(of_model(all, RAIL), PLACES({1, 0, 0}));
    expect_places(of_model(all, CABLE), PLACES({4, 0, 3}));

    // A ring has no ends, and corner members make corners even where there are no spans.
    layer.along.shape = polygon_of(PLAN({0, 0}, {4, 0}, {4, 3}));
    layer.along.kit.span_count = 0;
    layer.along.every = 3.1;
    all = place(layer);
    cr_expect_eq(all.count, 4);
    expect_places(of_model(all, CAP), PLACES({0, 0, 0}, {4, 0, 0}, {4, 0, 3}));

    layer.along.shape = straight(6);
    layer.along.switches = &(strew_switch){"posts", "arm", false};
    layer.along.switch_count = 1;
    expect_places(of_model(place(layer), POST), PLACES({0, 0, 0}, {3, 0, 0}));
}

Test(parts, a_pick_puts_a_member_at_a_station_or_in_a_gap) {
    strew_kit_member planks[] = {member_of(PLANK), in_role(GATE, STREW_ROLE_PICKED), member_of(RAIL)};
    planks[2].enabled = false;
    const strew_kit_span span = {.group = group_of("planks", planks, 3)};
    strew_kit_part lamp = strew_kit_part_default();
    lamp.group = group_of("lamp", (strew_kit_member[]){in_role(LAMP, STREW_ROLE_PICKED)}, 1);
    strew_choice choices[] = {member_of(POST).choice, member_of(POLE).choice};
    choices[1].weight = 0;
    const strew_figure lines[] = {{STREW_FIGURE_LINE, PLAN({0, 0}, {10, 0})},
                                  {STREW_FIGURE_LINE, PLAN({0, 9}, {6, 9})}};
    strew_layer_def layer = row_of(POST, shape_of(lines, 2), 2);
    layer.choices = choices;
    layer.choice_count = 2;
    layer.along.kit = (strew_kit){&lamp, 1, &span, 1};
    const strew_pick picks[] = {
        {"planks", "rail", 1, 0}, {"planks", "gate", 1, STREW_EVERY_FIGURE}, {"planks", "rail", -1, 1},
        {"lamp", "lamp", -2, 0},  {"lamp", "lamp", 5, STREW_EVERY_FIGURE},   {NULL, "pole", -1, STREW_EVERY_FIGURE}};
    layer.along.picks = picks;
    layer.along.pick_count = COUNT_OF(picks);
    const list all = place(layer);
    expect_places(of_model(all, GATE), PLACES({3, 0, 0}, {3, 0, 9}));
    expect_places(of_model(all, RAIL), PLACES({5, 0, 9}));
    expect_places(of_model(all, LAMP), PLACES({8, 0, 0}, {10, 0, 0}));
    expect_places(of_model(all, POLE), PLACES({10, 0, 0}, {6, 0, 9}));
    cr_expect(of_model(all, PLANK).count == 5 && of_model(all, POST).count == 8);
}

Test(parts, members_come_by_weight_and_a_longer_row_keeps_them) {
    strew_kit_member tops[] = {member_of(CAP), member_of(LAMP)};
    tops[1].choice.weight = 3;
    strew_kit_part top = part_of("top", CAP, on_top);
    top.group = group_of("top", tops, 2);
    strew_layer_def layer = with_parts(row_of(POST, straight(2999), 1), &top, 1);
    const list all = by_id(place(layer));
    cr_expect(is_likely((double)of_model(all, LAMP).count, 3000, 0.75));
    layer.along.shape = straight(1000);
    cr_expect(is_subset(place(layer), all));
}
