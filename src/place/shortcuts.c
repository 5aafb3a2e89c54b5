// Shortcuts: a factor that is exactly 0 or exactly 1 all over a sub-cell need not be worked out for each candidate.
//
// Whatever is blended between lattice points stays within their range, but for rounding. Each range here is widened by
// more than that, so a shortcut never changes a bit.
#include "field/noise_wide.h"
#include "ground/ground_wide.h"
#include "place/chunk.h"

typedef struct survey {
    strew_range heights, normal_y;
    bool is_all_holes;
} survey;

static strew_range including(strew_range range, float value) {
    return (strew_range){wide_min(value, range.min), wide_max(value, range.max)};
}

static float nearest_to_zero(strew_range range) {
    return wide_min(wide_max(0.0F, range.min), range.max);
}

static survey survey_posts(const strew_relief *relief) {
    const strew_range none = {INFINITY, -INFINITY};
    strew_range heights = none;
    strew_range x = none;
    strew_range z = none;
    float steepest = 0.0F; // as the square of the normal's length in plan
    float post[STREW_POST_ROOM(1)];
    const float *next = relief->prepared;
    for (int64_t row = relief->window.min_z; row < relief->window.max_z; row++) {
        for (int64_t column = relief->window.min_x; column < relief->window.max_x; column++) {
            if (relief->prepared) {
                memcpy(post, next, STREW_POST_FLOATS * sizeof *post);
                next += STREW_POST_FLOATS;
            } else {
                strew_posts_prepare(relief->borrowed, (strew_rect){column, row, column + 1, row + 1}, post);
            }
            const float normal_x = post[STREW_POST_NORMAL_X];
            const float normal_z = post[STREW_POST_NORMAL_Z];
            heights = including(heights, post[STREW_POST_HEIGHT]);
            x = including(x, normal_x);
            z = including(z, normal_z);
            steepest = wide_max(normal_x * normal_x + normal_z * normal_z, steepest);
        }
    }
    const float gentlest = nearest_to_zero(x) * nearest_to_zero(x) + nearest_to_zero(z) * nearest_to_zero(z);
    const float rounding = 4e-6F;
    const float slack = wide_max(fabsf(heights.min), fabsf(heights.max)) * rounding;
    return (survey){
        {heights.min - slack, heights.max + slack},
        {sqrtf(wide_saturate(1.0F - steepest - rounding)), sqrtf(wide_saturate(1.0F - gentlest + rounding))},
        heights.min > heights.max};
}

// Returns false if the band is 0 all over the range.
static bool shorten_band(strew_limits *limits, strew_range values) {
    const strew_verdict verdict = strew_limits_over(limits, values);
    limits->matters = verdict != STREW_ALWAYS_ONE;
    return verdict != STREW_ALWAYS_ZERO;
}

static bool shorten_noise(strew_cover_step *step, strew_rect rect, size_t effort) {
    if (step->noise.scale == 0) {
        return true;
    }
    const strew_range values = strew_octave_over(step->noise, rect, effort);
    if (wide_stretch(values.min, step->noise_range) == 1.0F) {
        step->noise.scale = 0;
    }
    return wide_stretch(values.max, step->noise_range) > 0.0F;
}

static void shorten_painted(strew_cover_plan *cover, strew_rect posts) {
    const strew_samples *samples = &cover->painted->samples;
    const uint8_t first = samples->bytes[posts.min_z * samples->next_row + posts.min_x * samples->next_column];
    for (int64_t row = posts.min_z; row < posts.max_z; row++) {
        for (int64_t column = posts.min_x; column < posts.max_x; column++) {
            if (samples->bytes[row * samples->next_row + column * samples->next_column] != first) {
                return;
            }
        }
    }
    cover->start = wide_stretch(first, cover->painted->range);
    cover->painted = NULL;
}

static void shorten_steps(strew_cover_plan *cover, strew_cover_step *steps, const survey *ground, strew_rect rect,
                          size_t effort) {
    size_t count = 0;
    for (size_t index = 0; index < cover->step_count; index++) {
        strew_cover_step step = steps[index];
        const bool is_known = count == 0 && !cover->painted;
        const bool adds = step.layer == cover->layer;
        if ((is_known && cover->start == 0.0F && !adds) || !shorten_band(&step.slope, ground->normal_y) ||
            !shorten_band(&step.altitude, ground->heights) || !shorten_noise(&step, rect, effort)) {
            continue;
        }
        if (step.strength == 1.0F && !step.slope.matters && !step.altitude.matters && step.noise.scale == 0) {
            cover->painted = NULL;
            cover->start = adds ? 1.0F : 0.0F;
            count = 0;
        } else {
            steps[count++] = step;
        }
    }
    cover->step_count = count;
}

bool strew_take_shortcuts(strew_rules *rules, strew_cover_step *steps, const strew_relief *relief, strew_rect rect,
                          size_t effort) {
    const bool is_affordable = relief->prepared || strew_rect_area(relief->window) <= (double)effort;
    const bool needs_ground = rules->slope.matters || rules->altitude.matters || rules->cover.step_count;
    const survey ground =
        is_affordable && needs_ground ? survey_posts(relief) : (survey){{-FLT_MAX, FLT_MAX}, {0.0F, 1.0F}, false};
    if (ground.is_all_holes || !shorten_band(&rules->slope, ground.normal_y) ||
        !shorten_band(&rules->altitude, ground.heights)) {
        return false;
    }
    strew_cover_plan *cover = &rules->cover;
    if (cover->painted && is_affordable) {
        shorten_painted(cover, relief->window);
    }
    shorten_steps(cover, steps, &ground, rect, effort);
    return cover->painted || cover->step_count || cover->start > 0.0F;
}
