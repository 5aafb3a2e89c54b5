// Finding things by their ids: a hash table of places in the caller's own array.
#ifndef STREW_IO_EXPORT_ID_TABLE_H
#define STREW_IO_EXPORT_ID_TABLE_H

#include "base/hash.h"
#include "base/memory.h"
#include "io/export/job.h"

typedef struct strew_id_slot {
    uint64_t id;
    size_t place; // 1 more than the thing's index; 0 in an empty slot
} strew_id_slot;

// All zero at first. Free `slots` at the end.
typedef struct strew_id_table {
    strew_id_slot *slots;
    size_t slot_count, capacity;
} strew_id_table;

// Empties the table, and makes room for `count` ids. False if that fails the job.
static inline bool strew_id_table_reset(strew_id_table *table, size_t count, strew_job *job) {
    for (table->slot_count = 2; table->slot_count < 2 * count;) {
        table->slot_count *= 2;
    }
    strew_id_slot *slots = strew_grow(NULL, table->slots, 0, &table->capacity, table->slot_count, sizeof *slots);
    if (!slots) {
        (void)strew_job_needs(job, slots);
        return false;
    }
    table->slots = memset(slots, 0, table->slot_count * sizeof *slots);
    return true;
}

// The slot that holds the id, or else the empty one where it belongs.
static inline strew_id_slot *strew_id_table_find(const strew_id_table *table, uint64_t id) {
    for (size_t at = (size_t)strew_mix(id);; at++) {
        strew_id_slot *slot = &table->slots[at & (table->slot_count - 1)];
        if (slot->place == 0 || slot->id == id) {
            return slot;
        }
    }
}

#endif
