// Curves, measured by arc length: what rows of things follow. As a figure of a shape, one can also be avoided.
#ifndef STREW_CURVE_H
#define STREW_CURVE_H

#include "ground.h"

#define STREW_MAX_CURVE_POINTS 1048576

typedef enum strew_curve_kind {
    STREW_CURVE_LINE,   // straight edges between two or more points
    STREW_CURVE_SMOOTH, // a centripetal Catmull-Rom spline through two or more points
    STREW_CURVE_BEZIER, // cubic pieces, from 3n + 1 points
    STREW_CURVE_CIRCLE  // level, around one point. It starts at +X, heading +Z, and is always closed
} strew_curve_kind;

// All zero is an open line in space. Points may repeat, but the curve must have some length.
typedef struct strew_curve_def {
    strew_curve_kind kind;
    const strew_xyz *points; // copied
    size_t point_count;
    double radius; // a circle's, above 0
    bool closed;   // goes on from its last point to its first. A Bezier does so in a straight line
    bool draped;   // lies on the ground: its points' heights are ignored, and its length is measured in plan
    strew_allocator allocator;
} strew_curve_def;

// Never changes once made, so any thread may use it.
typedef struct strew_curve strew_curve;

STREW_API strew_status strew_curve_create(const strew_curve_def *def, strew_curve **curve, strew_error *error);
STREW_API void strew_curve_destroy(strew_curve *curve);

// Metres, true to 1 part in 10,000.
STREW_API double strew_curve_length(const strew_curve *curve);

// The axes have unit length and are square to each other. The binormal, tangent x normal, points to the right.
typedef struct strew_frame {
    strew_xyz position;
    strew_vec3 tangent, normal, binormal;
} strew_frame;

// The frame at so many metres along. An open curve stops at its ends, and a closed one goes round again.
//
// In space the frames are rotation-minimising: the first normal is the nearest to +Y, and the twist that a closed curve
// needs to meet itself is spread evenly. `ground` may be null, and matters only to a draped curve: its frames stand on
// the ground and pitch with it, but never roll. Where there is no ground they are level, at height 0.
STREW_API strew_frame strew_curve_frame(const strew_curve *curve, const strew_ground *ground, double distance);

#endif
