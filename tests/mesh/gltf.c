// glTF and GLB, by changes to one small document.
#include "mesh/reading.h"

// A triangle that faces (1, 1, 1).
static const struct {
    float positions[9], normals[9], uvs[6], colors[9];
    uint8_t indices[8];
} buffer = {{1, 0, 0, 0, 1, 0, 0, 0, 1},
            {0.57735F, 0.57735F, 0.57735F, 0.57735F, 0.57735F, 0.57735F, 0.57735F, 0.57735F, 0.57735F},
            {0.25F, 0.125F, 1, 0, 0, 1},
            {0.5F, 0.25F, 0, 0, 1, 0, 0, 0, 1},
            {0, 1, 2, 0, 1, 9}};

static const char document[] =
    "{'asset': {'version': '2.0'},\n"
    "'scenes': [{'nodes': [0]}],\n"
    "'nodes': [{'mesh': 0}],\n"
    "'meshes': [{'name': 'sail', 'primitives': [{'attributes': {'POSITION': 0, 'NORMAL': 1, 'TEXCOORD_0': 2},\n"
    "  'indices': 4, 'material': 0}]}],\n"
    "'materials': [{'pbrMetallicRoughness': {}}],\n"
    "'textures': [{'source': 0}, {'source': 1}],\n"
    "'images': [{'uri': 'data:image/png;base64," PNG_BASE64 "'}, {'uri': 'caf%C3%A9%20wall.jpg'}],\n"
    "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},\n"
    "  {'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},\n"
    "  {'bufferView': 0, 'byteOffset': 72, 'componentType': 5126, 'count': 3, 'type': 'VEC2'},\n"
    "  {'bufferView': 0, 'byteOffset': 96, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},\n"
    "  {'bufferView': 0, 'byteOffset': 132, 'componentType': 5121, 'count': 3, 'type': 'SCALAR'}],\n"
    "'bufferViews': [{'buffer': 0, 'byteLength': 140}],\n"
    "'buffers': [{'byteLength': 140, 'uri': 'the%20data.bin'}]}";

static const char *save(const char *text) {
    scratch_file("the data.bin", &buffer, sizeof buffer);
    return scratch_text("model.gltf", as_json(text));
}

static const char *changed(const char *old, const char *replacement) {
    return save(replaced(document, old, replacement));
}

static const char *with_material(const char *fields) {
    return changed("'pbrMetallicRoughness': {}", fields);
}

static const char *save_binary(const char *text) {
    const char *json = as_json(replaced(text, ", 'uri': 'the%20data.bin'", ""));
    const uint32_t size = (uint32_t)(strlen(json) + 3) / 4 * 4;
    const uint32_t total = 28 + size + sizeof buffer;
    char *bytes = (char *)text_of("%20s%-*s%148s", "", (int)size, json, "");
    memcpy(bytes, (uint32_t[]){0x46546c67, 2, total, size, 0x4e4f534a}, 20);
    memcpy(bytes + 20 + size, (uint32_t[]){sizeof buffer, 0x004e4942}, 8);
    memcpy(bytes + 28 + size, &buffer, sizeof buffer);
    return scratch_file("MODEL.GLB", bytes, total);
}

Test(gltf, text_and_binary_give_the_stored_values) {
    const strew_mesh *mesh = read_mesh(save(document));
    cr_assert_eq(mesh->index_count, 3);
    cr_expect_str_eq(mesh->parts[0].name, "sail");
    expect_near(corner_at(mesh, 1)->position, (strew_vec3){0, 1, 0}, 0, "position");
    cr_expect(corner_at(mesh, 0)->uv[0] == 0.25F && corner_at(mesh, 0)->uv[1] == 0.125F);
    const uint64_t hash = mesh_hash(mesh);
    cr_expect_eq(mesh_hash(read_mesh(save_binary(document))), hash);
    cr_expect_eq(mesh_hash(read_mesh(save(as_from_windows(document)))), hash);
}

Test(gltf, a_mirrored_stretched_child_still_faces_outward) {
    const char *nested = replaced(document, "[{'mesh': 0}]",
                                  "[{'translation': [0, 5, 0], 'rotation': [0, 0.70710678, 0, 0.70710678], "
                                  "'children': [1]}, {'name': 'jib', 'mesh': 0, 'scale': [-2, 1, 1]}]");
    const char *texts[] = {nested, replaced(nested, "'NORMAL': 1, ", "")};
    for (size_t index = 0; index < 2; index++) {
        const strew_mesh *mesh = read_mesh(save(texts[index]));
        cr_expect_str_eq(mesh->parts[0].name, "jib");
        expect_near(corner_at(mesh, 0)->position, (strew_vec3){0, 5, 2}, 1e-6, "position");
        expect_near(corner_at(mesh, 0)->normal, (strew_vec3){2 / 3.0F, 2 / 3.0F, 1 / 3.0F}, 1e-6, "normal");
        cr_expect_gt(least_agreement(mesh), 0.9999);
    }
}

Test(gltf, named_nodes_are_joints_that_turn_but_do_not_stretch) {
    const strew_mesh *mesh = read_mesh(changed(
        "[{'mesh': 0}]",
        "[{'name': 'ROOT', 'translation': [0, 5, 0], 'rotation': [0, 0.70710678, 0, 0.70710678], 'children': [1]},"
        "{'scale': [2, 3, -4], 'children': [2, 3, 4, 5, 6, 7, 8]}, {'mesh': 0},"
        "{'name': 'seat\\né', 'translation': [1, 1, 1]},"
        "{'name': 'sheared', 'rotation': [0, 0, 0.38268343, 0.92387953]},"
        "{'name': 'upside down', 'rotation': [1, 0, 0, 0]}, {'name': 'hidden', 'scale': [0, 0, 0]},"
        "{'name': 'lost', 'translation': [1e30, 0, 0]}, {'name': ''}, {'name': 'in no scene'}]"));
    cr_assert_eq(mesh->joint_count, 6);
    const strew_vec3 above = {0, 5, 0};
    const strew_vec3 north = {0, 0, -1};
    const strew_vec3 up = {0, 1, 0};
    const float root = sqrtf(13);
    expect_joint(&mesh->joints[0], "ROOT", above, north, up);
    expect_joint(&mesh->joints[1], "sail", above, north, up);
    expect_joint(&mesh->joints[2], "seat é", (strew_vec3){-4, 8, -2}, north, up);
    expect_joint(&mesh->joints[3], "sheared", above, (strew_vec3){0, 2 / root, -3 / root},
                 (strew_vec3){0, 3 / root, 2 / root});
    expect_joint(&mesh->joints[4], "upside down", above, north, (strew_vec3){0, -1, 0});
    expect_joint(&mesh->joints[5], "hidden", above, (strew_vec3){1, 0, 0}, up);
}

Test(gltf, a_joint_has_its_nodes_own_quaternion) {
    const strew_quat turns[] = {
        {0.8F, 0.4F, -0.2F, 0.4F}, {0.4F, 0.8F, 0.4F, -0.2F}, {-0.2F, 0.4F, 0.8F, 0.4F}, {0.4F, -0.2F, 0.4F, 0.8F}};
    for (const strew_quat *q = turns; q < turns + 4; q++) {
        const char *nodes = text_of("[{'mesh': 0, 'rotation': [%g, %g, %g, %g]}, {}]", q->x, q->y, q->z, q->w);
        const strew_mesh *mesh =
            read_mesh(save(replaced(replaced(document, "[{'mesh': 0}]", nodes), "'nodes': [0]", "'nodes': [0, 1]")));
        cr_assert_eq(mesh->joint_count, 1);
        const strew_quat found = mesh->joints[0].rotation;
        expect_near((strew_vec3){found.x, found.y, found.z}, (strew_vec3){q->x, q->y, q->z}, 1e-6, "axis");
        cr_expect_float_eq(found.w, q->w, 1e-6);
    }
}

Test(gltf, three_channel_vertex_colours_are_linear_and_opaque) {
    const strew_mesh *mesh = read_mesh(changed("'NORMAL': 1", "'COLOR_0': 3"));
    expect_color(corner_at(mesh, 0)->color, 0.5F, 0.25F, 0);
    cr_expect_eq(corner_at(mesh, 0)->color[3], 1);
}

Test(gltf, a_material_passes_through_whole) {
    scratch_text("café wall.jpg", JPEG_BYTES);
    const strew_mesh *mesh = read_mesh(with_material(
        "'pbrMetallicRoughness': {'baseColorFactor': [0.1, 0.2, 0.3, 0.5], 'metallicFactor': 0.25, "
        "'roughnessFactor': 0.75, 'baseColorTexture': {'index': 0}, 'metallicRoughnessTexture': {'index': 1}}, "
        "'normalTexture': {'index': 1}, 'emissiveTexture': {'index': 0}, 'emissiveFactor': [1, 0.5, 0], "
        "'alphaMode': 'MASK', 'alphaCutoff': 0.125, 'doubleSided': true"));
    const strew_material *material = &mesh->parts[0].material;
    expect_color(material->color, 0.1F, 0.2F, 0.3F);
    expect_color(material->emissive, 1, 0.5F, 0);
    cr_expect(material->color[3] == 0.5F && material->metallic == 0.25F && material->roughness == 0.75F);
    cr_expect(material->alpha_mode == STREW_ALPHA_MASK && material->alpha_cutoff == 0.125F && material->double_sided);
    expect_texture(material->color_texture, PNG_BYTES);
    expect_texture(material->emissive_texture, PNG_BYTES);
    expect_texture(material->metallic_roughness_texture, JPEG_BYTES);
    expect_texture(material->normal_texture, JPEG_BYTES);
    cr_expect_str_empty(warnings());
}

// A document that declares an extension and has a material with these fields.
static const strew_mesh *read_extended(const char *extension, const char *fields) {
    const char *text = replaced(document, "'scenes'", text_of("'extensionsUsed': ['%s'], 'scenes'", extension));
    return read_mesh(save(replaced(text, "'pbrMetallicRoughness': {}", fields)));
}

Test(gltf, a_texture_transform_scales_then_turns_then_moves) {
    const strew_mesh *mesh =
        read_extended("KHR_texture_transform",
                      "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'extensions': "
                      "{'KHR_texture_transform': {'offset': [0.5, 0.25], 'rotation': 0.3, 'scale': [2, 3]}}}}, "
                      "'normalTexture': {'index': 0}");
    for (size_t corner = 0; corner < 3; corner++) {
        const double u = 2 * buffer.uvs[2 * corner];
        const double v = 3 * buffer.uvs[2 * corner + 1];
        cr_expect_float_eq(corner_at(mesh, corner)->uv[0], cos(0.3) * u + sin(0.3) * v + 0.5, 1e-5);
        cr_expect_float_eq(corner_at(mesh, corner)->uv[1], cos(0.3) * v - sin(0.3) * u + 0.25, 1e-5);
    }
    cr_expect_null(mesh->parts[0].material.normal_texture.bytes);
    cr_expect_not_null(strstr(warnings(), "coordinates differ"));
}

Test(gltf, a_specular_glossiness_material_is_not_metal) {
    const strew_mesh *mesh = read_extended("KHR_materials_pbrSpecularGlossiness",
                                           "'extensions': {'KHR_materials_pbrSpecularGlossiness': "
                                           "{'diffuseFactor': [0.1, 0.2, 0.3, 1], 'glossinessFactor': 0.25}}");
    expect_color(mesh->parts[0].material.color, 0.1F, 0.2F, 0.3F);
    cr_expect(mesh->parts[0].material.metallic == 0 && mesh->parts[0].material.roughness == 0.75F);
}

Test(gltf, a_missing_texture_warns_once) {
    const strew_mesh *mesh = read_mesh(with_material("'normalTexture': {'index': 1}, 'emissiveTexture': {'index': 1}"));
    cr_expect_null(mesh->parts[0].material.normal_texture.bytes);
    cr_expect_str_eq(warnings(),
                     text_of("%s: going on without the texture %s: cannot read it: No such file or directory\n",
                             scratch_path("model.gltf"), scratch_path("café wall.jpg")));
}

Test(gltf, a_skin_with_no_bind_matrices_is_passed_over) {
    const char *path = changed("[{'mesh': 0}]", "[{'mesh': 0, 'skin': 0}], 'skins': [{'joints': [0]}]");
    cr_expect_eq(read_mesh(path)->index_count, 3);
}

Test(gltf, faults_are_named) {
    static const struct {
        const char *old, *replacement;
        strew_status status;
        const char *cause;
    } faults[] = {
        {"'2.0'", "'1.0'", STREW_BAD_FILE, "not a glTF 2 file"},
        {"'nodes': [{", "'nodes' [{", STREW_BAD_FILE, "line 3"},
        {"'scenes'", "'extensionsRequired': ['EXT_texture_webp'], 'scenes'", STREW_UNSUPPORTED, "EXT_texture_webp"},
        {"'mesh': 0", "'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': {}}", STREW_UNSUPPORTED, "gpu_instancing"},
        {"'componentType': 5126", "'componentType': 5122", STREW_UNSUPPORTED, "KHR_mesh_quantization"},
        {"'scenes'", "'scene': 1, 'scenes'", STREW_BAD_FILE, "no scene"},
        {"'mesh': 0", "'mesh': 7", STREW_BAD_FILE, "meshes that does not exist"},
        {"'mesh': 0", "'children': [0]", STREW_BAD_FILE, "node 0 is in the scene twice"},
        {"'mesh': 0", "'mesh': 0, 'scale': [1e30, 1, 1]", STREW_INVALID, "a vertex's x is 1"},
        {"'indices': 4", "'mode': 1", STREW_BAD_FILE, "no triangles"},
        {"'NORMAL': 1", "'NORMAL': 2", STREW_BAD_FILE, "NORMAL has the wrong type"},
        {"'count': 3", "'count': 4", STREW_BAD_FILE, "differ in length"},
        {"'count': 3", "'count': 4000000000", STREW_BAD_FILE, "past the end"},
        {"'count': 3", "'sparse': {'count': 1}, 'count': 3", STREW_BAD_FILE, "bufferViews"},
        {"'bufferView': 0, 'componentType': 5126, 'count': 3", "'componentType': 5126, 'count': 30000001",
         STREW_TOO_LARGE, "vertices are past the limit"},
        {"'bufferView': 0, 'byteOffset': 132, 'componentType': 5121, 'count': 3",
         "'componentType': 5121, 'count': 30000003", STREW_TOO_LARGE, "triangles are past the limit"},
        {"5121, 'count': 3", "5121, 'count': 6", STREW_BAD_FILE, "a vertex that does not exist"},
        {"data:image/png", "data:png", STREW_BAD_FILE, "media type"},
        {"the%20data", "lost", STREW_IO_FAILED, "lost.bin"},
        {"140, 'uri'", "4000000000, 'uri'", STREW_BAD_FILE, "byteLength"}};
    for (size_t index = 0; index < sizeof faults / sizeof *faults; index++) {
        expect_refusal(changed(faults[index].old, faults[index].replacement), faults[index].status,
                       faults[index].cause);
    }
}

static const char *nested(int depth) {
    const char *nodes = "[";
    for (int node = 1; node < depth; node++) {
        nodes = text_of("%s{'children': [%d]}, ", nodes, node);
    }
    return changed("[{'mesh'", text_of("%s{'mesh'", nodes));
}

Test(gltf, nodes_nest_up_to_the_limit) {
    cr_expect_eq(read_mesh(nested(256))->index_count, 3);
    expect_refusal(nested(257), STREW_TOO_LARGE, "257 levels of nodes");
}

Test(gltf, files_cut_anywhere_are_refused) {
    expect_cuts_refused(save(document), 0);
    expect_cuts_refused(save_binary(document), 0);
    scratch_file("the data.bin", &buffer, sizeof buffer - 1);
    expect_refusal(scratch_path("model.gltf"), STREW_BAD_FILE, "damaged");
}
