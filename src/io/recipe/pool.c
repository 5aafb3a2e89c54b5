#include "io/recipe/pool.h"

#include "base/check.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct strew_pool_link {
    struct strew_pool_link *older;
    void *thing;
    void (*destroy)(void *thing);
} strew_pool_link;

strew_status strew_pool_adopt(strew_pool *pool, void *thing, void (*destroy)(void *thing), strew_error *error) {
    strew_pool_link *link = malloc(sizeof *link);
    if (!link) {
        destroy(thing);
        return strew_out_of_memory(error);
    }
    *link = (strew_pool_link){pool->newest, thing, destroy};
    pool->newest = link;
    return STREW_OK;
}

void *strew_pool_allocate(strew_pool *pool, size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    return memory && strew_pool_adopt(pool, memory, free, NULL) == STREW_OK ? memory : NULL;
}

char *strew_pool_print(strew_pool *pool, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = strew_pool_allocate(pool, size, 1);
    if (text) {
        va_start(arguments, format);
        (void)vsnprintf(text, size, format, arguments);
        va_end(arguments);
    }
    return text;
}

void strew_pool_clear(strew_pool *pool) {
    while (pool->newest) {
        strew_pool_link *link = pool->newest;
        pool->newest = link->older;
        link->destroy(link->thing);
        free(link);
    }
}
