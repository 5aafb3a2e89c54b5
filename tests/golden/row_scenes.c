// Scenes for rows along curves. One world holds them all, and each layer is a scene.
#include "golden.h"

enum { POLE, CABLE, POST, PLANK, MODELS };
enum { AVENUE, IN_SPACE, FENCE, POLES, LAYERS };

static const char *const model_names[MODELS] = {"pole", "cable", "post", "plank"};
static const char *const names[LAYERS] = {"rows on two sides", "a row in space", "a fence with a gate",
                                          "parts and sagging spans"};

static strew_kit_member member_of(uint32_t model, strew_role role) {
    strew_kit_member member = strew_kit_member_default();
    member.name = model_names[model];
    member.choice.model = model;
    member.role = role;
    return member;
}

static void add_fence(strew_world *world, strew_layer_def layer, const strew_shape *road) {
    const strew_kit_member posts[] = {member_of(POST, STREW_ROLE_ORDINARY), member_of(POLE, STREW_ROLE_CORNER)};
    const strew_kit_member boards[] = {member_of(PLANK, STREW_ROLE_ORDINARY), member_of(CABLE, STREW_ROLE_PICKED)};
    strew_kit_part post = strew_kit_part_default();
    post.group = (strew_kit_group){.name = "posts", .members = posts, .member_count = 2};
    const strew_kit_span span = {.group = {.name = "boards", .members = boards, .member_count = 2}, .steps = true};
    layer.choice_count = 0;
    layer.along.kit = (strew_kit){&post, 1, &span, 1};
    layer.along.picks = &(const strew_pick){"boards", "cable", -3, 0};
    layer.along.pick_count = 1;
    layer.avoid = &(const strew_proximity){road, NULL, 0.6f, 0, 0};
    layer.avoid_count = 1;
    check(strew_world_add_layer(world, &layer, NULL, &last_error));
}

static void add_poles(strew_world *world, strew_layer_def layer) {
    const strew_kit_member tops[] = {member_of(POST, STREW_ROLE_ORDINARY), member_of(PLANK, STREW_ROLE_ORDINARY)};
    const strew_kit_member cable = member_of(CABLE, STREW_ROLE_ORDINARY);
    strew_kit_part parts[] = {strew_kit_part_default(), strew_kit_part_default()};
    parts[0].group = (strew_kit_group){.name = "mast", .members = tops, .member_count = 1};
    parts[0].on.joint = "left";
    parts[0].own_joint = "lower";
    parts[0].freedom = STREW_FREEDOM_ALL;
    parts[1].group = (strew_kit_group){.name = "vane", .members = tops, .member_count = 2};
    parts[1].on = (strew_socket){"mast", "top"};
    parts[1].freedom = STREW_FREEDOM_AXIS;
    const strew_socket sockets[] = {{NULL, "right"}, {"vane", NULL}};
    const strew_kit_span wires = {{.name = "wires", .members = &cable, .member_count = 1}, sockets, 2, 0.7f, 0, 0, 0};
    layer.along.kit = (strew_kit){parts, 2, &wires, 1};
    layer.along.up = STREW_UP_GROUND;
    layer.pose.scale = strew_scale_uniform(0.8f, 1.2f);
    check(strew_world_add_layer(world, &layer, NULL, &last_error));
}

static void add_layers(strew_world *world, const strew_shape *road, const strew_shape *loop, const strew_shape *field) {
    const strew_choice pole = strew_choice_default();
    const strew_shape *shapes[LAYERS] = {road, loop, field, road};
    strew_layer_def layers[LAYERS];
    for (size_t i = 0; i < LAYERS; i++) {
        layers[i] = strew_layer_def_along(shapes[i]);
        layers[i].name = names[i];
        layers[i].choices = &pole;
        layers[i].choice_count = 1;
        layers[i].along.every = 2.7;
    }
    layers[AVENUE].along.sides = (const double[]){3, -4.5};
    layers[AVENUE].along.side_count = 2;
    layers[AVENUE].along.start_margin = 5;
    layers[AVENUE].along.jitter = 0.8f;
    layers[AVENUE].along.wobble_degrees = (strew_vec3){4, 40, 7};
    layers[IN_SPACE].along.up = STREW_UP_CURVE;
    layers[IN_SPACE].along.quarter_turns[0] = 1;
    check(strew_world_add_layers(world, layers, FENCE, NULL, &last_error));
    add_fence(world, layers[FENCE], road);
    add_poles(world, layers[POLES]);
}

static strew_shape *create_curve_shape(strew_curve_kind kind, bool closed, bool draped, strew_curve **curve) {
    const strew_xyz points[] = {{10, 45, 12}, {90.3, 60, 20}, {70, 42, 80.7}, {45, 70, 50}, {15, 50, 70}};
    const strew_curve_def def = {
        .kind = kind, .points = points, .point_count = COUNT_OF(points), .closed = closed, .draped = draped};
    check(strew_curve_create(&def, curve, &last_error));
    const strew_figure figure = {.kind = STREW_FIGURE_CURVE, .curve = *curve};
    strew_shape *shape;
    check(strew_shape_create(&(strew_shape_def){.figures = &figure, .figure_count = 1}, &shape, &last_error));
    return shape;
}

void play_row_scenes(golden_trial *trial) {
    strew_curve *curves[3];
    strew_shape *shapes[] = {create_curve_shape(STREW_CURVE_SMOOTH, false, true, &curves[0]),
                             create_curve_shape(STREW_CURVE_SMOOTH, true, false, &curves[1]),
                             create_curve_shape(STREW_CURVE_LINE, true, true, &curves[2])};
    strew_ground *ground;
    check(strew_heightfield_create(&(strew_heightfield_def){.posts = input_posts()}, &ground, &last_error));
    const strew_world_def def = world_on(trial, ground);
    strew_world *world;
    check(strew_world_create(&def, &world, &last_error));
    strew_mesh *meshes[MODELS];
    for (size_t i = 0; i < MODELS; i++) {
        check(strew_builtin_create(model_names[i], NULL, &meshes[i], &last_error));
        const strew_model model = {.name = model_names[i], .mesh = meshes[i]};
        check(strew_world_add_model(world, &model, NULL, &last_error));
    }
    add_layers(world, shapes[0], shapes[1], shapes[2]);

    strew_cursor *cursor;
    check(strew_cursor_create(world, &cursor, &last_error));
    for (uint32_t layer = 0; layer < LAYERS; layer++) {
        play_layer(trial, cursor, layer, false);
        end_scene(trial, names[layer]);
    }

    strew_cursor_destroy(cursor);
    play_pack(trial, world, strew_region_default());
    strew_world_destroy(world);
    strew_ground_destroy(ground);
    for (size_t i = 0; i < MODELS; i++) {
        strew_mesh_destroy(meshes[i]);
    }
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        strew_shape_destroy(shapes[i]);
        strew_curve_destroy(curves[i]);
    }
}
