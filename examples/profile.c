// An editor's brush: a profile, with a sampler and a rule of the editor's own.
#include <strew/profile.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CANDIDATES = 400 };

// The sampler: a round brush that fills the area. It gives no height, so the ground finds that.
static const char *round_brush(strew_profile_step_context *context, strew_candidate *candidate) {
    const strew_region area = context->area;
    double x;
    double z;
    do {
        x = strew_pcg32_unit(&context->random) - 0.5;
        z = strew_pcg32_unit(&context->random) - 0.5;
    } while (x * x + z * z >= 0.25);
    candidate->position.x = area.min_x + (0.5 + x) * (area.max_x - area.min_x);
    candidate->position.z = area.min_z + (0.5 + z) * (area.max_z - area.min_z);
    return NULL;
}

// The rule: nothing grows on a path that runs along Z, and what grows beside it is half the size.
static const char *keep_off_path(strew_profile_step_context *context, strew_candidate *candidate) {
    const double *path_x = context->user;
    const double distance = fabs(candidate->position.x - *path_x);
    if (distance < 1) {
        return "path";
    }
    if (distance < 3) {
        const strew_vec3 scale = candidate->scale;
        candidate->scale = (strew_vec3){scale.x / 2, scale.y / 2, scale.z / 2};
    }
    return NULL;
}

static int count_rejected(const strew_candidates *list, const char *reason) {
    int count = 0;
    for (size_t i = 0; i < list->count; i++) {
        count += !list->items[i].valid && strcmp(list->items[i].reason, reason) == 0;
    }
    return count;
}

int main(void) {
    strew_choice bushes[] = {strew_choice_default(), strew_choice_default()};
    bushes[0].weight = 3;
    bushes[0].radius = 0.3F;
    bushes[1].scale = strew_scale_uniform(1.5F, 2);
    bushes[1].radius = 0.5F;

    // The path comes first, so that the spacing sees the smaller sizes.
    double path_x = 12;
    const strew_profile_rule rules[] = {{STREW_RULE_CUSTOM, keep_off_path, &path_x}, {STREW_RULE_SPACING, NULL, NULL}};
    strew_profile profile = strew_profile_default();
    profile.entries = bushes;
    profile.entry_count = 2;
    profile.count = CANDIDATES;
    profile.spacing = (strew_spacing_rule){.on = true, .distance = 0.5F};
    profile.rules = rules;
    profile.rule_count = 2;

    strew_error error;
    strew_ground *ground;
    strew_status status = strew_flat_ground_create(0, NULL, &ground, &error);
    static strew_candidate items[CANDIDATES];
    strew_candidates list = {.capacity = CANDIDATES, .items = items};
    if (status == STREW_OK) {
        strew_stroke stroke = strew_stroke_default();
        stroke.area = (strew_region){0, 0, 20, 20};
        stroke.sampler = (strew_sampler){.ground = ground, .step = round_brush};
        status = strew_profile_apply(&profile, &stroke, &list, &error);
        strew_ground_destroy(ground);
    }
    if (status != STREW_OK) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }

    // An editor would draw the valid ones, and a coloured dot for each of the rest.
    printf("%zu bushes, %d on the path, %d too close\n", list.valid_count, count_rejected(&list, "path"),
           count_rejected(&list, "spacing"));
    return EXIT_SUCCESS;
}
