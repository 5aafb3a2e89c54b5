// A bounding-volume hierarchy: finds which of many numbered items may meet an extent.
#ifndef STREW_GEOMETRY_BVH_H
#define STREW_GEOMETRY_BVH_H

#include "geometry/space.h"

#include <strew/host.h>

// Nodes lie in the order of a walk, so a branch's first child follows it, and a walk needs no stack.
typedef struct strew_bvh_node {
    strew_extent extent;
    uint32_t after;      // the first node that is not under this one
    uint32_t start, end; // of its items
} strew_bvh_node;

typedef struct strew_bvh {
    strew_bvh_node *nodes;
    uint32_t *items;
    uint32_t node_count;
} strew_bvh;

typedef strew_extent strew_extent_of(const void *context, uint32_t item);

// The items are numbered from 0, and there are fewer than 2^31. On failure the tree may still be released.
strew_status strew_bvh_build(strew_bvh *tree, uint32_t count, strew_extent_of *extent_of, const void *context,
                             const strew_allocator *allocator, strew_error *error);
void strew_bvh_release(strew_bvh *tree, const strew_allocator *allocator);

// Starts with the last three at 0.
typedef struct strew_bvh_walk {
    const strew_bvh *tree;
    strew_extent within;
    bool (*may_meet)(const void *context, const strew_extent *extent); // a finer test of each node, or null
    const void *context;
    uint32_t node, next, end;
} strew_bvh_walk;

// Gives each item that meets the extent once, and a few that lie near it. Their order does not depend on the extent.
static inline bool strew_bvh_next(strew_bvh_walk *walk, uint32_t *item) {
    while (walk->next == walk->end) {
        if (walk->node == walk->tree->node_count) {
            return false;
        }
        const strew_bvh_node *node = &walk->tree->nodes[walk->node];
        if (!strew_extents_meet(&node->extent, &walk->within) ||
            (walk->may_meet && !walk->may_meet(walk->context, &node->extent))) {
            walk->node = node->after;
        } else if (node->after == ++walk->node) {
            walk->next = node->start;
            walk->end = node->end;
        }
    }
    *item = walk->tree->items[walk->next++];
    return true;
}

#endif
