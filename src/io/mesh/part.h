// Adding one of assimp's meshes, where a node places it, to ours.
#ifndef STREW_IO_MESH_PART_H
#define STREW_IO_MESH_PART_H

#include "geometry/vector.h"
#include "io/mesh/material.h"

// An affine transform: where the three axes and the origin go.
typedef struct strew_affine {
    strew_vector x, y, z, origin;
} strew_affine;

static inline strew_vector strew_affine_direction(const strew_affine *frame, strew_vector local) {
    return strew_vector_add(
        strew_vector_add(strew_vector_scale(frame->x, local.x), strew_vector_scale(frame->y, local.y)),
        strew_vector_scale(frame->z, local.z));
}

static inline strew_vector strew_affine_point(const strew_affine *frame, strew_vector local) {
    return strew_vector_add(strew_affine_direction(frame, local), frame->origin);
}

typedef struct strew_piece {
    const struct aiMesh *mesh;
    size_t triangles; // of its faces; the others are points and lines
    strew_affine frame;
    const struct aiNode *node;
} strew_piece;

// Appends the piece's triangles and their distinct vertices. `mesh` has room for the indices, and for
// `*vertex_capacity` vertices, which grows as needed.
strew_status strew_append_triangles(strew_mesh *mesh, size_t *vertex_capacity, const strew_piece *piece,
                                    const strew_mapped_material *surface, bool srgb_colors, strew_error *error);

#endif
