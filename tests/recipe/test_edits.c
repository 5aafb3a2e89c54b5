// Reading a file of hand edits.
#include "recipe/editor.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define RECIPE FLAT "layers: {cubes: {models: [{file: builtin:cube, color: '#ff0000'}], density: 0.01}}\n"
#define HEAD "strew: 1\nlayers:\n  cubes:\n"

static strew_recipe *try_edits(editor *host, const char *edits) {
    scratch_text("recipe.yaml", RECIPE "edits: e.yaml\n");
    scratch_text("e.yaml", edits);
    return try_load(host);
}

static placed edited(const char *edits) {
    scratch_text("e.yaml", edits);
    return scatter(load(RECIPE "edits: e.yaml\n"), "cubes");
}

static const instance *with_id(placed layer, uint64_t id) {
    FOR_EACH(one, layer) {
        if (one->id == id) {
            return one;
        }
    }
    return NULL;
}

static const char *id_of(placed layer, size_t index) {
    return text_of("0x%016" PRIx64, layer.all[index].id);
}

Test(edits, each_section_does_what_it_says) {
    const placed before = scatter(load(RECIPE), "cubes");
    write_triangle("sail.obj");
    const placed after = edited(text_of(
        HEAD "    remove: ['%s']\n    move: {%s: [3, 4], %s: [5, 6.5, 7]}\n    turn: {%s: 90, %s: [2, 0, 0, 0]}\n"
             "    scale: {%s: 2, %s: [1, -2, 3]}\n    model: {%s: sail, %s: builtin:oak}\n"
             "    add: {0XA: {model: sail.obj, at: [8, 9], scale: 3}, 0xb: {model: builtin:cube, at: [1, 1]}}\n",
        id_of(before, 0), id_of(before, 1), id_of(before, 2), id_of(before, 1), id_of(before, 2), id_of(before, 1),
        id_of(before, 2), id_of(before, 1), id_of(before, 2)));
    cr_assert_eq(after.count, before.count + 1);
    cr_expect_null(with_id(after, before.all[0].id));
    const instance *one = with_id(after, before.all[1].id), *two = with_id(after, before.all[2].id);
    cr_expect(near_point(posed(one, (strew_vec3){1, 1, 0}), (strew_vec3){3, 2, 2}));
    cr_expect(near_point(posed(two, (strew_vec3){1, 1, 1}), (strew_vec3){6, 8.5F, 4}));
    cr_expect(strcmp(one->model, "sail") == 0 && strcmp(two->model, "oak") == 0);
    cr_expect(near_point(posed(with_id(after, 10), (strew_vec3){1, 0, 0}), (strew_vec3){11, 0, 9}));
    cr_expect_str_eq(with_id(after, 11)->model, "cube");
}

Test(edits, an_empty_file_changes_nothing_and_a_missing_one_says_what_to_do) {
    const placed plain = scatter(load(RECIPE), "cubes");
    const char *const empty[] = {"",   "\xef\xbb\xbf# none\r\n",           "---\n", "strew: 1\n",
                                 HEAD, (HEAD "    remove:\n    add: {}\n")};
    for (size_t i = 0; i < sizeof empty / sizeof *empty; i++) {
        cr_expect(same_instances(edited(empty[i]), plain));
    }
    expect_error(RECIPE "edits: ^lost.yaml\n", "to start with no edits, make an empty one");
    expect_error(RECIPE "edits: ^.\n", "it is a folder");
}

Test(edits, take_what_a_merge_leaves) {
    const placed before = scatter(load(RECIPE), "cubes");
    const char *gone = id_of(before, 0), *moved = id_of(before, 1);
    const placed tidy = edited(text_of(HEAD "    remove: [%s]\n    move: {%s: [1, 2]}\n"
                                            "    add: {0x1: {model: cube, at: [7, 7], turn: 5}}\n",
                                       gone, moved));
    const placed merged =
        edited(text_of(HEAD "    move: {%s: [9, 9], %s: [1, 2], 0x1: [7, 7]}\n    remove: [%s, '%s']\n" HEAD
                            "    move: {%s: [1.0, 2]}\n    remove: [%s]\n"
                            "    add: {0x1: {model: cube, at: [3, 3], turn: 5}}\n",
                       gone, moved, gone, gone, moved, gone));
    cr_expect(same_instances(tidy, merged));
}

Test(edits, errors_name_line_and_cause) {
    const char *const cases[][3] = {
        {"layers: {cubes: {remove: [zz]}}", "1:1", "missing format version"},
        {"strew: 2\nlayers: {cubes: {remove: [zz]}}", "1:8", "format version 2"},
        {"strew: 1\nlayer: {}", "2:1", "did you mean \"layers\""},
        {"strew: 1\nlayers: [[[0x1]]]", "2:9", "layers must be a mapping"},
        {HEAD "    removed: [0x1]", "4:5", "did you mean \"remove\""},
        {HEAD "    remove: 0x1", "4:13", "a list of ids"},
        {HEAD "    move: [0x1]", "4:11", "a mapping of ids to values"},
        {HEAD "    remove: [0x1, 12]", "4:19", "an id must be 0x and up to 16 hex digits, but is \"12\""},
        {HEAD "    remove: [0x11112222333344445]", "4:14", "up to 16 hex digits"},
        {HEAD "    remove: [[0x1]]", "4:14", "but is a list"},
        {HEAD "    move: {0x1: [1]}", "4:17", "[x, z] or [x, y, z]"},
        {HEAD "    move: {0x1: [1, 1e9]}", "4:21", "must be from"},
        {HEAD "    turn: {0x1: [0, 0, 0, 0]}", "4:17", "no length"},
        {HEAD "    scale: {0x1: 0}", "4:18", "put its id under \"remove\""},
        {HEAD "    model: {0x1: builtin:oka}", "4:18", "did you mean \"oak\""},
        {HEAD "    model: {0x1: lost.glb}", "4:18", "lost.glb: cannot read it"},
        {HEAD "    add: {0x1: {model: cube}}", "4:16", "missing key \"at\""},
        {HEAD "    turn:\n      0x1: 5\n      0x01: 6", "6:7", "another \"turn\" on line 5"},
        {HEAD "    remove: &a [0x1]", "4:13", "no anchors"},
        {HEAD "    remove:\n<<<<<<< ours\n      - 0x1\n=======\n      - 0x2\n>>>>>>> theirs\n", "5:1", "a conflict"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        editor host = {0};
        cr_assert_null(try_edits(&host, cases[i][0]), "%s", cases[i][0]);
        const char *place = text_of("%s:%s: ", scratch_path("e.yaml"), cases[i][1]), *message = host.error.message;
        cr_expect(strstr(message, place) == message && strstr(message, cases[i][2]), "%s\n%s", cases[i][0], message);
    }
}

Test(edits, those_that_do_nothing_are_reported_with_their_lines) {
    const placed before = scatter(load(RECIPE), "cubes");
    editor host = {0};
    strew_recipe *recipe = try_edits(&host, text_of(HEAD "    remove:\n    - 0x4\n    - %s\n    - 0x3\n    - 0x2\n"
                                                         "    turn: {0x1: 5}\n    model: {%s: birch}\n"
                                                         "  cube: {turn: {0x5: 1}, scale: {0x5: 2}}\n",
                                                    id_of(before, 0), id_of(before, 1)));
    cr_assert_not_null(recipe, "%s", host.error.message);
    const char *path = scratch_path("e.yaml");
    cr_expect_str_eq(
        host.warnings,
        text_of(
            "%s:9:12: 4 edits of layer \"cubes\" do nothing, since their instances are gone: 0x0000000000000001 (line "
            "9), 0x0000000000000002 (line 8), 0x0000000000000003 (line 7) and 1 more\n"
            "%s:10:13: 1 edit of layer \"cubes\" does nothing, since the recipe lacks its model: %s (line 10); none is "
            "named \"birch\"; choose from cube\n"
            "%s:11:17: 1 edit of layer \"cube\" does nothing, since the recipe has no such layer: 0x0000000000000005 "
            "(line 11); did you mean \"cubes\"?\n",
            path, path, id_of(before, 1), path));
    const strew_orphan *orphans = strew_recipe_describe(recipe).orphans;
    const size_t count = strew_recipe_describe(recipe).orphan_count;
    cr_assert_eq(count, 6);
    cr_expect(orphans[3].id == 4 && orphans[3].line == 5 && orphans[3].cause == STREW_ORPHAN_INSTANCE);
    cr_expect(orphans[4].cause == STREW_ORPHAN_MODEL && strcmp(orphans[5].layer, "cube") == 0);
    cr_expect_eq(scatter(strew_recipe_world(recipe), "cubes").count, before.count - 1);
    strew_recipe_destroy(recipe);
}

Test(edits, may_be_far_more_than_a_recipe_can_hold) {
    enum { COUNT = 210000 }; // of five keys and values each
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    (void)fputs("strew: 1\nlayers:\n  old:\n    move:\n", out);
    for (unsigned i = 0; i < COUNT; i++) {
        (void)fprintf(out, "      0x%x: [1, 2, 3]\n", i * 2654435761U);
    }
    cr_assert_eq(fclose(out), 0);
    editor host = {0};
    strew_recipe *recipe = try_edits(&host, text);
    cr_assert_not_null(recipe, "%s", host.error.message);
    cr_expect_eq(strew_recipe_describe(recipe).orphan_count, COUNT);
    strew_recipe_destroy(recipe);
    free(text);
}
