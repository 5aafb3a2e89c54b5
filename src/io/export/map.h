// What the parts of the map share. North, which is -Z, is up.
#ifndef STREW_IO_EXPORT_MAP_H
#define STREW_IO_EXPORT_MAP_H

#include "io/export/job.h"

#include <cairo.h>

// sRGB, from 0 to 1.
typedef struct strew_color {
    float red, green, blue;
} strew_color;

// From 0xRRGGBB.
static inline strew_color strew_color_of(uint32_t color) {
    return (strew_color){(float)(color >> 16) / 255, (float)(color >> 8 & 255) / 255, (float)(color & 255) / 255};
}

static inline strew_color strew_color_mix(strew_color from, strew_color to, float amount) {
    return (strew_color){from.red + (to.red - from.red) * amount, from.green + (to.green - from.green) * amount,
                         from.blue + (to.blue - from.blue) * amount};
}

static inline strew_color strew_color_times(strew_color color, float factor) {
    return (strew_color){color.red * factor, color.green * factor, color.blue * factor};
}

// Light is kept apart from colour until the end, so that the relief shows through the densest layer.
typedef struct strew_map_pixel {
    strew_color color;
    float light; // 1 on level ground
} strew_map_pixel;

// In pixels, and whole at their centres.
typedef struct strew_map_point {
    float x, y;
} strew_map_point;

typedef enum strew_swatch {
    STREW_SWATCH_DISC,
    STREW_SWATCH_GRAIN,
    STREW_SWATCH_LINE // has no count
} strew_swatch;

// A line of the legend.
typedef struct strew_map_key {
    const char *label;
    strew_color color;
    strew_swatch swatch;
    uint64_t count;
} strew_map_key;

typedef struct strew_map_shape {
    const strew_shape *shape;
    bool is_avoided;
} strew_map_shape;

typedef struct strew_map {
    strew_job *job;
    strew_region region;
    double pixels_per_metre;
    int width, height;
    strew_map_pixel *pixels;
    bool is_muted; // the ground is grey, so that the colours of the marks can be told apart

    char title[256]; // empty for none
    strew_map_key *keys;
    size_t key_count, key_capacity;
    strew_map_shape *shapes;
    size_t shape_count, shape_capacity;

    strew_range heights; // of the ground in view; reversed if there is none
    double contour_step; // metres; 0 for no contours
    bool has_holes, has_water;
} strew_map;

static inline strew_xz strew_map_pixel_center(const strew_map *map, int column, int row) {
    const strew_region region = map->region;
    return (strew_xz){region.min_x + (region.max_x - region.min_x) * (column + 0.5) / map->width,
                      region.min_z + (region.max_z - region.min_z) * (row + 0.5) / map->height};
}

static inline strew_map_point strew_map_point_at(const strew_map *map, double x, double z) {
    const strew_region region = map->region;
    return (strew_map_point){(float)((x - region.min_x) * (map->width / (region.max_x - region.min_x))) - 0.5F,
                             (float)((z - region.min_z) * (map->height / (region.max_z - region.min_z))) - 0.5F};
}

static inline strew_map_point strew_map_point_of(const strew_map *map, const strew_instances *instances, size_t i) {
    return strew_map_point_at(map, instances->origin.x + (double)instances->positions[i].x,
                              instances->origin.z + (double)instances->positions[i].z);
}

// Does nothing off the map.
static inline void strew_map_tint(strew_map *map, int column, int row, strew_color color, float amount) {
    if (column >= 0 && column < map->width && row >= 0 && row < map->height) {
        strew_color *pixel = &map->pixels[row * map->width + column].color;
        *pixel = strew_color_mix(*pixel, color, amount);
    }
}

// What a map may be of. Each draws its marks, and adds their keys to the legend.
void strew_map_draw_layers(strew_map *map);
void strew_map_draw_reasons(strew_map *map);
void strew_map_draw_changes(strew_map *map);

// map_colors.c: one for each of the world's layers.
void strew_map_choose_colors(const strew_world *world, strew_color *colors);

// map_relief.c
void strew_map_draw_relief(strew_map *map);

// Of shallow water at 0, and of the deepest in view at 1.
strew_color strew_map_water_color(float depth);

// The hatching that stands for a hole, at a pixel.
strew_color strew_map_hole_color(int column, int row);

// The largest of 1, 2 or 5 times a power of ten that is not above `limit`.
double strew_map_round_length(double limit);

// map_shapes.c: the shading goes under the marks, and the outlines over them.
void strew_map_find_shapes(strew_map *map);
void strew_map_shade_shapes(strew_map *map);
void strew_map_outline_shapes(strew_map *map);

// map_marks.c

// The radius at which so many dots add up to `cover` of the map, unless that is larger than a dot need be.
float strew_map_dot_radius(const strew_map *map, uint64_t count, double cover);

void strew_map_draw_dot(strew_map *map, strew_map_point at, float radius, strew_color color);
void strew_map_draw_ball(strew_map *map, strew_map_point at, float radius, strew_color color);
void strew_map_draw_line(strew_map *map, strew_map_point from, strew_map_point to, strew_color color);

// Walks a layer, and draws a dot for each instance.
void strew_map_dot_layer(strew_map *map, strew_job_layer *layer, float radius, strew_color color);

// map_legend.c

// How much larger text and lines are than on a map of the default size.
double strew_map_scale(const strew_map *map);

// "SUBJECT in NAME" for one layer, and otherwise "SUBJECT in N layers".
void strew_map_set_title(strew_map *map, const char *subject, size_t layer_count, const char *first_name);
void strew_map_add_key(strew_map *map, strew_map_key key);

// A new image of the whole sheet, with the map's place on it left blank.
cairo_surface_t *strew_map_create_sheet(const strew_map *map, int *map_left, int *map_top);

#endif
