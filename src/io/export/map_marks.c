// The marks that every kind of map is made of. Those smaller than a pixel only tint it, so millions become shading.
#include "base/trig.h"
#include "io/export/map.h"

#include <math.h>

// In parts of the map's longer side.
#define LARGEST_DOT_RADIUS (1.0 / 400)

// Pixels. From this radius on, a ball is shaded and has a shadow.
#define BALL_RADIUS 1.5F

float strew_map_dot_radius(const strew_map *map, uint64_t count, double cover) {
    const double radius = sqrt(cover * map->width * map->height / (STREW_PI * fmax((double)count, 1)));
    return (float)fmin(radius, fmax(LARGEST_DOT_RADIUS * map->job->def->map_size, 1));
}

// Shares a disc's area among the four nearest pixels.
static void draw_speck(strew_map *map, float x, float y, float area, strew_color color) {
    const int column = (int)(x + 1) - 1, row = (int)(y + 1) - 1;
    const float right = x - (float)column, below = y - (float)row;
    strew_map_tint(map, column, row, color, area * (1 - right) * (1 - below));
    strew_map_tint(map, column + 1, row, color, area * right * (1 - below));
    strew_map_tint(map, column, row + 1, color, area * (1 - right) * below);
    strew_map_tint(map, column + 1, row + 1, color, area * right * below);
}

// `roundness` is how much lighter its north-west edge is, and how much darker the other.
static void draw_disc(strew_map *map, float x, float y, float radius, strew_color color, float opacity,
                      float roundness) {
    for (int row = (int)fmaxf(y - radius, 0); row < map->height && (float)row < y + radius + 1; row++) {
        for (int column = (int)fmaxf(x - radius, 0); column < map->width && (float)column < x + radius + 1; column++) {
            const float across = (float)column - x, down = (float)row - y;
            const float cover = radius + 0.5F - sqrtf(across * across + down * down);
            if (cover > 0) {
                const float light = 1 - roundness * 0.7071F * (across + down) / radius;
                strew_map_tint(map, column, row, strew_color_times(color, light), opacity * (cover < 1 ? cover : 1));
            }
        }
    }
}

void strew_map_draw_dot(strew_map *map, strew_map_point at, float radius, strew_color color) {
    const float area = (float)STREW_PI * radius * radius;
    if (area <= 1) {
        draw_speck(map, at.x, at.y, area, color);
    } else {
        draw_disc(map, at.x, at.y, radius, color, 1, 0);
    }
}

void strew_map_draw_ball(strew_map *map, strew_map_point at, float radius, strew_color color) {
    if (radius < BALL_RADIUS) {
        strew_map_draw_dot(map, at, radius, color);
    } else {
        const float fall = 0.5F + 0.2F * radius;
        draw_disc(map, at.x + fall, at.y + fall, radius, (strew_color){0.08F, 0.1F, 0.14F}, 0.3F, 0);
        draw_disc(map, at.x, at.y, radius, color, 1, 0.25F);
    }
}

void strew_map_draw_line(strew_map *map, strew_map_point from, strew_map_point to, strew_color color) {
    const int steps = (int)hypotf(to.x - from.x, to.y - from.y);
    for (int step = 0; step < steps; step++) {
        const float along = (float)step / (float)steps;
        draw_speck(map, from.x + (to.x - from.x) * along, from.y + (to.y - from.y) * along, 0.9F, color);
    }
}

void strew_map_dot_layer(strew_map *map, strew_job_layer *layer, float radius, strew_color color) {
    for (strew_walk walk = strew_walk_start(map->job, layer, STREW_COLUMNS_LAYOUT); strew_walk_next(&walk);) {
        for (size_t i = 0; i < walk.instances.count; i++) {
            strew_map_draw_dot(map, strew_map_point_of(map, &walk.instances, i), radius, color);
        }
    }
}
