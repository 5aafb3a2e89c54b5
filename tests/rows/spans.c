// Spans: each runs from a socket of one unit to the same socket of the next.
#include "rows/rows.h"

static strew_layer_def with_span(strew_layer_def layer, const strew_kit_span *span) {
    layer.along.kit = (strew_kit){.spans = span, .span_count = 1};
    return layer;
}

Test(spans, a_closed_square_has_four_posts_and_four_spans) {
    const list all = place(fence_along(polygon_of(PLAN({0, 0}, {10, 0}, {10, 10}, {0, 10})), 10));
    const vector corners[] = {{0, 0, 0}, {10, 0, 0}, {10, 0, 10}, {0, 0, 10}};
    expect_places(of_model(all, POST), corners, 4);
    cr_assert_eq(all.count, 8);
    for (size_t index = 0; index < 4; index++) {
        expect_span(of_model(all, PLANK), corners[index], corners[(index + 1) % 4]);
    }
}

static vector hour(int index) {
    const double x = 10 * cos(index * M_PI / 6);
    const double z = 10 * sin(index * M_PI / 6);
    return (vector){x, 0.5 * x + 0.25 * z, z};
}

Test(spans, twelve_round_a_circle_touch_their_posts) {
    strew_layer_def layer = fence_along(circle_of(0, 0, 10), 0);
    layer.along.count = 12;
    const list all = place_on(ramp(), layer);
    const list planks = of_model(all, PLANK);
    cr_assert(all.count == 24 && planks.count == 12);
    for (int index = 0; index < 12; index++) {
        expect_close(origin_of(nearest(of_model(all, POST), hour(index))), hour(index), "post");
        expect_span(planks, hour(index), hour(index + 1));
        cr_expect_float_eq(turned(planks.items[index].rotation, (vector){0, 0, 1}).y, 0, 1e-5);
        cr_expect(planks.items[index].scale.y == 1 && planks.items[index].scale.z == 1);
    }
    layer.along.count = 1;
    cr_expect_eq(place(layer).count, 1);
    layer.along.count = 2;
    cr_expect_eq(place(layer).count, 4);
}

Test(spans, wires_meet_the_joints_of_poles_however_those_stand) {
    strew_kit_span wires = span_of("wires", CABLE);
    wires.sockets = (const strew_socket[]){{NULL, "left"}, {NULL, "top"}, {NULL, "right"}};
    wires.socket_count = 3;
    strew_choice pole = member_of(POLE).choice;
    pole.scale = (strew_scale){{0.9F, 0.9F, 0.9F}, {1.1F, 1.1F, 1.1F}, true};
    pole.tilt_degrees = 3;
    pole.rotation_degrees.y = 10;
    strew_layer_def layer = with_span(row_of(POLE, line_of(PLAN({-60, -50}, {0, 0}, {60, -20})), 12), &wires);
    layer.choices = &pole;
    layer.along.jitter = 1;
    layer.along.wobble_degrees = (strew_vec3){4, 20, 4};
    layer.pose = (strew_pose){strew_scale_uniform(0.8F, 1.2F), {-5, 5}, 0.2F, -0.1F};
    layer.footprint = 0.3F;
    const list all = place_on(ramp(), layer);
    const list poles = from_west(of_model(all, POLE));
    const list cables = of_model(all, CABLE);
    cr_assert(poles.count == 13 && cables.count == 36);
    const vector seats[] = {{0, 8.5, -0.95}, {0, 9, 0}, {0, 8.5, 0.95}};
    for (const instance *from = poles.items; from < poles.items + 12; from++) {
        for (size_t seat = 0; seat < 3; seat++) {
            expect_span(cables, point_of(from, seats[seat]), point_of(from + 1, seats[seat]));
        }
    }
}

Test(spans, pieces_join_end_to_end_and_sag_in_the_middle) {
    strew_kit_span wire = span_of("wire", CABLE);
    wire.sockets = &(strew_socket){NULL, "top"};
    wire.socket_count = 1;
    const uint32_t cases[][3] = {{0, 0, 1}, {0, 5, 5}, {2, 0, 8}, {2, 2, 2}, {1, STREW_MAX_PIECES, STREW_MAX_PIECES}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        wire.sag = (float)cases[index][0];
        wire.pieces = cases[index][1];
        const list all = place_on(ramp(), with_span(row_of(POLE, straight(30), 30), &wire));
        const list pieces = from_west(of_model(all, CABLE));
        cr_assert_eq(pieces.count, cases[index][2]);
        vector reached = {0, 9, 0};
        for (const instance *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
            expect_close(point_of(piece, (vector){-0.5, 0, 0}), reached, "a joint between pieces");
            reached = point_of(piece, (vector){0.5, 0, 0});
            const double share = reached.x / 30;
            expect_close(reached, (vector){reached.x, 9 + 15 * share - 4 * wire.sag * share * (1 - share), 0}, "sag");
        }
        expect_close(reached, (vector){30, 24, 0}, "the end");
    }
}

Test(spans, one_that_steps_is_level_at_the_lower_socket) {
    strew_kit_span plank = span_of("plank", PLANK);
    plank.sockets = &(strew_socket){NULL, "upper"};
    plank.socket_count = 1;
    plank.steps = true;
    const strew_shape *there_and_back = line_of(PLAN({0, 0}, {4, 0}, {0, 4}));
    const list planks = of_model(place_on(ramp(), with_span(row_of(POST, there_and_back, 9), &plank)), PLANK);
    expect_span(planks, (vector){0, 0.93, 0}, (vector){4, 0.93, 0});
    expect_span(planks, (vector){4, 1.93, 0}, (vector){0, 1.93, 4});
}

// The member's model must run between two stations on the ramp from its point `start` to its point `end`.
static const instance *expect_fit(strew_kit_member member, vector start, vector end) {
    const strew_kit_span span = {.group = group_of("span", &member, 1)};
    strew_layer_def layer = with_span(row_of(POST, line_of(PLAN({0, 0}, {6, 4})), 9), &span);
    layer.choice_count = 0;
    layer.pose.scale = strew_scale_uniform(1.5F, 1.5F);
    const list all = place_on(ramp(), layer);
    cr_assert_eq(all.count, 1);
    expect_close(point_of(all.items, start), (vector){0, 0, 0}, "the start");
    expect_close(point_of(all.items, end), (vector){6, 4, 4}, "the end");
    return all.items;
}

Test(spans, a_model_is_fitted_by_its_bounds_its_pivot_and_its_rotation) {
    expect_fit(member_of(RAIL), (vector){-1.25, 0, 0}, (vector){1.25, 0, 0});
    strew_kit_member panel = member_of(PANEL);
    expect_fit(panel, (vector){1, 0, 0}, (vector){3, 0, 0});
    panel.choice.pivot = (strew_vec3){7, 0.25F, -0.5F};
    panel.choice.scale = strew_scale_uniform(2, 2);
    const instance *fitted = expect_fit(panel, (vector){1, 0.25, -0.5}, (vector){3, 0.25, -0.5});
    cr_expect(fitted->scale.y == 3 && fitted->scale.z == 3);
    panel.choice.rotation_degrees.y = 180;
    expect_fit(panel, (vector){3, 0.25, -0.5}, (vector){1, 0.25, -0.5});

    strew_kit_member beam = member_of(BEAM);
    beam.choice.rotation_degrees.y = 90;
    beam.choice.pivot.x = 0.1F;
    fitted = expect_fit(beam, (vector){0.1, 0, -1}, (vector){0.1, 0, 3});
    cr_expect(fitted->scale.x == 1.5F && fitted->scale.y == 1.5F);
    cr_expect_gt(turned(fitted->rotation, (vector){0, 1, 0}).y, 0.8);
}

Test(spans, a_mirrored_model_still_fills_its_gap) {
    strew_kit_member panel = member_of(PANEL);
    panel.choice.pivot.z = -0.5F;
    panel.choice.scale = (strew_scale){{1, 1, -1}, {1, 1, -1}};
    cr_expect_lt(expect_fit(panel, (vector){1, 0, -0.5}, (vector){3, 0, -0.5})->scale.z, 0);
    panel.choice.scale = (strew_scale){{-1, 1, 1}, {-1, 1, 1}};
    cr_expect_lt(expect_fit(panel, (vector){3, 0, -0.5}, (vector){1, 0, -0.5})->scale.x, 0);
}

Test(spans, one_that_is_vertical_or_has_no_length_is_finite) {
    const strew_curve_def def = {STREW_CURVE_LINE, SPACE({0, 1, 0}, {0, 5, 0}, {0, 2, 0})};
    const list planks = of_model(place(fence_along(curve_of(def), 9)), PLANK);
    expect_span(planks, (vector){0, 1, 0}, (vector){0, 5, 0});
    expect_span(planks, (vector){0, 5, 0}, (vector){0, 2, 0});

    strew_kit_span level = span_of("level", PLANK);
    level.steps = true;
    const list all = place(with_span(row_of(POST, curve_of(def), 9), &level));
    cr_assert_geq(all.count, 3);
    for (const instance *one = all.items; one < all.items + all.count; one++) {
        cr_expect_lt(distance(point_of(one, (vector){1, 1, 1}), origin_of(one)), 2);
        cr_expect_neq(one->scale.x, 0);
    }
}

Test(spans, they_follow_stations_that_alternate) {
    strew_layer_def layer = fence_along(straight(6), 3);
    layer.along.sides = &(double){2};
    layer.along.side_count = 1;
    layer.along.alternate = true;
    const list planks = of_model(place(layer), PLANK);
    expect_span(planks, (vector){0, 0, 2}, (vector){3, 0, -2});
    expect_span(planks, (vector){3, 0, -2}, (vector){6, 0, 2});
}

Test(spans, with_an_exact_step_none_is_longer_than_the_step) {
    strew_layer_def layer = fence_along(circle_of(0, 0, 10), 0);
    layer.along.step = 4;
    const list all = place(layer);
    const list planks = of_model(all, PLANK);
    cr_assert(of_model(all, POST).count == 16 && planks.count == 15);
    for (const instance *plank = planks.items; plank < planks.items + planks.count; plank++) {
        cr_expect_float_eq(plank->scale.x, 20 * sin(0.2), CLOSE);
    }
}
