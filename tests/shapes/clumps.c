// Masks of clumps.
#include "figures.h"

static strew_mask_def clumps_def(float every, float radius, float fade, uint64_t seed) {
    strew_mask_def def = strew_mask_def_default();
    def.clumps = (strew_clumps){every, radius, fade, seed};
    return def;
}

Test(clumps, small_ones_cover_their_share) {
    const strew_mask *hard = mask_of(clumps_def(50, 5, 0, 1));
    const strew_mask *cones = mask_of(clumps_def(50, 0, 5, 1));
    const int count = 400000;
    double covered = 0;
    double volume = 0;
    for (int i = 0; i < count; i++) {
        covered += strew_mask_sample(hard, 7, uniform(-8e6, 8e6), uniform(-8e6, 8e6));
        volume += strew_mask_sample(cones, 7, uniform(-8e6, 8e6), uniform(-8e6, 8e6));
    }
    cr_expect(is_likely(covered, count, M_PI * 25 / 2500));
    cr_expect(is_likely(volume, count, M_PI * 25 / 2500 / 3));
}

// A centre that one cell saw and its neighbour missed would leave a step.
Test(clumps, the_widest_fall_evenly_with_no_step) {
    const strew_mask *mask = mask_of(clumps_def(10, 2, 8, 0));
    double steepest = 0;
    for (int i = 0; i < 100000; i++) {
        const double x = i * 3.0 / 16 - 9000;
        const double z = i * 4.0 / 16;
        const float here = strew_mask_sample(mask, 1, x, z);
        steepest = fmax(steepest, fabsf(strew_mask_sample(mask, 1, x + 3.0 / 16, z + 4.0 / 16) - here) / (5.0 / 16));
    }
    cr_expect_float_eq(steepest, 1.0 / 8, 1e-4);
}

Test(clumps, no_wave_of_the_lattice_shows) {
    const strew_mask *mask = mask_of(clumps_def(10, 2, 1, 0));
    static const int waves[][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}, {2, 0}, {0, 2}, {2, 1}, {1, 2}};
    double sums[COUNT_OF(waves)][2] = {{0}};
    double total = 0;
    for (int i = 0; i < 400000; i++) {
        const double x = uniform(0, 1e5);
        const double z = uniform(0, 1e5);
        const double weight = strew_mask_sample(mask, 3, x, z);
        total += weight;
        for (size_t k = 0; k < COUNT_OF(waves) && weight > 0; k++) {
            const double phase = 2 * M_PI * (waves[k][0] * x + waves[k][1] * z) / 10;
            sums[k][0] += weight * cos(phase);
            sums[k][1] += weight * sin(phase);
        }
    }
    for (size_t k = 0; k < COUNT_OF(waves); k++) {
        cr_expect_lt(hypot(sums[k][0], sums[k][1]) / total, 0.03, "wave %zu", k);
    }
}

Test(clumps, either_seed_moves_them) {
    const strew_mask *first = mask_of(clumps_def(10, 0, 10, 1));
    const strew_mask *second = mask_of(clumps_def(10, 0, 10, 2));
    cr_expect_neq(strew_mask_sample(first, 1, 3, 4), strew_mask_sample(first, 2, 3, 4));
    cr_expect_neq(strew_mask_sample(first, 1, 3, 4), strew_mask_sample(second, 1, 3, 4));
}

Test(clumps, a_layer_keeps_just_what_lies_in_them) {
    const strew_mask *mask = mask_of(clumps_def(12, 4, 0, 5));
    const strew_region region = {-50, -50, 50, 50};
    strew_layer_def layer = plain_layer(1);
    const strew_world_def world = world_on(flat_ground());
    const list all = collect_region(world_with(world, &layer, 1), region);
    layer.masks = &mask;
    layer.mask_count = 1;
    const list kept = by_id(collect_region(world_with(world, &layer, 1), region));
    cr_assert(kept.count > 1000 && kept.count < all.count / 2);
    for (const instance *item = all.items; item < all.items + all.count; item++) {
        cr_assert_eq(find_id(kept, item->id) != NULL, strew_mask_sample(mask, world.seed, item->x, item->z) == 1);
    }
}

Test(clumps, bad_ones_are_refused) {
    strew_mask_def defs[] = {clumps_def(10, 6, 5, 0),   clumps_def(10, 0, 0, 0),  clumps_def(-1, 1, 0, 0),
                             clumps_def(10, NAN, 0, 0), clumps_def(10, 5, -1, 0), clumps_def(10, 5, 0, 0)};
    defs[5].noise.size = 4;
    for (size_t i = 0; i < COUNT_OF(defs); i++) {
        strew_mask *mask;
        strew_error error;
        cr_assert_eq(strew_mask_create(&defs[i], &mask, &error), STREW_INVALID);
        cr_expect(strstr(error.message, "clumps"), "%s", error.message);
    }
}
