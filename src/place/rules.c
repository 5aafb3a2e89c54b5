#include "place/rules.h"

#include "base/check.h"

strew_habitat strew_habitat_default(void) {
    return (strew_habitat){.slope_degrees = strew_band_default(),
                           .altitude = strew_band_default(),
                           .cover_layer = STREW_NO_COVER,
                           .cutoff = {0.0F, 1.0F}};
}

strew_status strew_habitat_check(const strew_habitat *habitat, uint32_t cover_layer_count, strew_error *error) {
    STREW_TRY(strew_band_check("the slope", habitat->slope_degrees, error));
    STREW_TRY(strew_band_check("the altitude", habitat->altitude, error));
    if (habitat->cover_layer != STREW_NO_COVER && habitat->cover_layer >= cover_layer_count) {
        return strew_fail(error, STREW_INVALID, "cover layer %u is asked for, but the cover has %u layers",
                          habitat->cover_layer, cover_layer_count);
    }
    STREW_TRY(strew_check_count("classes", habitat->class_count, STREW_MAX_CLASSES, error));
    return strew_check_span("the cutoff", habitat->cutoff, 0.0, HUGE_VAL, error);
}

strew_rules strew_rules_make(const strew_habitat *habitat, uint64_t world_seed) {
    const uint32_t layer = habitat->cover_layer;
    return (strew_rules){
        .slope = strew_slope_limits(habitat->slope_degrees),
        .altitude = strew_altitude_limits(habitat->altitude),
        .classes = {habitat->classes, habitat->class_count},
        .cover = {.layer = layer, .start = layer == STREW_NO_COVER ? 1.0F : strew_unpainted_weight(layer)},
        .cutoff = habitat->cutoff,
        .world_seed = world_seed,
    };
}
