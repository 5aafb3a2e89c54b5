// Small meshes, slow and plain geometry to check answers by, and worlds on mesh ground.
#ifndef STREW_TESTS_SOLIDS_MESHES_H
#define STREW_TESTS_SOLIDS_MESHES_H

#include "core/scene.h"
#include "geometry/space.h"

// No corner is shared, as in a file with flat shading.
strew_mesh *empty_mesh(size_t most_triangles);
void add_triangle(strew_mesh *mesh, strew_vector a, strew_vector b, strew_vector c);

// Two triangles that face along `first` x `second`.
void add_quad(strew_mesh *mesh, strew_vector corner, strew_vector first, strew_vector second);

// A square from the origin that faces up, of `cuts` x `cuts` quads.
void add_floor(strew_mesh *mesh, double side, double height, int cuts);

// Twelve triangles that face out. With `low` and `high` swapped they face in.
void add_box(strew_mesh *mesh, strew_vector low, strew_vector high);

strew_facet facet_of(const strew_mesh *mesh, size_t triangle);
strew_vector random_vector(double low, double high);
double distance_to_facet(strew_vector point, strew_facet facet);

// These last until the test ends.
strew_ground *mesh_ground_of(strew_mesh_ground_def def);
strew_ground *ground_from(const strew_mesh *mesh);

// Stands on the faces' normals, with no yaw.
strew_layer_def surface_layer(double density, float spacing);
strew_world *world_from(const strew_mesh *mesh, strew_layer_def layer);
list collect_rejected(const strew_world *world);

strew_vector position_of(const instance *it);
strew_vector up_of(const instance *it);

// Asks for the world in squares of this side, and checks their instances, tallies and bounds against the whole.
void check_tiling(const strew_world *world, double side, bool rejected);

// Calls `attempt` with an allocator that fails at its first call, then at its second, and so on until it succeeds.
// Returns how many attempts failed. Checks that each said why, and that none leaked.
int exhaust_memory(strew_status (*attempt)(const strew_allocator *allocator, const void *context), const void *context);

#endif
