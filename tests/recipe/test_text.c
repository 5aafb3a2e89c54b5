// Ways of writing and saving one recipe, which must all give one world.
#include "recipe/recipes.h"

#include <fenv.h>
#include <locale.h>
#include <stdlib.h>
#include <sys/stat.h>

#define CLEAN                                                                                                          \
    FLAT "layers:\n"                                                                                                   \
         "  cubes:\n"                                                                                                  \
         "    models: [builtin:cube]\n"                                                                                \
         "    density: 0.03\n"                                                                                         \
         "    scale: [0.7, 1.3]\n"

static void expect_as_clean(const strew_world *world) {
    cr_expect(same_instances(scatter(world, "cubes"), scatter(load(CLEAN), "cubes")));
}

Test(text, byte_order_marks) {
    expect_as_clean(load("\xef\xbb\xbf" CLEAN));
    for (size_t big_endian = 0; big_endian < 2; big_endian++) {
        uint8_t bytes[2 * sizeof CLEAN] = {big_endian ? 0xfe : 0xff, big_endian ? 0xff : 0xfe};
        for (size_t i = 0; CLEAN[i]; i++) {
            bytes[2 + 2 * i + big_endian] = (uint8_t)CLEAN[i];
        }
        expect_as_clean(load_file(scratch_file("wide.yaml", bytes, sizeof bytes)));
    }
}

Test(text, line_ends_blank_lines_and_comments) {
    const char *const ends[] = {"\r\n", "\r", "  \n\n", " # note\n"};
    for (size_t i = 0; i < 4; i++) {
        const char *text = "";
        for (const char *line = CLEAN; *line; line = strchr(line, '\n') + 1) {
            text = text_of("%s%.*s%s", text, (int)strcspn(line, "\n"), line, ends[i]);
        }
        expect_as_clean(load(text));
    }
    expect_as_clean(load("%YAML 1.2\n---\n" CLEAN "masks:\n...\n---\n"));
    expect_error("strew: 1\r\n\r\nseed: ^x\r\nground: {}\r\n", "seed must be");
}

Test(text, json_and_other_spellings_of_numbers) {
    expect_as_clean(
        load("{\"layers\": {\"cubes\": {\"scale\": [.7, +1.30], \"density\": 3e-2, \"models\": "
             "\"builtin:cube\"}}, \"region\": [0, -0, 0100, 0x64], \"ground\": {\"flat\": 0}, \"strew\": 1}"));
}

Test(text, anchors_aliases_and_merge_keys) {
    expect_as_clean(load(FLAT "layers:\n"
                              "  a: &a {models: [builtin:oak], density: 0.03}\n"
                              "  b: &b {<<: *a, density: 0.5, scale: &sizes [0.7, 1.3]}\n"
                              "  cubes: {models: [builtin:cube], <<: [*a, *b]}\n"
                              "  c: {<<: *b, yaw: *sizes}\n"));
}

Test(text, seeds_keep_all_64_bits) {
    cr_expect_eq(strew_world_describe(load("seed: 18446744073709551615\n" CLEAN)).seed, UINT64_MAX);
    cr_expect_eq(strew_world_describe(load("seed: 0xFFFFFFFFfffffffe\n" CLEAN)).seed, UINT64_MAX - 1);
    const placed odd = scatter(load("seed: 9007199254740993\n" CLEAN), "cubes");
    cr_expect_not(same_instances(odd, scatter(load("seed: 9007199254740992\n" CLEAN), "cubes")));

    strew_recipe_def def = strew_recipe_def_default();
    def.path = scratch_text("seeded.yaml", "seed: 5\n" CLEAN);
    def.seed = &(uint64_t){9007199254740993U};
    cr_expect(same_instances(odd, scatter(load_def(def), "cubes")));
}

Test(text, a_host_with_a_decimal_comma) {
    const char *source = scratch_text("comma.txt", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\n"
                                                   "END LC_NUMERIC\n");
    // localedef reports the categories that the source leaves out as a failure, so the check is on the result.
    cr_assert_neq(system(text_of("localedef -c -i %s %s 2>/dev/null", source, scratch_path("comma"))), -1);
    cr_assert_eq(setenv("LOCPATH", scratch_path(""), 1), 0);
    cr_assert_not_null(setlocale(LC_NUMERIC, "comma"));
    const strew_world *world = load(CLEAN);
    expect_error(FLAT "layers: {a: {models: a, grid: {step: 0.5, jitter: ^1}}}\n", "from 0 to 0.5");
    cr_expect_str_eq(text_of("%.1f", 0.5), "0,5");
    cr_assert_not_null(setlocale(LC_NUMERIC, "C"));
    expect_as_clean(world);
}

Test(text, a_host_with_another_rounding_mode) {
    cr_assert_eq(fesetround(FE_UPWARD), 0);
    const strew_world *world = load(CLEAN);
    cr_expect_eq(fegetround(), FE_UPWARD);
    cr_assert_eq(fesetround(FE_TONEAREST), 0);
    expect_as_clean(world);
}

Test(text, paths_start_at_the_recipe) {
    cr_assert_eq(mkdir(scratch_path("my recipes"), 0700), 0);
    cr_assert_eq(mkdir(scratch_path("forêt"), 0700), 0);
    write_triangle("forêt/Old Oak.OBJ");
    const char *text = text_of(FLAT "layers:\n  a:\n    density: 1\n    models:\n    - ../forêt/Old Oak.OBJ\n"
                                    "    - ..\\forêt\\Old Oak.OBJ\n    - %s\n",
                               scratch_path("forêt/Old Oak.OBJ"));
    const strew_world *world = load_file(scratch_text("my recipes/a.yaml", text));
    cr_expect_eq(strew_world_describe(world).model_count, 1);
    cr_expect_str_eq(strew_world_model(world, 0)->name, "Old Oak");
    cr_expect_str_eq(strew_world_model(world, 0)->source, "../forêt/Old Oak.OBJ");
}
