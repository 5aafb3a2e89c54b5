// The `layers` section.
#include "io/recipe/loader.h"

#include <math.h>

static strew_status read_grid(strew_value grid, strew_layer_def *def) {
    const strew_value step = strew_value_get(grid, "step");
    double steps[2] = {0, 0};
    STREW_TRY(strew_value_pair(step, "a number or [column, row]", STREW_MIN_GRID_STEP, STREW_MAX_GRID_STEP, steps));
    def->grid.column_step = steps[0];
    def->grid.row_step = steps[1];
    STREW_TRY(strew_value_number(strew_value_get(grid, "angle"), -STREW_MAX_DEGREES, STREW_MAX_DEGREES,
                                 &def->grid.angle_degrees));
    const double smaller_step = step.node ? fmin(steps[0], steps[1]) : 1 / sqrt(def->density);
    return strew_value_number(strew_value_get(grid, "jitter"), 0, smaller_step, &def->grid.jitter);
}

static strew_status read_pattern(strew_value layer, strew_layer_def *def) {
    const strew_value grid = strew_value_get(layer, "grid");
    const strew_value density = strew_value_get(layer, "density");
    uint32_t pattern = grid.node ? STREW_PATTERN_GRID : def->pattern;
    const char *const names[] = {
        [STREW_PATTERN_RANDOM] = "random", [STREW_PATTERN_HALTON] = "halton", [STREW_PATTERN_GRID] = "grid", NULL};
    STREW_TRY(strew_value_choice(strew_value_get(layer, "pattern"), "pattern", names, &pattern));
    def->pattern = (strew_pattern)pattern;
    if (grid.node && def->pattern != STREW_PATTERN_GRID) {
        return STREW_REFUSE(grid, "\"grid\" does not go with the %s pattern", names[pattern]);
    }
    STREW_TRY(strew_value_mapping(grid, STREW_NAMES("step", "angle", "jitter")));
    if (!strew_value_get(grid, "step").node) {
        STREW_TRY(strew_value_need(layer, STREW_NAMES("density")));
    } else if (density.node) {
        return STREW_REFUSE(density, "\"density\" does not go with the grid's \"step\", which sets it");
    }
    STREW_TRY(strew_value_number(density, STREW_MIN_DENSITY, STREW_MAX_DENSITY, &def->density));
    return grid.node ? read_grid(grid, def) : STREW_OK;
}

static strew_status read_habitat(const strew_loader *loader, strew_value layer, int32_t classes[STREW_MAX_CLASSES],
                                 strew_habitat *habitat) {
    const strew_value allowed = strew_value_get(layer, "classes");
    if (allowed.node && !loader->world_def.class_map) {
        return STREW_REFUSE(allowed, "the ground has no classes; give it \"classes: {image: FILE}\"");
    }
    habitat->classes = classes;
    STREW_TRY(strew_value_classes(allowed, classes, &habitat->class_count));
    STREW_TRY(strew_value_bands(layer, &habitat->slope_degrees, &habitat->altitude));
    STREW_TRY(
        strew_value_choice(strew_value_get(layer, "cover"), "cover layer", loader->cover_names, &habitat->cover_layer));
    return strew_value_interval(strew_value_get(layer, "cutoff"), 0, 1, &habitat->cutoff);
}

static strew_status read_masks(const strew_loader *loader, strew_value names, const strew_mask *masks[STREW_MAX_MASKS],
                               size_t *count) {
    STREW_TRY(strew_value_list(names, 0, STREW_MAX_MASKS, count));
    for (size_t i = 0; i < *count; i++) {
        STREW_TRY(strew_find_mask(loader, strew_value_item(names, i), &masks[i]));
    }
    return STREW_OK;
}

static strew_status read_pose(strew_value layer, strew_pose *pose) {
    STREW_TRY(strew_value_scale(strew_value_get(layer, "scale"), &pose->scale));
    STREW_TRY(
        strew_value_range(strew_value_get(layer, "yaw"), -STREW_MAX_DEGREES, STREW_MAX_DEGREES, &pose->yaw_degrees));
    STREW_TRY(strew_value_float(strew_value_get(layer, "align"), 0, 1, &pose->align));
    return strew_value_float(strew_value_get(layer, "offset"), -STREW_MAX_LENGTH, STREW_MAX_LENGTH, &pose->offset);
}

static strew_status read_layer(strew_loader *loader, strew_value layer) {
    strew_layer_def def = strew_layer_def_default();
    int32_t classes[STREW_MAX_CLASSES];
    const strew_mask *masks[STREW_MAX_MASKS];
    def.name = layer.name;
    def.masks = masks;
    STREW_TRY(strew_value_mapping(layer, STREW_NAMES("models", "density", "pattern", "grid", "slope", "altitude",
                                                     "mask", "cover", "classes", "cutoff", "scale", "yaw", "align",
                                                     "offset", "footprint")));
    STREW_TRY(strew_value_need(layer, STREW_NAMES("models")));
    STREW_TRY(read_pattern(layer, &def));
    STREW_TRY(read_habitat(loader, layer, classes, &def.habitat));
    STREW_TRY(read_masks(loader, strew_value_get(layer, "mask"), masks, &def.mask_count));
    STREW_TRY(read_pose(layer, &def.pose));
    STREW_TRY(strew_value_float(strew_value_get(layer, "footprint"), 0, STREW_MAX_FOOTPRINT, &def.footprint));
    STREW_TRY(strew_load_models(loader, strew_value_get(layer, "models"), &def));
    return strew_value_blame(layer, strew_world_add_layer(loader->world, &def, NULL, loader->error));
}

strew_status strew_load_layers(strew_loader *loader, strew_value layers) {
    size_t count = 0;
    STREW_TRY(strew_value_named(layers, STREW_MAX_LAYERS, &count));
    for (size_t i = 0; i < count; i++) {
        STREW_TRY(read_layer(loader, strew_value_entry(layers, i)));
    }
    return count > 0 ? STREW_OK : STREW_REFUSE(layers, "the recipe needs at least one layer under \"layers\"");
}
