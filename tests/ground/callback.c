// Ground that the host finds.
#include "soup.h"

#include "ground/ground.h"

typedef struct answer {
    float height;
    strew_vec3 normal;
} answer;

static void give_answer(void *user, const strew_ground_query *query) {
    cr_assert(query->count == 1 && query->ceiling[0] == INFINITY && isnan(query->height[0]) && query->normal[0].y == 1);
    query->height[0] = ((answer *)user)->height;
    query->normal[0] = ((answer *)user)->normal;
}

static bool sample_answer(answer given, strew_surface *surface) {
    strew_callback_ground_def def = strew_callback_ground_def_default();
    def.find = give_answer;
    def.user = &given;
    strew_ground *ground;
    MUST(strew_callback_ground_create(&def, &ground, &error));
    cr_assert_eq(strew_ground_describe(ground).kind, STREW_GROUND_CALLBACK);
    const bool found = strew_ground_sample(ground, 3, 4, surface);
    strew_ground_destroy(ground);
    return found;
}

Test(callback_ground, a_normal_may_have_any_length_and_point_down) {
    const float lengths[] = {1, -1, 0x1p125F, 0x1p-140F};
    for (size_t index = 0; index < COUNT_OF(lengths); index++) {
        strew_surface surface;
        cr_assert(sample_answer((answer){7, {3 * lengths[index], 4 * lengths[index], 0}}, &surface));
        cr_assert(surface.height == 7 && surface.normal.x == 0.6F && surface.normal.z == 0);
    }
}

Test(callback_ground, bad_answers_are_holes) {
    const answer bad[] = {{NAN, {0, 1, 0}}, {-INFINITY, {0, 1, 0}}, {2e6F, {0, 1, 0}},     {1, {0, 0, 0}},
                          {1, {NAN, 1, 0}}, {1, {0, INFINITY, 0}},  {1, {0, 1, -INFINITY}}};
    for (size_t index = 0; index < COUNT_OF(bad); index++) {
        cr_assert_not(sample_answer(bad[index], &(strew_surface){0}), "%zu", index);
    }
}

static void add_up(void *calls, const strew_ground_query *query) {
    ++*(int *)calls;
    for (size_t index = 0; index < query->count; index++) {
        cr_assert(query->x[index] >= 100 && query->x[index] < 700);
        query->height[index] = (float)(query->x[index] + query->z[index]) + query->ceiling[index];
    }
}

Test(callback_ground, is_asked_in_batches_and_only_inside_its_region) {
    enum { COUNT = 1000 };
    int calls = 0;
    strew_ground *ground;
    MUST(strew_callback_ground_create(&(strew_callback_ground_def){add_up, &calls, {100, -INFINITY, 700, INFINITY}},
                                      &ground, &error));
    int32_t x[COUNT], z[COUNT] = {0};
    float ceilings[COUNT], heights[COUNT], normals[2][COUNT];
    for (int index = 0; index < COUNT; index++) {
        x[index] = index * STREW_TICKS_PER_METRE;
        ceilings[index] = (float)(index % 7);
    }
    const strew_drops drops = {COUNT, {0, STREW_TICKS_PER_METRE}, x, z, ceilings, heights, normals[0], normals[1]};
    ground->relief.dropper.drop(ground->relief.dropper.source, &drops);
    cr_assert_eq(calls, 3);
    for (int index = 0; index < COUNT; index++) {
        cr_assert(index >= 100 && index < 700 ? heights[index] == index + 1 + index % 7 : isnan(normals[0][index]));
    }
    strew_ground_destroy(ground);
}

Test(callback_ground, needs_a_function_and_a_region) {
    const strew_callback_ground_def bad[] = {strew_callback_ground_def_default(),
                                             {add_up, NULL, {0, 0, NAN, 1}},
                                             {add_up, NULL, {5, 0, 1, 1}},
                                             {add_up, NULL, {1e9, 0, 2e9, 1}}};
    for (size_t index = 0; index < COUNT_OF(bad); index++) {
        strew_ground *ground;
        cr_assert_eq(strew_callback_ground_create(&bad[index], &ground, NULL), STREW_INVALID);
        cr_assert_null(ground);
    }
}
