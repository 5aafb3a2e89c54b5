// Slope and altitude bands.
#include "scene.h"

static double tangent;

static double plane(double x, double z) {
    (void)z;
    return x * tangent;
}

static double share_on_slope(double slope_tangent, strew_band band) {
    tangent = slope_tangent;
    strew_layer_def layer = plain_layer(10000.0 / 16);
    layer.habitat.slope_degrees = band;
    const strew_tally tally = scatter_layer(ground_of(plane, 5, 1), layer, strew_region_default()).tally;
    return (double)tally.placed / (double)tally.candidates;
}

Test(bands, a_hard_slope_band_includes_both_ends_and_nothing_past_them) {
    cr_assert_eq(share_on_slope(1, (strew_band){0, 45, 0, 0}), 1);
    cr_assert_eq(share_on_slope(1, (strew_band){45, 90, 0, 0}), 1);
    cr_assert_eq(share_on_slope(1, (strew_band){0, 44.99F, 0, 0}), 0);
    cr_assert_eq(share_on_slope(1, (strew_band){45.01F, 90, 0, 0}), 0);
    cr_assert_eq(share_on_slope(0, (strew_band){0, 0, 0, 0}), 1);
    cr_assert_eq(share_on_slope(0, (strew_band){0.001F, 90, 0, 0}), 0);
    for (int degrees = 5; degrees < 80; degrees += 5) {
        cr_assert_eq(share_on_slope(tan(RADIANS(degrees)), (strew_band){(float)degrees, (float)degrees, 0, 0}), 1, "%d",
                     degrees);
    }
}

Test(bands, slope_fades_are_linear_in_degrees_with_a_width_for_each_end) {
    for (int degrees = 1; degrees < 60; degrees += 3) {
        const double expected = fmax(0, fmin(1, fmin((degrees - 12) / 8.0, (50 - degrees) / 20.0)));
        cr_assert(
            is_likely(share_on_slope(tan(RADIANS(degrees)), (strew_band){20, 30, 8, 20}) * 10000, 10000, expected));
    }
    cr_assert_eq(share_on_slope(tan(RADIANS(19.9)), (strew_band){20, 30, 0, 20}), 0);
}

Test(bands, altitude_fades_are_linear_in_metres) {
    tangent = 1;
    strew_layer_def layer = plain_layer(200);
    const list all = scatter_layer(ground_of(plane, 21, 1), layer, strew_region_default());
    layer.habitat.altitude = (strew_band){6, 10, 4, 8};
    const list kept = by_id(scatter_layer(ground_of(plane, 21, 1), layer, strew_region_default()));
    double counts[21] = {0};
    double expected[21] = {0};
    double found[21] = {0};
    for (const instance *it = all.items; it != all.items + all.count; it++) {
        counts[(int)it->y]++;
        expected[(int)it->y] += fmax(0, fmin(1, fmin((it->y - 2.0) / 4, (18.0 - it->y) / 8)));
        found[(int)it->y] += find_id(kept, it->id) != NULL;
    }
    for (int metre = 0; metre < 20; metre++) {
        cr_assert(is_likely(found[metre], counts[metre], expected[metre] / counts[metre]), "%d", metre);
    }
    layer.habitat.altitude = (strew_band){0, 0, 0, 0};
    cr_assert_gt(scatter_layer(flat_ground(), layer, (strew_region){0, 0, 1, 1}).count, 0);
}
