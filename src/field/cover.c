#include "field/cover.h"

#include "base/check.h"

strew_cover_rule strew_cover_rule_default(void) {
    return (strew_cover_rule){.strength = 1.0F,
                              .slope_degrees = strew_band_default(),
                              .altitude = strew_band_default(),
                              .noise_range = {0.0F, 1.0F}};
}

static strew_status check_rule(const strew_cover_rule *rule, uint32_t layer_count, strew_error *error) {
    if (rule->layer >= layer_count) {
        return strew_fail(error, STREW_INVALID, "a cover rule is for layer %u, but the cover has %u layers",
                          rule->layer, layer_count);
    }
    STREW_TRY(strew_check_number("a cover rule's strength", rule->strength, 0.0, 1.0, error));
    STREW_TRY(strew_band_check("a cover rule's slope", rule->slope_degrees, error));
    STREW_TRY(strew_band_check("a cover rule's altitude", rule->altitude, error));
    if (rule->noise_size == 0.0F) {
        return STREW_OK;
    }
    STREW_TRY(strew_check_number("a cover rule's noise size", rule->noise_size, (float)STREW_MIN_NOISE_SIZE,
                                 STREW_MAX_LENGTH, error));
    return strew_check_span("a cover rule's noise range", rule->noise_range, -1e30, 1e30, error);
}

strew_status strew_cover_check(const strew_cover *cover, strew_error *error) {
    STREW_TRY(strew_check_count("cover layers", cover->layer_count, STREW_MAX_COVER_LAYERS, error));
    STREW_TRY(strew_check_count("cover rules", cover->rule_count, STREW_MAX_COVER_RULES, error));
    for (size_t index = 0; index < cover->rule_count; index++) {
        STREW_TRY(check_rule(&cover->rules[index], cover->layer_count, error));
    }
    return STREW_OK;
}

void strew_cover_work_out(const strew_cover *cover, uint64_t world_seed, strew_cover_step *steps) {
    for (size_t index = 0; index < cover->rule_count; index++) {
        const strew_cover_rule *rule = &cover->rules[index];
        steps[index] = (strew_cover_step){.slope = strew_slope_limits(rule->slope_degrees),
                                          .altitude = strew_altitude_limits(rule->altitude),
                                          .noise_range = rule->noise_range,
                                          .strength = rule->strength,
                                          .layer = rule->layer};
        if (rule->noise_size > 0.0F) {
            steps[index].noise = (strew_octave){strew_noise_key(world_seed, rule->noise_seed),
                                                strew_steps_per_tick_of(rule->noise_size)};
        }
    }
}
