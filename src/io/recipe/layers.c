// The `layers` section. All are read before any is added to the world, so that they may name each other in any order.
#include "io/recipe/loader.h"

#include <math.h>
#include <string.h>

#define MIN_EDGE_SCALE 0.001
#define MAX_LEDGE 1000.0

// What a density loses, at most, when a warning shows it to three digits and the user copies it.
#define ROUNDING 0.005

static strew_status read_habitat(const strew_loader *loader, strew_value layer, strew_layer_def *def) {
    const strew_value allowed = strew_value_get(layer, "classes");
    strew_habitat *habitat = &def->habitat;
    if (allowed.node && !loader->world_def.class_map) {
        return STREW_REFUSE(allowed, "the ground has no classes; give it \"classes: {image: FILE}\"");
    }
    int32_t *classes = strew_pool_allocate(loader->scratch, STREW_MAX_CLASSES, sizeof *classes);
    if (!classes) {
        return strew_out_of_memory(loader->error);
    }
    habitat->classes = classes;
    STREW_TRY(strew_value_classes(allowed, classes, &habitat->class_count));
    STREW_TRY(strew_value_bands(layer, def->pattern, &habitat->slope_degrees, &habitat->altitude));
    STREW_TRY(
        strew_value_choice(strew_value_get(layer, "cover"), "cover layer", loader->cover_names, &habitat->cover_layer));
    return strew_value_interval(strew_value_get(layer, "cutoff"), 0, 1, &habitat->cutoff);
}

strew_status strew_need_water(const strew_loader *loader, strew_value value) {
    if (value.node && !loader->has_water) {
        return STREW_REFUSE(value, "the recipe has no water; give it \"water: LEVEL\" beside \"ground\"");
    }
    return STREW_OK;
}

static strew_status read_water(const strew_loader *loader, strew_value water, strew_water_rule *rule) {
    const char *const uses[] = {
        [STREW_WATER_AVOID] = "avoid", [STREW_WATER_FLOAT] = "float", [STREW_WATER_IGNORE] = "ignore", NULL};
    strew_value use = water;
    uint32_t chosen = rule->use;
    STREW_TRY(strew_need_water(loader, water));
    if (strew_value_is(water, STREW_NODE_MAPPING)) {
        STREW_TRY(strew_value_mapping(water, STREW_NAMES("use", "margin", "fade")));
        use = strew_value_get(water, "use");
    }
    STREW_TRY(strew_value_choice(use, "use of water", uses, &chosen));
    rule->use = (strew_water_use)chosen;
    if (rule->use == STREW_WATER_IGNORE && water.node && water.node->count > 1) {
        return STREW_REFUSE(use, "\"margin\" and \"fade\" do not go with \"ignore\"");
    }
    STREW_TRY(strew_value_float(strew_value_get(water, "margin"), 0, STREW_MAX_LENGTH, &rule->margin));
    return strew_value_float(strew_value_get(water, "fade"), 0, STREW_MAX_LENGTH, &rule->fade);
}

static strew_status read_pose(const strew_loader *loader, strew_value layer, strew_layer_def *def) {
    strew_pose *pose = &def->pose;
    STREW_TRY(strew_find_shape(loader, strew_value_get(layer, "face"), &def->face));
    if (def->face) {
        pose->yaw_degrees = (strew_range){0, 0};
    }
    STREW_TRY(strew_value_scale(strew_value_get(layer, "scale"), &pose->scale));
    STREW_TRY(strew_value_float(strew_value_get(layer, "edge_scale"), MIN_EDGE_SCALE, 1, &def->edge_scale));
    STREW_TRY(
        strew_value_range(strew_value_get(layer, "yaw"), -STREW_MAX_DEGREES, STREW_MAX_DEGREES, &pose->yaw_degrees));
    STREW_TRY(strew_value_float(strew_value_get(layer, "align"), 0, 1, &pose->align));
    return strew_value_float(strew_value_get(layer, "offset"), -STREW_MAX_LENGTH, STREW_MAX_LENGTH, &pose->offset);
}

static strew_status read_footprint(const strew_loader *loader, strew_value layer, strew_layer_def *def) {
    const strew_value ledge = strew_value_get(layer, "ledge");
    STREW_TRY(strew_value_only_with(layer, STREW_NAMES("ledge"), STREW_NAMES("footprint")));
    if (ledge.node && !loader->mesh_ground.mesh) {
        return STREW_REFUSE(ledge, "\"ledge\" needs a ground that is a \"mesh\", and is not resampled");
    }
    STREW_TRY(strew_value_float(ledge, 0, MAX_LEDGE, &def->ledge));
    return strew_value_float(strew_value_get(layer, "footprint"), 0, STREW_MAX_FOOTPRINT, &def->footprint);
}

// Keys that people try on a layer. The nearest in spelling, such as "cover" for "color", would be bad advice.
static strew_status refuse_strays(strew_value layer) {
    const strew_value height = strew_value_get(layer, "height");
    if (height.node) {
        return STREW_REFUSE(height, "a layer has no \"height\"; \"altitude\" says how high it goes, "
                                    "and \"offset\" lifts it off the ground");
    }
    for (const char *const *key = STREW_NAMES("weight", "radius", "tilt", "rotation", "color"); *key; key++) {
        const strew_value stray = strew_value_get(layer, *key);
        if (stray.node) {
            return STREW_REFUSE(stray, "\"%s\" belongs to a model, as in \"models: [{file: ..., %s: ...}]\"%s", *key,
                                *key, strcmp(*key, "rotation") == 0 ? "; a layer's random turn is \"yaw\"" : "");
        }
    }
    return STREW_OK;
}

static strew_status read_layer(strew_loader *loader, strew_value layer, strew_layer_def *def) {
    *def = strew_layer_def_default();
    def->name = layer.name;
    STREW_TRY(refuse_strays(layer));
    STREW_TRY(strew_value_mapping(
        layer,
        STREW_NAMES("models", "seed", "density", "spacing", "pattern", "grid", "at", "around", "surface", "along",
                    "every", "step", "count", "margin", "side", "alternate", "jitter", "corner_angle", "up", "wobble",
                    "quarter_turns", "order", "span", "kit", "switches", "picks", "slope", "altitude", "mask", "clumps",
                    "cover", "classes", "water", "inside", "avoid", "near", "cutoff", "obstacles", "collider", "scale",
                    "edge_scale", "yaw", "face", "align", "offset", "footprint", "ledge", "walk", "cycle", "light")));
    STREW_TRY(strew_load_row(loader, layer, def));
    STREW_TRY(strew_value_seed(strew_value_get(layer, "seed"), &def->seed));
    if (!strew_value_get(layer, "kit").node && !strew_value_get(layer, "span").node) {
        STREW_TRY(strew_value_need(layer, STREW_NAMES("models")));
    }
    STREW_TRY(strew_load_pattern(loader, layer, def));
    STREW_TRY(read_habitat(loader, layer, def));
    STREW_TRY(strew_find_masks(loader, layer, &def->masks, &def->mask_count));
    STREW_TRY(read_water(loader, strew_value_get(layer, "water"), &def->water));
    STREW_TRY(strew_load_proximities(loader, layer, def));
    STREW_TRY(strew_load_collision(loader, layer, def));
    STREW_TRY(read_pose(loader, layer, def));
    STREW_TRY(read_footprint(loader, layer, def));
    STREW_TRY(strew_load_models(loader, strew_value_get(layer, "models"), def));
    return def->pattern == STREW_PATTERN_ALONG ? strew_load_assembly(loader, layer, def)
                                               : strew_load_spacing(layer, def);
}

// Whether one model's room is over four times another's, past which the small ones may not fill every gap.
static bool has_giant(const strew_layer_def *def) {
    float least = INFINITY;
    float most = 0;
    for (const strew_choice *choice = def->choices; choice < def->choices + def->choice_count; choice++) {
        const float room = def->spacing / 2 + choice->radius * fabsf(choice->scale.max.x * def->pose.scale.max.x);
        least = choice->weight > 0 ? fminf(room, least) : least;
        most = choice->weight > 0 ? fmaxf(room, most) : most;
    }
    return most > 4 * least;
}

static bool sorts_by_size(const strew_layer_def *def) {
    bool has_niches = false;
    bool has_radii = false;
    for (size_t i = 0; i < def->choice_count; i++) {
        has_niches |= def->choices[i].niche != NULL;
        has_radii |= def->choices[i].radius > 0;
    }
    return has_niches && has_radii;
}

static void warn_if_crowded(const strew_loader *loader, strew_value layer, uint32_t index, const strew_layer_def *def) {
    const strew_value spacing = strew_value_get(layer, "spacing");
    const double most = strew_world_density(loader->world, index);
    const bool is_random = def->pattern == STREW_PATTERN_RANDOM;
    if (spacing.node && most < def->density * (1 - ROUNDING)) {
        STREW_WARN_AT(loader, strew_value_get(layer, "density"),
                      "layer \"%s\" asks for density %g, but the most that fits with its spacing is %.3g%s%s",
                      layer.name, def->density, most,
                      is_random && sorts_by_size(def) ? " where its largest models live" : "",
                      is_random && has_giant(def) ? "; its small models may pack tighter in a layer of their own" : "");
    }
}

strew_status strew_load_layers(strew_loader *loader, strew_value layers, strew_value edits) {
    STREW_TRY(strew_catalog_read(&loader->layer_names, layers, STREW_MAX_LAYERS, loader->scratch));
    const size_t count = loader->layer_names.count;
    if (count == 0) {
        return STREW_REFUSE(layers, "the recipe needs at least one layer under \"layers\"");
    }
    strew_layer_def *defs = strew_pool_allocate(loader->scratch, count, sizeof *defs);
    strew_layer_look *looks = strew_pool_allocate(loader->lasting, count, sizeof *looks);
    loader->render.diorama.layer_looks = looks;
    if (!defs || !looks) {
        return strew_out_of_memory(loader->error);
    }
    for (size_t i = 0; i < count; i++) {
        STREW_TRY(read_layer(loader, strew_value_entry(layers, i), &defs[i]));
        STREW_TRY(strew_load_layer_look(strew_value_entry(layers, i), &looks[i]));
    }
    STREW_TRY(strew_load_edits(loader, edits, defs));
    size_t culprit = 0;
    const strew_status status = strew_world_add_layers(loader->world, defs, count, &culprit, loader->error);
    if (status != STREW_OK) {
        const strew_value layer = strew_value_entry(layers, culprit);
        if (status != STREW_OUT_OF_MEMORY && defs[culprit].pattern == STREW_PATTERN_ALONG) {
            STREW_TRY(strew_blame_row(loader, layer, &defs[culprit]));
        }
        return strew_value_blame(layer, status);
    }
    for (uint32_t i = 0; i < count; i++) {
        warn_if_crowded(loader, strew_value_entry(layers, i), i, &defs[i]);
    }
    return STREW_OK;
}
