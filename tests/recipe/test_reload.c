// The file hook, and loads that share a cache.
#include "recipe/editor.h"

#include <stdio.h>
#include <stdlib.h>

#define TRIANGLE "mtllib stone.mtl\nusemtl grey\nv 0 0 0\nv 0 0 90\nv 90 0 0\nf 1 2 3\n"
#define ROAD(end) "{\"type\": \"LineString\", \"coordinates\": [[0.5, 0.5], [1, " end "]]}"

static void write_mask(const char *name, uint8_t value) {
    write_png("new.png", 2, 2, 1, (const uint8_t[]){0, value, value, 1});
    cr_assert_eq(rename(scratch_path("new.png"), scratch_path(name)), 0);
}

static void write_files(void) {
    write_mask("mask.png", 200);
    write_mask("relief.png", 100);
    replace_file("stone.obj", TRIANGLE);
    replace_file("stone.mtl", "newmtl grey\nKd 0.5 0.5 0.5\nmap_Kd lost.png\n");
    replace_file("road.geojson", ROAD("1"));
    replace_file("kit.yaml", "strew: 1\nparts: {post: builtin:post}\n");
    replace_file("edits.yaml", "");
}

static const char *whole_recipe(double density) {
    return text_of(
        "strew: 1\nground: {heightmap: relief.png, height: [0, 9], step: 90}\nmasks: {m: {image: mask.png}}\n"
        "shapes: {road: {file: road.geojson}}\nobstacles: {crag: {mesh: stone.obj}}\nkits: {k: kit.yaml}\n"
        "edits: edits.yaml\nlayers: {a: {models: [{file: stone.obj, metallic: 1}, builtin:oak], density: %g, "
        "mask: m, avoid: {road: 1}}}\n",
        density);
}

static editor caching(void) {
    editor host = {0};
    cr_assert_eq(strew_recipe_cache_create(&host.cache, NULL), STREW_OK);
    return host;
}

static const strew_layer_def *first_layer(const strew_recipe *recipe) {
    return strew_world_layer(strew_recipe_world(recipe), 0);
}

static const strew_ground *ground_of(const strew_recipe *recipe) {
    return strew_world_describe(strew_recipe_world(recipe)).ground;
}

// The models are the kit's post, the stone and the oak.
static const strew_mesh *mesh_of(const strew_recipe *recipe, uint32_t model) {
    return strew_world_model(strew_recipe_world(recipe), model)->mesh;
}

Test(hook, is_told_of_every_file_in_every_load) {
    write_files();
    replace_file("recipe.yaml", whole_recipe(0.1));
    editor host = caching();
    for (int load = 0; load < 2; load++) {
        strew_recipe *recipe = must_load(&host);
        const char *const names[] = {"recipe.yaml", "relief.png", "mask.png", "road.geojson", "stone.obj",
                                     "stone.mtl",   "lost.png",   "kit.yaml", "edits.yaml"};
        for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
            cr_expect_not_null(strstr(host.visits, names[i]), "%s is not in\n%s", names[i], host.visits);
        }
        cr_expect_null(strstr(host.visits, "oak"));
        cr_expect(strew_recipe_uses(recipe, scratch_path("stone.mtl")));
        cr_expect_str_eq(strew_recipe_describe(recipe).edits_path, scratch_path("edits.yaml"));
        strew_recipe_destroy(recipe);
    }
    strew_recipe_cache_destroy(host.cache);
}

Test(hook, may_refuse_any_file_even_if_it_is_cached) {
    write_files();
    replace_file("recipe.yaml", whole_recipe(0.1));
    editor host = caching();
    strew_recipe_destroy(must_load(&host));
    const char *const names[] = {"recipe.yaml", "mask.png", "road.geojson", "stone.mtl", "lost.png", "edits.yaml"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        host.refused = names[i];
        cr_expect_null(try_load(&host));
        cr_expect_eq(host.error.status, STREW_UNSUPPORTED);
        cr_expect_not_null(strstr(host.error.message, text_of("%s: keep out", names[i])), "%s", host.error.message);
    }
    strew_recipe_cache_destroy(host.cache);
}

Test(hook, supplies_files_that_do_not_exist) {
    write_files();
    replace_file("recipe.yaml", whole_recipe(0.1));
    const placed from_files = scatter(load_file(scratch_path("recipe.yaml")), "a");
    const char *const names[] = {"recipe.yaml", "mask.png", "kit.yaml", "edits.yaml"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        editor host = {0};
        host.bytes = file_content(scratch_path(names[i]), &host.size);
        cr_assert_eq(remove(scratch_path(names[i])), 0);
        cr_expect_null(try_load(&host));
        cr_expect_not_null(strstr(host.visits, names[i]));
        host.supplied = names[i];
        strew_recipe *recipe = must_load(&host);
        cr_expect(same_instances(scatter(strew_recipe_world(recipe), "a"), from_files));
        strew_recipe_destroy(recipe);
        scratch_file(names[i], host.bytes, host.size);
    }
    editor host = {.supplied = "mask.png", .bytes = ""};
    cr_expect_null(try_load(&host));
    cr_expect_not_null(strstr(host.error.message, "mask.png: it is empty"), "%s", host.error.message);
}

Test(hook, names_resolve_as_the_loader_has_them) {
    char *relative = strew_recipe_resolve("maps/a.yaml", "masks\\b.png");
    char *absolute = strew_recipe_resolve("maps/a.yaml", "/b.png");
    cr_expect_str_eq(relative, "maps/masks/b.png");
    cr_expect_str_eq(absolute, "/b.png");
    free(relative);
    free(absolute);
}

Test(reload, only_what_changed_is_new) {
    write_files();
    replace_file("recipe.yaml", whole_recipe(0.1));
    editor host = caching();
    strew_recipe *first = must_load(&host);
    replace_file("recipe.yaml", text_of("# moved down\n%sseed: 4\n", whole_recipe(0.2)));
    write_mask("mask.png", 90);
    strew_recipe *second = must_load(&host);
    const strew_recipe_info info = strew_recipe_describe(second);
    cr_expect_eq(strew_recipe_describe(first).shapes->shape, info.shapes->shape);
    cr_expect(info.shape_count == 1 && strcmp(info.shapes->name, "road") == 0);
    cr_expect_eq(ground_of(first), ground_of(second));
    cr_expect_eq(first_layer(first)->obstacles, first_layer(second)->obstacles);
    cr_expect(mesh_of(first, 1) == mesh_of(second, 1) && mesh_of(first, 2) == mesh_of(second, 2));
    cr_expect_neq(first_layer(first)->masks[0], first_layer(second)->masks[0]);

    write_mask("lost.png", 1);
    strew_recipe *third = must_load(&host);
    cr_expect_eq(first_layer(third)->masks[0], first_layer(second)->masks[0]);
    cr_expect(mesh_of(third, 1) != mesh_of(second, 1) && mesh_of(third, 2) == mesh_of(second, 2));

    strew_recipe_destroy(first);
    strew_recipe_cache_destroy(host.cache);
    strew_recipe_destroy(third);
    cr_expect_gt(scatter(strew_recipe_world(second), "a").count, 0);
    strew_recipe_destroy(second);
}

Test(reload, a_grid_is_read_again_when_it_gains_a_coordinate_system) {
    replace_file("a.asc", "ncols 2\nnrows 2\nxllcorner 10\nyllcorner 0\ncellsize 0.01\n1 2\n3 4\n");
    replace_file("recipe.yaml", "strew: 1\nground: {heightmap: a.asc}\n" CUBES);
    editor host = caching();
    strew_recipe *before = must_load(&host);
    replace_file("a.prj", "GEOGCS[\"GCS_WGS_1984\",DATUM[\"D_WGS_1984\",SPHEROID[\"WGS_1984\",6378137,298.257223563]],"
                          "PRIMEM[\"Greenwich\",0],UNIT[\"Degree\",0.017453292519943295]]");
    strew_recipe *after = must_load(&host);
    cr_expect_float_eq(strew_ground_describe(ground_of(before)).step_x, 0.01, 1e-9);
    cr_expect_float_eq(strew_ground_describe(ground_of(after)).step_x, 1113, 1);
    strew_recipe_destroy(before);
    strew_recipe_destroy(after);
    strew_recipe_cache_destroy(host.cache);
}

// Every choice of every gap in `frame`. Each differs from its neighbours in one value that some key must hold.
static const char frame[] = "%sstrew: 1\nseed: %s\nground: {%s%s}\nmasks:\n  m: {%s}\n  pits: {%s, threshold: 0.6}\n"
                            "shapes: {road: {%s}}\nobstacles: {crag: {%s}}\nedits: edits.yaml\n"
                            "layers: {a: {models: [%s], density: %s, spacing: %s, mask: m, avoid: {road: %s}}}\n";
static const char *const choices[][12] = {
    {"", "# a comment\n", "cover: {layers: [a, b], splat: mask.png}\n", "oops: [\n"},
    {"1", "2"},
    {"hills: {size: 20}", "hills: {size: 20, seed: 2}", "hills: {size: 20}, step: 2", "hills: {size: 20}, resample: 9",
     "heightmap: relief.png, height: [0, 9], step: 20", "heightmap: relief.png, height: [0, 8], step: 20",
     "heightmap: mask.png, height: [0, 9], step: 30", "mesh: stone.obj, resample: 9", "mesh: stone.obj"},
    {"", ", holes: pits", ", origin: [1, 0]", ", classes: {image: mask.png}", ", diagonal: anti"},
    {"image: mask.png", "image: ./mask.png, invert: true", "image: mask.png, range: [0, 9]",
     "image: mask.png, classes: 1", "image: mask.png, classes: 0", "noise: 9", "noise: 9, octaves: 2",
     "noise: 9, seed: 1", "aspect: north", "aspect: east", "curvature: 4"},
    {"noise: 5", "noise: 6", "image: mask.png", "clumps: {every: 9, radius: 2}", "clumps: {every: 9, radius: 3}"},
    {"file: road.geojson", "file: road.geojson, curve: smooth", "circle: [5, 5, 1]", "circle: [5, 5, 2]",
     "points: [[0, 0], [4, 9], [9, 9]], curve: smooth"},
    {"mesh: stone.obj", "mesh: stone.obj, scale: 2", "sphere: {radius: 2}", "sphere: {radius: 3}", "box: {size: 1}",
     "box: {size: 1, at: [1, 0, 0]}"},
    {"stone.obj", "./stone.obj", "{file: stone.obj, metallic: 1}", "{file: stone.obj, metallic: 0.5}", "builtin:cube"},
    {"0.01", "0.02", "5"},
    {"3", "3.1"},
    {"1", "2", "{distance: 1, fade: 3}"}};

static void change_a_file(strew_pcg32 *random) {
    switch (strew_pcg32_below(random, 6)) {
    case 0:
        write_mask(ONE_OF(random, "mask.png", "relief.png", "lost.png"),
                   (uint8_t)(strew_pcg32_below(random, 3) * 100 + 2));
        break;
    case 1:
        (void)remove(scratch_path(ONE_OF(random, "lost.png", "stone.mtl")));
        break;
    case 2:
        replace_file("stone.mtl", text_of("newmtl grey\nKd 0.%u 0 0\nmap_Kd lost.png\n", strew_pcg32_below(random, 9)));
        break;
    case 3:
        replace_file("stone.obj", ONE_OF(random, TRIANGLE, TRIANGLE "v 90 1 90\nf 2 4 3\n"));
        break;
    case 4:
        replace_file("road.geojson", ONE_OF(random, ROAD("1"), ROAD("19")));
        break;
    default:
        replace_file("edits.yaml", ONE_OF(random, "", "strew: 1\nlayers: {a: {remove: [0x1]}}",
                                          "strew: 1\nlayers: {a: {add: {0x1: {model: stone, at: [3, 3]}}}}"));
    }
}

static void *pack_of(const strew_recipe *recipe, size_t *size) {
    const strew_pack_contents contents = strew_recipe_describe(recipe).contents;
    cr_assert_eq(strew_pack_encode(&contents, NULL, 0, size, NULL), STREW_OK);
    void *bytes = malloc(*size);
    cr_assert_eq(strew_pack_encode(&contents, bytes, *size, size, NULL), STREW_OK);
    return bytes;
}

static bool same_packs(const strew_recipe *a, const strew_recipe *b) {
    size_t first_size = 0, second_size = 0;
    void *first = pack_of(a, &first_size), *second = pack_of(b, &second_size);
    const bool are_same = first_size == second_size && memcmp(first, second, first_size) == 0;
    free(first);
    free(second);
    return are_same;
}

Test(reload, gives_the_bytes_warnings_and_errors_of_a_cold_load) {
    enum { GAPS = sizeof choices / sizeof *choices, STEPS = 200 };
    strew_pcg32 random = strew_pcg32_from_seed(7);
    editor host = caching(), cold = {0};
    strew_recipe *held[3] = {NULL};
    const char *in[GAPS];
    for (size_t gap = 0; gap < GAPS; gap++) {
        in[gap] = choices[gap][0];
    }
    write_files();
    int loads = 0, warned = 0;
    for (int step = 0; step < STEPS; step++) {
        const uint32_t gap = strew_pcg32_below(&random, GAPS + 3);
        const char *choice = NULL, *before = gap < GAPS ? in[gap] : NULL;
        while (gap < GAPS && !choice) {
            choice = in[gap] = choices[gap][strew_pcg32_below(&random, sizeof *choices / sizeof **choices)];
        }
        if (!choice) {
            change_a_file(&random);
        }
        const char *text =
            text_of(frame, in[0], in[1], in[2], in[3], in[4], in[5], in[6], in[7], in[8], in[9], in[10], in[11]);
        replace_file("recipe.yaml", text);
        strew_recipe *reloaded = try_load(&host), *fresh = try_load(&cold);
        cr_assert_str_eq(host.error.message, cold.error.message);
        cr_assert_str_eq(host.warnings, cold.warnings);
        cr_assert(!fresh || same_packs(reloaded, fresh), "step %d:\n%s", step, text);
        if (!fresh && before) {
            in[gap] = before;
        } else if (fresh) {
            const placed got = scatter(strew_recipe_world(reloaded), "a"),
                         wanted = scatter(strew_recipe_world(fresh), "a");
            cr_assert(wanted.count ? same_instances(wanted, got) : got.count == 0, "step %d:\n%s", step, text);
        }
        loads += fresh != NULL;
        warned += cold.warnings[0] != '\0';
        strew_recipe **slot = &held[strew_pcg32_below(&random, 3)];
        strew_recipe_destroy(*slot);
        strew_recipe_destroy(fresh);
        *slot = reloaded;
    }
    cr_expect(loads > STEPS / 2 && loads < STEPS && warned > STEPS / 4, "%d loaded, and %d warned", loads, warned);
    strew_recipe_cache_destroy(host.cache);
    for (size_t i = 0; i < 3; i++) {
        strew_recipe_destroy(held[i]);
    }
}
