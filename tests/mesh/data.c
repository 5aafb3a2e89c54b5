// Real models, against the facts that the data's SOURCES.md gives for them.
#include "mesh/reading.h"

#include <stdio.h>
#include <stdlib.h>

static strew_vec3 parse_point(const char *text) {
    char *end = NULL;
    const float x = strtof(strchr(text, '(') + 1, &end);
    const float y = strtof(end + 1, &end);
    return (strew_vec3){x, y, strtof(end + 1, NULL)};
}

static void check_row(const char *folder, const char *row) {
    const char *name = row + strlen("| `");
    const char *path = data_path(text_of("%s/%.*s", folder, (int)strcspn(name, "`"), name));
    static const char *const refused[][2] = {{"SimpleInstancing", "EXT_mesh_gpu_instancing"},
                                             {"cubeQuantized", "KHR_mesh_quantization"},
                                             {"pirate_meshopt", "EXT_meshopt_compression"}};
    for (size_t index = 0; index < 3; index++) {
        if (strstr(name, refused[index][0]) == name) {
            expect_refusal(path, STREW_UNSUPPORTED, refused[index][1]);
            return;
        }
    }
    const char *bounds = strstr(row, "; bounds (");
    const char *facts = memrchr(row, '|', (size_t)(bounds - row));
    const strew_mesh *mesh = read_mesh(path);
    cr_expect_eq(mesh->index_count / 3, strtoul(facts + 1, NULL, 10), "%s", path);
    expect_near(mesh->bounds.min, parse_point(bounds), 0.00051, path);
    expect_near(mesh->bounds.max, parse_point(strstr(bounds, " to (")), 0.00051, path);
}

// Returns how many models the folder's table lists.
static size_t check_folder(const char *folder) {
    const char *section = strstr(file_content(data_path("SOURCES.md"), NULL), text_of("\n## %s/", folder));
    cr_assert_not_null(section);
    const char *end = strstr(section + 1, "\n## ");
    size_t count = 0;
    for (const char *row = strstr(section, "\n| `"); row && row < end; row = strstr(row + 1, "\n| `")) {
        check_row(folder, row + 1);
        count++;
    }
    return count;
}

Test(data, every_model_has_its_triangles_and_bounds) {
    cr_expect_geq(check_folder("models"), 39);
}

Test(data, every_gltf_sample_reads_right_or_is_refused_by_extension) {
    cr_expect_geq(check_folder("gltf"), 15);
}

Test(data, an_obj_has_the_colours_of_its_glb_edition) {
    static const char *const paths[] = {"models/kenney/tree_oak.glb", "models/kenney_obj/tree_oak.obj"};
    for (size_t index = 0; index < 2; index++) {
        const strew_mesh *mesh = read_mesh(data_path(paths[index]));
        cr_assert_eq(mesh->part_count, 2);
        cr_expect_str_eq(mesh->parts[0].name, "tree_oak");
        expect_color(mesh->parts[0].material.color, 0.161F, 0.788F, 0.671F);
        expect_color(mesh->parts[1].material.color, 0.886F, 0.514F, 0.341F);
        cr_expect_str_empty(warnings());
    }
}

Test(data, an_obj_has_the_texture_and_coordinates_of_its_gltf_edition) {
    size_t size = 0;
    const char *atlas = file_content(data_path("models/kaykit/hexagons_medieval.png"), &size);
    static const char *const paths[] = {"models/kaykit/building_home_A_red.gltf",
                                        "models/kaykit/building_home_A_red.obj"};
    float lowest[2] = {INFINITY, INFINITY};
    for (size_t index = 0; index < 2; index++) {
        const strew_mesh *mesh = read_mesh(data_path(paths[index]));
        const strew_material *material = &mesh->parts[0].material;
        cr_assert_eq(material->color_texture.size, size);
        cr_expect_arr_eq(material->color_texture.bytes, atlas, size);
        cr_expect_float_eq(material->roughness, 0.5F, 1e-6F);
        for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
            lowest[index] = fminf(lowest[index], mesh->vertices[vertex].uv[1]);
        }
    }
    cr_expect_float_eq(lowest[0], lowest[1], 1e-5F);
}

Test(data, parts_keep_their_names_and_share_one_copy_of_a_texture) {
    const strew_mesh *mesh = read_mesh(data_path("models/kaykit/fence_gate.gltf"));
    cr_assert_eq(mesh->part_count, 3);
    cr_expect_str_eq(mesh->parts[1].name, "fence_gate_left");
    cr_expect_not_null(mesh->parts[0].material.color_texture.bytes);
    cr_expect_eq(mesh->parts[0].material.color_texture.bytes, mesh->parts[2].material.color_texture.bytes);
}

Test(data, missing_companions_are_warnings) {
    read_mesh(data_path("models/levels/nav_test.obj"));
    cr_expect_not_null(strstr(warnings(), "nav_test.mtl"));
    read_mesh(data_path("gltf/Box With Spaces.gltf"));
    cr_expect_not_null(strstr(warnings(), "/Normal Map.png"));
}

Test(data, a_strip_keeps_one_winding) {
    const strew_mesh *mesh = read_mesh(data_path("gltf/cubeStrip.glb"));
    cr_expect_float_eq(fabs(enclosed_volume(mesh, 0, mesh->index_count)), 1, 1e-6);
}

Test(data, a_glb_cut_anywhere_is_refused) {
    expect_cuts_refused(data_path("gltf/BoxInterleaved.glb"), 0);
}
