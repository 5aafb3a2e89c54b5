// Weights from the distance to a shape or to another layer.
#include "place/scalar_stages.h"

enum { AT_ONCE = 128 };

static void measure(const strew_sieve *sieve, strew_block part, const strew_gauge *gauge, float *distances) {
    const strew_word *x = strew_column(part, STREW_X);
    const strew_word *z = strew_column(part, STREW_Z);
    if (gauge->zone) {
        strew_zone_measure(gauge->zone, part.origin, &x->whole, &z->whole, part.count, distances);
        return;
    }
    const strew_crowd *crowd = strew_crowd_of(sieve->crowds, gauge->layer);
    for (size_t at = 0; at < part.count; at++) {
        const float height = strew_column(part, STREW_HEIGHT)[at].real + sieve->plan->posing.offset;
        distances[at] = strew_is_in(part, at)
                            ? strew_crowd_distance(crowd, x[at].whole, z[at].whole, gauge->is_3d ? &height : NULL,
                                                   gauge->distance + gauge->fade, gauge->distance)
                            : 0.0F;
    }
}

// From 0 to 1 over the fade. Without one, it is 1 from the start on.
static float ramp(float past_start, float fade) {
    return past_start >= fade ? 1.0F : past_start > 0.0F ? past_start / fade : 0.0F;
}

static float weight_at(const strew_gauge *gauge, strew_reason reason, float distance) {
    if (reason == STREW_REASON_AVOID) {
        return ramp(distance - gauge->distance, gauge->fade);
    }
    if (reason == STREW_REASON_INSIDE) {
        return ramp(-distance - gauge->distance, gauge->fade);
    }
    const float closeness = distance <= gauge->distance ? 1.0F : 1.0F - ramp(distance - gauge->distance, gauge->fade);
    return closeness + (1.0F - closeness) * gauge->elsewhere;
}

size_t strew_weigh_gauges(const strew_sieve *sieve, strew_block block, strew_reason reason, const strew_gauge *gauges,
                          size_t count) {
    size_t in = 0;
    for (size_t first = 0; first < block.count; first += AT_ONCE) {
        const strew_block part = strew_block_part(block, first, AT_ONCE);
        float distances[AT_ONCE];
        float factors[AT_ONCE] = {0};
        for (size_t index = 0; index < count; index++) {
            const strew_gauge gauge = gauges[index];
            measure(sieve, part, &gauge, distances);
            for (size_t at = 0; at < part.count; at++) {
                const float weight = weight_at(&gauge, reason, distances[at]);
                factors[at] = weight > factors[at] ? weight : factors[at];
            }
        }
        for (size_t at = 0; at < part.count; at++) {
            strew_column(part, STREW_WEIGHT)[at].real *= factors[at];
            in += strew_is_in(part, at);
        }
    }
    return in;
}
