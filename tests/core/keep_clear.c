// Keep-clear masks from footprints.
#include "chunks.h"

// From a point to the footprint's rectangle, less its margin.
static double clearance(const strew_footprint *footprint, double x, double z) {
    const double yaw = RADIANS(footprint->yaw_degrees);
    const double along = (x - footprint->position.x) * cos(yaw) - (z - footprint->position.z) * sin(yaw);
    const double across = (x - footprint->position.x) * sin(yaw) + (z - footprint->position.z) * cos(yaw);
    return hypot(fmax(0, fabs(along) - footprint->half_x), fmax(0, fabs(across) - footprint->half_z)) -
           footprint->radius;
}

Test(keep_clear, marks_the_texels_that_a_footprint_touches) {
    terrain given = plain_terrain(33, 1, 3);
    given.settings.origin.x = 1000;
    strew_keep_clear mask = {zeroed(16, 8), 16, 8};
    for (int trial = 0; trial < 40; trial++) {
        const float has_sides = trial % 4 ? 1.0F : 0.0F;
        const strew_footprint footprint = {{uniform(1000, 1032), uniform(0, 32)},
                                           has_sides * (float)uniform(0.2, 9),
                                           has_sides * (float)uniform(0.2, 3),
                                           (float)uniform(-400, 400),
                                           trial % 4 == 1 ? 0 : (float)uniform(0.2, 4)};
        given.keep_clear = strew_keep_clear_fill(&mask, &given.chunk, &given.settings, &footprint, 1);
        cr_assert_eq(given.keep_clear, &mask);
        for (int texel = 0; texel < 128; texel++) {
            const int row = texel / 16;
            double least = INFINITY;
            for (int down = 0; down <= 20; down++) {
                for (int across = 0; across <= 10; across++) {
                    least =
                        fmin(least, clearance(&footprint, 1000 + texel % 16 * 2 + across * 0.2, row * 4 + down * 0.2));
                }
            }
            cr_assert(mask.texels[texel] ? least < 0.15 : least > 0);
        }
        const list found = scatter_chunk(&given);
        cr_assert(found.count > 1000 && found.count < 3072);
        for (const instance *it = found.items; it != found.items + found.count; it++) {
            cr_assert_gt(clearance(&footprint, it->x, it->z), 0);
        }
    }
}

Test(keep_clear, is_null_when_it_would_be_empty) {
    const terrain given = plain_terrain(33, 1, 1);
    strew_keep_clear mask = {zeroed(8, 8), 8, 8};
    const strew_footprint elsewhere[] = {{{-3, -3}, .radius = 4}, {{500, 10}, 5, 5, 0, 0}, {{NAN, 5}, .radius = 1}};
    cr_assert_null(strew_keep_clear_fill(&mask, &given.chunk, &given.settings, NULL, 0));
    cr_assert_null(strew_keep_clear_fill(&mask, &given.chunk, &given.settings, elsewhere, COUNT_OF(elsewhere)));
}
