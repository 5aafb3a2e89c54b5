// The rules that only a world's layers have: those about water, shapes, other layers, niches and solid things.
#ifndef STREW_PLACE_SURROUNDINGS_H
#define STREW_PLACE_SURROUNDINGS_H

#include "field/band.h"
#include "geometry/zone.h"

#include <strew/layer.h>

// A proximity, worked out.
typedef struct strew_gauge {
    strew_zone *zone; // a shape's; or null, for a layer
    uint32_t layer;
    bool is_3d;
    float distance, fade, elsewhere;
    const char *name;
} strew_gauge;

typedef struct strew_gauges {
    strew_gauge *each;
    size_t count;
} strew_gauges;

// What the stages need of a choice beyond its pose.
typedef struct strew_species {
    float weight;
    strew_limits slope, altitude;
    const strew_mask *const *masks;
    size_t mask_count;
    strew_bounds bounds;
} strew_species;

typedef struct strew_surroundings {
    strew_limits water; // on the ground's height
    bool floats;
    float water_level;
    strew_gauges inside, avoid, nearby;
    strew_species *species;
    size_t species_count;
    bool has_niches;
    float spacing;
    const strew_shape *face;
    bool minds_ledges;
    float ledge;
    const strew_obstacles *obstacles;
    strew_collider collider;
} strew_surroundings;

#endif
