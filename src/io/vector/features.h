// Turning the features of a GDAL layer into figures, in the layer's own coordinates.
#ifndef STREW_IO_VECTOR_FEATURES_H
#define STREW_IO_VECTOR_FEATURES_H

#include "io/raster/gdal_library.h"

#include <strew/shape.h>

// All zero is empty. The figures have no `points` yet, for those move as they grow: each figure's follow the last's.
typedef struct strew_features {
    strew_figure *figures;
    strew_xz *points;
    size_t figure_count, figure_room, point_count, point_room;
    size_t skipped; // geometries that are null, empty or short of points
} strew_features;

strew_status strew_features_add(strew_features *features, OGRLayerH layer, strew_error *error);
void strew_features_free(strew_features *features);

#endif
