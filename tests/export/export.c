// strew_export, as a C program calls it.
#include "support/files.h"

#include <criterion/criterion.h>
#include <dirent.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strew/io.h>
#include <string.h>

static strew_ground *ground;
static strew_mesh *mesh;
static strew_world *world;

static void add_layer(const char *name, double density, uint32_t model) {
    strew_choice choice = strew_choice_default();
    choice.model = model;
    choice.scale = strew_scale_uniform(0.5F, 2);
    choice.tilt_degrees = 20;
    strew_layer_def def = strew_layer_def_default();
    def.name = name;
    def.choices = &choice;
    def.choice_count = 1;
    def.density = density;
    cr_assert_eq(strew_world_add_layer(world, &def, NULL, NULL), STREW_OK);
}

// Rocks, and ghosts that have no mesh, 5,000 km out and across a line where the cursor's origin moves.
static void create_world(void) {
    cr_assert_eq(strew_flat_ground_create(12.3F, NULL, &ground, NULL), STREW_OK);
    cr_assert_eq(strew_builtin_create("rock", NULL, &mesh, NULL), STREW_OK);
    strew_world_def def = strew_world_def_default();
    def.ground = ground;
    def.region = (strew_region){5001116, -100, 5001316, 100};
    cr_assert_eq(strew_world_create(&def, &world, NULL), STREW_OK);
    cr_assert_eq(strew_world_add_model(world, &(strew_model){.name = "rock", .mesh = mesh}, NULL, NULL), STREW_OK);
    cr_assert_eq(strew_world_add_model(world, &(strew_model){.name = "ghost"}, NULL, NULL), STREW_OK);
    add_layer("rocks", 0.5, 0);
    add_layer("ghosts", 0.01, 1);
}

static void destroy_world(void) {
    strew_world_destroy(world);
    strew_mesh_destroy(mesh);
    strew_ground_destroy(ground);
}

TestSuite(export, .init = create_world, .fini = destroy_world);

static strew_export_def rocks_to(const strew_output *outputs, size_t output_count) {
    static const bool layers[] = {true, false};
    strew_export_def def = strew_export_def_default();
    def.world = world;
    def.outputs = outputs;
    def.output_count = output_count;
    def.layers = layers;
    def.map_size = 200;
    return def;
}

typedef struct row {
    uint64_t id;
    double x, z;
    float floats[9]; // the other columns, in their order
} row;

static int by_id(const void *a, const void *b) {
    return (((const row *)a)->id > ((const row *)b)->id) - (((const row *)a)->id < ((const row *)b)->id);
}

static size_t read_rows(const char *path, row *rows) {
    size_t count = 0;
    for (char *text = strchr(file_content(path, NULL), '\n'); text[1]; count++) {
        rows[count].id = strtoull(text + 1, &text, 16);
        rows[count].x = strtod(text + strlen(",rocks,rock,"), &text);
        rows[count].floats[0] = strtof(text + 1, &text);
        rows[count].z = strtod(text + 1, &text);
        for (size_t i = 1; i < 9; i++) {
            rows[count].floats[i] = strtof(text + 1, &text);
        }
    }
    qsort(rows, count, sizeof *rows, by_id);
    return count;
}

Test(export, csv_holds_the_cursors_very_values) {
    static row rows[30000];
    const strew_output output = {scratch_path("a.csv"), STREW_FORMAT_CSV};
    const strew_export_def def = rocks_to(&output, 1);
    strew_tally tallies[2] = {{.placed = 1}, {.placed = 1}};
    cr_assert_eq(strew_export(&def, tallies, NULL), STREW_OK);
    const size_t count = read_rows(output.path, rows);
    cr_assert(count > 19000 && tallies[0].placed == count && tallies[1].placed == 0);

    strew_cursor *cursor = NULL;
    const strew_request request = strew_request_default();
    cr_assert_eq(strew_cursor_create(world, &cursor, NULL), STREW_OK);
    cr_assert_eq(strew_cursor_start(cursor, &request, NULL), STREW_OK);
    strew_vec3 at, scale;
    strew_quat turn;
    row key;
    float rank = 0;
    strew_instances one = {
        .capacity = 1, .positions = &at, .rotations = &turn, .scales = &scale, .ids = &key.id, .ranks = &rank};
    size_t matches = 0;
    while (strew_cursor_next(cursor, &one)) {
        const row *found = bsearch(&key, rows, count, sizeof key, by_id);
        const float floats[] = {at.y, turn.x, turn.y, turn.z, turn.w, scale.x, scale.y, scale.z, rank};
        bool same = found && found->x == one.origin.x + at.x && found->z == one.origin.z + at.z;
        for (size_t i = 0; same && i < 9; i++) {
            same = found->floats[i] == floats[i];
        }
        matches += same;
    }
    cr_assert(matches == count && strew_cursor_tally(cursor).placed == count);
    strew_cursor_destroy(cursor);
}

Test(export, a_locale_with_a_decimal_comma_changes_nothing) {
    const strew_output outputs[] = {{scratch_path("a.csv"), STREW_FORMAT_CSV},
                                    {scratch_path("a.glb"), STREW_FORMAT_GLB},
                                    {scratch_path("a.png"), STREW_FORMAT_PNG},
                                    {scratch_path("a.usda"), STREW_FORMAT_USDA},
                                    {scratch_path("a.ply"), STREW_FORMAT_PLY}};
    strew_export_def def = rocks_to(outputs, 5);
    def.engine = STREW_ENGINE_UNREAL;
    def.region = (strew_region){5001200.5, 0.5, 5001210, 10};
    def.ground = def.plain_nodes = true;
    cr_assert_eq(strew_export(&def, NULL, NULL), STREW_OK);
    const char *earlier[5];
    size_t sizes[5];
    for (size_t i = 0; i < 5; i++) {
        earlier[i] = file_content(outputs[i].path, &sizes[i]);
    }

    cr_assert_eq(system(text_of("localedef -i de_DE -f ISO-8859-1 '%s'", scratch_path("comma"))), 0);
    cr_assert_eq(setenv("LOCPATH", scratch_path(""), 1), 0);
    cr_assert_not_null(setlocale(LC_NUMERIC, "comma"));
    cr_assert_str_eq(text_of("%.1f", 0.5), "0,5");
    cr_assert_eq(strew_export(&def, NULL, NULL), STREW_OK);
    cr_assert_not_null(setlocale(LC_NUMERIC, "C"));
    for (size_t i = 0; i < 5; i++) {
        size_t size = 0;
        const char *later = file_content(outputs[i].path, &size);
        cr_assert(size == sizes[i] && memcmp(later, earlier[i], size) == 0, "%s differs", outputs[i].path);
    }
}

static size_t scratch_file_count(void) {
    DIR *folder = opendir(scratch_path(""));
    size_t count = 0;
    while (folder && readdir(folder)) {
        count++;
    }
    cr_assert(folder && closedir(folder) == 0);
    return count - 2;
}

typedef struct watcher {
    size_t calls, cancelling_call;
    double done;
} watcher;

static bool watch(void *user, double done) {
    watcher *state = user;
    cr_assert(done >= state->done && done <= 1);
    state->done = done;
    return ++state->calls != state->cancelling_call;
}

Test(export, cancelling_at_any_moment_leaves_the_earlier_files) {
    const strew_output outputs[] = {{scratch_text("a.csv", "earlier"), STREW_FORMAT_CSV},
                                    {scratch_path("a.glb"), STREW_FORMAT_GLB},
                                    {scratch_path("a.png"), STREW_FORMAT_PNG},
                                    {scratch_path("a.usda"), STREW_FORMAT_USDA},
                                    {scratch_path("a.ply"), STREW_FORMAT_PLY}};
    strew_export_def def = rocks_to(outputs, 5);
    def.region = (strew_region){5001200, 0, 5001210, 10};
    def.ground = true;
    watcher state = {.cancelling_call = 1};
    def.progress = (strew_progress){watch, &state};
    while (strew_export(&def, NULL, NULL) == STREW_CANCELLED) {
        cr_assert_eq(state.calls, state.cancelling_call);
        cr_assert_str_eq(file_content(outputs[0].path, NULL), "earlier");
        cr_assert_eq(scratch_file_count(), 1);
        state = (watcher){.cancelling_call = state.cancelling_call + 1};
    }
    cr_assert(state.calls > 10 && state.done == 1);
    cr_assert_eq(scratch_file_count(), 5);
}

Test(export, only_scenes_need_meshes) {
    const strew_output outputs[] = {{scratch_path("a.csv"), STREW_FORMAT_CSV},
                                    {scratch_path("a.png"), STREW_FORMAT_PNG},
                                    {scratch_path("a.glb"), STREW_FORMAT_GLB}};
    strew_export_def def = rocks_to(outputs, 3);
    def.layers = NULL;
    strew_error error;
    cr_assert_eq(strew_export(&def, NULL, &error), STREW_INVALID);
    cr_assert_not_null(strstr(error.message, "a.glb: the model \"ghost\" has no mesh"));
    cr_assert_eq(scratch_file_count(), 0);
    def.output_count = 2;
    cr_assert_eq(strew_export(&def, NULL, NULL), STREW_OK);
}

Test(export, a_normal_that_is_not_a_number_becomes_zero_in_usd) {
    const strew_output output = {scratch_path("a.usda"), STREW_FORMAT_USDA};
    strew_export_def def = rocks_to(&output, 1);
    def.thin = 0.01F;
    mesh->vertices[mesh->indices[0]].normal = (strew_vec3){NAN, INFINITY, 1};
    cr_assert_eq(strew_export(&def, NULL, NULL), STREW_OK);
    cr_assert_not_null(strstr(file_content(output.path, NULL), "normals = [(0,0,1),"));
}

Test(export, a_usd_asset_stands_in_for_a_mesh) {
    const strew_output output = {scratch_path("a.usda"), STREW_FORMAT_USDA};
    strew_export_def def = rocks_to(&output, 1);
    def.layers = (const bool[]){false, true};
    strew_error error;
    cr_assert_eq(strew_export(&def, NULL, &error), STREW_INVALID);
    cr_assert_not_null(strstr(error.message, "a.usda: the model \"ghost\" has no mesh"));
    cr_assert_eq(strew_world_set_asset(world, 2, STREW_ENGINE_USD, "ghost.usd", NULL), STREW_INVALID);
    cr_assert_eq(strew_world_set_asset(world, 1, STREW_ENGINE_USD, "ghost.usd", NULL), STREW_OK);
    cr_assert_eq(strew_export(&def, NULL, NULL), STREW_OK);
    cr_assert_not_null(strstr(file_content(output.path, NULL), "references = @ghost.usd@"));
}

Test(export, bad_definitions_are_refused) {
    const strew_output good = {scratch_path("a.png"), STREW_FORMAT_PNG}, bad = {good.path, STREW_FORMAT_COUNT};
    strew_export_def defs[] = {rocks_to(&good, 1), rocks_to(&good, 1), rocks_to(&good, 1), rocks_to(&bad, 1)};
    defs[0].map_size = STREW_MAX_MAP_SIZE + 1;
    defs[1].thin = 2;
    defs[2].region = (strew_region){1, 0, 0, 1};
    for (size_t i = 0; i < sizeof defs / sizeof *defs; i++) {
        cr_assert_eq(strew_export(&defs[i], NULL, NULL), STREW_INVALID, "definition %zu", i);
    }
    cr_assert_eq(scratch_file_count(), 0);
}

Test(export, a_comparison_finds_a_world_the_same_as_itself_and_writes_only_maps) {
    const strew_output table = {scratch_path("a.csv"), STREW_FORMAT_CSV};
    strew_export_def def = rocks_to(&table, 0);
    strew_tally tallies[2];
    strew_layer_diff diffs[4];
    size_t count = 0;
    cr_assert_eq(strew_export(&def, tallies, NULL), STREW_OK);
    cr_assert_eq(strew_export_diff(&def, world, NULL, diffs, &count, NULL), STREW_OK);
    cr_assert_eq(count, 2);
    cr_assert_arr_eq(diffs[0].counts, ((uint64_t[]){0, 0, 0, 0, tallies[0].placed}), sizeof diffs[0].counts);
    cr_assert_str_eq(diffs[1].name, "ghosts");
    cr_assert(diffs[1].counts[STREW_CHANGE_REMOVED] > 300 && diffs[1].counts[STREW_CHANGE_UNCHANGED] == 0);
    def.output_count = 1;
    cr_assert_eq(strew_export_diff(&def, world, NULL, diffs, &count, NULL), STREW_INVALID);
    cr_assert_eq(scratch_file_count(), 0);
}

Test(export, cancelling_a_comparison_at_any_moment_leaves_no_map) {
    const strew_output map = {scratch_path("a.png"), STREW_FORMAT_PNG};
    strew_export_def def = rocks_to(&map, 1);
    def.region = (strew_region){5001200, 0, 5001230, 30};
    def.map_size = STREW_MIN_MAP_SIZE;
    watcher state = {.cancelling_call = 1};
    def.progress = (strew_progress){watch, &state};
    strew_layer_diff diffs[4];
    size_t count = 0;
    while (strew_export_diff(&def, world, NULL, diffs, &count, NULL) == STREW_CANCELLED) {
        cr_assert_eq(scratch_file_count(), 0);
        state = (watcher){.cancelling_call = state.cancelling_call + 1};
    }
    cr_assert(state.calls > 10 && state.done == 1 && scratch_file_count() == 1);
}

static void find_ramp(void *user, const strew_ground_query *query) {
    (void)user;
    for (size_t i = 0; i < query->count; i++) {
        query->height[i] = query->z[i] < 1 ? (float)query->x[i] / 4 : query->height[i];
    }
}

Test(export, a_callback_ground_is_sampled_for_a_glb_and_a_map) {
    strew_callback_ground_def source = strew_callback_ground_def_default();
    source.find = find_ramp;
    source.region = (strew_region){0, 0, 64, 2};
    strew_world_def world_def = strew_world_def_default();
    strew_world_destroy(world);
    strew_ground_destroy(ground);
    cr_assert_eq(strew_callback_ground_create(&source, &ground, NULL), STREW_OK);
    world_def.ground = ground;
    cr_assert_eq(strew_world_create(&world_def, &world, NULL), STREW_OK);

    const strew_output outputs[] = {{scratch_path("a.glb"), STREW_FORMAT_GLB},
                                    {scratch_path("a.png"), STREW_FORMAT_PNG}};
    strew_export_def def = rocks_to(outputs, 2);
    def.ground = true;
    cr_assert_eq(strew_export(&def, NULL, NULL), STREW_OK);
    strew_mesh *written = NULL;
    cr_assert_eq(strew_mesh_read(outputs[0].path, NULL, &written, NULL), STREW_OK);
    cr_assert(written->bounds.max.x == 64 && written->bounds.max.z > 0.8F && written->bounds.max.z < 1);
    for (size_t i = 0; i < written->vertex_count; i++) {
        cr_assert_float_eq(written->vertices[i].position.y, written->vertices[i].position.x / 4, 1e-3);
    }
    strew_mesh_destroy(written);
}
