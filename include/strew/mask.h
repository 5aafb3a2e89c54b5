// Masks: weights from 0 to 1 over the plan, from an image, noise, clumps or the form of the ground.
#ifndef STREW_MASK_H
#define STREW_MASK_H

#include "ground.h"

#define STREW_MAX_CLASSES 256
#define STREW_MAX_OCTAVES 8

// The least size of a noise's finest octave, in metres.
#define STREW_MIN_NOISE_SIZE 0.01

// Smooth values from 0 to 1, blended between random ones on a square lattice.
typedef struct strew_noise {
    float size;       // metres between lattice points; 0 for no noise
    uint32_t octaves; // 1 to STREW_MAX_OCTAVES: each further one has half the size and half the strength
    uint64_t seed;    // tells one noise from another; combined with the world's seed
} strew_noise;

// Samples on a lattice, laid out as posts are. Each covers half a step on every side; beyond that there is no value.
typedef struct strew_image {
    const float *samples;   // one that is not a number has no value
    uint32_t columns, rows; // 1 or more each
    strew_xz origin;        // where the first sample is
    double step_x, step_z;  // metres between samples, STREW_MIN_STEP or more
} strew_image;

// Round patches about random centres. The value is 1 within `radius` of one, and falls to 0 over `fade` beyond.
typedef struct strew_clumps {
    float every;   // one centre for each square of this many metres, STREW_MIN_NOISE_SIZE or more; 0 for no clumps
    float radius;  // metres, 0 or more. With the fade, above 0 and up to `every`
    float fade;    // metres; 0, the default, is a hard edge
    uint64_t seed; // combined with the world's seed
} strew_clumps;

typedef enum strew_landform_kind {
    STREW_LANDFORM_CURVATURE, // metres above the mean of the ground `radius` away: ridges are positive, hollows
                              // negative
    STREW_LANDFORM_ASPECT // 1 on slopes that face `facing_degrees`, 0 on those that face away, and 0.5 on the level.
                          // Slopes under 5 degrees count for less
} strew_landform_kind;

// A value from the form of the ground. A mesh's top is sampled in 512 steps along its longer side, or in up to 2,048 if
// the radius is smaller than those.
typedef struct strew_landform {
    const strew_ground *ground; // a heightfield or a mesh, which need not outlive the call. Null for no landform
    strew_landform_kind kind;
    float radius;         // metres over which the form is taken: at least the ground's step, which 0 stands for
    float facing_degrees; // as on a compass, -360 to 360: 0 is north, which is -Z, and 90 is east, which is +X
} strew_landform;

// A value is read from the image, the noise, the clumps or the landform, and passes through the other fields in their
// order. Where there is no value the weight is 0, before `invert`.
typedef struct strew_mask_def {
    const char *name;        // copied, for explanations. May be null
    strew_image image;       // copied, and read bilinearly. Give this or one of the next three
    strew_noise noise;       // default: none, with one octave
    strew_clumps clumps;     // default: none
    strew_landform landform; // default: none
    const int32_t *classes;  // copied. With any, the weight is 1 where the image's nearest sample is one of them
    size_t class_count;      // up to STREW_MAX_CLASSES
    strew_range range;       // without classes, the values that stand for 0 and 1; min < max. Default 0 to 1
    float threshold;         // above 0, up to 1: weights that reach it become 1 and the rest 0. Default 0, for none
    bool invert;             // 1 - weight. Default false
    strew_allocator allocator;
} strew_mask_def;

// Never changes once made, so any thread may use it.
typedef struct strew_mask strew_mask;

typedef struct strew_named_mask {
    const char *name;
    const strew_mask *mask;
} strew_named_mask;

STREW_API strew_mask_def strew_mask_def_default(void);
STREW_API strew_status strew_mask_create(const strew_mask_def *def, strew_mask **mask, strew_error *error);
STREW_API void strew_mask_destroy(strew_mask *mask);

// The weight at a point, in a world with the given seed.
STREW_API float strew_mask_sample(const strew_mask *mask, uint64_t world_seed, double x, double z);

#endif
