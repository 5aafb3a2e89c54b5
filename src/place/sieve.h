// The sieve: the stages from a pattern's runs to the candidates that are kept.
//
//     sow -> clip -> stand on the ground -> weigh -> choose a model -> keep
//
// Runs are sown into a block that is small enough to stay in the first cache, and each full block is sifted.
#ifndef STREW_PLACE_SIEVE_H
#define STREW_PLACE_SIEVE_H

#include "place/block.h"
#include "place/posing.h"
#include "place/rules.h"
#include "place/runs.h"

#include <strew/instances.h>

// A layer or a variety, worked out for the stages.
typedef struct strew_plan {
    uint64_t key; // of its name and the seed
    const strew_relief *relief;
    strew_rules rules;
    strew_posing posing;
} strew_plan;

typedef struct strew_sieve {
    const strew_plan *plan;
    strew_rect window; // only points in here,
    float thin;        // with a rank below this, become candidates
    strew_block sown;  // with STREW_COLUMNS
    strew_block kept;  // with STREW_KEPT_COLUMNS and the same origin. If empty, it may be the same memory
    strew_tally tally;
} strew_sieve;

// The stages, as compiled for one instruction set.
typedef struct strew_kernels {
    void (*sow_random)(strew_sieve *sieve, const strew_random_run *run);
    void (*sow_halton)(strew_sieve *sieve, const strew_halton_run *run);
    void (*sow_grid)(strew_sieve *sieve, const strew_grid_run *run);

    // Empties the sown block, adding to the kept one and to the tally.
    void (*sift)(strew_sieve *sieve);

    // Writes `count` kept candidates, from `first` on, as the instances from `target` on.
    void (*pose)(const strew_plan *plan, const strew_block *kept, size_t first, size_t count,
                 const strew_instances *instances, size_t target);
} strew_kernels;

// Null if this build or processor does not have it.
const strew_kernels *strew_kernels_for(strew_isa isa);

strew_status strew_isa_check(strew_isa isa, strew_error *error);

static inline bool strew_sieve_has_room(const strew_sieve *sieve, strew_run run) {
    return sieve->sown.count + strew_padded((size_t)run.count) <= sieve->sown.capacity;
}

#endif
