// Finds the point lights that reach a point, or whose halos a ray passes, in a few hundred tests at most.
#ifndef STREW_VOXEL_LIGHT_TREE_H
#define STREW_VOXEL_LIGHT_TREE_H

#include "geometry/bvh.h"
#include "voxel/optics.h"

#include <strew/voxel/picture.h>

// A halo's radius, as a share of its light's range.
#define STREW_HALO_SHARE 0.3

typedef struct strew_light_tree {
    const strew_light *lights;
    strew_bvh ranges, halos;
} strew_light_tree;

// On failure the tree may still be released.
strew_status strew_light_tree_build(strew_light_tree *tree, const strew_light *lights, uint32_t count,
                                    const strew_allocator *allocator, strew_error *error);
void strew_light_tree_release(strew_light_tree *tree, const strew_allocator *allocator);

// Starts with all but the first five at 0.
typedef struct strew_light_search {
    const strew_light_tree *tree;
    strew_vector origin, direction;
    double length;             // of the ray, or 0 for the lights that reach its origin
    uint32_t key;              // for draws
    uint32_t node, node_place; // the walk's next node, and how many lights come before it in the walk
    uint32_t found;            // how many it has given
    uint32_t run_end, wanted;  // places in the walk: the end of the run in hand, and the light drawn from it
} strew_light_search;

// The next light that may matter, or null. At first it gives every one. Where there are many, it goes on to give one
// at random from each of ever longer runs, and `times` is how many that stands for.
const strew_light *strew_light_search_next(strew_light_search *search, double *times);

#endif
