// The `masks` section, and the laying of any image on the ground.
#include "base/hash.h"
#include "io/recipe/loader.h"
#include "io/warn.h"

#include <math.h>

#define MAX_SAMPLE 1.0e12

enum { MAX_NAMED_MASKS = 1024 };

static void destroy_mask(void *mask) {
    strew_mask_destroy(mask);
}

strew_status strew_make_mask(strew_loader *loader, strew_value value, const strew_mask_def *def,
                             const strew_mask **mask) {
    strew_mask *made = NULL;
    STREW_TRY(strew_value_blame(value, strew_mask_create(def, &made, loader->error)));
    *mask = made;
    return strew_pool_adopt(loader->lasting, made, destroy_mask, loader->error);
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
        .origin_x = extent.min_x + (placed ? raster->offset_x : 0),
        .origin_z = extent.min_z + (placed ? raster->offset_z : 0),
        .step_x = placed ? raster->step_x : step_across(extent.max_x - extent.min_x, raster->columns),
        .step_z = placed ? raster->step_z : step_across(extent.max_z - extent.min_z, raster->rows),
    };
    def->range = (strew_range){0, (float)raster->full_scale};
    return STREW_OK;
}

// The default seed comes from the name, so that masks differ from each other and none depends on the others.
static strew_status read_noise(strew_value mask, strew_noise *noise) {
    noise->seed = strew_name_key(0, mask.name);
    STREW_TRY(strew_value_seed(strew_value_get(mask, "seed"), &noise->seed));
    STREW_TRY(strew_value_unsigned(strew_value_get(mask, "octaves"), 1, STREW_MAX_OCTAVES, &noise->octaves));
    const double least = ldexp(STREW_MIN_NOISE_SIZE, (int)noise->octaves - 1);
    return strew_value_float(strew_value_get(mask, "noise"), least, STREW_MAX_LENGTH, &noise->size);
}

static strew_status check_keys(strew_value mask) {
    STREW_TRY(strew_value_mapping(mask, STREW_NAMES("image", "channel", "band", "noise", "octaves", "seed", "range",
                                                    "classes", "threshold", "invert")));
    STREW_TRY(strew_value_need(mask, STREW_NAMES("image", "noise")));
    STREW_TRY(strew_value_exclude(mask, "image", STREW_NAMES("octaves", "seed")));
    STREW_TRY(strew_value_exclude(mask, "noise", STREW_NAMES("channel", "band", "classes")));
    return strew_value_exclude(mask, "classes", STREW_NAMES("range"));
}

// As when a band of percentages is stored in 16 bits.
static void warn_if_faint(const strew_loader *loader, strew_value mask, const strew_mask_def *def) {
    float largest = 0;
    for (size_t i = 0; i < (size_t)def->image.columns * def->image.rows; i++) {
        largest = def->image.samples[i] > largest ? def->image.samples[i] : largest;
    }
    if (largest > 0 && largest < def->range.max / 50) {
        strew_warn(&loader->logger,
                   "%s: mask \"%s\" is nearly 0 everywhere, since its samples reach only %g of %g; try range: [0, %g]",
                   mask.document->path, mask.name, (double)largest, (double)def->range.max, (double)largest);
    }
}

static strew_status read_mask(strew_loader *loader, strew_value value, const strew_mask **mask) {
    const strew_value image = strew_value_get(value, "image");
    const strew_value threshold = strew_value_get(value, "threshold");
    strew_mask_def def = strew_mask_def_default();
    int32_t classes[STREW_MAX_CLASSES];
    def.classes = classes;
    STREW_TRY(check_keys(value));
    STREW_TRY(strew_value_classes(strew_value_get(value, "classes"), classes, &def.class_count));
    STREW_TRY(strew_value_flag(strew_value_get(value, "invert"), &def.invert));
    STREW_TRY(strew_value_float(threshold, 0, 1, &def.threshold));
    if (threshold.node && def.threshold == 0) {
        return STREW_REFUSE(threshold, "threshold must be above 0, which every weight reaches");
    }
    if (image.node) {
        strew_raster_def source = strew_raster_def_default();
        source.classes = def.class_count > 0;
        STREW_TRY(strew_value_channel(value, &source.channel));
        STREW_TRY(strew_lay_image(loader, image, source, &def));
        if (!source.classes && !strew_value_get(value, "range").node) {
            warn_if_faint(loader, value, &def);
        }
    } else {
        STREW_TRY(read_noise(value, &def.noise));
    }
    STREW_TRY(strew_value_interval(strew_value_get(value, "range"), -MAX_SAMPLE, MAX_SAMPLE, &def.range));
    return strew_make_mask(loader, value, &def, mask);
}

strew_status strew_load_masks(strew_loader *loader, strew_value masks) {
    size_t count = 0;
    STREW_TRY(strew_value_named(masks, MAX_NAMED_MASKS, &count));
    loader->mask_names = strew_pool_allocate(loader->scratch, count + 1, sizeof(const char *));
    loader->masks = strew_pool_allocate(loader->scratch, count, sizeof(const strew_mask *));
    if (!loader->mask_names || !loader->masks) {
        return strew_out_of_memory(loader->error);
    }
    for (size_t i = 0; i < count; i++) {
        const strew_value mask = strew_value_entry(masks, i);
        loader->mask_names[i] = mask.name;
        STREW_TRY(read_mask(loader, mask, &loader->masks[i]));
    }
    return STREW_OK;
}

strew_status strew_find_mask(const strew_loader *loader, strew_value name, const strew_mask **mask) {
    uint32_t index = 0;
    STREW_TRY(strew_value_choice(name, "mask", loader->mask_names, &index));
    *mask = loader->masks[index];
    return STREW_OK;
}
