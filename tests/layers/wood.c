#include "wood.h"

strew_layer_def named_layer(const char *name, double density, float spacing) {
    strew_layer_def layer = plain_layer(density);
    layer.name = name;
    layer.spacing = spacing;
    return layer;
}

strew_choice *choices_for(strew_layer_def *layer, size_t count) {
    strew_choice *choices = zeroed(count, sizeof *choices);
    for (uint32_t index = 0; index < count; index++) {
        choices[index] = strew_choice_default();
        choices[index].model = index;
    }
    layer->choices = choices;
    layer->choice_count = count;
    return choices;
}

const strew_proximity *proximity(strew_proximity given) {
    strew_proximity *copy = zeroed(1, sizeof *copy);
    *copy = given;
    return copy;
}

strew_shape *shape_of(strew_figure_kind kind, const strew_xz *points, size_t count, double radius) {
    strew_shape **shape = zeroed(1, sizeof(strew_shape *));
    MUST(strew_shape_create(&(strew_shape_def){"shape", &(strew_figure){kind, points, count, radius}, 1}, shape,
                            &error));
    return *shape;
}

strew_shape *disc(double x, double z, double radius) {
    return shape_of(STREW_FIGURE_CIRCLE, &(strew_xz){x, z}, 1, radius);
}

strew_world *world_of(strew_world_def def, const strew_layer_def *layers, size_t count) {
    strew_world *world = world_with(def, NULL, 0);
    MUST(strew_world_add_layers(world, layers, count, NULL, &error));
    return world;
}

list collect_layer(const strew_world *world, uint32_t layer, strew_region region) {
    return collect(world, (strew_request){layer, region, 1}, 500);
}

double nearest_in(list others, const instance *it) {
    double nearest = INFINITY;
    for (const instance *other = others.items; other != others.items + others.count; other++) {
        const double square = (other->x - it->x) * (other->x - it->x) + (other->z - it->z) * (other->z - it->z);
        nearest = other->id != it->id && square < nearest ? square : nearest;
    }
    return sqrt(nearest);
}

static strew_layer_def random_trees(strew_region region) {
    strew_layer_def trees = named_layer("trees", uniform(0.02, 0.06), 1);
    strew_niche *niches = zeroed(2, sizeof *niches);
    niches[0] = (strew_niche){strew_band_default(), {-1, 6, 3, 0}};
    niches[1] = (strew_niche){{0, 30, 0, 5}, {-99, 1, 0, 3}};
    strew_choice *choices = choices_for(&trees, 2);
    for (size_t index = 0; index < 2; index++) {
        choices[index].niche = &niches[index];
        choices[index].radius = (float)uniform(0.2, 1.2);
        choices[index].scale = strew_scale_uniform(0.3F, 1);
    }
    strew_solid boulder = strew_solid_default();
    boulder.position.x = region.min_x + 50;
    boulder.position.z = region.min_z + 50;
    boulder.size = (strew_vec3){15, 40, 15};
    strew_obstacles **obstacles = zeroed(1, sizeof(strew_obstacles *));
    MUST(strew_obstacles_create(&boulder, 1, NULL, obstacles, &error));
    trees.obstacles = *obstacles;
    trees.avoid = proximity((strew_proximity){.layer = "rocks", 2, 2});
    trees.avoid_count = 1;
    trees.edge_scale = 0.4F;
    trees.footprint = 0.3F;
    return trees;
}

wood random_wood(void) {
    wood made = {.world = random_scene(STREW_PATTERN_RANDOM).world};
    made.world.water_level = -6;
    const strew_region region = strew_ground_describe(made.world.ground).region;
    const double x = region.min_x;
    const double z = region.min_z;

    strew_layer_def *grass = &made.layers[0];
    strew_proximity *avoided = zeroed(3, sizeof *avoided);
    avoided[0] = (strew_proximity){.layer = "mushrooms", 0.3F};
    avoided[1] = (strew_proximity){.layer = "rocks", 1, 1};
    avoided[2] = (strew_proximity){
        shape_of(STREW_FIGURE_LINE, (strew_xz[]){{x, z}, {x + 40, z + 30}, {x + 90, z}}, 3, 0), NULL, 1, 2};
    *grass = named_layer("grass", 0, (float)uniform(0.6, 1));
    grass->avoid = avoided;
    grass->avoid_count = 3;
    grass->inside = proximity((strew_proximity){disc(x + 40, z + 40, 38), NULL, 1, 5});
    grass->inside_count = 1;

    strew_layer_def *mushrooms = &made.layers[1];
    *mushrooms = named_layer("mushrooms", 0, 0);
    mushrooms->pattern = STREW_PATTERN_CHILDREN;
    mushrooms->children = (strew_children){"trees", {0, 9}, {0.5F, (float)uniform(1, 6)}};
    mushrooms->face = avoided[2].shape;

    made.layers[2] = random_trees(region);
    made.layers[3] = named_layer("rocks", 0.01, 0);
    made.layers[4] = named_layer("bushes", 0.4, 0.5F);
    made.layers[4].nearby = proximity((strew_proximity){.layer = "trees", 1, 3, 0.1F});
    made.layers[4].nearby_count = 1;
    return made;
}
