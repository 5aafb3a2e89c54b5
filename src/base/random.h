// PCG32's step, for the loops that cannot afford a call.
#ifndef STREW_BASE_RANDOM_H
#define STREW_BASE_RANDOM_H

#include <strew/random.h>

#define STREW_PCG_MULTIPLIER UINT64_C(6364136223846793005)

// The top five bits of the state say how far the rest, folded to 32 bits, is rotated.
static inline uint32_t strew_pcg32_step(strew_pcg32 *random) {
    const uint64_t state = random->state;
    random->state = state * STREW_PCG_MULTIPLIER + random->increment;
    const uint32_t folded = (uint32_t)((state ^ state >> 18) >> 27);
    const uint32_t rotation = (uint32_t)(state >> 59);
    return folded >> rotation | folded << (32 - rotation) % 32;
}

#endif
