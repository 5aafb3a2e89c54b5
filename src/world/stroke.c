// Applying a profile: the stages, arranged around the caller's list of candidates, a block at a time.
#include "base/check.h"
#include "base/memory.h"
#include "place/attempts.h"
#include "place/seed.h"
#include "world/profile.h"

// A candidate's sampler and its rules have a stream each.
enum { SAMPLER_STREAM = 1, RULE_STREAM };

typedef struct job {
    const strew_stroke *stroke;
    const strew_kernels *kernels;
    strew_attempts attempts;
    strew_plan plan; // it has no rules: those run afterwards, in the caller's order
    strew_referee referee;

    // Of the block in hand.
    strew_word words[STREW_ATTEMPT_BLOCK * STREW_COLUMNS];
    strew_quat rotations[STREW_ATTEMPT_BLOCK];
    strew_vec3 scales[STREW_ATTEMPT_BLOCK];
    strew_word table[]; // of the entries
} job;

static strew_profile_step_context *context_for(job *work, const strew_candidate *candidate, uint64_t stream) {
    strew_profile_step_context *context = &work->referee.context;
    context->index = (size_t)(candidate - context->earlier);
    context->random = strew_pcg32_make(strew_hash(candidate->id, stream), stream);
    return context;
}

static void sample(job *work, strew_candidate *candidate) {
    const strew_attempt attempt = strew_attempts_next(&work->attempts);
    *candidate = (strew_candidate){.id = attempt.id,
                                   .position.x = strew_metres(work->attempts.origin.x + attempt.x),
                                   .position.z = strew_metres(work->attempts.origin.z + attempt.z),
                                   .normal = {.y = 1.0F},
                                   .rotation = {.w = 1.0F},
                                   .scale = {1.0F, 1.0F, 1.0F},
                                   .valid = true};
    const strew_sampler *sampler = &work->stroke->sampler;
    if (!sampler->step) {
        return;
    }
    strew_profile_step_context *context = context_for(work, candidate, SAMPLER_STREAM);
    context->user = sampler->user;
    candidate->reason = strew_take_step(sampler->step, context, work->referee.profile->entry_count, candidate);
    const strew_region area = work->stroke->area;
    if (!candidate->reason && !(candidate->position.x >= area.min_x && candidate->position.x < area.max_x &&
                                candidate->position.z >= area.min_z && candidate->position.z < area.max_z)) {
        candidate->reason = strew_reason_name(STREW_REASON_INSIDE);
    }
}

// The tick at or before a place in the area, unless that is before the area.
static int64_t tick_of(double metres, double area_min) {
    return strew_greater(-strew_ticks_up(-metres), strew_ticks_up(area_min));
}

static strew_point point_of(const strew_candidate *candidate, strew_region area) {
    return (strew_point){tick_of(candidate->position.x, area.min_x), tick_of(candidate->position.z, area.min_z)};
}

static bool has_id(strew_block block, size_t at, uint64_t id) {
    return at < block.count && strew_column(block, STREW_ID_LOW)[at].bits == (uint32_t)id &&
           strew_column(block, STREW_ID_HIGH)[at].bits == id >> 32;
}

// The sieve keeps the candidates' order, so one that is not the next to come out of it found no ground.
static void land(job *work, strew_candidate *candidates, size_t count) {
    work->plan.seeds_bring_surface = false;
    strew_sieve sieve = strew_attempts_sieve(&work->attempts, &work->plan, work->words);
    for (strew_candidate *candidate = candidates; candidate < candidates + count; candidate++) {
        if (!candidate->reason) {
            const strew_seed seed = {
                .at = point_of(candidate, work->stroke->area), .id = candidate->id, .rejected = STREW_REASON_COUNT};
            strew_sow_seed(work->kernels, &sieve, &seed);
            candidate->position.x = strew_metres(seed.at.x);
            candidate->position.z = strew_metres(seed.at.z);
        }
    }
    work->kernels->sift(&sieve);
    const strew_block kept = sieve.kept;
    size_t at = 0;
    for (strew_candidate *candidate = candidates; candidate < candidates + count; candidate++) {
        if (has_id(kept, at, candidate->id)) {
            candidate->position.y = (double)strew_column(kept, STREW_HEIGHT)[at].real;
            candidate->normal =
                (strew_vec3){strew_column(kept, STREW_NORMAL_X)[at].real, strew_column(kept, STREW_NORMAL_Y)[at].real,
                             strew_column(kept, STREW_NORMAL_Z)[at].real};
            at++;
        } else if (!candidate->reason) {
            candidate->reason = strew_reason_name(STREW_REASON_HOLE);
        }
    }
}

// The rejected are posed too, for previews. A pose does not depend on the place, so all are sown at one point.
static void pose(job *work, strew_candidate *candidates, size_t count) {
    work->plan.seeds_bring_surface = true;
    strew_sieve sieve = strew_attempts_sieve(&(strew_attempts){.window = {0, 0, 1, 1}}, &work->plan, work->words);
    for (size_t at = 0; at < count; at++) {
        const strew_seed seed = {
            .id = candidates[at].id, .normal = candidates[at].normal, .rejected = STREW_REASON_COUNT};
        strew_sow_seed(work->kernels, &sieve, &seed);
    }
    work->kernels->sift(&sieve);
    const strew_block kept = sieve.kept;
    const strew_instances columns = {.rotations = work->rotations, .scales = work->scales};
    work->kernels->pose(&work->plan, &kept, 0, count, &columns, 0);
    const strew_profile *profile = work->referee.profile;
    for (size_t at = 0; at < count; at++) {
        candidates[at].position.y += (double)profile->pose.offset;
        candidates[at].rotation = work->rotations[at];
        candidates[at].scale = work->scales[at];
        candidates[at].entry = profile->entry_count > 1 ? strew_column(kept, STREW_CHOICE)[at].bits : 0;
    }
}

// Returns how many are valid.
static size_t fill_block(job *work, strew_candidate *candidates, size_t count) {
    for (size_t at = 0; at < count; at++) {
        sample(work, &candidates[at]);
    }
    if (work->stroke->sampler.ground) {
        land(work, candidates, count);
    }
    pose(work, candidates, count);
    size_t valid_count = 0;
    for (strew_candidate *candidate = candidates; candidate < candidates + count; candidate++) {
        if (!candidate->reason) {
            (void)context_for(work, candidate, RULE_STREAM);
            candidate->reason = strew_referee_judge(&work->referee, candidate);
        }
        candidate->valid = !candidate->reason;
        valid_count += candidate->valid;
    }
    return valid_count;
}

static strew_status fill(job *work, strew_candidates *list, strew_error *error) {
    const strew_stroke *stroke = work->stroke;
    const size_t count = work->referee.context.count;
    STREW_TRY(strew_attempts_start("the area", stroke->area, stroke->sampler.ground, NULL, stroke->seed,
                                   &work->attempts, error));
    if (work->referee.profile->spacing.on) {
        STREW_TRY(strew_discs_start(&work->referee.accepted, (uint32_t)count, &stroke->allocator, error));
    }
    list->count = count;
    list->valid_count = 0;
    for (size_t done = 0; done < count; done += STREW_ATTEMPT_BLOCK) {
        list->valid_count += fill_block(work, list->items + done,
                                        count - done < STREW_ATTEMPT_BLOCK ? count - done : STREW_ATTEMPT_BLOCK);
    }
    return STREW_OK;
}

static strew_status apply(const strew_profile *profile, const strew_stroke *stroke, strew_candidates *list,
                          strew_error *error) {
    size_t count = 0;
    STREW_TRY(strew_profile_check(profile, stroke->area, &count, error));
    STREW_TRY(strew_isa_check(stroke->isa, error));
    if (!stroke->sampler.ground && !stroke->sampler.step) {
        return strew_fail(error, STREW_INVALID, "the sampler has neither a ground nor a step");
    }
    if (count > list->capacity) {
        return strew_fail(error, STREW_TOO_LARGE, "there are %u candidates, but the list has room for %u",
                          (unsigned)count, (unsigned)list->capacity);
    }
    const size_t size = sizeof(job) + strew_choice_table_size(profile->entry_count) * sizeof(strew_word);
    job *work = strew_allocate(&stroke->allocator, 1, size);
    if (!work) {
        return strew_out_of_memory(error);
    }
    memset(work, 0, size);
    const strew_habitat anywhere = strew_habitat_default();
    work->stroke = stroke;
    work->kernels = strew_kernels_for(stroke->isa);
    work->plan.relief = stroke->sampler.ground ? &stroke->sampler.ground->relief : NULL;
    work->plan.rules = strew_rules_make(&anywhere, stroke->seed);
    work->plan.posing = strew_posing_make(&profile->pose, profile->entries, profile->entry_count, work->table);
    work->plan.posing.may_overhang = !stroke->sampler.ground;
    work->referee = (strew_referee){
        .profile = profile,
        .slope = strew_slope_limits(profile->slope.on ? profile->slope.band : strew_band_default()),
        .height = strew_altitude_limits(profile->height.band),
        .context = {.area = stroke->area, .count = count, .earlier = list->items},
    };
    const strew_status status = fill(work, list, error);
    strew_discs_release(&work->referee.accepted, &stroke->allocator);
    strew_release(&stroke->allocator, work);
    return status;
}

strew_status strew_profile_apply(const strew_profile *profile, const strew_stroke *stroke, strew_candidates *candidates,
                                 strew_error *error) {
    const strew_float_mode host = strew_float_mode_enter();
    const strew_status status = apply(profile, stroke, candidates, error);
    strew_float_mode_leave(host);
    return status;
}
