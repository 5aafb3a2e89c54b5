// An allocator that measures what is asked of it.
#ifndef STREW_TESTS_METER_H
#define STREW_TESTS_METER_H

#include <strew/host.h>

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

typedef struct meter {
    size_t bytes;    // that it has out
    size_t peak;     // the most that it has had out, or would have had but for the limit
    size_t total;    // in all the requests that it has granted
    size_t requests; // granted
    size_t limit;    // it refuses to have so many bytes out; 0 for no limit
} meter;

static inline void *allocate_metered(void *user, size_t size) {
    meter *reading = user;
    const size_t limit = reading->limit ? reading->limit : SIZE_MAX / 2;
    const size_t wanted = size < limit ? reading->bytes + size : size;
    reading->peak = wanted > reading->peak ? wanted : reading->peak;
    max_align_t *block = wanted < limit ? malloc(sizeof *block + size) : NULL;
    if (!block) {
        return NULL;
    }
    memcpy(block, &size, sizeof size);
    reading->bytes = wanted;
    reading->total += size;
    reading->requests++;
    return block + 1;
}

static inline void release_metered(void *user, void *memory) {
    max_align_t *block = (max_align_t *)memory - 1;
    size_t size;
    memcpy(&size, block, sizeof size);
    ((meter *)user)->bytes -= size;
    free(block);
}

static inline strew_allocator metered(meter *reading) {
    return (strew_allocator){allocate_metered, release_metered, reading};
}

#endif
