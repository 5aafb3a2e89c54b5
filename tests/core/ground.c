// Heights, normals and holes.
#include "scene.h"

Test(ground, a_saddle_folds_along_its_diagonal) {
    strew_heightfield_def def = {.posts = {2, 2, 1, 1, .heights = (const float[]){1, -1, -1, 1}}};
    strew_surface surface;
    cr_assert(strew_ground_sample(heightfield_of(def), 0.5, 0.5, &surface) && surface.height == 1);
    def.posts.diagonal = STREW_DIAGONAL_ANTI;
    cr_assert(strew_ground_sample(heightfield_of(def), 0.5, 0.5, &surface) && surface.height == -1);
}

static double post_height(const strew_posts *posts, int column, int row) {
    const bool exists = column >= 0 && row >= 0 && column < (int)posts->columns && row < (int)posts->rows;
    return exists ? posts->heights[row * (int)posts->columns + column] : NAN;
}

static double gradient(double before, double here, double after, double step) {
    if (isnan(before) || isnan(after)) {
        return isnan(before) && isnan(after) ? 0 : isnan(before) ? (after - here) / step : (here - before) / step;
    }
    return (after - before) / (2 * step);
}

static vector post_normal(const strew_posts *posts, int c, int r) {
    const double here = post_height(posts, c, r);
    const double x = gradient(post_height(posts, c - 1, r), here, post_height(posts, c + 1, r), posts->step_x);
    const double z = gradient(post_height(posts, c, r - 1), here, post_height(posts, c, r + 1), posts->step_z);
    const double length = sqrt(x * x + 1 + z * z);
    return (vector){-x / length, 1 / length, -z / length};
}

// The definition, in doubles. The height is not a number on a hole.
static double expected_surface(const strew_posts *posts, double x, double z, vector *normal) {
    const int c = (int)(x / posts->step_x);
    const int r = (int)(z / posts->step_z);
    const double u = x / posts->step_x - c;
    const double v = z / posts->step_z - r;
    double h[4];
    *normal = (vector){0};
    for (int corner = 0; corner < 4; corner++) {
        const double share = (corner % 2 ? u : 1 - u) * (corner / 2 ? v : 1 - v);
        const vector own = post_normal(posts, c + corner % 2, r + corner / 2);
        h[corner] = post_height(posts, c + corner % 2, r + corner / 2);
        normal->x += share * own.x;
        normal->z += share * own.z;
    }
    normal->y = sqrt(1 - normal->x * normal->x - normal->z * normal->z);
    if (isnan(h[0] + h[1] + h[2] + h[3])) {
        return NAN;
    }
    if (posts->diagonal == STREW_DIAGONAL_MAIN) {
        return u > v ? h[0] * (1 - u) + h[1] * (u - v) + h[3] * v : h[0] * (1 - v) + h[2] * (v - u) + h[3] * u;
    }
    return u + v < 1 ? h[0] * (1 - u - v) + h[1] * u + h[2] * v : h[3] * (u + v - 1) + h[1] * (1 - v) + h[2] * (1 - u);
}

Test(ground, instances_stand_where_the_definition_says) {
    for (int trial = 0; trial < 4; trial++) {
        float heights[13 * 9];
        for (size_t index = 0; index < COUNT_OF(heights); index++) {
            heights[index] = uniform(0, 1) < 0.07 ? NAN : (float)uniform(-1, 1);
        }
        const strew_heightfield_def def = {
            .posts = {13, 9, uniform(0.7, 3), uniform(0.7, 3), trial % 2, .heights = heights},
            .origin = {trial * -2e6, 4090}};
        const strew_ground *ground = heightfield_of(def);
        strew_layer_def layer = plain_layer(20);
        layer.pose.align = 1;
        const list placed = by_id(scatter_layer(ground, layer, strew_region_default()));
        const list candidates = scatter_layer(flat_ground(), layer, strew_ground_describe(ground).region);
        cr_assert(placed.count > 1000 && placed.count < candidates.count);
        for (const instance *it = candidates.items; it != candidates.items + candidates.count; it++) {
            vector normal;
            const double height = expected_surface(&def.posts, it->x - def.origin.x, it->z - def.origin.z, &normal);
            const instance *found = find_id(placed, it->id);
            strew_surface surface;
            cr_assert_eq(strew_ground_sample(ground, it->x, it->z, &surface), !isnan(height));
            cr_assert_eq(found != NULL, !isnan(height));
            if (found) {
                cr_assert(fabs(found->y - height) < 1e-6 && found->y == surface.height);
                cr_assert_lt(distance(turned(found->rotation, (vector){0, 1, 0}), normal), 3e-6);
                cr_assert_float_eq(cos(RADIANS(surface.slope_degrees)), normal.y, 1e-6);
            }
        }
    }
}

static double ramp(double x, double z) {
    return 500 + x / 2 - z / 4;
}

Test(ground, a_missing_post_is_a_hole_of_four_quads_with_no_spike_around_it) {
    for (int way = 0; way < 3; way++) {
        float *heights = heights_of(ramp, 7, 7, 1);
        uint8_t holes[49] = {[24] = way == 0};
        heights[24] = way == 0 ? -9999 : way == 1 ? NAN : -3.4e38F;
        const strew_ground *ground =
            heightfield_of((strew_heightfield_def){.posts = {7, 7, 1, 1, .heights = heights, .holes = holes}});
        strew_surface surface;
        for (int row = 0; row < 6; row++) {
            for (int column = 0; column < 6; column++) {
                const bool is_hole = column / 2 == 1 && row / 2 == 1;
                cr_assert_eq(strew_ground_sample(ground, column + 0.3, row + 0.6, &surface), !is_hole);
                cr_assert(is_hole || fabs(tan(RADIANS(surface.slope_degrees)) - hypot(0.5, 0.25)) < 1e-5);
            }
        }
        cr_assert_not(strew_heightfield_post(ground, 3, 3, &surface));
        cr_assert(strew_heightfield_post(ground, 6, 0, &surface) && surface.height == 503);
        cr_assert_eq(strew_ground_describe(ground).heights.min, 498.5F);
    }
}

Test(ground, ends_at_its_outer_posts) {
    const strew_ground *ground = ground_of(ramp, 5, 2.5);
    strew_surface surface;
    cr_assert(strew_ground_sample(ground, 10, 10, &surface) && surface.height == 502.5F);
    cr_assert_not(strew_ground_sample(ground, 10.001, 5, &surface));
    cr_assert_not(strew_ground_sample(ground, 5, -0.001, &surface));
    cr_assert_not(strew_ground_sample(ground, NAN, 5, &surface));
}

Test(ground, hills_use_their_range_and_extend_without_changing) {
    strew_hills_def def = strew_hills_def_default();
    def.columns = def.rows = 200;
    def.step_x = def.step_z = 8;
    def.heights = (strew_range){-20, 60};
    float *large = zeroed(40000, sizeof *large);
    MUST(strew_hills_generate(&def, large, &error));
    const strew_range range =
        strew_ground_describe(heightfield_of((strew_heightfield_def){.posts = {200, 200, 8, 8, .heights = large}}))
            .heights;
    cr_assert(range.min >= -20 && range.min < -10 && range.max > 50 && range.max <= 60);

    float small[9];
    def.columns = def.rows = 3;
    MUST(strew_hills_generate(&def, small, &error));
    cr_assert_eq(small[8], large[402]);
    def.seed++;
    MUST(strew_hills_generate(&def, small, &error));
    cr_assert_neq(small[8], large[402]);
}
