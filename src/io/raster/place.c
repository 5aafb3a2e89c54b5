// Puts a georeferenced mask where it belongs on a ground. Only the part over the ground is read, so a map of a whole
// country can serve one valley. In the ground's own coordinate system it keeps its samples; in another it is resampled.
#include "io/raster/gis.h"

#include "base/check.h"
#include "io/warn.h"

#include <math.h>
#include <stdlib.h>

// A rectangle's bounds in another plan come from a lattice of this many points each way, since its edges bend.
#define LATTICE_SIDE 21

// Resampling doubles the resolution, to keep edges where they are, unless that makes more samples than this.
#define MAX_DOUBLED_SAMPLES 16777216.0

// Along a row, GDAL projects as few points as keep the rest within this many of the mask's pixels.
#define PROJECTION_TOLERANCE 0.01

typedef struct placing {
    strew_dataset *dataset;
    strew_projection to_ground, to_pixels;
    strew_region ground; // in its metres
    strew_window window; // the pixels over it
} placing;

// A region with no points if none of it has a place in the other plan.
static strew_region project_region(const strew_projection *projection, strew_region region) {
    strew_region bounds = {HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (int row = 0; row < LATTICE_SIDE; row++) {
        double x[LATTICE_SIDE];
        double z[LATTICE_SIDE];
        for (int i = 0; i < LATTICE_SIDE; i++) {
            x[i] = region.min_x + (region.max_x - region.min_x) * i / (LATTICE_SIDE - 1);
            z[i] = region.min_z + (region.max_z - region.min_z) * row / (LATTICE_SIDE - 1);
        }
        strew_project(projection, LATTICE_SIDE, x, z);
        for (int i = 0; i < LATTICE_SIDE; i++) {
            bounds = (strew_region){fmin(bounds.min_x, x[i]), fmin(bounds.min_z, z[i]), fmax(bounds.max_x, x[i]),
                                    fmax(bounds.max_z, z[i])};
        }
    }
    return bounds;
}

static strew_status misses_ground(strew_error *error) {
    (void)strew_fail(error, STREW_INVALID, "no part of it lies on the ground: check both files' coordinate systems");
    return STREW_INVALID;
}

static strew_status find_window(placing *job, strew_error *error) {
    const strew_raster_plan *pixels = &job->dataset->pixels->plan;
    const strew_region under = project_region(&job->to_pixels, job->ground);
    if (!(under.max_x >= -0.5 && under.max_z >= -0.5 && under.min_x <= pixels->width + 0.5 &&
          under.min_z <= pixels->depth + 0.5)) {
        return misses_ground(error);
    }
    const int left = (int)fmax(floor(under.min_x) - 1, 0);
    const int top = (int)fmax(floor(under.min_z) - 1, 0);
    const int right = (int)fmin(ceil(under.max_x) + 1, pixels->width);
    const int bottom = (int)fmin(ceil(under.max_z) + 1, pixels->depth);
    job->window = (strew_window){left, top, right - left + 1, bottom - top + 1};
    return STREW_OK;
}

static strew_status keep_samples(const placing *job, strew_raster *raster, strew_error *error) {
    const strew_raster_plan *ground = &job->to_ground.onto->plan;
    raster->step_x = job->dataset->cell[0] * ground->scale_x;
    raster->step_z = job->dataset->cell[1] * -ground->scale_z;
    raster->offset_x = job->window.column;
    raster->offset_z = job->window.row;
    strew_project(&job->to_ground, 1, &raster->offset_x, &raster->offset_z);
    return strew_band_read(job->dataset, job->window, raster, error);
}

// The shorter side of the pixel under the middle of a region of the ground, in metres.
static double pixel_side(const placing *job, strew_region region) {
    const double middle_x = (region.min_x + region.max_x) / 2;
    const double middle_z = (region.min_z + region.max_z) / 2;
    double x[] = {middle_x, middle_x + 1, middle_x};
    double z[] = {middle_z, middle_z, middle_z + 1};
    strew_project(&job->to_pixels, 3, x, z);
    return 1 / fmax(hypot(x[1] - x[0], x[2] - x[0]), hypot(z[1] - z[0], z[2] - z[0]));
}

// Lays a square lattice over the part of the ground that the window covers.
static strew_status lay_lattice(const placing *job, strew_raster *raster, strew_error *error) {
    const strew_window window = job->window;
    const strew_region covered = project_region(&job->to_ground, (strew_region){window.column - 0.5, window.row - 0.5,
                                                                                window.column + (window.columns - 0.5),
                                                                                window.row + (window.rows - 0.5)});
    const strew_region region = {fmax(covered.min_x, job->ground.min_x), fmax(covered.min_z, job->ground.min_z),
                                 fmin(covered.max_x, job->ground.max_x), fmin(covered.max_z, job->ground.max_z)};
    const double width = region.max_x - region.min_x;
    const double depth = region.max_z - region.min_z;
    const double side = pixel_side(job, region);
    if (!(width >= 0 && depth >= 0 && isfinite(side))) {
        return misses_ground(error);
    }
    const double step = fmax(4 * width * depth <= MAX_DOUBLED_SAMPLES * side * side ? side / 2 : side, STREW_MIN_STEP);
    raster->step_x = raster->step_z = step;
    raster->offset_x = region.min_x;
    raster->offset_z = region.min_z;
    return strew_raster_allocate(raster, llround(ceil(width / step)) + 1, llround(ceil(depth / step)) + 1, error);
}

// The value at a column and row. There is one wherever the nearest sample has one: missing neighbours are left out.
static float sample_at(const strew_raster *source, double x, double z, bool is_nearest) {
    if (!(x >= -0.5 && z >= -0.5 && x < source->columns - 0.5 && z < source->rows - 0.5)) {
        return NAN;
    }
    x = fmin(fmax(x, 0), source->columns - 1);
    z = fmin(fmax(z, 0), source->rows - 1);
    const float nearest = source->samples[(size_t)lround(z) * source->columns + (size_t)lround(x)];
    if (is_nearest || isnan(nearest)) {
        return nearest;
    }
    const size_t column = (size_t)x;
    const size_t row = (size_t)z;
    const double across[] = {1 - (x - (double)column), x - (double)column};
    const double down[] = {1 - (z - (double)row), z - (double)row};
    double sum = 0;
    double total = 0;
    for (size_t corner = 0; corner < 4; corner++) {
        const double weight = across[corner % 2] * down[corner / 2];
        const float value =
            weight > 0 ? source->samples[(row + corner / 2) * source->columns + column + corner % 2] : NAN;
        sum += isnan(value) ? 0 : weight * (double)value;
        total += isnan(value) ? 0 : weight;
    }
    return (float)(sum / total);
}

// `strew_project` as a GDALTransformerFunc.
static int project_for_gdal(void *projection, int is_inverse, int count, double *x, double *z, double *heights,
                            int *found) {
    (void)is_inverse, (void)heights;
    strew_project(projection, count, x, z);
    for (int i = 0; i < count; i++) {
        found[i] = !isnan(x[i]);
    }
    return TRUE;
}

static strew_status fill_lattice(placing *job, const strew_raster *source, strew_raster *raster, strew_error *error) {
    const size_t columns = raster->columns;
    double *x = calloc(3 * columns, sizeof *x);
    int *found = calloc(columns, sizeof *found);
    if (!x || !found) {
        free(x);
        free(found);
        return strew_out_of_memory(error);
    }
    double *z = x + columns;
    double *heights = z + columns;
    void *transformer = strew_gdal.GDALCreateApproxTransformer(project_for_gdal, &job->to_pixels, PROJECTION_TOLERANCE);
    for (size_t row = 0; row < raster->rows; row++) {
        for (size_t i = 0; i < columns; i++) {
            x[i] = raster->offset_x + (double)i * raster->step_x;
            z[i] = raster->offset_z + (double)row * raster->step_z;
        }
        (void)strew_gdal.GDALApproxTransform(transformer, FALSE, (int)columns, x, z, heights, found);
        for (size_t i = 0; i < columns; i++) {
            raster->samples[row * columns + i] =
                sample_at(source, x[i] - job->window.column, z[i] - job->window.row, job->dataset->def->classes);
        }
    }
    strew_gdal.GDALDestroyApproxTransformer(transformer);
    free(x);
    free(found);
    return STREW_OK;
}

static strew_status resample(placing *job, strew_raster *raster, strew_error *error) {
    STREW_TRY(lay_lattice(job, raster, error));
    strew_raster source = {0};
    strew_status status = strew_band_read(job->dataset, job->window, &source, error);
    if (status == STREW_OK) {
        raster->is_float = source.is_float;
        raster->full_scale = source.full_scale;
        status = fill_lattice(job, &source, raster, error);
    }
    free(source.samples);
    return status;
}

static strew_status place(placing *job, strew_raster *raster, strew_error *error) {
    const strew_raster_def *def = job->dataset->def;
    const strew_georeference *pixels = job->dataset->pixels;
    STREW_TRY(strew_projection_open(pixels, def->onto, &job->to_ground, error));
    STREW_TRY(strew_projection_open(def->onto, pixels, &job->to_pixels, error));
    if (!pixels->system[0] != !def->onto->system[0]) {
        strew_warn(&def->logger, "%s: %s names no coordinate system, so the two are taken to share one", def->path,
                   pixels->system[0] ? "the ground under it" : "unlike the ground, it");
    }
    STREW_TRY(find_window(job, error));
    raster->is_placed = true;
    // A map of the globe whose edge runs through the ground has its two ends there, and must be joined up.
    const bool wraps = pixels->turn > 0 && job->window.columns * job->dataset->cell[0] > pixels->turn / 2;
    return job->to_pixels.transformation || wraps ? resample(job, raster, error) : keep_samples(job, raster, error);
}

strew_status strew_dataset_place(strew_dataset *dataset, strew_raster *raster, strew_error *error) {
    const strew_raster_plan *ground = &dataset->def->onto->plan;
    placing job = {.dataset = dataset, .ground = {0, 0, ground->width, ground->depth}};
    const strew_status status = place(&job, raster, error);
    strew_projection_close(&job.to_ground);
    strew_projection_close(&job.to_pixels);
    return status;
}
