// The three patterns, on flat ground.
#include "scene.h"

static list scatter_pattern(strew_pattern pattern, double density, strew_region region) {
    strew_layer_def layer = plain_layer(density);
    layer.pattern = pattern;
    return scatter_layer(flat_ground(), layer, region);
}

Test(patterns, every_density_is_met_and_stays_under_its_bound) {
    for (int trial = 0; trial < 3 * 17; trial++) {
        const int halves = trial / 3;
        strew_layer_def layer = plain_layer(fmin(1e-5 * pow(10, halves * 0.5), 1e3));
        layer.pattern = (strew_pattern)(trial % 3);
        layer.grid.angle_degrees = 17;
        const double side = sqrt(20000 / layer.density);
        const double x = uniform(-8e6, 8e6);
        const double z = uniform(-8e6, 8e6);
        const strew_request request = {0, {x, z, x + side, z + side}, 1};
        const strew_world *world = world_with(world_on(flat_ground()), &layer, 1);
        const size_t count = collect(world, request, 5000).count;
        cr_assert_float_eq((double)count, 20000, layer.pattern == STREW_PATTERN_RANDOM ? 300 : 40, "%zu at %g", count,
                           layer.density);
        uint64_t bound;
        MUST(strew_request_bound(world, &request, &bound, &error));
        cr_assert(bound >= count && bound < 2 * count, "%lu at %g", bound, layer.density);
    }
}

// The variance of the counts in squares that hold `mean` on average, over that mean. It is 1 for independent points.
static double dispersion(list points, double side, double mean) {
    const size_t across = (size_t)sqrt((double)points.count / mean);
    double *counts = zeroed(across * across, sizeof *counts);
    for (size_t i = 0; i < points.count; i++) {
        counts[(size_t)(points.items[i].z / side * (double)across) * across +
               (size_t)(points.items[i].x / side * (double)across)]++;
    }
    const double average = (double)points.count / (double)(across * across);
    double sum = 0;
    for (size_t i = 0; i < across * across; i++) {
        sum += (counts[i] - average) * (counts[i] - average);
    }
    return sum / (double)points.count;
}

Test(patterns, random_points_clump_as_chance_does_and_halton_points_do_not) {
    const strew_region region = {0, 0, 250, 250};
    cr_assert_float_eq(dispersion(scatter_pattern(STREW_PATTERN_RANDOM, 1, region), 250, 1), 1, 0.04);
    cr_assert_lt(dispersion(scatter_pattern(STREW_PATTERN_HALTON, 1, region), 250, 25), 0.15);
}

// Halton's sequence has exactly one point in each box of 2^a x 3^b that is its share of the area. Sliding such a box
// along a strip of its depth, wherever the strip's edges are, it can straddle no more than four of them.
Test(patterns, halton_leaves_no_gap_and_no_crowd) {
    const double width = 4096.0 / 4096;
    const double depth = 6561.0 / 4096;
    const list points = scatter_pattern(STREW_PATTERN_HALTON, 1 / (width * depth), (strew_region){0, 0, 60, 60});
    for (int trial = 0; trial < 3000; trial++) {
        const double x = uniform(0, 55);
        const double z = uniform(0, 55);
        int in_one = 0;
        int in_four = 0;
        for (const instance *it = points.items; it != points.items + points.count; it++) {
            in_one += it->x >= x && it->x < x + width && it->z >= z && it->z < z + depth;
            in_four += it->x >= x && it->x < x + 2 * width && it->z >= z && it->z < z + 2 * depth;
        }
        cr_assert(in_one <= 4 && in_four >= 1);
    }
}

Test(patterns, an_orchard_has_one_tree_at_each_place_within_its_jitter) {
    for (int trial = 0; trial < 30; trial++) {
        strew_layer_def layer = plain_layer(0);
        layer.pattern = STREW_PATTERN_GRID;
        const strew_grid grid = {uniform(2, 9), uniform(2, 9), trial < 3 ? trial * 90 : uniform(-360, 360),
                                 trial % 2 * 0.9};
        layer.grid = grid;
        const double x = floor(uniform(-8e6, 8e6));
        const list trees = scatter_layer(flat_ground(), layer, (strew_region){x, -100, x + 200, 100});
        cr_assert_float_eq((double)trees.count, 40000 / (grid.column_step * grid.row_step),
                           400 / fmin(grid.column_step, grid.row_step));
        const double sine = sin(RADIANS(grid.angle_degrees));
        const double cosine = cos(RADIANS(grid.angle_degrees));
        double farthest = 0;
        for (const instance *it = trees.items; it != trees.items + trees.count; it++) {
            const double along = remainder(it->x * cosine - it->z * sine - grid.column_step / 2, grid.column_step);
            const double across = remainder(it->x * sine + it->z * cosine - grid.row_step / 2, grid.row_step);
            farthest = fmax(farthest, fmax(fabs(along), fabs(across)));
        }
        cr_assert(farthest <= grid.jitter + 2e-4 && farthest >= grid.jitter * 0.98, "%g", farthest);
    }
}

Test(patterns, rows_that_are_far_apart_and_crowded_are_whole) {
    strew_layer_def layer = plain_layer(0);
    layer.pattern = STREW_PATTERN_GRID;
    layer.grid = (strew_grid){STREW_MIN_GRID_STEP, STREW_MAX_GRID_STEP, 0, 0};
    cr_assert_eq(scatter_layer(flat_ground(), layer, (strew_region){0, 0, 300, 2000}).count, 2 * 30000);
}
