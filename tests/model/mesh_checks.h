// What holds for every mesh, whether it is built in or was read from a file.
#ifndef STREW_TESTS_MESH_CHECKS_H
#define STREW_TESTS_MESH_CHECKS_H

#include <strew/mesh.h>

// The parts cover the indices, every vertex is used and in range, normals have unit length, and the bounds are tight.
void expect_well_formed(const strew_mesh *mesh, const char *what);

void expect_near(strew_vec3 found, strew_vec3 wanted, double tolerance, const char *what);

// The vertex at a place among the indices.
const strew_vertex *corner_at(const strew_mesh *mesh, size_t place);

// The least cosine between a vertex's normal and the side from which its triangle winds counter-clockwise.
double least_agreement(const strew_mesh *mesh);

// What the triangles at these places among the indices enclose. Negative if they wind inward.
double enclosed_volume(const strew_mesh *mesh, size_t first, size_t end);

// Of the vertices, the indices, and the parts' names and factors.
uint64_t mesh_hash(const strew_mesh *mesh);

#endif
