// Trails through a shape, straight or round, and where they meet its edges. Lengths are in ticks.
#ifndef STREW_GEOMETRY_SHAPE_TRAIL_H
#define STREW_GEOMETRY_SHAPE_TRAIL_H

#include "geometry/shape.h"

// A place on a trail is a number from 0 to `end`. On a straight trail that is the distance. On a round one it is the
// way around the square whose corners touch the circle, measured along one axis: that needs no trigonometry.
typedef struct strew_trail {
    strew_xz origin;    // the start of a straight trail, or the centre of a round one
    strew_xz direction; // a straight trail's, of length 1
    double radius;      // 0 for a straight trail
    double end;
} strew_trail;

static inline strew_trail strew_trail_around(strew_xz centre, double radius) {
    return (strew_trail){.origin = centre, .radius = radius, .end = 4.0 * radius};
}

strew_xz strew_trail_point(const strew_trail *trail, double place);

// The first place after `from` at which the trail meets an edge under `root`, or `to` if it meets none before that.
// Adds the number of parts that it looked at to `work`.
double strew_trail_next_edge(const strew_trail *trail, const strew_shape *shape, uint32_t root, double from, double to,
                             uint64_t *work);

#endif
