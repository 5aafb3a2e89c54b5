// Turns shapes into triangles. Each has three vertices of its own, which is what makes the shading flat.
#include "model/sculptor.h"

#include "base/hash.h"
#include "base/trig.h"

#include <assert.h>

#define GOLDEN_ANGLE_DEGREES 137.50776405003785

void strew_sculpt_part(strew_sculptor *sculptor, const strew_paint *paint) {
    strew_mesh *mesh = sculptor->mesh;
    if (mesh->parts) {
        mesh->parts[mesh->part_count] = (strew_mesh_part){
            .name = paint->name,
            .first_index = mesh->index_count,
            .material = {.color = {(float)paint->color[0], (float)paint->color[1], (float)paint->color[2], 1.0F},
                         .roughness = 0.9F,
                         .alpha_cutoff = 0.5F,
                         .double_sided = paint->double_sided}};
    }
    mesh->part_count++;
    sculptor->paint = paint;
    strew_sculpt_shade(sculptor, 0.0, 0.0);
}

void strew_sculpt_glow(strew_sculptor *sculptor, strew_vec3 color) {
    if (sculptor->mesh->parts) {
        float *emissive = sculptor->mesh->parts[sculptor->mesh->part_count - 1].material.emissive;
        emissive[0] = color.x;
        emissive[1] = color.y;
        emissive[2] = color.z;
    }
}

void strew_sculpt_joint(strew_sculptor *sculptor, const char *name, strew_vector position) {
    assert(sculptor->joint_count < STREW_MAX_SCULPTED_JOINTS);
    sculptor->joints[sculptor->joint_count++] = (strew_joint){name, strew_vector_round(position), {.w = 1.0F}};
}

void strew_sculpt_shade(strew_sculptor *sculptor, double shadow_height, double light_height) {
    sculptor->shadow_height = shadow_height;
    sculptor->light_height = light_height;
}

static uint64_t progress_key(const strew_sculptor *sculptor) {
    return strew_hash(sculptor->key, sculptor->mesh->index_count);
}

static double chance(uint64_t key, uint64_t purpose) {
    return 2.0 * strew_hash_unit(strew_hash(key, purpose)) - 1.0;
}

static strew_vector stray(uint64_t key, uint64_t corner) {
    const uint64_t corner_key = strew_hash(key, corner);
    return (strew_vector){chance(corner_key, 0), chance(corner_key, 1), chance(corner_key, 2)};
}

double strew_sculpt_chance(const strew_sculptor *sculptor, unsigned purpose) {
    return chance(progress_key(sculptor), purpose);
}

strew_vector strew_sculpt_point(strew_vector origin, double heading_degrees, double distance, double height) {
    const strew_turn turn = strew_turn_of(heading_degrees);
    return strew_vector_add(origin, (strew_vector){turn.cosine * distance, height, -turn.sine * distance});
}

// How far the next face is from its paint's shadow (0) to its colour (1).
static double light_at(const strew_sculptor *sculptor, double height) {
    const double span = sculptor->light_height - sculptor->shadow_height;
    const double share = span > 0.0 ? (height - sculptor->shadow_height) / span : 1.0;
    const double by_height = strew_within(share, 0.0, 1.0);
    const double mottle = sculptor->paint->mottle;
    return by_height * (1.0 - mottle) + strew_hash_unit(progress_key(sculptor)) * mottle;
}

void strew_sculpt_triangle(strew_sculptor *sculptor, strew_vector a, strew_vector b, strew_vector c) {
    strew_vector normal = strew_vector_facing(a, b, c);
    if (!strew_vector_normalize(&normal)) {
        return;
    }
    strew_mesh *mesh = sculptor->mesh;
    if (mesh->parts) {
        const strew_paint *paint = sculptor->paint;
        const double light = light_at(sculptor, (a.y + b.y + c.y) / 3.0);
        strew_vertex vertex = {.normal = strew_vector_round(normal), .color = {[3] = 1.0F}};
        for (size_t channel = 0; channel < 3; channel++) {
            const double darkest = paint->shadow[channel] / paint->color[channel];
            vertex.color[channel] = (float)(darkest + (1.0 - darkest) * light);
        }
        const strew_vector corners[] = {a, b, c};
        for (size_t corner = 0; corner < 3; corner++) {
            const size_t index = mesh->index_count + corner;
            vertex.position = strew_vector_round(corners[corner]);
            mesh->vertices[index] = vertex;
            mesh->indices[index] = (uint32_t)index;
        }
        mesh->parts[mesh->part_count - 1].index_count += 3;
    }
    mesh->index_count += 3;
    mesh->vertex_count += 3;
}

void strew_sculpt_quad(strew_sculptor *sculptor, strew_vector a, strew_vector b, strew_vector c, strew_vector d) {
    strew_sculpt_triangle(sculptor, a, b, c);
    strew_sculpt_triangle(sculptor, a, c, d);
}

void strew_sculpt_box(strew_sculptor *sculptor, strew_vector low, strew_vector high) {
    strew_vector corners[8];
    for (unsigned bits = 0; bits < 8; bits++) {
        corners[bits] = (strew_vector){bits & 1 ? high.x : low.x, bits & 2 ? high.y : low.y, bits & 4 ? high.z : low.z};
    }
    static const unsigned faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (size_t index = 0; index < 6; index++) {
        const unsigned *face = faces[index];
        strew_sculpt_quad(sculptor, corners[face[0]], corners[face[1]], corners[face[2]], corners[face[3]]);
    }
}

typedef struct tube {
    strew_section section;
    const strew_ring *rings;
    uint64_t key;
} tube;

static strew_vector tube_corner(const tube *shape, size_t ring, unsigned side) {
    const strew_section *section = &shape->section;
    side %= section->sides;
    const double notched = side % 2;
    const strew_vector strayed =
        strew_vector_scale(stray(shape->key, ring * section->sides + side), section->roughness);
    const strew_vector upright = strew_sculpt_point(strayed, section->turn_degrees + 360.0 * side / section->sides,
                                                    1.0 - notched * section->notch, notched * section->lift);
    const strew_vector offset = section->along_x ? (strew_vector){upright.y, -upright.x, upright.z} : upright;
    return strew_vector_add(shape->rings[ring].centre, strew_vector_scale(offset, shape->rings[ring].radius));
}

void strew_sculpt_tube(strew_sculptor *sculptor, strew_section section, const strew_ring *rings, size_t ring_count) {
    const tube shape = {section, rings, progress_key(sculptor)};
    const size_t last = ring_count - 1;
    for (size_t ring = 0; ring < last; ring++) {
        for (unsigned side = 0; side < section.sides; side++) {
            strew_sculpt_quad(sculptor, tube_corner(&shape, ring, side), tube_corner(&shape, ring, side + 1),
                              tube_corner(&shape, ring + 1, side + 1), tube_corner(&shape, ring + 1, side));
        }
    }
    for (unsigned side = 1; side + 1 < section.sides; side++) {
        strew_sculpt_triangle(sculptor, tube_corner(&shape, 0, 0), tube_corner(&shape, 0, side + 1),
                              tube_corner(&shape, 0, side));
        strew_sculpt_triangle(sculptor, tube_corner(&shape, last, 0), tube_corner(&shape, last, side),
                              tube_corner(&shape, last, side + 1));
    }
}

// Sculpts the triangle if it is a face of the points' convex hull, seen from outside.
static void sculpt_if_outermost(strew_sculptor *sculptor, const strew_vector *points, unsigned count, unsigned a,
                                unsigned b, unsigned c) {
    const strew_vector facing = strew_vector_facing(points[a], points[b], points[c]);
    for (unsigned other = 0; other < count; other++) {
        if (other != b && other != c && strew_vector_dot(facing, strew_vector_subtract(points[other], points[a])) > 0) {
            return;
        }
    }
    strew_sculpt_triangle(sculptor, points[a], points[b], points[c]);
}

// The corners lie on a golden-angle spiral, which spreads any number of them evenly. They are few enough to find
// their hull by trying every triangle, and their strays keep any four out of one plane.
void strew_sculpt_lump(strew_sculptor *sculptor, strew_lump lump) {
    assert(lump.corners <= STREW_MAX_LUMP_CORNERS);
    const uint64_t key = progress_key(sculptor);
    const double start_degrees = 180.0 * chance(key, lump.corners);
    strew_vector points[STREW_MAX_LUMP_CORNERS];
    for (unsigned corner = 0; corner < lump.corners; corner++) {
        const double height = 1.0 - (2.0 * corner + 1.0) / lump.corners;
        const strew_vector unit =
            strew_sculpt_point(strew_vector_scale(stray(key, corner), lump.roughness),
                               start_degrees + corner * GOLDEN_ANGLE_DEGREES, sqrt(1.0 - height * height), height);
        points[corner] = strew_vector_add(
            lump.centre, (strew_vector){unit.x * lump.radii.x, unit.y * lump.radii.y, unit.z * lump.radii.z});
    }
    for (unsigned a = 0; a < lump.corners; a++) {
        for (unsigned b = a + 1; b < lump.corners; b++) {
            for (unsigned c = b + 1; c < lump.corners; c++) {
                sculpt_if_outermost(sculptor, points, lump.corners, a, b, c);
                sculpt_if_outermost(sculptor, points, lump.corners, a, c, b);
            }
        }
    }
}
