// The surface pattern: which faces it sows, how evenly, and their headroom.
#include "meshes.h"

// Inside a box of 10 x 3 x 8 m.
static strew_mesh *room(void) {
    strew_mesh *mesh = empty_mesh(12);
    add_box(mesh, (strew_vector){10, 3, 8}, (strew_vector){0});
    return mesh;
}

static strew_mesh *soup(size_t triangles) {
    strew_mesh *mesh = empty_mesh(triangles);
    for (size_t at = 0; at < triangles; at++) {
        const strew_vector corner = random_vector(-8, 8);
        const double size = at % 4 ? 2 : 9;
        add_triangle(mesh, corner, strew_vector_add(corner, random_vector(-size, size)),
                     strew_vector_add(corner, random_vector(-size, size)));
    }
    return mesh;
}

// A triangle within the tolerance that faces as the instance does.
static size_t face_under(const strew_mesh *mesh, const instance *it, double tolerance) {
    for (size_t triangle = 0; triangle < mesh->index_count / 3; triangle++) {
        const strew_facet facet = facet_of(mesh, triangle);
        strew_vector normal = strew_facet_facing(&facet);
        if (strew_vector_normalize(&normal) && strew_vector_dot(normal, up_of(it)) > 0.9999 &&
            distance_to_facet(position_of(it), facet) <= tolerance) {
            return triangle;
        }
    }
    cr_assert_fail("(%g, %g, %g) is on no face", it->x, it->y, it->z);
    return 0;
}

Test(surface, shares_one_quad_between_its_triangles) {
    strew_mesh *mesh = empty_mesh(2);
    add_floor(mesh, 100, 0, 1);
    const list found = by_id(collect_all(world_from(mesh, surface_layer(1, 0))));
    int first = 0;
    int squares[100] = {0};
    for (const instance *it = found.items; it != found.items + found.count; it++) {
        cr_assert(it == found.items || it[-1].id != it->id);
        first += it->z > it->x;
        squares[(int)(it->z / 10) * 10 + (int)(it->x / 10)]++;
    }
    cr_assert_leq(abs(first - 5000), 200);
    cr_assert_leq(abs((int)found.count - first - 5000), 200);
    for (int square = 0; square < 100; square++) {
        cr_assert(is_likely(squares[square], 10000, 0.01));
    }
}

Test(surface, stands_on_a_floor_and_hangs_from_a_ceiling) {
    strew_mesh *mesh = empty_mesh(4);
    add_floor(mesh, 10, 0, 1);
    add_quad(mesh, (strew_vector){.y = 3}, (strew_vector){.x = 10}, (strew_vector){.z = 10});
    strew_layer_def layer = surface_layer(5, 0);
    layer.pose.yaw_degrees = (strew_range){0, 360};
    const list found = collect_all(world_from(mesh, layer));
    double hanging = 0;
    for (const instance *it = found.items; it != found.items + found.count; it++) {
        cr_assert(it->y == 0 || it->y == 3);
        cr_assert_float_eq(up_of(it).y, it->y == 0 ? 1 : -1, 1e-5);
        cr_assert(isfinite(it->rotation.x + it->rotation.y + it->rotation.z + it->rotation.w + it->x + it->z));
        hanging += it->y == 3;
    }
    cr_assert(is_likely((double)found.count, 2000, 0.5) && is_likely(hanging, 1000, 0.5));
}

Test(surface, chooses_faces_by_their_normals) {
    const struct {
        strew_range slope;
        double area;
    } cases[] = {{{0, 0}, 80}, {{90, 90}, 108}, {{180, 180}, 80}, {{0, 90}, 188}, {{10, 80}, 0}, {{0, 180}, 268}};
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        strew_layer_def layer = surface_layer(10, 0);
        layer.faces.slope_degrees = cases[at].slope;
        const list found = collect_all(world_from(room(), layer));
        cr_assert(is_likely((double)found.count, 20 * cases[at].area, 0.5), "case %zu has %zu", at, found.count);
        for (size_t index = 0; index < found.count; index++) {
            const double slope = round(acos(fmax(-1, fmin(up_of(&found.items[index]).y, 1))) * 180 / M_PI);
            cr_assert(slope >= cases[at].slope.min && slope <= cases[at].slope.max);
        }
    }
}

Test(surface, covers_a_wall_that_has_no_area_in_plan) {
    const double places[] = {0, 0.3};
    for (size_t at = 0; at < COUNT_OF(places); at++) {
        strew_mesh *mesh = empty_mesh(2);
        add_quad(mesh, (strew_vector){.z = places[at]}, (strew_vector){.x = 10}, (strew_vector){.y = 5});
        cr_assert(is_likely((double)collect_all(world_from(mesh, surface_layer(10, 0))).count, 1000, 0.5));
    }
}

Test(surface, puts_seeds_on_faces_in_proportion_to_their_areas) {
    strew_mesh *mesh = soup(40);
    mesh->indices[1] = mesh->indices[0];
    const list found = collect_all(world_from(mesh, surface_layer(20, 0)));
    double counts[40] = {0};
    for (const instance *it = found.items; it != found.items + found.count; it++) {
        counts[face_under(mesh, it, fabs(up_of(it).y) > 0.71 ? 2e-6 : 1.0 / STREW_TICKS_PER_METRE)]++;
    }
    for (size_t triangle = 0; triangle < 40; triangle++) {
        const strew_facet facet = facet_of(mesh, triangle);
        cr_assert(is_likely(counts[triangle], 20 * sqrt(strew_vector_square(strew_facet_facing(&facet))), 0.5));
    }
}

Test(surface, meets_its_density_on_faces_that_are_mostly_empty) {
    strew_mesh *mesh = empty_mesh(20000);
    add_floor(mesh, 25, 0, 100);
    cr_assert(is_likely((double)collect_all(world_from(mesh, surface_layer(2, 0))).count, 20000, 1250.0 / 20000));
}

Test(surface, leaves_other_parts_bare_but_minds_them_overhead) {
    strew_mesh *mesh = empty_mesh(4);
    add_floor(mesh, 10, 0, 1);
    add_floor(mesh, 4, 1, 1);
    mesh->parts = (strew_mesh_part[]){{"floor", 0, 6}, {"table", 6, 6}};
    mesh->part_count = 2;
    strew_mesh_ground_def def = strew_mesh_ground_def_default();
    def.mesh = mesh;
    def.parts = (const char *[]){"floor"};
    def.part_count = 1;
    strew_layer_def layer = surface_layer(10, 0);
    layer.faces.headroom = 2;
    const list found = collect_all(world_with(world_on(mesh_ground_of(def)), &layer, 1));
    for (const instance *it = found.items; it != found.items + found.count; it++) {
        cr_assert(it->y == 0 && (it->x >= 4 || it->z >= 4));
    }
    cr_assert(is_likely((double)found.count, 1000, 0.84));
    cr_assert(is_likely((double)found.tally.rejected[STREW_REASON_HEADROOM], 1000, 0.16));
}

// By Cramer's rule. `slack` makes the triangles larger and the ray longer, or smaller and shorter.
static bool is_covered(const strew_mesh *mesh, const instance *it, double headroom, double slack) {
    const size_t own = face_under(mesh, it, 0.001);
    const strew_vector ray = up_of(it).y > M_SQRT1_2 ? (strew_vector){.y = 1} : up_of(it);
    for (size_t triangle = 0; triangle < mesh->index_count / 3; triangle++) {
        const strew_facet facet = facet_of(mesh, triangle);
        const strew_vector u = strew_vector_subtract(facet.corners[1], facet.corners[0]);
        const strew_vector v = strew_vector_subtract(facet.corners[2], facet.corners[0]);
        const strew_vector from = strew_vector_subtract(position_of(it), facet.corners[0]);
        const double determinant = strew_vector_dot(ray, strew_vector_cross(u, v));
        const double s = strew_vector_dot(ray, strew_vector_cross(from, v)) / determinant;
        const double t = strew_vector_dot(ray, strew_vector_cross(u, from)) / determinant;
        const double along = -strew_vector_dot(from, strew_vector_cross(u, v)) / determinant;
        if (triangle != own && fmin(fmin(s, t), fmin(1 - s - t, fmin(along, headroom - along))) > -slack) {
            return true;
        }
    }
    return false;
}

Test(surface, finds_the_headroom_that_brute_force_does) {
    const strew_mesh *mesh = soup(100);
    strew_layer_def layer = surface_layer(3, 0);
    layer.faces.headroom = 4;
    const strew_world *world = world_from(mesh, layer);
    const list kept = collect_all(world);
    const list cramped = collect_rejected(world);
    cr_assert(kept.count > 500 && cramped.count > 500);
    cr_assert_eq(kept.tally.rejected[STREW_REASON_HEADROOM], cramped.count);
    for (size_t at = 0; at < kept.count; at++) {
        cr_assert_not(is_covered(mesh, &kept.items[at], 4, -0.01));
    }
    for (size_t at = 0; at < cramped.count; at++) {
        cr_assert(is_covered(mesh, &cramped.items[at], 4, 0.01));
    }
}

Test(surface, finds_no_gap_in_a_ceiling_and_takes_one_that_is_just_high_enough) {
    strew_mesh *mesh = empty_mesh(2 + 2 * 64 * 64);
    add_floor(mesh, 8, 0.1, 1);
    add_floor(mesh, 8, 2.1, 64);
    strew_layer_def layer = surface_layer(200, 0);
    layer.faces.headroom = 2;
    cr_assert_eq(collect_all(world_from(mesh, layer)).tally.rejected[STREW_REASON_HEADROOM], 0);
    layer.faces.headroom = 2.01F;
    const list found = collect_all(world_from(mesh, layer));
    cr_assert(is_likely((double)found.count, 25600, 0.5));
    for (size_t at = 0; at < found.count; at++) {
        cr_assert_gt(found.items[at].y, 2);
    }
}

Test(surface, is_not_covered_by_the_back_of_a_two_sided_face) {
    for (int trial = 0; trial < 20; trial++) {
        strew_mesh *mesh = empty_mesh(4);
        const strew_vector corner = random_vector(0, trial % 2 ? 50000 : 1);
        const strew_vector first = random_vector(-9, 9);
        const strew_vector second = random_vector(-9, 9);
        add_quad(mesh, corner, first, second);
        add_quad(mesh, strew_vector_add(corner, first), strew_vector_scale(first, -1), second);
        strew_layer_def layer = surface_layer(10, 0);
        layer.faces.headroom = 2;
        const list found = collect_all(world_from(mesh, layer));
        cr_assert_gt(found.count, 0);
        cr_assert_eq(found.count, found.tally.candidates);
    }
}

Test(surface, is_the_same_in_any_tiling_anywhere) {
    strew_mesh_ground_def def = strew_mesh_ground_def_default();
    for (int trial = 0; trial < 4; trial++) {
        def.mesh = trial < 2 ? soup(60) : room();
        def.origin = (strew_xz){trial % 2 ? 4090.3 : 0, trial % 2 ? -7.7e6 : 0};
        strew_layer_def layer = surface_layer(trial % 2 ? 0 : 12, trial % 2 ? 0.8F : 0);
        layer.faces.headroom = 4;
        const strew_world *world = world_with(world_on(mesh_ground_of(def)), &layer, 1);
        check_tiling(world, 1.7, false);
        check_tiling(world, 7, true);
    }
}

Test(surface, only_adds_with_more_density) {
    const strew_mesh *mesh = soup(30);
    for (int spacing = 0; spacing < 2; spacing++) {
        list before = {0};
        for (int step = -12; step < 8; step++) {
            strew_layer_def layer = surface_layer(pow(1.5, step), 0.3F * (float)spacing);
            layer.faces.headroom = 1;
            const list after = by_id(collect_all(world_from(mesh, layer)));
            cr_assert(is_subset(before, after));
            before = after;
        }
        cr_assert_gt(before.count, 1000);
    }
}

Test(surface, gives_a_small_window_of_a_huge_face_a_small_bound) {
    strew_mesh *mesh = empty_mesh(2);
    add_floor(mesh, 2000, 0, 1);
    const strew_world *world = world_from(mesh, surface_layer(1, 0));
    const strew_request request = {.region = {700, 300, 720, 320}, .thin = 1};
    uint64_t bound;
    MUST(strew_request_bound(world, &request, &bound, &error));
    cr_assert_lt(bound, 4000000 / 100);
    cr_assert(is_likely((double)collect(world, request, 100).count, 4e6, 1e-4));
}

Test(surface, refuses_too_many_candidates) {
    strew_mesh *mesh = empty_mesh(2);
    add_floor(mesh, 2000, 0, 1);
    const strew_layer_def layers[] = {surface_layer(100, 0), surface_layer(0, 0.1F), surface_layer(100, 0.05F)};
    for (size_t at = 0; at < COUNT_OF(layers); at++) {
        strew_error error;
        strew_world *world = world_with(world_on(ground_from(mesh)), NULL, 0);
        cr_assert_eq(strew_world_add_layer(world, &layers[at], NULL, &error), STREW_TOO_LARGE);
        cr_assert_not_null(strstr(error.message, "4e+06 square metres of faces"), "%s", error.message);
    }
}

static strew_status make_layer(const strew_allocator *allocator, const void *ground) {
    strew_world_def def = world_on(ground);
    def.allocator = *allocator;
    strew_layer_def layer = surface_layer(0, 1);
    layer.faces.headroom = 1;
    strew_world *world = NULL;
    strew_status status = strew_world_create(&def, &world, NULL);
    if (status == STREW_OK) {
        status = strew_world_add_model(world, &(strew_model){.name = "moss"}, NULL, NULL);
    }
    if (status == STREW_OK) {
        status = strew_world_add_layer(world, &layer, NULL, NULL);
    }
    strew_world_destroy(world);
    return status;
}

Test(surface, survives_running_out_of_memory) {
    cr_assert_gt(exhaust_memory(make_layer, ground_from(room())), 20);
}
