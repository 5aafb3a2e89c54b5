// Writes down all that a picture works out once about its light: the sky, the lake, and the lights with their trees.
#include "voxel/feed_lighting.h"

#include "base/check.h"
#include "base/exact.h"
#include "base/memory.h"
#include "voxel/light_tree.h"
#include "voxel/picture_check.h"
#include "voxel/sky.h"
#include "voxel/water.h"

enum { HEAD_WORDS = 41, LIGHT_WORDS = 7, NODE_WORDS = 8 };

// Shaders need not have infinities. This is so far that no scene has any fog in it.
#define FURTHEST_VIEW 1.0e9

static uint32_t *put_number(uint32_t *at, double number) {
    const float single = (float)number;
    memcpy(at, &single, sizeof single);
    return at + 1;
}

static uint32_t *put_vector(uint32_t *at, strew_vector vector) {
    return put_number(put_number(put_number(at, vector.x), vector.y), vector.z);
}

static uint32_t *put_sky(uint32_t *at, const strew_sky *sky) {
    at = put_number(at, sky->clouds);
    at = put_number(at, sky->stars);
    at = put_vector(at, sky->colors.zenith);
    at = put_vector(at, sky->colors.horizon);
    at = put_vector(at, sky->colors.glow);
    at = put_vector(at, sky->colors.sunlight);
    at = put_vector(at, sky->colors.ambient);
    at = put_vector(at, sky->sun);
    return put_vector(at, sky->shining);
}

static uint32_t *put_lake(uint32_t *at, const strew_lake *lake) {
    at = put_vector(at, lake->exists ? lake->box.max : (strew_vector){0, 0, 0});
    at = put_vector(at, lake->color);
    at = put_vector(at, lake->halvings);
    return put_number(at, lake->wavelength);
}

static uint32_t *put_light(uint32_t *at, const strew_light *light) {
    at = put_vector(at, strew_vector_of(light->position));
    at = put_vector(at, strew_vector_of(light->color));
    return put_number(at, (double)light->range);
}

// The nodes, and then the lights' addresses in the order in which a walk meets them.
static uint32_t *put_tree(uint32_t *at, const strew_bvh *tree) {
    uint32_t *addresses = at + (size_t)tree->node_count * NODE_WORDS;
    uint32_t place = 0;
    for (uint32_t index = 0; index < tree->node_count; index++) {
        const strew_bvh_node *node = &tree->nodes[index];
        at = put_vector(put_vector(at, node->extent.min), node->extent.max);
        *at++ = node->after;
        *at++ = place + (node->end - node->start);
        for (uint32_t item = node->start; node->after == index + 1 && item < node->end; item++) {
            addresses[place++] = HEAD_WORDS + tree->items[item] * LIGHT_WORDS;
        }
    }
    return addresses + place;
}

static void put_all(uint32_t *words, const strew_picture_def *def, strew_int3 scene_size,
                    const strew_light_tree *lights) {
    const strew_sky sky = strew_sky_make(def->sun, (double)def->clouds);
    const strew_lake lake = strew_lake_make(&def->water, scene_size, 0);
    uint32_t *at = put_number(words, strew_at_most((double)def->view_distance, FURTHEST_VIEW));
    at = put_number(at, (double)def->exposure);
    at = put_number(at, (double)def->occlusion_reach);
    at = put_number(at, (double)def->halo);
    uint32_t *roots = put_lake(put_sky(at, &sky), &lake);

    at = words + HEAD_WORDS;
    for (size_t index = 0; index < def->light_count; index++) {
        at = put_light(at, &def->lights[index]);
    }
    const strew_bvh *trees[] = {&lights->ranges, &lights->halos};
    for (size_t index = 0; index < STREW_COUNT_OF(trees); index++) {
        *roots++ = (uint32_t)(at - words);
        *roots++ = trees[index]->node_count;
        at = put_tree(at, trees[index]);
    }
}

static strew_status encode(const strew_picture_def *def, strew_int3 scene_size, const strew_light_tree *lights,
                           const strew_allocator *allocator, uint32_t **words, size_t *room, size_t *count,
                           strew_error *error) {
    const size_t nodes = (size_t)lights->ranges.node_count + lights->halos.node_count;
    const size_t needed = HEAD_WORDS + def->light_count * (LIGHT_WORDS + 2) + nodes * NODE_WORDS;
    uint32_t *grown = strew_grow(allocator, *words, 0, room, needed, sizeof *grown);
    if (!grown) {
        return strew_out_of_memory(error);
    }
    put_all(grown, def, scene_size, lights);
    *words = grown;
    *count = needed;
    return STREW_OK;
}

strew_status strew_lighting_encode(const strew_picture_def *def, strew_int3 scene_size,
                                   const strew_allocator *allocator, uint32_t **words, size_t *room, size_t *count,
                                   strew_error *error) {
    STREW_TRY(strew_check_lighting(def, error));
    const strew_float_mode host = strew_float_mode_enter();
    strew_light_tree lights;
    strew_status status = strew_light_tree_build(&lights, def->lights, (uint32_t)def->light_count, allocator, error);
    if (status == STREW_OK) {
        status = encode(def, scene_size, &lights, allocator, words, room, count, error);
    }
    strew_light_tree_release(&lights, allocator);
    strew_float_mode_leave(host);
    return status;
}
