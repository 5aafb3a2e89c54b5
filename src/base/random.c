// SplitMix64 and PCG32.
#include "base/random.h"

#include "base/hash.h"

uint64_t strew_splitmix64_next(uint64_t *state) {
    *state += STREW_GOLDEN_GAMMA;
    return strew_mix(*state);
}

strew_pcg32 strew_pcg32_make(uint64_t state, uint64_t sequence) {
    const uint64_t increment = sequence * 2 + 1;
    return (strew_pcg32){(state + increment) * STREW_PCG_MULTIPLIER + increment, increment};
}

strew_pcg32 strew_pcg32_from_seed(uint64_t seed) {
    const uint64_t state = strew_splitmix64_next(&seed);
    return strew_pcg32_make(state, strew_splitmix64_next(&seed));
}

uint32_t strew_pcg32_next(strew_pcg32 *random) {
    return strew_pcg32_step(random);
}

double strew_pcg32_unit(strew_pcg32 *random) {
    return strew_pcg32_step(random) * 0x1p-32;
}

// Passing over the lowest 2^32 mod bound values leaves as many for one remainder as for another.
uint32_t strew_pcg32_below(strew_pcg32 *random, uint32_t bound) {
    if (bound == 0) {
        return 0;
    }
    const uint64_t surplus = (UINT64_C(1) << 32) % bound;
    uint32_t value = strew_pcg32_step(random);
    while (value < surplus) {
        value = strew_pcg32_step(random);
    }
    return value % bound;
}
