// strew_export_tiles, as a C program calls it: what it skips, and what it refuses.
#include "support/files.h"

#include <criterion/criterion.h>
#include <math.h>
#include <strew/io.h>
#include <string.h>

static strew_ground *ground;
static strew_world *world;
static strew_tiles_def def;
static strew_tiles_report report;
static strew_tally tally;

// Sixteen tiles, of which the last row is empty.
static void create_world_on_ground(void) {
    strew_world_def world_def = strew_world_def_default();
    world_def.ground = ground;
    world_def.region = (strew_region){0, 0, 40, 30.0001};
    cr_assert_eq(strew_world_create(&world_def, &world, NULL), STREW_OK);
    cr_assert_eq(strew_world_add_model(world, &(strew_model){.name = "ghost"}, NULL, NULL), STREW_OK);
    const strew_choice choice = strew_choice_default();
    strew_layer_def layer = strew_layer_def_default();
    layer.name = "ghosts";
    layer.choices = &choice;
    layer.choice_count = 1;
    layer.density = 1;
    cr_assert_eq(strew_world_add_layer(world, &layer, NULL, NULL), STREW_OK);

    def = strew_tiles_def_default();
    def.content.world = world;
    def.folder = scratch_path("tiles");
    def.format = STREW_FORMAT_CSV;
    def.size = 10;
}

static void create_world(void) {
    cr_assert_eq(strew_flat_ground_create(0, NULL, &ground, NULL), STREW_OK);
    create_world_on_ground();
}

static void destroy_world(void) {
    strew_world_destroy(world);
    strew_ground_destroy(ground);
}

TestSuite(tiles, .init = create_world, .fini = destroy_world);

static void export_tiles(void) {
    strew_error error;
    cr_assert_eq(strew_export_tiles(&def, &report, &tally, &error), STREW_OK, "%s", error.message);
}

Test(tiles, a_second_call_scatters_nothing) {
    export_tiles();
    cr_expect(report.written == 12 && report.empty == 4 && report.skipped == 0 && report.is_whole);
    cr_expect_eq(report.instances, tally.placed);
    const uint64_t instances = report.instances;
    export_tiles();
    cr_expect(report.unchanged == 12 && report.empty == 4 && report.skipped == 16 && report.is_whole);
    cr_expect(report.instances == instances && tally.candidates == 0);
}

static bool until_halfway(void *user, double done) {
    double *latest = user;
    cr_expect_geq(done, *latest);
    *latest = done;
    return done < 0.51;
}

Test(tiles, a_cancelled_call_is_resumed) {
    def.content.progress = (strew_progress){until_halfway, &(double){0}};
    cr_assert_eq(strew_export_tiles(&def, &report, NULL, NULL), STREW_CANCELLED);
    cr_expect(report.written == 8 && !report.is_whole);
    def.content.progress = (strew_progress){0};
    export_tiles();
    cr_expect(report.skipped == 8 && report.written == 4 && report.is_whole);
}

Test(tiles, the_last_shard_makes_the_folder_whole) {
    def.shard_count = 3;
    for (def.shard = 3; def.shard > 0; def.shard--) {
        export_tiles();
        cr_expect_eq(report.is_whole, def.shard == 1);
    }
    def.shard = def.shard_count = 1;
    export_tiles();
    cr_expect_eq(report.skipped, 16);
}

static void find_level(void *user, const strew_ground_query *query) {
    for (size_t i = 0; i < query->count; i++) {
        query->height[i] = *(const float *)user;
    }
}

Test(tiles, a_callback_ground_is_never_assumed_unchanged) {
    static float level = 1;
    destroy_world();
    strew_callback_ground_def callback = strew_callback_ground_def_default();
    callback.find = find_level;
    callback.user = &level;
    cr_assert_eq(strew_callback_ground_create(&callback, &ground, NULL), STREW_OK);
    create_world_on_ground();
    export_tiles();
    export_tiles();
    cr_expect(report.unchanged == 12 && report.skipped == 0 && report.is_whole);
    level = 2;
    export_tiles();
    cr_expect(report.written == 12 && report.is_whole);
}

static void expect_refusal(strew_tiles_def bad, const char *cause) {
    strew_error error;
    cr_assert_eq(strew_export_tiles(&bad, NULL, NULL, &error), STREW_INVALID, "%s", cause);
    cr_expect_not_null(strstr(error.message, cause), "%s", error.message);
}

Test(tiles, bad_definitions_are_refused) {
    strew_tiles_def bad = def;
    bad.size = (double)NAN;
    expect_refusal(bad, "size");
    bad = def;
    bad.shard = 2;
    expect_refusal(bad, "the shard");
    bad = def;
    bad.content.region.min_z = (double)NAN;
    expect_refusal(bad, "region");
    bad = def;
    bad.content.map_size = 1;
    expect_refusal(bad, "map");
    bad = def;
    bad.content.output_count = 1;
    expect_refusal(bad, "outputs");
    bad = def;
    bad.format = STREW_FORMAT_GLB;
    expect_refusal(bad, "tiles/tile_0_0.glb: the model \"ghost\" has no mesh");
}
