// Reading shapes from GIS vector files: GeoJSON, shapefiles and GeoPackages.
#ifndef STREW_IO_VECTOR_H
#define STREW_IO_VECTOR_H

#include "../shape.h"
#include "raster.h"

// All zero, but for the path, is the default.
typedef struct strew_vector_def {
    const char *path; // the extension, in any case, picks the format: .geojson, .json, .shp or .gpkg
    const char *name; // the shape's. May be null

    // The ground that the shape is for. Features land where they belong on it, whatever their coordinate system.
    // A file that names none is taken to share the ground's. Without `onto`, X and Y are taken as X and Z in metres.
    const strew_georeference *onto;
    strew_xz origin; // where the first post of `onto` is in the world, in metres

    strew_region region; // the ground's. If it has an area, a file that lies wholly outside it gets a warning
    strew_logger logger;
} strew_vector_def;

// Every point, line and polygon in the file, as one shape, which `strew_shape_destroy` frees. Features without
// geometry are skipped with a warning. Any thread may call it. An error's message starts with the path.
STREW_API strew_status strew_vector_read(const strew_vector_def *def, strew_shape **shape, strew_error *error);

// Whether the path's extension, in any case, is one that `strew_vector_read` takes.
STREW_API bool strew_is_vector_path(const char *path);

// What a file holds. Each part of a multi-part feature counts as a figure.
typedef struct strew_vector_info {
    size_t point_count, line_count, polygon_count, hole_count;
    double min_x, min_y, max_x, max_y; // in the file's own coordinates and units
    bool is_in_degrees;                // X is longitude and Y is latitude
} strew_vector_info;

// Reads a file as `strew_vector_read` does, but puts it on no ground. `logger` may be null.
STREW_API strew_status strew_vector_describe(const char *path, const strew_logger *logger, strew_vector_info *info,
                                             strew_error *error);

#endif
