#include "values.h"

#include <math.h>
#include <string.h>

enum { MAX_PATH_POINTS = 16384, MAX_VIEW_BYTES = 128 };

// Metres.
#define MIN_BRUSH_RADIUS 0.001
#define MAX_BRUSH_RADIUS 10000.0

bool strew_has(values from, const char *key) {
    return json_object_get(from.object, key) != NULL;
}

bool strew_read_text(values from, const char *key, const char **text) {
    *text = json_string_value(json_object_get(from.object, key));
    if (!*text) {
        strew_refuse(from.reply, HTTP_MALFORMED, "%s must be text", key);
    }
    return *text != NULL;
}

bool strew_read_view(values from, const char **name) {
    return strew_read_text(from, "view", name) &&
           (strlen(*name) <= MAX_VIEW_BYTES ||
            strew_refuse(from.reply, HTTP_MALFORMED, "view must have at most %d bytes", MAX_VIEW_BYTES));
}

bool strew_read_flag(values from, const char *key, bool *flag) {
    const json_t *value = json_object_get(from.object, key);
    *flag = json_is_true(value);
    return !value || json_is_boolean(value) ||
           strew_refuse(from.reply, HTTP_MALFORMED, "%s must be true or false", key);
}

static bool parse_numbers(const char *text, double *numbers, size_t count) {
    for (size_t i = 0; text && i < count; i++) {
        char *end = NULL;
        numbers[i] = g_ascii_strtod(text, &end);
        text = end != text && *end == (i + 1 < count ? ',' : '\0') ? end + 1 : NULL;
    }
    return text != NULL;
}

static bool unpack_numbers(const json_t *value, double *numbers, size_t count) {
    bool is_good = count == 1 || json_array_size(value) == count;
    for (size_t i = 0; is_good && i < count; i++) {
        const json_t *item = count == 1 ? value : json_array_get(value, i);
        numbers[i] = json_number_value(item);
        is_good = json_is_number(item);
    }
    return is_good;
}

static bool get_numbers(values from, const json_t *value, double low, double high, double *numbers, size_t count) {
    bool is_good =
        from.is_query ? parse_numbers(json_string_value(value), numbers, count) : unpack_numbers(value, numbers, count);
    for (size_t i = 0; is_good && i < count; i++) {
        is_good = numbers[i] >= low && numbers[i] <= high;
    }
    return is_good;
}

bool strew_read_number(values from, const char *key, double low, double high, double *number) {
    return get_numbers(from, json_object_get(from.object, key), low, high, number, 1) ||
           strew_refuse(from.reply, HTTP_MALFORMED, "%s must be a number from %.16g to %.16g", key, low, high);
}

bool strew_read_whole(values from, const char *key, uint32_t low, uint32_t high, uint32_t *number) {
    double value = 0;
    if (!get_numbers(from, json_object_get(from.object, key), low, high, &value, 1) || value != floor(value)) {
        return strew_refuse(from.reply, HTTP_MALFORMED, "%s must be a whole number from %u to %u", key, low, high);
    }
    *number = (uint32_t)value;
    return true;
}

bool strew_read_numbers(values from, const char *key, double limit, double *numbers, size_t count) {
    return get_numbers(from, json_object_get(from.object, key), -limit, limit, numbers, count) ||
           strew_refuse(from.reply, HTTP_MALFORMED, "%s must be %zu numbers within %.16g of 0", key, count, limit);
}

bool strew_read_region(values from, strew_region *region) {
    double edges[4] = {0};
    if (!strew_read_numbers(from, "region", STREW_WORLD_LIMIT, edges, 4)) {
        return false;
    }
    *region = (strew_region){edges[0], edges[1], edges[2], edges[3]};
    return (edges[0] < edges[2] && edges[1] < edges[3]) ||
           strew_refuse(from.reply, HTTP_MALFORMED, "region must have some area, with its least edges first");
}

bool strew_read_brush(values from, strew_brush *brush, strew_xz **path) {
    const json_t *points = json_object_get(from.object, "path");
    const size_t count = json_array_size(points);
    if (count == 0 || count > MAX_PATH_POINTS) {
        return strew_refuse(from.reply, HTTP_MALFORMED, "path must have from 1 to %d points", MAX_PATH_POINTS);
    }
    brush->path = *path = g_new(strew_xz, count);
    brush->point_count = count;
    for (size_t i = 0; i < count; i++) {
        double point[2] = {0};
        if (!get_numbers(from, json_array_get(points, i), -STREW_WORLD_LIMIT, STREW_WORLD_LIMIT, point, 2)) {
            return strew_refuse(from.reply, HTTP_MALFORMED, "each point of path must be an X and a Z in the world");
        }
        (*path)[i] = (strew_xz){point[0], point[1]};
    }
    double strength = 0;
    const bool is_good = strew_read_number(from, "radius", MIN_BRUSH_RADIUS, MAX_BRUSH_RADIUS, &brush->radius) &&
                         strew_read_number(from, "strength", 0, 1, &strength);
    brush->strength = (float)strength;
    return is_good;
}

bool strew_find_layer(const strew_world *world, const char *name, uint32_t *layer, answer *reply) {
    for (*layer = 0; strew_world_layer(world, *layer); ++*layer) {
        if (strcmp(strew_world_layer(world, *layer)->name, name) == 0) {
            return true;
        }
    }
    return strew_refuse(reply, HTTP_NOT_FOUND, "there is no layer \"%.200s\"", name);
}

bool strew_read_id(values from, uint64_t *id) {
    const char *text = NULL;
    guint64 number = 0;
    if (!strew_read_text(from, "id", &text) || !g_str_has_prefix(text, "0x") ||
        !g_ascii_string_to_unsigned(text + 2, 16, 0, UINT64_MAX, &number, NULL)) {
        return strew_refuse(from.reply, HTTP_MALFORMED, "id must be 0x and 16 hex digits");
    }
    *id = number;
    return true;
}

bool strew_read_layer(values from, const strew_world *world, uint32_t *layer) {
    const char *name = NULL;
    return strew_read_text(from, "layer", &name) && strew_find_layer(world, name, layer, from.reply);
}

bool strew_read_model(values from, const strew_world *world, uint32_t *model) {
    const char *name = NULL;
    if (!strew_read_text(from, "model", &name)) {
        return false;
    }
    for (*model = 0; strew_world_model(world, *model); ++*model) {
        if (strcmp(strew_world_model(world, *model)->name, name) == 0) {
            return true;
        }
    }
    return strew_refuse(from.reply, HTTP_NOT_FOUND, "there is no model \"%.200s\"", name);
}
