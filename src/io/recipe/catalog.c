#include "io/recipe/catalog.h"

#include "base/check.h"

strew_status strew_catalog_start(strew_catalog *catalog, size_t capacity, strew_pool *pool, strew_error *error) {
    *catalog = (strew_catalog){.names = strew_pool_allocate(pool, capacity + 1, sizeof(const char *)),
                               .places = {.pool = pool}};
    return catalog->names ? STREW_OK : strew_out_of_memory(error);
}

strew_status strew_catalog_add(strew_catalog *catalog, const char *name, strew_error *error) {
    const char **place = &catalog->names[catalog->count++];
    *place = name;
    return strew_table_set(&catalog->places, name, (const void *)place, error);
}

strew_status strew_catalog_read(strew_catalog *catalog, strew_value section, size_t limit, strew_pool *pool) {
    size_t count = 0;
    STREW_TRY(strew_value_named(section, limit, &count));
    STREW_TRY(strew_catalog_start(catalog, count, pool, section.document->error));
    for (size_t i = 0; i < count; i++) {
        STREW_TRY(strew_catalog_add(catalog, strew_value_entry(section, i).name, section.document->error));
    }
    return STREW_OK;
}

bool strew_catalog_has(const strew_catalog *catalog, const char *name) {
    return strew_table_find(&catalog->places, name) != NULL;
}

strew_status strew_catalog_find(const strew_catalog *catalog, strew_value name, const char *what, uint32_t *index) {
    const char *text = "";
    STREW_TRY(strew_value_text(name, &text));
    const char *const *place = (const char *const *)strew_table_find(&catalog->places, text);
    if (!place) {
        return strew_value_choice(name, what, catalog->names, index);
    }
    *index = (uint32_t)(place - catalog->names);
    return STREW_OK;
}
