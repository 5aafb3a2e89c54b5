// Opens a vector file with the one GDAL driver that its extension names, and puts its features on the ground's plan.
#include <strew/io/vector.h>

#include "base/check.h"
#include "base/ticks.h"
#include "io/file.h"
#include "io/raster/georeference.h"
#include "io/vector/features.h"
#include "io/vector/formats.h"
#include "io/warn.h"

#include <stdlib.h>

// Nobody draws a whole file this small in metres, and few draw a larger one in degrees.
#define SUSPECT_SPAN 2.0

typedef struct vector_reading {
    const strew_vector_def *def;
    const strew_vector_format *format;
    bool is_left_in_place; // in the file's own coordinates
    bool has_other_than_degrees;
    strew_gdal_report report;
    strew_features features;
} vector_reading;

static strew_region extent_of(const strew_xz *points, size_t count) {
    strew_region extent = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t index = 0; index < count; index++) {
        extent = (strew_region){fmin(extent.min_x, points[index].x), fmin(extent.min_z, points[index].z),
                                fmax(extent.max_x, points[index].x), fmax(extent.max_z, points[index].z)};
    }
    return extent;
}

static strew_status damaged(const vector_reading *reading, strew_error *error) {
    if (!reading->report.failure[0]) {
        return strew_fail(error, STREW_BAD_FILE, "it is not a %s file", reading->format->name);
    }
    return strew_fail(error, STREW_BAD_FILE, "damaged %s: %s", reading->format->name, reading->report.failure);
}

static strew_status project_points(const strew_vector_def *def, const strew_projection *projection, strew_xz *points,
                                   size_t count, strew_error *error) {
    enum { BATCH = 512 };
    for (size_t first = 0; first < count; first += BATCH) {
        strew_xz *batch = points + first;
        const int size = count - first < BATCH ? (int)(count - first) : BATCH;
        double x[BATCH];
        double z[BATCH];
        for (int index = 0; index < size; index++) {
            x[index] = batch[index].x;
            z[index] = batch[index].z;
        }
        strew_project(projection, size, x, z);
        for (int index = 0; index < size; index++) {
            if (isnan(x[index])) {
                return strew_fail(error, STREW_INVALID,
                                  "the point (%.9g, %.9g) is too far from the ground to have a place in its coordinate "
                                  "system: clip the file, with ogr2ogr",
                                  batch[index].x, batch[index].z);
            }
            batch[index] = (strew_xz){def->origin.x + x[index], def->origin.z + z[index]};
        }
    }
    return STREW_OK;
}

static strew_status project(const strew_vector_def *def, OGRSpatialReferenceH system, strew_xz *points, size_t count,
                            strew_error *error) {
    strew_georeference *from = strew_georeference_create(system, (strew_raster_plan){.scale_x = 1, .scale_z = 1});
    if (!from) {
        return strew_out_of_memory(error);
    }
    strew_projection projection;
    strew_status status = strew_projection_open(from, def->onto, &projection, error);
    if (status == STREW_OK) {
        status = project_points(def, &projection, points, count, error);
    }
    strew_projection_close(&projection);
    free(from);
    return status;
}

static bool could_be_degrees(strew_region extent) {
    return fmax(-extent.min_x, extent.max_x) <= 360 && fmax(-extent.min_z, extent.max_z) <= 90;
}

// GeoJSON that names no system is in degrees by its standard, so the numbers must say whether that was meant.
static strew_status place(const strew_vector_def *def, OGRSpatialReferenceH system, strew_xz *points, size_t count,
                          strew_error *error) {
    const strew_region extent = extent_of(points, count);
    const bool says_degrees = system && strew_gdal.OSRIsGeographic(system);
    const bool fits_degrees = could_be_degrees(extent);
    const double span = fmax(extent.max_x - extent.min_x, extent.max_z - extent.min_z);
    if (!def->onto) {
        if ((says_degrees || !system) && fits_degrees && count > 1 && span < SUSPECT_SPAN) {
            strew_warn(&def->logger,
                       "%s: it seems to be in degrees, but the ground is not georeferenced, so it is taken as metres "
                       "and is only %.2g m across",
                       def->path, span);
        }
        return STREW_OK;
    }
    if (says_degrees && !fits_degrees && def->onto->system[0]) {
        return strew_fail(error, STREW_BAD_FILE,
                          "it should be in degrees, but reaches from (%.9g, %.9g) to (%.9g, %.9g): name its coordinate "
                          "system, with ogr2ogr -a_srs",
                          extent.min_x, extent.min_z, extent.max_x, extent.max_z);
    }
    if (!system && def->onto->system[0]) {
        strew_warn(&def->logger, "%s: it names no coordinate system, so it is taken to share the ground's", def->path);
    }
    return project(def, system, points, count, error);
}

static strew_status read_layers(vector_reading *reading, GDALDatasetH dataset, strew_error *error) {
    strew_features *features = &reading->features;
    for (int index = 0; index < strew_gdal.GDALDatasetGetLayerCount(dataset); index++) {
        OGRLayerH layer = strew_gdal.GDALDatasetGetLayer(dataset, index);
        if (strew_gdal.OGR_L_GetGeomType(layer) == wkbNone) {
            continue;
        }
        const size_t first = features->point_count;
        OGRSpatialReferenceH system = strew_gdal.OGR_L_GetSpatialRef(layer);
        STREW_TRY(strew_features_add(features, layer, error));
        if (reading->report.failure[0]) {
            return damaged(reading, error);
        }
        reading->has_other_than_degrees |= !(system && strew_gdal.OSRIsGeographic(system));
        if (features->point_count > first && !reading->is_left_in_place) {
            STREW_TRY(place(reading->def, system, features->points + first, features->point_count - first, error));
        }
    }
    return STREW_OK;
}

static strew_status read_file(vector_reading *reading, strew_error *error) {
    STREW_TRY(strew_gdal_enter(&reading->report, error));
    const strew_gdal_path local = strew_gdal_local_path(reading->def->path);
    GDALDatasetH dataset = strew_gdal.GDALOpenEx(local.text, GDAL_OF_VECTOR | GDAL_OF_READONLY,
                                                 (const char *const[]){reading->format->driver, NULL}, NULL, NULL);
    const strew_status status = dataset ? read_layers(reading, dataset, error) : damaged(reading, error);
    if (dataset) {
        strew_gdal.GDALClose(dataset);
    }
    strew_gdal_leave();
    return status;
}

static strew_status check_distance(const strew_vector_def *def, strew_region extent, strew_error *error) {
    const strew_region *ground = &def->region;
    const double gap = hypot(fmax(fmax(extent.min_x - ground->max_x, ground->min_x - extent.max_x), 0),
                             fmax(fmax(extent.min_z - ground->max_z, ground->min_z - extent.max_z), 0));
    if (!(ground->min_x < ground->max_x && ground->min_z < ground->max_z) || gap == 0) {
        return STREW_OK;
    }
    strew_error apart;
    (void)strew_fail(&apart, STREW_INVALID, "it lies %.1f %s from the ground%s", gap < 1000 ? gap : gap / 1000,
                     gap < 1000 ? "m" : "km",
                     def->onto ? "" : ", which is not georeferenced, so its coordinates are taken as X and Z");
    if (!strew_in_world(extent.min_x, extent.min_z) || !strew_in_world(extent.max_x, extent.max_z)) {
        return strew_fail(error, apart.status, "%s", apart.message);
    }
    strew_warn(&def->logger, "%s: %s", def->path, apart.message);
    return STREW_OK;
}

static strew_status make_shape(const strew_vector_def *def, strew_features *features, strew_shape **shape,
                               strew_error *error) {
    STREW_TRY(check_distance(def, extent_of(features->points, features->point_count), error));
    const strew_xz *points = features->points;
    for (size_t index = 0; index < features->figure_count; index++) {
        features->figures[index].points = points;
        points += features->figures[index].point_count;
    }
    const strew_shape_def shape_def = {
        .name = def->name, .figures = features->figures, .figure_count = features->figure_count};
    return strew_shape_create(&shape_def, shape, error);
}

static strew_status read_figures(vector_reading *reading, strew_error *error) {
    const strew_vector_def *def = reading->def;
    const strew_features *features = &reading->features;
    reading->format = strew_vector_format_of(def->path);
    if (!reading->format) {
        return strew_fail(error, STREW_UNSUPPORTED, "a vector file's name must end in .geojson, .json, .shp or .gpkg");
    }
    STREW_TRY(read_file(reading, error));
    if (!features->figure_count) {
        return strew_fail(error, STREW_BAD_FILE, "it has no points, lines or polygons");
    }
    if (features->skipped) {
        strew_warn(&def->logger, "%s: skipped %zu %s null, empty or short of points", def->path, features->skipped,
                   features->skipped == 1 ? "geometry that is" : "geometries that are");
    }
    return STREW_OK;
}

static strew_status check_readable(const char *path, strew_error *error) {
    FILE *file = NULL;
    STREW_TRY(strew_file_open(path, &file, NULL, error));
    (void)fclose(file);
    return STREW_OK;
}

strew_status strew_vector_read(const strew_vector_def *def, strew_shape **shape, strew_error *error) {
    *shape = NULL;
    STREW_TRY(check_readable(def->path, error));
    vector_reading reading = {.def = def};
    strew_error cause;
    strew_status status = read_figures(&reading, &cause);
    if (status == STREW_OK) {
        status = make_shape(def, &reading.features, shape, &cause);
    }
    strew_features_free(&reading.features);
    return status == STREW_OK ? STREW_OK : strew_fail(error, status, "%s: %s", def->path, cause.message);
}

static strew_vector_info info_of(const vector_reading *reading) {
    const strew_features *features = &reading->features;
    const strew_region extent = extent_of(features->points, features->point_count);
    size_t counts[STREW_FIGURE_HOLE + 1] = {0};
    for (size_t index = 0; index < features->figure_count; index++) {
        counts[features->figures[index].kind]++;
    }
    return (strew_vector_info){.point_count = counts[STREW_FIGURE_POINT],
                               .line_count = counts[STREW_FIGURE_LINE],
                               .polygon_count = counts[STREW_FIGURE_POLYGON],
                               .hole_count = counts[STREW_FIGURE_HOLE],
                               .min_x = extent.min_x,
                               .min_y = extent.min_z,
                               .max_x = extent.max_x,
                               .max_y = extent.max_z,
                               .is_in_degrees = !reading->has_other_than_degrees && could_be_degrees(extent)};
}

strew_status strew_vector_describe(const char *path, const strew_logger *logger, strew_vector_info *info,
                                   strew_error *error) {
    STREW_TRY(check_readable(path, error));
    const strew_vector_def def = {.path = path, .logger = logger ? *logger : (strew_logger){0}};
    vector_reading reading = {.def = &def, .is_left_in_place = true};
    strew_error cause;
    const strew_status status = read_figures(&reading, &cause);
    if (status == STREW_OK) {
        *info = info_of(&reading);
    }
    strew_features_free(&reading.features);
    return status == STREW_OK ? STREW_OK : strew_fail(error, status, "%s: %s", path, cause.message);
}
