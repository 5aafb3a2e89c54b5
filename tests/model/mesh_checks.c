#include "model/mesh_checks.h"

#include "base/hash.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

void expect_near(strew_vec3 found, strew_vec3 wanted, double tolerance, const char *what) {
    cr_expect(fabsf(found.x - wanted.x) <= tolerance && fabsf(found.y - wanted.y) <= tolerance &&
                  fabsf(found.z - wanted.z) <= tolerance,
              "%s: (%g, %g, %g) is not (%g, %g, %g)", what, found.x, found.y, found.z, wanted.x, wanted.y, wanted.z);
}

const strew_vertex *corner_at(const strew_mesh *mesh, size_t place) {
    return &mesh->vertices[mesh->indices[place]];
}

static bool is_sound(const strew_vertex *vertex) {
    const strew_vec3 normal = vertex->normal;
    bool sound = fabsf(hypotf(hypotf(normal.x, normal.y), normal.z) - 1) < 1e-5F;
    for (size_t channel = 0; channel < 4; channel++) {
        sound = sound && vertex->color[channel] >= 0 && vertex->color[channel] <= 1;
    }
    return sound && isfinite(vertex->uv[0]) && isfinite(vertex->uv[1]);
}

void expect_well_formed(const strew_mesh *mesh, const char *what) {
    size_t covered = 0;
    for (const strew_mesh_part *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        cr_assert(part->name && part->first_index == covered && part->index_count && part->index_count % 3 == 0, "%s",
                  what);
        covered += part->index_count;
    }
    cr_assert_eq(covered, mesh->index_count, "%s", what);

    bool *used = calloc(mesh->vertex_count, sizeof *used);
    size_t sound = 0;
    size_t distinct = 0;
    strew_vec3 low = {INFINITY, INFINITY, INFINITY};
    strew_vec3 high = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t place = 0; place < mesh->index_count && mesh->indices[place] < mesh->vertex_count; place++) {
        const strew_vec3 at = corner_at(mesh, place)->position;
        low = (strew_vec3){fminf(low.x, at.x), fminf(low.y, at.y), fminf(low.z, at.z)};
        high = (strew_vec3){fmaxf(high.x, at.x), fmaxf(high.y, at.y), fmaxf(high.z, at.z)};
        sound += is_sound(corner_at(mesh, place));
        distinct += !used[mesh->indices[place]];
        used[mesh->indices[place]] = true;
    }
    free(used);
    cr_assert_eq(sound, mesh->index_count, "%s", what);
    cr_expect_eq(distinct, mesh->vertex_count, "%s", what);
    expect_near(mesh->bounds.min, low, 0, what);
    expect_near(mesh->bounds.max, high, 0, what);
}

// Twice the area, along the side from which the triangle winds counter-clockwise, by Newell's sums.
static void area_vector(const strew_mesh *mesh, size_t first, double *area) {
    area[0] = area[1] = area[2] = 0;
    for (size_t corner = 0; corner < 3; corner++) {
        const strew_vec3 from = corner_at(mesh, first + corner)->position;
        const strew_vec3 to = corner_at(mesh, first + (corner + 1) % 3)->position;
        area[0] += ((double)from.y - to.y) * ((double)from.z + to.z);
        area[1] += ((double)from.z - to.z) * ((double)from.x + to.x);
        area[2] += ((double)from.x - to.x) * ((double)from.y + to.y);
    }
}

static double along(const double *area, strew_vec3 vector) {
    return area[0] * vector.x + area[1] * vector.y + area[2] * vector.z;
}

double least_agreement(const strew_mesh *mesh) {
    double least = 1;
    for (size_t place = 0; place < mesh->index_count; place++) {
        double area[3];
        area_vector(mesh, place - place % 3, area);
        const double size = hypot(hypot(area[0], area[1]), area[2]);
        least = size > 0 ? fmin(least, along(area, corner_at(mesh, place)->normal) / size) : least;
    }
    return least;
}

double enclosed_volume(const strew_mesh *mesh, size_t first, size_t end) {
    double volume = 0;
    for (size_t place = first; place < end; place += 3) {
        double area[3];
        area_vector(mesh, place, area);
        volume += along(area, corner_at(mesh, place)->position) / 6;
    }
    return volume;
}

static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t index = 0; index < size; index++) {
        hash = strew_hash(hash, ((const uint8_t *)bytes)[index]);
    }
    return hash;
}

uint64_t mesh_hash(const strew_mesh *mesh) {
    uint64_t hash = hash_bytes(1, mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices);
    hash = hash_bytes(hash, mesh->indices, mesh->index_count * sizeof *mesh->indices);
    for (const strew_mesh_part *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        hash = hash_bytes(hash, part->name, strlen(part->name));
        hash = hash_bytes(hash, &part->material, offsetof(strew_material, emissive) + sizeof part->material.emissive);
        hash = strew_hash(strew_hash(hash, part->index_count), part->material.double_sided);
        hash = strew_hash(hash, part->material.color_texture.size);
    }
    return hash;
}
