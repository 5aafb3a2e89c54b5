// Meshes for the ground's tests, in which no two triangles share a vertex.
#ifndef STREW_TESTS_SOUP_H
#define STREW_TESTS_SOUP_H

#include "core/scene.h"

strew_mesh empty_soup(size_t most_triangles);
void add_triangle(strew_mesh *soup, strew_vec3 a, strew_vec3 b, strew_vec3 c);

// A level square from (x, z), as a part of its own.
void add_floor(strew_mesh *soup, const char *name, float x, float z, float side, float height);

strew_mesh_ground_def def_of(const strew_mesh *mesh, float ceiling);

// Lasts until the test ends.
strew_ground *mesh_ground_of(strew_mesh_ground_def def);

// Not a number where there is no ground.
float height_at(const strew_ground *ground, double x, double z);

// A whole number of ticks.
double uniform_tick(double low, double high);

#endif
