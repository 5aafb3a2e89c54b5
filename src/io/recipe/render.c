// The `render` section: what part of the world a diorama shows, its colours and lights, and how it is seen.
#include "io/recipe/loader.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#define MAX_FACTOR 1000.0

static strew_status read_vec3_color(strew_value value, strew_vec3 *color) {
    float channels[3] = {color->x, color->y, color->z};
    STREW_TRY(strew_value_color(value, channels));
    *color = (strew_vec3){channels[0], channels[1], channels[2]};
    return STREW_OK;
}

static strew_status read_point(strew_value value, strew_xyz *point) {
    double place[3] = {0, 0, 0};
    STREW_TRY(strew_value_place(value, "[x, y, z]", place));
    *point = (strew_xyz){place[0], place[1], place[2]};
    return STREW_OK;
}

static strew_status read_angle(strew_value mapping, const char *key, double limit, float *degrees) {
    return strew_value_float(strew_value_get(mapping, key), -limit, limit, degrees);
}

static strew_status read_camera(strew_value camera, strew_render_def *def) {
    const strew_value position = strew_value_get(camera, "position"), target = strew_value_get(camera, "target");
    strew_view *view = &def->view;
    STREW_TRY(strew_value_mapping(camera, STREW_NAMES("position", "target", "fov", "azimuth", "elevation", "zoom")));
    STREW_TRY(strew_value_exclude(camera, "position", STREW_NAMES("azimuth", "elevation", "zoom")));
    view->has_position = position.node != NULL;
    view->has_target = target.node != NULL;
    STREW_TRY(read_point(position, &view->position));
    STREW_TRY(read_point(target, &view->target));
    const strew_xyz from = view->position, to = view->target;
    if (position.node && target.node && from.x == to.x && from.y == to.y && from.z == to.z) {
        return STREW_REFUSE(target, "the camera's target is at its position, so it looks nowhere");
    }
    def->diorama.has_focus = position.node || target.node;
    def->diorama.focus = target.node ? (strew_xz){to.x, to.z} : (strew_xz){from.x, from.z};
    STREW_TRY(strew_value_float(strew_value_get(camera, "fov"), 1, 170, &view->fov_degrees));
    STREW_TRY(read_angle(camera, "azimuth", STREW_MAX_DEGREES, &view->azimuth_degrees));
    STREW_TRY(read_angle(camera, "elevation", 89, &view->elevation_degrees));
    return strew_value_float(strew_value_get(camera, "zoom"), 0.01, MAX_FACTOR, &view->zoom);
}

static strew_status read_air(strew_value render, strew_view *view) {
    const strew_value sun = strew_value_get(render, "sun");
    STREW_TRY(strew_value_mapping(sun, STREW_NAMES("azimuth", "elevation", "strength")));
    STREW_TRY(read_angle(sun, "azimuth", STREW_MAX_DEGREES, &view->sun.azimuth_degrees));
    STREW_TRY(read_angle(sun, "elevation", 90, &view->sun.elevation_degrees));
    STREW_TRY(strew_value_float(strew_value_get(sun, "strength"), 0, MAX_FACTOR, &view->sun.strength));
    STREW_TRY(strew_value_float(strew_value_get(render, "clouds"), 0, 1, &view->clouds));
    STREW_TRY(strew_value_float(strew_value_get(render, "halo"), 0, MAX_FACTOR, &view->halo));
    STREW_TRY(strew_value_float(strew_value_get(render, "exposure"), 0.001, MAX_FACTOR, &view->exposure));
    return strew_value_float(strew_value_get(render, "fog"), 1, STREW_MAX_LENGTH, &view->fog);
}

static strew_status read_water(const strew_loader *loader, strew_value water, strew_view *view) {
    STREW_TRY(strew_value_mapping(water, STREW_NAMES("color", "clarity", "ripples")));
    STREW_TRY(strew_need_water(loader, water));
    STREW_TRY(read_vec3_color(strew_value_get(water, "color"), &view->water_color));
    STREW_TRY(strew_value_float(strew_value_get(water, "clarity"), 0.01, MAX_FACTOR, &view->water_clarity));
    return strew_value_float(strew_value_get(water, "ripples"), 0, MAX_FACTOR, &view->ripples);
}

// The colour of the first of these words that a cover layer's name has in it, or else one by its number.
static strew_vec3 color_for(const char *name, size_t index) {
    static const struct {
        const char *words[4];
        strew_vec3 color;
    } kinds[] = {{{"grass", "lawn", "turf"}, {0.12F, 0.235F, 0.05F}},
                 {{"dirt", "soil", "earth", "path"}, {0.25F, 0.15F, 0.07F}},
                 {{"rock", "stone", "cliff"}, {0.25F, 0.23F, 0.2F}},
                 {{"sand", "beach", "dune"}, {0.52F, 0.42F, 0.24F}},
                 {{"forest", "moss", "wood"}, {0.07F, 0.15F, 0.035F}},
                 {{"meadow", "field", "heath"}, {0.3F, 0.35F, 0.07F}},
                 {{"gravel", "road", "scree"}, {0.34F, 0.31F, 0.27F}},
                 {{"mud", "peat", "marsh"}, {0.1F, 0.07F, 0.04F}},
                 {{"snow", "glacier"}, {0.85F, 0.87F, 0.92F}}};
    char lower[64] = "";
    for (size_t i = 0; name[i] && i + 1 < sizeof lower; i++) {
        lower[i] = (char)tolower((unsigned char)name[i]);
    }
    for (size_t kind = 0; kind < STREW_COUNT_OF(kinds); kind++) {
        for (size_t word = 0; word < 4 && kinds[kind].words[word]; word++) {
            if (strstr(lower, kinds[kind].words[word])) {
                return kinds[kind].color;
            }
        }
    }
    return kinds[index % STREW_COUNT_OF(kinds)].color;
}

strew_vec3 *strew_cover_colors(strew_pool *pool, const char *const *names, uint32_t count) {
    strew_vec3 *colors = strew_pool_allocate(pool, count, sizeof *colors);
    for (uint32_t layer = 0; colors && layer < count; layer++) {
        colors[layer] = color_for(names ? names[layer] : "", layer);
    }
    return colors;
}

static strew_status read_cover(strew_loader *loader, strew_value cover, strew_diorama_def *def) {
    strew_vec3 *colors = strew_cover_colors(loader->lasting, loader->cover_names, loader->world_def.cover.layer_count);
    if (!colors) {
        return strew_out_of_memory(loader->error);
    }
    def->cover_colors = colors;
    size_t count = 0;
    STREW_TRY(strew_value_named(cover, STREW_MAX_COVER_LAYERS, &count));
    for (size_t i = 0; i < count; i++) {
        strew_node key;
        uint32_t layer = 0;
        STREW_TRY(strew_value_choice(strew_value_key(cover, i, &key), "cover layer", loader->cover_names, &layer));
        STREW_TRY(read_vec3_color(strew_value_entry(cover, i), &colors[layer]));
    }
    return STREW_OK;
}

static strew_status read_stains(strew_loader *loader, strew_value shapes, strew_diorama_def *def) {
    STREW_TRY(strew_value_named(shapes, STREW_MAX_STAINS, &def->stain_count));
    strew_stain *stains = strew_pool_allocate(loader->lasting, def->stain_count, sizeof *stains);
    if (!stains) {
        return strew_out_of_memory(loader->error);
    }
    def->stains = stains;
    for (size_t i = 0; i < def->stain_count; i++) {
        const strew_value stain = strew_value_entry(shapes, i);
        strew_node key;
        STREW_TRY(strew_find_shape(loader, strew_value_key(shapes, i, &key), &stains[i].shape));
        STREW_TRY(strew_value_mapping(stain, STREW_NAMES("color", "width")));
        stains[i].color = color_for("gravel", 0);
        stains[i].width = strew_shape_describe(stains[i].shape).has_area ? 0 : 3;
        STREW_TRY(read_vec3_color(strew_value_get(stain, "color"), &stains[i].color));
        STREW_TRY(strew_value_float(strew_value_get(stain, "width"), 0, STREW_MAX_LENGTH, &stains[i].width));
    }
    return STREW_OK;
}

static strew_status read_lights(strew_loader *loader, strew_value list, strew_diorama_def *def) {
    STREW_TRY(strew_value_list(list, 0, STREW_MAX_LIGHTS, &def->light_count));
    strew_fixed_light *lights = strew_pool_allocate(loader->lasting, def->light_count, sizeof *lights);
    if (!lights) {
        return strew_out_of_memory(loader->error);
    }
    def->lights = lights;
    for (size_t i = 0; i < def->light_count; i++) {
        const strew_value light = strew_value_item(list, i);
        STREW_TRY(strew_value_mapping(light, STREW_NAMES("at", "range", "color", "strength")));
        STREW_TRY(strew_value_need(light, STREW_NAMES("at")));
        STREW_TRY(read_point(strew_value_get(light, "at"), &lights[i].position));
        STREW_TRY(strew_load_glow(light, &lights[i].color, &lights[i].range));
    }
    return STREW_OK;
}

static strew_status read_film(strew_value render, strew_render_def *def) {
    const strew_value size = strew_value_get(render, "size");
    double sides[2];
    STREW_TRY(strew_value_numbers(size, "[width, height]", 2, 1, STREW_MAX_PICTURE_SIDE, sides));
    if (size.node) {
        STREW_TRY(strew_value_unsigned(strew_value_item(size, 0), 1, STREW_MAX_PICTURE_SIDE, &def->view.width));
        STREW_TRY(strew_value_unsigned(strew_value_item(size, 1), 1, STREW_MAX_PICTURE_SIDE, &def->view.height));
    }
    STREW_TRY(
        strew_value_unsigned(strew_value_get(render, "samples"), 1, STREW_MAX_PICTURE_SAMPLES, &def->view.samples));
    STREW_TRY(strew_value_unsigned(strew_value_get(render, "frames"), 1, STREW_MAX_RENDER_FRAMES, &def->frame_count));
    STREW_TRY(strew_value_number(strew_value_get(render, "rate"), 0.01, 1000, &def->frames_per_second));
    return strew_value_number(strew_value_get(render, "time"), 0, STREW_MAX_SECONDS, &def->start_seconds);
}

strew_status strew_load_render(strew_loader *loader, strew_value render) {
    strew_render_def *def = &loader->render;
    strew_diorama_def *diorama = &def->diorama;
    diorama->world = loader->world;
    diorama->model_looks = loader->model_looks;
    diorama->ground_mesh = loader->mesh_ground.mesh;
    diorama->ground_origin = loader->mesh_ground.origin;
    STREW_TRY(strew_value_mapping(render, STREW_NAMES("region", "resolution", "grain", "cover", "shapes", "camera",
                                                      "sun", "clouds", "fog", "water", "lights", "halo", "exposure",
                                                      "size", "samples", "frames", "rate", "time")));
    STREW_TRY(strew_value_region(strew_value_get(render, "region"), &diorama->region));
    STREW_TRY(strew_value_number(strew_value_get(render, "resolution"), STREW_MIN_RESOLUTION, STREW_MAX_RESOLUTION,
                                 &diorama->resolution));
    STREW_TRY(strew_value_float(strew_value_get(render, "grain"), 0, 1, &diorama->grain));
    STREW_TRY(read_cover(loader, strew_value_get(render, "cover"), diorama));
    STREW_TRY(read_stains(loader, strew_value_get(render, "shapes"), diorama));
    STREW_TRY(read_camera(strew_value_get(render, "camera"), def));
    STREW_TRY(read_air(render, &def->view));
    STREW_TRY(read_water(loader, strew_value_get(render, "water"), &def->view));
    STREW_TRY(read_lights(loader, strew_value_get(render, "lights"), diorama));
    return read_film(render, def);
}
