// The arithmetic of light: colours, ramps, fading, noise, and what a ray does at a surface or a box.
#ifndef STREW_VOXEL_OPTICS_H
#define STREW_VOXEL_OPTICS_H

#include "geometry/space.h"

// Linear red, green and blue. As light, it is how bright a white face looks in it.
typedef strew_vector strew_rgb;

static inline strew_rgb strew_grey(double level) {
    return (strew_rgb){level, level, level};
}

static inline double strew_brightness(strew_rgb color) {
    return strew_vector_dot(color, (strew_rgb){0.2126, 0.7152, 0.0722});
}

// `from`, and `amount` times `step`.
static inline strew_vector strew_vector_step(strew_vector from, strew_vector step, double amount) {
    return strew_vector_add(from, strew_vector_scale(step, amount));
}

static inline strew_rgb strew_rgb_blend(strew_rgb from, strew_rgb to, double amount) {
    return strew_vector_step(from, strew_vector_subtract(to, from), amount);
}

static inline strew_vector strew_direction_of(strew_vector vector) {
    (void)strew_vector_normalize(&vector);
    return vector;
}

// 0 at `from` and 1 at `to`, and no further.
static inline double strew_ramp(double from, double to, double value) {
    return strew_low(strew_high((value - from) / (to - from), 0), 1);
}

static inline double strew_smooth_ramp(double from, double to, double value) {
    const double share = strew_ramp(from, to, value);
    return share * share * (3 - 2 * share);
}

// What is left after 0 or more halvings, within a part in a thousand.
static inline double strew_halved(double times) {
    if (times > 60) {
        return 0;
    }
    const int whole = (int)times;
    const double part = times - whole;
    return (1 + part * (-0.6915 + part * (0.2310 - part * 0.0395))) / (double)(UINT64_C(1) << whole);
}

// The share that a surface mirrors, by Schlick's approximation, when it mirrors `head_on` of what meets it squarely.
static inline double strew_fresnel(double head_on, double cosine) {
    const double slant = strew_ramp(1, 0, cosine);
    return head_on + (1 - head_on) * slant * slant * slant * slant * slant;
}

static inline strew_vector strew_mirrored(strew_vector direction, strew_vector normal) {
    return strew_vector_step(direction, normal, -2 * strew_vector_dot(direction, normal));
}

// 2^32 over the golden ratio, and over the plastic number and its square. Their multiples spread evenly.
#define STREW_GOLDEN_STEP 0x9e3779b9U
#define STREW_PLASTIC_STEP_X 0xc13fa9a9U
#define STREW_PLASTIC_STEP_Y 0x91e10da5U

// A picture's hash. It has 32 bits so that a shader can make the same draws. The constants are Wellons's "lowbias32".
static inline uint32_t strew_scramble(uint32_t key, uint32_t value) {
    uint32_t bits = key + value * STREW_GOLDEN_STEP;
    bits = (bits ^ (bits >> 16)) * 0x7feb352dU;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bU;
    return bits ^ (bits >> 16);
}

// From 0 to below 1, in as many bits as a float holds.
static inline double strew_fraction_of(uint32_t bits) {
    return (bits >> 8) * 0x1p-24;
}

// Smooth noise from 0 to 1 in `y`, with its slopes in `x` and `z`. Its lattice has a step of 1.
strew_vector strew_smooth_noise(uint32_t key, double x, double z);

// Where a line enters and leaves a box, and the outward normals there. It misses unless `enter` is below `leave`.
typedef struct strew_passage {
    double enter, leave;
    strew_vector enter_face, leave_face;
} strew_passage;

strew_passage strew_pass_through(const strew_extent *box, strew_vector origin, strew_vector direction);

#endif
