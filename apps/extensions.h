// Telling files by their names, for the program and the studio alike.
#ifndef STREW_APPS_EXTENSIONS_H
#define STREW_APPS_EXTENSIONS_H

#include <stdbool.h>
#include <string.h>
#include <strings.h>

// In any case. `extension` has its dot.
static inline bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

static inline bool is_recipe_path(const char *path) {
    return has_extension(path, ".yaml") || has_extension(path, ".yml");
}

#endif
