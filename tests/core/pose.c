// Models, scales, rotations and footprints.
#include "scene.h"

static const vector up = {0, 1, 0};
static const strew_region plot = {0, 0, 16, 16};

// 30 degrees, falling toward a direction that is no multiple of a rim's step.
static double hillside(double x, double z) {
    return tan(RADIANS(30)) * (x * cos(0.3) + z * sin(0.3));
}

static vector hillside_normal(void) {
    return (vector){-0.5 * cos(0.3), cos(RADIANS(30)), -0.5 * sin(0.3)};
}

static strew_choice *choice_of(strew_layer_def *layer) {
    return (strew_choice *)layer->choices;
}

Test(pose, models_are_chosen_by_weight) {
    for (uint32_t count = 2; count <= 40; count += 7) {
        strew_choice choices[40];
        double total = 0;
        for (uint32_t index = 0; index < count; index++) {
            choices[index] = (strew_choice){.model = count - 1 - index,
                                            .weight = (float)(index % 4),
                                            .scale = strew_scale_uniform((float)index + 1, (float)index + 1)};
            total += choices[index].weight;
        }
        strew_layer_def layer = plain_layer(100);
        layer.choices = choices;
        layer.choice_count = count;
        const list found = scatter_layer(flat_ground(), layer, plot);
        double chosen[40] = {0};
        for (const instance *it = found.items; it != found.items + found.count; it++) {
            chosen[count - 1 - it->model]++;
            cr_assert_eq(it->scale.y, (float)(count - it->model));
        }
        for (uint32_t index = 0; index < count; index++) {
            cr_assert(index % 4 ? is_likely(chosen[index], (double)found.count, choices[index].weight / total)
                                : chosen[index] == 0);
        }
    }
}

Test(pose, a_uniform_scale_keeps_proportions_and_multiplies_the_models) {
    strew_layer_def layer = plain_layer(40);
    layer.pose.scale = strew_scale_uniform(1, 3);
    choice_of(&layer)->scale = (strew_scale){{-2, 1, 5}, {-1, 2, 10}, false};
    const list found = scatter_layer(flat_ground(), layer, plot);
    double mean = 0;
    for (const instance *it = found.items; it != found.items + found.count; it++) {
        cr_assert(it->scale.x == -it->scale.y && it->scale.y >= 1 && it->scale.y <= 6);
        cr_assert_float_eq(it->scale.z, 5 * it->scale.y, 1e-5);
        mean += it->scale.y / (double)found.count;
    }
    cr_assert_float_eq(mean, 2 * 1.5, 0.05, "the two draws are independent");
}

// Every pair of draws, with the position's, fills a 6 x 6 table evenly.
Test(pose, draws_are_uniform_and_independent) {
    enum { DRAWS = 7, BINS = 6 };
    strew_layer_def layer = plain_layer(300);
    layer.pose.scale = (strew_scale){{1, 1, 1}, {2, 2, 2}, true};
    const list found = scatter_layer(flat_ground(), layer, plot);
    static double table[DRAWS][DRAWS][BINS * BINS];
    for (const instance *it = found.items; it != found.items + found.count; it++) {
        const vector front = turned(it->rotation, (vector){1, 0, 0});
        const double draws[DRAWS] = {it->x - floor(it->x),
                                     it->z - floor(it->z),
                                     it->rank,
                                     it->scale.x - 1,
                                     it->scale.y - 1,
                                     it->scale.z - 1,
                                     atan2(front.z, front.x) / (2 * M_PI) + 0.5};
        for (int pair = 0; pair < DRAWS * DRAWS; pair++) {
            table[pair / DRAWS][pair % DRAWS]
                 [(int)(draws[pair / DRAWS] * BINS) % BINS * BINS + (int)(draws[pair % DRAWS] * BINS) % BINS]++;
        }
    }
    for (int pair = 0; pair < DRAWS * DRAWS; pair++) {
        for (int bin = 0; pair / DRAWS < pair % DRAWS && bin < BINS * BINS; bin++) {
            cr_assert(is_likely(table[pair / DRAWS][pair % DRAWS][bin], (double)found.count, 1.0 / (BINS * BINS)), "%d",
                      pair);
        }
    }
}

// Rodrigues' formula.
static vector about(vector axis, double radians, vector v) {
    const double along = (axis.x * v.x + axis.y * v.y + axis.z * v.z) * (1 - cos(radians));
    return (vector){v.x * cos(radians) + (axis.y * v.z - axis.z * v.y) * sin(radians) + axis.x * along,
                    v.y * cos(radians) + (axis.z * v.x - axis.x * v.z) * sin(radians) + axis.y * along,
                    v.z * cos(radians) + (axis.x * v.y - axis.y * v.x) * sin(radians) + axis.z * along};
}

Test(pose, the_rotation_is_align_then_yaw_then_the_models_own) {
    for (int trial = 0; trial < 40; trial++) {
        strew_layer_def layer = plain_layer(0.1);
        const float yaw = (float)uniform(-720, 720);
        const strew_vec3 own = {(float)uniform(-180, 180), (float)uniform(-180, 180), (float)uniform(-180, 180)};
        layer.pose = (strew_pose){strew_scale_uniform(1, 1), {yaw, yaw}, (float)(trial % 5) / 4, 0.25F};
        choice_of(&layer)->rotation_degrees = own;
        const instance it = scatter_layer(ground_of(hillside, 17, 1), layer, plot).items[0];
        cr_assert_float_eq(it.y, hillside(it.x, it.z) + 0.25, 1e-5);

        const double align = layer.pose.align;
        const double lean = atan2(0.5 * align, 1 - align + align * hillside_normal().y);
        const vector probe = {0.6, -0.48, 0.64};
        vector expected = about((vector){1, 0, 0}, RADIANS(own.x), probe);
        expected = about((vector){0, 0, 1}, RADIANS(own.z), about(up, RADIANS(own.y), expected));
        expected = about((vector){-sin(0.3), 0, cos(0.3)}, lean, about(up, RADIANS(yaw), expected));
        cr_assert_lt(distance(turned(it.rotation, probe), expected), 1e-5);
    }
}

Test(pose, no_turn_is_exactly_no_turn) {
    strew_layer_def layer = plain_layer(1);
    layer.pose.yaw_degrees.max = 0;
    layer.pose.align = 1;
    const strew_quat rotation = scatter_layer(flat_ground(), layer, plot).items[0].rotation;
    cr_assert(rotation.x == 0 && rotation.y == 0 && rotation.z == 0 && rotation.w == 1 && !signbit(rotation.z));
}

Test(pose, tilt_leans_up_to_its_limit_in_every_direction) {
    strew_layer_def layer = plain_layer(40);
    layer.pose.yaw_degrees.max = 0;
    choice_of(&layer)->tilt_degrees = 20;
    const list found = scatter_layer(flat_ground(), layer, plot);
    double quadrants[4] = {0};
    double beyond_half = 0;
    for (const instance *it = found.items; it != found.items + found.count; it++) {
        const strew_quat q = it->rotation;
        cr_assert_float_eq(sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w), 1, 1e-6);
        const vector tip = turned(q, up);
        cr_assert_geq(tip.y, cos(RADIANS(20.001)));
        beyond_half += tip.y < cos(RADIANS(10));
        quadrants[(tip.x > 0) * 2 + (tip.z > 0)]++;
    }
    cr_assert(is_likely(beyond_half, (double)found.count, 0.75));
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        cr_assert(is_likely(quadrants[quadrant], (double)found.count, 0.25));
    }
}

Test(pose, a_footprint_sinks_an_upright_model_by_its_radius_times_the_slope) {
    strew_layer_def layer = plain_layer(1);
    layer.footprint = 0.5F;
    for (int trial = 0; trial < 3; trial++) {
        layer.pose.scale = strew_scale_uniform(trial ? 2 : 1, trial ? 2 : 1);
        layer.pose.align = trial == 2 ? 1.0F : 0.0F;
        const list found = scatter_layer(ground_of(hillside, 17, 1), layer, (strew_region){2, 2, 14, 14});
        cr_assert_gt(found.count, 100);
        for (const instance *it = found.items; it != found.items + found.count; it++) {
            cr_assert_float_eq(hillside(it->x, it->z) - it->y, trial == 2 ? 0 : 0.2887 * (trial + 1), 3e-4);
        }
    }
}

static double jagged(double x, double z) {
    return (x + z) / 4 + uniform(-1.5, 1.5);
}

Test(pose, on_creased_ground_the_rim_touches_and_does_not_hang) {
    const strew_ground *ground = ground_of(jagged, 11, 4);
    strew_layer_def layer = plain_layer(0.3);
    layer.footprint = 1.5F;
    layer.pose = (strew_pose){strew_scale_uniform(0.5F, 2), {0, 360}, 0.5F, 0};
    choice_of(&layer)->tilt_degrees = 10;
    const list found = scatter_layer(ground, layer, (strew_region){4, 4, 36, 36});
    cr_assert_gt(found.count, 200);
    size_t hanging = 0;
    for (const instance *it = found.items; it != found.items + found.count; it++) {
        double gap = -INFINITY;
        strew_surface under;
        for (int degree = 0; degree < 360; degree++) {
            const double radius = 1.5 * it->scale.x;
            const vector rim =
                turned(it->rotation, (vector){radius * cos(RADIANS(degree)), 0, radius * sin(RADIANS(degree))});
            cr_assert(strew_ground_sample(ground, it->x + rim.x, it->z + rim.z, &under));
            gap = fmax(gap, it->y + rim.y - under.height);
        }
        cr_assert(strew_ground_sample(ground, it->x, it->z, &under));
        cr_assert(gap < 0.02 * 1.5 * it->scale.x && it->y <= under.height && (gap > -0.015 || it->y == under.height),
                  "%g", gap);
        hanging += gap > 0.002;
    }
    cr_assert_lt(hanging, found.count / 30);
}
