// Making and checking profiles.
#include "world/profile.h"

#include "base/check.h"
#include "base/trig.h"
#include "place/attempts.h"
#include "world/world.h"

strew_profile strew_profile_default(void) {
    static const strew_profile_rule order[] = {{.kind = STREW_RULE_SLOPE},
                                               {.kind = STREW_RULE_HEIGHT},
                                               {.kind = STREW_RULE_SPACING},
                                               {.kind = STREW_RULE_COLLISION}};
    return (strew_profile){.pose = strew_pose_default(),
                           .slope.band = strew_band_default(),
                           .height.band = strew_band_default(),
                           .rules = order,
                           .rule_count = STREW_COUNT_OF(order)};
}

strew_stroke strew_stroke_default(void) {
    return (strew_stroke){0};
}

static double mean_scale_in_plan(const strew_scale *scale) {
    const double x = fabs((double)scale->min.x + (double)scale->max.x);
    const double z = fabs((double)scale->min.z + (double)scale->max.z);
    return (x > z ? x : z) / 2;
}

static double mean_room(const strew_layer_def *def) {
    double weights = 0.0;
    double radii = 0.0;
    for (size_t index = 0; index < def->choice_count; index++) {
        const strew_choice *choice = &def->choices[index];
        weights += (double)choice->weight;
        radii += (double)choice->weight * (double)choice->radius * mean_scale_in_plan(&choice->scale);
    }
    return (double)def->spacing / 2 + radii / weights * mean_scale_in_plan(&def->pose.scale);
}

// The mean number of candidates that it takes to accept each disc, until so much of the plane is covered. Discs that
// are dropped at random jam at 0.547 of it, and the polynomial is the chance that one fits on the way. Against a
// simulation it is within 1% up to a cover of 0.3. At 0.48 it is 22% low, which by then costs only 1% of the discs.
static double candidates_for_each(double covered) {
    enum { STEPS = 64 };
    const double full = covered < 0.5 ? covered / 0.547 : 0.5 / 0.547;
    double sum = 0.0;
    for (int step = 0; step < STEPS; step++) {
        const double x = full * (step + 0.5) / STEPS;
        sum += 1.0 / ((1 - x) * (1 - x) * (1 - x) * (1 + x * (0.812 + x * (0.4258 + x * 0.0716))));
    }
    return sum / STEPS;
}

strew_status strew_profile_from_layer(const strew_world *world, uint32_t layer, strew_profile *profile,
                                      strew_error *error) {
    STREW_TRY(strew_layer_index_check(world, layer, error));
    const strew_layer_def *def = strew_world_layer(world, layer);
    const strew_float_mode host = strew_float_mode_enter();
    const double density = strew_world_density(world, layer);
    const double room = mean_room(def);
    const strew_habitat *habitat = &def->habitat;
    *profile = strew_profile_default();
    profile->entries = def->choices;
    profile->entry_count = def->choice_count;
    profile->density = density * candidates_for_each(density * STREW_PI * room * room);
    profile->pose = def->pose;
    profile->slope = (strew_band_rule){strew_slope_limits(habitat->slope_degrees).matters, habitat->slope_degrees};
    profile->height = (strew_band_rule){strew_altitude_limits(habitat->altitude).matters, habitat->altitude};
    profile->spacing = (strew_spacing_rule){room > 0.0, def->spacing};
    profile->collision = (strew_collision_rule){
        .on = def->obstacles != NULL, .obstacles = def->obstacles, .collider = def->collider, .world = world};
    strew_float_mode_leave(host);
    return STREW_OK;
}

bool strew_profile_runs(const strew_profile *profile, strew_rule_kind kind) {
    const bool on[] = {[STREW_RULE_SLOPE] = profile->slope.on,
                       [STREW_RULE_HEIGHT] = profile->height.on,
                       [STREW_RULE_SPACING] = profile->spacing.on,
                       [STREW_RULE_COLLISION] = profile->collision.on,
                       [STREW_RULE_CUSTOM] = true};
    return on[kind];
}

static strew_status check_order(const strew_profile *profile, strew_error *error) {
    bool is_named[STREW_RULE_CUSTOM + 1] = {false};
    for (size_t index = 0; index < profile->rule_count; index++) {
        const strew_profile_rule *rule = &profile->rules[index];
        STREW_TRY(strew_check_number("a rule's kind", rule->kind, 0, STREW_RULE_CUSTOM, error));
        if (rule->kind == STREW_RULE_CUSTOM && !rule->step) {
            return strew_fail(error, STREW_INVALID, "rule %u is custom, but has no step", (unsigned)index);
        }
        is_named[rule->kind] = true;
    }
    static const char names[STREW_RULE_CUSTOM][10] = {"slope", "height", "spacing", "collision"};
    for (int kind = 0; kind < STREW_RULE_CUSTOM; kind++) {
        if (strew_profile_runs(profile, (strew_rule_kind)kind) && !is_named[kind]) {
            return strew_fail(error, STREW_INVALID, "the %s rule is on, but is not among the rules", names[kind]);
        }
    }
    return STREW_OK;
}

static strew_status check_collision(const strew_profile *profile, strew_error *error) {
    const strew_collision_rule *rule = &profile->collision;
    if (!rule->obstacles) {
        return strew_fail(error, STREW_INVALID, "the collision rule is on, but has no obstacles");
    }
    STREW_TRY(strew_check_number("the collider", rule->collider, 0, STREW_COLLIDER_SPHERE, error));
    for (size_t index = 0; index < profile->entry_count; index++) {
        if (rule->bounds) {
            STREW_TRY(strew_check_bounds("a side of an entry's bounds", rule->bounds[index], error));
        } else if (!rule->world || !strew_world_model(rule->world, profile->entries[index].model)) {
            return strew_fail(error, STREW_INVALID, "the collision rule has no bounds for entry %u", (unsigned)index);
        }
    }
    return STREW_OK;
}

static strew_status check_rules(const strew_profile *profile, strew_error *error) {
    if (profile->slope.on) {
        STREW_TRY(strew_band_check("the slope", profile->slope.band, error));
    }
    if (profile->height.on) {
        STREW_TRY(strew_band_check("the height", profile->height.band, error));
    }
    if (profile->spacing.on) {
        STREW_TRY(strew_check_number("the spacing", (double)profile->spacing.distance, 0.0, STREW_MAX_SPACING, error));
    }
    if (profile->collision.on) {
        STREW_TRY(check_collision(profile, error));
    }
    return check_order(profile, error);
}

static strew_status check_entries(const strew_profile *profile, strew_error *error) {
    STREW_TRY(strew_choices_check("entries", profile->entries, profile->entry_count, error));
    for (size_t index = 0; index < profile->entry_count; index++) {
        const double radius = (double)profile->entries[index].radius;
        STREW_TRY(strew_check_number("an entry's radius", radius, 0.0, STREW_MAX_SPACING, error));
    }
    return STREW_OK;
}

static strew_status count_candidates(const strew_profile *profile, strew_region area, size_t *count,
                                     strew_error *error) {
    STREW_TRY(strew_attempts_check("the area", area, error));
    double wanted = (double)profile->count;
    if (profile->count == 0) {
        STREW_TRY(strew_check_number("the density", profile->density, 0.0, FLT_MAX, error));
        wanted = floor(profile->density * (area.max_x - area.min_x) * (area.max_z - area.min_z) + 0.5);
    }
    if (wanted > STREW_MAX_PROFILE_CANDIDATES) {
        return strew_fail(error, STREW_TOO_LARGE, "%.9g candidates are past the limit of %d", wanted,
                          STREW_MAX_PROFILE_CANDIDATES);
    }
    *count = strew_rect_is_empty(strew_rect_of(area)) ? 0 : (size_t)wanted;
    return STREW_OK;
}

size_t strew_profile_count(const strew_profile *profile, strew_region area) {
    size_t count = 0;
    const strew_float_mode host = strew_float_mode_enter();
    (void)count_candidates(profile, area, &count, NULL);
    strew_float_mode_leave(host);
    return count;
}

strew_status strew_profile_check(const strew_profile *profile, strew_region area, size_t *count, strew_error *error) {
    STREW_TRY(check_entries(profile, error));
    STREW_TRY(strew_pose_check(&profile->pose, error));
    STREW_TRY(check_rules(profile, error));
    return count_candidates(profile, area, count, error);
}
