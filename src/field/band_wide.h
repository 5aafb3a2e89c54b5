// The weight that a band gives.
#ifndef STREW_FIELD_BAND_WIDE_H
#define STREW_FIELD_BAND_WIDE_H

#include "base/trig_wide.h"
#include "field/band.h"

WIDE wide_float wide_slope_degrees(wide_float normal_y) {
    return wide_acos(normal_y) * (float)STREW_DEGREES_PER_RADIAN;
}

// Each fade's straight line, before it is cut off at 0 and 1.
WIDE wide_float wide_rising(const strew_limits *limits, wide_float measure) {
    return 1.0F + (measure - limits->full.min) * limits->rise;
}

WIDE wide_float wide_falling(const strew_limits *limits, wide_float measure) {
    return 1.0F + (limits->full.max - measure) * limits->fall;
}

// `measure` is the value, or its slope in degrees if the limits need that.
WIDE wide_float wide_band(const strew_limits *limits, wide_float value, wide_float measure) {
    wide_float weight = wide_splat(1.0F);
    if (limits->rise > 0.0F || limits->fall > 0.0F) {
        weight = wide_saturate(wide_min(wide_rising(limits, measure), wide_falling(limits, measure)));
    }
    return wide_where(
        wide_at_most(wide_splat(limits->hard.min), value) & wide_at_most(value, wide_splat(limits->hard.max)), weight);
}

#endif
