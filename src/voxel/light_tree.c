// Two trees over a picture's lights, and a search of them that thins out a crowd.
#include "voxel/light_tree.h"

#include "base/check.h"

// After this many lights, a search's runs double in length with every few more.
enum { EXACT_LIGHTS = 128, LIGHTS_TO_DOUBLE = 32 };

static strew_extent extent_of(const strew_light *light, double share) {
    return strew_extent_around(strew_vector_of(light->position), strew_grey(share * (double)light->range));
}

static strew_extent range_extent(const void *lights, uint32_t index) {
    return extent_of((const strew_light *)lights + index, 1);
}

static strew_extent halo_extent(const void *lights, uint32_t index) {
    return extent_of((const strew_light *)lights + index, STREW_HALO_SHARE);
}

strew_status strew_light_tree_build(strew_light_tree *tree, const strew_light *lights, uint32_t count,
                                    const strew_allocator *allocator, strew_error *error) {
    *tree = (strew_light_tree){.lights = lights};
    STREW_TRY(strew_bvh_build(&tree->ranges, count, range_extent, lights, allocator, error));
    return strew_bvh_build(&tree->halos, count, halo_extent, lights, allocator, error);
}

void strew_light_tree_release(strew_light_tree *tree, const strew_allocator *allocator) {
    strew_bvh_release(&tree->ranges, allocator);
    strew_bvh_release(&tree->halos, allocator);
}

static bool meets(const strew_light_search *search, const strew_extent *extent) {
    if (search->length == 0) {
        return strew_extents_meet(extent, &(const strew_extent){search->origin, search->origin});
    }
    const strew_passage passage = strew_pass_through(extent, search->origin, search->direction);
    return strew_high(passage.enter, 0) <= strew_low(passage.leave, search->length);
}

// Walks on to the first leaf that the search meets and that does not end before the wanted place. Null if there is
// none.
static const strew_bvh_node *find_leaf(strew_light_search *search, const strew_bvh *tree) {
    while (search->node < tree->node_count) {
        const strew_bvh_node *node = &tree->nodes[search->node];
        const uint32_t end = search->node_place + (node->end - node->start);
        if (end <= search->wanted || !meets(search, &node->extent)) {
            search->node = node->after;
            search->node_place = end;
        } else if (node->after == search->node + 1) {
            return node;
        } else {
            search->node++;
        }
    }
    return NULL;
}

const strew_light *strew_light_search_next(strew_light_search *search, double *times) {
    const strew_bvh *tree = search->length > 0 ? &search->tree->halos : &search->tree->ranges;
    const uint32_t run = search->found < EXACT_LIGHTS ? 1 : 2U << (search->found - EXACT_LIGHTS) / LIGHTS_TO_DOUBLE;
    for (const strew_bvh_node *leaf; (leaf = find_leaf(search, tree));) {
        const uint32_t place = search->wanted > search->node_place ? search->wanted : search->node_place;
        if (place >= search->run_end) {
            search->run_end = place + run;
            search->wanted = place + (strew_scramble(search->key, place) & (run - 1));
            continue;
        }
        const bool drawn = place == search->wanted;
        search->wanted = search->run_end;
        if (drawn) {
            search->found++;
            *times = run;
            return &search->tree->lights[tree->items[leaf->start + place - search->node_place]];
        }
    }
    return NULL;
}
