// Avoiding, staying inside and gathering near shapes and other layers.
#include "wood.h"

static const strew_region plot = {4060, -40, 4140, 40};

Test(neighbours, a_layer_is_avoided_exactly_whatever_the_order_and_the_border) {
    for (int trial = 0; trial < 6; trial++) {
        const float distance = (float)uniform(0.2, 2);
        strew_layer_def layers[] = {named_layer("grass", trial % 2 ? 0.05 : 2, 0),
                                    named_layer("rocks", trial % 2 ? 0.3 : 0.02, 0)};
        const list all = scatter_layer(flat_ground(), layers[0], plot);
        layers[0].avoid = proximity((strew_proximity){.layer = "rocks", distance});
        layers[0].avoid_count = 1;
        const strew_world *world = world_of(world_on(flat_ground()), layers, 2);
        const list rocks = collect_layer(world, 1, (strew_region){4050, -50, 4150, 50});
        list expected = {0};
        for (instance *it = all.items; it != all.items + all.count; it++) {
            append_list(&expected, (list){.items = it, .count = nearest_in(rocks, it) >= distance});
        }
        const list grass = collect_layer(world, 0, plot);
        cr_assert(grass.count < all.count && is_same(by_id(grass), by_id(expected)));
        cr_assert_eq(grass.tally.rejected[STREW_REASON_AVOID], all.count - grass.count);
        cr_assert(is_subset(collect(world, (strew_request){0, plot, 0.3F}, 99), grass), "thinned rocks still count");
    }
}

static strew_layer_def layer_at_points(const char *name, const strew_shape *points) {
    strew_layer_def layer = named_layer(name, 0, 0);
    layer.pattern = STREW_PATTERN_POINTS;
    layer.points = points;
    return layer;
}

Test(neighbours, a_rock_just_over_a_border_and_one_on_the_last_tick_are_avoided) {
    const double places[] = {16.01, 32 - 1.0 / 4096};
    for (size_t trial = 0; trial < COUNT_OF(places); trial++) {
        strew_layer_def layers[] = {
            layer_at_points("rock", shape_of(STREW_FIGURE_POINT, &(strew_xz){places[trial], 8}, 1, 0)),
            named_layer("grass", 30, 0)};
        layers[1].avoid = proximity((strew_proximity){.layer = "rock", 3});
        layers[1].avoid_count = 1;
        strew_world_def def = world_on(flat_ground());
        def.region = (strew_region){0, 0, 32, 16};
        const strew_world *world = world_of(def, layers, 2);
        const list rock = collect_layer(world, 0, strew_region_default());
        cr_assert_eq(rock.count, 1);
        const double nearest =
            nearest_in(collect_layer(world, 1, strew_cell_region((strew_cell){(int64_t)trial, 0}, 16)), rock.items);
        cr_assert(nearest >= 3 && nearest < 3.1);
    }
}

Test(neighbours, adding_a_disc_to_avoid_takes_only_what_it_covers) {
    strew_layer_def layer = named_layer("trees", 0, 1);
    const list before = scatter_layer(flat_ground(), layer, plot);
    layer.avoid = proximity((strew_proximity){disc(4096, 3, 10), NULL, 2});
    layer.avoid_count = 1;
    list expected = {0};
    for (instance *it = before.items; it != before.items + before.count; it++) {
        append_list(&expected, (list){.items = it, .count = hypot(it->x - 4096, it->z - 3) >= 12});
    }
    cr_assert(expected.count < before.count && is_same(scatter_layer(flat_ground(), layer, plot), expected));
}

static double clamped(double value) {
    return fmax(0, fmin(1, value));
}

// In rings a metre wide around the disc's centre, the share that is kept is the weight.
static void expect_weights(strew_layer_def layer, double (*weight)(double from_centre)) {
    const strew_region region = {-25, -25, 25, 25};
    const list all = scatter_layer(flat_ground(), named_layer("trees", layer.density, 0), region);
    const list kept = by_id(scatter_layer(flat_ground(), layer, region));
    double counts[36] = {0};
    double expected[36] = {0};
    double found[36] = {0};
    for (const instance *it = all.items; it != all.items + all.count; it++) {
        const double from_centre = hypot(it->x, it->z);
        counts[(int)from_centre]++;
        expected[(int)from_centre] += weight(from_centre);
        found[(int)from_centre] += find_id(kept, it->id) != NULL;
    }
    for (int ring = 0; ring < 30; ring++) {
        cr_assert(is_likely(found[ring], counts[ring], expected[ring] / counts[ring]), "%d", ring);
    }
}

static double avoiding(double from_centre) {
    return clamped((from_centre - 12) / 6);
}

static double inside(double from_centre) {
    return fmax(clamped((8 - from_centre) / 6), from_centre <= 3);
}

static double gathering(double from_centre) {
    return 1 - 0.75 * avoiding(from_centre);
}

Test(neighbours, fades_are_linear_beyond_the_distance) {
    const strew_proximity near_disc[] = {{disc(0, 0, 10), NULL, 2, 6, 0.25F}, {disc(0, 0, 3)}};
    strew_layer_def layer = named_layer("trees", 20, 0);
    layer.avoid = layer.inside = layer.nearby = near_disc;
    layer.avoid_count = 1;
    expect_weights(layer, avoiding);
    layer.avoid_count = 0;
    layer.inside_count = 2;
    expect_weights(layer, inside);
    layer.inside_count = 0;
    layer.nearby_count = 1;
    expect_weights(layer, gathering);
}

Test(neighbours, bushes_gather_near_trees_and_nowhere_else) {
    strew_layer_def layers[] = {named_layer("bushes", 1, 0), named_layer("trees", 0.004, 0)};
    const list all = scatter_layer(flat_ground(), layers[0], plot);
    layers[0].nearby = proximity((strew_proximity){.layer = "trees", 4, 2});
    layers[0].nearby_count = 1;
    const strew_world *world = world_of(world_on(flat_ground()), layers, 2);
    const list trees = collect_layer(world, 1, (strew_region){4050, -50, 4150, 50});
    const list bushes = by_id(collect_layer(world, 0, plot));
    cr_assert_gt(bushes.count, 500);
    for (const instance *it = all.items; it != all.items + all.count; it++) {
        cr_assert(find_id(bushes, it->id) ? nearest_in(trees, it) < 6 : nearest_in(trees, it) > 4);
    }
}

Test(neighbours, a_cycle_or_an_unknown_name_is_an_error_that_names_it_and_adds_nothing) {
    strew_world *world = world_with(world_on(flat_ground()), NULL, 0);
    strew_layer_def layers[] = {named_layer("moss", 1, 0), named_layer("ferns", 1, 0), named_layer("oaks", 1, 0),
                                named_layer("rocks", 1, 0)};
    const char *avoided[] = {NULL, "oaks", "rocks", "oaks"};
    for (size_t index = 1; index < COUNT_OF(layers); index++) {
        layers[index].avoid = proximity((strew_proximity){.layer = avoided[index], 1});
        layers[index].avoid_count = 1;
    }
    strew_error error;
    size_t culprit;
    cr_assert_eq(strew_world_add_layers(world, layers, 4, &culprit, &error), STREW_INVALID);
    cr_assert(strstr(error.message, "cycle: oaks -> rocks -> oaks") && culprit == 3, "%s", error.message);
    cr_assert_eq(strew_world_add_layers(world, layers, 3, &culprit, &error), STREW_INVALID);
    cr_assert(strstr(error.message, "names the layer 'rocks'") && culprit == 2, "%s", error.message);
    cr_assert_eq(strew_world_describe(world).layer_count, 0);
    cr_assert_eq(strew_world_add_layers(world, layers, 1, NULL, &error), STREW_OK);
}

Test(neighbours, too_many_within_reach_is_refused) {
    strew_layer_def layers[] = {named_layer("grass", 1000, 0), named_layer("trees", 0.01, 0)};
    layers[1].avoid = proximity((strew_proximity){.layer = "grass", 500});
    layers[1].avoid_count = 1;
    strew_error error;
    cr_assert_eq(strew_world_add_layers(world_with(world_on(flat_ground()), NULL, 0), layers, 2, NULL, &error),
                 STREW_TOO_LARGE);
    cr_assert_not_null(strstr(error.message, "instances of 'grass' are within its reach"));
}

Test(neighbours, each_of_many_layers_may_avoid_all_before_it) {
    enum { LAYERS = 30 };
    static char names[LAYERS][4];
    strew_proximity avoided[LAYERS];
    strew_layer_def layers[LAYERS];
    for (int index = 0; index < LAYERS; index++) {
        names[index][0] = (char)('A' + index);
        avoided[index] = (strew_proximity){.layer = names[index], 1};
        layers[index] = named_layer(names[index], 0.02, 0);
        layers[index].avoid = avoided;
        layers[index].avoid_count = (size_t)index;
    }
    const strew_world *world = world_of(world_on(flat_ground()), layers, LAYERS);
    const list last = collect_layer(world, LAYERS - 1, plot);
    cr_assert_gt(last.count, 10);
    for (uint32_t layer = 0; layer + 1 < LAYERS; layer++) {
        const list other = collect_layer(world, layer, plot);
        for (size_t i = 0; i < last.count; i++) {
            cr_assert_geq(nearest_in(other, &last.items[i]), 1);
        }
    }
}

Test(neighbours, one_instance_stands_at_each_of_many_points_and_faces_the_road) {
    enum { COUNT = 40000 };
    strew_xz *points = zeroed(COUNT, sizeof *points);
    strew_figure *figures = zeroed(COUNT, sizeof *figures);
    double sum = 0;
    for (size_t index = 0; index < COUNT; index++) {
        points[index] = (strew_xz){floor(uniform(-9000, 9000)), index % 2 ? 50 : -floor(uniform(1, 900))};
        figures[index] = (strew_figure){STREW_FIGURE_POINT, &points[index], 1};
        sum += points[index].x * points[index].z;
    }
    strew_shape **shape = zeroed(1, sizeof(strew_shape *));
    MUST(strew_shape_create(&(strew_shape_def){NULL, figures, COUNT}, shape, &error));
    strew_layer_def layer = layer_at_points("houses", *shape);
    layer.face = shape_of(STREW_FIGURE_LINE, (strew_xz[]){{-2000, 0}, {2000, 0}}, 2, 0);
    layer.pose.yaw_degrees.max = 0;
    const list houses = by_id(scatter_layer(flat_ground(), layer, strew_region_default()));
    cr_assert_eq(houses.count, COUNT);
    for (const instance *it = houses.items; it != houses.items + houses.count; it++) {
        cr_assert(it == houses.items || it->id != it[-1].id);
        sum -= it->x * it->z;
        const vector way = {fmax(-2000, fmin(2000, it->x)) - it->x, 0, -it->z};
        const double length = distance(way, (vector){0});
        cr_assert_lt(distance(turned(it->rotation, (vector){0, 0, 1}), (vector){way.x / length, 0, way.z / length}),
                     1e-5);
    }
    cr_assert_eq(sum, 0);
}

static list at_points_after(size_t skipped) {
    static const strew_xz points[] = {{1, 2}, {30, 4}, {30, 4}, {-7, 90}};
    strew_figure figures[COUNT_OF(points)];
    for (size_t index = 0; index < COUNT_OF(points); index++) {
        figures[index] = (strew_figure){STREW_FIGURE_POINT, &points[index], 1};
    }
    strew_shape **shape = zeroed(1, sizeof(strew_shape *));
    MUST(strew_shape_create(&(strew_shape_def){NULL, figures + skipped, COUNT_OF(points) - skipped}, shape, &error));
    return by_id(scatter_layer(flat_ground(), layer_at_points("houses", *shape), strew_region_default()));
}

Test(neighbours, removing_a_point_leaves_the_others_as_they_were) {
    const list fewer = at_points_after(1);
    cr_assert(fewer.count == 3 && is_subset(fewer, at_points_after(0)));
    cr_assert(fewer.items[0].id != fewer.items[1].id && fewer.items[1].id != fewer.items[2].id);
}
