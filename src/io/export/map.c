// PNG: a sheet with a shaded-relief map of the region, marks on it, a legend and a scale bar.
#include "io/export/map.h"

#include "io/export/formats.h"

#include <math.h>
#include <stdlib.h>

static uint32_t byte_of(float value) {
    return (uint32_t)(fminf(fmaxf(value, 0), 1) * 255 + 0.5F);
}

// Shade is a little blue, as it is under the sky.
static uint32_t packed(strew_map_pixel pixel) {
    const float shade = fmaxf(1 - pixel.light, 0);
    return byte_of(pixel.color.red * (pixel.light - 0.04F * shade)) << 16 |
           byte_of(pixel.color.green * (pixel.light + 0.02F * shade)) << 8 |
           byte_of(pixel.color.blue * (pixel.light + 0.16F * shade));
}

static void copy_to_sheet(const strew_map *map, cairo_surface_t *sheet, int left, int top) {
    cairo_surface_flush(sheet);
    uint32_t *data = (uint32_t *)cairo_image_surface_get_data(sheet);
    const int stride = cairo_image_surface_get_stride(sheet) / (int)sizeof *data;
    for (int row = 0; row < map->height; row++) {
        for (int column = 0; column < map->width; column++) {
            data[(top + row) * stride + left + column] = packed(map->pixels[row * map->width + column]);
        }
    }
    cairo_surface_mark_dirty(sheet);
}

static cairo_status_t write_piece(void *context, const unsigned char *bytes, unsigned size) {
    strew_sink *sink = context;
    strew_sink_write(sink, bytes, size);
    return strew_job_failed(sink->job) ? CAIRO_STATUS_WRITE_ERROR : CAIRO_STATUS_SUCCESS;
}

static void write_sheet(const strew_map *map, strew_sink *sink) {
    int left = 0, top = 0;
    cairo_surface_t *sheet = strew_map_create_sheet(map, &left, &top);
    cairo_status_t status = cairo_surface_status(sheet);
    if (status == CAIRO_STATUS_SUCCESS) {
        copy_to_sheet(map, sheet, left, top);
        status = cairo_surface_write_to_png_stream(sheet, write_piece, sink);
    }
    if (status != CAIRO_STATUS_SUCCESS && !strew_job_failed(map->job)) {
        (void)strew_cannot_write(sink->name, cairo_status_to_string(status), &map->job->error);
    }
    cairo_surface_destroy(sheet);
}

// A comparison shows the regions of both worlds.
// An empty region leaves nothing to draw, so the map shows the world that it missed, or else the ground.
static strew_region region_in_view(const strew_job *job) {
    if (job->partner && strew_region_area(job->partner->region) > 0) {
        const strew_region a = job->partner->region, b = strew_region_area(job->region) > 0 ? job->region : a;
        return (strew_region){fmin(a.min_x, b.min_x), fmin(a.min_z, b.min_z), fmax(a.max_x, b.max_x),
                              fmax(a.max_z, b.max_z)};
    }
    if (strew_region_area(job->region) > 0) {
        return job->region;
    }
    return strew_region_area(job->world.region) > 0 ? job->world.region
                                                    : strew_ground_describe(job->world.ground).region;
}

void strew_write_map(strew_job *job, strew_sink *sink) {
    strew_map map = {.job = job, .region = region_in_view(job), .is_muted = job->partner || job->def->reasons};
    const double across = map.region.max_x - map.region.min_x, down = map.region.max_z - map.region.min_z;
    map.pixels_per_metre = job->def->map_size / fmax(across, down);
    map.width = (int)fmax(round(across * map.pixels_per_metre), 1);
    map.height = (int)fmax(round(down * map.pixels_per_metre), 1);
    map.pixels = strew_job_needs(job, calloc((size_t)map.width * (size_t)map.height, sizeof *map.pixels));
    strew_map_find_shapes(&map);

    if (strew_job_goes_on(job)) {
        strew_map_draw_relief(&map);
        strew_map_shade_shapes(&map);
        (job->partner        ? strew_map_draw_changes
         : job->def->reasons ? strew_map_draw_reasons
                             : strew_map_draw_layers)(&map);
        strew_map_outline_shapes(&map);
    }
    if (strew_job_goes_on(job)) {
        write_sheet(&map, sink);
    }
    free(map.shapes);
    free(map.keys);
    free(map.pixels);
}
