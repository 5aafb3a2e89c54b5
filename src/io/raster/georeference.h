// Where a plan lies on the Earth, and moving points from one plan to another.
// Every call here belongs between `strew_gdal_enter` and `strew_gdal_leave`.
#ifndef STREW_IO_RASTER_GEOREFERENCE_H
#define STREW_IO_RASTER_GEOREFERENCE_H

#include "io/raster/gdal_library.h"

#include <strew/io/raster.h>

// The point (east, north) of a coordinate system is at x = (east - origin_east) scale_x and
// z = (north - origin_north) scale_z. A ground's plan is in metres from its first post.
typedef struct strew_raster_plan {
    double origin_east, origin_north;
    double scale_x, scale_z;
    double width, depth; // the last post's x and z
} strew_raster_plan;

// One allocation, which `free` releases.
struct strew_georeference {
    strew_raster_plan plan;
    double turn;   // 360, or its like in another unit, if east is a longitude; otherwise 0
    char system[]; // as WKT; empty when the file names none
};

// `system` may be null. Null only when memory runs out.
strew_georeference *strew_georeference_create(OGRSpatialReferenceH system, strew_raster_plan plan);

// The true metres in one unit of `system` at a point, eastward and northward. A null system is taken to be in metres.
strew_status strew_measure_units(OGRSpatialReferenceH system, double east, double north, double metres[2],
                                 strew_error *error);

// Takes points from one plan to another. To take a coordinate system's own points to metres on a ground, start from a
// plan with an origin of 0 and scales of 1. If either side names no system, it is taken to share the other's.
typedef struct strew_projection {
    const strew_georeference *from, *onto;       // borrowed
    OGRCoordinateTransformationH transformation; // null when the two share a system
} strew_projection;

strew_status strew_projection_open(const strew_georeference *from, const strew_georeference *onto,
                                   strew_projection *projection, strew_error *error);
void strew_projection_close(strew_projection *projection);

// In place. A point that has no place in the other system becomes not a number.
void strew_project(const strew_projection *projection, int count, double *x, double *z);

#endif
