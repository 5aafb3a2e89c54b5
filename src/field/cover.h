// Cover rules, worked out for the stages.
#ifndef STREW_FIELD_COVER_H
#define STREW_FIELD_COVER_H

#include "field/band.h"
#include "field/field.h"

#include <strew/cover.h>

typedef struct strew_cover_step {
    strew_limits slope, altitude;
    strew_octave noise; // with a scale of 0 for none
    strew_range noise_range;
    float strength;
    uint32_t layer;
} strew_cover_step;

// What gives one cover layer's effective weight.
typedef struct strew_cover_plan {
    uint32_t layer;
    float start;                // the weight before the rules,
    const strew_field *painted; // unless this gives it
    const strew_cover_step *steps;
    size_t step_count;
} strew_cover_plan;

strew_status strew_cover_check(const strew_cover *cover, strew_error *error);

// Writes a step for each rule.
void strew_cover_work_out(const strew_cover *cover, uint64_t world_seed, strew_cover_step *steps);

// The weight before the rules, where nothing at all is painted.
static inline float strew_unpainted_weight(uint32_t layer) {
    return layer == 0 ? 1.0F : 0.0F;
}

#endif
