// What the brushes of hand edits share with those of a scene's groups.
#ifndef STREW_WORLD_BRUSH_H
#define STREW_WORLD_BRUSH_H

#include "world/swath.h"

#include <strew/overlay.h>

strew_status strew_brush_check(const strew_brush *brush, strew_error *error);

// `key` stands for what is being brushed.
static inline strew_swath strew_brush_swath(const strew_brush *brush, uint64_t key) {
    return (strew_swath){brush->path, brush->point_count, brush->radius, brush->strength,
                         strew_hash(strew_seed_key(brush->seed), key)};
}

// What a brush could add to a layer, in the order that they may claim room in. Release `found` even if this fails.
strew_status strew_brush_offers(const strew_world *world, const strew_layer *layer, const strew_brush *brush,
                                strew_sweepings *found, strew_error *error);

// The largest radius that the choices give a model, or any of them for UINT32_MAX.
double strew_model_radius(const strew_choice *choices, size_t count, uint32_t model);

#endif
