// Builds the hierarchy by cutting the items' centres across the middle of their longest side.
#include "geometry/bvh.h"

#include "base/check.h"
#include "base/memory.h"

enum { LEAF_ITEMS = 4, MOST_WAITING = 32 };

typedef struct entry {
    double centre[3];
    uint32_t item;
} entry;

typedef struct span {
    uint32_t start, end;
} span;

// Moves the entries of the near side to the front, and returns where the far side starts. Neither is empty.
static uint32_t cut(entry *entries, span part) {
    strew_extent extent = strew_extent_empty();
    for (uint32_t at = part.start; at < part.end; at++) {
        const double *centre = entries[at].centre;
        extent = strew_extent_with(extent, (strew_vector){centre[0], centre[1], centre[2]});
    }
    const strew_vector size = strew_vector_subtract(extent.max, extent.min);
    const strew_vector middle = strew_vector_add(extent.min, strew_vector_scale(size, 0.5));
    const size_t axis = size.x >= size.y && size.x >= size.z ? 0 : size.y > size.z ? 1 : 2;
    const double across = axis == 0 ? middle.x : axis == 1 ? middle.y : middle.z;

    uint32_t border = part.start;
    for (uint32_t at = part.start; at < part.end; at++) {
        const entry moved = entries[at];
        entries[at] = entries[border];
        entries[border] = moved;
        border += moved.centre[axis] < across;
    }
    return border == part.start || border == part.end ? part.start + (part.end - part.start) / 2 : border;
}

// The smaller side of each cut comes first, so no more parts wait than a count has bits.
static bool lay_out(strew_bvh *tree, entry *entries, uint32_t count, const strew_allocator *allocator) {
    span waiting[MOST_WAITING] = {{0, count}};
    size_t capacity = 0;
    for (size_t waiting_count = count > 0; waiting_count > 0;) {
        const span part = waiting[--waiting_count];
        strew_bvh_node *nodes =
            strew_grow(allocator, tree->nodes, tree->node_count, &capacity,
                       tree->node_count ? (size_t)tree->node_count + 1 : (size_t)count * 3 / 4 + 1, sizeof *nodes);
        if (!nodes) {
            return false;
        }
        tree->nodes = nodes;
        nodes[tree->node_count++] = (strew_bvh_node){.start = part.start, .end = part.end};
        if (part.end - part.start > LEAF_ITEMS) {
            const uint32_t border = cut(entries, part);
            const span sides[] = {{part.start, border}, {border, part.end}};
            const bool smaller = part.end - border < border - part.start;
            waiting[waiting_count++] = sides[!smaller];
            waiting[waiting_count++] = sides[smaller];
        }
    }
    return true;
}

static void measure(strew_bvh *tree, strew_extent_of *extent_of, const void *context) {
    for (uint32_t index = tree->node_count; index-- > 0;) {
        strew_bvh_node *node = &tree->nodes[index];
        if (node->end - node->start > LEAF_ITEMS) {
            const strew_bvh_node *second = &tree->nodes[node[1].after];
            node->extent = strew_extent_join(node[1].extent, second->extent);
            node->after = second->after;
            continue;
        }
        node->extent = strew_extent_empty();
        node->after = index + 1;
        for (uint32_t at = node->start; at < node->end; at++) {
            node->extent = strew_extent_join(node->extent, extent_of(context, tree->items[at]));
        }
    }
}

strew_status strew_bvh_build(strew_bvh *tree, uint32_t count, strew_extent_of *extent_of, const void *context,
                             const strew_allocator *allocator, strew_error *error) {
    *tree = (strew_bvh){.items = strew_allocate(allocator, count, sizeof *tree->items)};
    entry *entries = strew_allocate(allocator, count, sizeof *entries);
    bool made = tree->items && entries;
    if (made) {
        for (uint32_t item = 0; item < count; item++) {
            const strew_extent extent = extent_of(context, item);
            const strew_vector centre = strew_vector_scale(strew_vector_add(extent.min, extent.max), 0.5);
            entries[item] = (entry){{centre.x, centre.y, centre.z}, item};
        }
        made = lay_out(tree, entries, count, allocator);
    }
    if (made) {
        for (uint32_t at = 0; at < count; at++) {
            tree->items[at] = entries[at].item;
        }
        measure(tree, extent_of, context);
    }
    strew_release(allocator, entries);
    return made ? STREW_OK : strew_out_of_memory(error);
}

void strew_bvh_release(strew_bvh *tree, const strew_allocator *allocator) {
    strew_release(allocator, tree->nodes);
    strew_release(allocator, tree->items);
    *tree = (strew_bvh){0};
}
