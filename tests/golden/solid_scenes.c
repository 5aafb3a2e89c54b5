// Scenes for obstacles and the surface pattern, on a tree's mesh among boulders.
#include "golden.h"

typedef struct solid_scene {
    const char *name;
    strew_pattern pattern;
    float density;
    float spacing, radius, footprint;
    strew_faces faces;
    bool has_obstacles, rejected;
    strew_collider collider;
} solid_scene;

enum { SOLIDS = 30 };

static strew_obstacles *create_obstacles(const strew_mesh *mesh) {
    strew_solid solids[SOLIDS];
    for (int at = 0; at < SOLIDS; at++) {
        const float turn = (float)(at * 47);
        solids[at] = (strew_solid){.kind = (strew_solid_kind)(at % 3),
                                   .position = {4093 + at * 5 % 7, at % 11, at * 3 % 5 - 2},
                                   .rotation_degrees = {turn, 2 * turn, -turn},
                                   .size = {at % 6 == 2 ? -1.5F : 1.5F, 0.75F, 2},
                                   .radius = 0.7F,
                                   .mesh = mesh};
    }
    strew_obstacles *obstacles;
    check(strew_obstacles_create(solids, SOLIDS, NULL, &obstacles, &last_error));
    return obstacles;
}

static void play(golden_trial *trial, const solid_scene *scene, const strew_ground *ground,
                 const strew_obstacles *obstacles) {
    const strew_world_def def = world_on(trial, ground);
    strew_choice choice = strew_choice_default();
    choice.radius = scene->radius;
    strew_layer_def layer = strew_layer_def_default();
    layer.name = "golden";
    layer.choices = &choice;
    layer.choice_count = 1;
    layer.pattern = scene->pattern;
    layer.density = (double)scene->density;
    layer.spacing = scene->spacing;
    layer.faces = scene->faces;
    layer.pose.scale = strew_scale_uniform(0.5F, 1.5F);
    layer.pose.align = 1;
    layer.footprint = scene->footprint;
    layer.obstacles = scene->has_obstacles ? obstacles : NULL;
    layer.collider = scene->collider;
    strew_request request = strew_request_default();
    request.rejected = scene->rejected;

    const strew_model model = {.name = "peg", .bounds = {{-0.1F, 0, -0.2F}, {0.1F, 0.8F, 0.2F}}};
    strew_world *world;
    strew_cursor *cursor;
    check(strew_world_create(&def, &world, &last_error));
    check(strew_world_add_model(world, &model, NULL, &last_error));
    check(strew_world_add_layer(world, &layer, NULL, &last_error));
    check(strew_cursor_create(world, &cursor, &last_error));
    check(strew_cursor_start(cursor, &request, &last_error));
    static batch_room batch;
    size_t count = 0;
    for (strew_instances instances = batch_columns(&batch); strew_cursor_next(cursor, &instances);) {
        digest_instances(&trial->hash, &instances);
        count += instances.count;
    }
    require(count > 20, "a scene on a mesh has instances");
    strew_cursor_destroy(cursor);
    play_pack(trial, world, strew_region_default());
    strew_world_destroy(world);
    end_scene(trial, scene->name);
}

void play_solid_scenes(golden_trial *trial) {
    static const solid_scene scenes[] = {
        {"obstacles, box", STREW_PATTERN_RANDOM, 40, .has_obstacles = true},
        {"obstacles, sphere", STREW_PATTERN_RANDOM, 40, .has_obstacles = true, .collider = STREW_COLLIDER_SPHERE},
        {"surface", STREW_PATTERN_SURFACE, 10, .faces = {{0, 180}, 0}},
        {"surface, walls", STREW_PATTERN_SURFACE, 10, .faces = {{60, 120}, 0}},
        {"surface, no headroom", STREW_PATTERN_SURFACE, 10, .faces = {{0, 180}, 2}, .rejected = true},
        {"surface, spacing", STREW_PATTERN_SURFACE, .spacing = 0.7F, .faces = {{0, 180}, 2}},
        {"surface, radii and density", STREW_PATTERN_SURFACE, 1, .radius = 0.25F, .faces = {{0, 180}, 0}},
        {"surface, sunk", STREW_PATTERN_SURFACE, .spacing = 0.5F, .footprint = 0.2F, .faces = {{0, 70}, 0}},
    };
    strew_mesh *boulder;
    strew_mesh *tree;
    check(strew_builtin_create("rock", NULL, &boulder, &last_error));
    check(strew_builtin_create("pine", NULL, &tree, &last_error));
    strew_mesh_ground_def def = strew_mesh_ground_def_default();
    def.mesh = tree;
    def.origin.x = 4096;
    strew_ground *ground;
    check(strew_mesh_ground_create(&def, &ground, &last_error));
    strew_obstacles *obstacles = create_obstacles(boulder);
    for (size_t at = 0; at < COUNT_OF(scenes); at++) {
        play(trial, &scenes[at], ground, obstacles);
    }
    strew_obstacles_destroy(obstacles);
    strew_ground_destroy(ground);
    strew_mesh_destroy(tree);
    strew_mesh_destroy(boulder);
}
