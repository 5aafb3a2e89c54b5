// Adding, moving and clearing a set's instances.
#include "scene/sets.h"
#include "support/budget.h"

static const float red[] = {1, 0, 0, 0.5F};

static const strew_set_instance *record_at(const strew_instance_set *set, size_t index) {
    return &strew_instance_set_describe(set).instances[index];
}

static void assert_maps(const strew_set_instance *record, strew_transform given) {
    strew_quat q = given.rotation;
    const float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    q = (strew_quat){q.x / length, q.y / length, q.z / length, q.w / length};
    const strew_vec3 scale = given.scale;
    for (int corner = 0; corner < 8; corner++) {
        const vector from = corner_of(lopsided_def().prototype.bounds, corner);
        const vector to = turned(q, (vector){from.x * scale.x, from.y * scale.y, from.z * scale.z});
        const vector expected = {to.x + given.position.x, to.y + given.position.y, to.z + given.position.z};
        cr_assert_lt(distance(mapped(record, from), expected), 1e-4);
    }
    const float *m = record->transform;
    cr_assert(m[3] == 0 && m[7] == 0 && m[11] == 0 && m[15] == 1);
    cr_assert_eq(record->effects[STREW_EFFECT_SCALE], fmaxf(fabsf(scale.x), fmaxf(fabsf(scale.y), fabsf(scale.z))));
    cr_assert_eq(record->effects[STREW_EFFECT_SPARE], 0);
}

Test(instances, records_have_the_documented_layout) {
    cr_assert_eq(sizeof(strew_set_instance), 96);
    cr_assert_eq(offsetof(strew_set_instance, color), 64);
    cr_assert_eq(offsetof(strew_set_instance, effects), 80);
}

Test(instances, transforms_colours_and_bounds_follow_every_change) {
    for (strew_instance_set_def def = lopsided_def(); def.isa < STREW_ISA_COUNT; def.isa++) {
        if (!strew_isa_available(def.isa)) {
            continue;
        }
        def.prototype.color[1] = 0.25F;
        strew_instance_set *set = set_of(def);
        for (size_t i = 0; i < 139; i++) {
            const strew_transform given = random_transform(50);
            MUST(strew_instance_set_add(set, &given, i % 2 ? red : NULL, &error));
            assert_maps(record_at(set, i), given);
            cr_assert_arr_eq(record_at(set, i)->color, i % 2 ? red : def.prototype.color, sizeof red);
            assert_bounds(set);
        }
        for (size_t i = 0; i < 139; i++) {
            const strew_set_instance before = *record_at(set, i);
            const uint64_t version = strew_instance_set_describe(set).version;
            const strew_transform given = random_transform(5);
            MUST(strew_instance_set_move(set, i, &given, &error));
            assert_maps(record_at(set, i), given);
            cr_assert_arr_eq(record_at(set, i)->color, before.color, sizeof red);
            cr_assert_arr_eq(record_at(set, i)->effects + 1, before.effects + 1, 3 * sizeof(float));
            cr_assert_gt(strew_instance_set_describe(set).version, version);
            assert_bounds(set);
        }
        def.prototype.mesh = &(strew_mesh){.bounds = {{4, 4, 4}, {5, 9, 6}}};
        MUST(strew_instance_set_replace_prototype(set, &def.prototype, &error));
        cr_assert_eq(strew_instance_set_describe(set).prototype.bounds.max.y, 9);
        assert_bounds(set);
        def.prototype.mesh = NULL;

        strew_instance_set_clear(set);
        cr_assert_eq(distance(corner_of(strew_instance_set_bounds(set), 7), (vector){0}), 0);
        cr_assert_geq(strew_instance_set_describe(set).capacity, 139);
        const strew_transform again = random_transform(1);
        MUST(strew_instance_set_add(set, &again, NULL, &error));
        assert_bounds(set);
    }
}

Test(instances, phases_and_ranks_are_repeatable_even_and_unrelated) {
    enum { COUNT = 16000 };
    strew_instance_set *set = set_of(lopsided_def());
    strew_instance_set *other = set_of(lopsided_def());
    const strew_transform still = strew_transform_default();
    int cells[16] = {0};
    for (size_t i = 0; i < COUNT; i++) {
        MUST(strew_instance_set_add(set, &still, NULL, &error));
        MUST(strew_instance_set_add(other, &still, NULL, &error));
        const float *effects = record_at(set, i)->effects;
        cells[4 * (int)(effects[STREW_EFFECT_RANK] * 4) + (int)(effects[STREW_EFFECT_WIND_PHASE] / M_PI_2)]++;
    }
    cr_assert_arr_eq(record_at(set, 0), record_at(other, 0), COUNT * sizeof(strew_set_instance));
    for (int cell = 0; cell < 16; cell++) {
        cr_assert(is_likely(cells[cell], COUNT, 1.0 / 16));
    }
}

Test(instances, far_sets_keep_their_millimetres) {
    strew_instance_set_def def = lopsided_def();
    def.origin = (strew_xz){8000000, -5000000};
    strew_instance_set *set = set_of(def);
    strew_transform given = strew_transform_default();
    given.position = (strew_xyz){8000012.001, 3, -5000007.002};
    MUST(strew_instance_set_add(set, &given, NULL, &error));
    cr_assert_lt(distance(mapped(record_at(set, 0), (vector){0}), (vector){12.001, 3, -7.002}), 1e-5);
}

Test(instances, a_tint_may_come_from_the_set_as_it_grows) {
    strew_instance_set *set = set_of(lopsided_def());
    const strew_transform still = strew_transform_default();
    for (size_t i = 0; i < 9; i++) {
        MUST(strew_instance_set_add(set, &still, i ? record_at(set, 0)->color : red, &error));
    }
    cr_assert_arr_eq(record_at(set, 8)->color, red, sizeof red);
}

static void assert_refused(strew_status status, const strew_error *error, const char *cause) {
    cr_assert_eq(status, STREW_INVALID);
    cr_assert(strstr(error->message, cause), "%s", error->message);
}

Test(instances, bad_input_is_named_and_changes_nothing) {
    strew_instance_set *set = set_of(lopsided_def());
    const strew_transform good = strew_transform_default();
    strew_error failure;
    cr_assert_eq(strew_instance_set_add(set, &good, NULL, NULL), STREW_OK);
    const uint64_t version = strew_instance_set_describe(set).version;
    const struct {
        strew_transform transform;
        const char *cause;
    } cases[] = {
        {{{NAN, 0, 0}, good.rotation, good.scale}, "position"},
        {{{0, INFINITY, 0}, good.rotation, good.scale}, "position"},
        {{{0, 0, 1e7}, good.rotation, good.scale}, "position"},
        {{good.position, {0, 0, 0, 0}, good.scale}, "rotation"},
        {{good.position, {INFINITY, 0, 0, 1}, good.scale}, "rotation"},
        {{good.position, good.rotation, {1, NAN, 1}}, "scale"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(strew_instance_set_add(set, &cases[i].transform, NULL, &failure), &failure, cases[i].cause);
        assert_refused(strew_instance_set_move(set, 0, &cases[i].transform, &failure), &failure, cases[i].cause);
    }
    assert_refused(strew_instance_set_add(set, &good, (const float[]){1, NAN, 1, 1}, &failure), &failure, "tint");
    assert_refused(strew_instance_set_move(set, 1, &good, &failure), &failure, "no instance 1");
    strew_instance_set_def def = lopsided_def();
    def.prototype.bounds.min.y = 99;
    assert_refused(strew_instance_set_replace_prototype(set, &def.prototype, &failure), &failure, "reversed");
    cr_assert_eq(strew_instance_set_reserve(set, SIZE_MAX, NULL), STREW_TOO_LARGE);
    cr_assert_eq(strew_instance_set_reserve(set, STREW_MAX_SET_INSTANCES, NULL), STREW_TOO_LARGE);
    cr_assert_eq(strew_instance_set_describe(set).version, version);
    assert_bounds(set);
    def = lopsided_def();
    def.origin.z = NAN;
    assert_refused(strew_instance_set_create(&def, &set, &failure), &failure, "origin Z");
}

static strew_status fill_scene(const strew_allocator *allocator, strew_scene **made) {
    const strew_instance_set_def def = {.name = "grass", .prototype = strew_prototype_default()};
    const strew_transform still = strew_transform_default();
    strew_status status = strew_scene_create(allocator, made, NULL);
    for (size_t i = 0; i < 3 && status == STREW_OK; i++) {
        strew_instance_set *set = NULL;
        status = strew_scene_add_collider(*made, flat_ground(), NULL);
        status = status == STREW_OK ? strew_scene_add_set(*made, &def, &set, NULL) : status;
        cr_assert_eq(strew_scene_set(*made, i), set);
        for (size_t count = 0; count < 3 && status == STREW_OK; count++) {
            status = strew_instance_set_add(set, &still, NULL, NULL);
            cr_assert_eq(strew_instance_set_describe(set).count, count + (status == STREW_OK));
            cr_assert_str_eq(strew_instance_set_describe(set).name, "grass");
        }
    }
    return status;
}

Test(instances, any_allocation_may_fail) {
    strew_status status = STREW_OUT_OF_MEMORY;
    int allowed = 0;
    for (; status == STREW_OUT_OF_MEMORY; allowed++) {
        budget limit = {.left = allowed};
        const strew_allocator allocator = allocator_within(&limit);
        strew_scene *made;
        status = fill_scene(&allocator, &made);
        strew_scene_destroy(made);
        cr_assert_eq(limit.live, 0);
    }
    cr_assert_eq(status, STREW_OK);
    cr_assert_gt(allowed, 12);
}
