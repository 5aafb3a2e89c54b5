#include "strokes.h"

strew_profile plain_profile(size_t count) {
    strew_choice *entry = zeroed(1, sizeof *entry);
    *entry = strew_choice_default();
    strew_profile profile = strew_profile_default();
    profile.entries = entry;
    profile.entry_count = 1;
    profile.count = count;
    return profile;
}

strew_stroke stroke_on(const strew_ground *ground) {
    strew_stroke stroke = strew_stroke_default();
    stroke.area = (strew_region){0, 0, 64, 64};
    stroke.sampler.ground = ground;
    return stroke;
}

strew_candidates apply(const strew_profile *profile, strew_stroke stroke) {
    const size_t count = strew_profile_count(profile, stroke.area);
    strew_candidates made = {.capacity = count, .items = zeroed(count, sizeof(strew_candidate))};
    MUST(strew_profile_apply(profile, &stroke, &made, &error));
    cr_assert_eq(made.count, count);
    size_t valid = 0;
    size_t at_odds = 0;
    for (size_t i = 0; i < count; i++) {
        valid += made.items[i].valid;
        at_odds += made.items[i].valid == (made.items[i].reason != NULL);
    }
    cr_assert(made.valid_count == valid && at_odds == 0);
    return made;
}

const char *reason_of(const strew_candidate *candidate) {
    return candidate->valid ? "" : candidate->reason;
}
