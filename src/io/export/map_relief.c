// A map's ground: tinted by altitude, lit from the north-west, with contours. Water is blue, and holes are hatched.
#include "io/export/map.h"

#include <math.h>
#include <stdlib.h>

// Gentle ground is lit as if it were steeper, up to so many times, until its usual gradient is this.
#define MOST_EXAGGERATION 6
#define WANTED_GRADIENT 0.4

#define FEWEST_CONTOURS 10

// A wall is this many times as high as its shadow is long.
#define SHADOW_STEEPNESS 3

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

strew_color strew_map_water_color(float depth) {
    return strew_color_mix((strew_color){0.66F, 0.82F, 0.88F}, (strew_color){0.40F, 0.61F, 0.79F}, depth);
}

double strew_map_round_length(double limit) {
    const double power = pow(10, floor(log10(limit)));
    return power * (limit >= 5 * power ? 5 : limit >= 2 * power ? 2 : 1);
}

static void sample_row(void *context, size_t index) {
    const relief *ground = context;
    const strew_map *map = ground->map;
    const int row = ground->first_row + (int)index;
    for (int column = 0; column < map->width; column++) {
        const strew_xz at = strew_map_pixel_center(map, column, row);
        strew_surface surface = {0};
        const bool found = strew_ground_sample(map->job->world.ground, at.x, at.z, &surface);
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
        // A few walls must not make all else look flat.
        squares += fmin((double)(here.gradient_x * here.gradient_x + here.gradient_z * here.gradient_z), 2);
        count++;
    }
    ground->exaggeration = squares > 0 ? (float)fmin(WANTED_GRADIENT / sqrt(squares / count), MOST_EXAGGERATION) : 1;
    map->has_water = map->heights.min < map->job->world.water_level;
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

static strew_color ground_color(const strew_map *map, sample here) {
    static const strew_color low = {0.80F, 0.84F, 0.70F}, high = {0.90F, 0.85F, 0.76F}, line = {0.55F, 0.45F, 0.33F};
    const float altitude = (here.height - map->heights.min) / fmaxf(map->heights.max - map->heights.min, 1);
    const strew_color color = strew_color_mix(low, high, altitude);
    return strew_color_mix(map->is_muted ? strew_color_mix(color, (strew_color){0.93F, 0.93F, 0.92F}, 0.75F) : color,
                           line, 0.3F * contour_cover(map, here));
}

static void shade_row(void *context, size_t index) {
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
        pixel->color = ground_color(map, here);

        // The sun stands 45 degrees high. Ground that rises to the south-east faces it.
        const float x = here.gradient_x * ground->exaggeration, z = here.gradient_z * ground->exaggeration;
        const float sunlight = fmaxf(1 + 0.7071F * (x + z), 0) / sqrtf(1 + x * x + z * z);
        pixel->light = sunlight < 1 ? 0.48F + 0.52F * sunlight : 0.72F + 0.28F * sunlight;

        const float level = map->job->world.water_level;
        if (here.height < level) {
            pixel->color = strew_map_water_color(sqrtf((level - here.height) / (level - map->heights.min)));
            pixel->light = 0.8F + 0.2F * pixel->light;
        } else if (map->is_muted) {
            pixel->light = 0.4F + 0.6F * pixel->light;
        }
    }
}

// Whether the ground breaks off between two neighbouring pixels, by more than their slopes account for.
static bool is_step(const strew_map *map, sample a, sample b) {
    const float steepest = fmaxf(hypotf(a.gradient_x, a.gradient_z), hypotf(b.gradient_x, b.gradient_z));
    return fabsf(a.height - b.height) * (float)map->pixels_per_metre > steepest + 1.5F;
}

// A wall has no area from above, so the floors on its two sides would look like one. It gets a line, and a shadow.
// Afterwards each sample's height is that of the shadow over it.
static void show_walls(relief *ground) {
    strew_map *map = ground->map;
    const int width = map->width;
    const float fall = SHADOW_STEEPNESS * 1.4142F / (float)map->pixels_per_metre; // along a pixel's diagonal
    for (int row = 0; row < map->height; row++) {
        for (int column = 0; column < width; column++) {
            sample *here = &ground->samples[row * width + column];
            float *light = &map->pixels[row * width + column].light;
            if ((column + 1 < width && is_step(map, *here, here[1])) ||
                (row + 1 < map->height && is_step(map, *here, here[width]))) {
                *light *= 0.6F;
            }
            if (row > 0 && column > 0 && here[-width - 1].height - fall > here->height) {
                here->height = here[-width - 1].height - fall;
                *light *= 0.85F;
            }
        }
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
        if (strew_ground_describe(map->job->world.ground).kind != STREW_GROUND_HEIGHTFIELD) {
            show_walls(&ground);
        }
    }
    free(ground.samples);
}
