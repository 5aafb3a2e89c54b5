// Open addressing with linear probing, never more than half full.
#include "io/recipe/table.h"

#include "base/check.h"
#include "base/hash.h"

#include <string.h>

typedef struct strew_table_slot {
    const char *name;
    const void *thing;
} strew_table_slot;

// The slot that holds the name, or the empty one where it belongs. The capacity is a power of two.
static strew_table_slot *slot_for(strew_table_slot *slots, size_t capacity, const char *name) {
    size_t index = (size_t)strew_name_key(0, name) & (capacity - 1);
    while (slots[index].name && strcmp(slots[index].name, name) != 0) {
        index = (index + 1) & (capacity - 1);
    }
    return &slots[index];
}

static strew_status grow(strew_table *table, strew_error *error) {
    const size_t capacity = table->capacity ? table->capacity * 2 : 8;
    strew_table_slot *slots = strew_pool_allocate(table->pool, capacity, sizeof *slots);
    if (!slots) {
        return strew_out_of_memory(error);
    }
    for (size_t i = 0; i < table->capacity; i++) {
        if (table->slots[i].name) {
            *slot_for(slots, capacity, table->slots[i].name) = table->slots[i];
        }
    }
    table->slots = slots;
    table->capacity = capacity;
    return STREW_OK;
}

const void *strew_table_find(const strew_table *table, const char *name) {
    return table->capacity ? slot_for(table->slots, table->capacity, name)->thing : NULL;
}

strew_status strew_table_set(strew_table *table, const char *name, const void *thing, strew_error *error) {
    if (table->count >= table->capacity / 2) {
        STREW_TRY(grow(table, error));
    }
    strew_table_slot *slot = slot_for(table->slots, table->capacity, name);
    table->count += !slot->name;
    *slot = (strew_table_slot){name, thing};
    return STREW_OK;
}
