// Dealing a kit into the caller's arrays.
#include <strew/strew.h>

#include <criterion/criterion.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static size_t allocations;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker chooses these names.
void *__real_malloc(size_t size);

void *__wrap_malloc(size_t size) {
    allocations++;
    return __real_malloc(size);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

enum { MANY = 100000, GROUPS = 3 };

// The parts "post" and "cap" and the span "rail", each with four members named "0" to "3".
static char names[STREW_MAX_KIT_MEMBERS][4];
static strew_kit_member members[GROUPS][STREW_MAX_KIT_MEMBERS];
static strew_kit_part parts[2];
static strew_kit_span span;
static strew_kit kit = {parts, 2, &span, 1};

static strew_hand hands[GROUPS];
static uint32_t dealt[GROUPS * MANY];
static strew_deal deal = {hands, GROUPS, dealt, sizeof dealt / sizeof *dealt};

static void make_kit(void) {
    for (int index = 0; index < STREW_MAX_KIT_MEMBERS; index++) {
        (void)snprintf(names[index], sizeof names[index], "%d", index);
        for (int group = 0; group < GROUPS; group++) {
            members[group][index] = strew_kit_member_default();
            members[group][index].name = names[index];
        }
    }
    parts[0] = parts[1] = strew_kit_part_default();
    parts[0].group = (strew_kit_group){"post", members[0], 4};
    parts[1].group = (strew_kit_group){"cap", members[1], 4};
    span.group = (strew_kit_group){"rail", members[2], 4};
}

TestSuite(deal, .init = make_kit);

static void must_deal(strew_deal_def def) {
    strew_error error;
    cr_assert_eq(strew_kit_deal(&kit, &def, &deal, &error), STREW_OK, "%s", error.message);
}

static void expect_refusal(strew_deal_def def, strew_status status, const char *cause) {
    strew_error error;
    dealt[0] = 77;
    deal.hand_count = 77;
    cr_assert_eq(strew_kit_deal(&kit, &def, &deal, &error), status, "%s", cause);
    cr_expect_not_null(strstr(error.message, cause), "%s", error.message);
    cr_expect(dealt[0] == 77 && deal.hand_count == 77, "%s", cause);
}

// Within 4.5 standard deviations.
static void expect_share(const strew_hand *hand, uint32_t member, double share) {
    double found = 0;
    for (size_t place = 0; place < hand->count; place++) {
        found += hand->members[place] == member;
    }
    const double mean = share * (double)hand->count;
    cr_expect_leq(fabs(found - mean), 4.5 * sqrt(mean * (1 - share)), "%s %u: %g for %g", hand->group, member, found,
                  mean);
}

Test(deal, weights_are_shared_out_over_the_enabled_members) {
    const float weights[] = {1, 100, 3, 0};
    for (int index = 0; index < 4; index++) {
        members[0][index].choice.weight = weights[index];
        members[1][index].choice.weight = FLT_MAX;
        members[2][index].choice.weight = weights[3 - index] * FLT_TRUE_MIN;
    }
    members[0][1].enabled = false;
    must_deal((strew_deal_def){.station_count = MANY});
    for (uint32_t index = 0; index < 4; index++) {
        expect_share(&hands[0], index, index == 1 ? 0 : weights[index] / 4);
        expect_share(&hands[1], index, 0.25);
        expect_share(&hands[2], index, weights[3 - index] / 104);
    }
}

Test(deal, a_group_of_any_size_reaches_each_member) {
    const size_t sizes[] = {1, 2, 3, 5, 7, 13, STREW_MAX_KIT_MEMBERS};
    for (size_t size = 0; size < sizeof sizes / sizeof *sizes; size++) {
        parts[0].group.member_count = sizes[size];
        must_deal((strew_deal_def){.station_count = 20000, .seed = size});
        for (uint32_t index = 0; index < sizes[size]; index++) {
            expect_share(&hands[0], index, 1.0 / (double)sizes[size]);
        }
    }
}

static double agreement(const uint32_t *a, const uint32_t *b) {
    double same = 0;
    for (size_t place = 0; place < MANY - 1; place++) {
        same += a[place] == b[place];
    }
    return same / (MANY - 1);
}

Test(deal, groups_neighbours_and_seeds_are_independent) {
    static uint32_t first[MANY];
    must_deal((strew_deal_def){.station_count = MANY});
    cr_expect_float_eq(agreement(hands[0].members, hands[1].members), 0.25, 0.006);
    cr_expect_float_eq(agreement(hands[0].members, hands[0].members + 1), 0.25, 0.006);
    memcpy(first, hands[0].members, sizeof first);
    must_deal((strew_deal_def){.station_count = MANY, .seed = 1});
    cr_expect_float_eq(agreement(hands[0].members, first), 0.25, 0.006);
}

Test(deal, a_cycle_takes_the_enabled_ordinary_members_in_order) {
    parts[0].group.dealing = span.group.dealing = STREW_DEALING_CYCLE;
    members[0][1].enabled = false;
    members[0][3].choice.weight = 50;
    members[2][0].role = STREW_ROLE_START;
    members[2][2].role = STREW_ROLE_PICKED;
    must_deal((strew_deal_def){.station_count = 7});
    cr_expect_arr_eq(hands[0].members, ((uint32_t[]){0, 2, 3, 0, 2, 3, 0}), 7 * sizeof(uint32_t));
    cr_expect_arr_eq(hands[2].members, ((uint32_t[]){1, 3, 1, 3, 1, 3}), 6 * sizeof(uint32_t));
}

Test(deal, the_later_switch_counts_and_a_group_with_nothing_enabled_is_left_out) {
    members[2][3].enabled = false;
    const strew_switch switches[] = {{"post", "1", true}, {"post", NULL, false}, {"cap", NULL, false},
                                     {"cap", "2", true},  {"rail", NULL, true},  {"rail", "0", false}};
    must_deal((strew_deal_def){.station_count = 1000, .switches = switches, .switch_count = 6});
    cr_assert_eq(deal.hand_count, 2);
    cr_expect(hands[0].group == parts[1].group.name && !hands[0].is_span);
    cr_expect(hands[1].group == span.group.name && hands[1].is_span);
    expect_share(&hands[0], 2, 1);
    expect_share(&hands[1], 0, 0);
    expect_share(&hands[1], 3, 1 / 3.0);
}

Test(deal, a_span_has_a_choice_for_each_gap) {
    const size_t gaps[2][4] = {{0, 0, 1, 2}, {0, 0, 2, 3}};
    for (size_t stations = 0; stations < 4; stations++) {
        for (size_t closed = 0; closed < 2; closed++) {
            deal.member_capacity = 2 * stations + gaps[closed][stations];
            deal.members = stations ? dealt : NULL;
            must_deal((strew_deal_def){.station_count = stations, .closed = closed});
            cr_assert_eq(deal.hand_count, 3);
            cr_expect(hands[0].count == stations && hands[1].count == stations);
            cr_expect_eq(hands[2].count, gaps[closed][stations]);
        }
    }
    kit = (strew_kit){0};
    deal = (strew_deal){.hand_count = 9};
    must_deal((strew_deal_def){.station_count = 5});
    cr_expect_eq(deal.hand_count, 0);
}

Test(deal, more_stations_and_fewer_groups_leave_the_choices_made) {
    uint32_t before[GROUPS][49];
    must_deal((strew_deal_def){.station_count = 50, .seed = 3});
    for (int group = 0; group < GROUPS; group++) {
        memcpy(before[group], hands[group].members, sizeof before[group]);
    }
    kit.parts++;
    kit.part_count--;
    must_deal((strew_deal_def){.station_count = 77, .seed = 3, .closed = true});
    cr_expect_arr_eq(hands[0].members, before[1], sizeof before[1]);
    cr_expect_arr_eq(hands[1].members, before[2], sizeof before[2]);
}

Test(deal, nothing_is_allocated) {
    strew_mesh *mesh;
    cr_assert_eq(strew_builtin_create("cube", NULL, &mesh, NULL), STREW_OK);
    strew_mesh_destroy(mesh);
    const size_t before = allocations;
    cr_assert_gt(before, 0);
    const strew_status status = strew_kit_deal(&kit, &(strew_deal_def){.station_count = 1000}, &deal, NULL);
    cr_expect(allocations == before && status == STREW_OK);
}

Test(deal, arrays_that_are_too_small_are_refused_with_the_size_needed) {
    deal.member_capacity = 28;
    expect_refusal((strew_deal_def){.station_count = 10}, STREW_INVALID, "needs 3 hands and 29 members");
    expect_refusal((strew_deal_def){.station_count = SIZE_MAX / 3 + 1}, STREW_INVALID, "hold 3 and 28");
    deal.hand_capacity = 2;
    expect_refusal((strew_deal_def){.station_count = 1}, STREW_INVALID, "hold 2 and 28");
}

Test(deal, enabled_members_that_all_weigh_nothing_are_an_error) {
    members[2][0].choice.weight = members[2][1].choice.weight = 0;
    members[2][2].enabled = members[2][3].enabled = false;
    expect_refusal((strew_deal_def){.station_count = 5}, STREW_INVALID, "\"rail\" all weigh 0");
    must_deal((strew_deal_def){.station_count = 5, .switches = &(strew_switch){"rail", "3", true}, .switch_count = 1});
    expect_share(&hands[2], 3, 1);
}

static void expect_fault(strew_status status, const char *cause) {
    expect_refusal((strew_deal_def){.station_count = 5}, status, cause);
    make_kit();
}

Test(deal, faults_are_named) {
    members[1][2].choice.weight = NAN;
    expect_fault(STREW_INVALID, "the weight of \"2\" in \"cap\"");
    members[1][2].choice.weight = -1;
    expect_fault(STREW_INVALID, "is -1");
    members[0][3].name = "1";
    expect_fault(STREW_INVALID, "\"post\" has two members named \"1\"");
    members[0][3].name = NULL;
    expect_fault(STREW_INVALID, "a member of \"post\" has no name");
    members[2][1].role = STREW_ROLE_CORNER;
    expect_fault(STREW_INVALID, "\"rail\" is a span");
    members[2][1].role = (strew_role)9;
    expect_fault(STREW_INVALID, "unknown role");
    span.group.dealing = (strew_dealing)2;
    expect_fault(STREW_INVALID, "unknown way of dealing");
    span.group.name = "cap";
    expect_fault(STREW_INVALID, "are named \"cap\"");
    span.group.name = NULL;
    expect_fault(STREW_INVALID, "a span of the kit has no name");
    span.group.member_count = 0;
    expect_fault(STREW_INVALID, "\"rail\" has no members");
    span.group.member_count = STREW_MAX_KIT_MEMBERS + 1;
    expect_fault(STREW_TOO_LARGE, "257 members");

    strew_switch wrong = {"gate"};
    const strew_deal_def def = {.switches = &wrong, .switch_count = 1};
    expect_refusal(def, STREW_INVALID, "\"gate\", but the kit has no such part or span");
    wrong = (strew_switch){"post", "iron"};
    expect_refusal(def, STREW_INVALID, "\"iron\", but \"post\" has no such member");
    kit.span_count = STREW_MAX_KIT_GROUPS;
    expect_fault(STREW_TOO_LARGE, "258 parts and spans");
}
