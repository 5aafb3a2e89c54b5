// An allocator that refuses one chosen request, and counts what is held.
#ifndef STREW_TESTS_BUDGET_H
#define STREW_TESTS_BUDGET_H

#include <strew/host.h>

#include <stdlib.h>

typedef struct budget {
    int left; // requests before the one that is refused; negative for none
    int live;
} budget;

static inline void *allocate_within(void *user, size_t size) {
    budget *limit = user;
    if (limit->left-- == 0) {
        return NULL;
    }
    limit->live++;
    return malloc(size);
}

static inline void release_within(void *user, void *memory) {
    ((budget *)user)->live--;
    free(memory);
}

static inline strew_allocator allocator_within(budget *limit) {
    return (strew_allocator){allocate_within, release_within, limit};
}

#endif
