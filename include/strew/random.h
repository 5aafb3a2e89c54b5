// Streams of random numbers, as quick scatter and profiles draw them. Each is the same on every machine.
#ifndef STREW_RANDOM_H
#define STREW_RANDOM_H

#include "api.h"

// SplitMix64 (Steele, Lea and Flood, 2014). Any state is a good seed.
STREW_API uint64_t strew_splitmix64_next(uint64_t *state);

// PCG32 (O'Neill, 2014): XSH RR, with 64 bits of state. A copy carries on from the same place.
typedef struct strew_pcg32 {
    uint64_t state;
    uint64_t increment; // odd
} strew_pcg32;

// Starts as the reference's `pcg32_srandom_r` does. The top bit of `sequence` does not count.
STREW_API strew_pcg32 strew_pcg32_make(uint64_t state, uint64_t sequence);

// The same, from the first two values of SplitMix64, so that neighbouring seeds give unrelated streams.
STREW_API strew_pcg32 strew_pcg32_from_seed(uint64_t seed);

STREW_API uint32_t strew_pcg32_next(strew_pcg32 *random);

// In [0, 1): the next value / 2^32.
STREW_API double strew_pcg32_unit(strew_pcg32 *random);

// Each whole number below `bound` is equally likely, which may take several values. 0 for a bound of 0.
STREW_API uint32_t strew_pcg32_below(strew_pcg32 *random, uint32_t bound);

#endif
