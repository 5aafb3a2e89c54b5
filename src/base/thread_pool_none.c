// The thread pool where there are no threads, as in WebAssembly: the caller does every task.
#include "base/check.h"

#include <strew/host.h>

strew_status strew_thread_pool_create(uint32_t thread_count, const strew_allocator *allocator, strew_thread_pool **pool,
                                      strew_error *error) {
    (void)allocator;
    *pool = NULL;
    return strew_check_number("the number of threads", thread_count, 1, STREW_MAX_THREADS, error);
}

void strew_thread_pool_destroy(strew_thread_pool *pool) {
    (void)pool;
}

strew_tasks strew_thread_pool_tasks(strew_thread_pool *pool) {
    (void)pool;
    return (strew_tasks){0};
}
