// A map's instances: a disc for each, as wide as its model where that can be read.
//
// A first walk measures each layer. A sparse one's discs are then enlarged until they can be seen, and a dense one's
// shrunk until its density shows. Discs smaller than a pixel only tint it, so millions of them become shading.
#include "io/export/map.h"

#include <math.h>
#include <stdlib.h>

#define PI 3.14159265F

// How much of the map a layer's discs may add up to.
#define LEAST_COVER 0.04F
#define MOST_COVER 0.9F

// In parts of the map's longer side: the radius that a disc may be enlarged to, and the most that any has.
#define ENLARGED_RADIUS (1.0F / 400)
#define LARGEST_RADIUS (1.0F / 8)

// Pixels. From this radius on, a disc is drawn as a ball with a shadow.
#define BALL_RADIUS 1.5F

typedef struct layer_marks {
    strew_job_layer *layer;
    strew_color color;
    float pixels_per_metre; // for radii
    float least_radius;     // pixels
} layer_marks;

static float radius_of(const strew_vec3 *half_sizes, const strew_instances *instances, size_t i) {
    const strew_vec3 half = half_sizes[instances->models[i]], scale = instances->scales[i];
    return (half.x * fabsf(scale.x) + half.z * fabsf(scale.z)) / 2;
}

static layer_marks measure(const strew_map *map, strew_job_layer *layer, const strew_vec3 *half_sizes) {
    double area = 0;
    for (strew_walk walk = strew_walk_start(map->job, layer, STREW_COLUMNS_LAYOUT); strew_walk_next(&walk);) {
        for (size_t i = 0; i < walk.instances.count; i++) {
            const float radius = radius_of(half_sizes, &walk.instances, i);
            area += (double)(PI * radius * radius);
        }
    }
    const float pixel_count = (float)map->width * (float)map->height;
    const double cover = area / strew_region_area(map->region);
    const float even_radius = sqrtf(LEAST_COVER * pixel_count / (PI * fmaxf((float)layer->tally.placed, 1)));
    return (layer_marks){
        .layer = layer,
        .color = map->layer_colors[layer->index],
        .pixels_per_metre = (float)(map->pixels_per_metre * sqrt((double)MOST_COVER / fmax(cover, (double)MOST_COVER))),
        .least_radius = fminf(even_radius, fmaxf(ENLARGED_RADIUS * (float)map->job->def->map_size, 1))};
}

static void tint(strew_map *map, int column, int row, strew_color color, float amount) {
    if (column >= 0 && column < map->width && row >= 0 && row < map->height) {
        strew_color *pixel = &map->pixels[row * map->width + column].color;
        *pixel = strew_color_mix(*pixel, color, amount);
    }
}

// Shares a disc's area among the four nearest pixels. `x` and `y` are whole at the centres of pixels.
static void draw_speck(strew_map *map, float x, float y, float area, strew_color color) {
    const int column = (int)(x + 1) - 1, row = (int)(y + 1) - 1;
    const float right = x - (float)column, below = y - (float)row;
    tint(map, column, row, color, area * (1 - right) * (1 - below));
    tint(map, column + 1, row, color, area * right * (1 - below));
    tint(map, column, row + 1, color, area * (1 - right) * below);
    tint(map, column + 1, row + 1, color, area * right * below);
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
                tint(map, column, row, strew_color_times(color, light), opacity * (cover < 1 ? cover : 1));
            }
        }
    }
}

static void draw_mark(strew_map *map, float x, float y, float radius, strew_color color) {
    if (PI * radius * radius <= 1) {
        draw_speck(map, x, y, PI * radius * radius, color);
    } else if (radius < BALL_RADIUS) {
        draw_disc(map, x, y, radius, color, 1, 0);
    } else {
        const float fall = 0.5F + 0.2F * radius;
        draw_disc(map, x + fall, y + fall, radius, (strew_color){0.08F, 0.1F, 0.14F}, 0.3F, 0);
        draw_disc(map, x, y, radius, color, 1, 0.25F);
    }
}

static void draw_layer(strew_map *map, const layer_marks *marks, const strew_vec3 *half_sizes) {
    const strew_region region = map->region;
    const double x_scale = map->width / (region.max_x - region.min_x);
    const double z_scale = map->height / (region.max_z - region.min_z);
    const float largest = LARGEST_RADIUS * (float)map->job->def->map_size;
    for (strew_walk walk = strew_walk_start(map->job, marks->layer, STREW_COLUMNS_LAYOUT); strew_walk_next(&walk);) {
        const strew_instances *instances = &walk.instances;
        for (size_t i = 0; i < instances->count; i++) {
            const double x = (instances->origin_x - region.min_x + (double)instances->positions[i].x) * x_scale;
            const double y = (instances->origin_z - region.min_z + (double)instances->positions[i].z) * z_scale;
            float radius = radius_of(half_sizes, instances, i) * marks->pixels_per_metre;
            radius = radius < marks->least_radius ? marks->least_radius : radius > largest ? largest : radius;
            draw_mark(map, (float)x - 0.5F, (float)y - 0.5F, radius, marks->color);
        }
    }
}

// Rarer layers lie on top, where the others cannot hide them.
static int by_falling_count(const void *first, const void *second) {
    const strew_job_layer *a = ((const layer_marks *)first)->layer, *b = ((const layer_marks *)second)->layer;
    if (a->tally.placed != b->tally.placed) {
        return a->tally.placed > b->tally.placed ? -1 : 1;
    }
    return (a->index > b->index) - (a->index < b->index);
}

void strew_map_draw_marks(strew_map *map) {
    strew_job *job = map->job;
    layer_marks *marks = strew_job_needs(job, calloc(job->layer_count + 1, sizeof *marks));
    strew_vec3 *half_sizes = strew_job_needs(job, calloc(job->world.model_count + 1, sizeof *half_sizes));
    if (marks && half_sizes) {
        for (uint32_t model = 0; model < job->world.model_count; model++) {
            const strew_bounds box = strew_world_model(job->def->world, model)->bounds;
            half_sizes[model] = (strew_vec3){.x = (box.max.x - box.min.x) / 2, .z = (box.max.z - box.min.z) / 2};
        }
        for (size_t i = 0; i < job->layer_count; i++) {
            marks[i] = measure(map, &job->layers[i], half_sizes);
        }
        qsort(marks, job->layer_count, sizeof *marks, by_falling_count);
        for (size_t i = 0; i < job->layer_count; i++) {
            draw_layer(map, &marks[i], half_sizes);
        }
    }
    free(half_sizes);
    free(marks);
}
