// Single figures, odd ones, and bad ones.
#include "figures.h"
#include "geometry/zone.h"

#include <fenv.h>

Test(shapes, each_kind_has_its_closed_form) {
    EXPECT_DISTANCE(SHAPE(FIGURE(POINT, 1, 2)), 4, 6, 5);
    EXPECT_DISTANCE(SHAPE(circle_of(1, 2, 2)), 4, 6, 3);
    EXPECT_DISTANCE(SHAPE(circle_of(1, 2, 2)), 1, 2, -2);
    const strew_shape *bend = SHAPE(FIGURE(LINE, 0, 0, 10, 0, 10, 10));
    EXPECT_DISTANCE(bend, 6, 3, 3);
    EXPECT_DISTANCE(bend, -3, -4, 5);
    const strew_shape *yard =
        SHAPE(box_of(STREW_FIGURE_POLYGON, 0, 0, 20, 20), box_of(STREW_FIGURE_HOLE, 5, 5, 15, 15));
    EXPECT_DISTANCE(yard, 10, 10, 5);
    EXPECT_DISTANCE(yard, 4, 10, -1);
    EXPECT_DISTANCE(yard, 23, 24, 5);
    cr_expect_eq(strew_shape_distance(yard, 5, 7), 0);
    cr_expect_eq(strew_shape_distance(yard, 20, 20), 0);
    cr_expect_eq(strew_shape_distance(yard, NAN, 0), INFINITY);
}

Test(shapes, describes_its_own_copy) {
    strew_xz points[] = {{1.00001, 2}, {5, -3}};
    char name[] = "road";
    strew_shape *shape;
    MUST(
        strew_shape_create(&(strew_shape_def){name, &(strew_figure){STREW_FIGURE_LINE, points, 2}, 1}, &shape, &error));
    name[0] = 't';
    points[1].x = 0;
    const strew_shape_info info = strew_shape_describe(shape);
    cr_expect_str_eq(info.name, "road");
    cr_expect(info.figures->points[0].x == 1 && info.figures->points[1].x == 5 && !info.has_area);
    cr_expect(info.region.min_x == 1 && info.region.min_z == -3 && info.region.max_x == 5 && info.region.max_z == 2);
    strew_shape_destroy(shape);
    cr_expect(strew_shape_describe(SHAPE(circle_of(0, 0, 1))).has_area);
}

Test(shapes, agree_with_brute_force_anywhere_in_the_world) {
    for (int round = 0; round < 6; round++) {
        const strew_xz centre = {round % 2 * 8e6, round % 3 * -4e6};
        const strew_shape *shape = jumble(centre, 100, 60, 25);
        for (int i = 0; i < 1500; i++) {
            const double x = on_tick(centre.x + uniform(-150, 150));
            const double z = on_tick(centre.z + uniform(-150, 150));
            const double found = strew_shape_distance(shape, x, z);
            const double nearest = brute_distance(shape, x, z);
            cr_assert_eq(found < 0, brute_inside(shape, x, z));
            cr_assert(found < 0 ? -found > nearest - 1e-6 : fabs(found - nearest) < 1e-6);
            const strew_xz toward = strew_shape_toward(shape, strew_nearest_point(x, z));
            cr_assert_float_eq(hypot(toward.x, toward.z), nearest, 1e-6);
            cr_assert_lt(brute_distance(shape, x + toward.x, z + toward.z), 1e-6);
        }
    }
}

Test(shapes, a_tick_decides_the_side_of_an_edge_across_the_world) {
    const double far = STREW_WORLD_LIMIT;
    const strew_shape *half = SHAPE(FIGURE(POLYGON, -far, -far, far, far - TICK, far, -far));
    for (int i = 0; i < 2000; i++) {
        const double x = on_tick(uniform(-0.9, 0.9) * far);
        cr_assert_gt(strew_shape_distance(half, x, x), 0);
        cr_assert_lt(strew_shape_distance(half, x, x - TICK), 0);
    }
}

Test(shapes, a_ring_that_crosses_itself_holds_what_it_encloses_oddly) {
    const strew_shape *bow = SHAPE(FIGURE(POLYGON, 0, 0, 10, 10, 10, 0, 0, 10));
    EXPECT_DISTANCE(bow, 1, 5, -1);
    EXPECT_DISTANCE(bow, 9, 5, -1);
    EXPECT_DISTANCE(bow, 5, 1, sqrt(8));
    cr_expect_gt(strew_shape_distance(SHAPE(FIGURE(POLYGON, 0, 10, 6, -8, -10, 3, 10, 3, -6, -8)), 0, 0), 2);
}

Test(shapes, rings_that_enclose_or_cut_nothing_are_lines) {
    EXPECT_DISTANCE(SHAPE(FIGURE(POLYGON, 0, 0, 5, 0, 10, 0)), 7, 2, 2);
    EXPECT_DISTANCE(SHAPE(FIGURE(POLYGON, 1, 1, 1, 1, 1, 1)), 4, 5, 5);
    EXPECT_DISTANCE(SHAPE(FIGURE(LINE, 1, 1, 1, 1)), 4, 5, 5);
    const strew_shape *astray =
        SHAPE(box_of(STREW_FIGURE_POLYGON, 0, 0, 10, 10), box_of(STREW_FIGURE_HOLE, 20, 0, 30, 10));
    EXPECT_DISTANCE(astray, 5, 5, -5);
    EXPECT_DISTANCE(astray, 24, 5, 4);
}

static void expect_refused(strew_figure figure, strew_status status, const char *cause) {
    strew_shape *shape;
    strew_error error;
    const strew_figure figures[] = {FIGURE(POINT, 0, 0), figure};
    cr_assert_eq(strew_shape_create(&(strew_shape_def){NULL, figures, 2}, &shape, &error), status, "%s", cause);
    cr_expect(!shape && strstr(error.message, cause), "%s", error.message);
}

Test(shapes, bad_figures_are_refused_with_the_cause) {
    expect_refused((strew_figure){STREW_FIGURE_POLYGON}, STREW_INVALID, "figure 1: a polygon needs 3 or more points");
    expect_refused(FIGURE(POLYGON, 0, 0, 1, 1), STREW_INVALID, "but has 2");
    expect_refused(FIGURE(LINE, 0, 0), STREW_INVALID, "a line needs 2");
    expect_refused(FIGURE(POINT, 0, 0, 1, 1), STREW_INVALID, "a point needs 1 point");
    expect_refused(box_of(STREW_FIGURE_HOLE, 0, 0, 1, 1), STREW_INVALID, "must follow a polygon");
    expect_refused(FIGURE(LINE, 0, 0, NAN, 1), STREW_INVALID, "nan");
    expect_refused(FIGURE(POINT, 9e6, 0), STREW_INVALID, "not within 8388608 m");
    expect_refused(circle_of(0, 0, 0), STREW_INVALID, "radius");
    expect_refused(circle_of(0, 0, NAN), STREW_INVALID, "radius");
    expect_refused((strew_figure){(strew_figure_kind)9}, STREW_INVALID, "not a kind");
    expect_refused((strew_figure){STREW_FIGURE_LINE, NULL, STREW_MAX_SHAPE_POINTS}, STREW_TOO_LARGE, "limit");
    strew_shape *shape;
    cr_expect_eq(strew_shape_create(&(strew_shape_def){0}, &shape, NULL), STREW_INVALID);
}

static strew_xz anchor_of(const strew_shape *shape, size_t figure) {
    const strew_point anchor = strew_shape_anchor(shape, figure);
    return (strew_xz){strew_metres(anchor.x), strew_metres(anchor.z)};
}

Test(shapes, anchors_are_central) {
    const strew_shape *shape = SHAPE(FIGURE(POINT, 1, 2), circle_of(3, 4, 5), FIGURE(LINE, 0, 0, 2, 0, 2, 10),
                                     FIGURE(POLYGON, 0, 0, 9, 0, 0, 6), FIGURE(POLYGON, 7, 7, 8, 8, 9, 9));
    const strew_xz expected[] = {{1, 2}, {3, 4}, {2, 4}, {3, 2}, {7, 7}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        cr_expect(anchor_of(shape, i).x == expected[i].x && anchor_of(shape, i).z == expected[i].z, "figure %zu", i);
    }
}

Test(shapes, anchors_are_well_inside_where_the_centroid_is_not) {
    const strew_shape *shapes[] = {
        SHAPE(FIGURE(POLYGON, 0, 0, 100, 0, 100, 2, 2, 2, 2, 98, 100, 98, 100, 100, 0, 100)),
        SHAPE(box_of(STREW_FIGURE_POLYGON, 0, 0, 20, 20), box_of(STREW_FIGURE_HOLE, 2, 2, 18, 18)),
        SHAPE(FIGURE(POLYGON, 0, 0, 10, 10, 10, 0, 0, 10))};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const strew_xz anchor = anchor_of(shapes[i], 0);
        cr_expect(brute_inside(shapes[i], anchor.x, anchor.z) && brute_distance(shapes[i], anchor.x, anchor.z) > 0.99);
    }
}

Test(shapes, the_hosts_rounding_mode_changes_nothing) {
    const strew_figure figures[] = {star_of(STREW_FIGURE_POLYGON, (strew_xz){0, 0}, 40, 5, 9), circle_of(6, 1, 4.1)};
    double found[2][100];
    for (int mode = 0; mode < 2; mode++) {
        fesetround(mode ? FE_UPWARD : FE_TONEAREST);
        const strew_shape *shape = shape_of(figures, 2);
        for (int i = 0; i < 100; i++) {
            found[mode][i] = strew_shape_distance(shape, i * 0.125, 2);
        }
    }
    cr_expect_eq(fegetround(), FE_UPWARD);
    cr_expect_arr_eq(found[0], found[1], sizeof found[0]);
}
