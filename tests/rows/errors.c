// Rows and kits that are refused, and what the message names.
#include "rows/rows.h"

// Each check changes one thing in a sound layer.
static strew_layer_def layer;
static strew_kit_member members[2];
static strew_kit_part parts[2];
static strew_kit_span span;
static strew_socket sockets[2];

static void start_afresh(void) {
    parts[0] = part_of("arm", ARM, (strew_socket){NULL, "left"});
    parts[1] = part_of("lamp", LAMP, (strew_socket){"arm"});
    members[0] = member_of(LAMP);
    members[1] = member_of(CABLE);
    parts[1].group.members = &members[0];
    sockets[0] = sockets[1] = (strew_socket){NULL, "right"};
    span = (strew_kit_span){{"wires", &members[1], 1}, sockets, 2};
    layer = row_of(POLE, straight(100), 10);
    layer.along.kit = (strew_kit){parts, 2, &span, 1};
}

TestSuite(errors, .init = start_afresh);

static void expect_refusal(strew_status status, const char *cause) {
    strew_world *world = world_of(world_on(flat_ground()), NULL, 0);
    strew_error error = {0};
    cr_expect_eq(strew_world_add_layer(world, &layer, NULL, &error), status, "%s: %s", cause, error.message);
    cr_expect(strstr(error.message, cause) && strstr(error.message, "row"), "%s: %s", cause, error.message);
    cr_expect_eq(strew_world_describe(world).layer_count, 0);
    start_afresh();
}

static void expect_fault(size_t group, size_t joint, const char *cause) {
    strew_along_fault fault = {77, 77};
    cr_expect_neq(strew_world_check_along(world_of(world_on(flat_ground()), NULL, 0), &layer, &fault, NULL), STREW_OK);
    cr_expect(fault.group == group && fault.joint == joint, "%s: %zu, %zu", cause, fault.group, fault.joint);
    expect_refusal(STREW_INVALID, cause);
}

Test(errors, the_layer_that_they_start_from_is_sound) {
    cr_expect_eq(place(layer).count, 11 * 3 + 10 * 2);
}

Test(errors, of_a_row) {
    layer.along.shape = NULL;
    expect_refusal(STREW_INVALID, "shape");
    layer.along.shape = shape_of(&(strew_figure){STREW_FIGURE_POINT, PLAN({1, 1})}, 1);
    expect_refusal(STREW_INVALID, "shape");
    layer.along.every = 0;
    expect_refusal(STREW_INVALID, "every");
    layer.along.count = 5;
    expect_refusal(STREW_INVALID, "count");
    layer.along.every = NAN;
    expect_refusal(STREW_INVALID, "nan");
    layer.along.every = -1;
    expect_refusal(STREW_INVALID, "-1");
    layer.along.start_margin = -2;
    expect_refusal(STREW_INVALID, "margin");
    layer.along.start_margin = layer.along.end_margin = 50;
    expect_refusal(STREW_INVALID, "margins");
    layer = fence_along(line_of(PLAN({0, 0}, {7, 0}, {7, 20})), 0);
    layer.along.count = 2;
    expect_refusal(STREW_INVALID, "too few");
    layer.along.jitter = INFINITY;
    expect_refusal(STREW_INVALID, "jitter");
    layer.along.wobble_degrees.z = 181;
    expect_refusal(STREW_INVALID, "181");
    layer.along.corner_degrees = 181;
    expect_refusal(STREW_INVALID, "corner");
    layer.along.up = (strew_up)3;
    expect_refusal(STREW_INVALID, "up");
    layer.along.sides = &(double){NAN};
    layer.along.side_count = 1;
    expect_refusal(STREW_INVALID, "side");
    layer.choice_count = 0;
    layer.along.kit = (strew_kit){0};
    expect_refusal(STREW_INVALID, "no models");
}

Test(errors, past_a_limit) {
    layer.along.shape = straight(1e6);
    layer.along.every = 0.001;
    expect_refusal(STREW_TOO_LARGE, "stations");
    layer.along.shape = straight(1e6);
    layer.along.every = 1e6;
    expect_refusal(STREW_INVALID, "20000");
    span.pieces = STREW_MAX_PIECES + 1;
    expect_refusal(STREW_TOO_LARGE, "pieces");
    span.pieces = STREW_MAX_PIECES;
    span.sockets = zeroed(64, sizeof(strew_socket));
    span.socket_count = 64;
    expect_refusal(STREW_TOO_LARGE, "4096");
}

Test(errors, of_a_kit_say_where_they_are) {
    parts[0].on.joint = "middle";
    expect_fault(0, 0, "middle");
    parts[1].on.part = "mast";
    expect_fault(1, 0, "mast");
    parts[1].on.joint = "left";
    expect_fault(1, 0, "left");
    parts[1].own_joint = "hook";
    expect_fault(1, 1, "hook");
    sockets[1].joint = "rigth";
    expect_fault(2, 1, "rigth");
    parts[1].on.part = "lamp";
    expect_fault(1, SIZE_MAX, "lamp");
    parts[1].freedom = STREW_FREEDOM_AXIS;
    parts[1].axis = (strew_vec3){0};
    expect_fault(1, SIZE_MAX, "axis");
    members[0].choice.model = MODEL_COUNT;
    expect_fault(1, SIZE_MAX, "model");
    members[0].choice.weight = 0;
    expect_fault(1, SIZE_MAX, "weigh");
    members[0].choice.pivot.x = NAN;
    expect_fault(1, SIZE_MAX, "pivot");
    members[0].joints = &(strew_joint){"hook", {0, INFINITY, 0}};
    members[0].joint_count = 1;
    parts[1].own_joint = "hook";
    expect_fault(1, 1, "joint");
    members[1].choice.rotation_degrees.y = 45;
    expect_fault(2, SIZE_MAX, "wires");
    span.sag = NAN;
    expect_fault(2, SIZE_MAX, "sag");
}

Test(errors, of_parts_that_are_on_each_other_and_of_picks_and_switches) {
    parts[0].on = (strew_socket){"lamp"};
    expect_refusal(STREW_INVALID, "mounted on itself");
    const strew_pick picks[] = {{"gate", "lamp"}, {"lamp", "torch"}, {NULL, "tower"}, {"lamp", "lamp", 0, 7}};
    const char *const causes[] = {"gate", "torch", "tower", "figure"};
    for (size_t index = 0; index < COUNT_OF(picks); index++) {
        layer.along.picks = &picks[index];
        layer.along.pick_count = 1;
        expect_refusal(STREW_INVALID, causes[index]);
    }
    layer.along.switches = &(strew_switch){"lamp", "torch"};
    layer.along.switch_count = 1;
    expect_refusal(STREW_INVALID, "torch");
}
