// The `masks` section, and the laying of any image on the ground.
#include "base/hash.h"
#include "io/recipe/loader.h"

#include <math.h>

#define MAX_SAMPLE 1.0e12

// A curvature's default range, either way, as a share of its radius. Rolling farmland lies almost all within it,
// and mountains about half, with their ridges and hollows beyond.
#define CURVATURE_SHARE 0.05F

enum { MAX_NAMED_MASKS = 1024 };

static void destroy_mask(void *mask) {
    strew_mask_destroy(mask);
}

static strew_status create_mask(strew_loader *loader, const strew_order *order, strew_piece *piece) {
    strew_mask *made = NULL;
    STREW_TRY(strew_value_blame(order->value, strew_mask_create(order->def, &made, loader->error)));
    return strew_piece_keep(piece, made, destroy_mask, loader->error);
}

static uint64_t key_of(const strew_mask_def *def) {
    const strew_image *image = &def->image;
    const strew_landform *form = &def->landform;
    const double lattice[] = {image->origin.x, image->origin.z, image->step_x, image->step_z};
    const float numbers[] = {def->noise.size,  def->clumps.every, def->clumps.radius,
                             def->clumps.fade, form->radius,      form->facing_degrees,
                             def->range.min,   def->range.max,    def->threshold};
    const uint64_t wholes[] = {(uintptr_t)image->samples,
                               (uintptr_t)form->ground,
                               def->noise.octaves,
                               def->noise.seed,
                               def->clumps.seed,
                               form->kind,
                               def->invert};
    const uint64_t key =
        STREW_KEY_OF(STREW_KEY_OF(STREW_KEY_OF(strew_key_text(0, def->name), lattice), numbers), wholes);
    return strew_key_bytes(key, def->classes, def->class_count * sizeof *def->classes);
}

strew_status strew_make_mask(strew_loader *loader, strew_value value, const strew_mask_def *def,
                             const strew_mask **mask) {
    const void *made = NULL;
    STREW_TRY(strew_obtain(loader, &(strew_order){create_mask, key_of(def), value, .def = def}, &made));
    *mask = made;
    return STREW_OK;
}

// Puts the first and last samples on the two edges. A lone sample has to cover both with its half step.
static double step_across(double length, uint32_t samples) {
    return samples > 1 ? length / (samples - 1) : 2 * length + 1;
}

strew_status strew_lay_image(strew_loader *loader, strew_value file, strew_raster_def source, strew_mask_def *def) {
    const strew_raster *raster = NULL;
    const strew_region extent = loader->extent;
    source.onto = loader->georeference;
    STREW_TRY(strew_load_raster(loader, file, source, &raster));
    const bool placed = raster->is_placed;
    def->image = (strew_image){
        .samples = raster->samples,
        .columns = raster->columns,
        .rows = raster->rows,
        .origin = {extent.min_x + (placed ? raster->offset_x : 0), extent.min_z + (placed ? raster->offset_z : 0)},
        .step_x = placed ? raster->step_x : step_across(extent.max_x - extent.min_x, raster->columns),
        .step_z = placed ? raster->step_z : step_across(extent.max_z - extent.min_z, raster->rows),
    };
    def->range = (strew_range){0, (float)raster->full_scale};
    return STREW_OK;
}

// The default comes from the name, so that masks differ from each other and none depends on the others.
static strew_status read_seed(strew_value owner, uint64_t *seed) {
    *seed = strew_name_key(0, owner.name);
    return strew_value_seed(strew_value_get(owner, "seed"), seed);
}

static strew_status read_noise(strew_value mask, strew_noise *noise) {
    STREW_TRY(read_seed(mask, &noise->seed));
    STREW_TRY(strew_value_unsigned(strew_value_get(mask, "octaves"), 1, STREW_MAX_OCTAVES, &noise->octaves));
    const double least = ldexp(STREW_MIN_NOISE_SIZE, (int)noise->octaves - 1);
    return strew_value_float(strew_value_get(mask, "noise"), least, STREW_MAX_LENGTH, &noise->size);
}

// The owner is a mask or a layer.
static strew_status read_clumps(strew_value owner, strew_clumps *clumps) {
    const strew_value value = strew_value_get(owner, "clumps");
    STREW_TRY(strew_value_mapping(value, STREW_NAMES("every", "radius", "fade")));
    STREW_TRY(strew_value_need(value, STREW_NAMES("every")));
    STREW_TRY(strew_value_need(value, STREW_NAMES("radius")));
    STREW_TRY(
        strew_value_float(strew_value_get(value, "every"), STREW_MIN_NOISE_SIZE, STREW_MAX_LENGTH, &clumps->every));
    STREW_TRY(strew_value_float(strew_value_get(value, "radius"), 0, STREW_MAX_LENGTH, &clumps->radius));
    return strew_value_float(strew_value_get(value, "fade"), 0, STREW_MAX_LENGTH, &clumps->fade);
}

static strew_status read_facing(strew_value aspect, float *degrees) {
    if (!strew_value_is_word(aspect)) {
        return strew_value_float(aspect, -360, 360, degrees);
    }
    uint32_t eighths = 0;
    STREW_TRY(strew_value_choice(
        aspect, "direction",
        STREW_NAMES("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"), &eighths));
    *degrees = 45.0F * (float)eighths;
    return STREW_OK;
}

static strew_status read_landform(const strew_loader *loader, strew_value mask, strew_mask_def *def) {
    const strew_value aspect = strew_value_get(mask, "aspect");
    strew_landform *form = &def->landform;
    form->ground = loader->world_def.ground;
    if (strew_ground_describe(form->ground).kind == STREW_GROUND_FLAT) {
        return STREW_REFUSE(mask, "flat ground has no %s", aspect.node ? "aspect" : "curvature");
    }
    STREW_TRY(strew_value_float(strew_value_get(mask, aspect.node ? "radius" : "curvature"), STREW_MIN_STEP,
                                STREW_MAX_LENGTH, &form->radius));
    if (aspect.node) {
        form->kind = STREW_LANDFORM_ASPECT;
        return read_facing(aspect, &form->facing_degrees);
    }
    form->kind = STREW_LANDFORM_CURVATURE;
    def->range = (strew_range){-CURVATURE_SHARE * form->radius, CURVATURE_SHARE * form->radius};
    return STREW_OK;
}

static bool is_landform(strew_value mask) {
    return strew_value_get(mask, "curvature").node || strew_value_get(mask, "aspect").node;
}

static strew_status check_keys(strew_value mask) {
    STREW_TRY(strew_value_mapping(mask, STREW_NAMES("image", "channel", "band", "noise", "octaves", "clumps", "seed",
                                                    "curvature", "aspect", "radius", "range", "classes", "threshold",
                                                    "invert")));
    STREW_TRY(strew_value_need(mask, STREW_NAMES("image", "noise", "clumps", "curvature", "aspect")));
    STREW_TRY(strew_value_only_with(mask, STREW_NAMES("channel", "band", "classes"), STREW_NAMES("image")));
    STREW_TRY(strew_value_only_with(mask, STREW_NAMES("octaves"), STREW_NAMES("noise")));
    STREW_TRY(strew_value_only_with(mask, STREW_NAMES("seed"), STREW_NAMES("noise", "clumps")));
    STREW_TRY(strew_value_only_with(mask, STREW_NAMES("radius"), STREW_NAMES("aspect")));
    return strew_value_exclude(mask, "classes", STREW_NAMES("range"));
}

static strew_status find_largest(strew_loader *loader, const strew_order *order, strew_piece *piece) {
    const strew_image *image = order->def;
    float largest = 0;
    for (size_t i = 0; i < (size_t)image->columns * image->rows; i++) {
        largest = image->samples[i] > largest ? image->samples[i] : largest;
    }
    float *kept = strew_piece_allocate(piece, 1, sizeof *kept);
    if (!kept) {
        return strew_out_of_memory(loader->error);
    }
    *kept = largest;
    return STREW_OK;
}

// As when a band of percentages is stored in 16 bits.
static strew_status warn_if_faint(strew_loader *loader, strew_value mask, const strew_mask_def *def) {
    const strew_order order = {find_largest, strew_key_address(0, def->image.samples), mask, &def->image,
                               .is_passing = true};
    const void *found = NULL;
    STREW_TRY(strew_obtain(loader, &order, &found));
    const float largest = *(const float *)found;
    if (largest > 0 && largest < def->range.max / 50) {
        STREW_WARN_AT(loader, mask,
                      "mask \"%s\" is nearly 0 everywhere, since its samples reach only %g of %g; try range: [0, %g]",
                      mask.name, (double)largest, (double)def->range.max, (double)largest);
    }
    return STREW_OK;
}

static strew_status note_image(strew_loader *loader, strew_value image, uint32_t channel, const strew_mask_def *def) {
    const strew_named_file *file = NULL;
    STREW_TRY(strew_find_file(loader, image, &file));
    const strew_mask_image noted = {.name = strew_pool_print(loader->lasting, "%s", def->name),
                                    .path = strew_pool_print(loader->lasting, "%s", file->path),
                                    .channel = channel,
                                    .range = def->range,
                                    .invert = def->invert,
                                    .has_classes = def->class_count > 0};
    loader->mask_images[loader->mask_image_count++] = noted;
    return noted.name && noted.path ? STREW_OK : strew_out_of_memory(loader->error);
}

static strew_status read_mask(strew_loader *loader, strew_value value, const strew_mask **mask) {
    const strew_value image = strew_value_get(value, "image");
    const strew_value threshold = strew_value_get(value, "threshold");
    strew_mask_def def = strew_mask_def_default();
    int32_t classes[STREW_MAX_CLASSES];
    def.name = value.name;
    def.classes = classes;
    STREW_TRY(check_keys(value));
    STREW_TRY(strew_value_classes(strew_value_get(value, "classes"), classes, &def.class_count));
    STREW_TRY(strew_value_flag(strew_value_get(value, "invert"), &def.invert));
    STREW_TRY(strew_value_float(threshold, 0, 1, &def.threshold));
    if (threshold.node && def.threshold == 0) {
        return STREW_REFUSE(threshold, "threshold must be above 0, which every weight reaches");
    }
    strew_raster_def source = strew_raster_def_default();
    if (image.node) {
        source.classes = def.class_count > 0;
        STREW_TRY(strew_value_channel(value, &source.channel));
        STREW_TRY(strew_lay_image(loader, image, source, &def));
        if (!source.classes && !strew_value_get(value, "range").node) {
            STREW_TRY(warn_if_faint(loader, value, &def));
        }
    } else if (is_landform(value)) {
        STREW_TRY(read_landform(loader, value, &def));
    } else if (strew_value_get(value, "clumps").node) {
        STREW_TRY(read_clumps(value, &def.clumps));
        STREW_TRY(read_seed(value, &def.clumps.seed));
    } else {
        STREW_TRY(read_noise(value, &def.noise));
    }
    STREW_TRY(strew_value_interval(strew_value_get(value, "range"), -MAX_SAMPLE, MAX_SAMPLE, &def.range));
    if (image.node) {
        STREW_TRY(note_image(loader, image, source.channel, &def));
    }
    return strew_make_mask(loader, value, &def, mask);
}

static strew_status read_masks(strew_loader *loader, strew_value masks, bool landforms) {
    for (size_t i = 0; i < loader->mask_names.count; i++) {
        const strew_value mask = strew_value_entry(masks, i);
        if (is_landform(mask) == landforms) {
            STREW_TRY(read_mask(loader, mask, &loader->masks[i]));
        }
    }
    return STREW_OK;
}

strew_status strew_load_masks(strew_loader *loader, strew_value masks) {
    STREW_TRY(strew_catalog_read(&loader->mask_names, masks, MAX_NAMED_MASKS, loader->scratch));
    loader->masks = strew_pool_allocate(loader->scratch, loader->mask_names.count, sizeof(const strew_mask *));
    loader->mask_images = strew_pool_allocate(loader->lasting, loader->mask_names.count, sizeof *loader->mask_images);
    return loader->masks && loader->mask_images ? read_masks(loader, masks, false) : strew_out_of_memory(loader->error);
}

strew_status strew_load_landforms(strew_loader *loader, strew_value masks) {
    return read_masks(loader, masks, true);
}

strew_status strew_find_mask(const strew_loader *loader, strew_value name, const strew_mask **mask) {
    uint32_t index = 0;
    STREW_TRY(strew_catalog_find(&loader->mask_names, name, "mask", &index));
    *mask = loader->masks[index];
    if (!*mask) {
        return STREW_REFUSE(name, "mask \"%s\" is made from the ground, so it cannot change the ground",
                            name.node->text);
    }
    return STREW_OK;
}

strew_status strew_find_masks(strew_loader *loader, strew_value owner, const strew_mask *const **masks, size_t *count) {
    const strew_value names = strew_value_get(owner, "mask");
    const strew_value clumps = strew_value_get(owner, "clumps");
    STREW_TRY(strew_value_list(names, 0, STREW_MAX_MASKS - (clumps.node != NULL), count));
    const strew_mask **found = strew_pool_allocate(loader->scratch, *count + 1, sizeof(const strew_mask *));
    if (!found) {
        return strew_out_of_memory(loader->error);
    }
    *masks = found;
    for (size_t i = 0; i < *count; i++) {
        STREW_TRY(strew_find_mask(loader, strew_value_item(names, i), &found[i]));
    }
    if (!clumps.node) {
        return STREW_OK;
    }
    strew_mask_def def = strew_mask_def_default();
    def.name = clumps.name;
    uint64_t seed = 0;
    STREW_TRY(read_clumps(owner, &def.clumps));
    STREW_TRY(strew_value_seed(strew_value_get(owner, "seed"), &seed));
    def.clumps.seed = strew_name_key(seed, owner.name);
    return strew_make_mask(loader, clumps, &def, &found[(*count)++]);
}
