// The wide operations that are particular to eight lanes: AVX2. Include "base/wide.h".
#ifndef STREW_BASE_WIDE_8_H
#define STREW_BASE_WIDE_8_H

#include <immintrin.h>

WIDE wide_float wide_min(wide_float a, wide_float b) {
    return _mm256_min_ps(a, b);
}

WIDE wide_float wide_max(wide_float a, wide_float b) {
    return _mm256_max_ps(a, b);
}

WIDE wide_int wide_min_int(wide_int a, wide_int b) {
    return (wide_int)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

WIDE wide_int wide_clamp_int(wide_int value, int32_t low, int32_t high) {
    return (wide_int)_mm256_min_epi32(_mm256_max_epi32((__m256i)value, _mm256_set1_epi32(low)),
                                      _mm256_set1_epi32(high));
}

WIDE wide_float wide_sqrt(wide_float value) {
    return _mm256_sqrt_ps(value);
}

// The whole product of each lane's low half.
WIDE wide_halves wide_multiply_halves(wide_halves value, uint32_t factor) {
    return (wide_halves)_mm256_mul_epu32((__m256i)value, _mm256_set1_epi32((int32_t)factor));
}

WIDE size_t wide_count(wide_mask mask) {
    return (size_t)__builtin_popcount((unsigned)_mm256_movemask_ps((__m256)mask));
}

WIDE wide_float wide_lookup(const void *table, size_t count, wide_int index) {
    if (count > WIDE_WIDTH) {
        return wide_lookup_each(table, index);
    }
    return _mm256_permutevar8x32_ps(_mm256_loadu_ps(table), (__m256i)index);
}

// Each group of four lanes gets the four floats at its first offset.
WIDE wide_float wide_load_fours(const float *base, const uint32_t *offsets) {
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(base + offsets[0])),
                                _mm_loadu_ps(base + offsets[4]), 1);
}

// Stores each group of four lanes `stride` floats after the one before.
WIDE void wide_store_fours(float *target, size_t stride, wide_float value) {
    _mm_storeu_ps(target, _mm256_castps256_ps128(value));
    _mm_storeu_ps(target + stride, _mm256_extractf128_ps(value, 1));
}

WIDE void wide_pack(void *target, wide_float value, wide_mask mask) {
    // For each mask of four lanes, the numbers of those that are set: a hex digit each, from the right.
    static const uint32_t set_lanes[16] = {0x0, 0x0,  0x1,  0x10,  0x2,  0x20,  0x21,  0x210,
                                           0x3, 0x30, 0x31, 0x310, 0x32, 0x320, 0x321, 0x3210};
    const unsigned set = (unsigned)_mm256_movemask_ps((__m256)mask);
    const uint32_t digits = set_lanes[set & 15] | (set_lanes[set >> 4] + 0x4444) << 4 * __builtin_popcount(set & 15);
    const wide_bits order = ((wide_bits){0} + digits) >> (wide_bits){0, 4, 8, 12, 16, 20, 24, 28};
    _mm256_storeu_ps(target, _mm256_permutevar8x32_ps(value, (__m256i)order));
}

#endif
