// The index for the triangles that do not suit a grid: huge ones, slivers, and crowds such as a tower's floors.
// It is a tree of bounds that holds each triangle once. Triangles are grouped by where both ends of their longest edge
// are, so a group shares a size and a direction, and a band along that direction fits even slanting slivers closely.
#ifndef STREW_GROUND_FACE_TREE_H
#define STREW_GROUND_FACE_TREE_H

#include "ground/fall.h"

typedef struct strew_face_tree {
    struct strew_face_node *nodes; // null if there are no triangles
    uint32_t *order;               // the triangles, leaf by leaf
} strew_face_tree;

// Of the chosen triangles. False when out of memory. Release the tree either way.
bool strew_face_tree_build(strew_face_tree *tree, const strew_triangles *triangles, const uint32_t *chosen,
                           size_t count, const strew_allocator *allocator);
void strew_face_tree_release(const strew_face_tree *tree, const strew_allocator *allocator);

// The tree has nodes.
void strew_face_tree_try(const strew_face_tree *tree, const strew_triangles *triangles, strew_fall *fall);

#endif
