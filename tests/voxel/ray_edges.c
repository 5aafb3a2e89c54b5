// Rays whose answers are known in closed form, and rays that make no sense.
#include "voxel/jumble.h"
#include "voxel/trace.h"

#include <fenv.h>
#include <math.h>
#include <stdlib.h>

TestSuite(ray_edges, .timeout = 300);

static strew_voxel_scene *scene_of(strew_int3 size) {
    strew_voxel_scene *scene;
    cr_assert_eq(strew_voxel_scene_create(&(strew_voxel_scene_def){size}, &scene, NULL), STREW_OK);
    return scene;
}

static void fill(strew_voxel_scene *scene, strew_int3 min, strew_int3 max, uint8_t value) {
    cr_assert_eq(strew_voxel_scene_fill(scene, (strew_voxel_box){min, max}, value, NULL), STREW_OK);
}

// A model of one voxel, from whose corner it is placed.
static strew_voxel_placement speck(strew_voxel_scene *scene, uint8_t value, strew_vec3 position) {
    strew_voxel_placement placement = strew_voxel_placement_default();
    const strew_voxel_model_def def = {{1, 1, 1}, &value, .has_anchor = true};
    cr_assert_eq(strew_voxel_scene_add_model(scene, &def, &placement.model, NULL), STREW_OK);
    placement.position = position;
    return placement;
}

static bool meets(const strew_voxel_scene *scene, strew_vec3 origin, strew_vec3 direction, float reach) {
    return strew_voxel_scene_trace(scene, &(strew_voxel_ray){origin, direction, reach}, &(strew_voxel_hit){0});
}

static void expect_hit(const strew_voxel_scene *scene, strew_vec3 origin, strew_vec3 direction, strew_int3 voxel,
                       strew_int3 face, double distance) {
    strew_voxel_hit hit;
    cr_assert(strew_voxel_scene_trace(scene, &(strew_voxel_ray){origin, direction, INFINITY}, &hit), "from %g",
              origin.x);
    cr_expect_arr_eq(&hit.voxel, &voxel, sizeof voxel, "at %d, %d, %d", hit.voxel.x, hit.voxel.y, hit.voxel.z);
    cr_expect_arr_eq(&hit.face, &face, sizeof face, "face %d, %d, %d", hit.face.x, hit.face.y, hit.face.z);
    cr_expect_float_eq(hit.distance, distance, distance * 1e-7);
}

Test(ray_edges, a_voxel_holds_its_minimum_faces_and_a_ray_starts_where_it_heads) {
    strew_voxel_scene *scene = scene_of((strew_int3){200, 128, 128});
    fill(scene, (strew_int3){64, 64, 64}, (strew_int3){128, 128, 128}, 3);
    expect_hit(scene, (strew_vec3){1, 64, 64}, (strew_vec3){5, 0, -0.0f}, (strew_int3){64, 64, 64},
               (strew_int3){-1, 0, 0}, 63);
    cr_expect_not(meets(scene, (strew_vec3){1, 128, 64}, (strew_vec3){1, 0, 0}, INFINITY));
    cr_expect_not(meets(scene, (strew_vec3){128, 70, 1}, (strew_vec3){0, 0, 1}, INFINITY));
    cr_expect_not(meets(scene, (strew_vec3){64, 70, 70}, (strew_vec3){-1, 0, 0}, INFINITY));
    expect_hit(scene, (strew_vec3){128, 70, 70}, (strew_vec3){-1, 0, 0}, (strew_int3){127, 70, 70}, (strew_int3){0}, 0);
    cr_expect(meets(scene, (strew_vec3){1, 70, 70}, (strew_vec3){9, 0, 0}, 63));
    cr_expect_not(meets(scene, (strew_vec3){1, 70, 70}, (strew_vec3){9, 0, 0}, 62.9999f));
    cr_expect(meets(scene, (strew_vec3){70, 70, 70}, (strew_vec3){1, 2, 3}, 0));
    strew_voxel_scene_destroy(scene);
}

Test(ray_edges, none_slips_between_voxels_that_share_only_an_edge) {
    strew_voxel_scene *scene = scene_of((strew_int3){130, 130, 130});
    for (int32_t x = 0; x < 128; x++) {
        fill(scene, (strew_int3){x, 0, 127 - x}, (strew_int3){x + 1, 130, 128 - x}, 1);
    }
    for (int32_t x = 2; x < 120; x++) {
        cr_expect(meets(scene, (strew_vec3){(float)x, 5, 0}, (strew_vec3){1, 0, 1}, INFINITY));
        cr_expect(meets(scene, (strew_vec3){(float)x, 0, 1}, (strew_vec3){1, 1, 1}, INFINITY));
        cr_expect(meets(scene, (strew_vec3){(float)x + 10, 129, 129}, (strew_vec3){-1, -1, -1}, INFINITY));
    }
    strew_voxel_scene_destroy(scene);
}

Test(ray_edges, numbers_of_every_size_end_in_a_hit_that_is_real_or_in_a_miss) {
    static const float numbers[] = {0,      -0.0f, 1e-45f, -1e-38f, 1e-9f,    0.5f,     -1,        64, 69.5f,
                                    -65536, 1e9f,  -1e20f, FLT_MAX, -FLT_MAX, INFINITY, -INFINITY, NAN};
    jumble heap = jumble_make(30, (strew_int3){70, 64, 70}, 12, 6);
    size_t hits = 0;
    for (size_t round = 0; round < 100000; round++) {
        float picked[7];
        bool is_finite = true;
        for (size_t index = 0; index < 7; index++) {
            picked[index] = numbers[strew_pcg32_below(&heap.random, sizeof numbers / sizeof *numbers)];
            is_finite &= index == 6 || isfinite(picked[index]);
        }
        const strew_voxel_ray ray = {{picked[0], picked[1], picked[2]}, {picked[3], picked[4], picked[5]}, picked[6]};
        strew_voxel_hit hit = {.steps = UINT32_MAX};
        strew_voxel_sample sample;
        const bool is_hit = strew_voxel_scene_trace(heap.scene, &ray, &hit);
        hits += is_hit;
        if (hit.steps > 10000 ||
            (is_hit &&
             !(is_finite && (picked[3] != 0 || picked[4] != 0 || picked[5] != 0) && hit.distance <= ray.reach &&
               strew_voxel_scene_at(heap.scene, hit.voxel, &sample) && is_same_sample(sample, hit.sample)))) {
            cr_assert_fail("round %zu", round);
        }
    }
    cr_expect_gt(hits, 300);
    cr_expect_not(strew_voxel_scene_at(heap.scene, (strew_int3){INT32_MIN, 0, INT32_MAX}, NULL));
    jumble_release(&heap);
}

Test(ray_edges, the_far_end_of_the_longest_scene_is_met_exactly) {
    strew_voxel_scene *scene = scene_of((strew_int3){65536, 70, 70});
    strew_voxel_placement placement = speck(scene, 2, (strew_vec3){65530, 66, 3});
    cr_assert_eq(strew_voxel_scene_set_static(scene, &placement, 1, NULL), STREW_OK);
    fill(scene, (strew_int3){65535, 0, 0}, (strew_int3){65536, 70, 70}, 1);
    fill(scene, (strew_int3){0, 0, 0}, (strew_int3){1, 1, 1}, 1);
    const strew_int3 west = {-1, 0, 0};

    // These two pass a thousandth of a voxel under and over its top edge.
    const strew_vec3 origin = {2, 3, 3.5f};
    expect_hit(scene, origin, (strew_vec3){65528, 63.999f, 0}, (strew_int3){65530, 66, 3}, west, hypot(65528, 64));
    expect_hit(scene, origin, (strew_vec3){65528, 64.001f, 0}, (strew_int3){65535, 67, 3}, west, hypot(65533, 64));
    expect_hit(scene, (strew_vec3){65534, 0.5f, 60}, (strew_vec3){-65533, 0, -59.001f}, (strew_int3){0},
               (strew_int3){1, 0, 0}, hypot(65533, 59));
    expect_hit(scene, (strew_vec3){-1e30f, 66.5f, 3.5f}, (strew_vec3){1e-30f, 0, 0}, (strew_int3){65530, 66, 3}, west,
               1e30f);

    // An anchor far from its model leaves the record with large numbers.
    placement.position.x = 30;
    placement.has_anchor = true;
    placement.anchor.x = -65500;
    cr_assert_eq(strew_voxel_scene_set_static(scene, &placement, 1, NULL), STREW_OK);
    expect_hit(scene, origin, (strew_vec3){65528, 63.999f, 0}, (strew_int3){65530, 66, 3}, west, hypot(65528, 64));
    strew_voxel_scene_destroy(scene);
}

Test(ray_edges, light_passes_a_lamp_whatever_the_lamp_hides) {
    strew_voxel_scene *scene = scene_of((strew_int3){40, 8, 8});
    cr_assert_eq(strew_voxel_scene_paint(scene, 1, &(strew_voxel_material){.glow = 1}, 1, NULL), STREW_OK);
    fill(scene, (strew_int3){10, 0, 0}, (strew_int3){11, 1, 1}, 1);
    const strew_voxel_placement placements[] = {
        speck(scene, 2, (strew_vec3){10, 0, 0}), speck(scene, 1, (strew_vec3){20, 0, 0}),
        speck(scene, 2, (strew_vec3){20, 0, 0}), speck(scene, 2, (strew_vec3){30, 0, 0})};
    cr_assert_eq(strew_voxel_scene_set_static(scene, placements, 4, NULL), STREW_OK);
    strew_voxel_ray ray = {{0.5f, 0.5f, 0.5f}, {1, 0, 0}, 29};
    uint32_t steps = 0;
    cr_expect(strew_scene_blocks(scene, &ray, false, &steps));
    cr_expect_not(strew_scene_blocks(scene, &ray, true, &steps));
    ray.reach = 30;
    cr_expect(strew_scene_blocks(scene, &ray, true, &steps));
    strew_voxel_scene_destroy(scene);
}

Test(ray_edges, the_host_keeps_its_rounding_mode_and_it_changes_nothing) {
    jumble heap = jumble_make(31, (strew_int3){70, 64, 70}, 12, 6);
    for (int index = 0; index < 500; index++) {
        const strew_voxel_ray ray = {{-3.3f, 30.7f, 0.13f * (float)index}, {1, 0.01f, 0.3f}, INFINITY};
        strew_voxel_hit usual = {0};
        strew_voxel_hit upward = {0};
        strew_voxel_scene_trace(heap.scene, &ray, &usual);
        fesetround(FE_UPWARD);
        strew_voxel_scene_trace(heap.scene, &ray, &upward);
        cr_assert_eq(fegetround(), FE_UPWARD);
        fesetround(FE_TONEAREST);
        cr_assert(usual.distance == upward.distance && usual.steps == upward.steps);
    }
    jumble_release(&heap);
}
