// The call itself: instances, threads, bands of rows, edges and errors.
#include "easel.h"
#include "support/budget.h"

enum { PLACEMENTS = 14 };

// Trees of every material, turned, mirrored and scaled.
static void plant(strew_voxel_scene *scene, strew_voxel_placement *placements) {
    uint8_t values[12][8][8];
    for (size_t at = 0; at < sizeof values; at++) {
        const size_t y = at / 64;
        const bool filled = y < 5 ? at % 64 == 27 : at * 7 % 11 < 6;
        values[y][at / 8 % 8][at % 8] = filled ? (uint8_t)(WHITE + at % 13 % (VALUES - 1)) : 0;
    }
    strew_voxel_model model;
    MUST(strew_voxel_scene_add_model(scene, &(strew_voxel_model_def){{8, 12, 8}, &values[0][0][0]}, &model, &error));
    for (int i = 0; i < PLACEMENTS; i++) {
        placements[i] = strew_voxel_placement_default();
        placements[i].model = model;
        placements[i].position = (strew_vec3){(float)(30.3 + i * 37 % 70), FLOOR, (float)(30.6 + i * 23 % 70)};
        placements[i].yaw_degrees = (float)(i * 47);
        placements[i].scale = (float)(1 + i * 0.13);
        placements[i].mirror = i % 2;
    }
}

static strew_voxel_scene *wood(void) {
    strew_voxel_scene *scene = floored_scene();
    strew_voxel_placement placements[PLACEMENTS];
    plant(scene, placements);
    MUST(strew_voxel_scene_set_static(scene, placements, PLACEMENTS - 5, &error));
    MUST(strew_voxel_scene_set_dynamic(scene, placements + PLACEMENTS - 5, 5, &error));
    return scene;
}

static strew_picture_def everything_def(void) {
    static const strew_light lights[] = {{{60, 20, 70}, {1, 0.6f, 0.2f}, 60}, {{90, 8, 50}, {0, 1, 1}, 40}};
    strew_picture_def def = plain_def();
    def.samples = 2;
    def.lights = lights;
    def.light_count = COUNT_OF(lights);
    def.water.level = 11.5f;
    def.view_distance = 200;
    def.clouds = 0.5f;
    def.halo = 1;
    return def;
}

Test(drawing, shades_instances_exactly_as_the_same_voxels_in_the_world) {
    strew_voxel_scene *stamped = floored_scene();
    const strew_picture_def def = everything_def();
    const picture without = draw(stamped, &def);
    strew_voxel_placement placements[PLACEMENTS];
    plant(stamped, placements);
    for (size_t i = 0; i < PLACEMENTS; i++) {
        MUST(strew_voxel_scene_stamp(stamped, &placements[i], &error));
    }
    const picture instanced = draw(wood(), &def);
    cr_assert(same_pixels(instanced, draw(stamped, &def)));
    cr_assert_not(same_pixels(instanced, without));
}

Test(drawing, gives_the_same_on_threads) {
    const strew_voxel_scene *scene = wood();
    strew_picture_def def = everything_def();
    const picture alone = draw(scene, &def);
    strew_thread_pool *pool = NULL;
    MUST(strew_thread_pool_create(3, NULL, &pool, &error));
    def.tasks = strew_thread_pool_tasks(pool);
    const picture shared = draw(scene, &def);
    strew_thread_pool_destroy(pool);
    cr_assert(same_pixels(alone, shared));
    cr_assert_arr_eq(&alone.tally, &shared.tally, sizeof alone.tally);
    cr_assert_eq(alone.tally.primary_rays, def.width * def.height * def.samples);
}

Test(drawing, in_bands_gives_the_whole_and_touches_no_other_row) {
    const strew_voxel_scene *scene = wood();
    strew_picture_def def = everything_def();
    const picture whole = draw(scene, &def);
    const size_t row_bytes = 3 * def.width;
    const uint8_t *blank = zeroed(def.height, row_bytes);
    for (; def.first_row < def.height; def.first_row += def.row_count) {
        def.row_count = def.first_row < 30 ? 10 : 2;
        uint8_t *pixels = draw(scene, &def).pixels;
        const size_t start = def.first_row * row_bytes;
        cr_assert_arr_eq(pixels + start, whole.pixels + start, def.row_count * row_bytes);
        memset(pixels + start, 0, def.row_count * row_bytes);
        cr_assert_arr_eq(pixels, blank, def.height * row_bytes);
    }
}

Test(drawing, blends_a_pixel_that_an_edge_crosses) {
    strew_voxel_scene *scene = floored_scene();
    fill(scene, (strew_int3){64, 0, 0}, (strew_int3){SIDE, FLOOR, SIDE}, RED);
    strew_picture_def def = plain_def();
    def.width = 3;
    def.height = 1;
    def.camera = (strew_camera){{64, 50, 64}, {64, 0, 64}, 5};
    const uint8_t *pixels = draw(scene, &def).pixels;
    const double white = pow(pixels[1] / 255.0, 2.2);
    const double red = pow(pixels[7] / 255.0, 2.2);
    cr_assert_gt(white, 10 * red, "+X is to the right");
    cr_assert_float_eq(pow(pixels[4] / 255.0, 2.2), (white + red) / 2, 0.02);
}

Test(drawing, shows_only_glow_from_inside_a_voxel) {
    const strew_vec3 inside = {64, 2, 64};
    cr_assert_eq(light_along(floored_scene(), plain_def(), inside, (strew_vec3){0, 9, 0}).green, 0);
}

#define EITHER(first, second) (uniform(0, 1) < 0.5 ? (first) : (second))

// The sanitizers are the judge of what happens on the way.
Test(drawing, takes_every_extreme_that_it_allows) {
    const strew_voxel_scene *scene = wood();
    for (int trial = 0; trial < 200; trial++) {
        const float far = EITHER(64, EITHER(-1e6f, 1e6f));
        strew_picture_def def = everything_def();
        def.width = def.height = 3;
        def.camera =
            (strew_camera){{far, EITHER(11.5f, 1e6f), EITHER(SIDE, 0)}, {64, FLOOR, 64}, EITHER(1e-40f, 179.99f)};
        def.sun = (strew_sun){far, EITHER(EITHER(0, -3), EITHER(90, -90)), EITHER(0, 1e6f)};
        def.lights = &(const strew_light){def.camera.target, {EITHER(0, 1e6f), 0, 0}, EITHER(0.001f, 1e6f)};
        def.light_count = 1;
        def.water = (strew_voxel_water){
            EITHER(11.5f, INFINITY), {EITHER(0, 1), 0, 0}, EITHER(0.001f, 1e6f), EITHER(0.001f, 1e6f)};
        def.view_distance = EITHER(0.001f, EITHER(3e38f, INFINITY));
        def.occlusion_reach = EITHER(1e-40f, 1e6f);
        def.seconds = far;
        cr_assert_eq(draw(scene, &def).tally.primary_rays, 9 * def.samples);
    }
}

static void expect_refusal(const strew_picture_def *def, strew_status status, const char *words) {
    strew_error error = {0};
    cr_assert_eq(strew_voxel_scene_draw(bare_scene(), def, NULL, NULL, &error), status, "%s", words);
    cr_assert_not_null(strstr(error.message, words), "\"%s\" lacks \"%s\"", error.message, words);
}

#define REFUSES(change, words)                                                                                         \
    do {                                                                                                               \
        strew_picture_def def = plain_def();                                                                           \
        (change);                                                                                                      \
        expect_refusal(&def, STREW_INVALID, words);                                                                    \
    } while (0)

Test(drawing, refuses_a_bad_definition_and_says_why) {
    REFUSES(def.width = 0, "width is 0");
    REFUSES(def.height = STREW_MAX_PICTURE_SIDE + 1, "height is 16385");
    REFUSES(def.samples = 0, "samples is 0");
    REFUSES(def.first_row = 32, "first row is 32");
    REFUSES(def.first_row = 5, "rows is 0");
    REFUSES((def.first_row = 5, def.row_count = UINT32_MAX), "from 1 to 27");
    REFUSES(def.camera.target = def.camera.position, "at its target");
    REFUSES(def.camera.position.z = NAN, "camera's position");
    REFUSES(def.camera.fov_degrees = 180, "field of view");
    REFUSES(def.sun.elevation_degrees = 91, "elevation is 91");
    REFUSES(def.water.level = NAN, "level");
    REFUSES(def.water.clarity = 0, "clarity");
    REFUSES(def.water.color.y = -1, "water's colour");
    REFUSES(def.view_distance = 0, "view distance");
    REFUSES(def.exposure = INFINITY, "exposure");
    REFUSES(def.light_count = 1, "no array");
    const strew_light lights[] = {{.range = 1}, {.range = 0}};
    REFUSES((def.lights = lights, def.light_count = 2), "light 1: its range is 0");
    strew_picture_def def = plain_def();
    def.light_count = STREW_MAX_LIGHTS + 1;
    expect_refusal(&def, STREW_TOO_LARGE, "65537 lights");
}

Test(drawing, holds_nothing_when_memory_runs_out) {
    budget limit = {.left = -1};
    strew_voxel_scene *scene = NULL;
    MUST(strew_voxel_scene_create(&(strew_voxel_scene_def){{8, 8, 8}, allocator_within(&limit)}, &scene, &error));
    const int held = limit.live;
    const strew_picture_def def = everything_def();
    uint8_t *pixels = zeroed((size_t)def.width * def.height, 3);
    int refused = 0;
    for (strew_status status = STREW_OUT_OF_MEMORY; status != STREW_OK; refused++) {
        limit.left = refused;
        status = strew_voxel_scene_draw(scene, &def, pixels, NULL, NULL);
        cr_assert(status == STREW_OK || status == STREW_OUT_OF_MEMORY);
        cr_assert_eq(limit.live, held);
    }
    cr_assert_gt(refused, 2);
    strew_voxel_scene_destroy(scene);
}
