#include "soup.h"

strew_mesh empty_soup(size_t most_triangles) {
    return (strew_mesh){.vertices = zeroed(3 * most_triangles, sizeof(strew_vertex)),
                        .indices = zeroed(3 * most_triangles, sizeof(uint32_t)),
                        .parts = zeroed(most_triangles, sizeof(strew_mesh_part))};
}

void add_triangle(strew_mesh *soup, strew_vec3 a, strew_vec3 b, strew_vec3 c) {
    const strew_vec3 corners[] = {a, b, c};
    for (size_t corner = 0; corner < 3; corner++) {
        soup->indices[soup->index_count++] = (uint32_t)soup->vertex_count;
        soup->vertices[soup->vertex_count++].position = corners[corner];
    }
}

void add_floor(strew_mesh *soup, const char *name, float x, float z, float side, float height) {
    const strew_vec3 near = {x, height, z};
    const strew_vec3 far = {x + side, height, z + side};
    soup->parts[soup->part_count++] = (strew_mesh_part){name, soup->index_count, 6};
    add_triangle(soup, near, (strew_vec3){x, height, z + side}, far);
    add_triangle(soup, near, far, (strew_vec3){x + side, height, z});
}

strew_mesh_ground_def def_of(const strew_mesh *mesh, float ceiling) {
    strew_mesh_ground_def def = strew_mesh_ground_def_default();
    def.mesh = mesh;
    def.ceiling = ceiling;
    return def;
}

strew_ground *mesh_ground_of(strew_mesh_ground_def def) {
    strew_ground *ground;
    MUST(strew_mesh_ground_create(&def, &ground, &error));
    return kept(ground);
}

float height_at(const strew_ground *ground, double x, double z) {
    strew_surface surface;
    return strew_ground_sample(ground, x, z, &surface) ? surface.height : NAN;
}

double uniform_tick(double low, double high) {
    return round(uniform(low, high) * STREW_TICKS_PER_METRE) / STREW_TICKS_PER_METRE;
}
