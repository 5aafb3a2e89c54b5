// Scenes for shapes, and for the masks of clumps and landforms.
#include "golden.h"

static const strew_xz outer[] = {{3.1, 2.7}, {70.3, 9.1}, {81.9, 44.4}, {50.2, 30.6}, {61.7, 80.3}, {8.8, 66.6}};
static const strew_xz hole[] = {{20.1, 20.2}, {33.3, 24.9}, {25.7, 41.1}};
static const strew_xz road[] = {{-5.5, 90.1}, {40.4, 50.5}, {110.7, 61.3}, {95.2, 12.9}};

static const strew_figure figures[] = {
    {STREW_FIGURE_POLYGON, outer, COUNT_OF(outer), 0, NULL}, {STREW_FIGURE_HOLE, hole, COUNT_OF(hole), 0, NULL},
    {STREW_FIGURE_CIRCLE, &outer[2], 1, 17.3, NULL},         {STREW_FIGURE_CIRCLE, &road[3], 1, 21.1, NULL},
    {STREW_FIGURE_LINE, road, COUNT_OF(road), 0, NULL},      {STREW_FIGURE_POINT, hole, 1, 0, NULL}};

static strew_shape *create_shape(void) {
    strew_shape *shape;
    check(strew_shape_create(&(strew_shape_def){.figures = figures, .figure_count = COUNT_OF(figures)}, &shape,
                             &last_error));
    return shape;
}

static void play_distances(golden_trial *trial) {
    strew_shape *shape = create_shape();
    for (int i = 0; i < 400; i++) {
        digest_double(&trial->hash, strew_shape_distance(shape, i * 37 % 131 - 9.5, i * 53 % 107 - 7.25));
    }
    strew_shape_destroy(shape);
    end_scene(trial, "shape distances");
}

// A layer under the mask, so that it is read at every width.
static void play_mask(golden_trial *trial, const char *name, const strew_ground *ground, const strew_mask_def *def) {
    strew_mask *mask;
    check(strew_mask_create(def, &mask, &last_error));
    const strew_world_def world_def = world_on(trial, ground);
    const strew_choice choice = strew_choice_default();
    strew_layer_def layer = strew_layer_def_default();
    layer.name = name;
    layer.choices = &choice;
    layer.choice_count = 1;
    layer.density = 0.1;
    layer.masks = (const strew_mask *const *)&mask;
    layer.mask_count = 1;
    layer.edge_scale = 0.25F; // puts the weight's own bits into the instances

    strew_world *world;
    strew_cursor *cursor;
    static batch_room room;
    strew_instances instances = batch_columns(&room);
    const strew_request request = strew_request_default();
    check(strew_world_create(&world_def, &world, &last_error));
    check(strew_world_add_model(world, &(strew_model){.name = "model"}, NULL, &last_error));
    check(strew_world_add_layer(world, &layer, NULL, &last_error));
    check(strew_cursor_create(world, &cursor, &last_error));
    check(strew_cursor_start(cursor, &request, &last_error));
    while (strew_cursor_next(cursor, &instances)) {
        digest_instances(&trial->hash, &instances);
    }
    strew_cursor_destroy(cursor);
    play_pack(trial, world, strew_region_default());
    strew_world_destroy(world);
    strew_mask_destroy(mask);
    end_scene(trial, name);
}

void play_shape_scenes(golden_trial *trial) {
    play_distances(trial);

    strew_ground *ground;
    check(strew_heightfield_create(&(strew_heightfield_def){.posts = input_posts()}, &ground, &last_error));
    strew_mask_def def = strew_mask_def_default();
    def.clumps = (strew_clumps){.every = 17, .radius = 3, .fade = 7, .seed = 5};
    play_mask(trial, "clumps", ground, &def);
    def = strew_mask_def_default();
    def.landform = (strew_landform){ground, STREW_LANDFORM_ASPECT, 0, 70};
    play_mask(trial, "aspect", ground, &def);
    def.landform = (strew_landform){ground, STREW_LANDFORM_CURVATURE, 7, 0};
    def.range = (strew_range){-1, 1};
    play_mask(trial, "curvature", ground, &def);
    strew_ground_destroy(ground);
}
