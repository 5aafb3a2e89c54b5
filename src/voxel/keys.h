// A hash table of things that start with their key. They never move.
#ifndef STREW_VOXEL_KEYS_H
#define STREW_VOXEL_KEYS_H

#include <strew/host.h>

typedef struct strew_keyed {
    uint64_t key;
    struct strew_keyed *next; // in its bucket
} strew_keyed;

// All zero is empty.
typedef struct strew_keys {
    strew_keyed **buckets;
    size_t bucket_count, count;
} strew_keys;

// Null if there is none.
void *strew_keys_find(const strew_keys *keys, uint64_t key);

void strew_keys_remove(strew_keys *keys, const strew_keyed *thing);

// The thing after another, or after null the first. Null after the last.
void *strew_keys_next(const strew_keys *keys, const strew_keyed *thing);

// For a key that is not there yet: adds a new thing of `size` bytes, all zero but for that. Null if memory has run out.
void *strew_keys_make(strew_keys *keys, const strew_allocator *allocator, uint64_t key, size_t size);

// Frees the table, and its things.
void strew_keys_release(const strew_keys *keys, const strew_allocator *allocator);

#endif
