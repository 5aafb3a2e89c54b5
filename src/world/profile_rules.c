// A profile's rules, and the caller's steps, on one candidate at a time.
#include "world/profile.h"

#include "base/check.h"
#include "field/band_wide.h"
#include "geometry/body.h"
#include "place/stance_wide.h"

// Makes a length of 1, and leaves the bits alone if they have it already. False if there is no length to scale.
static bool normalise(float *const *parts, size_t count) {
    double square = 0.0;
    for (size_t part = 0; part < count; part++) {
        square += (double)*parts[part] * (double)*parts[part];
    }
    if (!(square > 0.0 && square <= DBL_MAX)) {
        return false;
    }
    for (size_t part = 0; part < count && fabs(square - 1.0) > 1e-6; part++) {
        *parts[part] = (float)((double)*parts[part] / sqrt(square));
    }
    return true;
}

static bool make_sound(strew_candidate *candidate, size_t entry_count) {
    strew_vec3 *normal = &candidate->normal;
    strew_quat *rotation = &candidate->rotation;
    const strew_vec3 scale = candidate->scale;
    return strew_in_world(candidate->position.x, candidate->position.z) &&
           fabs(candidate->position.y) <= STREW_WORLD_LIMIT && fabsf(scale.x) <= FLT_MAX && fabsf(scale.y) <= FLT_MAX &&
           fabsf(scale.z) <= FLT_MAX && candidate->entry < entry_count &&
           normalise((float *const[]){&normal->x, &normal->y, &normal->z}, 3) &&
           normalise((float *const[]){&rotation->x, &rotation->y, &rotation->z, &rotation->w}, 4);
}

const char *strew_take_step(strew_profile_step *step, strew_profile_step_context *context, size_t entry_count,
                            strew_candidate *candidate) {
    strew_candidate changed = *candidate;
    const char *reason = step(context, &changed);
    // A step that marks its candidate by hand means to reject it, so that must not pass in silence.
    if (!changed.valid || changed.reason || !make_sound(&changed, entry_count)) {
        return reason ? reason : "invalid";
    }
    changed.id = candidate->id;
    *candidate = changed;
    return reason;
}

static strew_disc disc_of(const strew_profile *profile, const strew_candidate *candidate) {
    const double scale =
        (double)wide_size_in_plan((wide_vec3){candidate->scale.x, candidate->scale.y, candidate->scale.z});
    const double radius = (double)profile->entries[candidate->entry].radius * scale;
    return (strew_disc){candidate->position.x, candidate->position.z, (double)profile->spacing.distance / 2 + radius};
}

static bool collides(const strew_profile *profile, strew_candidate candidate) {
    const strew_collision_rule *rule = &profile->collision;
    const strew_bounds bounds = rule->bounds
                                    ? rule->bounds[candidate.entry]
                                    : strew_world_model(rule->world, profile->entries[candidate.entry].model)->bounds;
    const strew_instances alone = {.positions = &(strew_vec3){.y = (float)candidate.position.y},
                                   .rotations = &candidate.rotation,
                                   .scales = &candidate.scale,
                                   .count = 1,
                                   .origin = {candidate.position.x, candidate.position.z}};
    const strew_body body = strew_body_of(rule->collider, bounds, &alone, 0);
    return strew_obstacles_overlap(rule->obstacles, &body);
}

// As in a layer, each band multiplies the weight, and a candidate is out once that is below its keep draw.
static bool falls_short(const strew_limits *limits, float value, uint64_t id, float *weight) {
    *weight *= wide_band(limits, value, limits->needs_degrees ? wide_slope_degrees(value) : value);
    return *weight < 1.0F - wide_draw((wide_id){(uint32_t)id, (uint32_t)(id >> 32)}, FOR_KEEP);
}

static const char *reason_if(bool is_out, strew_reason reason) {
    return is_out ? strew_reason_name(reason) : NULL;
}

static const char *run_rule(strew_referee *referee, const strew_profile_rule *rule, strew_candidate *candidate,
                            float *weight) {
    const strew_profile *profile = referee->profile;
    switch (rule->kind) {
    case STREW_RULE_SLOPE:
        return reason_if(
            falls_short(&referee->slope, wide_max(wide_min(candidate->normal.y, 1.0F), -1.0F), candidate->id, weight),
            STREW_REASON_SLOPE);
    case STREW_RULE_HEIGHT:
        return reason_if(falls_short(&referee->height, (float)(candidate->position.y - (double)profile->pose.offset),
                                     candidate->id, weight),
                         STREW_REASON_ALTITUDE);
    case STREW_RULE_SPACING:
        return reason_if(strew_discs_overlap(&referee->accepted, disc_of(profile, candidate)), STREW_REASON_SPACING);
    case STREW_RULE_COLLISION:
        return reason_if(collides(profile, *candidate), STREW_REASON_OBSTACLE);
    default:
        referee->context.user = rule->user;
        return strew_take_step(rule->step, &referee->context, profile->entry_count, candidate);
    }
}

const char *strew_referee_judge(strew_referee *referee, strew_candidate *candidate) {
    const strew_profile *profile = referee->profile;
    float weight = 1.0F;
    for (size_t index = 0; index < profile->rule_count; index++) {
        const strew_profile_rule *rule = &profile->rules[index];
        const char *reason =
            strew_profile_runs(profile, rule->kind) ? run_rule(referee, rule, candidate, &weight) : NULL;
        if (reason) {
            return reason;
        }
    }
    if (profile->spacing.on) {
        strew_discs_add(&referee->accepted, disc_of(profile, candidate));
    }
    return NULL;
}
