// The distance from each candidate to a shape or to another layer.
#include "place/scalar_stages.h"

void strew_measure_gauge(const strew_sieve *sieve, strew_block block, const strew_gauge *gauge, float *distances) {
    const strew_word *x = strew_column(block, STREW_X);
    const strew_word *z = strew_column(block, STREW_Z);
    if (gauge->zone) {
        strew_zone_measure(gauge->zone, block.origin, &x->whole, &z->whole, block.count, distances);
        return;
    }
    const strew_crowd *crowd = strew_crowd_of(sieve->crowds, gauge->layer);
    for (size_t at = 0; at < block.count; at++) {
        const float height = strew_column(block, STREW_HEIGHT)[at].real + sieve->plan->posing.offset;
        distances[at] = strew_is_in(block, at)
                            ? strew_crowd_distance(crowd, x[at].whole, z[at].whole, gauge->is_3d ? &height : NULL,
                                                   gauge->distance + gauge->fade, gauge->distance)
                            : 0.0F;
    }
}
