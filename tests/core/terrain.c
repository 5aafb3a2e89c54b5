// What the terrain cell call places.
#include "chunks.h"

Test(terrain, each_sub_cell_gets_its_candidate_count_inside_its_own_square) {
    for (int trial = 0; trial < 20; trial++) {
        terrain given = plain_terrain(33, 3, uniform(0.01, 30));
        given.variety.pattern = trial % 2 ? STREW_PATTERN_GRID : STREW_PATTERN_HALTON;
        given.variety.jitter = 100;
        const double side = 32.0 / 3;
        const double along = round(side * sqrt(given.variety.density));
        const size_t count = strew_terrain_candidate_count(&given.chunk, &given.variety);
        cr_assert_eq((double)count, trial % 2 ? along * along : ceil(side * side * given.variety.density));
        strew_instances batch = columns_for(count + 5);
        for (int cell = 0; cell < 9; cell++) {
            const size_t placed = scatter_into(&given, cell % 3, cell / 3, &batch);
            cr_assert(placed == count || (placed == count - 1 && trial % 2 == 0));
            for (size_t i = 0; i < placed; i++) {
                cr_assert_eq((int)(batch.positions[i].z / side) * 3 + (int)(batch.positions[i].x / side), cell);
            }
        }
    }
}

Test(terrain, halton_points_take_one_strip_each_in_both_bases) {
    enum { BINARY = 512, TERNARY = 729 };
    for (uint64_t seed = 0; seed < 20; seed++) {
        terrain given = plain_terrain(2, 1, TERNARY / (4096.0 * 4096));
        given.chunk.posts.step_x = given.chunk.posts.step_z = 4096;
        given.settings.seed = seed;
        const list found = scatter_chunk(&given);
        cr_assert_eq(found.count, TERNARY);
        int in_column[BINARY] = {0};
        int in_row[TERNARY] = {0};
        for (size_t i = 0; i < TERNARY; i++) {
            const double rounding = 0.002;
            cr_assert(i >= BINARY || in_column[(int)((found.items[i].x + rounding) / 4096 * BINARY)]++ == 0);
            cr_assert_eq(in_row[(int)((found.items[i].z + rounding) / 4096 * TERNARY)]++, 0);
        }
    }
}

Test(terrain, a_grid_comes_in_rows_and_a_short_buffer_gets_the_first_ones) {
    terrain given = plain_terrain(101, 1, 1);
    given.variety.pattern = STREW_PATTERN_GRID;
    given.settings.origin.x = -5e6;
    strew_instances batch = columns_for(251);
    cr_assert_eq(scatter_into(&given, 0, 0, &batch), 251);
    cr_assert_eq(batch.origin.x, -5e6);
    for (int i = 0; i < 251; i++) {
        const int row = i / 100;
        cr_assert(batch.positions[i].x == i % 100 + 0.5 && batch.positions[i].z == row + 0.5);
    }
    given.variety.pattern = STREW_PATTERN_HALTON;
    list first = {0};
    cr_assert_eq(scatter_into(&given, 0, 0, &batch), 251);
    append_batch(&first, &batch);
    cr_assert(is_same(first, (list){.items = scatter_chunk(&given).items, .count = 251}));
    batch.capacity = 0;
    cr_assert_eq(scatter_into(&given, 0, 0, &batch), 0);
}

Test(terrain, nothing_is_written_without_posts_or_outside_the_chunk) {
    terrain given = plain_terrain(17, 2, 1);
    strew_instances batch = columns_for(64);
    cr_assert_eq(scatter_into(&given, 1, 1, &batch), 64);
    cr_assert_eq(scatter_into(&given, 2, 0, &batch) + scatter_into(&given, 0, 2, &batch) +
                     scatter_into(&given, -1, 0, &batch) + scatter_into(&given, 0, INT32_MIN, &batch) + batch.count,
                 0);
    given.variety.density = NAN;
    cr_assert_eq(scatter_into(&given, 0, 0, &batch), 0);
    strew_error error;
    cr_assert_eq(strew_terrain_check(&given.chunk, NULL, &given.variety, &given.settings, NULL, &error), STREW_INVALID);
    cr_assert_not_null(strstr(error.message, "density"));
    given.variety.density = 1;
    given.chunk.posts.heights = NULL;
    cr_assert_eq(scatter_into(&given, 0, 0, &batch), 0);
    given.chunk = (strew_chunk){0};
    cr_assert_eq(scatter_into(&given, 0, 0, &batch) + strew_terrain_candidate_count(&given.chunk, &given.variety), 0);
}

Test(terrain, smaller_thin_scales_nest_inside_larger_ones) {
    for (int trial = 0; trial < 20; trial++) {
        terrain given = plain_terrain(33, 2, uniform(0.1, 9));
        const bool is_grid = trial % 2;
        given.variety.pattern = is_grid ? STREW_PATTERN_GRID : STREW_PATTERN_HALTON;
        const list all = scatter_chunk(&given);
        for (int step = 0; step < 6; step++) {
            const float thin = given.settings.thin = step == 0   ? 0
                                                     : step == 1 ? all.items[7].rank
                                                                 : (float)uniform(0, 1);
            list below = {0};
            for (size_t i = 0; i < all.count; i++) {
                append_list(&below, (list){.items = &all.items[i], .count = all.items[i].rank < thin});
            }
            cr_assert(is_same(scatter_chunk(&given), below));
            const double thinned = (double)strew_terrain_thinned_count(&given.chunk, &given.variety, thin);
            cr_assert(is_grid ? is_likely((double)below.count, (double)all.count, thin) &&
                                    fabs(thinned - (double)all.count / 4 * thin) <= 1
                              : (double)below.count <= 4 * thinned && (double)below.count >= 4 * (thinned - 1));
        }
    }
}

Test(terrain, density_and_thinning_hold_with_less_than_one_candidate_in_a_sub_cell) {
    terrain given = plain_terrain(161, 40, 0.3 / 16);
    cr_assert(is_likely((double)scatter_chunk(&given).count, 1600, 0.3));
    given.settings.thin = 0.25F;
    cr_assert(is_likely((double)scatter_chunk(&given).count, 1600, 0.075));
}

static double band_weight(strew_band band, double value) {
    const double outside = value < band.min   ? (band.min - value) / band.fade_below
                           : value > band.max ? (value - band.max) / band.fade_above
                                              : 0;
    return fmax(0, 1 - outside);
}

static double painted_weight(const strew_chunk *chunk, double column, double row, uint32_t layer) {
    if (!chunk->painted) {
        return layer == 0;
    }
    const size_t stride = chunk->posts.columns + 2 * chunk->posts.apron;
    const uint8_t *first = chunk->painted + ((size_t)row * stride + (size_t)column) * 3 + layer;
    const double u = column - floor(column);
    const double v = row - floor(row);
    return ((first[0] * (1 - u) + first[3] * u) * (1 - v) +
            (first[stride * 3] * (1 - u) + first[stride * 3 + 3] * u) * v) /
           255;
}

// The weight by its definition, with the ground from a heightfield and the noise from a mask. 0 if a rule forbids.
static double expected_weight(const terrain *given, const strew_ground *ground, strew_mask *const *noises,
                              const instance *it) {
    strew_surface surface;
    float effective[3];
    const bool stands = strew_ground_sample(ground, it->x, it->z, &surface);
    cr_assert_eq(strew_terrain_weights(&given->chunk, &given->cover, &given->settings, it->x, it->z, effective),
                 stands);
    if (!stands) {
        return 0;
    }
    const strew_posts *posts = &given->chunk.posts;
    const strew_habitat *habitat = &given->variety.habitat;
    const strew_region region = strew_ground_describe(ground).region;
    const double column = (it->x - region.min_x) / posts->step_x;
    const double row = (it->z - region.min_z) / posts->step_z;
    double weight = painted_weight(&given->chunk, column + posts->apron, row + posts->apron, habitat->cover_layer);
    for (size_t index = 0; index < given->cover.rule_count; index++) {
        const strew_cover_rule *rule = &given->cover.rules[index];
        const double share = rule->strength * band_weight(rule->slope_degrees, surface.slope_degrees) *
                             band_weight(rule->altitude, surface.height) *
                             (noises[index] ? strew_mask_sample(noises[index], given->settings.seed, it->x, it->z) : 1);
        weight += ((rule->layer == habitat->cover_layer) - weight) * share;
    }
    cr_assert_float_eq(effective[habitat->cover_layer], weight, 1e-3);
    const size_t nearest =
        (size_t)(row + 0.5 + posts->apron) * (49 + 2 * posts->apron) + (size_t)(column + 0.5 + posts->apron);
    if ((habitat->class_count && given->chunk.classes[nearest] == 1) ||
        given->keep_clear->texels[(size_t)(row / 48 * 20) * 30 + (size_t)(column / 48 * 30)]) {
        return 0;
    }
    return weight * band_weight(habitat->slope_degrees, surface.slope_degrees) *
           band_weight(habitat->altitude, surface.height);
}

Test(terrain, a_candidate_is_kept_with_the_chance_that_the_definition_gives) {
    double counts[11] = {0};
    double expected[11] = {0};
    double found[11] = {0};
    for (int trial = 0; trial < 30; trial++) {
        const terrain given = random_terrain();
        const strew_ground *ground =
            heightfield_of((strew_heightfield_def){.posts = given.chunk.posts, given.settings.origin});
        strew_mask *noises[5] = {0};
        for (size_t index = 0; index < given.cover.rule_count; index++) {
            const strew_cover_rule *rule = &given.cover.rules[index];
            noises[index] = rule->noise_size > 0
                                ? mask_of((strew_mask_def){.noise = {rule->noise_size, 1, rule->noise_seed},
                                                           .range = rule->noise_range})
                                : NULL;
        }
        terrain unruled = given;
        unruled.chunk.posts.holes = NULL;
        unruled.keep_clear = NULL;
        unruled.variety.habitat = strew_variety_default().habitat;
        const list all = scatter_chunk(&unruled);
        const list kept = by_id(scatter_chunk(&given));
        for (const instance *it = all.items; it != all.items + all.count; it++) {
            const double weight = expected_weight(&given, ground, noises, it);
            const instance *same = find_id(kept, it->id);
            strew_surface surface;
            cr_assert(same ? weight > 0.049 : weight < 0.99999);
            cr_assert(!same || (strew_ground_sample(ground, it->x, it->z, &surface) && surface.height == same->y));
            counts[(int)(weight * 10)]++;
            expected[(int)(weight * 10)] += weight > 0.05 ? weight : 0;
            found[(int)(weight * 10)] += same != NULL;
        }
    }
    for (int tenth = 0; tenth <= 10; tenth++) {
        cr_assert(counts[tenth] > 100 && is_likely(found[tenth], counts[tenth], expected[tenth] / counts[tenth]), "%d",
                  tenth);
    }
}

Test(terrain, more_weight_only_adds) {
    terrain given = plain_terrain(17, 1, 10);
    uint8_t painted[17 * 17];
    given.chunk.painted = painted;
    given.cover.layer_count = 1;
    given.variety.habitat.cover_layer = 0;
    list fewer = {0};
    for (int weight = 15; weight <= 255; weight += 40) {
        memset(painted, weight, sizeof painted);
        const list more = by_id(scatter_chunk(&given));
        cr_assert(more.count > fewer.count && is_subset(fewer, more));
        fewer = more;
    }
    cr_assert_eq(fewer.count, 2560);
}

// The middle 17 x 17 posts of a 49 x 49 chunk, as a chunk of their own.
static list scatter_middle(terrain whole, uint32_t apron) {
    const uint32_t side = 17 + 2 * apron;
    float *heights = zeroed((size_t)side * side, sizeof *heights);
    for (uint32_t row = 0; row < side; row++) {
        memcpy(heights + row * side, whole.chunk.posts.heights + (16 - apron + row) * 49 + 16 - apron,
               side * sizeof *heights);
    }
    whole.chunk = (strew_chunk){.posts = {17, 17, 1, 1, .apron = apron, .heights = heights}, .sub_cells = 2};
    whole.settings.origin.x = whole.settings.origin.z = 16;
    return scatter_chunk(&whole);
}

Test(terrain, with_an_apron_chunks_meet_with_no_seam) {
    terrain whole = plain_terrain(49, 6, 4);
    whole.variety.pose.align = 1;
    const list all = by_id(scatter_chunk(&whole));
    for (size_t i = 1; i < all.count; i++) {
        cr_assert_neq(all.items[i].id, all.items[i - 1].id);
    }
    const list with_apron = scatter_middle(whole, 1);
    cr_assert(with_apron.count == 1024 && is_subset(with_apron, all));

    const list without = scatter_middle(whole, 0);
    cr_assert_not(is_subset(without, all));
    for (instance *it = without.items; it != without.items + without.count; it++) {
        cr_assert(fabs(it->x - 24) > 7 || fabs(it->z - 24) > 7 || is_subset((list){.items = it, .count = 1}, all));
    }
}

Test(terrain, shortcuts_and_instruction_sets_change_no_bit) {
    size_t placed = 0;
    for (int trial = 0; trial < 150; trial++) {
        terrain given = random_terrain();
        given.settings.shortcuts = false;
        given.settings.isa = STREW_ISA_SCALAR;
        const list reference = scatter_chunk(&given);
        placed += reference.count;
        given.settings.shortcuts = true;
        for (given.settings.isa = 1; given.settings.isa < STREW_ISA_COUNT; given.settings.isa++) {
            cr_assert(!strew_isa_available(given.settings.isa) || is_same(scatter_chunk(&given), reference), "%d",
                      trial);
        }
    }
    cr_assert_gt(placed, 20000);
}
