// The seven promises, each on seeded scenes that use every feature and every pattern.
#include "scene.h"

#include <fenv.h>
#ifdef __SSE2__
#include <xmmintrin.h>
#endif

enum { TRIALS = 9 };

static scene trial_scene(int trial) {
    return random_scene((strew_pattern)(trial / 3));
}

Test(same_everywhere, on_every_instruction_set) {
    cr_assert_str_neq(strew_isa_name(STREW_ISA_BEST), "scalar");
    for (int trial = 0; trial < TRIALS; trial++) {
        scene given = trial_scene(trial);
        given.world.isa = STREW_ISA_SCALAR;
        const list reference = scatter_scene(given);
        cr_assert_gt(reference.count, 500);
        for (given.world.isa = 0; given.world.isa < STREW_ISA_COUNT; given.world.isa++) {
            cr_assert(!strew_isa_available(given.world.isa) || is_same(scatter_scene(given), reference), "%s",
                      strew_isa_name(given.world.isa));
        }
    }
}

static void run_backwards(void *calls, size_t count, strew_task *task, void *context) {
    ++*(int *)calls;
    while (count--) {
        task(context, count);
    }
}

Test(same_everywhere, on_any_threads_and_into_any_capacity) {
    for (uint32_t trial = 0; trial < 8; trial++) {
        scene given = trial_scene((int)trial);
        given.layer.density = 3.0;
        const list reference = scatter_scene(given);
        strew_thread_pool *pool;
        MUST(strew_thread_pool_create(trial + 1, NULL, &pool, &error));
        given.world.tasks = strew_thread_pool_tasks(pool);
        const strew_world *world = world_with(given.world, &given.layer, 1);
        cr_assert(is_same(collect_all(world), reference));
        cr_assert(is_same(collect(world, strew_request_default(), 1 + trial * trial * trial), reference));
        strew_thread_pool_destroy(pool);

        int calls = 0;
        given.world.tasks = (strew_tasks){run_backwards, &calls, 3};
        cr_assert(is_same(scatter_scene(given), reference));
        cr_assert(calls > 0 || trial % 3 == 1, "a ground across four origins may have one tile in each");
    }
}

static double barely_sloped(double x, double z) {
    return (x + z) * 1e-40;
}

Test(same_everywhere, in_a_host_that_flushes_to_zero_and_rounds_up) {
    const scene given = trial_scene(0);
    const strew_heightfield_def tiny = {.posts = {9, 9, 1, 1, .heights = heights_of(barely_sloped, 9, 9, 1)}};
    const strew_layer_def layer = plain_layer(1);
    const list usual = scatter_scene(given);
    const list usual_tiny = scatter_layer(heightfield_of(tiny), layer, strew_region_default());
    cr_assert_eq(fpclassify(usual_tiny.items[0].y), FP_SUBNORMAL);

    cr_assert_eq(fesetround(FE_UPWARD), 0);
#ifdef __SSE2__
    const unsigned flushing = 0x8040;
    _mm_setcsr(_mm_getcsr() | flushing);
#endif
    cr_assert(is_same(scatter_scene(given), usual));
    cr_assert(is_same(scatter_layer(heightfield_of(tiny), layer, strew_region_default()), usual_tiny));
#ifdef __SSE2__
    cr_assert_eq(_mm_getcsr() & flushing, flushing, "the host's mode is handed back");
#endif
}

// Cuts the region at random, again and again, and asks for the pieces in a random order.
static void collect_pieces(const strew_world *world, strew_region whole, list *found) {
    strew_region pieces[40] = {whole};
    for (size_t count = 1; count < COUNT_OF(pieces); count++) {
        strew_region *piece = &pieces[(size_t)uniform(0, (double)count)];
        pieces[count] = *piece;
        if (count % 2) {
            piece->max_x = pieces[count].min_x = uniform(piece->min_x, piece->max_x);
        } else {
            piece->max_z = pieces[count].min_z = uniform(piece->min_z, piece->max_z);
        }
    }
    for (size_t index = 0; index < COUNT_OF(pieces); index++) {
        const strew_region piece = pieces[index];
        const list part = collect_region(world, piece);
        for (size_t placed = 0; placed < part.count; placed++) {
            const instance *it = &part.items[placed];
            cr_assert(it->x >= piece.min_x && it->x < piece.max_x && it->z >= piece.min_z && it->z < piece.max_z);
        }
        append_list(found, part);
    }
}

Test(any_region, the_parts_make_up_the_whole) {
    for (int trial = 0; trial < TRIALS; trial++) {
        const scene given = trial_scene(trial);
        const strew_world *world = world_with(given.world, &given.layer, 1);
        list parts = {0};
        collect_pieces(world, strew_world_describe(world).region, &parts);
        cr_assert(is_same(by_id(parts), by_id(collect_all(world))));
    }
}

Test(stable_ids, are_unique_and_unmoved_by_other_layers) {
    for (int trial = 0; trial < TRIALS; trial++) {
        const scene given = trial_scene(trial);
        strew_layer_def layers[] = {plain_layer(1), given.layer, given.layer};
        layers[0].name = "first";
        layers[2].name = "treet";
        const strew_world *world = world_with(given.world, layers, COUNT_OF(layers));
        const list among_others = collect(world, (strew_request){1, strew_region_default(), 1}, 999);
        cr_assert(is_same(among_others, scatter_scene(given)));

        scene reseeded = given;
        reseeded.world.seed++;
        list all = among_others;
        append_list(&all, collect(world, (strew_request){2, strew_region_default(), 1}, 999));
        append_list(&all, scatter_scene(reseeded));
        all = by_id(all);
        for (size_t i = 1; i < all.count; i++) {
            cr_assert_neq(all.items[i].id, all.items[i - 1].id);
        }
    }
}

// How many instances of `a` are missing or different in `b`. All of those must be within reach of (x, z).
static size_t count_changes(list a, list b, double x, double z, double reach) {
    size_t changes = 0;
    for (instance *it = a.items; it != a.items + a.count; it++) {
        if (!is_subset((list){.items = it, .count = 1}, b)) {
            cr_assert(fabs(it->x - x) <= reach && fabs(it->z - z) <= reach);
            changes++;
        }
    }
    return changes;
}

static void expect_local_change(list before, list after, double x, double z, double reach) {
    before = by_id(before);
    after = by_id(after);
    cr_assert_gt(count_changes(before, after, x, z, reach) + count_changes(after, before, x, z, reach), 0);
}

Test(local_edits, to_a_post_or_a_mask_change_only_what_is_near) {
    enum { SIDE = 33 };
    for (int trial = 0; trial < TRIALS; trial++) {
        strew_layer_def layer = trial_scene(trial).layer;
        layer.habitat = strew_layer_def_default().habitat;
        layer.habitat.slope_degrees = (strew_band){0, 45, 0, 20};
        layer.mask_count = 0;
        layer.density = 4;
        const uint32_t column = (uint32_t)uniform(2, SIDE - 2);
        const uint32_t row = (uint32_t)uniform(2, SIDE - 2);
        const strew_ground *ground = ground_of(bumps, SIDE, 1);
        const list before = scatter_layer(ground, layer, strew_region_default());

        float *samples = heights_of(bumps, SIDE, SIDE, 1);
        samples[row * SIDE + column] += 3;
        const strew_ground *raised =
            heightfield_of((strew_heightfield_def){.posts = {SIDE, SIDE, 1, 1, .heights = samples}});
        expect_local_change(before, scatter_layer(raised, layer, strew_region_default()), column, row, 2);

        samples[row * SIDE + column] = -1e9F;
        const strew_mask *mask =
            mask_of((strew_mask_def){.image = {samples, SIDE, SIDE, {0, 0}, 1, 1}, .range = {-99, -98}});
        layer.masks = &mask;
        layer.mask_count = 1;
        expect_local_change(before, scatter_layer(ground, layer, strew_region_default()), column, row, 1);
    }
}

static list expect_superset(list smaller, scene given) {
    const list larger = by_id(scatter_scene(given));
    cr_assert_gt(larger.count, smaller.count);
    cr_assert(is_subset(smaller, larger));
    return larger;
}

Test(monotone, more_density_or_weight_only_adds) {
    for (int trial = 0; trial < TRIALS; trial++) {
        scene given = trial_scene(trial);
        given.layer.density = given.layer.pattern == STREW_PATTERN_GRID ? 1.0 : 0.02;
        list found = scatter_scene(given);
        while (given.layer.pattern != STREW_PATTERN_GRID && given.layer.density < 2) {
            given.layer.density *= uniform(1.5, 3);
            found = expect_superset(found, given);
        }
        given.layer.mask_count--;
        found = expect_superset(found, given);
        given.layer.habitat.altitude.min -= 3;
        found = expect_superset(found, given);
        given.layer.habitat.cutoff.min = 0;
        (void)expect_superset(found, given);
    }
}

Test(ranked, thinning_keeps_an_even_share_of_every_part) {
    for (int trial = 0; trial < TRIALS; trial++) {
        const scene given = trial_scene(trial);
        const strew_world *world = world_with(given.world, &given.layer, 1);
        const float thin = (float)uniform(0.1, 0.9);
        const list all = collect_all(world);
        list below = {0};
        double counts[4][16] = {0};
        double kept[4][16] = {0};
        for (instance *it = all.items; it != all.items + all.count; it++) {
            cr_assert(it->rank >= 0 && it->rank < 1);
            append_list(&below, (list){.items = it, .count = it->rank < thin});
            const size_t parts[] = {((uint64_t)(int64_t)floor(it->x / 16) & 3) * 4 +
                                        ((uint64_t)(int64_t)floor(it->z / 16) & 3),
                                    (size_t)((it->x - floor(it->x)) * 16), it->model, (size_t)(it->scale.x * 6)};
            for (size_t kind = 0; kind < COUNT_OF(parts); kind++) {
                counts[kind][parts[kind]]++;
                kept[kind][parts[kind]] += it->rank < thin;
            }
        }
        cr_assert(is_same(collect(world, (strew_request){0, strew_region_default(), thin}, 100), below));
        cr_assert(is_likely((double)below.count, (double)all.count, thin));
        for (size_t part = 0; part < 64; part++) {
            cr_assert(is_likely(kept[part / 16][part % 16], counts[part / 16][part % 16], thin));
        }
    }
}

// Switching the rules on one by one, in their order, takes away just what the tally charges to each.
Test(explained, each_rejection_is_charged_to_the_rule_that_made_it) {
    for (int trial = 0; trial < TRIALS; trial++) {
        const scene whole = trial_scene(trial);
        const strew_tally tally = scatter_scene(whole).tally;
        scene built = whole;
        strew_habitat *habitat = &built.layer.habitat;
        *habitat = strew_layer_def_default().habitat;
        built.layer.mask_count = 0;
        scene level = built;
        level.world.ground = flat_ground();
        level.world.region = strew_ground_describe(whole.world.ground).region;
        uint64_t left = scatter_scene(level).count;
        cr_assert_eq(tally.candidates, left);
        static const strew_reason reasons[] = {STREW_REASON_HOLE,  STREW_REASON_SLOPE, STREW_REASON_ALTITUDE,
                                               STREW_REASON_CLASS, STREW_REASON_MASK,  STREW_REASON_COVER,
                                               STREW_REASON_CUTOFF};
        for (size_t index = 0; index < COUNT_OF(reasons); index++) {
            const strew_reason reason = reasons[index];
            habitat->slope_degrees =
                reason >= STREW_REASON_SLOPE ? whole.layer.habitat.slope_degrees : strew_band_default();
            habitat->altitude = reason >= STREW_REASON_ALTITUDE ? whole.layer.habitat.altitude : strew_band_default();
            habitat->classes = whole.layer.habitat.classes;
            habitat->class_count = reason >= STREW_REASON_CLASS ? whole.layer.habitat.class_count : 0;
            built.layer.mask_count = reason >= STREW_REASON_MASK ? whole.layer.mask_count : 0;
            habitat->cover_layer = reason >= STREW_REASON_COVER ? whole.layer.habitat.cover_layer : STREW_NO_COVER;
            habitat->cutoff.min = reason >= STREW_REASON_CUTOFF ? whole.layer.habitat.cutoff.min : 0;
            const uint64_t now = scatter_scene(built).count;
            cr_assert_eq(tally.rejected[reason], left - now, "%s", strew_reason_name(reason));
            cr_assert(now < left, "%s", strew_reason_name(reason));
            left = now;
        }
        cr_assert_eq(tally.placed, left);
    }
}
