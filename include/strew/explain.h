// Why is nothing here? For rejected candidates and their reasons, see `strew_request`.
#ifndef STREW_EXPLAIN_H
#define STREW_EXPLAIN_H

#include "world.h"

// More than any layer has.
#define STREW_MAX_FACTORS 512

typedef struct strew_factor {
    strew_reason reason;
    const char *name; // of the mask, shape or layer; "" if there is none. It lasts as long as the world
    float weight;     // 0 to 1
} strew_factor;

// Writes each of a layer's rules, in their order, with the weight that it alone gives to a candidate at a point. Their
// product is the chance of keeping one there. The first is always STREW_REASON_HOLE, and is the only one if it is 0.
// Spacing is not among them: it decides where the candidates are. `factors` has room for STREW_MAX_FACTORS.
// The weights of a ledge and of obstacles are shares of a sample of the layer's models and poses.
STREW_API strew_status strew_world_explain(const strew_world *world, uint32_t layer, double x, double z,
                                           strew_factor *factors, size_t *count, strew_error *error);

// Writes the chance of keeping a candidate at the middle of each of a region's columns x rows rectangles, one row after
// another: the product of the factors that `strew_world_explain` gives, less those that depend on a model's pose.
STREW_API strew_status strew_world_weigh(const strew_world *world, uint32_t layer, strew_region region,
                                         uint32_t columns, uint32_t rows, float *weights, strew_error *error);

// Writes the effective weight of each of the world's cover layers, at a point of the world that has the given surface.
STREW_API void strew_world_cover_weights(const strew_world *world, double x, double z, const strew_surface *surface,
                                         float *weights);

#endif
