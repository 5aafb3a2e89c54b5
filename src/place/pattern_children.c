// The children pattern: candidates in a ring around each instance of a parent layer. A parent's id fixes its children,
// and a larger count only adds to them.
#include "base/trig_wide.h"
#include "place/pattern.h"

static void sow_family(const strew_children_pattern *pattern, const strew_kernels *kernels, strew_sieve *sieve,
                       strew_point parent, uint64_t family) {
    const double choices = (double)(pattern->most - pattern->fewest + 1);
    const uint32_t count = pattern->fewest + (uint32_t)(strew_hash_unit(strew_hash(~family, 0)) * choices);
    const double inner = pattern->nearest * pattern->nearest;
    const double outer = pattern->farthest * pattern->farthest;
    for (uint32_t child = 0; child < count; child++) {
        const uint64_t id = strew_hash(family, child);
        const uint64_t draws = strew_mix(id);
        const double distance = sqrt(inner + (outer - inner) * (double)(draws >> 32) * 0x1p-32);
        const wide_turn way = wide_whole_turn(wide_unit((uint32_t)draws));
        const strew_point offset = strew_nearest_point(distance * (double)way.cosine, distance * (double)way.sine);
        const strew_seed seed = {
            .at = {parent.x + offset.x, parent.z + offset.z}, .id = id, .rejected = STREW_REASON_COUNT};
        strew_sow_seed(kernels, sieve, &seed);
    }
}

void strew_children_sow(const strew_children_pattern *pattern, const strew_kernels *kernels, strew_sieve *sieve) {
    const strew_block parents = strew_crowd_of(sieve->crowds, pattern->parent_layer)->kept;
    const strew_rect near = strew_rect_grown(sieve->window, strew_children_reach(pattern));
    for (size_t at = 0; at < parents.count; at++) {
        const strew_point parent = strew_block_point(parents, at);
        if (strew_rect_holds(near, parent)) {
            const uint64_t id = (uint64_t)strew_column(parents, STREW_ID_HIGH)[at].bits << 32 |
                                strew_column(parents, STREW_ID_LOW)[at].bits;
            sow_family(pattern, kernels, sieve, parent, strew_hash(sieve->plan->key, id));
        }
    }
}
