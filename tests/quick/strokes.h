// What the tests of profiles share.
#ifndef STREW_TESTS_STROKES_H
#define STREW_TESTS_STROKES_H

#include "core/scene.h"

// One entry, and no rule on.
strew_profile plain_profile(size_t count);

// Over 64 m each way from the origin.
strew_stroke stroke_on(const strew_ground *ground);

// Also checks that the counts, the flags and the reasons agree.
strew_candidates apply(const strew_profile *profile, strew_stroke stroke);

// "" for a valid candidate.
const char *reason_of(const strew_candidate *candidate);

#endif
