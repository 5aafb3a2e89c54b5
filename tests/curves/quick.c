// The quick call along a curve.
#include "curves.h"

static const strew_range plain = {1, 1};

static list along(const strew_curve *curve, const strew_ground *ground, size_t count, float jitter, uint64_t seed) {
    strew_instances instances = columns_for(count + 1);
    strew_error error = {0};
    cr_assert_eq(
        strew_scatter_along_curve(curve, ground, count, jitter, (strew_range){0.5F, 2}, seed, &instances, &error),
        count, "%s", error.message);
    cr_assert_eq(error.status, STREW_OK);
    list all = {0};
    append_batch(&all, &instances);
    return all;
}

Test(along, a_bezier_with_no_speed_at_its_start_is_divided_evenly) {
    const list all =
        along(CURVE(STREW_CURVE_BEZIER, POINTS({0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {10, 0, 0})), NULL, 5, 0, 1);
    for (size_t i = 0; i < 5; i++) {
        assert_near(origin_of(&all.items[i]), (vector){2.5 * (double)i, 0, 0}, 0);
        cr_assert_eq(all.items[i].rotation.w, 1);
    }
}

Test(along, a_closed_curve_has_no_double_at_its_seam) {
    const list all = along(CURVE(STREW_CURVE_CIRCLE, POINTS({0, 3, 0}), .radius = 10), NULL, 12, 0, 1);
    for (int i = 0; i < 12; i++) {
        assert_near(origin_of(&all.items[i]), (vector){10 * cos(i * M_PI / 6), 3, 10 * sin(i * M_PI / 6)}, 2e-4);
    }
}

Test(along, none_and_one_work) {
    const strew_curve *line = CURVE(POINTS({1, 2, 3}, {9, 2, 3}));
    cr_assert_eq(along(line, NULL, 0, 0, 1).count, 0);
    assert_near(origin_of(&along(line, NULL, 1, 0, 1).items[0]), (vector){1, 2, 3}, 0);
}

Test(along, instances_take_the_frame_and_move_along_its_binormal) {
    enum { COUNT = 2000 };
    const strew_curve *curve = curve_of(random_curve(STREW_CURVE_SMOOTH, 9, 60, false));
    const list all = along(curve, NULL, COUNT, 2, 7);
    int counts[16] = {0};
    for (int i = 0; i < COUNT; i++) {
        const instance item = all.items[i];
        const strew_frame frame = strew_curve_frame(curve, NULL, strew_curve_length(curve) * i / (COUNT - 1));
        const vector moved = minus(origin_of(&item), VECTOR(frame.position));
        const double aside = dot(moved, VECTOR(frame.binormal));
        assert_near(cross(moved, VECTOR(frame.binormal)), (vector){0}, 2e-4);
        assert_near(turned(item.rotation, (vector){1, 0, 0}), VECTOR(frame.tangent), 1e-5);
        assert_near(turned(item.rotation, (vector){0, 1, 0}), VECTOR(frame.normal), 1e-5);
        cr_assert(fabs(aside) < 2.001 && item.scale.x >= 0.5F && item.scale.x <= 2 && item.scale.y == item.scale.x);
        counts[(aside < 0) | (fabs(aside) < 1) << 1 | (item.scale.x < 1.25F) << 2 | (item.rank < 0.5F) << 3]++;
    }
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        cr_assert(is_likely(counts[i], COUNT, 1.0 / 16));
    }
}

Test(along, the_seed_decides) {
    const strew_curve *line = CURVE(POINTS({0, 0, 0}, {90, 0, 0}));
    cr_assert(is_same(along(line, NULL, 300, 1, 5), along(line, NULL, 300, 1, 5)));
    const list sorted = by_id(along(line, NULL, 300, 1, 5));
    const list other = along(line, NULL, 300, 1, 6);
    for (size_t i = 1; i < sorted.count; i++) {
        cr_assert(sorted.items[i - 1].id != sorted.items[i].id && !find_id(sorted, other.items[i].id));
    }
}

Test(along, what_is_moved_aside_stands_on_the_ground) {
    const strew_ground *ground = ground_of(bumps, 65, 1);
    const list all = along(CURVE(STREW_CURVE_SMOOTH, POINTS({5, 0, 9}, {40, 0, 30}, {90, 0, 20}), .draped = true),
                           ground, 400, 4, 2);
    size_t standing = 0;
    for (const instance *item = all.items; item < all.items + all.count; item++) {
        strew_surface surface = {.normal = {0, 1, 0}};
        standing += strew_ground_sample(ground, item->x, item->z, &surface);
        cr_assert_eq(item->y, surface.height);
        cr_assert_lt(fabs(dot(turned(item->rotation, (vector){1, 0, 0}), VECTOR(surface.normal))), 1e-5);
        cr_assert_lt(fabs(turned(item->rotation, (vector){0, 0, 1}).y), 1e-5);
    }
    cr_assert(standing > 200 && standing < 400);
}

Test(along, it_appends_keeps_the_origin_and_stops_when_full) {
    const strew_curve *line = CURVE(POINTS({5e5, 0, 100}, {5e5 + 999, 0, 100}));
    strew_instances instances = columns_for(703);
    instances.scales = NULL;
    cr_assert_eq(strew_scatter_on_surface(flat_ground(), (strew_region){5e5, 0, 5e5 + 8, 8}, 3, 1, &instances, NULL),
                 3);
    const strew_quat third = instances.rotations[2];
    cr_assert_eq(strew_scatter_along_curve(line, NULL, 1000, 0, plain, 1, &instances, NULL), 700);
    cr_assert(instances.count == 703 && instances.origin.x == 5e5 + 4 && instances.rotations[2].y == third.y);
    for (int i = 0; i < 700; i++) {
        assert_near(VECTOR(instances.positions[3 + i]), (vector){i - 4, 0, 100}, 0);
        cr_assert_eq(instances.rotations[3 + i].w, 1);
    }
    strew_instances no_columns = {.capacity = 9};
    cr_assert_eq(strew_scatter_along_curve(line, NULL, 9, 1, plain, 1, &no_columns, NULL), 9);
}

static void assert_refused(const strew_curve *curve, size_t count, float jitter, strew_range scale, const char *words) {
    strew_instances instances = columns_for(4);
    strew_error error = {0};
    cr_assert_eq(strew_scatter_along_curve(curve, NULL, count, jitter, scale, 1, &instances, &error), 0);
    cr_assert(instances.count == 0 && strstr(error.message, words), "%s", error.message);
}

Test(along, bad_input_is_named) {
    const strew_curve *line = CURVE(POINTS({0, 0, 0}, {9, 0, 0}));
    assert_refused(line, 4, -1, plain, "the jitter is -1");
    assert_refused(line, 4, NAN, plain, "the jitter");
    assert_refused(line, 4, 0, (strew_range){2, 1}, "the scale is reversed");
    assert_refused(line, STREW_MAX_ATTEMPTS + 1, 0, plain, "past the limit");
    assert_refused(CURVE(POINTS({0, 0, 0}, {3e5, 0, 0})), 4, 0, plain, "the box around the curve reaches 150000 m");
}
