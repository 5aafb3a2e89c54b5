// Quick scatter: the stages, arranged on the stack around a stream of attempts.
#include "place/quick.h"

#include "base/check.h"
#include "ground/drape.h"
#include "place/block_wide.h"

static size_t fewer(size_t a, size_t b) {
    return a < b ? a : b;
}

static void sow(strew_attempts *attempts, size_t count, strew_sieve *sieve) {
    // In copies, which the compiler can keep in registers while the columns are written.
    strew_attempts stream = *attempts;
    const strew_block block = {.words = sieve->sown.words, .capacity = STREW_ATTEMPT_BLOCK};
    for (size_t at = 0; at < count; at++) {
        const strew_attempt attempt = strew_attempts_next(&stream);
        const wide_id id = {(uint32_t)attempt.id, (uint32_t)(attempt.id >> 32)};
        strew_column(block, STREW_X)[at].whole = attempt.x;
        strew_column(block, STREW_Z)[at].whole = attempt.z;
        strew_column(block, STREW_ID_LOW)[at].bits = id.low;
        strew_column(block, STREW_ID_HIGH)[at].bits = id.high;
        strew_column(block, STREW_RANK)[at].real = wide_draw(id, FOR_RANK);
    }
    attempts->random = stream.random;
    sieve->sown.count = count;
}

// Takes the place of sifting for a curve: moves the sown candidates to their stations, from `first` on, and keeps them
// all.
static void line_up(const strew_quick_job *given, size_t first, strew_sieve *sieve) {
    const strew_curve *curve = given->curve;
    const strew_block block = sieve->sown;
    const size_t gaps = curve->closed || given->count == 1 ? given->count : given->count - 1;
    const double length = strew_curve_length(curve);
    const strew_knot *knot = strew_curve_search(curve, (double)first / (double)gaps * length);
    for (size_t at = 0; at < block.count; at++) {
        const strew_curve_place place = strew_curve_walk(curve, knot, (double)(first + at) / (double)gaps * length);
        knot = place.knot;
        strew_axes axes = strew_curve_axes(place);
        const double aside = (2.0F * wide_draw(wide_get_id(block, at), FOR_JITTER_ACROSS) - 1.0F) * given->jitter;
        strew_vector position = strew_vector_add(strew_curve_position(place), strew_vector_scale(axes.binormal, aside));

        // The ground is asked at a tick that a float holds, which is where the instance will be.
        const strew_point point = strew_nearest_point(position.x, position.z);
        strew_column(block, STREW_X)[at].whole = (int32_t)(float)(point.x - block.origin.x);
        strew_column(block, STREW_Z)[at].whole = (int32_t)(float)(point.z - block.origin.z);
        if (curve->draped) {
            const strew_point held = strew_block_point(block, at);
            position = (strew_vector){strew_metres(held.x), 0.0, strew_metres(held.z)};
            strew_drape(given->ground, &position, &axes);
        }
        strew_column(block, STREW_HEIGHT)[at].real = (float)position.y;
        const strew_quat frame = strew_rotation_to(axes.tangent, axes.normal);
        wide_put_4(block, STREW_FRAME, at, (wide_quat){frame.x, frame.y, frame.z, frame.w});
    }
    sieve->kept.count = block.count;
}

void strew_quick_place(const strew_quick_job *given, strew_attempts *attempts, const strew_kernels *kernels,
                       strew_quick_taker *take, void *target) {
    strew_habitat habitat = strew_habitat_default();
    habitat.slope_degrees.max = given->max_slope_degrees;
    const strew_choice choice = strew_choice_default();
    strew_word table[STREW_CHOICE_COLUMNS];
    strew_plan plan = {.relief = given->curve ? NULL : &given->ground->relief,
                       .rules = strew_rules_make(&habitat, given->seed),
                       .posing = strew_posing_make(&given->pose, &choice, 1, table)};
    plan.posing.has_frame = given->curve != NULL;
    _Alignas(64) strew_word words[STREW_ATTEMPT_BLOCK * (STREW_FRAME + 4)] = {{0}};
    strew_sieve sieve = strew_attempts_sieve(attempts, &plan, words);
    bool wants_more = true;
    for (size_t done = 0; done < given->count && wants_more; done += STREW_ATTEMPT_BLOCK) {
        sow(attempts, fewer(given->count - done, STREW_ATTEMPT_BLOCK), &sieve);
        if (given->curve) {
            line_up(given, done, &sieve);
        } else {
            sieve.kept.count = 0;
            kernels->sift(&sieve);
        }
        wants_more = take(target, kernels, &plan, &sieve.kept);
    }
}

strew_status strew_quick_start(const strew_quick_job *given, const strew_point *origin, strew_attempts *attempts,
                               strew_error *error) {
    STREW_TRY(strew_check_count("attempts", given->count, STREW_MAX_ATTEMPTS, error));
    STREW_TRY(strew_pose_check(&given->pose, error));
    STREW_TRY(strew_check_number("the steepest slope", (double)given->max_slope_degrees, 0.0, 180.0, error));
    if (!given->curve) {
        return strew_attempts_start("the rectangle", given->rectangle, given->ground, origin, given->seed, attempts,
                                    error);
    }
    STREW_TRY(strew_check_number("the jitter", (double)given->jitter, 0.0, STREW_MAX_LENGTH, error));
    const strew_region box = strew_curve_region(given->curve);
    const double margin = given->jitter;
    return strew_attempts_start(
        "the box around the curve",
        (strew_region){box.min_x - margin, box.min_z - margin, box.max_x + margin, box.max_z + margin}, NULL, origin,
        given->seed, attempts, error);
}

strew_quick_job strew_quick_on_surface_full(const strew_ground *ground, strew_region rectangle, size_t count,
                                            strew_range scale, float max_slope_degrees, float align, uint64_t seed) {
    strew_quick_job given = {ground, rectangle, count, strew_pose_default(), max_slope_degrees, seed, NULL, 0.0F};
    given.pose.scale = strew_scale_uniform(scale.min, scale.max);
    given.pose.align = align;
    return given;
}

strew_quick_job strew_quick_on_surface(const strew_ground *ground, strew_region rectangle, size_t count,
                                       uint64_t seed) {
    return strew_quick_on_surface_full(ground, rectangle, count, (strew_range){0.8F, 1.2F}, 180.0F, 0.25F, seed);
}

strew_quick_job strew_quick_along_curve(const strew_curve *curve, const strew_ground *ground, size_t count,
                                        float jitter, strew_range scale, uint64_t seed) {
    strew_quick_job given = {
        .ground = ground, .count = count, .pose = strew_pose_default(), .seed = seed, .curve = curve, .jitter = jitter};
    given.pose.scale = strew_scale_uniform(scale.min, scale.max);
    return given;
}

// ---- Into the caller's columns

static bool fill_columns(void *target, const strew_kernels *kernels, const strew_plan *plan, const strew_block *kept) {
    strew_instances *instances = target;
    const size_t count = fewer(kept->count, instances->capacity - instances->count);
    kernels->pose(plan, kept, 0, count, instances, instances->count);
    instances->count += count;
    return instances->count < instances->capacity;
}

// The origin of the instances that are there already.
static strew_status find_origin(const strew_instances *instances, strew_point *origin, strew_error *error) {
    const double x = instances->origin.x;
    const double z = instances->origin.z;
    if (strew_in_world(x, z)) {
        *origin = strew_nearest_point(x, z);
        if (strew_metres(origin->x) == x && strew_metres(origin->z) == z) {
            return STREW_OK;
        }
    }
    return strew_fail(error, STREW_INVALID, "the instances' origin, (%.17g, %.17g), is not on the world's ticks", x, z);
}

static strew_status scatter(const strew_quick_job *given, strew_instances *instances, strew_error *error) {
    STREW_TRY(strew_check_count("instances", instances->count, instances->capacity, error));
    strew_point origin = {0};
    if (instances->count) {
        STREW_TRY(find_origin(instances, &origin, error));
    }
    strew_attempts attempts;
    STREW_TRY(strew_quick_start(given, instances->count ? &origin : NULL, &attempts, error));
    instances->origin = (strew_xz){strew_metres(attempts.origin.x), strew_metres(attempts.origin.z)};
    if (strew_quick_may_place(given, &attempts) && instances->count < instances->capacity) {
        strew_quick_place(given, &attempts, strew_kernels_for(STREW_ISA_BEST), fill_columns, instances);
    }
    return STREW_OK;
}

static size_t count_added(strew_quick_job given, strew_instances *instances, strew_error *error) {
    const size_t before = instances->count;
    const strew_float_mode host = strew_float_mode_enter();
    (void)scatter(&given, instances, error);
    strew_float_mode_leave(host);
    return instances->count - before;
}

size_t strew_scatter_on_surface(const strew_ground *ground, strew_region rectangle, size_t count, uint64_t seed,
                                strew_instances *instances, strew_error *error) {
    return count_added(strew_quick_on_surface(ground, rectangle, count, seed), instances, error);
}

size_t strew_scatter_on_surface_full(const strew_ground *ground, strew_region rectangle, size_t count,
                                     strew_range scale, float max_slope_degrees, float align, uint64_t seed,
                                     strew_instances *instances, strew_error *error) {
    return count_added(strew_quick_on_surface_full(ground, rectangle, count, scale, max_slope_degrees, align, seed),
                       instances, error);
}

size_t strew_scatter_along_curve(const strew_curve *curve, const strew_ground *ground, size_t count, float jitter,
                                 strew_range scale, uint64_t seed, strew_instances *instances, strew_error *error) {
    return count_added(strew_quick_along_curve(curve, ground, count, jitter, scale, seed), instances, error);
}
