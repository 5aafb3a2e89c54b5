// What the tests of several layers share.
#ifndef STREW_TESTS_WOOD_H
#define STREW_TESTS_WOOD_H

#include "core/scene.h"

strew_layer_def named_layer(const char *name, double density, float spacing);
strew_choice *choices_for(strew_layer_def *layer, size_t count);
const strew_proximity *proximity(strew_proximity given);

strew_shape *shape_of(strew_figure_kind kind, const strew_xz *points, size_t count, double radius);
strew_shape *disc(double x, double z, double radius);

// The layers may name each other in any order.
strew_world *world_of(strew_world_def def, const strew_layer_def *layers, size_t count);
list collect_layer(const strew_world *world, uint32_t layer, strew_region region);

// In plan, by brute force. The instance itself does not count.
double nearest_in(list others, const instance *it);

// Layers that use every rule and depend on each other, with values drawn afresh at each call.
enum { WOOD_LAYERS = 5 };

typedef struct wood {
    strew_world_def world;
    strew_layer_def layers[WOOD_LAYERS];
} wood;

wood random_wood(void);

#endif
