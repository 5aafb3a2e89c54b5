// The `ground` and `region` sections.
#include "base/hash.h"
#include "io/recipe/loader.h"

#include <strew/hills.h>

#include <math.h>
#include <string.h>

enum { MAX_PARTS = 4096 };

static void destroy_ground(void *ground) {
    strew_ground_destroy(ground);
}

static strew_status read_origin(strew_value ground, strew_xz *place) {
    double origin[2] = {place->x, place->z};
    STREW_TRY(strew_value_numbers(strew_value_get(ground, "origin"), "[x, z]", 2, -STREW_WORLD_LIMIT, STREW_WORLD_LIMIT,
                                  origin));
    *place = (strew_xz){origin[0], origin[1]};
    return STREW_OK;
}

static strew_status read_lattice(strew_value ground, strew_heightfield_def *def) {
    double step[2] = {def->posts.step_x, def->posts.step_z};
    STREW_TRY(strew_value_pair(strew_value_get(ground, "step"), "a number or [x, z]", STREW_MIN_STEP, STREW_MAX_LENGTH,
                               step));
    def->posts.step_x = step[0];
    def->posts.step_z = step[1];
    return read_origin(ground, &def->origin);
}

// Enough posts to span a length. The allowance keeps a quotient such as 2.1 / 0.3 from rounding up to one more.
static double posts_across(double length, double step) {
    return fmax(ceil(length / step - 1e-6), 1) + 1;
}

static strew_status make_hills(strew_loader *loader, const strew_order *order, strew_piece *piece) {
    const strew_hills_def *def = order->def;
    float *heights = strew_piece_allocate(piece, (size_t)def->columns * def->rows, sizeof *heights);
    return heights ? strew_value_blame(order->value, strew_hills_generate(def, heights, loader->error))
                   : strew_out_of_memory(loader->error);
}

static strew_status obtain_heights(strew_loader *loader, strew_order order) {
    const void *heights = NULL;
    order.is_passing = true;
    STREW_TRY(strew_obtain(loader, &order, &heights));
    loader->heightfield.posts.heights = heights;
    return STREW_OK;
}

static strew_status generate_hills(strew_loader *loader, strew_value hills) {
    strew_posts *posts = &loader->heightfield.posts;
    strew_hills_def def = strew_hills_def_default();
    double size[2] = {512, 512};
    const strew_value height = strew_value_get(hills, "height");
    STREW_TRY(strew_value_mapping(hills, STREW_NAMES("size", "height", "wavelength", "seed")));
    STREW_TRY(
        strew_value_pair(strew_value_get(hills, "size"), "a number or [x, z]", STREW_MIN_STEP, STREW_MAX_LENGTH, size));
    STREW_TRY(strew_value_is(height, STREW_NODE_PLAIN)
                  ? strew_value_float(height, 0, STREW_MAX_LENGTH, &def.heights.max)
                  : strew_value_range(height, -STREW_MAX_LENGTH, STREW_MAX_LENGTH, &def.heights));
    STREW_TRY(strew_value_float(strew_value_get(hills, "wavelength"), 1, STREW_MAX_LENGTH, &def.wavelength));
    STREW_TRY(strew_value_seed(strew_value_get(hills, "seed"), &def.seed));

    def.step_x = posts->step_x;
    def.step_z = posts->step_z;
    def.columns = posts->columns = (uint32_t)posts_across(size[0], def.step_x);
    def.rows = posts->rows = (uint32_t)posts_across(size[1], def.step_z);
    const uint64_t count = (uint64_t)def.columns * def.rows;
    STREW_TRY(strew_value_blame(strew_value_get(hills, "size"),
                                strew_check_count("posts", count, STREW_MAX_SAMPLES, loader->error)));
    const uint64_t key = STREW_KEY_OF(STREW_KEY_OF(strew_key_node(0, hills.node), def.step_x), def.step_z);
    return obtain_heights(loader, (strew_order){make_hills, key, hills, .def = &def});
}

static strew_status read_source(strew_value ground, strew_raster_def *def) {
    const strew_value size = strew_value_get(ground, "size");
    const strew_value encoding = strew_value_get(ground, "encoding");
    uint32_t index = 0;
    STREW_TRY(strew_value_exclude(ground, "encoding", STREW_NAMES("height", "channel", "band")));
    STREW_TRY(strew_value_channel(ground, &def->channel));
    STREW_TRY(strew_value_choice(encoding, "encoding", STREW_NAMES("terrain-rgb", "terrarium"), &index));
    if (encoding.node) {
        def->encoding = index ? STREW_ENCODING_TERRARIUM : STREW_ENCODING_TERRAIN_RGB;
    }
    if (size.node && (size.node->kind != STREW_NODE_LIST || size.node->count != 2)) {
        return strew_value_mismatch(size, "[columns, rows]");
    }
    STREW_TRY(strew_value_unsigned(strew_value_item(size, 0), 2, STREW_MAX_SAMPLES, &def->columns));
    return strew_value_unsigned(strew_value_item(size, 1), 2, STREW_MAX_SAMPLES, &def->rows);
}

typedef struct scaling {
    const strew_raster *raster;
    const double *ends;
} scaling;

// Into a copy, because a mask may share the raster.
static strew_status scale_heights(strew_loader *loader, const strew_order *order, strew_piece *piece) {
    const scaling *wanted = order->def;
    const strew_raster *raster = wanted->raster;
    const double *ends = wanted->ends;
    const size_t count = (size_t)raster->columns * raster->rows;
    float *heights = strew_piece_allocate(piece, count, sizeof *heights);
    if (!heights) {
        return strew_out_of_memory(loader->error);
    }
    for (size_t i = 0; i < count; i++) {
        heights[i] = (float)(ends[0] + (double)raster->samples[i] / raster->full_scale * (ends[1] - ends[0]));
    }
    return STREW_OK;
}

static strew_status read_heightmap(strew_loader *loader, strew_value ground, strew_value file) {
    const strew_value height = strew_value_get(ground, "height");
    const strew_value step = strew_value_get(ground, "step");
    strew_raster_def def = strew_raster_def_default();
    const strew_raster *raster = NULL;
    double ends[2] = {0, 1};
    def.heights = true;
    STREW_TRY(read_source(ground, &def));
    STREW_TRY(strew_value_ends(height, -STREW_MAX_LENGTH, STREW_MAX_LENGTH, ends));
    STREW_TRY(strew_load_raster(loader, file, def, &raster));

    strew_posts *posts = &loader->heightfield.posts;
    posts->columns = raster->columns;
    posts->rows = raster->rows;
    posts->heights = raster->samples;
    if (raster->is_gis) {
        const strew_value needless = step.node ? step : height;
        if (needless.node) {
            return STREW_REFUSE(needless, "%s is a GIS file, which brings its own step and heights; remove \"%s\"",
                                file.node->text, needless.name);
        }
        posts->step_x = raster->step_x;
        posts->step_z = raster->step_z;
        loader->georeference = raster->georeference;
    } else if (height.node) {
        const uint64_t key = STREW_KEY_OF(strew_key_address(0, raster), ends);
        return obtain_heights(loader, (strew_order){scale_heights, key, height, .def = &(scaling){raster, ends}});
    } else if (!raster->is_float && def.encoding == STREW_ENCODING_NONE) {
        return STREW_REFUSE(file,
                            "%s does not hold metres; add \"height: [min, max]\" for what its samples 0 and %.0f "
                            "stand for, or \"encoding\"",
                            file.node->text, raster->full_scale);
    }
    return STREW_OK;
}

static strew_status read_heightfield(strew_loader *loader, strew_value ground) {
    const strew_value hills = strew_value_get(ground, "hills");
    const strew_value heightmap = strew_value_get(ground, "heightmap");
    strew_heightfield_def *def = &loader->heightfield;
    *def = strew_heightfield_def_default();
    STREW_TRY(read_lattice(ground, def));
    STREW_TRY(hills.node ? generate_hills(loader, hills) : read_heightmap(loader, ground, heightmap));
    if (def->posts.columns < 2 || def->posts.rows < 2) {
        return STREW_REFUSE(heightmap, "a heightmap needs 2 x 2 posts, but this has %u x %u", def->posts.columns,
                            def->posts.rows);
    }
    loader->extent =
        (strew_region){def->origin.x, def->origin.z, def->origin.x + (def->posts.columns - 1) * def->posts.step_x,
                       def->origin.z + (def->posts.rows - 1) * def->posts.step_z};
    return STREW_OK;
}

// The names of a mesh's parts, once each, though a node has a part for each of its materials.
static strew_status list_parts(strew_loader *loader, const strew_mesh *mesh, strew_catalog *parts) {
    STREW_TRY(strew_catalog_start(parts, mesh->part_count, loader->scratch, loader->error));
    for (size_t i = 0; i < mesh->part_count; i++) {
        const char *name = mesh->parts[i].name;
        if (name && *name && !strew_catalog_has(parts, name)) {
            STREW_TRY(strew_catalog_add(parts, name, loader->error));
        }
    }
    return STREW_OK;
}

static strew_status read_parts(strew_loader *loader, strew_value wanted, strew_mesh_ground_def *def) {
    strew_catalog parts;
    STREW_TRY(list_parts(loader, def->mesh, &parts));
    if (parts.count == 0) {
        return STREW_REFUSE(wanted, "none of the mesh's parts has a name");
    }
    STREW_TRY(strew_value_list(wanted, 1, MAX_PARTS, &def->part_count));
    const char **names = strew_pool_allocate(loader->scratch, def->part_count, sizeof(const char *));
    if (!names) {
        return strew_out_of_memory(loader->error);
    }
    for (size_t i = 0; i < def->part_count; i++) {
        uint32_t index = 0;
        STREW_TRY(strew_catalog_find(&parts, strew_value_item(wanted, i), "part", &index));
        names[i] = parts.names[index];
    }
    def->parts = names;
    return STREW_OK;
}

static strew_status read_mesh(strew_loader *loader, strew_value ground) {
    const strew_value parts = strew_value_get(ground, "parts");
    strew_mesh_ground_def *def = &loader->mesh_ground;
    *def = strew_mesh_ground_def_default();
    STREW_TRY(read_origin(ground, &def->origin));
    STREW_TRY(
        strew_value_float(strew_value_get(ground, "ceiling"), -STREW_MAX_LENGTH, STREW_MAX_LENGTH, &def->ceiling));
    STREW_TRY(strew_load_mesh(loader, strew_value_get(ground, "mesh"), &def->mesh));
    const strew_bounds bounds = def->mesh->bounds;
    loader->extent = (strew_region){def->origin.x + (double)bounds.min.x, def->origin.z + (double)bounds.min.z,
                                    def->origin.x + (double)bounds.max.x, def->origin.z + (double)bounds.max.z};
    return parts.node ? read_parts(loader, parts, def) : STREW_OK;
}

static strew_status check_keys(strew_value ground) {
    STREW_TRY(strew_value_mapping(ground, STREW_NAMES("heightmap", "flat", "hills", "mesh", "step", "origin",
                                                      "diagonal", "resample", "holes", "height", "size", "encoding",
                                                      "channel", "band", "ceiling", "parts", "classes")));
    STREW_TRY(strew_value_need(ground, STREW_NAMES("heightmap", "flat", "hills", "mesh")));
    const char *const *for_posts = STREW_NAMES("step", "diagonal", "holes");
    const bool gets_posts = strew_value_get(ground, "resample").node != NULL;
    STREW_TRY(strew_value_exclude(ground, "flat", for_posts));
    STREW_TRY(strew_value_exclude(ground, "mesh", gets_posts ? STREW_NAMES("step") : for_posts));
    STREW_TRY(strew_value_exclude(ground, "flat", STREW_NAMES("origin", "resample")));
    STREW_TRY(strew_value_only_with(ground, STREW_NAMES("ceiling", "parts"), STREW_NAMES("mesh")));
    return strew_value_only_with(ground, STREW_NAMES("height", "size", "encoding", "channel", "band"),
                                 STREW_NAMES("heightmap"));
}

strew_status strew_load_relief(strew_loader *loader, strew_value ground, strew_value region) {
    const strew_value flat = strew_value_get(ground, "flat");
    STREW_TRY(check_keys(ground));
    STREW_TRY(strew_value_region(region, &loader->world_def.region));
    if (flat.node) {
        loader->extent = loader->world_def.region;
        return region.node ? STREW_OK
                           : STREW_REFUSE(flat, "flat ground has no end, so the recipe needs "
                                                "\"region: [minX, minZ, maxX, maxZ]\"");
    }
    STREW_TRY(strew_value_get(ground, "mesh").node ? read_mesh(loader, ground) : read_heightfield(loader, ground));
    uint32_t diagonal = 0;
    STREW_TRY(
        strew_value_choice(strew_value_get(ground, "diagonal"), "diagonal", STREW_NAMES("main", "anti"), &diagonal));
    loader->heightfield.posts.diagonal = diagonal ? STREW_DIAGONAL_ANTI : STREW_DIAGONAL_MAIN;
    const strew_region extent = loader->extent;
    const strew_region wanted = loader->world_def.region;
    if (region.node && (wanted.min_x >= extent.max_x || wanted.max_x <= extent.min_x || wanted.min_z >= extent.max_z ||
                        wanted.max_z <= extent.min_z)) {
        return STREW_REFUSE(region, "region lies off the ground, which covers [%.10g, %.10g, %.10g, %.10g]",
                            extent.min_x, extent.min_z, extent.max_x, extent.max_z);
    }
    return STREW_OK;
}

static strew_status cut_holes(strew_loader *loader, strew_value name) {
    if (!name.node) {
        return STREW_OK;
    }
    strew_heightfield_def *def = &loader->heightfield;
    const strew_mask *mask = NULL;
    STREW_TRY(strew_find_mask(loader, name, &mask));
    uint8_t *holes = strew_pool_allocate(loader->scratch, def->posts.rows, def->posts.columns);
    if (!holes) {
        return strew_out_of_memory(loader->error);
    }
    def->posts.holes = holes;
    for (uint32_t row = 0; row < def->posts.rows; row++) {
        const double z = def->origin.z + row * def->posts.step_z;
        for (uint32_t column = 0; column < def->posts.columns; column++) {
            const double x = def->origin.x + column * def->posts.step_x;
            *holes++ = strew_mask_sample(mask, loader->world_def.seed, x, z) >= 0.5F;
        }
    }
    return STREW_OK;
}

static strew_status read_class_map(strew_loader *loader, strew_value classes) {
    strew_raster_def source = strew_raster_def_default();
    strew_mask_def def = strew_mask_def_default();
    source.classes = true;
    STREW_TRY(strew_value_mapping(classes, STREW_NAMES("image", "channel", "band")));
    STREW_TRY(strew_value_need(classes, STREW_NAMES("image")));
    STREW_TRY(strew_value_channel(classes, &source.channel));
    const strew_value image = strew_value_get(classes, "image");
    STREW_TRY(strew_lay_image(loader, image, source, &def));
    return strew_make_mask(loader, image, &def, &loader->world_def.class_map);
}

static strew_status create_ground(const strew_loader *loader, float level, strew_ground **ground) {
    if (loader->mesh_ground.mesh) {
        return strew_mesh_ground_create(&loader->mesh_ground, ground, loader->error);
    }
    return loader->heightfield.posts.heights ? strew_heightfield_create(&loader->heightfield, ground, loader->error)
                                             : strew_flat_ground_create(level, NULL, ground, loader->error);
}

// Holes are cut among the new posts, so that they are as fine as those are.
static strew_status resample(strew_loader *loader, strew_value ground) {
    strew_ground *source = NULL;
    STREW_TRY(strew_value_blame(ground, create_ground(loader, 0, &source)));
    STREW_TRY(strew_pool_adopt(loader->scratch, source, destroy_ground, loader->error));
    STREW_TRY(strew_lay_new_posts(loader, strew_value_get(ground, "resample")));
    STREW_TRY(cut_holes(loader, strew_value_get(ground, "holes")));
    return strew_fill_new_posts(loader, source);
}

static strew_status make_ground(strew_loader *loader, const strew_order *order, strew_piece *piece) {
    const strew_value ground = order->value;
    const strew_value holes = strew_value_get(ground, "holes");
    float level = 0;
    STREW_TRY(strew_value_float(strew_value_get(ground, "flat"), -STREW_MAX_LENGTH, STREW_MAX_LENGTH, &level));
    STREW_TRY(strew_value_get(ground, "resample").node ? resample(loader, ground) : cut_holes(loader, holes));
    strew_ground *made = NULL;
    STREW_TRY(strew_value_blame(ground, create_ground(loader, level, &made)));
    return strew_piece_keep(piece, made, destroy_ground, loader->error);
}

static strew_status find_key(const strew_loader *loader, strew_value ground, strew_value masks, uint64_t *key) {
    *key = strew_key_address(strew_key_address(0, loader->heightfield.posts.heights), loader->mesh_ground.mesh);
    for (const strew_entry *entry = ground.node->entries; entry < ground.node->entries + ground.node->count; entry++) {
        if (strcmp(entry->key, "classes") != 0) {
            *key = strew_key_node(strew_key_text(*key, entry->key), entry->node);
        }
    }
    const strew_value holes = strew_value_get(ground, "holes");
    if (holes.node) {
        const strew_mask *mask = NULL;
        STREW_TRY(strew_find_mask(loader, holes, &mask));
        const bool follows_seed = !strew_value_get(strew_value_get(masks, holes.node->text), "image").node;
        *key = strew_hash(strew_key_address(*key, mask), follows_seed ? loader->world_def.seed : 0);
    }
    return STREW_OK;
}

strew_status strew_load_ground(strew_loader *loader, strew_value ground, strew_value masks) {
    const strew_value classes = strew_value_get(ground, "classes");
    strew_order order = {.make = make_ground, .value = ground};
    const void *made = NULL;
    STREW_TRY(find_key(loader, ground, masks, &order.key));
    STREW_TRY(strew_obtain(loader, &order, &made));
    loader->world_def.ground = made;
    if (strew_value_get(ground, "resample").node) {
        loader->mesh_ground = (strew_mesh_ground_def){0};
    }
    return classes.node ? read_class_map(loader, classes) : STREW_OK;
}
