// What the parts of the map share. North, which is -Z, is up.
#ifndef STREW_IO_EXPORT_MAP_H
#define STREW_IO_EXPORT_MAP_H

#include "io/export/job.h"

#include <cairo.h>

// sRGB, from 0 to 1.
typedef struct strew_color {
    float red, green, blue;
} strew_color;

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

typedef struct strew_map {
    strew_job *job;
    strew_region region;
    double pixels_per_metre;
    int width, height;
    strew_map_pixel *pixels;
    strew_color *layer_colors; // for each of the world's layers

    strew_range heights; // of the ground in view; reversed if there is none
    double contour_step; // metres; 0 for no contours
    bool has_holes;
} strew_map;

// map_colors.c
void strew_map_choose_colors(strew_map *map);

// map_relief.c
void strew_map_draw_relief(strew_map *map);

// The hatching that stands for a hole, at a pixel.
strew_color strew_map_hole_color(int column, int row);

// The largest of 1, 2 or 5 times a power of ten that is not above `limit`.
double strew_map_round_length(double limit);

// map_marks.c
void strew_map_draw_marks(strew_map *map);

// map_legend.c: a new image of the whole sheet, with the map's place on it left blank.
cairo_surface_t *strew_map_create_sheet(const strew_map *map, int *map_left, int *map_top);

#endif
