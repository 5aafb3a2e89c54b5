// One point's fall onto triangles. Whether it meets a triangle is decided exactly, and a triangle holds its edges and
// corners, so no point slips between two that share one. The result does not depend on the order of the tries.
#ifndef STREW_GROUND_FALL_H
#define STREW_GROUND_FALL_H

#include "ground/mesh_ground.h"

// A corner's X and Z are whole grains of about 2 nm. The world is then 2^53 grains across, so that a double holds the
// difference of any two places exactly.
#define STREW_GRAINS_PER_METRE 0x1p29

#define STREW_NO_TRIANGLE UINT32_MAX

typedef struct strew_fall {
    double x, z; // metres from the triangles' origin, and whole ticks
    float ceiling;
    float height;      // of the best landing so far, or minus infinity
    uint32_t triangle; // that landing's, or STREW_NO_TRIANGLE
} strew_fall;

// Rounds toward zero.
static inline int64_t strew_grains(double metres) {
    return (int64_t)(metres * STREW_GRAINS_PER_METRE);
}

// The cross product of two vectors of whole grains, with its exact sign.
static inline double strew_cross(double ax, double az, double bx, double bz) {
    const double rounded = ax * bz - az * bx;
    if (rounded != 0.0) {
        return rounded; // rounding can make two products equal, but cannot swap them
    }
    // Products that round alike differ by 2^53 square grains at most, so their low 64 bits are enough.
    const uint64_t exact = (uint64_t)strew_grains(ax) * (uint64_t)strew_grains(bz) -
                           (uint64_t)strew_grains(az) * (uint64_t)strew_grains(bx);
    return (double)(int64_t)exact / (STREW_GRAINS_PER_METRE * STREW_GRAINS_PER_METRE);
}

// Between faces at one height, one that takes instances wins, and then the first in the mesh.
static inline bool strew_wins_tie(const strew_triangles *triangles, uint32_t triangle, uint32_t other) {
    const bool takes = strew_triangle_takes(triangles, triangle);
    return takes == strew_triangle_takes(triangles, other) ? triangle < other : takes;
}

// A fall and a triangle that has some area in plan.
typedef struct strew_meeting {
    strew_fall *fall;
    uint32_t triangle;
    double shares[3]; // of each corner in the point, on a common scale
} strew_meeting;

// Negative if two of the shares have opposite signs. They are too large for their products to underflow.
static inline double strew_least_product(const double *shares) {
    const double first = shares[0] * shares[1];
    const double second = shares[1] * shares[2];
    const double third = shares[2] * shares[0];
    const double lesser = first < second ? first : second;
    return lesser < third ? lesser : third;
}

// Fills in the shares, and says whether the triangle holds the point.
static inline bool strew_meet(strew_meeting *meeting, const strew_triangles *triangles) {
    double x[3];
    double z[3];
    for (size_t corner = 0; corner < 3; corner++) {
        const strew_vec3 at = strew_triangle_corner(triangles, meeting->triangle, corner);
        x[corner] = (double)at.x - meeting->fall->x;
        z[corner] = (double)at.z - meeting->fall->z;
    }
    double *shares = meeting->shares;
    shares[0] = x[1] * z[2] - z[1] * x[2];
    shares[1] = x[2] * z[0] - z[2] * x[0];
    shares[2] = x[0] * z[1] - z[0] * x[1];
    double least = strew_least_product(shares);
    if (!(fabs(least) > 0.0)) { // only a share of 0 can have the wrong sign
        for (size_t corner = 0; corner < 3; corner++) {
            shares[corner] =
                strew_cross(x[(corner + 1) % 3], z[(corner + 1) % 3], x[(corner + 2) % 3], z[(corner + 2) % 3]);
        }
        least = strew_least_product(shares);
    }
    return least >= 0.0;
}

// Lands on a triangle that holds the point, if it is the best so far.
static inline void strew_land(const strew_meeting *meeting, const strew_triangles *triangles) {
    strew_fall *fall = meeting->fall;
    const uint32_t triangle = meeting->triangle;
    const double *shares = meeting->shares;
    const double sum = shares[0] * (double)strew_triangle_corner(triangles, triangle, 0).y +
                       shares[1] * (double)strew_triangle_corner(triangles, triangle, 1).y +
                       shares[2] * (double)strew_triangle_corner(triangles, triangle, 2).y;

    // The shares have one sign, so this rounds to a float between the lowest corner and the highest.
    const float height = (float)(sum / (shares[0] + shares[1] + shares[2]));
    if (height <= fall->ceiling &&
        (height > fall->height || (height == fall->height && strew_wins_tie(triangles, triangle, fall->triangle)))) {
        fall->height = height;
        fall->triangle = triangle;
    }
}

#endif
