// A profile's rules, each against a plain loop.
#include "strokes.h"

Test(profile_rules, run_in_the_order_given_and_only_when_on) {
    const strew_ground *ground = ground_of(bumps, 65, 1);
    const strew_profile_rule rules[] = {{STREW_RULE_SLOPE}, {STREW_RULE_HEIGHT}, {STREW_RULE_SLOPE}};
    strew_profile profile = plain_profile(1000);
    profile.pose.offset = 100;
    profile.slope.band.max = 20;
    profile.height.band.min = 0.5F;
    profile.rule_count = 2;
    for (int variant = 0; variant < 8; variant++) {
        const bool height_first = variant & 4;
        profile.slope.on = variant & 1;
        profile.height.on = variant & 2;
        profile.rules = rules + height_first;
        const strew_candidates made = apply(&profile, stroke_on(ground));
        int both = 0;
        for (const strew_candidate *item = made.items; item < made.items + made.count; item++) {
            strew_surface surface;
            cr_assert(strew_ground_sample(ground, item->position.x, item->position.z, &surface));
            const bool steep = profile.slope.on && surface.slope_degrees > 20;
            const bool low = profile.height.on && surface.height < 0.5F;
            both += steep && low;
            cr_assert_str_eq(reason_of(item), low && (height_first || !steep) ? "altitude" : steep ? "slope" : "");
        }
        cr_assert_eq(both > 0, profile.slope.on && profile.height.on);
    }
}

static double ramp(double x, double z) {
    (void)z;
    return x;
}

// At 45 degrees the slope's fade gives a half, and the height's gives a half on average.
Test(profile_rules, fades_multiply) {
    strew_profile profile = plain_profile(8000);
    profile.slope = (strew_band_rule){true, {0, 40, 0, 10}};
    profile.height = (strew_band_rule){true, {64, 99, 64, 0}};
    cr_assert(is_likely((double)apply(&profile, stroke_on(ground_of(ramp, 65, 1))).valid_count, 8000, 0.25));
}

static const char *swell_late_ones(strew_profile_step_context *context, strew_candidate *candidate) {
    candidate->scale.z *= context->index % 500 == 499 ? (float)context->index / -200 : 1;
    return NULL;
}

static const char *reject_thirds(strew_profile_step_context *context, strew_candidate *candidate) {
    (void)candidate;
    return context->index % 3 == 0 ? "third" : NULL;
}

static double room_of(const strew_profile *profile, const strew_candidate *item) {
    const double scale = fmaxf(fabsf(item->scale.x), fabsf(item->scale.z));
    return profile->spacing.distance / 2.0 + profile->entries[item->entry].radius * scale;
}

// One that a later rule rejects takes no room.
Test(profile_rules, spacing_is_against_those_accepted) {
    strew_choice entries[] = {strew_choice_default(), strew_choice_default()};
    entries[0].weight = 4;
    entries[1].scale = strew_scale_uniform(0.5F, 2);
    const strew_profile_rule rules[] = {
        {STREW_RULE_CUSTOM, swell_late_ones}, {STREW_RULE_SPACING}, {STREW_RULE_CUSTOM, reject_thirds}};
    strew_profile profile = plain_profile(2500);
    profile.entries = entries;
    profile.entry_count = COUNT_OF(entries);
    profile.rules = rules;
    profile.rule_count = COUNT_OF(rules);
    for (int variant = 1; variant < 4; variant++) {
        profile.spacing = (strew_spacing_rule){true, variant & 1 ? 1.3F : 0};
        entries[1].radius = variant & 2 ? 0.8F : 0;
        strew_stroke stroke = stroke_on(flat_ground());
        stroke.area = (strew_region){-30, -8e6, 30, -8e6 + 40};
        const strew_candidates made = apply(&profile, stroke);
        int crowded = 0;
        for (size_t i = 0; i < made.count; i++) {
            const strew_candidate *item = &made.items[i];
            bool too_close = false;
            for (const strew_candidate *other = made.items; other < item && !too_close; other++) {
                too_close =
                    other->valid && hypot(item->position.x - other->position.x, item->position.z - other->position.z) <
                                        room_of(&profile, item) + room_of(&profile, other);
            }
            crowded += too_close;
            cr_assert_str_eq(reason_of(item), too_close ? "spacing" : i % 3 == 0 ? "third" : "");
        }
        cr_assert(crowded > 200 && made.valid_count > 200);
    }
}

// A deck from 3 m to 4 m up, over the western half.
Test(profile_rules, grass_grows_under_a_bridge_and_a_tree_does_not) {
    const strew_ground *ground = flat_ground();
    strew_solid deck = strew_solid_default();
    deck.kind = STREW_SOLID_BOX;
    deck.position.y = strew_ground_describe(ground).heights.min + 3.5;
    deck.size = (strew_vec3){64, 1, 1000};
    strew_obstacles *obstacles;
    MUST(strew_obstacles_create(&deck, 1, NULL, &obstacles, &error));
    const strew_choice entries[] = {strew_choice_default(), strew_choice_default()};
    const strew_bounds bounds[] = {{{-1, 0, -1}, {1, 0.5F, 1}}, {{-1, 0, -1}, {1, 8, 1}}};
    strew_profile profile = plain_profile(1000);
    profile.entries = entries;
    profile.entry_count = COUNT_OF(entries);
    profile.pose.yaw_degrees.max = 0;
    for (int is_sphere = 0; is_sphere <= 1; is_sphere++) {
        profile.collision = (strew_collision_rule){true, obstacles, (strew_collider)is_sphere, bounds};
        const strew_candidates made = apply(&profile, stroke_on(ground));
        for (const strew_candidate *item = made.items; item < made.items + made.count; item++) {
            cr_assert_str_eq(reason_of(item),
                             item->entry == 1 && item->position.x < (is_sphere ? 36 : 33) ? "obstacle" : "");
        }
    }

    // From a layer, the bounds are those of the world's models.
    strew_layer_def layer = plain_layer(0.25);
    layer.obstacles = obstacles;
    layer.pose.yaw_degrees.max = 0;
    const strew_world *world = world_with(world_on(ground), &layer, 1);
    MUST(strew_profile_from_layer(world, 0, &profile, &error));
    const strew_candidates made = apply(&profile, stroke_on(ground));
    for (const strew_candidate *item = made.items; item < made.items + made.count; item++) {
        cr_assert_str_eq(reason_of(item),
                         item->position.x + strew_world_model(world, 0)->bounds.min.x < 32 ? "obstacle" : "");
    }
    strew_obstacles_destroy(obstacles);
}

static const char *lift_and_count(strew_profile_step_context *context, strew_candidate *candidate) {
    size_t *calls = context->user;
    cr_assert_eq(context->index, (*calls)++);
    cr_assert(context->index == 0 || context->earlier[context->index - 1].valid == (context->index % 2 == 1));
    candidate->position.y = context->index % 2 ? 50 : 5;
    return NULL;
}

Test(profile_rules, later_rules_see_a_custom_rules_changes) {
    size_t calls = 0;
    const strew_profile_rule rules[] = {{STREW_RULE_CUSTOM, lift_and_count, &calls}, {STREW_RULE_HEIGHT}};
    strew_profile profile = plain_profile(600);
    profile.height = (strew_band_rule){true, {4, 6}};
    profile.rules = rules;
    profile.rule_count = COUNT_OF(rules);
    const strew_candidates made = apply(&profile, stroke_on(flat_ground()));
    cr_assert(calls == 600 && made.valid_count == 300);
    cr_assert(made.items[599].position.y == 50 && strcmp(made.items[599].reason, "altitude") == 0);
}

static const char *spoil(strew_profile_step_context *context, strew_candidate *candidate) {
    const size_t index = context->index;
    candidate->position.x = index == 0 ? 1e300 : candidate->position.x;
    candidate->position.y = index == 1 ? NAN : candidate->position.y;
    candidate->normal.y = index == 2 ? 0 : 1;
    candidate->rotation.w = index == 3 ? INFINITY : 2;
    candidate->scale.z = index == 4 ? NAN : 1;
    candidate->entry = index == 5;
    return NULL;
}

static const char *mark_by_hand(strew_profile_step_context *context, strew_candidate *candidate) {
    candidate->valid = context->index != 0;
    candidate->reason = context->index == 1 ? "mine" : NULL;
    return NULL;
}

Test(profile_rules, a_candidate_that_a_step_marks_by_hand_is_not_accepted) {
    strew_profile profile = plain_profile(3);
    profile.rules = &(strew_profile_rule){STREW_RULE_CUSTOM, mark_by_hand};
    profile.rule_count = 1;
    const strew_candidates made = apply(&profile, stroke_on(flat_ground()));
    for (size_t i = 0; i < 3; i++) {
        cr_assert_str_eq(reason_of(&made.items[i]), i < 2 ? "invalid" : "");
    }
}

Test(profile_rules, a_step_that_spoils_a_candidate_is_undone) {
    const strew_profile_rule rules[] = {{STREW_RULE_CUSTOM, spoil}, {STREW_RULE_SPACING}};
    strew_profile profile = plain_profile(7);
    const strew_candidates before = apply(&profile, stroke_on(flat_ground()));
    profile.spacing.on = true;
    profile.rules = rules;
    profile.rule_count = COUNT_OF(rules);
    const strew_candidates made = apply(&profile, stroke_on(flat_ground()));
    for (size_t i = 0; i < 6; i++) {
        cr_assert_str_eq(reason_of(&made.items[i]), "invalid");
        cr_assert_arr_eq(&made.items[i], &before.items[i], offsetof(strew_candidate, valid));
    }
    const strew_quat last = made.items[6].rotation;
    cr_assert(made.items[6].valid && fabsf(hypotf(last.y, last.w) - 1) < 1e-6F);
}
