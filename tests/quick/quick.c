// Quick scatter.
#include "core/scene.h"

static size_t allocations;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker chooses these names.
void *__real_malloc(size_t size);

void *__wrap_malloc(size_t size) {
    allocations++;
    return __real_malloc(size);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static const strew_region field = {0, 0, 64, 64};

static list as_list(const strew_instances *instances) {
    list all = {0};
    append_batch(&all, instances);
    return all;
}

static list scatter(const strew_ground *ground, strew_region rectangle, size_t count, uint64_t seed) {
    strew_instances instances = columns_for(count);
    strew_error error = {0};
    const size_t placed = strew_scatter_on_surface(ground, rectangle, count, seed, &instances, &error);
    cr_assert_eq(error.status, STREW_OK, "%s", error.message);
    cr_assert_eq(placed, instances.count);
    return as_list(&instances);
}

static void assert_stands(const strew_ground *ground, const instance *item, double align) {
    strew_surface surface;
    cr_assert(strew_ground_sample(ground, item->x, item->z, &surface));
    cr_assert_eq(item->y, surface.height);
    const vector blend = {align * surface.normal.x, align * surface.normal.y + 1 - align, align * surface.normal.z};
    const vector up = turned(item->rotation, (vector){0, distance(blend, (vector){0}), 0});
    cr_assert_lt(distance(up, blend), 1e-5);
}

Test(quick, attempts_come_from_the_seeds_stream) {
    const list all = scatter(flat_ground(), (strew_region){-10, 5, 26, 17}, 1000, 42);
    cr_assert_eq(all.count, 1000);
    strew_pcg32 random = strew_pcg32_from_seed(42);
    for (size_t i = 0; i < all.count; i++) {
        cr_assert_eq(all.items[i].x, floor((-10 + 36 * strew_pcg32_unit(&random)) * 4096) / 4096);
        cr_assert_eq(all.items[i].z, floor((5 + 12 * strew_pcg32_unit(&random)) * 4096) / 4096);
    }
}

Test(quick, places_scales_yaws_and_ranks_are_uniform_and_independent) {
    enum { COUNT = 32000, CELLS = 1 << 5 };
    const list all = scatter(flat_ground(), field, COUNT, 1);
    int counts[CELLS] = {0};
    strew_range scales = {1, 1};
    for (size_t i = 0; i < all.count; i++) {
        const instance *item = &all.items[i];
        cr_assert(item->scale.x == item->scale.y && item->scale.x == item->scale.z && item->model == 0);
        scales = (strew_range){fminf(scales.min, item->scale.x), fmaxf(scales.max, item->scale.x)};
        counts[(item->x < 32) | (item->z < 32) << 1 | (item->scale.x < 1) << 2 | (item->rank < 0.5F) << 3 |
               (turned(item->rotation, (vector){1, 0, 0}).z < 0) << 4]++;
    }
    for (int cell = 0; cell < CELLS; cell++) {
        cr_assert(is_likely(counts[cell], COUNT, 1.0 / CELLS));
    }
    cr_assert(scales.min >= 0.8F && scales.min < 0.801F && scales.max > 1.199F && scales.max <= 1.2F);
}

static double pitted(double x, double z) {
    return hypot(x - 20, z - 20) < 10 ? NAN : bumps(x, z);
}

Test(quick, misses_are_dropped_and_the_rest_lean_slightly) {
    const strew_ground *ground = ground_of(pitted, 65, 1);
    const strew_region rectangle = {-16, 8, 48, 80};
    const list attempts = scatter(flat_ground(), rectangle, 3000, 2);
    const list placed = scatter(ground, rectangle, 3000, 2);
    size_t next = 0;
    for (size_t i = 0; i < attempts.count; i++) {
        strew_surface surface;
        if (strew_ground_sample(ground, attempts.items[i].x, attempts.items[i].z, &surface)) {
            cr_assert(next < placed.count && placed.items[next].id == attempts.items[i].id);
            assert_stands(ground, &placed.items[next++], 0.25);
        }
    }
    cr_assert(next == placed.count && next > 1000 && next < 2000);
}

Test(quick, the_full_call_takes_scale_slope_and_align) {
    const strew_ground *ground = ground_of(bumps, 65, 1);
    const list attempts = scatter(ground, field, 2000, 3);
    size_t gentle = 0;
    strew_surface surface;
    for (size_t i = 0; i < attempts.count; i++) {
        cr_assert(strew_ground_sample(ground, attempts.items[i].x, attempts.items[i].z, &surface));
        gentle += surface.slope_degrees <= 20;
    }
    cr_assert(gentle > 100 && gentle < 1900);
    for (int halves = 0; halves <= 2; halves++) {
        strew_instances instances = columns_for(2000);
        cr_assert_eq(strew_scatter_on_surface_full(ground, field, 2000, (strew_range){2, 3}, 20, (float)halves / 2, 3,
                                                   &instances, NULL),
                     gentle);
        const list all = as_list(&instances);
        for (size_t i = 0; i < all.count; i++) {
            assert_stands(ground, &all.items[i], halves / 2.0);
            cr_assert(strew_ground_sample(ground, all.items[i].x, all.items[i].z, &surface));
            cr_assert(surface.slope_degrees <= 20 && all.items[i].scale.y >= 2 && all.items[i].scale.y <= 3);
        }
    }
}

Test(quick, calls_append_until_the_columns_are_full_and_allocate_nothing) {
    const strew_ground *ground = ground_of(bumps, 65, 1);
    list expected = scatter(ground, field, 301, 1);
    append_list(&expected, scatter(ground, field, 402, 2));
    strew_instances instances = columns_for(703);
    const size_t before = allocations;
    cr_assert_eq(strew_scatter_on_surface(ground, field, 301, 1, &instances, NULL), 301);
    cr_assert_eq(strew_scatter_on_surface(ground, field, STREW_MAX_ATTEMPTS, 2, &instances, NULL), 402);
    cr_assert_eq(strew_scatter_on_surface(ground, field, 10, 3, &instances, NULL), 0);
    cr_assert(before > 0 && allocations == before);
    cr_assert(is_same(as_list(&instances), expected));
}

Test(quick, the_first_call_sets_the_origin) {
    const strew_ground *ground = flat_ground();
    strew_instances instances = columns_for(200);
    const strew_region first = {5e6, -100, 5e6 + 50, 100};
    const strew_region second = {5e6 + 1000, 0, 5e6 + 1010, 10};
    strew_scatter_on_surface(ground, first, 100, 1, &instances, NULL);
    strew_scatter_on_surface(ground, second, 100, 2, &instances, NULL);
    cr_assert(instances.origin.x == 5e6 + 25 && instances.origin.z == 0);
    list expected = scatter(ground, first, 100, 1);
    append_list(&expected, scatter(ground, second, 100, 2));
    cr_assert(is_same(as_list(&instances), expected));
}

Test(quick, instances_stand_exactly_on_the_widest_rectangle) {
    const strew_ground *ground = ground_of(bumps, 257, 1024);
    const list all = scatter(ground, strew_ground_describe(ground).region, 2000, 4);
    cr_assert_eq(all.count, 2000);
    int outer = 0;
    for (size_t i = 0; i < all.count; i++) {
        assert_stands(ground, &all.items[i], 0.25);
        outer += fabs(all.items[i].x - 131072) > 65536;
    }
    cr_assert(is_likely(outer, 2000, 0.5));
}

static void find_western_ramp(void *user, const strew_ground_query *query) {
    *(size_t *)user += query->count;
    for (size_t i = 0; i < query->count; i++) {
        query->height[i] = query->x[i] < 32 ? (float)query->x[i] / 2 : NAN;
        query->normal[i] = (strew_vec3){-1, 2, 0};
    }
}

Test(quick, a_callback_ground_is_asked_once_for_each_attempt) {
    size_t asked = 0;
    strew_callback_ground_def def = strew_callback_ground_def_default();
    def.find = find_western_ramp;
    def.user = &asked;
    strew_ground *ground;
    MUST(strew_callback_ground_create(&def, &ground, &error));
    const list all = scatter(ground, field, 1001, 5);
    cr_assert(asked == 1001 && is_likely((double)all.count, 1001, 0.5));
    for (size_t i = 0; i < all.count; i++) {
        cr_assert_eq(all.items[i].y, all.items[i].x / 2);
        assert_stands(ground, &all.items[i], 0.25);
    }
    strew_ground_destroy(ground);
}

Test(quick, an_empty_rectangle_is_no_error) {
    cr_assert_eq(scatter(flat_ground(), (strew_region){3, 0, 3, 10}, 10, 0).count, 0);
}

Test(quick, bad_input_is_named_and_changes_nothing) {
    const struct {
        strew_region rectangle;
        size_t count;
        strew_range scale;
        float slope, align;
        double origin_x;
        const char *cause;
    } cases[] = {
        {{9, 0, 0, 9}, 5, {1, 1}, 90, 0, 0, "the rectangle is 9, 0, 0, 9"},
        {{0, NAN, 9, 9}, 5, {1, 1}, 90, 0, 0, "the rectangle is"},
        {{0, 0, INFINITY, 9}, 5, {1, 1}, 90, 0, 0, "the rectangle is"},
        {{0, 0, 9, 131073}, 5, {1, 1}, 90, 0, 0, "reaches 131073 m"},
        {field, SIZE_MAX, {1, 1}, 90, 0, 0, "attempts"},
        {field, 5, {2, 1}, 90, 0, 0, "the scale is reversed"},
        {field, 5, {0, 1}, 90, 0, 0, "may not be 0"},
        {field, 5, {1, 1}, -1, 0, 0, "slope"},
        {field, 5, {1, 1}, NAN, 0, 0, "slope"},
        {field, 5, {1, 1}, 90, 1.5F, 0, "align"},
        {field, 5, {1, 1}, 90, 0, 0.1, "origin"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        strew_instances instances = {.capacity = 10, .count = 1, .origin.x = cases[i].origin_x};
        strew_error error = {0};
        cr_assert_eq(strew_scatter_on_surface_full(flat_ground(), cases[i].rectangle, cases[i].count, cases[i].scale,
                                                   cases[i].slope, cases[i].align, 0, &instances, &error),
                     0);
        cr_assert(error.status != STREW_OK && strstr(error.message, cases[i].cause), "%zu: %s", i, error.message);
        cr_assert(instances.count == 1 && instances.origin.x == cases[i].origin_x);
    }
}
