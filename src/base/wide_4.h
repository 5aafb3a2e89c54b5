// The wide operations that are particular to four lanes: SSE2, NEON and wasm SIMD. Include "base/wide.h".
#ifndef STREW_BASE_WIDE_4_H
#define STREW_BASE_WIDE_4_H

#if defined(__SSE2__)
#include <emmintrin.h>
#define WIDE_4_SQRT(value) _mm_sqrt_ps(value)
#define WIDE_4_MIN(a, b) _mm_min_ps(a, b)
#define WIDE_4_MAX(a, b) _mm_max_ps(a, b)
#elif defined(__aarch64__) // NEON's own minimum and maximum treat zeros and NaN differently
#include <arm_neon.h>
#define WIDE_4_SQRT(value) vsqrtq_f32(value)
#define WIDE_4_MIN(a, b) vbslq_f32(vcltq_f32(a, b), a, b)
#define WIDE_4_MAX(a, b) vbslq_f32(vcgtq_f32(a, b), a, b)
#else
#include <wasm_simd128.h>
#define WIDE_4_SQRT(value) wasm_f32x4_sqrt((v128_t)(value))
#define WIDE_4_MIN(a, b) wasm_f32x4_pmin((v128_t)(b), (v128_t)(a))
#define WIDE_4_MAX(a, b) wasm_f32x4_pmax((v128_t)(b), (v128_t)(a))
#endif

WIDE wide_float wide_min(wide_float a, wide_float b) {
    return (wide_float)WIDE_4_MIN(a, b);
}

WIDE wide_float wide_max(wide_float a, wide_float b) {
    return (wide_float)WIDE_4_MAX(a, b);
}

WIDE wide_int wide_min_int(wide_int a, wide_int b) {
    return b ^ ((a ^ b) & (a < b));
}

WIDE wide_int wide_clamp_int(wide_int value, int32_t low, int32_t high) {
    const wide_mask under = value < low;
    const wide_mask over = value > high;
    return (under & low) | (over & high) | (~(under | over) & value);
}

WIDE wide_float wide_sqrt(wide_float value) {
    return (wide_float)WIDE_4_SQRT(value);
}

// The whole product of each lane's low half.
WIDE wide_halves wide_multiply_halves(wide_halves value, uint32_t factor) {
#if defined(__SSE2__)
    return (wide_halves)_mm_mul_epu32((__m128i)value, _mm_set1_epi32((int32_t)factor));
#elif defined(__aarch64__)
    return vmull_n_u32(vmovn_u64(value), factor);
#else
    return (value & UINT32_MAX) * factor;
#endif
}

WIDE size_t wide_count(wide_mask mask) {
    return (size_t)(0 - mask[0] - mask[1] - mask[2] - mask[3]);
}

WIDE wide_float wide_lookup(const void *table, size_t count, wide_int index) {
    (void)count;
    return wide_lookup_each(table, index);
}

// Each group of four lanes gets the four floats at its first offset.
WIDE wide_float wide_load_fours(const float *base, const uint32_t *offsets) {
    wide_float value;
    memcpy(&value, base + offsets[0], sizeof value);
    return value;
}

// Stores each group of four lanes `stride` floats after the one before.
WIDE void wide_store_fours(float *target, size_t stride, wide_float value) {
    (void)stride;
    memcpy(target, &value, sizeof value);
}

WIDE void wide_pack(void *target, wide_float value, wide_mask mask) {
    float *next = target;
    next[0] = value[0];
    next[0 - mask[0]] = value[1];
    next[0 - mask[0] - mask[1]] = value[2];
    next[0 - mask[0] - mask[1] - mask[2]] = value[3];
}

#endif
