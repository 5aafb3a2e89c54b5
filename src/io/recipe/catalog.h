// Names that a recipe can refer to, such as those of its masks or of its shapes.
#ifndef STREW_IO_RECIPE_CATALOG_H
#define STREW_IO_RECIPE_CATALOG_H

#include "io/recipe/table.h"
#include "io/recipe/value.h"

typedef struct strew_catalog {
    const char **names; // in the file's order; ends with a null
    size_t count;
    strew_table places; // by name: where it stands in `names`
} strew_catalog;

// An empty one, with room for `capacity` names. They are borrowed, and must differ.
strew_status strew_catalog_start(strew_catalog *catalog, size_t capacity, strew_pool *pool, strew_error *error);
strew_status strew_catalog_add(strew_catalog *catalog, const char *name, strew_error *error);

// Lists the keys of a section that may have up to `limit`. An absent section has none.
strew_status strew_catalog_read(strew_catalog *catalog, strew_value section, size_t limit, strew_pool *pool);

bool strew_catalog_has(const strew_catalog *catalog, const char *name);

// As `strew_value_choice`, in a time that does not grow with the number of names.
strew_status strew_catalog_find(const strew_catalog *catalog, strew_value name, const char *what, uint32_t *index);

#endif
