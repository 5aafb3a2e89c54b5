// Lengthening an array whose new things start as zeros.
#ifndef STREW_BASE_EXTEND_H
#define STREW_BASE_EXTEND_H

#include "base/memory.h"

// As strew_grow, but `*count` becomes `needed` if it is less.
static inline void *strew_extend(const strew_allocator *allocator, void *array, size_t *count, size_t *capacity,
                                 size_t needed, size_t size) {
    char *grown = strew_grow(allocator, array, *count, capacity, needed, size);
    if (grown && needed > *count) {
        memset(grown + *count * size, 0, (needed - *count) * size);
        *count = needed;
    }
    return grown;
}

#endif
