// Quick calls and batches into a set.
#include "scene/sets.h"
#include "support/budget.h"

static const strew_region field = {-9, 0, 64, 64};
static const strew_range sizes = {0.5F, 2};

static strew_curve *path(void) {
    const strew_xyz points[] = {{1, 0, 2}, {30, 0, 9}, {41, 0, 55}};
    const strew_curve_def def = {STREW_CURVE_SMOOTH, points, COUNT_OF(points), .draped = true};
    strew_curve *curve;
    MUST(strew_curve_create(&def, &curve, &error));
    return kept(curve);
}

static void assert_holds(const strew_instance_set *set, const strew_instances *batch) {
    const strew_instance_set_info info = strew_instance_set_describe(set);
    cr_assert_eq(info.count, batch->count);
    size_t wrong = 0;
    for (size_t i = 0; i < info.count; i++) {
        const strew_vec3 at = batch->positions[i];
        const float scale = batch->scales[i].x;
        const vector arm = turned(batch->rotations[i], (vector){scale, 2 * scale, 3 * scale});
        const strew_set_instance *record = &info.instances[i];
        wrong +=
            distance(mapped(record, (vector){0}), (vector){at.x, at.y, at.z}) != 0 ||
            distance(mapped(record, (vector){1, 2, 3}), (vector){at.x + arm.x, at.y + arm.y, at.z + arm.z}) > 1e-4 ||
            record->effects[STREW_EFFECT_SCALE] != scale || record->effects[STREW_EFFECT_RANK] != batch->ranks[i];
    }
    cr_assert_eq(wrong, 0);
    assert_bounds(set);
}

Test(scatter, calls_append_the_quick_calls_instances_and_reserve_once) {
    const strew_ground *ground = ground_of(bumps, 65, 1);
    const strew_curve *curve = path();
    strew_instances batch = columns_for(20000);
    const size_t first = strew_scatter_on_surface(ground, field, 1001, 1, &batch, NULL);
    const size_t second = strew_scatter_on_surface_full(ground, field, 5003, sizes, 35, 0.7F, 2, &batch, NULL);
    strew_scatter_along_curve(curve, ground, 12007, 1.5F, sizes, 3, &batch, NULL);
    cr_assert(first > 0 && first < 1001 && second > 0);
    strew_instance_set *appended = set_of(lopsided_def());
    MUST(strew_instance_set_append(appended, &batch, STREW_EVERY_MODEL, NULL, &error));
    assert_holds(appended, &batch);

    for (strew_instance_set_def def = lopsided_def(); def.isa < STREW_ISA_COUNT; def.isa++) {
        if (!strew_isa_available(def.isa)) {
            continue;
        }
        budget limit = {.left = 4}; // one for the set, and one for each call
        def.allocator = allocator_within(&limit);
        strew_instance_set *set;
        MUST(strew_instance_set_create(&def, &set, &error));
        cr_assert_eq(strew_instance_set_scatter_on_surface(set, ground, field, 1001, 1, NULL), first);
        cr_assert_eq(strew_instance_set_scatter_on_surface_full(set, ground, field, 5003, sizes, 35, 0.7F, 2, NULL),
                     second);
        cr_assert_eq(strew_instance_set_scatter_along_curve(set, curve, ground, 12007, 1.5F, sizes, 3, NULL), 12007);
        cr_assert_eq(limit.left, 0);

        strew_error failure;
        cr_assert_eq(strew_instance_set_scatter_on_surface(set, ground, field, 99999, 1, &failure), 0);
        cr_assert_eq(failure.status, STREW_OUT_OF_MEMORY);
        cr_assert_eq(strew_instance_set_scatter_on_surface(set, ground, (strew_region){0, 0, NAN, 1}, 9, 1, &failure),
                     0);
        cr_assert_eq(failure.status, STREW_INVALID);
        assert_holds(set, &batch);
        cr_assert_arr_eq(strew_instance_set_describe(set).instances, strew_instance_set_describe(appended).instances,
                         batch.count * sizeof(strew_set_instance));
        strew_instance_set_destroy(set);
    }
}

Test(scatter, far_sets_get_every_tick) {
    strew_instance_set_def def = lopsided_def();
    def.origin.x = def.origin.z = 7000000;
    strew_instance_set *set = set_of(def);
    const strew_region far = {6999990, 6999990, 7000010, 7000010};
    strew_instances batch = columns_for(300);
    cr_assert_eq(strew_scatter_on_surface(flat_ground(), far, 300, 4, &batch, NULL), 300);
    strew_instance_set_scatter_on_surface(set, flat_ground(), far, 300, 4, NULL);
    assert_holds(set, &batch);
}

Test(scatter, a_batch_is_filtered_shifted_and_checked) {
    strew_instances batch = columns_for(700);
    strew_scatter_on_surface(flat_ground(), field, 700, 4, &batch, NULL);
    strew_instance_set *whole = set_of(lopsided_def());
    MUST(strew_instance_set_append(whole, &batch, STREW_EVERY_MODEL, NULL, &error));
    batch.origin.x = 100;
    for (size_t i = 0; i < batch.count; i++) {
        batch.models[i] = i % 2;
    }
    strew_instance_set *odd = set_of(lopsided_def());
    MUST(strew_instance_set_append(odd, &batch, 1, (const float[]){0, 1, 0, 1}, &error));
    cr_assert_eq(strew_instance_set_describe(odd).count, 350);
    for (size_t i = 0; i < 350; i++) {
        const strew_set_instance *own = &strew_instance_set_describe(odd).instances[i];
        const strew_set_instance *same = &strew_instance_set_describe(whole).instances[2 * i + 1];
        cr_assert_eq(own->transform[12], same->transform[12] + 100);
        cr_assert_eq(own->color[0], 0);
        cr_assert_arr_eq(own->effects, same->effects, sizeof own->effects);
    }
    strew_error failure;
    batch.scales[699].y = NAN;
    cr_assert_eq(strew_instance_set_append(odd, &batch, 1, NULL, &failure), STREW_INVALID);
    cr_assert(strstr(failure.message, "instance 699 of the batch: the scale"));
    batch.ranks[0] = 1;
    cr_assert_eq(strew_instance_set_append(odd, &batch, 0, NULL, NULL), STREW_INVALID);
    batch.models = NULL;
    cr_assert_eq(strew_instance_set_append(odd, &batch, 5, NULL, NULL), STREW_INVALID);
    batch.ids = NULL;
    cr_assert_eq(strew_instance_set_append(odd, &batch, STREW_EVERY_MODEL, NULL, NULL), STREW_INVALID);
    cr_assert_eq(strew_instance_set_describe(odd).count, 350);
}
