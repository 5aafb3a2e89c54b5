// Scenes for hand edits: what the brushes make, and edited layers with those that depend on them.
#include "golden.h"

enum { TREES, CONES, GRASS, LAYERS, CHANGED = 12, WEIGHED = 19 };

static strew_world *create_wood(const golden_trial *trial, const strew_ground *ground) {
    const strew_world_def def = world_on(trial, ground);
    strew_world *world;
    check(strew_world_create(&def, &world, &last_error));
    check(strew_world_add_model(world, &(strew_model){.name = "a"}, NULL, &last_error));
    check(strew_world_add_model(world, &(strew_model){.name = "b"}, NULL, &last_error));
    const strew_choice plain = strew_choice_default();
    static const char *const names[LAYERS] = {"trees", "cones", "grass"};
    strew_layer_def layers[LAYERS];
    for (size_t i = 0; i < LAYERS; i++) {
        layers[i] = strew_layer_def_default();
        layers[i].name = names[i];
        layers[i].choices = &plain;
        layers[i].choice_count = 1;
    }
    layers[TREES].density = 0.05;
    layers[TREES].footprint = 0.4f;
    layers[TREES].pose.align = 0.3f;
    layers[CONES].pattern = STREW_PATTERN_CHILDREN;
    layers[CONES].children = (strew_children){names[TREES], {1, 3}, {0.3f, 2.5f}};
    layers[GRASS].density = 0.1;
    layers[GRASS].avoid = &(const strew_proximity){NULL, names[CONES], 0.5f, 2, 0};
    layers[GRASS].avoid_count = 1;
    check(strew_world_add_layers(world, layers, LAYERS, NULL, &last_error));
    return world;
}

// Gives the first few trees each another set of changes.
static void change_trees(const strew_world *world, strew_overlay *overlay) {
    uint64_t ids[CHANGED];
    strew_cursor *cursor;
    check(strew_cursor_create(world, &cursor, &last_error));
    check(strew_cursor_start(cursor, &(strew_request){TREES, strew_region_default(), 1, false}, &last_error));
    strew_instances batch = {.capacity = CHANGED, .ids = ids};
    require(strew_cursor_next(cursor, &batch) && batch.count == CHANGED, "there are trees to change");
    strew_cursor_destroy(cursor);
    for (uint32_t i = 0; i < CHANGED; i++) {
        const strew_edit edit = {ids[i],     (i + 1) * STREW_EDIT_MOVE, {7.3 * i + 2, 3.1, 70 - 5.1 * i},
                                 i % 4 == 0, {0.1f, 0.7f, 0, 2},        {1.5f, 2, 3},
                                 1};
        check(strew_overlay_apply(overlay, &edit, 1, &last_error));
    }
}

static strew_world *create_edited(const strew_world *world) {
    static const strew_xz path[] = {{10, 12}, {60.3, 20}, {40, 60.7}};
    strew_overlay *overlay;
    size_t erased, added;
    check(strew_overlay_create(NULL, 0, NULL, &overlay, &last_error));
    check(
        strew_overlay_erase(overlay, world, TREES, &(strew_brush){path, 2, 7.5, 0.8f, 1, false}, &erased, &last_error));
    check(strew_overlay_paint(overlay, world, TREES, &(strew_brush){path + 1, 2, 3.3, 0.9f, 2, false}, &added,
                              &last_error));
    require(erased > 0 && added > 0, "both brushes leave their marks");
    change_trees(world, overlay);
    strew_layer_edits edits = {.layer = TREES};
    edits.edits = strew_overlay_edits(overlay, &edits.edit_count);
    strew_world *edited;
    check(strew_world_revise(world, &(strew_revision){.edits = &edits, .edited_layer_count = 1}, &edited, &last_error));
    strew_overlay_destroy(overlay);
    return edited;
}

void play_edit_scenes(golden_trial *trial) {
    strew_ground *ground;
    check(strew_heightfield_create(&(strew_heightfield_def){.posts = input_posts()}, &ground, &last_error));
    strew_world *plain = create_wood(trial, ground);
    strew_world *world = create_edited(plain);
    strew_cursor *cursor;
    check(strew_cursor_create(world, &cursor, &last_error));
    play_layer(trial, cursor, TREES, false);
    play_layer(trial, cursor, TREES, true);
    end_scene(trial, "hand edits");
    play_layer(trial, cursor, CONES, false);
    play_layer(trial, cursor, GRASS, false);
    end_scene(trial, "around hand edits");
    strew_cursor_destroy(cursor);

    float weights[WEIGHED * WEIGHED];
    check(strew_world_weigh(world, GRASS, (strew_region){-3, 1, 80.1, 70}, WEIGHED, WEIGHED, weights, &last_error));
    digest_floats(&trial->hash, weights, COUNT_OF(weights));
    end_scene(trial, "a raster of weights");

    play_pack(trial, world, strew_region_default());
    strew_world_destroy(world);
    strew_world_destroy(plain);
    strew_ground_destroy(ground);
}
