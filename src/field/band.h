// Slope and altitude bands, worked out for the stages.
#ifndef STREW_FIELD_BAND_H
#define STREW_FIELD_BAND_H

#include <strew/status.h>
#include <strew/types.h>

// What a factor of the weight does over some part of the ground.
typedef enum strew_verdict { STREW_ALWAYS_ONE, STREW_VARIES, STREW_ALWAYS_ZERO } strew_verdict;

// A slope band is given the normal's Y, so that a hard edge needs no angle. Fades are in degrees or metres.
typedef struct strew_limits {
    strew_range hard;   // the weight is 0 outside. Infinite at an end that fades
    strew_range full;   // the fades start here
    float rise, fall;   // weight per degree or metre; 0 for a hard edge
    bool needs_degrees; // a slope band that fades
    bool matters;       // false where the weight is known to be 1
} strew_limits;

strew_status strew_band_check(const char *what, strew_band band, strew_error *error);

strew_limits strew_slope_limits(strew_band degrees);
strew_limits strew_altitude_limits(strew_band metres);

// Over a range of heights, or of the normal's Y.
strew_verdict strew_limits_over(const strew_limits *limits, strew_range values);

#endif
