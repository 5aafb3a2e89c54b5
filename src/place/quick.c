// Quick scatter: the stages, arranged on the stack around a stream of attempts.
#include <strew/quick.h>

#include "base/check.h"
#include "place/attempts.h"
#include "place/block_wide.h"

// What one call was given.
typedef struct job {
    const strew_ground *ground;
    strew_region rectangle;
    size_t count;
    strew_pose pose;
    float max_slope_degrees;
    uint64_t seed;
} job;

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

static void place(const job *given, strew_attempts *attempts, strew_instances *instances) {
    strew_habitat habitat = strew_habitat_default();
    habitat.slope_degrees.max = given->max_slope_degrees;
    const strew_choice choice = strew_choice_default();
    strew_word table[STREW_CHOICE_COLUMNS];
    const strew_plan plan = {.relief = &given->ground->relief,
                             .rules = strew_rules_make(&habitat, given->seed),
                             .posing = strew_posing_make(&given->pose, &choice, 1, table)};
    _Alignas(64) strew_word words[STREW_ATTEMPT_BLOCK * STREW_COLUMNS] = {{0}};
    strew_sieve sieve = strew_attempts_sieve(attempts, &plan, words);
    const strew_kernels *kernels = strew_kernels_for(STREW_ISA_BEST);
    for (size_t done = 0; done < given->count && instances->count < instances->capacity; done += STREW_ATTEMPT_BLOCK) {
        sow(attempts, given->count - done < STREW_ATTEMPT_BLOCK ? given->count - done : STREW_ATTEMPT_BLOCK, &sieve);
        sieve.kept.count = 0;
        kernels->sift(&sieve);
        const size_t room = instances->capacity - instances->count;
        const size_t count = sieve.kept.count < room ? sieve.kept.count : room;
        kernels->pose(&plan, &sieve.kept, 0, count, instances, instances->count);
        instances->count += count;
    }
}

// The origin of the instances that are there already.
static strew_status find_origin(const strew_instances *instances, strew_point *origin, strew_error *error) {
    const double x = instances->origin_x;
    const double z = instances->origin_z;
    if (strew_in_world(x, z)) {
        *origin = strew_nearest_point(x, z);
        if (strew_metres(origin->x) == x && strew_metres(origin->z) == z) {
            return STREW_OK;
        }
    }
    return strew_fail(error, STREW_INVALID, "the instances' origin, (%.17g, %.17g), is not on the world's ticks", x, z);
}

static strew_status scatter(const job *given, strew_instances *instances, strew_error *error) {
    STREW_TRY(strew_check_count("attempts", given->count, STREW_MAX_ATTEMPTS, error));
    STREW_TRY(strew_pose_check(&given->pose, error));
    STREW_TRY(strew_check_number("the steepest slope", (double)given->max_slope_degrees, 0.0, 180.0, error));
    STREW_TRY(strew_check_count("instances", instances->count, instances->capacity, error));
    strew_point origin = {0};
    if (instances->count) {
        STREW_TRY(find_origin(instances, &origin, error));
    }
    strew_attempts attempts;
    STREW_TRY(strew_attempts_start("the rectangle", given->rectangle, given->ground, instances->count ? &origin : NULL,
                                   given->seed, &attempts, error));
    instances->origin_x = strew_metres(attempts.origin.x);
    instances->origin_z = strew_metres(attempts.origin.z);
    if (!strew_rect_is_empty(attempts.window)) {
        place(given, &attempts, instances);
    }
    return STREW_OK;
}

size_t strew_scatter_on_surface_full(const strew_ground *ground, strew_region rectangle, size_t count,
                                     strew_range scale, float max_slope_degrees, float align, uint64_t seed,
                                     strew_instances *instances, strew_error *error) {
    job given = {ground, rectangle, count, strew_pose_default(), max_slope_degrees, seed};
    given.pose.scale = strew_scale_uniform(scale.min, scale.max);
    given.pose.align = align;
    const size_t before = instances->count;
    const strew_float_mode host = strew_float_mode_enter();
    (void)scatter(&given, instances, error);
    strew_float_mode_leave(host);
    return instances->count - before;
}

size_t strew_scatter_on_surface(const strew_ground *ground, strew_region rectangle, size_t count, uint64_t seed,
                                strew_instances *instances, strew_error *error) {
    return strew_scatter_on_surface_full(ground, rectangle, count, (strew_range){0.8F, 1.2F}, 180.0F, 0.25F, seed,
                                         instances, error);
}
