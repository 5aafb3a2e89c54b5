// Obstacles, against a slow answer that clips polygons and adds up solid angles.
#include "geometry/body.h"
#include "meshes.h"

static strew_obstacles *obstacles_of(const strew_solid *solids, size_t count) {
    strew_obstacles **obstacles = zeroed(1, sizeof(strew_obstacles *));
    MUST(strew_obstacles_create(solids, count, NULL, obstacles, &error));
    return *obstacles;
}

static strew_solid solid_of(const strew_mesh *mesh) {
    strew_solid solid = strew_solid_default();
    solid.kind = STREW_SOLID_MESH;
    solid.mesh = mesh;
    return solid;
}

static strew_body cube_at(strew_vector centre, double half) {
    return (strew_body){.centre = centre, .half = {half, half, half}, .basis = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
}

// Both kinds of body, which must agree.
static bool is_blocked(const strew_obstacles *obstacles, strew_vector centre, double half) {
    strew_body body = cube_at(centre, half);
    const bool as_box = strew_obstacles_overlap(obstacles, &body);
    body.is_sphere = true;
    cr_assert_eq(strew_obstacles_overlap(obstacles, &body), as_box);
    return as_box;
}

static void turn_pair(double *from, double *to, double degrees) {
    const double along = *from * cos(RADIANS(degrees)) - *to * sin(RADIANS(degrees));
    *to = *from * sin(RADIANS(degrees)) + *to * cos(RADIANS(degrees));
    *from = along;
}

static strew_vector turned_by(strew_vec3 degrees, strew_vector v) {
    turn_pair(&v.y, &v.z, degrees.x);
    turn_pair(&v.z, &v.x, degrees.y);
    turn_pair(&v.x, &v.y, degrees.z);
    return v;
}

static bool survives_clipping(strew_facet facet, const strew_body *box) {
    strew_vector polygon[12] = {facet.corners[0], facet.corners[1], facet.corners[2]};
    size_t count = 3;
    const double halves[] = {box->half.x, box->half.y, box->half.z};
    for (size_t side = 0; side < 6; side++) {
        const strew_vector outward = strew_vector_scale(box->basis.axes[side / 2], side % 2 ? 1 : -1);
        strew_vector left[12];
        size_t left_count = 0;
        for (size_t at = 0; at < count; at++) {
            const strew_vector from = polygon[at];
            const strew_vector edge = strew_vector_subtract(polygon[(at + 1) % count], from);
            const double before = strew_vector_dot(from, outward) - halves[side / 2];
            const double after = before + strew_vector_dot(edge, outward);
            if (before < 0) {
                left[left_count++] = from;
            }
            if ((before < 0) != (after < 0)) {
                left[left_count++] = strew_vector_add(from, strew_vector_scale(edge, before / (before - after)));
            }
        }
        count = left_count;
        memcpy(polygon, left, count * sizeof *left);
    }
    return count > 0;
}

static double solid_angle(strew_facet facet) {
    strew_vector *at = facet.corners;
    for (size_t corner = 0; corner < 3; corner++) {
        strew_vector_normalize(&at[corner]);
    }
    return 2 *
           atan2(strew_vector_dot(at[0], strew_vector_cross(at[1], at[2])),
                 1 + strew_vector_dot(at[0], at[1]) + strew_vector_dot(at[1], at[2]) + strew_vector_dot(at[2], at[0]));
}

// A solid as triangles about its own position, and whether they are closed.
typedef struct skin {
    strew_facet facets[36];
    size_t count;
    bool is_closed;
} skin;

static skin skin_of(const strew_mesh *mesh, bool is_closed, strew_vec3 size, strew_vec3 degrees) {
    skin made = {.count = mesh->index_count / 3, .is_closed = is_closed};
    for (size_t at = 0; at < mesh->index_count; at++) {
        made.facets[at / 3].corners[at % 3] =
            turned_by(degrees, strew_vector_times(facet_of(mesh, at / 3).corners[at % 3], strew_vector_of(size)));
    }
    return made;
}

static bool meets_skin(const strew_body *body, const skin *around, strew_vector position) {
    double angle = 0;
    for (size_t at = 0; at < around->count; at++) {
        const strew_facet facet = strew_facet_from(&around->facets[at], strew_vector_subtract(body->centre, position));
        if (body->is_sphere ? distance_to_facet((strew_vector){0}, facet) < body->half.x
                            : survives_clipping(facet, body)) {
            return true;
        }
        angle += solid_angle(facet);
    }
    return around->is_closed && fabs(angle) > 2 * M_PI;
}

static bool meets_solid(const strew_body *body, const skin *own, const strew_solid *solid, const skin *around) {
    const strew_vector position = {solid->position.x, solid->position.y, solid->position.z};
    const double apart = sqrt(strew_vector_square(strew_vector_subtract(position, body->centre)));
    if (apart > 16) {
        return false;
    }
    if (solid->kind != STREW_SOLID_SPHERE) {
        return meets_skin(body, around, position);
    }
    const strew_body sphere = {.is_sphere = true, .centre = position, .half.x = solid->radius};
    return body->is_sphere ? apart < body->half.x + solid->radius : meets_skin(&sphere, own, body->centre);
}

static void check_against_brute_force(strew_vector middle) {
    enum { SOLIDS = 150, BODIES = 2000 };
    strew_mesh *meshes[] = {empty_mesh(12), empty_mesh(24), empty_mesh(8)};
    add_box(meshes[0], (strew_vector){-0.5, -0.5, -0.5}, (strew_vector){0.5, 0.5, 0.5});
    add_box(meshes[1], (strew_vector){-1, -0.25, -0.5}, (strew_vector){1, 0.5, 0.5});
    add_box(meshes[1], (strew_vector){-0.25, -1, -0.75}, (strew_vector){0.75, 1, 0.25});
    for (int triangle = 0; triangle < 8; triangle++) {
        add_triangle(meshes[2], random_vector(-1, 1), random_vector(-1, 1), random_vector(-1, 1));
    }
    strew_solid solids[SOLIDS];
    skin *skins = zeroed(SOLIDS, sizeof *skins);
    for (size_t at = 0; at < SOLIDS; at++) {
        const strew_vector position = strew_vector_add(middle, random_vector(-20, 20));
        const size_t form = at % 4;
        solids[at] = (strew_solid){form == 0   ? STREW_SOLID_BOX
                                   : form == 3 ? STREW_SOLID_SPHERE
                                               : STREW_SOLID_MESH,
                                   {position.x, position.y, position.z},
                                   strew_vector_round(at % 5 ? random_vector(-400, 400) : (strew_vector){0, 90, 0}),
                                   strew_vector_round(random_vector(0.5, 6)),
                                   (float)uniform(0.1, 4),
                                   meshes[form % 3]};
        solids[at].size.x *= form != 0 && at % 3 == 0 ? -1 : 1;
        skins[at] = skin_of(solids[at].mesh, form != 2, solids[at].size, solids[at].rotation_degrees);
    }
    const strew_obstacles *obstacles = obstacles_of(solids, SOLIDS);

    int overlaps = 0;
    for (int trial = 0; trial < BODIES; trial++) {
        const strew_vec3 degrees = strew_vector_round(trial % 5 ? random_vector(-180, 180) : (strew_vector){0});
        const strew_vec3 size = strew_vector_round(random_vector(0.01, trial % 3 ? 5 : 0.3));
        strew_body body = cube_at(strew_vector_add(middle, random_vector(-20, 20)), 0);
        body.is_sphere = trial % 2;
        body.half = strew_vector_scale(strew_vector_of(size), 0.5);
        for (size_t axis = 0; axis < 3; axis++) {
            body.basis.axes[axis] = turned_by(degrees, body.basis.axes[axis]);
        }
        const skin own = skin_of(meshes[0], true, size, degrees);
        bool expected = false;
        for (size_t at = 0; at < SOLIDS && !expected; at++) {
            expected = meets_solid(&body, &own, &solids[at], &skins[at]);
        }
        cr_assert_eq(strew_obstacles_overlap(obstacles, &body), expected, "body %d", trial);
        overlaps += expected;
    }
    cr_assert(overlaps > BODIES / 5 && overlaps < BODIES * 4 / 5, "%d overlap", overlaps);
}

Test(obstacles, agree_with_brute_force) {
    check_against_brute_force((strew_vector){0});
}

Test(obstacles, agree_with_brute_force_far_from_the_origin) {
    check_against_brute_force((strew_vector){8.3e6, 9000, -5.1e6});
}

Test(obstacles, are_solid_under_every_corner_and_edge_of_a_closed_mesh) {
    strew_mesh *mesh = empty_mesh(8);
    for (int octant = 0; octant < 8; octant++) {
        const strew_vector x = {.x = octant & 1 ? 4 : -4};
        const strew_vector y = {.y = octant & 2 ? 4 : -4};
        const strew_vector z = {.z = octant & 4 ? 4 : -4};
        const bool is_mirrored = x.x * y.y * z.z < 0;
        add_triangle(mesh, x, is_mirrored ? z : y, is_mirrored ? y : z);
    }
    const strew_solid solid = solid_of(mesh);
    const strew_obstacles *obstacles = obstacles_of(&solid, 1);
    for (int x = -5; x <= 5; x++) {
        for (int y = -5; y <= 5; y++) {
            for (int z = -5; z <= 5; z++) {
                cr_assert_eq(is_blocked(obstacles, (strew_vector){x, y, z}, 0.01), abs(x) + abs(y) + abs(z) <= 4);
            }
        }
    }
}

Test(obstacles, have_an_inside_only_where_a_mesh_is_closed) {
    strew_mesh *mesh = empty_mesh(64);
    add_box(mesh, (strew_vector){-4, -4, -4}, (strew_vector){4, 4, 4});
    add_box(mesh, (strew_vector){2, 2, 2}, (strew_vector){-2, -2, -2});
    add_box(mesh, (strew_vector){10, -4, -4}, (strew_vector){18, 4, 4});
    mesh->index_count -= 3;
    add_box(mesh, (strew_vector){20, -4, -4}, (strew_vector){28, 4, 4});
    add_triangle(mesh, (strew_vector){4, 4, 4}, (strew_vector){4, 4, 4}, (strew_vector){-4, 4, 4});
    add_triangle(mesh, (strew_vector){-1, 0, 0}, (strew_vector){0, 0, 0}, (strew_vector){1, 0, 0});
    const strew_solid solid = solid_of(mesh);
    for (int wrongly_wound = 0; wrongly_wound < 2; wrongly_wound++) {
        const strew_obstacles *obstacles = obstacles_of(&solid, 1);
        cr_assert(is_blocked(obstacles, (strew_vector){0, -3, 0}, 0.5), "in the thickness of a hollow box");
        cr_assert_not(is_blocked(obstacles, (strew_vector){0, 0, 0}, 0.5), "in its hollow, on a triangle with no area");
        cr_assert_not(is_blocked(obstacles, (strew_vector){14, 0, 0}, 0.5), "in a box that lacks a triangle");
        cr_assert(is_blocked(obstacles, (strew_vector){14, 4, 0}, 0.5), "on its lid");
        cr_assert(is_blocked(obstacles, (strew_vector){24, 0, 0}, 0.5), "in a whole box");
        for (size_t lid = 6; lid < 8; lid++) {
            mesh->indices[3 * lid] = 3 * lid + 1;
            mesh->indices[3 * lid + 1] = 3 * lid;
        }
    }
}

Test(obstacles, may_be_touched) {
    strew_mesh *mesh = empty_mesh(12);
    add_box(mesh, (strew_vector){-1, -1, -1}, (strew_vector){1, 1, 1});
    const strew_solid solids[] = {
        solid_of(mesh), {STREW_SOLID_BOX, .size = {2, 2, 2}}, {STREW_SOLID_SPHERE, .radius = 1}};
    for (size_t at = 0; at < COUNT_OF(solids); at++) {
        const strew_obstacles *obstacles = obstacles_of(&solids[at], 1);
        cr_assert_not(is_blocked(obstacles, (strew_vector){0, 1.5, 0}, 0.5));
        cr_assert(is_blocked(obstacles, (strew_vector){0, 1.499, 0}, 0.5));
    }
    cr_assert_not(is_blocked(obstacles_of(NULL, 0), (strew_vector){0}, 100));
}

Test(obstacles, may_lie_on_one_spot_or_ever_closer_together) {
    strew_solid *solids = zeroed(2000, sizeof *solids);
    for (int at = 0; at < 2000; at++) {
        solids[at] =
            (strew_solid){STREW_SOLID_SPHERE, .position.x = at < 1000 ? ldexp(1, 20 - at) : -5, .radius = 0.25F};
    }
    const strew_obstacles *obstacles = obstacles_of(solids, 2000);
    for (int x = -8; x < 300; x++) {
        cr_assert_eq(is_blocked(obstacles, (strew_vector){.x = x}, 0.1), x == -5 || (x >= 0 && (x & (x - 1)) == 0));
    }
}

Test(obstacles, meet_a_body_that_is_posed_as_its_instance) {
    const strew_instances posed = {.positions = &(strew_vec3){1, 2, 3},
                                   .rotations = &(strew_quat){0, 0, (float)M_SQRT1_2, (float)M_SQRT1_2},
                                   .scales = &(strew_vec3){-1, 2, 1},
                                   .origin.x = 8192};
    const strew_bounds bounds = {{0, 0, -1}, {2, 4, 1}};
    const strew_body box = strew_body_of(STREW_COLLIDER_BOX, bounds, &posed, 0);
    const strew_body sphere = strew_body_of(STREW_COLLIDER_SPHERE, bounds, &posed, 0);
    const strew_extent found[] = {strew_convex_extent(&box), strew_convex_extent(&sphere)};
    const strew_extent expected[] = {{{8185, 0, 2}, {8193, 2, 4}}, {{8185, -3, -1}, {8193, 5, 7}}};
    for (size_t at = 0; at < 2; at++) {
        cr_assert_lt(strew_vector_square(strew_vector_subtract(found[at].min, expected[at].min)), 1e-12);
        cr_assert_lt(strew_vector_square(strew_vector_subtract(found[at].max, expected[at].max)), 1e-12);
    }
}

Test(obstacles, let_grass_grow_under_a_bridge_and_no_tree) {
    const strew_solid deck = {STREW_SOLID_BOX, .position = {30, 4, 30}, .size = {100, 1, 10}};
    const strew_region region = {0, 0, 60, 60};
    for (int is_tree = 0; is_tree < 2; is_tree++) {
        strew_layer_def layer = plain_layer(1);
        layer.pose.yaw_degrees = (strew_range){0, 0};
        layer.pose.scale = is_tree ? strew_scale_uniform(1, 1) : strew_scale_uniform(0.05F, 0.1F);
        const list free = scatter_layer(flat_ground(), layer, region);
        layer.obstacles = obstacles_of(&deck, 1);
        const list found = by_id(scatter_layer(flat_ground(), layer, region));
        for (const instance *it = free.items; it != free.items + free.count; it++) {
            cr_assert_eq(!find_id(found, it->id), is_tree && fabs(it->z - 30) < 8);
        }
        cr_assert_gt(found.count, 2000);
        cr_assert_eq(found.tally.rejected[STREW_REASON_OBSTACLE], free.count - found.count);
    }
}

Test(obstacles, name_the_solid_that_is_wrong) {
    strew_mesh *meshes[] = {empty_mesh(1), empty_mesh(1), empty_mesh(1)};
    for (size_t at = 0; at < COUNT_OF(meshes); at++) {
        add_triangle(meshes[at], (strew_vector){0}, (strew_vector){.x = 1}, (strew_vector){.y = at ? 1 : NAN});
    }
    meshes[1]->indices[2] = 3;
    meshes[2]->index_count = 2;
    const struct {
        strew_solid solid;
        const char *message;
    } cases[] = {{{.position.x = 1e7}, "solid 1: x is"},
                 {{.position.y = NAN}, "solid 1: y is"},
                 {{.rotation_degrees.z = INFINITY}, "the rotation"},
                 {{.size.y = -1}, "a side is -1"},
                 {{STREW_SOLID_SPHERE, .radius = -2}, "the radius is -2"},
                 {{(strew_solid_kind)3}, "not a kind"},
                 {solid_of(NULL), "no mesh"},
                 {solid_of(meshes[0]), "a vertex's coordinate"},
                 {solid_of(meshes[1]), "an index is 3"},
                 {solid_of(meshes[2]), "2 indices"}};
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        const strew_solid solids[] = {strew_solid_default(), cases[at].solid};
        strew_obstacles *obstacles;
        strew_error error;
        cr_assert_eq(strew_obstacles_create(solids, 2, NULL, &obstacles, &error), STREW_INVALID);
        cr_assert_null(obstacles);
        cr_assert_not_null(strstr(error.message, cases[at].message), "%s", error.message);
    }
}

Test(obstacles, refuse_too_many_triangles) {
    const strew_solid solid = solid_of(&(strew_mesh){.index_count = 3 * (STREW_MAX_OBSTACLE_PIECES + 1)});
    strew_obstacles *obstacles;
    cr_assert_eq(strew_obstacles_create(&solid, 1, NULL, &obstacles, NULL), STREW_TOO_LARGE);
}

static strew_status make_obstacles(const strew_allocator *allocator, const void *mesh) {
    const strew_solid solids[] = {strew_solid_default(), solid_of(mesh)};
    strew_obstacles *obstacles;
    const strew_status status = strew_obstacles_create(solids, 2, allocator, &obstacles, NULL);
    strew_obstacles_destroy(obstacles);
    return status;
}

Test(obstacles, survive_running_out_of_memory) {
    strew_mesh *mesh = empty_mesh(12);
    add_box(mesh, (strew_vector){0}, (strew_vector){1, 1, 1});
    cr_assert_gt(exhaust_memory(make_obstacles, mesh), 5);
}
