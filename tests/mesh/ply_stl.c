// PLY and STL, each as text and as binary.
#include "mesh/reading.h"

static const char ply_header[] = "ply\nformat ascii 1.0\ncomment one triangle\n"
                                 "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
                                 "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                                 "element face 1\nproperty list uchar int vertex_indices\nend_header\n";

// The first byte of 0.500000596, stored little-endian, is a line feed.
static const float corners[3][3] = {{0.500000596F, 0, 0}, {2, 0, 0}, {0, 3, 0}};

static const char *text_ply(void) {
    return text_of("%s0.500000596 0 0 128 255 0\n2 0 0 128 255 0\n0 3 0 128 255 0\n3 0 1 2\n", ply_header);
}

static char *put_word(char *at, const void *word, bool big_endian) {
    for (size_t byte = 0; byte < 4; byte++) {
        *at++ = ((const char *)word)[big_endian ? 3 - byte : byte];
    }
    return at;
}

static const char *save_binary_ply(bool big_endian) {
    char bytes[512];
    char *at = stpcpy(bytes, replaced(ply_header, "ascii", big_endian ? "binary_big_endian" : "binary_little_endian"));
    for (size_t corner = 0; corner < 3; corner++) {
        for (size_t axis = 0; axis < 3; axis++) {
            at = put_word(at, &corners[corner][axis], big_endian);
        }
        at = mempcpy(at, (uint8_t[]){128, 255, 0}, 3);
    }
    *at++ = 3;
    for (int32_t index = 0; index < 3; index++) {
        at = put_word(at, &index, big_endian);
    }
    return scratch_file(big_endian ? "big.ply" : "little.ply", bytes, (size_t)(at - bytes));
}

static const strew_mesh *expect_the_triangle(const char *path) {
    const strew_mesh *mesh = read_mesh(path);
    cr_assert_eq(mesh->index_count, 3);
    for (size_t corner = 0; corner < 3; corner++) {
        const float *at = corners[corner];
        expect_near(corner_at(mesh, corner)->position, (strew_vec3){at[0], at[1], at[2]}, 1e-7, path);
        expect_near(corner_at(mesh, corner)->normal, (strew_vec3){0, 0, 1}, 0, path);
    }
    return mesh;
}

Test(ply, every_encoding_gives_the_triangle_and_its_srgb_colour) {
    const char *paths[] = {scratch_text("text.ply", text_ply()),
                           scratch_text("WINDOWS.PLY", as_from_windows(text_ply())), save_binary_ply(false),
                           save_binary_ply(true)};
    for (size_t index = 0; index < 4; index++) {
        const strew_mesh *mesh = expect_the_triangle(paths[index]);
        expect_color(mesh->vertices[0].color, 0.216F, 1, 0);
        expect_color(mesh->parts[0].material.color, 1, 1, 1);
    }
}

Test(ply, a_comment_may_stand_among_the_properties) {
    const char *text = replaced(text_ply(), "property float y", "comment before end_header\nproperty float y");
    expect_the_triangle(scratch_text("a.ply", text));
}

Test(ply, a_comment_may_name_a_texture) {
    scratch_text("scan.png", PNG_BYTES);
    const char *text = replaced(text_ply(), "one triangle", "TextureFile scan.png");
    expect_texture(read_mesh(scratch_text("a.ply", text))->parts[0].material.color_texture, PNG_BYTES);
}

Test(ply, files_cut_anywhere_are_refused) {
    expect_cuts_refused(scratch_text("text.ply", text_ply()), 1);
    expect_cuts_refused(save_binary_ply(false), 0);
}

Test(ply, faults_are_named) {
    static const struct {
        const char *old, *replacement;
        strew_status status;
        const char *cause;
    } faults[] = {{"vertex 3", "vertex 4000000000", STREW_TOO_LARGE, "past the limit"},
                  {"face 1", "face 9000000", STREW_BAD_FILE, "at face 2 of 9000000"},
                  {"3 0 1 2", "4000000000 0 1 2", STREW_BAD_FILE, "at face 1 of 1"},
                  {"3 0 1 2", "4 0 1 2 77", STREW_BAD_FILE, "a vertex that does not exist"},
                  {"3 0 1 2", "0", STREW_BAD_FILE, "no corners"},
                  {"face 1", "face 0", STREW_BAD_FILE, "no triangles"},
                  {"face 1", "tristrips 1", STREW_UNSUPPORTED, "strips"},
                  {"float y", "real y", STREW_BAD_FILE, "'property real y'"},
                  {"ascii", "text", STREW_BAD_FILE, "ASCII or binary"},
                  {"2 0 0", "nan 0 0", STREW_BAD_FILE, "NaN"}};
    for (size_t index = 0; index < sizeof faults / sizeof *faults; index++) {
        expect_refusal(scratch_text("a.ply", replaced(text_ply(), faults[index].old, faults[index].replacement)),
                       faults[index].status, faults[index].cause);
    }
}

static const char text_stl[] = "solid fin\nfacet normal 0 0 0\nouter loop\n"
                               "vertex 0.500000596 0 0\nvertex 2 0 0\nvertex 0 3 0\nendloop\nendfacet\nendsolid";

static const char *save_binary_stl(uint32_t facets, size_t padding) {
    char bytes[256] = "solid, as some binary files also start";
    memcpy(bytes + 80, &facets, sizeof facets);
    memcpy(bytes + 96, corners, sizeof corners);
    return scratch_file("binary.stl", bytes, 134 + padding);
}

Test(stl, every_encoding_gives_the_triangle_with_a_normal) {
    cr_expect_str_eq(expect_the_triangle(scratch_text("text.stl", text_stl))->parts[0].name, "fin");
    expect_the_triangle(scratch_text("WINDOWS.STL", as_from_windows(text_stl)));
    expect_the_triangle(save_binary_stl(1, 0));
    expect_the_triangle(save_binary_stl(1, 2));
}

Test(stl, files_cut_anywhere_are_refused) {
    expect_cuts_refused(scratch_text("text.stl", text_stl), 0);
    expect_cuts_refused(save_binary_stl(1, 0), 0);
    expect_refusal(save_binary_stl(0x80000001, 0), STREW_BAD_FILE, "2147483649 facets");
    expect_refusal(scratch_text("text.stl", "solid\nendsolid\n"), STREW_BAD_FILE, "");
}
