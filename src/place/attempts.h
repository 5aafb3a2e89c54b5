// Attempts: the pattern of quick scatter and profiles, which is points in a rectangle drawn from one stream.
#ifndef STREW_PLACE_ATTEMPTS_H
#define STREW_PLACE_ATTEMPTS_H

#include "base/hash.h"
#include "base/random.h"
#include "place/sieve.h"

// Attempts are sifted so many at a time.
#define STREW_ATTEMPT_BLOCK 256

// The places that an attempt may take along one axis, in ticks from the origin.
typedef struct strew_attempt_axis {
    int32_t first, step;
    uint32_t count;
} strew_attempt_axis;

typedef struct strew_attempts {
    strew_pcg32 random;
    strew_point origin;
    strew_attempt_axis x, z;
    strew_rect window; // the part of the rectangle that may have ground
} strew_attempts;

typedef struct strew_attempt {
    int32_t x, z; // ticks from the origin
    uint64_t id;
} strew_attempt;

// Fails for a rectangle that is reversed or leaves the world.
strew_status strew_attempts_check(const char *what, strew_region rectangle, strew_error *error);

// `ground` may be null. So may `origin`, for one that suits the rectangle. Fails if the rectangle is out of its reach.
strew_status strew_attempts_start(const char *what, strew_region rectangle, const strew_ground *ground,
                                  const strew_point *origin, uint64_t seed, strew_attempts *attempts,
                                  strew_error *error);

static inline int32_t strew_attempt_along(strew_attempt_axis axis, uint64_t draw) {
    return axis.first + (int32_t)(draw * axis.count >> 32) * axis.step;
}

static inline strew_attempt strew_attempts_next(strew_attempts *attempts) {
    const uint64_t across = strew_pcg32_step(&attempts->random);
    const uint64_t down = strew_pcg32_step(&attempts->random);
    return (strew_attempt){strew_attempt_along(attempts->x, across), strew_attempt_along(attempts->z, down),
                           strew_mix(across << 32 | down)};
}

// A sieve that keeps its candidates where they were sown, in STREW_ATTEMPT_BLOCK x STREW_COLUMNS words.
static inline strew_sieve strew_attempts_sieve(const strew_attempts *attempts, const strew_plan *plan,
                                               strew_word *words) {
    const strew_block block = {.words = words, .capacity = STREW_ATTEMPT_BLOCK, .origin = attempts->origin};
    return (strew_sieve){.plan = plan, .window = attempts->window, .thin = 1.0F, .sown = block, .kept = block};
}

#endif
