// The host's allocator, and the thread pool.
#include "scene.h"
#include "support/budget.h"

#include <pthread.h>
#include <unistd.h>

// Makes one of everything, as far as the first failure, and destroys it all again.
static strew_status make_everything(strew_allocator allocator) {
    const float samples[] = {0, 1, 1, 1};
    strew_thread_pool *pool = NULL;
    strew_ground *ground = NULL;
    strew_mask *mask = NULL;
    strew_world *world = NULL;
    strew_cursor *cursor = NULL;
    strew_layer_def layer = plain_layer(5);
    const strew_request request = strew_request_default();
    strew_error error = {0};
    const bool made =
        !strew_thread_pool_create(2, &allocator, &pool, &error) &&
        !strew_heightfield_create(&(strew_heightfield_def){{2, 2, 9, 9, .heights = samples}, {0, 0}, allocator},
                                  &ground, &error) &&
        !strew_mask_create(
            &(strew_mask_def){.image = {samples, 2, 2, {0, 0}, 9, 9}, .range = {0, 1}, .allocator = allocator}, &mask,
            &error) &&
        !strew_world_create(&(strew_world_def){.ground = ground, .region = request.region, .allocator = allocator},
                            &world, &error) &&
        !strew_world_add_model(world, &(strew_model){.name = "oak", .source = "oak.glb"}, NULL, &error) &&
        !strew_world_add_layer(world, &layer, NULL, &error) && !strew_cursor_create(world, &cursor, &error) &&
        !strew_cursor_start(cursor, &request, &error);
    cr_assert_eq(cursor && strew_cursor_next(cursor, &(strew_instances){.capacity = 9}), made);
    strew_cursor_destroy(cursor);
    strew_world_destroy(world);
    strew_mask_destroy(mask);
    strew_ground_destroy(ground);
    strew_thread_pool_destroy(pool);
    return error.status;
}

Test(host, any_allocation_may_fail_and_nothing_leaks) {
    int failures = 0;
    for (strew_status status = STREW_OUT_OF_MEMORY; status != STREW_OK; failures++) {
        cr_assert_eq(status, STREW_OUT_OF_MEMORY);
        budget limit = {failures, 0};
        status = make_everything(allocator_within(&limit));
        cr_assert_eq(limit.live, 0);
    }
    cr_assert_gt(failures, 15);
}

static void count_call(void *calls, size_t index) {
    ((int *)calls)[index]++;
}

// Returns null if every job called each of its indices once.
static void *run_jobs(void *tasks) {
    for (size_t job = 0; job < 600; job++) {
        int calls[40] = {0};
        strew_tasks_run(tasks, job % 40, count_call, calls);
        for (size_t index = 0; index < COUNT_OF(calls); index++) {
            if (calls[index] != (index < job % 40)) {
                return tasks;
            }
        }
    }
    return NULL;
}

Test(host, a_pool_runs_each_task_once_for_any_number_of_callers) {
    strew_thread_pool *pool;
    MUST(strew_thread_pool_create(3, NULL, &pool, &error));
    strew_tasks tasks = strew_thread_pool_tasks(pool);
    pthread_t other;
    void *failure;
    cr_assert_eq(pthread_create(&other, NULL, run_jobs, &tasks), 0);
    cr_assert_null(run_jobs(&tasks));
    cr_assert_eq(pthread_join(other, &failure), 0);
    cr_assert_null(failure);
    strew_thread_pool_destroy(pool);
}

static void wait_for_the_others(void *barrier, size_t index) {
    (void)index;
    pthread_barrier_wait(barrier);
}

Test(host, a_pools_threads_wake_from_sleep_and_all_work_at_once, .timeout = 120) {
    strew_thread_pool *pool;
    MUST(strew_thread_pool_create(4, NULL, &pool, &error));
    const strew_tasks tasks = strew_thread_pool_tasks(pool);
    pthread_barrier_t barrier;
    cr_assert_eq(pthread_barrier_init(&barrier, NULL, tasks.thread_count), 0);
    for (int round = 0; round < 3; round++) {
        usleep(20000);
        strew_tasks_run(&tasks, 4, wait_for_the_others, &barrier);
    }
    strew_thread_pool_destroy(pool);
}
