// Areas that overlap or abut are one area.
#include "figures.h"

Test(unions, a_shared_edge_is_no_edge) {
    const strew_shape *fields =
        SHAPE(box_of(STREW_FIGURE_POLYGON, 0, 0, 10, 20), box_of(STREW_FIGURE_POLYGON, 10, 0, 20, 10),
              box_of(STREW_FIGURE_POLYGON, 20, 20, 10, 10));
    EXPECT_DISTANCE(fields, 10, 10, -10);
    EXPECT_DISTANCE(fields, 10, 3, -3);
    EXPECT_DISTANCE(fields, 16, 10.5, -4);
    cr_expect_eq(strew_shape_distance(fields, 10, 0), 0);
}

Test(unions, rounding_opens_no_crack_where_a_corner_lies_on_an_edge) {
    for (int round = 0; round < 40; round++) {
        const double slope = uniform(-0.5, 0.5);
        const double x = uniform(-20, 20);
        const strew_shape *fields = SHAPE(FIGURE(POLYGON, -50, -50 * slope, 50, 50 * slope, 50, 80, -50, 80),
                                          FIGURE(POLYGON, -50, -50 * slope, x, x * slope, x, -80, -50, -80),
                                          FIGURE(POLYGON, x, x * slope, 50, 50 * slope, 50, -80, x, -80));
        for (int i = 0; i < 200; i++) {
            const double along = uniform(-30, 30);
            EXPECT_DISTANCE(fields, along, along * slope, fabs(along) - 50);
        }
    }
}

Test(unions, overlaps_have_their_closed_forms) {
    const strew_shape *lens = SHAPE(circle_of(-3, 0, 5), circle_of(3, 0, 5));
    EXPECT_DISTANCE(lens, 0, 0, -4);
    EXPECT_DISTANCE(lens, 2, 0, -sqrt(20));
    EXPECT_DISTANCE(lens, 7, 0, -1);
    const strew_figure square = box_of(STREW_FIGURE_POLYGON, -10, -10, 10, 10);
    EXPECT_DISTANCE(SHAPE(square, square), 7, 0, -3);
    EXPECT_DISTANCE(SHAPE(circle_of(0, 0, 5), circle_of(0, 0, 5)), 1, 0, -4);
    EXPECT_DISTANCE(SHAPE(square, circle_of(1, 0, 2), FIGURE(LINE, -20, 0, 20, 0)), 3, 0, -7);
    EXPECT_DISTANCE(SHAPE(square, circle_of(10, 0, 4)), 9, 0, -sqrt(17));
    const strew_figure hole = box_of(STREW_FIGURE_HOLE, -2, -2, 2, 2);
    EXPECT_DISTANCE(SHAPE(square, hole, box_of(STREW_FIGURE_POLYGON, -2, -2, 2, 2)), 2, 0, -8);
}

// The depth is right if a circle a little smaller is all inside, and there is open ground just beyond it.
Test(unions, the_depth_reaches_open_ground_and_no_farther) {
    const strew_shape *shape = jumble((strew_xz){5e6, 0}, 30, 24, 20);
    int beyond_an_edge = 0;
    for (int i = 0; i < 200; i++) {
        const double x = on_tick(5e6 + uniform(-30, 30));
        const double z = on_tick(uniform(-30, 30));
        const double depth = -strew_shape_distance(shape, x, z);
        if (depth < 0.1) {
            continue;
        }
        beyond_an_edge += depth > brute_distance(shape, x, z) + 0.1;
        for (int k = 0; k < 60; k++) {
            const double radius = (depth - 0.01) * (k % 2 ? 1 : uniform(0, 1));
            cr_assert(brute_inside(shape, x + radius * cos(k), z + radius * sin(k)));
        }
        bool is_open = false;
        for (int k = 0; k < 200000 && !is_open; k++) {
            is_open = strew_shape_distance(shape, x + (depth + 0.05) * cos(k), z + (depth + 0.05) * sin(k)) > 0;
        }
        cr_assert(is_open, "a false edge %g from (%.9g, %.9g)", depth, x, z);
    }
    cr_expect_gt(beyond_an_edge, 50);
}

Test(unions, thousands_of_parcels_are_one_field) {
    enum { SIDE = 60 };
    strew_figure *parcels = zeroed(SIDE * SIDE, sizeof *parcels);
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            parcels[row * SIDE + column] =
                box_of(STREW_FIGURE_POLYGON, column * 1.1, row * 1.1, (column + 1) * 1.1, (row + 1) * 1.1);
        }
    }
    const strew_shape *field = shape_of(parcels, SIDE * SIDE);
    for (int i = 0; i < 1000; i++) {
        const double x = uniform(0, 66);
        const double z = uniform(0, 66);
        EXPECT_DISTANCE(field, x, z, fmax(fabs(x - 33), fabs(z - 33)) - 33);
    }
}

Test(unions, a_tangle_past_the_limit_is_refused) {
    enum { STRIPS = 1400 };
    strew_figure *strips = zeroed(STRIPS, sizeof *strips);
    for (int i = 0; i < STRIPS; i += 2) {
        strips[i] = box_of(STREW_FIGURE_POLYGON, i, 0, i + 1, STRIPS);
        strips[i + 1] = box_of(STREW_FIGURE_POLYGON, 0, i, STRIPS, i + 1);
    }
    strew_shape *shape;
    strew_error error;
    cr_assert_eq(strew_shape_create(&(strew_shape_def){NULL, strips, STRIPS}, &shape, &error), STREW_TOO_LARGE);
    cr_expect(strstr(error.message, "cross each other too often"));
}
