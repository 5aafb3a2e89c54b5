// Scenes for layers that mind their surroundings and each other. One world holds them all, and each layer is a scene.
#include "golden.h"

enum { SPACED, SIZED, AVOIDING, INSIDE, NEARBY, CHILDREN, POINTS, FLOATING, LAYERS };

static const char *const names[LAYERS] = {"spacing",  "radii and niches",  "avoid",   "inside", "nearby",
                                          "children", "points and facing", "floating"};

static strew_shape *create_shape(const strew_figure *figures, size_t count) {
    strew_shape *shape;
    check(strew_shape_create(&(strew_shape_def){.figures = figures, .figure_count = count}, &shape, &last_error));
    return shape;
}

static void add_layers(strew_world *world, const strew_shape *field, const strew_shape *stones) {
    const strew_choice plain = strew_choice_default();
    const strew_niche low = {strew_band_default(), {-99, 5, 0, 9}, NULL, 0};
    strew_choice species[] = {plain, plain};
    species[0].radius = 0.7f;
    species[1].radius = 1.1f;
    species[1].niche = &low;
    strew_layer_def layers[LAYERS];
    for (size_t i = 0; i < LAYERS; i++) {
        layers[i] = strew_layer_def_default();
        layers[i].name = names[i];
        layers[i].choices = &plain;
        layers[i].choice_count = 1;
        layers[i].water.use = i == SPACED ? STREW_WATER_AVOID : STREW_WATER_IGNORE;
        layers[i].density = i == CHILDREN || i == POINTS ? 0 : 0.06;
    }
    layers[SPACED].spacing = 2.3f;
    layers[SIZED].density = 0.17;
    layers[SIZED].choices = species;
    layers[SIZED].choice_count = COUNT_OF(species);
    layers[SIZED].pose.scale = strew_scale_uniform(0.8f, 1.1f);
    layers[AVOIDING].avoid = (const strew_proximity[]){{NULL, names[SPACED], 0.9f, 1.7f, 0}, {field, NULL, 1.5f, 4, 0}};
    layers[AVOIDING].avoid_count = 2;
    layers[INSIDE].inside = &(const strew_proximity){field, NULL, 0.5f, 6, 0};
    layers[INSIDE].inside_count = 1;
    layers[INSIDE].edge_scale = 0.3f;
    layers[NEARBY].nearby = &(const strew_proximity){NULL, names[POINTS], 7, 20, 0.1f};
    layers[NEARBY].nearby_count = 1;
    layers[CHILDREN].pattern = STREW_PATTERN_CHILDREN;
    layers[CHILDREN].children = (strew_children){names[INSIDE], {1, 4}, {0.3f, 2.5f}};
    layers[POINTS].pattern = STREW_PATTERN_POINTS;
    layers[POINTS].points = stones;
    layers[POINTS].face = field;
    layers[FLOATING].water = (strew_water_rule){STREW_WATER_FLOAT, 0.5f, 2};
    check(strew_world_add_layers(world, layers, LAYERS, NULL, &last_error));
}

void play_layer(golden_trial *trial, strew_cursor *cursor, uint32_t layer, bool rejected) {
    static batch_room room;
    static uint8_t reasons[BATCH_CAPACITY];
    strew_instances instances = batch_columns(&room);
    instances.reasons = reasons;
    check(strew_cursor_start(cursor, &(strew_request){layer, strew_region_default(), 1, rejected}, &last_error));
    while (strew_cursor_next(cursor, &instances)) {
        digest_instances(&trial->hash, &instances);
        for (size_t i = 0; rejected && i < instances.count; i++) {
            digest_integer(&trial->hash, (uint64_t)strew_reason_name((strew_reason)reasons[i])[0]);
        }
    }
    require(strew_cursor_tally(cursor).placed >= 2, "every layer places instances");
}

void play_layer_scenes(golden_trial *trial) {
    const strew_xz corners[] = {{10, 12}, {90.3, 20}, {70, 80.7}, {45, 50}, {15, 70}};
    strew_figure points[COUNT_OF(corners)];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        points[i] = (strew_figure){STREW_FIGURE_POINT, &corners[i], 1, 0, NULL};
    }
    strew_shape *field = create_shape(&(strew_figure){STREW_FIGURE_POLYGON, corners + 1, 4, 0, NULL}, 1);
    strew_shape *stones = create_shape(points, COUNT_OF(points));
    strew_ground *ground;
    check(strew_heightfield_create(&(strew_heightfield_def){.posts = input_posts()}, &ground, &last_error));
    strew_world_def def = world_on(trial, ground);
    def.water_level = -1;
    strew_world *world;
    check(strew_world_create(&def, &world, &last_error));
    check(strew_world_add_model(world, &(strew_model){.name = "a"}, NULL, &last_error));
    add_layers(world, field, stones);

    strew_cursor *cursor;
    check(strew_cursor_create(world, &cursor, &last_error));
    for (uint32_t layer = 0; layer < LAYERS; layer++) {
        play_layer(trial, cursor, layer, false);
        end_scene(trial, names[layer]);
    }
    play_layer(trial, cursor, AVOIDING, true);
    end_scene(trial, "rejected candidates");

    strew_cursor_destroy(cursor);
    play_pack(trial, world, strew_region_default());
    strew_world_destroy(world);
    strew_ground_destroy(ground);
    strew_shape_destroy(stones);
    strew_shape_destroy(field);
}
