// Dealing a kit's members: which of them are in play, and which comes up at each station or gap.
#include "place/deck.h"

#include "base/check.h"
#include "base/exact.h"

#include <assert.h>
#include <float.h>
#include <string.h>

strew_kit_member strew_kit_member_default(void) {
    return (strew_kit_member){.choice = strew_choice_default(), .enabled = true};
}

strew_kit_part strew_kit_part_default(void) {
    return (strew_kit_part){.axis = {0.0F, 1.0F, 0.0F}, .turn_degrees = {-180.0F, 180.0F}};
}

size_t strew_group_named(const strew_kit *kit, const char *name) {
    for (size_t index = 0; index < strew_group_count(kit); index++) {
        if (strcmp(strew_group_at(kit, index)->name, name) == 0) {
            return index;
        }
    }
    return SIZE_MAX;
}

size_t strew_member_named(const strew_kit_group *group, const char *name) {
    for (size_t index = 0; index < group->member_count; index++) {
        if (strcmp(group->members[index].name, name) == 0) {
            return index;
        }
    }
    return SIZE_MAX;
}

static bool is_name(const char *name) {
    return name && *name;
}

// The members before it have been checked, so the search for its name meets no null.
static strew_status check_member(const strew_kit_group *group, size_t index, bool is_span, strew_error *error) {
    const strew_kit_member *member = &group->members[index];
    if (!is_name(member->name)) {
        return strew_fail(error, STREW_INVALID, "a member of \"%s\" has no name", group->name);
    }
    if (strew_member_named(group, member->name) != index) {
        return strew_fail(error, STREW_INVALID, "\"%s\" has two members named \"%s\"", group->name, member->name);
    }
    if (!(member->choice.weight >= 0.0F && member->choice.weight <= FLT_MAX)) {
        return strew_fail(error, STREW_INVALID,
                          "the weight of \"%s\" in \"%s\" is %g, but must be finite and 0 or more", member->name,
                          group->name, (double)member->choice.weight);
    }
    if ((uint32_t)member->role > STREW_ROLE_PICKED) {
        return strew_fail(error, STREW_INVALID, "\"%s\" in \"%s\" has an unknown role", member->name, group->name);
    }
    if (is_span && member->role == STREW_ROLE_CORNER) {
        return strew_fail(error, STREW_INVALID,
                          "\"%s\" is for corners, but \"%s\" is a span, and only parts have those", member->name,
                          group->name);
    }
    return STREW_OK;
}

// Likewise.
static strew_status check_group(const strew_kit *kit, size_t index, strew_error *error) {
    const strew_kit_group *group = strew_group_at(kit, index);
    const bool is_span = index >= kit->part_count;
    if (!is_name(group->name)) {
        return strew_fail(error, STREW_INVALID, "a %s of the kit has no name", is_span ? "span" : "part");
    }
    if (strew_group_named(kit, group->name) != index) {
        return strew_fail(error, STREW_INVALID, "two of the kit's parts and spans are named \"%s\"", group->name);
    }
    if ((uint32_t)group->dealing > STREW_DEALING_CYCLE) {
        return strew_fail(error, STREW_INVALID, "\"%s\" has an unknown way of dealing", group->name);
    }
    if (group->member_count == 0) {
        return strew_fail(error, STREW_INVALID, "\"%s\" has no members", group->name);
    }
    STREW_TRY(strew_check_count("members of one group", group->member_count, STREW_MAX_KIT_MEMBERS, error));
    for (size_t member = 0; member < group->member_count; member++) {
        STREW_TRY(check_member(group, member, is_span, error));
    }
    return STREW_OK;
}

static strew_status check_switch(const strew_kit *kit, const strew_switch *given, strew_error *error) {
    if (!given->group) {
        return strew_fail(error, STREW_INVALID, "a switch names no part or span");
    }
    const size_t group = strew_group_named(kit, given->group);
    if (group == SIZE_MAX) {
        return strew_fail(error, STREW_INVALID, "a switch names \"%s\", but the kit has no such part or span",
                          given->group);
    }
    if (given->member && strew_member_named(strew_group_at(kit, group), given->member) == SIZE_MAX) {
        return strew_fail(error, STREW_INVALID, "a switch names \"%s\", but \"%s\" has no such member", given->member,
                          given->group);
    }
    return STREW_OK;
}

strew_status strew_kit_check(const strew_kit *kit, const strew_switch *switches, size_t switch_count, size_t *culprit,
                             strew_error *error) {
    STREW_TRY(strew_check_count("parts", kit->part_count, STREW_MAX_KIT_GROUPS, error));
    STREW_TRY(strew_check_count("spans", kit->span_count, STREW_MAX_KIT_GROUPS, error));
    STREW_TRY(strew_check_count("parts and spans", strew_group_count(kit), STREW_MAX_KIT_GROUPS, error));
    STREW_TRY(strew_check_count("switches", switch_count, STREW_MAX_SWITCHES, error));
    for (size_t index = 0; index < strew_group_count(kit); index++) {
        const strew_status status = check_group(kit, index, error);
        if (status != STREW_OK) {
            *culprit = index;
            return status;
        }
    }
    for (size_t index = 0; index < switch_count; index++) {
        STREW_TRY(check_switch(kit, &switches[index], error));
    }
    return STREW_OK;
}

static void find_enabled(const strew_kit_group *group, const strew_switch *switches, size_t switch_count,
                         bool *enabled) {
    for (size_t index = 0; index < group->member_count; index++) {
        enabled[index] = group->members[index].enabled;
    }
    for (size_t index = 0; index < switch_count; index++) {
        const strew_switch *given = &switches[index];
        if (strcmp(given->group, group->name) != 0) {
            continue;
        }
        const size_t first = given->member ? strew_member_named(group, given->member) : 0;
        const size_t end = given->member ? first + 1 : group->member_count;
        for (size_t member = first; member < end; member++) {
            enabled[member] = given->enabled;
        }
    }
}

strew_status strew_deck_make(const strew_kit_group *group, strew_role role, const strew_switch *switches,
                             size_t switch_count, strew_deck *deck, strew_error *error) {
    bool enabled[STREW_MAX_KIT_MEMBERS];
    find_enabled(group, switches, switch_count, enabled);
    *deck = (strew_deck){.dealing = group->dealing};
    double total = 0.0;
    for (size_t index = 0; index < group->member_count; index++) {
        if (enabled[index] && group->members[index].role == role) {
            deck->members[deck->count++] = (uint8_t)index;
            total += (double)group->members[index].choice.weight;
        }
    }
    if (deck->count && total == 0.0) {
        return strew_fail(error, STREW_INVALID, "the enabled members of \"%s\" all weigh 0", group->name);
    }
    // The sum repeats the total's additions, so the last share ends at exactly 1.
    double sum = 0.0;
    for (uint32_t place = 0; place < deck->count; place++) {
        sum += (double)group->members[deck->members[place]].choice.weight;
        deck->ends[place] = (float)(sum / total);
    }
    return STREW_OK;
}

uint32_t strew_deck_draw(const strew_deck *deck, uint64_t key, uint64_t index) {
    if (deck->count == 1) {
        return deck->members[0];
    }
    if (deck->dealing == STREW_DEALING_CYCLE) {
        return deck->members[index % deck->count];
    }
    // Finds the first share that ends above the draw, with no branch that depends on it.
    const float draw = (float)(uint32_t)(strew_hash(key, index) >> 40) * 0x1p-24F;
    uint32_t first = 0;
    for (uint32_t left = deck->count; left > 1; left -= left / 2) {
        first += deck->ends[first + left / 2 - 1] <= draw ? left / 2 : 0;
    }
    return deck->members[first];
}

static size_t hand_size(const strew_deal_def *def, bool is_span) {
    if (!is_span) {
        return def->station_count;
    }
    return def->station_count < 2 ? 0 : def->station_count - !def->closed;
}

// Finds every failure before anything is written.
static strew_status check_deal(const strew_kit *kit, const strew_deal_def *def, const strew_deal *deal,
                               strew_error *error) {
    size_t culprit = 0;
    STREW_TRY(strew_kit_check(kit, def->switches, def->switch_count, &culprit, error));
    size_t hands = 0;
    double members = 0.0; // exact for any array that could exist, and it cannot overflow
    for (size_t index = 0; index < strew_group_count(kit); index++) {
        strew_deck deck;
        STREW_TRY(strew_deck_make(strew_group_at(kit, index), STREW_ROLE_ORDINARY, def->switches, def->switch_count,
                                  &deck, error));
        if (deck.count) {
            hands++;
            members += (double)hand_size(def, index >= kit->part_count);
        }
    }
    if (hands > deal->hand_capacity || members > (double)deal->member_capacity) {
        return strew_fail(error, STREW_INVALID,
                          "the deal needs %.0f hands and %.0f members, but its arrays hold %.0f and %.0f",
                          (double)hands, members, (double)deal->hand_capacity, (double)deal->member_capacity);
    }
    return STREW_OK;
}

static strew_status deal_hands(const strew_kit *kit, const strew_deal_def *def, strew_deal *deal, strew_error *error) {
    STREW_TRY(check_deal(kit, def, deal, error));
    deal->hand_count = 0;
    uint32_t *members = deal->members;
    for (size_t index = 0; index < strew_group_count(kit); index++) {
        const strew_kit_group *group = strew_group_at(kit, index);
        strew_deck deck;
        STREW_TRY(strew_deck_make(group, STREW_ROLE_ORDINARY, def->switches, def->switch_count, &deck, error));
        if (deck.count == 0) {
            continue;
        }
        const bool is_span = index >= kit->part_count;
        const size_t count = hand_size(def, is_span);
        deal->hands[deal->hand_count++] =
            (strew_hand){.group = group->name, .is_span = is_span, .members = members, .count = count};
        const uint64_t key = strew_name_key(def->seed, group->name);
        for (size_t place = 0; place < count; place++) {
            *members++ = strew_deck_draw(&deck, key, place);
        }
    }
    return STREW_OK;
}

strew_status strew_kit_deal(const strew_kit *kit, const strew_deal_def *def, strew_deal *deal, strew_error *error) {
    assert(kit && def && deal);
    const strew_float_mode host = strew_float_mode_enter();
    const strew_status status = deal_hands(kit, def, deal, error);
    strew_float_mode_leave(host);
    return status;
}
