// What it takes for floating point to give the same bits everywhere. Every file that computes with it includes this.
#ifndef STREW_BASE_EXACT_H
#define STREW_BASE_EXACT_H

#include <float.h>
#include <stdint.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||        \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__)
#error "strew promises the same bits everywhere, so it cannot be built with fast-math"
#endif

#if defined(FLT_EVAL_METHOD) && (FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2)
#error "strew needs floats to be computed as floats: on 32-bit x86, build with -msse2 -mfpmath=sse"
#endif

// GCC has no such pragma, and needs -ffp-contract=off.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

// In place of libm's fmin and fmax, which the core does not call.
static inline double strew_low(double a, double b) {
    return a < b ? a : b;
}

static inline double strew_high(double a, double b) {
    return a > b ? a : b;
}

// NaN stays NaN.
static inline double strew_within(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

// Into the range from 0 to 1. NaN gives 0.
static inline float strew_saturate(float value) {
    return value > 0.0F ? (value < 1.0F ? value : 1.0F) : 0.0F;
}

// A host may run with flush-to-zero, another rounding mode, or traps. Public calls and tasks that compute put the
// thread into IEEE 754's default mode, and hand the host's back when they finish.
typedef uint64_t strew_float_mode;

strew_float_mode strew_float_mode_enter(void);
void strew_float_mode_leave(strew_float_mode host);

#endif
