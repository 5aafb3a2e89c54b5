// A map's ground: tinted by altitude, lit from the north-west, with contours, and hatched where there are holes.
#include "io/export/map.h"

#include <math.h>
#include <stdlib.h>

// Gentle ground is lit as if it were steeper, up to so many times, until its usual gradient is this.
#define MOST_EXAGGERATION 6
#define WANTED_GRADIENT 0.4

#define FEWEST_CONTOURS 10

// Rows between one look at the job and the next.
#define ROWS_AT_ONCE 256

typedef struct sample {
    float height; // not a number on a hole
    float gradient_x, gradient_z;
} sample;

typedef struct relief {
    strew_map *map;
    sample *samples; // one for each pixel
    int first_row;
    float exaggeration;
} relief;

strew_color strew_map_hole_color(int column, int row) {
    return (column + row) % 7 < 2 ? (strew_color){0.42F, 0.44F, 0.50F} : (strew_color){0.20F, 0.21F, 0.25F};
}

double strew_map_round_length(double limit) {
    const double power = pow(10, floor(log10(limit)));
    return power * (limit >= 5 * power ? 5 : limit >= 2 * power ? 2 : 1);
}

static void sample_row(void *context, size_t index) {
    const relief *ground = context;
    const strew_map *map = ground->map;
    const strew_region region = map->region;
    const int row = ground->first_row + (int)index;
    const double z = region.min_z + (region.max_z - region.min_z) * (row + 0.5) / map->height;
    for (int column = 0; column < map->width; column++) {
        const double x = region.min_x + (region.max_x - region.min_x) * (column + 0.5) / map->width;
        strew_surface surface = {0};
        const bool found = strew_ground_sample(map->job->world.ground, x, z, &surface);
        const float up = fmaxf(surface.normal.y, 0.05F);
        ground->samples[row * map->width + column] =
            found ? (sample){surface.height, -surface.normal.x / up, -surface.normal.z / up} : (sample){NAN, 0, 0};
    }
}

static void survey(relief *ground) {
    strew_map *map = ground->map;
    double squares = 0, count = 0;
    map->heights = (strew_range){INFINITY, -INFINITY};
    for (int i = 0; i < map->width * map->height; i++) {
        const sample here = ground->samples[i];
        if (isnan(here.height)) {
            map->has_holes = true;
            continue;
        }
        map->heights = (strew_range){fminf(map->heights.min, here.height), fmaxf(map->heights.max, here.height)};
        squares += (double)(here.gradient_x * here.gradient_x + here.gradient_z * here.gradient_z);
        count++;
    }
    ground->exaggeration = squares > 0 ? (float)fmin(WANTED_GRADIENT / sqrt(squares / count), MOST_EXAGGERATION) : 1;
    const double span = (double)(map->heights.max - map->heights.min);
    map->contour_step = span >= 0.1 ? strew_map_round_length(span / FEWEST_CONTOURS) : 0;
}

// How much of a pixel the nearest contour covers. Contours fade out where they would crowd.
static float contour_cover(const strew_map *map, sample here) {
    const float step = (float)map->contour_step;
    const float rise_per_pixel = hypotf(here.gradient_x, here.gradient_z) / (float)map->pixels_per_metre;
    if (step == 0 || rise_per_pixel == 0) {
        return 0;
    }
    const float pixels_away = fabsf(here.height - step * roundf(here.height / step)) / rise_per_pixel;
    return fmaxf(1 - pixels_away, 0) * fminf(step / rise_per_pixel / 12, 1);
}

static void shade_row(void *context, size_t index) {
    static const strew_color low = {0.80F, 0.84F, 0.70F}, high = {0.90F, 0.85F, 0.76F}, line = {0.55F, 0.45F, 0.33F};
    const relief *ground = context;
    const strew_map *map = ground->map;
    const int row = ground->first_row + (int)index;
    for (int column = 0; column < map->width; column++) {
        const sample here = ground->samples[row * map->width + column];
        strew_map_pixel *pixel = &map->pixels[row * map->width + column];
        if (isnan(here.height)) {
            *pixel = (strew_map_pixel){strew_map_hole_color(column, row), 1};
            continue;
        }
        const float altitude = (here.height - map->heights.min) / fmaxf(map->heights.max - map->heights.min, 1);
        pixel->color = strew_color_mix(strew_color_mix(low, high, altitude), line, 0.3F * contour_cover(map, here));

        // The sun stands 45 degrees high. Ground that rises to the south-east faces it.
        const float x = here.gradient_x * ground->exaggeration, z = here.gradient_z * ground->exaggeration;
        const float sunlight = fmaxf(1 + 0.7071F * (x + z), 0) / sqrtf(1 + x * x + z * z);
        pixel->light = sunlight < 1 ? 0.48F + 0.52F * sunlight : 0.72F + 0.28F * sunlight;
    }
}

static void for_each_row(relief *ground, strew_task *task) {
    strew_job *job = ground->map->job;
    const int height = ground->map->height;
    for (ground->first_row = 0; ground->first_row < height && strew_job_goes_on(job);
         ground->first_row += ROWS_AT_ONCE) {
        const int left = height - ground->first_row;
        strew_tasks_run(&job->world.tasks, (size_t)(left < ROWS_AT_ONCE ? left : ROWS_AT_ONCE), task, ground);
    }
}

void strew_map_draw_relief(strew_map *map) {
    relief ground = {.map = map};
    ground.samples = strew_job_needs(map->job, calloc((size_t)map->width * (size_t)map->height, sizeof(sample)));
    if (ground.samples) {
        for_each_row(&ground, sample_row);
        survey(&ground);
        for_each_row(&ground, shade_row);
    }
    free(ground.samples);
}
