// The map of a scatter: a disc for each, as wide as its model where that can be read.
//
// A first walk measures each layer. A sparse one's discs are then enlarged until they can be seen, and a dense one's
// shrunk until its density shows.
#include "base/trig.h"
#include "io/export/map.h"

#include <math.h>
#include <stdlib.h>

// How much of the map a layer's discs may add up to.
#define LEAST_COVER 0.04
#define MOST_COVER 0.9F

// In parts of the map's longer side.
#define LARGEST_RADIUS (1.0F / 8)

typedef struct layer_marks {
    strew_job_layer *layer;
    strew_color color;
    float pixels_per_metre; // for radii
    float least_radius;     // pixels
} layer_marks;

// A disc as wide as a span is long would bury its row.
static float radius_of(const strew_vec3 *half_sizes, const strew_walk *walk, size_t i) {
    const strew_instances *instances = &walk->instances;
    const strew_vec3 half = half_sizes[instances->models[i]], scale = instances->scales[i];
    const float x = half.x * fabsf(scale.x), z = half.z * fabsf(scale.z);
    return walk->layer->def->along.kit.span_count > 0 ? fminf(x, z) : (x + z) / 2;
}

static layer_marks measure(const strew_map *map, strew_job_layer *layer, strew_color color,
                           const strew_vec3 *half_sizes) {
    double area = 0;
    for (strew_walk walk = strew_walk_start(map->job, layer, STREW_COLUMNS_LAYOUT); strew_walk_next(&walk);) {
        for (size_t i = 0; i < walk.instances.count; i++) {
            const float radius = radius_of(half_sizes, &walk, i);
            area += (double)((float)STREW_PI * radius * radius);
        }
    }
    const double cover = area / strew_region_area(map->region);
    return (layer_marks){
        .layer = layer,
        .color = color,
        .pixels_per_metre = (float)(map->pixels_per_metre * sqrt((double)MOST_COVER / fmax(cover, (double)MOST_COVER))),
        .least_radius = strew_map_dot_radius(map, layer->tally.placed, LEAST_COVER)};
}

static void draw_layer(strew_map *map, const layer_marks *marks, const strew_vec3 *half_sizes) {
    const float largest = LARGEST_RADIUS * (float)map->job->def->map_size;
    for (strew_walk walk = strew_walk_start(map->job, marks->layer, STREW_COLUMNS_LAYOUT); strew_walk_next(&walk);) {
        const strew_instances *instances = &walk.instances;
        for (size_t i = 0; i < instances->count; i++) {
            float radius = radius_of(half_sizes, &walk, i) * marks->pixels_per_metre;
            radius = radius < marks->least_radius ? marks->least_radius : radius > largest ? largest : radius;
            strew_map_draw_ball(map, strew_map_point_of(map, instances, i), radius, marks->color);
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

void strew_map_draw_layers(strew_map *map) {
    strew_job *job = map->job;
    layer_marks *marks = strew_job_needs(job, calloc(job->layer_count + 1, sizeof *marks));
    strew_vec3 *half_sizes = strew_job_needs(job, calloc(job->world.model_count + 1, sizeof *half_sizes));
    strew_color *colors = strew_job_needs(job, calloc(job->world.layer_count + 1, sizeof *colors));
    if (marks && half_sizes && colors) {
        strew_map_choose_colors(job->def->world, colors);
        for (uint32_t model = 0; model < job->world.model_count; model++) {
            const strew_bounds box = strew_world_model(job->def->world, model)->bounds;
            half_sizes[model] = (strew_vec3){.x = (box.max.x - box.min.x) / 2, .z = (box.max.z - box.min.z) / 2};
        }
        for (size_t i = 0; i < job->layer_count; i++) {
            strew_job_layer *layer = &job->layers[i];
            marks[i] = measure(map, layer, colors[layer->index], half_sizes);
            strew_map_add_key(
                map, (strew_map_key){layer->def->name, marks[i].color, STREW_SWATCH_DISC, layer->tally.placed});
        }
        qsort(marks, job->layer_count, sizeof *marks, by_falling_count);
        for (size_t i = 0; i < job->layer_count; i++) {
            draw_layer(map, &marks[i], half_sizes);
        }
    }
    free(colors);
    free(half_sizes);
    free(marks);
}
