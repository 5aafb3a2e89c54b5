// Things that are freed together, so that a reader which meets an error has nothing to undo.
#ifndef STREW_IO_RECIPE_POOL_H
#define STREW_IO_RECIPE_POOL_H

#include <strew/status.h>

// All zero is an empty one.
typedef struct strew_pool {
    struct strew_pool_link *newest;
} strew_pool;

// Hands `thing` to the pool. On failure it is destroyed at once.
strew_status strew_pool_adopt(strew_pool *pool, void *thing, void (*destroy)(void *thing), strew_error *error);

// Zeroed room for `count` things of `size` bytes. Null only on failure.
void *strew_pool_allocate(strew_pool *pool, size_t count, size_t size);

// As sprintf. Null only on failure.
char *strew_pool_print(strew_pool *pool, const char *format, ...) STREW_PRINTF(2, 3);

// Destroys the newest first, so a thing may borrow from those before it.
void strew_pool_clear(strew_pool *pool);

#endif
