// The files that a recipe names. Each is read once, however its path is spelled, and fails at the line that names it.
#include "io/file.h"
#include "io/recipe/loader.h"

#include <strew/io/mesh_file.h>

#include <stdlib.h>
#include <string.h>

static void destroy_raster(void *raster) {
    strew_raster_destroy(raster);
}

static void destroy_mesh(void *mesh) {
    strew_mesh_destroy(mesh);
}

strew_status strew_load_path(strew_loader *loader, strew_value file, const char **path) {
    const char *written = "";
    STREW_TRY(strew_value_text(file, &written));
    char *copy = strew_pool_print(loader->scratch, "%s", written);
    if (!copy) {
        return strew_out_of_memory(loader->error);
    }
    for (char *backslash = strchr(copy, '\\'); backslash; backslash = strchr(backslash, '\\')) {
        *backslash = '/';
    }
    *path = copy;
    return STREW_OK;
}

// The path to open, and one that is the same for every way of spelling it.
static strew_status find_file(strew_loader *loader, strew_value file, const char **path, const char **identity) {
    const char *relative = NULL;
    STREW_TRY(strew_load_path(loader, file, &relative));
    char *beside = strew_path_beside(file.document->path, relative);
    if (!beside) {
        return strew_out_of_memory(loader->error);
    }
    STREW_TRY(strew_pool_adopt(loader->scratch, beside, free, loader->error));
    char *real = realpath(beside, NULL);
    *path = beside;
    *identity = real ? real : beside; // its reader will say what is wrong with it
    return strew_pool_adopt(loader->scratch, real, free, loader->error);
}

strew_status strew_value_channel(strew_value mapping, uint32_t *channel) {
    uint32_t band = 1;
    STREW_TRY(strew_value_exclude(mapping, "channel", STREW_NAMES("band")));
    STREW_TRY(strew_value_unsigned(strew_value_get(mapping, "band"), 1, UINT16_MAX, &band));
    *channel = band - 1;
    return strew_value_choice(strew_value_get(mapping, "channel"), "channel", STREW_NAMES("r", "g", "b", "a"), channel);
}

strew_status strew_load_raster(strew_loader *loader, strew_value file, strew_raster_def def,
                               const strew_raster **raster) {
    const char *identity = NULL;
    STREW_TRY(find_file(loader, file, &def.path, &identity));
    const char *key = strew_pool_print(loader->scratch, "%u %u %u %d %d %s", def.channel, def.columns, def.rows,
                                       (int)def.encoding, def.classes, identity);
    if (!key) {
        return strew_out_of_memory(loader->error);
    }
    *raster = strew_table_find(&loader->rasters, key);
    if (*raster) {
        return STREW_OK;
    }
    strew_raster *read = NULL;
    def.logger = loader->logger;
    STREW_TRY(strew_value_blame(file, strew_raster_read(&def, &read, loader->error)));
    STREW_TRY(strew_pool_adopt(loader->scratch, read, destroy_raster, loader->error));
    *raster = read;
    // A GIS ground's heights may have been turned into metres, so a mask cannot share them.
    return def.heights && read->is_gis ? STREW_OK : strew_table_set(&loader->rasters, key, read, loader->error);
}

// Checks the name that follows the prefix.
static strew_status check_builtin(strew_loader *loader, strew_value file, const char *name) {
    size_t count = 0;
    while (strew_builtin_name(count)) {
        count++;
    }
    const char **names = strew_pool_allocate(loader->scratch, count + 1, sizeof *names);
    if (!names) {
        return strew_out_of_memory(loader->error);
    }
    for (size_t i = 0; i < count; i++) {
        names[i] = strew_builtin_name(i);
    }
    uint32_t index = 0;
    file.node = &(strew_node){.kind = STREW_NODE_PLAIN, .text = name};
    return strew_value_choice(file, "built-in model", names, &index);
}

static strew_status read_mesh(strew_loader *loader, strew_value file, const char *path, strew_mesh **mesh) {
    for (size_t i = 0; strew_builtin_name(i); i++) {
        if (strcmp(file.node->text, strew_builtin_name(i)) == 0) {
            return STREW_REFUSE(file, "\"%s\" is not a model file; did you mean \"" STREW_BUILTIN_PREFIX "%s\"?",
                                file.node->text, file.node->text);
        }
    }
    return strew_value_blame(file, strew_mesh_read(path, &loader->logger, mesh, loader->error));
}

strew_status strew_load_mesh(strew_loader *loader, strew_value file, const strew_mesh **mesh) {
    const char *identity = "";
    const char *path = NULL;
    STREW_TRY(strew_value_text(file, &identity));
    if (strncmp(identity, STREW_BUILTIN_PREFIX, strlen(STREW_BUILTIN_PREFIX)) != 0) {
        STREW_TRY(find_file(loader, file, &path, &identity));
    }
    *mesh = strew_table_find(&loader->meshes, identity);
    if (*mesh) {
        return STREW_OK;
    }
    strew_mesh *made = NULL;
    if (path) {
        STREW_TRY(read_mesh(loader, file, path, &made));
    } else {
        const char *name = identity + strlen(STREW_BUILTIN_PREFIX);
        STREW_TRY(check_builtin(loader, file, name));
        STREW_TRY(strew_value_blame(file, strew_builtin_create(name, NULL, &made, loader->error)));
    }
    STREW_TRY(strew_pool_adopt(loader->lasting, made, destroy_mesh, loader->error));
    *mesh = made;
    return strew_table_set(&loader->meshes, identity, made, loader->error);
}
