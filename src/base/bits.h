// Counting, finding and spreading the bits of a word, in plain C that compilers know for their own instructions.
#ifndef STREW_BASE_BITS_H
#define STREW_BASE_BITS_H

#include <stdint.h>

static inline uint32_t strew_bit_count(uint64_t bits) {
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    return (uint32_t)(((bits + (bits >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f)) * UINT64_C(0x0101010101010101) >> 56);
}

// Of a word that is not 0.
static inline uint32_t strew_lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(bits);
#else
    return strew_bit_count(~bits & (bits - 1));
#endif
}

// One more than the number of the highest bit, and 0 for none.
static inline uint32_t strew_bit_width(uint64_t bits) {
    for (int shift = 1; shift < 64; shift *= 2) {
        bits |= bits >> shift;
    }
    return strew_bit_count(bits);
}

// Puts a zero after each of the low 32 bits, which are all that may be set.
static inline uint64_t strew_spread_bits(uint64_t bits) {
    bits = (bits | bits << 16) & UINT64_C(0x0000ffff0000ffff);
    bits = (bits | bits << 8) & UINT64_C(0x00ff00ff00ff00ff);
    bits = (bits | bits << 4) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    bits = (bits | bits << 2) & UINT64_C(0x3333333333333333);
    return (bits | bits << 1) & UINT64_C(0x5555555555555555);
}

#endif
