// Rubble in a game level that has floors above floors, checked against each of its triangles by brute force.
#include "recipe/recipes.h"

#include <stdlib.h>

// Metres. X and Z are rounded to ticks.
#define TOLERANCE 0.002

static const strew_world *load_level(void) {
    return load(text_of("strew: 1\nground: {mesh: '%s'}\nlayers:\n"
                        "  rubble: {models: builtin:rock, surface: floors, density: 2, avoid: {crates: 0.5}}\n"
                        "  crates: {models: builtin:cube, surface: {headroom: 2.5}, spacing: 3, footprint: 0.5}\n",
                        data_path("models/levels/nav_test.obj")));
}

typedef struct face {
    strew_vec3 corner, first, second; // the last two are edges from the corner
    double area, plan_area;           // the second is negative for a face that looks down
} face;

static strew_vec3 between(strew_vec3 from, strew_vec3 to) {
    return (strew_vec3){to.x - from.x, to.y - from.y, to.z - from.z};
}

// The caller frees them.
static face *read_faces(size_t *count) {
    strew_mesh *mesh = NULL;
    cr_assert_eq(strew_mesh_read(data_path("models/levels/nav_test.obj"), NULL, &mesh, NULL), STREW_OK);
    *count = mesh->index_count / 3;
    face *faces = calloc(*count, sizeof *faces);
    for (size_t i = 0; i < *count; i++) {
        const strew_vec3 corner = mesh->vertices[mesh->indices[3 * i]].position;
        const strew_vec3 a = between(corner, mesh->vertices[mesh->indices[3 * i + 1]].position);
        const strew_vec3 b = between(corner, mesh->vertices[mesh->indices[3 * i + 2]].position);
        const strew_vec3 normal = cross(a, b);
        faces[i] = (face){corner, a, b, hypotf(hypotf(normal.x, normal.z), normal.y) / 2, normal.y / 2};
    }
    strew_mesh_destroy(mesh);
    return faces;
}

static bool is_floor(const face *one) {
    return one->plan_area >= one->area / 2;
}

// How far a face is straight above an instance, or not a number if it is neither above nor below.
static double rise_to(const face *over, const instance *one) {
    const double x = one->x - over->corner.x;
    const double z = one->z - over->corner.z;
    const double u = (z * over->second.x - x * over->second.z) / (2 * over->plan_area);
    const double v = (x * over->first.z - z * over->first.x) / (2 * over->plan_area);
    return u >= 0 && v >= 0 && u + v <= 1 ? over->corner.y + u * over->first.y + v * over->second.y - one->y : NAN;
}

Test(level, every_floor_gets_its_share_of_rubble) {
    const strew_world *world = load_level();
    const placed rubble = scatter(world, "rubble");
    size_t face_count = 0;
    face *faces = read_faces(&face_count);
    double area = 0;
    for (const face *floor = faces; floor < faces + face_count; floor++) {
        area += is_floor(floor) ? floor->area : 0;
        if (is_floor(floor) && floor->area > 8) {
            size_t count = 0;
            FOR_EACH(one, rubble) {
                count += fabs(rise_to(floor, one)) < TOLERANCE;
            }
            cr_expect_gt(count, 0);
            expect_about(count, 2 * floor->area);
        }
    }
    expect_about(rubble.tally.candidates, 2 * area);
    size_t covered = 0;
    FOR_EACH(one, rubble) {
        strew_surface top;
        covered +=
            strew_ground_sample(strew_world_describe(world).ground, one->x, one->z, &top) && top.height > one->y + 1;
    }
    cr_expect_gt(covered, rubble.count / 10);
    free(faces);
}

Test(level, crates_keep_their_room_in_three_dimensions) {
    const strew_world *world =
        load(text_of("strew: 1\nground: {mesh: '%s'}\n"
                     "layers: {crates: {models: builtin:cube, surface: {headroom: 2.5}, spacing: 2}}\n",
                     data_path("models/levels/nav_test.obj")));
    const placed crates = scatter(world, "crates");
    size_t face_count = 0;
    face *faces = read_faces(&face_count);
    size_t cramped = 0;
    size_t stacked = 0;
    FOR_EACH(one, crates) {
        for (size_t i = 0; i < face_count; i++) {
            const double rise = rise_to(&faces[i], one);
            cramped += rise > 0.05 && rise < 2.5 - TOLERANCE;
        }
        for (const instance *other = crates.all; other < one; other++) {
            stacked += hypot(one->x - other->x, one->z - other->z) < 1;
        }
    }
    cr_expect_eq(cramped, 0);
    cr_expect_gt(crates.tally.rejected[STREW_REASON_HEADROOM], 0);
    cr_expect_gt(stacked, 20);
    cr_expect_geq(least_distance(crates, crates), 2);
    free(faces);
}

Test(level, its_tiles_add_up_to_the_whole) {
    const strew_world *world = load_level();
    expect_seamless(world, 16);
    expect_seamless(world, 7.3);
}
