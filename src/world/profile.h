// What the parts of a profile's stroke share.
#ifndef STREW_WORLD_PROFILE_H
#define STREW_WORLD_PROFILE_H

#include "field/band.h"
#include "place/discs.h"

#include <strew/profile.h>

// On success, `*count` is the length of the list.
strew_status strew_profile_check(const strew_profile *profile, strew_region area, size_t *count, strew_error *error);

// Whether a rule in the profile's order is to run.
bool strew_profile_runs(const strew_profile *profile, strew_rule_kind kind);

// What the rules know as they go down the list.
typedef struct strew_referee {
    const strew_profile *profile;
    strew_limits slope, height;
    strew_discs accepted;               // only with the spacing rule
    strew_profile_step_context context; // its user and stream are set for each step
} strew_referee;

// Runs a caller's step, and undoes it if the stages could not take what it leaves. Returns its reason, if any.
const char *strew_take_step(strew_profile_step *step, strew_profile_step_context *context, size_t entry_count,
                            strew_candidate *candidate);

// Runs the rules over a posed candidate that nothing has rejected so far. Returns the reason, if they do.
const char *strew_referee_judge(strew_referee *referee, strew_candidate *candidate);

#endif
