// Where instances may go, worked out for the weighing stage.
#ifndef STREW_PLACE_RULES_H
#define STREW_PLACE_RULES_H

#include "field/cover.h"

#include <strew/layer.h>

// In the order that they are applied, which is that of `strew_reason`.
typedef struct strew_rules {
    strew_limits slope, altitude;
    const strew_samples *keep_clear; // the cells of its lattice are the texels. May be null
    const strew_samples *class_map;  // null for class 0 everywhere
    strew_classes classes;           // none for any
    const strew_mask *const *masks;
    size_t mask_count;
    strew_cover_plan cover;
    strew_range cutoff;
    uint64_t world_seed;
} strew_rules;

strew_status strew_habitat_check(const strew_habitat *habitat, uint32_t cover_layer_count, strew_error *error);
strew_habitat strew_habitat_default(void);

// The habitat's own part. Its cover starts as if nothing were painted, and has no steps.
strew_rules strew_rules_make(const strew_habitat *habitat, uint64_t world_seed);

#endif
