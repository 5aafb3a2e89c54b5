// Mesh ground, on meshes whose answers are known.
#include "soup.h"

#include "ground/fall.h"

static strew_mesh house(void) {
    strew_mesh mesh = empty_soup(8);
    add_floor(&mesh, "yard", 0, 0, 20, 0);
    add_floor(&mesh, "roof", 0, 0, 5, 6);
    add_floor(&mesh, "loft", 0, 0, 10, 3);
    add_floor(&mesh, "yard", 30, 0, 5, -1);
    return mesh;
}

Test(mesh_ground, a_point_lands_on_the_first_face_at_or_under_the_ceiling) {
    const strew_mesh mesh = house();
    const float ceilings[] = {INFINITY, 6, 5.99F, 2};
    const float landings[] = {6, 6, 3, 0};
    for (size_t index = 0; index < COUNT_OF(ceilings); index++) {
        cr_assert_eq(height_at(mesh_ground_of(def_of(&mesh, ceilings[index])), 1, 2), landings[index]);
    }
    cr_assert(isnan(height_at(mesh_ground_of(def_of(&mesh, -0.5F)), 1, 2)));

    strew_ground *ground = mesh_ground_of(def_of(&mesh, INFINITY));
    const strew_ground_info info = strew_ground_describe(ground);
    cr_assert(info.kind == STREW_GROUND_MESH && info.heights.min == -1 && info.heights.max == 6);
    cr_assert(info.region.min_x == 0 && info.region.min_z == 0 && info.region.max_x == 35 && info.region.max_z == 20);
    cr_assert_eq(height_at(ground, 20, 20), 0);
    cr_assert(isnan(height_at(ground, 20 + 1.0 / STREW_TICKS_PER_METRE, 20)));
}

Test(mesh_ground, other_parts_block_but_are_ground_for_a_rim) {
    const strew_mesh mesh = house();
    strew_mesh_ground_def def = def_of(&mesh, INFINITY);
    def.parts = (const char *[]){"yard", "roof"};
    def.part_count = 2;
    const strew_ground *ground = mesh_ground_of(def);
    cr_assert(height_at(ground, 1, 1) == 6 && height_at(ground, 15, 1) == 0 && height_at(ground, 31, 1) == -1);
    cr_assert(isnan(height_at(ground, 7, 7)));

    float heights[3], normals[2][3];
    const int32_t ticks[3] = {99, 99, 99};
    const strew_dropper dropper = ground->relief.dropper;
    dropper.drop(dropper.source,
                 &(strew_drops){3, {0, 0}, ticks, ticks, (float[]){4, 1, -1}, heights, normals[0], normals[1]});
    cr_assert(heights[0] == 3 && heights[1] == 0 && isnan(normals[0][2]));
}

Test(mesh_ground, of_two_faces_in_one_place_the_named_one_wins_and_then_the_first) {
    strew_mesh mesh = empty_soup(4);
    add_floor(&mesh, "slab", 0, 0, 4, 1);
    add_floor(&mesh, "lawn", 0, 0, 4, 1);
    for (size_t part = 0; part < 2; part++) {
        strew_mesh_ground_def def = def_of(&mesh, INFINITY);
        def.parts = &mesh.parts[part].name;
        def.part_count = 1;
        cr_assert_eq(height_at(mesh_ground_of(def), 1, 2), 1);
    }
    for (int first = -1; first <= 1; first += 2) {
        strew_mesh ridge = empty_soup(2);
        add_triangle(&ridge, (strew_vec3){0, 1, 0}, (strew_vec3){0, 1, 2}, (strew_vec3){(float)first, 0, 1});
        add_triangle(&ridge, (strew_vec3){0, 1, 0}, (strew_vec3){0, 1, 2}, (strew_vec3){(float)-first, 0, 1});
        strew_surface surface;
        cr_assert(strew_ground_sample(mesh_ground_of(def_of(&ridge, INFINITY)), 0, 1, &surface));
        cr_assert_float_eq(surface.normal.x, first * M_SQRT1_2, 1e-6);
    }
}

Test(mesh_ground, the_face_gives_an_upward_normal_whichever_way_it_winds) {
    const strew_vec3 corners[] = {{0, 0, 0}, {0, 12, 3}, {3, 9, 0}};
    for (size_t second = 1; second <= 2; second++) {
        strew_mesh mesh = empty_soup(1);
        add_triangle(&mesh, corners[0], corners[second], corners[3 - second]);
        strew_surface surface;
        cr_assert(strew_ground_sample(mesh_ground_of(def_of(&mesh, INFINITY)), 1, 0.5, &surface));
        const vector normal = {surface.normal.x, surface.normal.y, surface.normal.z};
        cr_assert_eq(surface.height, 5);
        cr_assert_lt(distance(normal, (vector){-3 / sqrt(26), 1 / sqrt(26), -4 / sqrt(26)}), 1e-6);
        cr_assert_float_eq(RADIANS(surface.slope_degrees), atan(5), 1e-5);
    }
}

Test(mesh_ground, walls_lines_and_points_are_passed_by) {
    strew_mesh mesh = empty_soup(5);
    add_triangle(&mesh, (strew_vec3){0, 0, 0}, (strew_vec3){4, 0, 4}, (strew_vec3){2, 9, 2});
    add_triangle(&mesh, (strew_vec3){0, 5, 2}, (strew_vec3){2, 5, 2}, (strew_vec3){4, 5, 2});
    add_triangle(&mesh, (strew_vec3){2, 7, 2}, (strew_vec3){2, 7, 2}, (strew_vec3){2, 7, 2});
    cr_assert(isnan(height_at(mesh_ground_of(def_of(&mesh, INFINITY)), 2, 2)));
    add_floor(&mesh, NULL, 0, 0, 4, -2);
    cr_assert_eq(height_at(mesh_ground_of(def_of(&mesh, INFINITY)), 2, 2), -2);
}

Test(mesh_ground, a_cross_product_has_its_exact_sign_where_doubles_round_it_away) {
    const double grain = 1 / STREW_GRAINS_PER_METRE;
    for (int trial = 0; trial < 1000; trial++) {
        const double side = uniform_tick(1e3, 1.6e7);
        cr_assert_eq(strew_cross(side + grain, side, side, side - grain), -grain * grain);
        cr_assert_eq(strew_cross(side, side + grain, side - grain, side), grain * grain);
    }
}

// Every corner is on a tick, and the middle of every edge too.
Test(mesh_ground, no_point_slips_through_an_edge_or_a_corner_wherever_the_origin_is) {
    enum { POSTS = 24 };
    strew_vec3 posts[POSTS][POSTS];
    strew_mesh mesh = empty_soup(2 * POSTS * POSTS);
    for (int row = 0; row < POSTS; row++) {
        for (int column = 0; column < POSTS; column++) {
            posts[row][column] =
                (strew_vec3){(float)(2 * uniform_tick(column - 12, column - 11.6)), (float)uniform(-9, 9),
                             (float)(2 * uniform_tick(row * 30, row * 30 + 12))};
            if (row && column) {
                add_triangle(&mesh, posts[row][column], posts[row - 1][column - 1], posts[row][column - 1]);
                add_triangle(&mesh, posts[row][column], posts[row - 1][column - 1], posts[row - 1][column]);
            }
        }
    }
    strew_mesh_ground_def def = def_of(&mesh, INFINITY);
    const strew_ground *home = mesh_ground_of(def);
    def.origin = (strew_xz){-8000000.25, 5123456.5};
    const strew_ground *away = mesh_ground_of(def);
    for (size_t index = 0; index < mesh.vertex_count; index++) {
        const strew_vec3 a = mesh.vertices[index].position;
        const strew_vec3 b = mesh.vertices[index / 3 * 3 + (index + 1) % 3].position;
        const double x = ((double)a.x + b.x) / 2;
        const double z = ((double)a.z + b.z) / 2;
        cr_assert_eq(height_at(home, a.x, a.z), a.y);
        cr_assert_float_eq(height_at(home, x, z), (a.y + b.y) / 2, 1e-5);
        cr_assert_eq(height_at(home, x, z), height_at(away, def.origin.x + x, def.origin.z + z));
    }
}
