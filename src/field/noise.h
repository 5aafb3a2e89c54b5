// Lattice noise: a random value at each lattice point, blended smoothly between them.
#ifndef STREW_FIELD_NOISE_H
#define STREW_FIELD_NOISE_H

#include "base/hash.h"
#include "ground/lattice.h"

typedef struct strew_octave {
    uint64_t key;
    strew_steps_per_tick scale;
} strew_octave;

static inline uint64_t strew_noise_key(uint64_t world_seed, uint64_t noise_seed) {
    return strew_hash(strew_seed_key(world_seed), noise_seed);
}

static inline strew_octave strew_octave_finer(strew_octave octave) {
    return (strew_octave){strew_hash(octave.key, 1), octave.scale * 2};
}

// A range that holds every value in a rectangle. It is 0 to 1 if that has over `most` lattice points under it.
strew_range strew_octave_over(strew_octave octave, strew_rect rect, size_t most);

#endif
