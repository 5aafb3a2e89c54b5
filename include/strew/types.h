// Values that all of strew shares. Lengths are metres and angles degrees; space is right-handed with +Y up.
#ifndef STREW_TYPES_H
#define STREW_TYPES_H

#include "api.h"

// Every instance's X and Z are whole multiples of 1 / STREW_TICKS_PER_METRE.
#define STREW_TICKS_PER_METRE 4096

// The world spans this many metres either way from its origin, along X and along Z.
#define STREW_WORLD_LIMIT 8388608.0

// Heights, and other lengths that a definition gives, are at most this many metres.
#define STREW_MAX_LENGTH 1.0e6

// Places in the world, in plan and in space.
typedef struct strew_xz {
    double x, z;
} strew_xz;

typedef struct strew_xyz {
    double x, y, z;
} strew_xyz;

typedef struct strew_vec3 {
    float x, y, z;
} strew_vec3;

typedef struct strew_quat {
    float x, y, z, w;
} strew_quat;

typedef struct strew_bounds {
    strew_vec3 min, max;
} strew_bounds;

typedef struct strew_range {
    float min, max;
} strew_range;

// A rectangle in plan. It holds its minimum edges but not its maximum ones.
typedef struct strew_region {
    double min_x, min_z, max_x, max_z;
} strew_region;

// A weight that is 1 from `min` to `max`, both included, and falls linearly to 0 over the fade outside each end.
typedef struct strew_band {
    float min, max;               // either may be infinite
    float fade_below, fade_above; // 0 or more; 0 is a hard edge
} strew_band;

// A square of a lattice that is anchored at the world's origin.
typedef struct strew_cell {
    int64_t x, z;
} strew_cell;

// The band that is 1 everywhere.
STREW_API strew_band strew_band_default(void);

// The whole world.
STREW_API strew_region strew_region_default(void);

// What two regions share. If they share nothing, a region with no area.
STREW_API strew_region strew_region_intersect(strew_region a, strew_region b);

// The cell of the given side that holds a point of the world, and that cell's region.
STREW_API strew_cell strew_cell_at(double x, double z, double side);
STREW_API strew_region strew_cell_region(strew_cell cell, double side);

#endif
