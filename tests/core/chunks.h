// Terrain chunks for tests.
#ifndef STREW_TESTS_CHUNKS_H
#define STREW_TESTS_CHUNKS_H

#include "scene.h"

// Everything that the terrain cell call is given.
typedef struct terrain {
    strew_chunk chunk;
    strew_cover cover;
    strew_variety variety;
    strew_terrain_settings settings;
    const strew_keep_clear *keep_clear;
} terrain;

// Bumps, with a step of 1 and nothing painted.
terrain plain_terrain(uint32_t posts, uint32_t sub_cells, double density);

// With every feature, and values drawn afresh at each call. Its factors are often constant over a sub-cell.
terrain random_terrain(void);

size_t scatter_into(const terrain *given, int32_t column, int32_t row, strew_instances *instances);
list scatter_chunk(const terrain *given);

#endif
