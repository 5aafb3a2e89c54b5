#include "io/raster/georeference.h"

#include "base/check.h"
#include "base/trig.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A projection whose scale is this near to true, as UTM's and national grids' are, is taken at its word: a 2 m survey
// keeps a step of 2. Web Mercator is never so near, being 0.67% out even on the equator.
#define TRUE_SCALE_TOLERANCE 0.005

strew_georeference *strew_georeference_create(OGRSpatialReferenceH system, strew_raster_plan plan) {
    char *text = NULL;
    if (system) {
        (void)strew_gdal.OSRExportToWktEx(system, &text, (const char *const[]){"FORMAT=WKT2_2018", NULL});
    }
    const size_t length = text ? strlen(text) : 0;
    strew_georeference *georeference = calloc(1, sizeof *georeference + length + 1);
    if (georeference) {
        georeference->plan = plan;
        memcpy(georeference->system, text ? text : "", length + 1);
        if (system && strew_gdal.OSRIsGeographic(system)) {
            georeference->turn = 2 * STREW_PI / strew_gdal.OSRGetAngularUnits(system, NULL);
        }
    }
    strew_gdal.VSIFree(text);
    return georeference;
}

// The length of a short step on the ellipsoid of a geographic system, from its two radii of curvature.
static double metres_between(OGRSpatialReferenceH geographic, const double longitudes[2], const double latitudes[2]) {
    const double radians = strew_gdal.OSRGetAngularUnits(geographic, NULL);
    const double major = strew_gdal.OSRGetSemiMajor(geographic, NULL);
    const double ratio = strew_gdal.OSRGetSemiMinor(geographic, NULL) / major;
    const double latitude = (latitudes[0] + latitudes[1]) / 2 * radians;
    const double w_squared = 1 - (1 - ratio * ratio) * sin(latitude) * sin(latitude);
    const double normal_radius = major / sqrt(w_squared);
    const double meridian_radius = normal_radius * ratio * ratio / w_squared;
    return hypot(remainder((longitudes[1] - longitudes[0]) * radians, 2 * STREW_PI) * normal_radius * cos(latitude),
                 (latitudes[1] - latitudes[0]) * radians * meridian_radius);
}

// Leaves `metres` at the nominal unit if the projection is true, or cannot be undone there.
static void measure_projection(OGRSpatialReferenceH system, double east, double north, double metres[2]) {
    OGRSpatialReferenceH geographic = strew_gdal.OSRCloneGeogCS(system);
    if (!geographic) {
        return;
    }
    strew_gdal.OSRSetAxisMappingStrategy(geographic, OAMS_TRADITIONAL_GIS_ORDER);
    OGRCoordinateTransformationH transformation = strew_gdal.OCTNewCoordinateTransformation(system, geographic);
    // Both steps start a little way off the point, which may be a pole.
    double x[] = {east + 1000, east + 1010, east + 1000, east + 1000};
    double y[] = {north, north, north - 5, north + 5};
    if (transformation && strew_gdal.OCTTransform(transformation, 4, x, y, NULL)) {
        const double eastward = metres_between(geographic, x, y) / 10;
        const double northward = metres_between(geographic, x + 2, y + 2) / 10;
        if (fmax(fabs(eastward / metres[0] - 1), fabs(northward / metres[1] - 1)) > TRUE_SCALE_TOLERANCE) {
            metres[0] = eastward;
            metres[1] = northward;
        }
    }
    strew_gdal.OCTDestroyCoordinateTransformation(transformation);
    strew_gdal.OSRDestroySpatialReference(geographic);
}

strew_status strew_measure_units(OGRSpatialReferenceH system, double east, double north, double metres[2],
                                 strew_error *error) {
    metres[0] = metres[1] = system ? strew_gdal.OSRGetLinearUnits(system, NULL) : 1;
    if (system && strew_gdal.OSRIsProjected(system)) {
        measure_projection(system, east, north, metres);
    } else if (system && strew_gdal.OSRIsGeographic(system)) {
        if (fabs(north * strew_gdal.OSRGetAngularUnits(system, NULL)) >= STREW_PI / 2) {
            return strew_fail(error, STREW_BAD_FILE,
                              "its coordinate system is in angles, but its middle's latitude would be %.9g", north);
        }
        metres[0] = metres_between(system, (double[]){0, 1}, (double[]){north, north});
        metres[1] = metres_between(system, (double[]){0, 0}, (double[]){north - 0.5, north + 0.5});
    }
    return STREW_OK;
}

static OGRSpatialReferenceH system_of(const strew_georeference *georeference) {
    OGRSpatialReferenceH system = strew_gdal.OSRNewSpatialReference(georeference->system);
    if (system) {
        // Only the plan matters here: a vertical system would make two of the same plan differ.
        (void)strew_gdal.OSRDemoteTo2D(system, NULL);
        strew_gdal.OSRSetAxisMappingStrategy(system, OAMS_TRADITIONAL_GIS_ORDER);
    }
    return system;
}

strew_status strew_projection_open(const strew_georeference *from, const strew_georeference *onto,
                                   strew_projection *projection, strew_error *error) {
    *projection = (strew_projection){.from = from, .onto = onto};
    if (!from->system[0] || !onto->system[0] || strcmp(from->system, onto->system) == 0) {
        return STREW_OK;
    }
    OGRSpatialReferenceH source = system_of(from);
    OGRSpatialReferenceH target = system_of(onto);
    strew_status status = STREW_OK;
    if (!source || !target) {
        status = strew_fail(error, STREW_UNSUPPORTED, "GDAL cannot read the coordinate system");
    } else if (!strew_gdal.OSRIsSame(source, target)) {
        projection->transformation = strew_gdal.OCTNewCoordinateTransformation(source, target);
        if (!projection->transformation) {
            status = strew_fail(error, STREW_UNSUPPORTED, "there is no way from the coordinate system '%s' to '%s'",
                                strew_gdal.OSRGetName(source), strew_gdal.OSRGetName(target));
        }
    }
    strew_gdal.OSRDestroySpatialReference(source);
    strew_gdal.OSRDestroySpatialReference(target);
    return status;
}

void strew_projection_close(strew_projection *projection) {
    strew_gdal.OCTDestroyCoordinateTransformation(projection->transformation);
    projection->transformation = NULL;
}

void strew_project(const strew_projection *projection, int count, double *x, double *z) {
    const strew_raster_plan *from = &projection->from->plan;
    const strew_raster_plan *onto = &projection->onto->plan;
    for (int i = 0; i < count; i++) {
        x[i] = from->origin_east + x[i] / from->scale_x;
        z[i] = from->origin_north + z[i] / from->scale_z;
    }
    if (projection->transformation) {
        // Points that fail come back infinite.
        (void)strew_gdal.OCTTransform(projection->transformation, count, x, z, NULL);
    }
    // Of a longitude's many spellings, such as -170 and 190, the one nearest the plan's middle is meant.
    const double turn = projection->onto->turn;
    const double middle = onto->origin_east + onto->width / 2 / onto->scale_x;
    for (int i = 0; i < count; i++) {
        const bool is_found = isfinite(x[i]) && isfinite(z[i]);
        const double east = turn > 0 ? x[i] - turn * round((x[i] - middle) / turn) : x[i];
        x[i] = is_found ? (east - onto->origin_east) * onto->scale_x : (double)NAN;
        z[i] = is_found ? (z[i] - onto->origin_north) * onto->scale_z : (double)NAN;
    }
}
