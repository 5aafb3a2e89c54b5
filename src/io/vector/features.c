#include "io/vector/features.h"

#include "base/check.h"
#include "base/memory.h"

#include <math.h>

static bool has_points(OGRGeometryH geometry, int fewest) {
    return geometry && strew_gdal.OGR_G_GetPointCount(geometry) >= fewest;
}

static strew_status add_figure(strew_features *features, strew_figure_kind kind, OGRGeometryH geometry, int fewest,
                               strew_error *error) {
    if (!has_points(geometry, fewest)) {
        features->skipped++;
        return STREW_OK;
    }
    const size_t count = (size_t)strew_gdal.OGR_G_GetPointCount(geometry);
    const size_t total = features->point_count + count;
    STREW_TRY(strew_check_count("points", total, STREW_MAX_SHAPE_POINTS, error));
    strew_xz *points =
        strew_grow(NULL, features->points, features->point_count, &features->point_room, total, sizeof *points);
    features->points = points ? points : features->points;
    strew_figure *figures = strew_grow(NULL, features->figures, features->figure_count, &features->figure_room,
                                       features->figure_count + 1, sizeof *figures);
    features->figures = figures ? figures : features->figures;
    if (!points || !figures) {
        return strew_out_of_memory(error);
    }
    points += features->point_count;
    (void)strew_gdal.OGR_G_GetPoints(geometry, &points->x, sizeof *points, &points->z, sizeof *points, NULL, 0);
    for (size_t index = 0; index < count; index++) {
        if (!isfinite(points[index].x) || !isfinite(points[index].z)) {
            return strew_fail(error, STREW_BAD_FILE, "the point (%g, %g) is not a pair of numbers", points[index].x,
                              points[index].z);
        }
    }
    figures[features->figure_count++] = (strew_figure){.kind = kind, .point_count = count};
    features->point_count = total;
    return STREW_OK;
}

static strew_status add_polygon(strew_features *features, OGRGeometryH polygon, strew_error *error) {
    const int rings = strew_gdal.OGR_G_GetGeometryCount(polygon);
    OGRGeometryH outer = strew_gdal.OGR_G_GetGeometryRef(polygon, 0);
    STREW_TRY(add_figure(features, STREW_FIGURE_POLYGON, outer, 3, error));
    for (int ring = 1; ring < rings && has_points(outer, 3); ring++) {
        STREW_TRY(add_figure(features, STREW_FIGURE_HOLE, strew_gdal.OGR_G_GetGeometryRef(polygon, ring), 3, error));
    }
    return STREW_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): GDAL limits how deeply collections nest.
static strew_status add_geometry(strew_features *features, OGRGeometryH geometry, strew_error *error) {
    if (!geometry || strew_gdal.OGR_G_IsEmpty(geometry)) {
        features->skipped++;
        return STREW_OK;
    }
    switch (strew_gdal.OGR_GT_Flatten(strew_gdal.OGR_G_GetGeometryType(geometry))) {
    case wkbPoint:
        return add_figure(features, STREW_FIGURE_POINT, geometry, 1, error);
    case wkbLineString:
        return add_figure(features, STREW_FIGURE_LINE, geometry, 2, error);
    case wkbPolygon:
    case wkbTriangle:
        return add_polygon(features, geometry, error);
    default:
        for (int index = 0; index < strew_gdal.OGR_G_GetGeometryCount(geometry); index++) {
            STREW_TRY(add_geometry(features, strew_gdal.OGR_G_GetGeometryRef(geometry, index), error));
        }
        return STREW_OK;
    }
}

static strew_status add_feature(strew_features *features, OGRFeatureH feature, strew_error *error) {
    OGRGeometryH geometry = strew_gdal.OGR_F_GetGeometryRef(feature);
    if (!geometry || !strew_gdal.OGR_G_HasCurveGeometry(geometry, FALSE)) {
        return add_geometry(features, geometry, error);
    }
    OGRGeometryH straight = strew_gdal.OGR_G_GetLinearGeometry(geometry, 0, NULL);
    const strew_status status = add_geometry(features, straight, error);
    strew_gdal.OGR_G_DestroyGeometry(straight);
    return status;
}

strew_status strew_features_add(strew_features *features, OGRLayerH layer, strew_error *error) {
    for (OGRFeatureH feature; (feature = strew_gdal.OGR_L_GetNextFeature(layer));) {
        const strew_status status = add_feature(features, feature, error);
        strew_gdal.OGR_F_Destroy(feature);
        STREW_TRY(status);
    }
    return STREW_OK;
}

void strew_features_free(strew_features *features) {
    free(features->figures);
    free(features->points);
}
