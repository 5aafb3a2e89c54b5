// Masks from images and from noise.
#include "scene.h"

static strew_mask_def small_image(void) {
    static const float samples[] = {0, 100, 255, 50, 200, NAN};
    return (strew_mask_def){.image = {samples, 3, 2, {-10, 4000}, 10, 20}, .range = {0, 255}};
}

Test(masks, an_image_is_bilinear_and_ends_half_a_step_out) {
    const strew_mask *mask = mask_of(small_image());
    cr_assert_float_eq(strew_mask_sample(mask, 0, -7.5, 4010), (25 + 87.5) / 2 / 255, 1e-6);
    cr_assert_float_eq(strew_mask_sample(mask, 0, -14.9, 4029.9), 50.0 / 255, 1e-6);
    cr_assert_eq(strew_mask_sample(mask, 0, -15.1, 4020), 0);
    cr_assert_eq(strew_mask_sample(mask, 0, -10, 4030.1), 0);
    cr_assert_eq(strew_mask_sample(mask, 0, 5, 4010), 0, "beside a sample with no value");
    cr_assert_eq(strew_mask_sample(mask, 0, -8e6, 8e6), 0);
}

Test(masks, range_threshold_and_invert_apply_in_that_order) {
    strew_mask_def def = small_image();
    def.range = (strew_range){20, 60};
    cr_assert_float_eq(strew_mask_sample(mask_of(def), 0, -7, 4000), 0.25, 1e-6);
    cr_assert_eq(strew_mask_sample(mask_of(def), 0, -2, 4000), 1);
    def.invert = true;
    cr_assert_float_eq(strew_mask_sample(mask_of(def), 0, -7, 4000), 0.75, 1e-6);
    def.threshold = 0.75F;
    cr_assert_eq(strew_mask_sample(mask_of(def), 0, -5.01, 4000), 1);
    cr_assert_eq(strew_mask_sample(mask_of(def), 0, -5, 4000), 0);
    cr_assert_eq(strew_mask_sample(mask_of(def), 0, 500, 4000), 1, "where there is no value");
}

Test(masks, classes_are_never_blended) {
    strew_mask_def def = small_image();
    def.classes = (const int32_t[]){50, 255};
    def.class_count = 2;
    const strew_mask *mask = mask_of(def);
    cr_assert_eq(strew_mask_sample(mask, 0, -5, 4000), 0, "halfway from 0 to 100 is not class 50");
    cr_assert_eq(strew_mask_sample(mask, 0, -5.1, 4010.1), 1);
    cr_assert_eq(strew_mask_sample(mask, 0, 5.1, 4009.9), 1);
    cr_assert_eq(strew_mask_sample(mask, 0, 4.9, 4009.9), 0);
}

Test(masks, an_image_may_be_one_sample_wide_or_deep) {
    const float samples[] = {0.25F, 0.75F};
    cr_assert_eq(
        strew_mask_sample(mask_of((strew_mask_def){.image = {samples, 1, 1, {0, 0}, 4e5, 4e5}, .range = {0, 1}}), 0,
                          1.9e5, -1),
        0.25);
    cr_assert_eq(
        strew_mask_sample(mask_of((strew_mask_def){.image = {samples, 1, 2, {0, 0}, 4, 4}, .range = {0, 1}}), 0, 1, 2),
        0.5);
    cr_assert_eq(
        strew_mask_sample(mask_of((strew_mask_def){.image = {samples, 2, 1, {0, 0}, 4, 4}, .range = {0, 1}}), 0, 2, 1),
        0.5);
}

Test(masks, noise_is_smooth_centred_and_its_own_for_each_seed) {
    const strew_mask *mask = mask_of((strew_mask_def){.noise = {10, 1, 1}, .range = {0, 1}});
    const strew_mask *other = mask_of((strew_mask_def){.noise = {10, 1, 2}, .range = {0, 1}});
    enum { POINTS = 20000 };
    double mean = 0;
    double variance = 0;
    double covariances[4] = {0};
    for (int trial = 0; trial < POINTS; trial++) {
        const double x = uniform(-8e6, 8e6);
        const double z = uniform(-8e6, 8e6);
        const double value = strew_mask_sample(mask, 0, x, z);
        cr_assert_lt(fabs(strew_mask_sample(mask, 0, x + 0.1, z) - value), 1.5 * 0.0101);
        cr_assert_lt(fabs(strew_mask_sample(mask, 0, x, z + 0.1) - value), 1.5 * 0.0101);
        const double unrelated[] = {strew_mask_sample(other, 0, x, z), strew_mask_sample(mask, 1, x, z),
                                    strew_mask_sample(mask, 0, x + 20, z), strew_mask_sample(mask, 0, x, z + 20)};
        mean += value / POINTS;
        variance += (value - 0.5) * (value - 0.5) / POINTS;
        for (size_t which = 0; which < COUNT_OF(unrelated); which++) {
            covariances[which] += (value - 0.5) * (unrelated[which] - 0.5) / POINTS;
        }
    }
    cr_assert_float_eq(mean, 0.5, 0.01);
    cr_assert_float_eq(variance, 26.0 / 35 * 26.0 / 35 / 12, 0.002, "uniform values, eased on both axes");
    for (size_t which = 0; which < COUNT_OF(covariances); which++) {
        cr_assert_lt(fabs(covariances[which]), 0.002);
    }
}

Test(masks, the_product_of_a_layers_masks_is_the_chance_of_keeping) {
    const strew_mask *masks[] = {noise_mask(15, 1), noise_mask(6, 2)};
    const strew_region region = {4000, -100, 4200, 100};
    strew_layer_def layer = plain_layer(1);
    const list all = scatter_layer(flat_ground(), layer, region);
    layer.masks = masks;
    layer.mask_count = 2;
    const list kept = by_id(scatter_layer(flat_ground(), layer, region));
    double counts[11] = {0};
    double expected[11] = {0};
    double found[11] = {0};
    for (const instance *it = all.items; it != all.items + all.count; it++) {
        const float weight =
            strew_mask_sample(masks[0], 0, it->x, it->z) * strew_mask_sample(masks[1], 0, it->x, it->z);
        const int tenth = (int)(weight * 10);
        counts[tenth]++;
        expected[tenth] += weight;
        found[tenth] += find_id(kept, it->id) != NULL;
    }
    for (int tenth = 0; tenth <= 10; tenth++) {
        cr_assert(counts[tenth] > 100 && is_likely(found[tenth], counts[tenth], expected[tenth] / counts[tenth]));
    }
}
