// What a world holds.
#ifndef STREW_WORLD_WORLD_H
#define STREW_WORLD_WORLD_H

#include "place/pattern.h"

#include <strew/world.h>

typedef struct strew_layer {
    strew_layer_def def; // with arrays of its own
    strew_plan plan;
    strew_pattern_plan pattern;
    int64_t tile_side; // in ticks: the squares that requests are worked in
    size_t tile_bound; // the most candidates in one
} strew_layer;

struct strew_world {
    strew_allocator allocator;
    strew_world_info info;
    const strew_kernels *kernels;

    uint32_t cover_layer_count;
    bool is_painted;
    const strew_mask *painted[STREW_MAX_COVER_LAYERS];
    strew_cover_step cover_steps[STREW_MAX_COVER_RULES];
    size_t cover_step_count;
    const strew_mask *class_map;

    // Each is allocated on its own, so that it stays where it is while more are added.
    void **models, **layers;
    size_t model_capacity, layer_capacity;
};

static inline const strew_layer *strew_layer_at(const strew_world *world, uint32_t index) {
    return world->layers[index];
}

strew_status strew_region_check(const char *what, strew_region region, strew_error *error);

// Checks the definition against the world, copies it and works it out.
strew_status strew_layer_create(const strew_world *world, const strew_layer_def *def, strew_layer **layer,
                                strew_error *error);
void strew_layer_destroy(const strew_world *world, strew_layer *layer);

#endif
