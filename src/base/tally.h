// Adding up what became of candidates.
#ifndef STREW_BASE_TALLY_H
#define STREW_BASE_TALLY_H

#include <strew/instances.h>

static inline void strew_tally_add(strew_tally *whole, const strew_tally *part) {
    whole->candidates += part->candidates;
    whole->placed += part->placed;
    for (size_t reason = 0; reason < STREW_REASON_COUNT; reason++) {
        whole->rejected[reason] += part->rejected[reason];
    }
}

#endif
