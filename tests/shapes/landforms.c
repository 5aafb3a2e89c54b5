// Masks of curvature and aspect, against closed forms.
#include "figures.h"
#include "support/budget.h"

static strew_mask_def form_def(const strew_ground *ground, strew_landform_kind kind, float radius, float facing) {
    strew_mask_def def = strew_mask_def_default();
    def.landform = (strew_landform){ground, kind, radius, facing};
    def.range = kind == STREW_LANDFORM_CURVATURE ? (strew_range){-8, 8} : def.range;
    return def;
}

static double curvature_at(const strew_ground *ground, float radius, double x, double z) {
    return strew_mask_sample(mask_of(form_def(ground, STREW_LANDFORM_CURVATURE, radius, 0)), 0, x, z) * 16 - 8;
}

static double aspect_at(const strew_ground *ground, float radius, float facing, double x, double z) {
    return strew_mask_sample(mask_of(form_def(ground, STREW_LANDFORM_ASPECT, radius, facing)), 0, x, z);
}

static double dome(double x, double z) {
    return -0.01 * ((x - 50) * (x - 50) + (z - 50) * (z - 50));
}

static double trough(double x, double z) {
    return 0.01 * (x - 50) * (x - 50) + 0.2 * z;
}

// Falls toward the north-east, and has a hole.
static double ramp(double x, double z) {
    return x == 40 && z == 40 ? NAN : 0.3 * (z - x);
}

static double gentle(double x, double z) {
    (void)x;
    return z < 50 ? 0 : (z - 50) * tan(RADIANS(5)) / 2;
}

Test(landforms, curvature_is_the_height_above_a_ring) {
    const strew_ground *hill = ground_of(dome, 51, 2);
    cr_expect_float_eq(curvature_at(hill, 0, 31, 64), 0.01 * 2 * 2, 1e-4);
    cr_expect_float_eq(curvature_at(hill, 20, 31, 64), 0.01 * 20 * 20, 0.02);
    cr_expect_float_eq(curvature_at(ground_of(trough, 51, 2), 20, 45, 50), -0.01 * 20 * 20 / 2, 0.02);
}

Test(landforms, an_even_slope_is_the_same_at_edges_and_holes) {
    const strew_ground *slope = ground_of(ramp, 51, 2);
    const strew_xz places[] = {{0, 0}, {100, 100}, {0, 50}, {37, 40}, {42, 42}, {70, 20}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        for (int radius = 0; radius < 10; radius += 7) {
            cr_expect_float_eq(curvature_at(slope, radius, places[i].x, places[i].z), 0, 1e-4);
            cr_expect_float_eq(aspect_at(slope, radius, 0, places[i].x, places[i].z), 0.5 + sqrt(0.125), 1e-4);
        }
    }
}

Test(landforms, aspect_goes_round_a_hill_as_a_compass_does) {
    const strew_ground *hill = ground_of(dome, 101, 1);
    for (int bearing = 0; bearing < 360; bearing += 30) {
        const double x = 50 + 30 * sin(RADIANS(bearing));
        const double z = 50 - 30 * cos(RADIANS(bearing));
        cr_expect_float_eq(aspect_at(hill, 0, 60, x, z), 0.5 + 0.5 * cos(RADIANS(bearing - 60)), 1e-3);
        cr_expect_float_eq(aspect_at(hill, 9, -90, x, z), 0.5 + 0.5 * cos(RADIANS(bearing + 90)), 1e-3);
    }
}

Test(landforms, aspect_fades_toward_the_level) {
    const strew_ground *ground = ground_of(gentle, 51, 2);
    cr_expect_eq(aspect_at(ground, 0, 0, 30, 20), 0.5);
    cr_expect_float_eq(aspect_at(ground, 0, 0, 30, 80), 0.75, 1e-4);
}

// A roof whose ridge runs north to south, and whose eaves run between the samples. It falls 1 m in every 2.
Test(landforms, a_mesh_has_them_out_to_its_edge) {
    strew_vertex vertices[] = {{{0, 5, -10}}, {{0, 5, 10}}, {{10, 0, 0.3F}}, {{-10, 0, 0.3F}}};
    uint32_t indices[] = {0, 1, 2, 1, 0, 3};
    const strew_mesh roof = {vertices, 4, indices, 6, &(strew_mesh_part){"roof", 0, 6}, 1};
    strew_mesh_ground_def def = strew_mesh_ground_def_default();
    def.mesh = &roof;
    def.origin.x = 1000;
    strew_ground *ground;
    MUST(strew_mesh_ground_create(&def, &ground, &error));
    // Around the ridge the mean of |cos| is 2 / pi.
    cr_expect_float_eq(curvature_at(ground, 2, 1000, 0), 2 / M_PI, 0.02);
    cr_expect_float_eq(curvature_at(ground, 2, 1004, 0), 0, 1e-3);
    const strew_mask *eastward = mask_of(form_def(ground, STREW_LANDFORM_ASPECT, 1, 90));
    for (int i = 0; i < 100; i++) {
        const double x = uniform(2, 8);
        cr_expect_float_eq(strew_mask_sample(eastward, 0, 1000 + x, 10 - 0.97 * x - 0.001), 1, 1e-3);
        cr_expect_float_eq(strew_mask_sample(eastward, 0, 1000 - x, 0), 0, 1e-3);
    }
    strew_ground_destroy(ground);
}

Test(landforms, bad_ones_are_refused) {
    const strew_ground *hill = ground_of(dome, 5, 2);
    const struct {
        strew_mask_def def;
        const char *cause;
    } cases[] = {{form_def(flat_ground(), STREW_LANDFORM_ASPECT, 0, 0), "a heightfield or a mesh"},
                 {form_def(hill, (strew_landform_kind)2, 0, 0), "not a kind"},
                 {form_def(hill, STREW_LANDFORM_CURVATURE, -1, 0), "radius"},
                 {form_def(hill, STREW_LANDFORM_ASPECT, 0, NAN), "facing"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        strew_mask *mask;
        strew_error error;
        cr_assert_eq(strew_mask_create(&cases[i].def, &mask, &error), STREW_INVALID);
        cr_expect(strstr(error.message, cases[i].cause), "%s", error.message);
    }
}

Test(landforms, running_out_of_memory_at_any_point_leaks_nothing) {
    strew_mask_def def = form_def(ground_of(dome, 5, 2), STREW_LANDFORM_ASPECT, 0, 0);
    strew_status status = STREW_OUT_OF_MEMORY;
    for (int allowed = 0; status == STREW_OUT_OF_MEMORY; allowed++) {
        budget memory = {.left = allowed};
        def.allocator = allocator_within(&memory);
        strew_mask *mask;
        status = strew_mask_create(&def, &mask, NULL);
        strew_mask_destroy(mask);
        cr_assert_eq(memory.live, 0);
    }
    cr_expect_eq(status, STREW_OK);
}
