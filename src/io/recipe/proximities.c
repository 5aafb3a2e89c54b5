// A layer's `inside`, `avoid` and `near`: the shapes and other layers that it measures its distance from.
#include "io/recipe/loader.h"

#include <string.h>

typedef enum relation { INSIDE, AVOID, NEAR } relation;

// Fails, and suggests from both sections.
static strew_status refuse_unknown(const strew_loader *loader, strew_value name) {
    const strew_catalog *shapes = &loader->shape_names;
    const strew_catalog *layers = &loader->layer_names;
    const char **names = strew_pool_allocate(loader->scratch, shapes->count + layers->count + 1, sizeof(const char *));
    if (!names) {
        return strew_out_of_memory(loader->error);
    }
    for (size_t i = 0; i < shapes->count + layers->count; i++) {
        names[i] = i < shapes->count ? shapes->names[i] : layers->names[i - shapes->count];
    }
    uint32_t index = 0;
    return strew_value_choice(name, "shape or layer", names, &index);
}

// A layer cannot mean itself, so it may share its name with the shape that it keeps to.
static strew_status find_shape_or_layer(const strew_loader *loader, strew_value name, const char *own_name,
                                        strew_proximity *proximity) {
    const char *text = "";
    STREW_TRY(strew_value_text(name, &text));
    const bool is_own = strcmp(text, own_name) == 0;
    const bool is_layer = strew_catalog_has(&loader->layer_names, text);
    if (strew_catalog_has(&loader->shape_names, text)) {
        if (is_layer && !is_own) {
            return STREW_REFUSE(name, "\"%s\" is both a shape and a layer; rename one of them", text);
        }
        return strew_find_shape(loader, name, &proximity->shape);
    }
    if (is_own) {
        return STREW_REFUSE(name, "layer \"%s\" names itself, which is a cycle; \"spacing\" keeps its instances apart",
                            text);
    }
    proximity->layer = text;
    return is_layer ? STREW_OK : refuse_unknown(loader, name);
}

static bool has_area(const strew_proximity *proximity) {
    return proximity->shape && strew_shape_describe(proximity->shape).has_area;
}

static strew_status find_area(const strew_loader *loader, strew_value name, strew_proximity *proximity) {
    STREW_TRY(strew_find_shape(loader, name, &proximity->shape));
    if (!has_area(proximity)) {
        return STREW_REFUSE(name,
                            "shape \"%s\" has no inside, as a circle, a polygon or a closed line has; try \"near\"",
                            name.node->text);
    }
    return STREW_OK;
}

static strew_status read_distances(strew_value value, relation kind, strew_proximity *proximity) {
    if (!strew_value_is(value, STREW_NODE_MAPPING)) {
        return strew_value_float(value, 0, STREW_MAX_REACH, &proximity->distance);
    }
    STREW_TRY(strew_value_mapping(value, kind == NEAR ? STREW_NAMES("distance", "fade", "elsewhere")
                                                      : STREW_NAMES("distance", "fade")));
    STREW_TRY(strew_value_float(strew_value_get(value, "distance"), 0, STREW_MAX_REACH, &proximity->distance));
    STREW_TRY(strew_value_float(strew_value_get(value, "fade"), 0, STREW_MAX_REACH - (double)proximity->distance,
                                &proximity->fade));
    return strew_value_float(strew_value_get(value, "elsewhere"), 0, 1, &proximity->elsewhere);
}

static strew_status read_proximity(const strew_loader *loader, strew_value layer, strew_value list, size_t index,
                                   relation kind, strew_proximity *proximity) {
    const bool has_distances = strew_value_is(list, STREW_NODE_MAPPING);
    strew_node key;
    const strew_value name = has_distances ? strew_value_key(list, index, &key) : strew_value_item(list, index);
    STREW_TRY(kind == INSIDE ? find_area(loader, name, proximity)
                             : find_shape_or_layer(loader, name, layer.name, proximity));
    if (has_distances) {
        STREW_TRY(read_distances(strew_value_entry(list, index), kind, proximity));
    }
    if (proximity->distance + proximity->fade == 0 && !has_area(proximity)) {
        STREW_WARN_AT(loader, name, "\"%s\" has no area, so nothing is within 0 m of it; try %s: {%s: METRES}",
                      name.node->text, list.name, name.node->text);
    }
    return STREW_OK;
}

// A name, a list of names, or a mapping of names to distances.
static strew_status read_list(const strew_loader *loader, strew_value layer, relation kind,
                              const strew_proximity **proximities, size_t *count) {
    const char *const keys[] = {[INSIDE] = "inside", [AVOID] = "avoid", [NEAR] = "near"};
    const strew_value list = strew_value_get(layer, keys[kind]);
    STREW_TRY(strew_value_is(list, STREW_NODE_MAPPING) ? strew_value_named(list, STREW_MAX_PROXIMITIES, count)
                                                       : strew_value_list(list, 0, STREW_MAX_PROXIMITIES, count));
    strew_proximity *read = strew_pool_allocate(loader->scratch, *count, sizeof *read);
    if (!read) {
        return strew_out_of_memory(loader->error);
    }
    for (size_t i = 0; i < *count; i++) {
        STREW_TRY(read_proximity(loader, layer, list, i, kind, &read[i]));
    }
    *proximities = read;
    return STREW_OK;
}

strew_status strew_load_proximities(const strew_loader *loader, strew_value layer, strew_layer_def *def) {
    STREW_TRY(read_list(loader, layer, INSIDE, &def->inside, &def->inside_count));
    STREW_TRY(read_list(loader, layer, AVOID, &def->avoid, &def->avoid_count));
    return read_list(loader, layer, NEAR, &def->nearby, &def->nearby_count);
}
