// Ground cover: layers such as grass, dirt and rock, painted on the ground and then adjusted by rules.
#ifndef STREW_COVER_H
#define STREW_COVER_H

#include "mask.h"

#define STREW_MAX_COVER_LAYERS 64
#define STREW_MAX_COVER_RULES 32

// Blends every layer's weight toward "all `layer`" by strength x slope band x altitude band x noise.
typedef struct strew_cover_rule {
    uint32_t layer;           // default 0
    float strength;           // 0 to 1. Default 1
    strew_band slope_degrees; // default: any
    strew_band altitude;      // default: any
    float noise_size;         // metres between the noise's lattice points. Default 0, for no noise
    strew_range noise_range;  // the noise values that stand for 0 and 1; min < max. Default 0 to 1
    uint64_t noise_seed;      // combined with the world's seed. Default 0
} strew_cover_rule;

// A point's effective weights start as the painted ones, and pass through each rule in turn.
// Where nothing is painted at all, layer 0 starts at 1 and the others at 0.
typedef struct strew_cover {
    uint32_t layer_count; // up to STREW_MAX_COVER_LAYERS
    const strew_cover_rule *rules;
    size_t rule_count; // up to STREW_MAX_COVER_RULES
} strew_cover;

STREW_API strew_cover_rule strew_cover_rule_default(void);

#endif
