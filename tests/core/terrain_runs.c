// The terrain calls run on any thread, with no allocation, in 16 KB of stack.
#include "chunks.h"

#include <pthread.h>
#include <stdlib.h>

// The linker sends this program's allocations, and so the library's, through these.
static _Thread_local size_t allocations;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
#define COUNTED(name, parameters, arguments)                                                                           \
    void *__real_##name parameters;                                                                                    \
    void *__wrap_##name parameters {                                                                                   \
        allocations++;                                                                                                 \
        return __real_##name arguments;                                                                                \
    }
COUNTED(malloc, (size_t size), (size))
COUNTED(calloc, (size_t count, size_t size), (count, size))
COUNTED(realloc, (void *memory, size_t size), (memory, size))
COUNTED(aligned_alloc, (size_t alignment, size_t size), (alignment, size))
// NOLINTEND(bugprone-reserved-identifier)

typedef struct errand {
    terrain given;
    strew_instances batch;
    strew_keep_clear mask;
    size_t placed, allocations;
    uintptr_t stack_start;
} errand;

static errand errand_for(terrain given) {
    return (errand){.given = given, .batch = columns_for(8000), .mask = {zeroed(8, 8), 8, 8}};
}

// Makes every terrain call.
static void *run_errand(void *argument) {
    errand *job = argument;
    const terrain *given = &job->given;
    const strew_footprint disc = {{given->settings.origin.x + 5, given->settings.origin.z + 5}, .radius = 3};
    static _Thread_local float weights[STREW_MAX_COVER_LAYERS];
    job->stack_start = (uintptr_t)__builtin_frame_address(0);
    const size_t before = allocations;
    for (int32_t cell = 0; cell < (int32_t)given->chunk.sub_cells; cell++) {
        job->placed += scatter_into(given, cell, cell, &job->batch);
    }
    (void)strew_terrain_thinned_count(&given->chunk, &given->variety, 0.5F);
    (void)strew_terrain_weights(&given->chunk, &given->cover, &given->settings, disc.position.x, disc.position.z,
                                weights);
    (void)strew_keep_clear_fill(&job->mask, &given->chunk, &given->settings, &disc, 1);
    job->allocations = allocations - before;
    return NULL;
}

Test(terrain_runs, with_no_allocation) {
    size_t placed = 0;
    for (int trial = 0; trial < 20; trial++) {
        errand job = errand_for(random_terrain());
        run_errand(&job);
        cr_assert_eq(job.allocations, 0);
        placed += job.placed;
    }
    cr_assert_gt(placed, 0);

    const size_t before = allocations;
    strew_ground *ground;
    MUST(strew_flat_ground_create(0, NULL, &ground, &error));
    cr_assert_gt(allocations, before, "the count sees the library's allocations");
    strew_ground_destroy(ground);
}

Test(terrain_runs, on_many_threads_at_once) {
    for (int trial = 0; trial < 10; trial++) {
        const terrain given = random_terrain();
        errand jobs[5];
        pthread_t threads[COUNT_OF(jobs)];
        for (size_t index = 0; index < COUNT_OF(jobs); index++) {
            jobs[index] = errand_for(given);
            cr_assert_eq(pthread_create(&threads[index], NULL, run_errand, &jobs[index]), 0);
        }
        errand alone = errand_for(given);
        run_errand(&alone);
        list expected = {0};
        append_batch(&expected, &alone.batch);
        for (size_t index = 0; index < COUNT_OF(jobs); index++) {
            cr_assert_eq(pthread_join(threads[index], NULL), 0);
            list found = {0};
            append_batch(&found, &jobs[index].batch);
            cr_assert(jobs[index].placed == alone.placed && is_same(found, expected));
        }
    }
}

// The promise is for the code that ships: sanitizers and unoptimised builds pad every frame.
#if defined(__has_feature)
#define IS_SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define IS_SANITIZED 1
#else
#define IS_SANITIZED 0
#endif

#if defined(__OPTIMIZE__) && !IS_SANITIZED
// Runs the errand on a painted stack, and finds the lowest byte that it changed.
static size_t stack_used(errand *job) {
    enum { SIZE = 1 << 18, PAINT = 0xa5 };
    uint8_t *stack = aligned_alloc(4096, SIZE);
    memset(stack, PAINT, SIZE);
    pthread_attr_t attributes;
    pthread_t thread;
    cr_assert(!pthread_attr_init(&attributes) && !pthread_attr_setstack(&attributes, stack, SIZE) &&
              !pthread_create(&thread, &attributes, run_errand, job) && !pthread_join(thread, NULL));
    const uint8_t *lowest = stack;
    while (*lowest == PAINT) {
        lowest++;
    }
    const size_t used = job->stack_start - (uintptr_t)lowest;
    free(stack);
    return used;
}

Test(terrain_runs, in_16_kb_of_stack) {
    size_t most = 0;
    for (int trial = 0; trial < 60; trial++) {
        errand job = errand_for(random_terrain());
        job.given.settings.isa = strew_isa_available(trial % 4) ? trial % 4 : STREW_ISA_BEST;
        const size_t used = stack_used(&job);
        most = used > most ? used : most;
    }
    cr_assert(most > 4096 && most <= 16384, "%zu", most);
}
#endif
