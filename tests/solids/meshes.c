#include "meshes.h"
#include "support/budget.h"

#include <stdlib.h>

strew_mesh *empty_mesh(size_t most_triangles) {
    strew_mesh *mesh = zeroed(1, sizeof *mesh);
    mesh->vertices = zeroed(3 * most_triangles, sizeof *mesh->vertices);
    mesh->indices = zeroed(3 * most_triangles, sizeof *mesh->indices);
    return mesh;
}

void add_triangle(strew_mesh *mesh, strew_vector a, strew_vector b, strew_vector c) {
    const strew_vector corners[] = {a, b, c};
    for (size_t corner = 0; corner < 3; corner++) {
        mesh->indices[mesh->index_count++] = (uint32_t)mesh->vertex_count;
        mesh->vertices[mesh->vertex_count++].position = strew_vector_round(corners[corner]);
    }
}

void add_quad(strew_mesh *mesh, strew_vector corner, strew_vector first, strew_vector second) {
    const strew_vector opposite = strew_vector_add(strew_vector_add(corner, first), second);
    add_triangle(mesh, corner, strew_vector_add(corner, first), opposite);
    add_triangle(mesh, corner, opposite, strew_vector_add(corner, second));
}

void add_floor(strew_mesh *mesh, double side, double height, int cuts) {
    const double step = side / cuts;
    for (int row = 0; row < cuts; row++) {
        for (int column = 0; column < cuts; column++) {
            add_quad(mesh, (strew_vector){column * step, height, row * step}, (strew_vector){.z = step},
                     (strew_vector){.x = step});
        }
    }
}

void add_box(strew_mesh *mesh, strew_vector low, strew_vector high) {
    const strew_vector size = strew_vector_subtract(high, low);
    const strew_vector sides[] = {{.x = size.x}, {.y = size.y}, {.z = size.z}};
    for (size_t axis = 0; axis < 3; axis++) {
        add_quad(mesh, low, sides[(axis + 2) % 3], sides[(axis + 1) % 3]);
        add_quad(mesh, strew_vector_add(low, sides[axis]), sides[(axis + 1) % 3], sides[(axis + 2) % 3]);
    }
}

strew_facet facet_of(const strew_mesh *mesh, size_t triangle) {
    strew_facet facet;
    for (size_t corner = 0; corner < 3; corner++) {
        facet.corners[corner] = strew_vector_of(mesh->vertices[mesh->indices[3 * triangle + corner]].position);
    }
    return facet;
}

strew_vector random_vector(double low, double high) {
    const double x = uniform(low, high);
    const double y = uniform(low, high);
    return (strew_vector){x, y, uniform(low, high)};
}

// Solves for the foot of the point in the facet's plane, and falls back on the edges.
double distance_to_facet(strew_vector point, strew_facet facet) {
    facet = strew_facet_from(&facet, point);
    const strew_vector a = facet.corners[0];
    const strew_vector u = strew_vector_subtract(facet.corners[1], a);
    const strew_vector v = strew_vector_subtract(facet.corners[2], a);
    const double uv = strew_vector_dot(u, v);
    const double determinant = strew_vector_square(u) * strew_vector_square(v) - uv * uv;
    const double s = (uv * strew_vector_dot(a, v) - strew_vector_square(v) * strew_vector_dot(a, u)) / determinant;
    const double t = (uv * strew_vector_dot(a, u) - strew_vector_square(u) * strew_vector_dot(a, v)) / determinant;
    if (s >= 0 && t >= 0 && s + t <= 1) {
        return sqrt(strew_vector_square(
            strew_vector_add(a, strew_vector_add(strew_vector_scale(u, s), strew_vector_scale(v, t)))));
    }
    double least = INFINITY;
    for (size_t corner = 0; corner < 3; corner++) {
        const strew_vector from = facet.corners[corner];
        const strew_vector edge = strew_vector_subtract(facet.corners[(corner + 1) % 3], from);
        const double share = fmin(fmax(-strew_vector_dot(from, edge) / strew_vector_square(edge), 0), 1);
        least = fmin(least, strew_vector_square(strew_vector_add(from, strew_vector_scale(edge, share))));
    }
    return sqrt(least);
}

strew_ground *mesh_ground_of(strew_mesh_ground_def def) {
    strew_ground **ground = zeroed(1, sizeof(strew_ground *));
    MUST(strew_mesh_ground_create(&def, ground, &error));
    return *ground;
}

strew_ground *ground_from(const strew_mesh *mesh) {
    strew_mesh_ground_def def = strew_mesh_ground_def_default();
    def.mesh = mesh;
    return mesh_ground_of(def);
}

strew_layer_def surface_layer(double density, float spacing) {
    strew_layer_def layer = plain_layer(density);
    layer.pattern = STREW_PATTERN_SURFACE;
    layer.spacing = spacing;
    layer.pose.align = 1;
    layer.pose.yaw_degrees = (strew_range){0, 0};
    return layer;
}

strew_world *world_from(const strew_mesh *mesh, strew_layer_def layer) {
    return world_with(world_on(ground_from(mesh)), &layer, 1);
}

list collect_rejected(const strew_world *world) {
    strew_request request = strew_request_default();
    request.rejected = true;
    return collect(world, request, 3000);
}

strew_vector position_of(const instance *it) {
    return (strew_vector){it->x, it->y, it->z};
}

strew_vector up_of(const instance *it) {
    const vector up = turned(it->rotation, (vector){0, 1, 0});
    return (strew_vector){up.x, up.y, up.z};
}

void check_tiling(const strew_world *world, double side, bool rejected) {
    const list whole = by_id(rejected ? collect_rejected(world) : collect_all(world));
    const strew_region region = strew_world_describe(world).region;
    list parts = {0};
    for (int row = 0; region.min_z + (row - 0.3) * side < region.max_z; row++) {
        for (int column = 0; region.min_x + (column - 0.6) * side < region.max_x; column++) {
            const strew_request request = {
                .region = {region.min_x + (column - 0.6) * side, region.min_z + (row - 0.3) * side,
                           region.min_x + (column + 1 - 0.6) * side, region.min_z + (row + 1 - 0.3) * side},
                .thin = 1,
                .rejected = rejected};
            const list part = collect(world, request, 100);
            uint64_t bound;
            MUST(strew_request_bound(world, &request, &bound, &error));
            cr_assert_leq(part.count, bound);
            append_list(&parts, part);
            parts.tally.candidates += part.tally.candidates;
            parts.tally.placed += part.tally.placed;
            for (size_t reason = 0; reason < STREW_REASON_COUNT; reason++) {
                parts.tally.rejected[reason] += part.tally.rejected[reason];
            }
        }
    }
    cr_assert_gt(whole.count, 0);
    cr_assert(is_same(by_id(parts), whole));
    cr_assert_arr_eq(&parts.tally, &whole.tally, sizeof whole.tally);
}

int exhaust_memory(strew_status (*attempt)(const strew_allocator *allocator, const void *context),
                   const void *context) {
    for (int failures = 0;; failures++) {
        budget given = {failures, 0};
        const strew_allocator allocator = allocator_within(&given);
        const strew_status status = attempt(&allocator, context);
        cr_assert_eq(given.live, 0);
        cr_assert_eq(status, given.left < 0 ? STREW_OUT_OF_MEMORY : STREW_OK);
        if (status == STREW_OK) {
            return failures;
        }
    }
}
