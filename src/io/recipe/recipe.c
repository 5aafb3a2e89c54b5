// Loading a recipe: its top level, and the order of its sections.
#include "io/file.h"
#include "io/recipe/loader.h"
#include "io/recipe/plain.h"

#include <strew/io/recipe.h>

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FORMAT_VERSION = 1 };

struct strew_recipe {
    strew_pool pool;
    const strew_world *world;
    strew_render_def render;
    const char *const *cover_names; // a pack has neither these nor named masks
    const strew_named_mask *masks;
    size_t mask_count;
    const strew_mask_image *mask_images;
    size_t mask_image_count;
    const strew_named_shape *shapes;
    size_t shape_count;
    const char *edits_path;
    strew_orphan *orphans;
    size_t orphan_count;
    strew_model_look *model_looks;
    const strew_used_file *used;
};

static void destroy_world(void *world) {
    strew_world_destroy(world);
}

strew_status strew_check_version(strew_value root, const char *what) {
    const strew_value version = strew_value_get(root, "strew");
    double number = 0;
    if (!version.node) {
        return STREW_REFUSE(root, "missing format version; a %s starts with the line \"strew: %d\"", what,
                            FORMAT_VERSION);
    }
    STREW_TRY(strew_value_number(version, -HUGE_VAL, HUGE_VAL, &number));
    if (number != FORMAT_VERSION) {
        return STREW_FAIL_AT(root.document, version.position, STREW_UNSUPPORTED,
                             "the %s has format version %s, but this strew reads version %d", what, version.node->text,
                             FORMAT_VERSION);
    }
    return STREW_OK;
}

// It is a piece so that the cache can hold it, for the next load's layers to copy from.
static strew_status create_world(strew_loader *loader, strew_value root) {
    strew_piece *piece = strew_piece_create(&loader->holds);
    if (!piece) {
        return strew_out_of_memory(loader->error);
    }
    loader->world_def.earlier = strew_cache_world(loader->cache);
    STREW_TRY(strew_value_blame(root, strew_world_create(&loader->world_def, &loader->world, loader->error)));
    STREW_TRY(strew_piece_keep(piece, loader->world, destroy_world, loader->error));
    return strew_piece_hold(piece, loader->lasting, loader->error);
}

static strew_status read_sections(strew_loader *loader, strew_value root, const uint64_t *seed) {
    const strew_value ground = strew_value_get(root, "ground");
    const strew_value masks = strew_value_get(root, "masks");
    const strew_value water = strew_value_get(root, "water");
    STREW_TRY(strew_check_version(root, "recipe"));
    STREW_TRY(strew_value_mapping(root, STREW_NAMES("strew", "seed", "ground", "region", "water", "masks", "cover",
                                                    "shapes", "obstacles", "kits", "layers", "edits", "render")));
    STREW_TRY(strew_value_need(root, STREW_NAMES("ground")));
    STREW_TRY(strew_value_seed(strew_value_get(root, "seed"), &loader->world_def.seed));
    if (seed) {
        loader->world_def.seed = *seed;
    }
    loader->has_water = water.node != NULL;
    STREW_TRY(strew_value_float(water, -STREW_MAX_LENGTH, STREW_MAX_LENGTH, &loader->world_def.water_level));
    STREW_TRY(strew_load_relief(loader, ground, strew_value_get(root, "region")));
    STREW_TRY(strew_load_masks(loader, masks));
    STREW_TRY(strew_load_ground(loader, ground, masks));
    STREW_TRY(strew_load_landforms(loader, masks));
    STREW_TRY(strew_load_cover(loader, strew_value_get(root, "cover")));
    STREW_TRY(strew_load_shapes(loader, strew_value_get(root, "shapes")));
    STREW_TRY(strew_load_obstacles(loader, strew_value_get(root, "obstacles")));
    STREW_TRY(create_world(loader, root));
    STREW_TRY(strew_load_kits(loader, strew_value_get(root, "kits")));
    STREW_TRY(strew_load_layers(loader, strew_value_get(root, "layers"), strew_value_get(root, "edits")));
    STREW_TRY(strew_find_orphans(loader));
    return strew_load_render(loader, strew_value_get(root, "render"));
}

// The document, which has the names of the cover layers, masks and shapes, does not outlast the loading.
static strew_status keep_names(const strew_loader *loader, strew_recipe *recipe) {
    const size_t cover_count = loader->world_def.cover.layer_count, mask_count = loader->mask_names.count;
    const char **cover_names = strew_pool_allocate(loader->lasting, cover_count, sizeof(const char *));
    strew_named_mask *masks = strew_pool_allocate(loader->lasting, mask_count, sizeof *masks);
    strew_named_shape *shapes = strew_pool_allocate(loader->lasting, loader->shape_names.count, sizeof *shapes);
    bool is_whole = cover_names && masks && shapes;
    for (size_t i = 0; is_whole && i < cover_count; i++) {
        cover_names[i] = strew_pool_print(loader->lasting, "%s", loader->cover_names[i]);
        is_whole = cover_names[i] != NULL;
    }
    for (size_t i = 0; is_whole && i < mask_count; i++) {
        masks[i].name = strew_pool_print(loader->lasting, "%s", loader->mask_names.names[i]);
        masks[i].mask = loader->masks[i];
        is_whole = masks[i].name != NULL;
    }
    for (size_t i = 0; is_whole && i < loader->shape_names.count; i++) {
        shapes[i] = (strew_named_shape){strew_shape_describe(loader->shapes[i]).name, loader->shapes[i]};
    }
    recipe->shapes = shapes;
    recipe->shape_count = loader->shape_names.count;
    recipe->cover_names = cover_names;
    recipe->masks = masks;
    recipe->mask_count = mask_count;
    recipe->mask_images = loader->mask_images;
    recipe->mask_image_count = loader->mask_image_count;
    return is_whole ? STREW_OK : strew_out_of_memory(loader->error);
}

static strew_status read_recipe(const strew_recipe_def *def, const strew_recipe_file *file, strew_recipe *recipe,
                                strew_error *error) {
    strew_pool scratch = {0};
    strew_document document = {.path = def->path, .bytes = file->bytes, .size = file->size, .error = error};
    strew_loader loader = {
        .lasting = &recipe->pool,
        .scratch = &scratch,
        .error = error,
        .logger = def->logger,
        .hook = def->files,
        .cache = def->cache,
        .has_host_cache = def->cache != NULL,
        .used = recipe->used,
        .files = {.pool = &scratch},
        .rasters = {.pool = &scratch},
        .meshes = {.pool = &scratch},
        .kit_files = {.pool = &scratch},
        .models = {.pool = &scratch},
        .world_def = strew_world_def_default(),
        .render = strew_render_def_default(),
    };
    loader.world_def.tasks = def->tasks;
    loader.world_def.isa = def->isa;
    STREW_TRY(def->cache ? STREW_OK : strew_recipe_cache_create(&loader.cache, error));
    strew_status status = strew_document_read(&document, &scratch);
    if (status == STREW_OK) {
        status = read_sections(&loader, strew_value_root(&document, "the recipe"), def->seed);
    }
    if (status == STREW_OK) {
        status = keep_names(&loader, recipe);
    }
    recipe->world = loader.world;
    recipe->render = loader.render;
    recipe->model_looks = loader.model_looks;
    recipe->used = loader.used;
    recipe->edits_path = loader.edits_document.path;
    recipe->orphans = loader.orphans;
    recipe->orphan_count = loader.orphan_count;
    strew_pool_clear(&scratch);
    strew_cache_end_load(loader.cache, &loader.holds, status == STREW_OK ? loader.world : NULL);
    strew_recipe_cache_destroy(def->cache ? NULL : loader.cache);
    return status;
}

static void destroy_pack(void *pack) {
    strew_pack_destroy(pack);
}

// By its first bytes but for the line end, so that one which was copied as text is told so.
static bool is_pack(const strew_recipe_file *file) {
    char start[sizeof STREW_PACK_MAGIC - sizeof "\r\n"];
    if (file->bytes) {
        return file->size >= sizeof start && memcmp(file->bytes, STREW_PACK_MAGIC, sizeof start) == 0;
    }
    FILE *stream = NULL;
    if (strew_file_open(file->path, &stream, NULL, NULL) != STREW_OK) {
        return false;
    }
    const bool matches =
        fread(start, sizeof start, 1, stream) == 1 && memcmp(start, STREW_PACK_MAGIC, sizeof start) == 0;
    (void)fclose(stream);
    return matches;
}

bool strew_is_pack_file(const char *path) {
    assert(path);
    return is_pack(&(strew_recipe_file){.path = path});
}

static strew_status read_pack(const strew_recipe_def *def, const strew_recipe_file *file, strew_recipe *recipe,
                              strew_error *error) {
    strew_pack_def wanted = {
        .bytes = file->bytes, .size = file->size, .seed = def->seed, .tasks = def->tasks, .isa = def->isa};
    uint8_t *bytes = NULL;
    if (!file->bytes) {
        STREW_TRY(strew_file_read(def->path, SIZE_MAX - 1, &bytes, &wanted.size, error));
        wanted.bytes = bytes;
    }
    strew_pack *pack = NULL;
    const strew_status status = strew_pack_load(&wanted, &pack, error);
    free(bytes);
    if (status != STREW_OK) {
        return strew_fail(error, status, "%s: %s", def->path, error->message);
    }
    STREW_TRY(strew_pool_adopt(&recipe->pool, pack, destroy_pack, error));
    const strew_pack_contents contents = strew_pack_describe(pack);
    recipe->world = contents.world;
    recipe->render = strew_render_def_default();
    recipe->render.diorama.world = contents.world;
    recipe->render.diorama.ground_mesh = contents.ground_mesh;
    recipe->render.diorama.ground_origin = contents.ground_origin;
    recipe->render.diorama.cover_colors =
        strew_cover_colors(&recipe->pool, contents.cover_names, strew_world_describe(contents.world).cover_layer_count);
    if (!recipe->render.diorama.cover_colors) {
        return strew_out_of_memory(error);
    }
    recipe->cover_names = contents.cover_names;
    recipe->masks = contents.masks;
    recipe->mask_count = contents.mask_count;
    strew_loader loader = {.scratch = &recipe->pool, .error = error, .world = (strew_world *)contents.world};
    const strew_status found = strew_find_orphans(&loader);
    recipe->orphans = loader.orphans;
    recipe->orphan_count = loader.orphan_count;
    return found;
}

static strew_status read_file(const strew_recipe_def *def, strew_recipe *recipe, strew_error *error) {
    strew_loader visitor = {.lasting = &recipe->pool, .error = error, .hook = def->files};
    strew_recipe_file file = {.path = def->path, .takes_bytes = true};
    STREW_TRY(strew_visit_file(&visitor, &file, &(uint64_t){0}));
    recipe->used = visitor.used;
    if (is_pack(&file)) {
        return read_pack(def, &file, recipe, error);
    }
    strew_host_settings host;
    STREW_TRY(strew_enter_plain_settings(&host, error));
    const strew_status status = read_recipe(def, &file, recipe, error);
    strew_leave_plain_settings(&host);
    return status;
}

strew_recipe_def strew_recipe_def_default(void) {
    return (strew_recipe_def){.isa = STREW_ISA_BEST};
}

strew_status strew_recipe_load(const strew_recipe_def *def, strew_recipe **recipe, strew_error *error) {
    assert(def && def->path && recipe);
    strew_recipe *loaded = calloc(1, sizeof *loaded);
    if (!loaded) {
        return strew_out_of_memory(error);
    }
    strew_error failure = {0};
    const strew_status status = read_file(def, loaded, &failure);
    if (status != STREW_OK) {
        strew_recipe_destroy(loaded);
        return strew_fail(error, status, "%s", failure.message);
    }
    *recipe = loaded;
    return STREW_OK;
}

void strew_recipe_destroy(strew_recipe *recipe) {
    if (recipe) {
        strew_pool_clear(&recipe->pool);
        free(recipe->model_looks);
        free(recipe->orphans);
        free(recipe);
    }
}

const strew_world *strew_recipe_world(const strew_recipe *recipe) {
    assert(recipe);
    return recipe->world;
}

strew_recipe_info strew_recipe_describe(const strew_recipe *recipe) {
    assert(recipe);
    return (strew_recipe_info){.contents = {.world = recipe->world,
                                            .ground_mesh = recipe->render.diorama.ground_mesh,
                                            .ground_origin = recipe->render.diorama.ground_origin,
                                            .cover_names = recipe->cover_names,
                                            .masks = recipe->masks,
                                            .mask_count = recipe->mask_count},
                               .shapes = recipe->shapes,
                               .shape_count = recipe->shape_count,
                               .mask_images = recipe->mask_images,
                               .mask_image_count = recipe->mask_image_count,
                               .edits_path = recipe->edits_path,
                               .orphans = recipe->orphans,
                               .orphan_count = recipe->orphan_count};
}

strew_render_def strew_recipe_render_def(const strew_recipe *recipe) {
    assert(recipe);
    return recipe->render;
}

strew_ground_export_def strew_recipe_ground_export_def(const strew_recipe *recipe) {
    assert(recipe);
    strew_ground_export_def def = strew_ground_export_def_default();
    def.world = recipe->world;
    def.cover_names = recipe->cover_names;
    def.masks = recipe->masks;
    def.mask_count = recipe->mask_count;
    return def;
}

bool strew_recipe_uses(const strew_recipe *recipe, const char *path) {
    struct stat file;
    const strew_used_file *used = stat(path, &file) == 0 ? recipe->used : NULL;
    while (used && (used->device != file.st_dev || used->inode != file.st_ino)) {
        used = used->next;
    }
    return used != NULL;
}
