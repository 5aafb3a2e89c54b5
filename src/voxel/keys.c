#include "voxel/keys.h"

#include "base/hash.h"
#include "base/memory.h"

enum { FEWEST_BUCKETS = 16 };

static size_t bucket_of(const strew_keys *keys, uint64_t key) {
    return (size_t)strew_mix(key) & (keys->bucket_count - 1);
}

void *strew_keys_find(const strew_keys *keys, uint64_t key) {
    strew_keyed *thing = keys->count ? keys->buckets[bucket_of(keys, key)] : NULL;
    while (thing && thing->key != key) {
        thing = thing->next;
    }
    return thing;
}

static void insert(strew_keys *keys, strew_keyed *thing) {
    strew_keyed **bucket = &keys->buckets[bucket_of(keys, thing->key)];
    thing->next = *bucket;
    *bucket = thing;
    keys->count++;
}

static bool widen(strew_keys *keys, const strew_allocator *allocator) {
    const size_t count = keys->bucket_count ? keys->bucket_count * 2 : FEWEST_BUCKETS;
    strew_keys wider = {strew_allocate(allocator, count, sizeof(strew_keyed *)), count, 0};
    if (!wider.buckets) {
        return false;
    }
    memset(wider.buckets, 0, count * sizeof(strew_keyed *));
    for (strew_keyed *thing = strew_keys_next(keys, NULL), *next = NULL; thing; thing = next) {
        next = strew_keys_next(keys, thing);
        insert(&wider, thing);
    }
    strew_release(allocator, keys->buckets);
    *keys = wider;
    return true;
}

static bool add(strew_keys *keys, const strew_allocator *allocator, strew_keyed *thing) {
    if (keys->count == keys->bucket_count && !widen(keys, allocator)) {
        return false;
    }
    insert(keys, thing);
    return true;
}

void strew_keys_remove(strew_keys *keys, const strew_keyed *thing) {
    strew_keyed **link = &keys->buckets[bucket_of(keys, thing->key)];
    while (*link != thing) {
        link = &(*link)->next;
    }
    *link = thing->next;
    keys->count--;
}

void *strew_keys_next(const strew_keys *keys, const strew_keyed *thing) {
    if (thing && thing->next) {
        return thing->next;
    }
    for (size_t bucket = thing ? bucket_of(keys, thing->key) + 1 : 0; bucket < keys->bucket_count; bucket++) {
        if (keys->buckets[bucket]) {
            return keys->buckets[bucket];
        }
    }
    return NULL;
}

void *strew_keys_make(strew_keys *keys, const strew_allocator *allocator, uint64_t key, size_t size) {
    strew_keyed *thing = strew_allocate(allocator, 1, size);
    if (!thing) {
        return NULL;
    }
    memset(thing, 0, size);
    thing->key = key;
    if (!add(keys, allocator, thing)) {
        strew_release(allocator, thing);
        return NULL;
    }
    return thing;
}

void strew_keys_release(const strew_keys *keys, const strew_allocator *allocator) {
    for (strew_keyed *thing = strew_keys_next(keys, NULL), *next = NULL; thing; thing = next) {
        next = strew_keys_next(keys, thing);
        strew_release(allocator, thing);
    }
    strew_release(allocator, keys->buckets);
}
