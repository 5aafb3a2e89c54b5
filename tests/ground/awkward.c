// Meshes that strain an index, against trying every triangle in 128-bit integers.
#include "soup.h"
#include "support/meter.h"

#include <stdlib.h>

enum { TRIANGLES = 6000, POINTS = 400 };

static __int128 area(strew_vec3 a, strew_vec3 b, double x, double z) {
    return (__int128)(int64_t)((a.x - x) * 0x1p36) * (int64_t)((b.z - z) * 0x1p36) -
           (__int128)(int64_t)((a.z - z) * 0x1p36) * (int64_t)((b.x - x) * 0x1p36);
}

static double try_every_triangle(const strew_mesh *soup, double x, double z, float ceiling) {
    double best = NAN;
    for (const strew_vertex *at = soup->vertices; at < soup->vertices + soup->vertex_count; at += 3) {
        const double a = (double)area(at[1].position, at[2].position, x, z);
        const double b = (double)area(at[2].position, at[0].position, x, z);
        const double c = (double)area(at[0].position, at[1].position, x, z);
        if (a * b >= 0 && b * c >= 0 && c * a >= 0) {
            const double height = (a * at[0].position.y + b * at[1].position.y + c * at[2].position.y) / (a + b + c);
            best = height <= ceiling ? fmax(best, height) : best;
        }
    }
    return best;
}

static void check_soup(const strew_mesh *soup) {
    const float ceilings[] = {INFINITY, 20.5F};
    for (size_t pass = 0; pass < COUNT_OF(ceilings); pass++) {
        meter used = {0};
        strew_mesh_ground_def def = def_of(soup, ceilings[pass]);
        def.allocator = metered(&used);
        strew_ground *ground;
        MUST(strew_mesh_ground_create(&def, &ground, &error));
        cr_assert_lt(used.total, (9 << 20) + 400 * TRIANGLES);
        int hits = 0;
        for (int point = 0; point < POINTS; point++) {
            // Half are near the middle of a triangle, since tiny ones are hard to hit by chance.
            const strew_vertex *at = soup->vertices + 3 * (size_t)uniform(0, TRIANGLES);
            const double middle_x = (at[0].position.x + at[1].position.x + at[2].position.x) / 3;
            const double middle_z = (at[0].position.z + at[1].position.z + at[2].position.z) / 3;
            const double x = point % 2 ? uniform_tick(middle_x, middle_x + 0.001) : uniform_tick(-120, 120);
            const double z = point % 2 ? uniform_tick(middle_z, middle_z + 0.001) : uniform_tick(-120, 120);
            const double expected = try_every_triangle(soup, x, z, def.ceiling);
            const float found = height_at(ground, x, z);
            cr_assert(isnan(expected) ? isnan(found) : fabs(found - expected) < 1e-4, "%g, not %g", found, expected);
            hits += !isnan(found);
        }
        cr_assert_gt(hits, POINTS / 8);
        strew_ground_destroy(ground);
    }
}

static strew_vec3 near(double x, double z, double reach) {
    return (strew_vec3){(float)(x + uniform(-reach, reach)), (float)uniform(0, 40),
                        (float)(z + uniform(-reach, reach))};
}

Test(awkward, triangles_of_every_size_from_a_millimetre_to_kilometres) {
    strew_mesh soup = empty_soup(TRIANGLES);
    for (int index = 0; index < TRIANGLES; index++) {
        const double reach = index % 2000 ? exp(uniform(-7, 2)) : 9000;
        const strew_vec3 at = near(0, 0, index % 3 ? 100 : 2);
        add_triangle(&soup, near(at.x, at.z, reach), near(at.x, at.z, reach), near(at.x, at.z, reach));
    }
    check_soup(&soup);
}

Test(awkward, slivers_in_a_fan_and_in_every_direction) {
    strew_mesh soup = empty_soup(TRIANGLES);
    for (int index = 0; index < TRIANGLES / 2; index++) {
        const double step = 4 * M_PI / TRIANGLES;
        add_triangle(&soup, near(0, 0, 0), near(100 * cos(index * step), 100 * sin(index * step), 0),
                     near(100 * cos((index + 1) * step), 100 * sin((index + 1) * step), 0));
        const strew_vec3 end = near(0, 0, 100);
        add_triangle(&soup, near(0, 0, 100), end, near(end.x, end.z, 0.05));
    }
    check_soup(&soup);
}

Test(awkward, a_tower_of_floors_with_many_in_the_same_place) {
    strew_mesh soup = empty_soup(TRIANGLES);
    for (int index = 0; index < TRIANGLES / 2; index++) {
        add_floor(&soup, NULL, (float)(index % 3 * 40 - 60), (float)(index % 5 * 20 - 60), 40, (float)(index % 47));
    }
    check_soup(&soup);
}
