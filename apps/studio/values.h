// Reading a request's values. Each call is false, with a refusal that names the key, unless the value is there and
// good.
#ifndef STREW_STUDIO_VALUES_H
#define STREW_STUDIO_VALUES_H

#include "answer.h"

#include <strew/overlay.h>

// An object in a request's body, or its query as an object of strings.
typedef struct values {
    json_t *object;
    bool is_query; // numbers are then text, with commas between those of a list
    answer *reply;
} values;

bool strew_has(values from, const char *key);
bool strew_read_text(values from, const char *key, const char **text);
bool strew_read_view(values from, const char **name);           // that a page has chosen for itself
bool strew_read_flag(values from, const char *key, bool *flag); // false if it is absent
bool strew_read_number(values from, const char *key, double low, double high, double *number);
bool strew_read_whole(values from, const char *key, uint32_t low, uint32_t high, uint32_t *number);

// A list of `count` numbers, each within `limit` of 0.
bool strew_read_numbers(values from, const char *key, double limit, double *numbers, size_t count);
bool strew_read_region(values from, strew_region *region);

// Fills in the brush's path, radius and strength. Free the path with `g_free`, whatever the result.
bool strew_read_brush(values from, strew_brush *brush, strew_xz **path);

// Indices in a world, by name.
bool strew_find_layer(const strew_world *world, const char *name, uint32_t *layer, answer *reply);
bool strew_read_id(values from, uint64_t *id);
bool strew_read_layer(values from, const strew_world *world, uint32_t *layer);
bool strew_read_model(values from, const strew_world *world, uint32_t *model);

#endif
