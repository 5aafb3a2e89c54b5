// Finding things by name, in a time that does not grow with their number.
#ifndef STREW_IO_RECIPE_TABLE_H
#define STREW_IO_RECIPE_TABLE_H

#include "io/recipe/pool.h"

// A pool, and zero for the rest, is an empty one. Names and things are borrowed.
typedef struct strew_table {
    strew_pool *pool;
    struct strew_table_slot *slots;
    size_t capacity, count;
} strew_table;

// Null for a name that it does not have.
const void *strew_table_find(const strew_table *table, const char *name);

// Takes the place of any earlier thing with that name.
strew_status strew_table_set(strew_table *table, const char *name, const void *thing, strew_error *error);

#endif
