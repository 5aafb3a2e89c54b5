#include "field/band.h"

#include "base/check.h"
#include "field/band_wide.h"

strew_status strew_band_check(const char *what, strew_band band, strew_error *error) {
    STREW_TRY(strew_check_range(what, (strew_range){band.min, band.max}, -HUGE_VAL, HUGE_VAL, error));
    const float most = (float)STREW_MAX_LENGTH;
    if (!(band.fade_below >= 0.0F && band.fade_below <= most && band.fade_above >= 0.0F && band.fade_above <= most)) {
        return strew_fail(error, STREW_INVALID, "%s fades over %g and %g, but each must be from 0 to %.0f", what,
                          (double)band.fade_below, (double)band.fade_above, STREW_MAX_LENGTH);
    }
    return STREW_OK;
}

static bool is_fade(float end, float fade) {
    return fade > 1e-20F && fabsf(end) <= FLT_MAX;
}

strew_limits strew_altitude_limits(strew_band metres) {
    strew_limits limits = {.hard = {metres.min, metres.max},
                           .matters = metres.min > -INFINITY || metres.max < INFINITY};
    if (is_fade(metres.min, metres.fade_below)) {
        limits.hard.min = -INFINITY;
        limits.full.min = metres.min;
        limits.rise = 1.0F / metres.fade_below;
    }
    if (is_fade(metres.max, metres.fade_above)) {
        limits.hard.max = INFINITY;
        limits.full.max = metres.max;
        limits.fall = 1.0F / metres.fade_above;
    }
    return limits;
}

// Both ends are included, so each gives way by the normal's rounding: 45 degrees is within [0, 45] and [45, 90].
static float cosine_with_slack(float degrees, double direction) {
    const strew_turn turn = strew_turn_of(degrees);
    return (float)(turn.cosine + direction * turn.sine * 1e-6);
}

strew_limits strew_slope_limits(strew_band degrees) {
    const strew_band open_ended = {degrees.min <= 0.0F ? -INFINITY : degrees.min,
                                   degrees.max >= 180.0F ? INFINITY : degrees.max, degrees.fade_below,
                                   degrees.fade_above};
    strew_limits limits = strew_altitude_limits(open_ended);
    const strew_range angles = limits.hard;
    limits.needs_degrees = limits.rise > 0.0F || limits.fall > 0.0F;
    limits.hard = (strew_range){-INFINITY, INFINITY};
    if (angles.max < 0.0F || angles.min > 180.0F) {
        limits.hard = (strew_range){INFINITY, -INFINITY};
        return limits;
    }
    if (angles.max < INFINITY) {
        limits.hard.min = cosine_with_slack(angles.max, -1.0);
    }
    if (angles.min > -INFINITY) {
        const float not_level = 1.0F - FLT_EPSILON / 2;
        limits.hard.max = wide_min(cosine_with_slack(angles.min, 1.0), not_level);
    }
    return limits;
}

strew_verdict strew_limits_over(const strew_limits *limits, strew_range values) {
    if (!limits->matters) {
        return STREW_ALWAYS_ONE;
    }
    // Rounding keeps the fades' lines monotone, but not the arccosine: it may step back by twice its error.
    const float wobble = 1e-4F;
    const strew_range measures = limits->needs_degrees ? (strew_range){wide_slope_degrees(values.max) - wobble,
                                                                       wide_slope_degrees(values.min) + wobble}
                                                       : values;
    if (values.max < limits->hard.min || values.min > limits->hard.max || wide_rising(limits, measures.max) <= 0.0F ||
        wide_falling(limits, measures.min) <= 0.0F) {
        return STREW_ALWAYS_ZERO;
    }
    const bool within = values.min >= limits->hard.min && values.max <= limits->hard.max &&
                        wide_rising(limits, measures.min) >= 1.0F && wide_falling(limits, measures.max) >= 1.0F;
    return within ? STREW_ALWAYS_ONE : STREW_VARIES;
}
