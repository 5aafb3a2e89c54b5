// A cover layer's effective weight.
#ifndef STREW_FIELD_COVER_WIDE_H
#define STREW_FIELD_COVER_WIDE_H

#include "field/band_wide.h"
#include "field/cover.h"
#include "field/field_wide.h"

// A share of exactly 0 changes no bit of the weight, and one of exactly 1 leaves none of it. Shortcuts rely on both.
WIDE wide_float wide_cover(const strew_cover_plan *plan, uint64_t world_seed, wide_point point, wide_float height,
                           wide_float normal_y) {
    wide_float weight = plan->painted ? wide_field(plan->painted, world_seed, point) : wide_splat(plan->start);
    wide_float degrees = normal_y;
    for (size_t index = 0; index < plan->step_count; index++) {
        if (plan->steps[index].slope.matters && plan->steps[index].slope.needs_degrees) {
            degrees = wide_slope_degrees(normal_y);
            break;
        }
    }
    for (size_t index = 0; index < plan->step_count; index++) {
        const strew_cover_step *step = &plan->steps[index];
        wide_float share = wide_splat(step->strength);
        if (step->slope.matters) {
            share *= wide_band(&step->slope, normal_y, degrees);
        }
        if (step->altitude.matters) {
            share *= wide_band(&step->altitude, height, height);
        }
        if (step->noise.scale > 0) {
            share *= wide_stretch(wide_noise(step->noise, 1, point), step->noise_range);
        }
        weight *= 1.0F - share;
        if (step->layer == plan->layer) {
            weight += share;
        }
    }
    return weight;
}

#endif
