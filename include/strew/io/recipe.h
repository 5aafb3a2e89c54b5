// Recipes: YAML files that describe a world.
#ifndef STREW_IO_RECIPE_H
#define STREW_IO_RECIPE_H

#include "ground_export.h"
#include "logger.h"
#include "pack_file.h"
#include "render.h"

// A file that a recipe is about to use. It need not exist.
typedef struct strew_recipe_file {
    const char *path;  // as it will be opened. Lasts until the call returns
    bool takes_bytes;  // true for the recipe, kits, the edits and PNG images. For the rest, `bytes` is ignored
    const void *bytes; // set it to stand for the file's contents. Borrowed until the load returns. Starts null
    size_t size;
} strew_recipe_file;

// Lets an editor watch, refuse or replace a recipe's files. All zero is none.
typedef struct strew_file_hook {
    // Called on the loading thread, at least once in every load for each file that the result depends on, whether or
    // not a cache has it. That includes those which a model or a GIS file brings along, such as textures. Any status
    // but STREW_OK fails the load, with the path and the message that the hook put in `error`.
    strew_status (*visit)(void *user, strew_recipe_file *file, strew_error *error);
    void *user;
} strew_file_hook;

// What earlier loads made: rasters, meshes, the ground, masks, shapes, obstacles and edits. A load gives the same world
// and warnings with it as without, and whatever has not changed is at the address that it had before. A file counts
// as changed when its inode, size or times do, or the bytes that stand for it.
//
// It holds what any living recipe uses, and what the latest load did. One thread at a time may load with it, or
// destroy it or a recipe that was loaded with it. Those recipes may outlive it.
typedef struct strew_recipe_cache strew_recipe_cache;

STREW_API strew_status strew_recipe_cache_create(strew_recipe_cache **cache, strew_error *error);
STREW_API void strew_recipe_cache_destroy(strew_recipe_cache *cache);

typedef struct strew_recipe_def {
    const char *path;
    const uint64_t *seed; // takes the place of the recipe's. Default null
    strew_tasks tasks;    // for the world
    strew_isa isa;        // likewise
    strew_logger logger;
    strew_file_hook files;     // default: none
    strew_recipe_cache *cache; // default null
} strew_recipe_def;

// A world, with the ground, masks, shapes, obstacles and meshes that it borrows.
typedef struct strew_recipe strew_recipe;

STREW_API strew_recipe_def strew_recipe_def_default(void);

// Reads the recipe and every file that it names. An error in it starts "FILE:LINE:COLUMN: ".
// A pack, which is known by its first bytes, stands for the recipe that it was made from, with no `render` section.
STREW_API strew_status strew_recipe_load(const strew_recipe_def *def, strew_recipe **recipe, strew_error *error);
STREW_API void strew_recipe_destroy(strew_recipe *recipe);

// Lasts as long as the recipe. Its layers are in the file's order, and every model has a mesh, unless it is from a
// pack that a program wrote without one.
STREW_API const strew_world *strew_recipe_world(const strew_recipe *recipe);

// How the recipe asks to be rendered, with no outputs. What it points to lasts as long as the recipe.
STREW_API strew_render_def strew_recipe_render_def(const strew_recipe *recipe);

// An export of the ground with no paths, and with the names of the cover layers and every named mask. What it points to
// lasts as long as the recipe.
STREW_API strew_ground_export_def strew_recipe_ground_export_def(const strew_recipe *recipe);

typedef struct strew_named_shape {
    const char *name;
    const strew_shape *shape;
} strew_named_shape;

// How a mask reads its image, for an editor to paint it.
typedef struct strew_mask_image {
    const char *name, *path; // the mask's name, and the image's path as the hook is told it
    uint32_t channel;        // as in a raster's definition
    strew_range range;       // the samples that stand for 0 and 1
    bool invert, has_classes;
} strew_mask_image;

// What an edit has lost.
typedef enum strew_orphan_cause {
    STREW_ORPHAN_INSTANCE,
    STREW_ORPHAN_GROUND, // it moves or adds over a hole, off the ground or outside the world's region
    STREW_ORPHAN_MODEL,
    STREW_ORPHAN_LAYER
} strew_orphan_cause;

// A hand edit that does nothing.
typedef struct strew_orphan {
    const char *layer;
    uint64_t id;
    strew_orphan_cause cause;
    size_t line, column; // in the file of edits, from 1. Both are 0 for a pack
} strew_orphan;

// What it points to lasts as long as the recipe.
typedef struct strew_recipe_info {
    strew_pack_contents contents;    // what goes into its pack
    const strew_named_shape *shapes; // in the file's order. A pack has none
    size_t shape_count;
    const strew_mask_image *mask_images; // one for each named mask that has an image. A pack has none
    size_t mask_image_count;
    const char *edits_path;      // of the file that `edits` names, or null
    const strew_orphan *orphans; // those of one layer and cause stand together, in order of id
    size_t orphan_count;
} strew_recipe_info;

STREW_API strew_recipe_info strew_recipe_describe(const strew_recipe *recipe);

// The path that a file's name stands for in the recipe at `recipe_path`, as the hook is told it. The caller frees it
// with `free`. Null if memory ran out.
STREW_API char *strew_recipe_resolve(const char *recipe_path, const char *name);

// Whether a path leads to the recipe's own file or to one that it names, which an output should not replace.
STREW_API bool strew_recipe_uses(const strew_recipe *recipe, const char *path);

#endif
