// Planning a ground's export: its checks, and its files with their names.
#include "io/export/terrain.h"

#include "base/check.h"
#include "io/file.h"

#include <assert.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

// Of a layer's name, in a file's.
#define MOST_NAME_BYTES 48

strew_ground_export_def strew_ground_export_def_default(void) {
    return (strew_ground_export_def){.engine = STREW_ENGINE_NONE};
}

static strew_status check_def(const strew_ground_export_def *def, strew_error *error) {
    const strew_ground_kind kind = strew_ground_describe(strew_world_describe(def->world).ground).kind;
    if (kind != STREW_GROUND_HEIGHTFIELD) {
        return strew_fail(error, STREW_INVALID, "the ground has no posts to write: %s",
                          kind == STREW_GROUND_MESH ? "it is a mesh; give it some, with \"resample: 1025\" for example"
                          : kind == STREW_GROUND_FLAT ? "it is flat"
                                                      : "it is a callback");
    }
    STREW_TRY(strew_check_number("the engine", def->engine, STREW_ENGINE_NONE, STREW_ENGINE_COUNT - 1, error));
    if (def->engine == STREW_ENGINE_USD) {
        return strew_fail(error, STREW_INVALID, "USD has no terrain to write a ground for");
    }
    if (!strew_path_has_extension(def->path, ".r16") && !strew_path_has_extension(def->path, ".raw") &&
        !strew_path_has_extension(def->path, ".png")) {
        return strew_fail(error, STREW_INVALID, "%s: heights need a name that ends in .r16, .raw or .png", def->path);
    }
    if (def->splat_path && !strew_path_has_extension(def->splat_path, ".png")) {
        return strew_fail(error, STREW_INVALID, "%s: a splat map needs a name that ends in .png", def->splat_path);
    }
    return STREW_OK;
}

// Adds a file that is named as the splat map, with `suffix` before its extension.
static strew_ground_file *add_file(strew_terrain *terrain, const char *suffix) {
    const char *base = terrain->def.splat_path, *extension = strew_path_extension(base);
    const size_t index = terrain->planned.file_count++;
    terrain->made_paths[index] = g_strdup_printf("%.*s%s%s", (int)(extension - base), base, suffix, extension);
    terrain->files[index].path = terrain->made_paths[index];
    return &terrain->files[index];
}

// The number keeps apart two names that differ only in what a file's name cannot have.
static void add_layer(strew_terrain *terrain, const char *name) {
    if (terrain->layer_count++ % terrain->layers_per_map == 0) {
        char suffix[MOST_NAME_BYTES + 32] = "";
        terrain->map_count++;
        if (terrain->layers_per_map == 1) {
            (void)snprintf(suffix, sizeof suffix, "-%zu-%.*s", terrain->map_count, MOST_NAME_BYTES, name);
            (void)g_strcanon(suffix, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-", '_');
        } else if (terrain->map_count > 1) {
            (void)snprintf(suffix, sizeof suffix, "-%zu", terrain->map_count);
        }
        (void)add_file(terrain, suffix);
    }
    strew_ground_file *map = &terrain->files[terrain->map_count];
    map->channels[map->channel_count++] = name;
}

static strew_status plan_splat_maps(strew_terrain *terrain, strew_error *error) {
    const strew_ground_export_def *def = &terrain->def;
    const uint32_t cover_count = strew_world_describe(def->world).cover_layer_count;
    STREW_TRY(strew_check_count("splat layers", (uint64_t)def->mask_count + (cover_count > 0 ? cover_count : 1),
                                STREW_MAX_SPLAT_LAYERS, error));
    terrain->layers_per_map = def->engine == STREW_ENGINE_UNREAL ? 1 : 4;
    for (uint32_t i = 0; i < cover_count; i++) {
        add_layer(terrain, def->cover_names ? def->cover_names[i] : "cover");
    }
    if (cover_count == 0) {
        add_layer(terrain, "base");
    }
    for (size_t i = 0; i < def->mask_count; i++) {
        add_layer(terrain, def->masks[i].name);
    }
    return STREW_OK;
}

static strew_status plan(strew_terrain *terrain, strew_error *error) {
    const strew_ground_export_def *def = &terrain->def;
    terrain->planned = (strew_ground_export){.files = terrain->files, .file_count = 1, .settings = terrain->settings};
    terrain->files[0] = (strew_ground_file){def->path, {"heights"}, 1};
    terrain->is_png = strew_path_has_extension(def->path, ".png");
    terrain->ground = strew_world_describe(def->world).ground;
    terrain->info = strew_ground_describe(terrain->ground);
    const strew_range heights = terrain->info.heights;
    terrain->low = (double)heights.min;
    terrain->span = heights.max > heights.min ? (double)heights.max - terrain->low : 1;
    if (def->splat_path) {
        STREW_TRY(plan_splat_maps(terrain, error));
    }
    strew_terrain_fit_engine(terrain);
    if (def->splat_path && terrain->has_holes) {
        strew_ground_file *holes = add_file(terrain, "-holes");
        holes->channels[holes->channel_count++] = "holes";
    }
    return STREW_OK;
}

strew_status strew_ground_export_create(const strew_ground_export_def *def, strew_ground_export **planned,
                                        strew_error *error) {
    assert(def && def->world && def->path && planned);
    *planned = NULL;
    STREW_TRY(check_def(def, error));
    strew_terrain *terrain = calloc(1, sizeof *terrain);
    if (!terrain) {
        return strew_out_of_memory(error);
    }
    terrain->def = *def;
    const strew_status status = plan(terrain, error);
    if (status == STREW_OK) {
        *planned = &terrain->planned;
    } else {
        strew_ground_export_destroy(&terrain->planned);
    }
    return status;
}

void strew_ground_export_destroy(strew_ground_export *planned) {
    strew_terrain *terrain = (strew_terrain *)planned;
    for (size_t i = 0; terrain && i < planned->file_count; i++) {
        g_free(terrain->made_paths[i]);
    }
    free(terrain);
}
