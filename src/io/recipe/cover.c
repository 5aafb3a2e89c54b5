// The `cover` section: the names of the ground's cover layers, the splat maps that paint them, and rules.
#include "base/hash.h"
#include "io/recipe/loader.h"

#include <string.h>

enum { LAYERS_PER_SPLAT = 4, ALPHA = 3 };

static strew_status read_names(strew_loader *loader, strew_value layers) {
    size_t count = 0;
    STREW_TRY(strew_value_list(layers, 1, STREW_MAX_COVER_LAYERS, &count));
    for (size_t i = 0; i < count; i++) {
        const strew_value item = strew_value_item(layers, i);
        const char *name = "";
        STREW_TRY(strew_value_text(item, &name));
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (strcmp(loader->cover_names[earlier], name) == 0) {
                return STREW_REFUSE(item, "duplicate cover layer \"%s\"", name);
            }
        }
        loader->cover_names[i] = name;
    }
    loader->world_def.cover.layer_count = (uint32_t)count;
    return STREW_OK;
}

// Layers past the last image, and the fourth of an image without alpha, are left unpainted for rules to fill.
static strew_status read_splat(strew_loader *loader, strew_value splat) {
    const uint32_t layer_count = loader->world_def.cover.layer_count;
    size_t count = 0;
    STREW_TRY(strew_value_list(splat, 1, STREW_MAX_COVER_LAYERS / LAYERS_PER_SPLAT, &count));
    if (count == 0) {
        return STREW_OK;
    }
    if ((count - 1) * LAYERS_PER_SPLAT >= layer_count) {
        return STREW_REFUSE(strew_value_item(splat, count - 1),
                            "this image has no layer to paint: each paints %d, and the cover has %u", LAYERS_PER_SPLAT,
                            layer_count);
    }
    const strew_mask **painted = strew_pool_allocate(loader->scratch, layer_count, sizeof(const strew_mask *));
    if (!painted) {
        return strew_out_of_memory(loader->error);
    }
    for (uint32_t layer = 0; layer < layer_count && layer / LAYERS_PER_SPLAT < count; layer++) {
        const strew_value image = strew_value_item(splat, layer / LAYERS_PER_SPLAT);
        strew_raster_def source = strew_raster_def_default();
        strew_mask_def def = strew_mask_def_default();
        source.channel = layer % LAYERS_PER_SPLAT;
        const strew_status status = strew_lay_image(loader, image, source, &def);
        if (status == STREW_INVALID && source.channel == ALPHA) {
            continue; // the other channels were read, so this one is what the image lacks
        }
        STREW_TRY(status);
        STREW_TRY(strew_make_mask(loader, image, &def, &painted[layer]));
    }
    loader->world_def.painted = painted;
    return STREW_OK;
}

static strew_status read_noise(strew_value noise, strew_cover_rule *rule) {
    strew_value size = noise;
    if (strew_value_is(noise, STREW_NODE_MAPPING)) {
        STREW_TRY(strew_value_mapping(noise, STREW_NAMES("size", "range", "seed")));
        STREW_TRY(strew_value_need(noise, STREW_NAMES("size")));
        STREW_TRY(strew_value_interval(strew_value_get(noise, "range"), 0, 1, &rule->noise_range));
        STREW_TRY(strew_value_seed(strew_value_get(noise, "seed"), &rule->noise_seed));
        size = strew_value_get(noise, "size");
    }
    return strew_value_float(size, STREW_MIN_NOISE_SIZE, STREW_MAX_LENGTH, &rule->noise_size);
}

static strew_status read_rule(const strew_loader *loader, strew_value value, strew_cover_rule *rule) {
    *rule = strew_cover_rule_default();
    STREW_TRY(strew_value_mapping(value, STREW_NAMES("layer", "strength", "slope", "altitude", "noise")));
    STREW_TRY(strew_value_need(value, STREW_NAMES("layer")));
    STREW_TRY(strew_value_choice(strew_value_get(value, "layer"), "cover layer", loader->cover_names, &rule->layer));
    STREW_TRY(strew_value_float(strew_value_get(value, "strength"), 0, 1, &rule->strength));
    STREW_TRY(strew_value_bands(value, STREW_PATTERN_RANDOM, &rule->slope_degrees, &rule->altitude));
    rule->noise_seed = strew_name_key(0, loader->cover_names[rule->layer]);
    return read_noise(strew_value_get(value, "noise"), rule);
}

strew_status strew_load_cover(strew_loader *loader, strew_value cover) {
    if (!cover.node) {
        return STREW_OK;
    }
    const strew_value rules = strew_value_get(cover, "rules");
    size_t count = 0;
    STREW_TRY(strew_value_mapping(cover, STREW_NAMES("layers", "splat", "rules")));
    STREW_TRY(strew_value_need(cover, STREW_NAMES("layers")));
    STREW_TRY(read_names(loader, strew_value_get(cover, "layers")));
    STREW_TRY(strew_value_list(rules, 0, STREW_MAX_COVER_RULES, &count));
    strew_cover_rule *read = strew_pool_allocate(loader->scratch, count, sizeof *read);
    if (!read) {
        return strew_out_of_memory(loader->error);
    }
    for (size_t i = 0; i < count; i++) {
        STREW_TRY(read_rule(loader, strew_value_item(rules, i), &read[i]));
    }
    loader->world_def.cover.rules = read;
    loader->world_def.cover.rule_count = count;
    return read_splat(loader, strew_value_get(cover, "splat"));
}
