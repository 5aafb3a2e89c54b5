// Writes down all that a picture works out once about its light: the sky, the lake, and the lights with their trees.
#include "voxel/feed_lighting.h"

#include "base/check.h"
#include "base/exact.h"
#include "base/memory.h"
#include "voxel/light_tree.h"
#include "voxel/picture_check.h"
#include "voxel/sky.h"
#include "voxel/water.h"

// An item is a tree's node or light.
enum { HEAD_WORDS = 48, ITEM_WORDS = 8 };

// Shaders need not have infinities. This is so far that no scene has any fog in it.
#define FURTHEST_VIEW 1.0e9

static uint32_t word_of(double number) {
    const float single = (float)number;
    uint32_t word = 0;
    memcpy(&word, &single, sizeof word);
    return word;
}

// Shaders align a vector to four words, which leaves room for one more.
static uint32_t *put_vector(uint32_t *at, strew_vector vector, uint32_t fourth) {
    const uint32_t words[] = {word_of(vector.x), word_of(vector.y), word_of(vector.z), fourth};
    memcpy(at, words, sizeof words);
    return at + STREW_COUNT_OF(words);
}

static uint32_t *put_sky(uint32_t *at, const strew_sky *sky) {
    at = put_vector(at, sky->colors.zenith, word_of(sky->clouds));
    at = put_vector(at, sky->colors.horizon, word_of(sky->stars));
    at = put_vector(at, sky->colors.glow, 0);
    at = put_vector(at, sky->colors.sunlight, 0);
    at = put_vector(at, sky->colors.ambient, 0);
    at = put_vector(at, sky->sun, 0);
    return put_vector(at, sky->shining, 0);
}

static uint32_t *put_lake(uint32_t *at, const strew_lake *lake) {
    at = put_vector(at, lake->exists ? lake->box.max : (strew_vector){0, 0, 0}, word_of(lake->wavelength));
    at = put_vector(at, lake->color, 0);
    return put_vector(at, lake->halvings, 0);
}

static uint32_t *put_light(uint32_t *at, const strew_light *light) {
    at = put_vector(at, strew_vector_of(light->position), word_of((double)light->range));
    return put_vector(at, strew_vector_of(light->color), 0);
}

// The nodes, and then the lights in the order in which a walk meets them.
static uint32_t *put_tree(uint32_t *at, const strew_bvh *tree, const strew_light *lights) {
    uint32_t *light_at = at + (size_t)tree->node_count * ITEM_WORDS;
    uint32_t place = 0;
    for (uint32_t index = 0; index < tree->node_count; index++) {
        const strew_bvh_node *node = &tree->nodes[index];
        at = put_vector(at, node->extent.min, node->after);
        at = put_vector(at, node->extent.max, place + (node->end - node->start));
        for (uint32_t item = node->start; node->after == index + 1 && item < node->end; item++) {
            light_at = put_light(light_at, &lights[tree->items[item]]);
            place++;
        }
    }
    return light_at;
}

static void put_all(uint32_t *at, const strew_picture_def *def, strew_int3 scene_size, const strew_light_tree *lights) {
    const strew_sky sky = strew_sky_make(def->sun, (double)def->clouds);
    const strew_lake lake = strew_lake_make(&def->water, scene_size, 0);
    *at++ = word_of(strew_low((double)def->view_distance, FURTHEST_VIEW));
    *at++ = word_of((double)def->exposure);
    *at++ = word_of((double)def->occlusion_reach);
    *at++ = word_of((double)def->halo);
    at = put_lake(put_sky(at, &sky), &lake);
    *at++ = 0;
    *at++ = lights->ranges.node_count;
    *at++ = lights->ranges.node_count + (uint32_t)def->light_count;
    *at++ = lights->halos.node_count;
    put_tree(put_tree(at, &lights->ranges, def->lights), &lights->halos, def->lights);
}

static strew_status encode(const strew_picture_def *def, strew_int3 scene_size, const strew_light_tree *lights,
                           const strew_allocator *allocator, uint32_t **words, size_t *room, size_t *count,
                           strew_error *error) {
    const size_t nodes = (size_t)lights->ranges.node_count + lights->halos.node_count;
    const size_t needed = HEAD_WORDS + (nodes + 2 * def->light_count) * ITEM_WORDS;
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
