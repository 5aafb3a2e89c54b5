// Masks: weights from 0 to 1 over the plan, from an image or from noise.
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
    const float *samples;      // one that is not a number has no value
    uint32_t columns, rows;    // 1 or more each
    double origin_x, origin_z; // where the first sample is
    double step_x, step_z;     // metres between samples, STREW_MIN_STEP or more
} strew_image;

// A value is read from the image or the noise, and passes through the other fields in their order.
// Where there is no value the weight is 0, before `invert`.
typedef struct strew_mask_def {
    strew_image image;      // copied, and read bilinearly. Give this or `noise`
    strew_noise noise;      // default: none, with one octave
    const int32_t *classes; // copied. With any, the weight is 1 where the image's nearest sample is one of them
    size_t class_count;     // up to STREW_MAX_CLASSES
    strew_range range;      // without classes, the values that stand for 0 and 1; min < max. Default 0 to 1
    float threshold;        // above 0, up to 1: weights that reach it become 1 and the rest 0. Default 0, for none
    bool invert;            // 1 - weight. Default false
    strew_allocator allocator;
} strew_mask_def;

// Never changes once made, so any thread may use it.
typedef struct strew_mask strew_mask;

STREW_API strew_mask_def strew_mask_def_default(void);
STREW_API strew_status strew_mask_create(const strew_mask_def *def, strew_mask **mask, strew_error *error);
STREW_API void strew_mask_destroy(strew_mask *mask);

// The weight at a point, in a world with the given seed.
STREW_API float strew_mask_sample(const strew_mask *mask, uint64_t world_seed, double x, double z);

#endif
