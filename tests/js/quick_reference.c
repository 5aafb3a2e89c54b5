// Writes the bytes of the columns that the native quick calls give, for the jobs in node.test.js.
#include <strew/strew.h>

#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 300 };

static strew_vec3 positions[COUNT], scales[COUNT];
static strew_quat rotations[COUNT];
static uint32_t models[COUNT];
static uint64_t ids[COUNT];
static float ranks[COUNT];
static strew_instances out = {COUNT, positions, rotations, scales, models, ids, ranks, .count = 0};

static void must(bool succeeded) {
    if (!succeeded) {
        exit(EXIT_FAILURE);
    }
}

static void put(const void *items, size_t size, size_t count) {
    must(fwrite(items, size, count, stdout) == count);
}

static void write_out(size_t count) {
    must(count > 0);
    put((const double[]){out.origin.x, out.origin.z}, sizeof(double), 2);
    put(positions, sizeof *positions, count);
    put(rotations, sizeof *rotations, count);
    put(scales, sizeof *scales, count);
    put(models, sizeof *models, count);
    put(ids, sizeof *ids, count);
    put(ranks, sizeof *ranks, count);
    out.count = 0;
}

int main(void) {
    strew_ground *flat, *field, *ramp;
    must(strew_flat_ground_create(2, NULL, &flat, NULL) == STREW_OK);
    write_out(strew_scatter_on_surface(flat, (strew_region){9000, -5, 9010, 5}, COUNT, UINT64_MAX, &out, NULL));

    const float heights[] = {0, 1, 9, 2, 0, 3};
    const strew_heightfield_def posts = {{3, 2, 4, 8, STREW_DIAGONAL_ANTI, .heights = heights}, .origin = {-1, 2}};
    must(strew_heightfield_create(&posts, &field, NULL) == STREW_OK);
    const strew_region around = {-2, 0, 9, 11};
    write_out(strew_scatter_on_surface_full(field, around, COUNT, (strew_range){1, 3}, 40, 1, 5, &out, NULL));

    strew_vertex corners[] = {{.position = {0, 0, 0}}, {.position = {0, 1, 9}}, {.position = {8, 3, 0}}};
    uint32_t indices[] = {0, 1, 2};
    strew_mesh_ground_def triangle = strew_mesh_ground_def_default();
    triangle.mesh = &(strew_mesh){.vertices = corners, .vertex_count = 3, .indices = indices, .index_count = 3};
    triangle.origin.z = 1;
    must(strew_mesh_ground_create(&triangle, &ramp, NULL) == STREW_OK);
    write_out(strew_scatter_on_surface(ramp, around, COUNT, 0, &out, NULL));

    const strew_xyz points[] = {{0, 0, 3}, {3, 0, 8}, {6, 0, 4}};
    const strew_curve_def loop = {STREW_CURVE_SMOOTH, points, 3, .closed = true, .draped = true};
    strew_curve *curve;
    must(strew_curve_create(&loop, &curve, NULL) == STREW_OK);
    write_out(strew_scatter_along_curve(curve, field, COUNT, 0.5F, (strew_range){1, 2}, 9, &out, NULL));

    strew_curve_destroy(curve);
    strew_ground_destroy(ramp);
    strew_ground_destroy(field);
    strew_ground_destroy(flat);
    return 0;
}
