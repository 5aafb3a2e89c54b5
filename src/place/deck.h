// A deck: those of a group's members that can be dealt in one role.
#ifndef STREW_PLACE_DECK_H
#define STREW_PLACE_DECK_H

#include "base/hash.h"

#include <strew/kit.h>

typedef struct strew_deck {
    strew_dealing dealing;
    uint32_t count; // may be 0
    uint8_t members[STREW_MAX_KIT_MEMBERS];
    float ends[STREW_MAX_KIT_MEMBERS]; // of each one's share of [0, 1)
} strew_deck;

static inline size_t strew_group_count(const strew_kit *kit) {
    return kit->part_count + kit->span_count;
}

// The parts come first.
static inline const strew_kit_group *strew_group_at(const strew_kit *kit, size_t index) {
    return index < kit->part_count ? &kit->parts[index].group : &kit->spans[index - kit->part_count].group;
}

// Both are SIZE_MAX if there is none of that name.
size_t strew_group_named(const strew_kit *kit, const char *name);
size_t strew_member_named(const strew_kit_group *group, const char *name);

// Checks all that dealing depends on: counts, names, weights, roles, and what the switches name.
// `culprit` gets the group that a failure is about, if it is about one.
strew_status strew_kit_check(const strew_kit *kit, const strew_switch *switches, size_t switch_count, size_t *culprit,
                             strew_error *error);

// For a kit that has been checked. Fails if members are enabled but all weigh 0.
strew_status strew_deck_make(const strew_kit_group *group, strew_role role, const strew_switch *switches,
                             size_t switch_count, strew_deck *deck, strew_error *error);

// The member for a station or gap, from a deck that has some. `key` is `strew_name_key` of a seed and the group.
uint32_t strew_deck_draw(const strew_deck *deck, uint64_t key, uint64_t index);

#endif
