// Reading heightmaps and masks: PNG, EXR, RAW, and the GIS formats GeoTIFF, HGT and ASC.
#ifndef STREW_IO_RASTER_H
#define STREW_IO_RASTER_H

#include "../mask.h"
#include "logger.h"

typedef enum strew_encoding {
    STREW_ENCODING_NONE,
    STREW_ENCODING_TERRAIN_RGB, // metres = -10000 + (R x 65536 + G x 256 + B) / 10
    STREW_ENCODING_TERRARIUM    // metres = R x 256 + G + B / 256 - 32768
} strew_encoding;

// How a GIS raster's posts lie on the Earth.
typedef struct strew_georeference strew_georeference;

typedef struct strew_raster_def {
    const char *path;        // the extension, in any case, picks the format
    uint32_t channel;        // from 0: an image's R, G, B or A, or a GIS file's band. Default 0
    uint32_t columns, rows;  // for a RAW file, 16-bit little-endian, that is not square. Default 0
    strew_encoding encoding; // for an 8-bit colour PNG, whose samples are then metres. Default none
    bool heights;            // turns a GIS file's feet, or other vertical unit, into metres. Default false
    bool classes;            // samples name classes: a palette's indices stay so, and none is blended. Default false

    // The ground that a mask is for. A georeferenced file is then placed where it belongs on that ground, whatever
    // its coordinate system, and cut to the part over it. Default null
    const strew_georeference *onto;

    strew_logger logger;
} strew_raster_def;

// One channel of a file. Columns run along +X and rows along +Z, so north is -Z.
typedef struct strew_raster {
    uint32_t columns, rows;
    float *samples;                         // as stored, with no gamma; not a number for nodata
    double full_scale;                      // the sample type's maximum; 1 for floats
    bool is_float;                          // the file holds floats, or an encoding, scale or unit made them
    bool is_gis;                            // the file brings its own step
    double step_x, step_z;                  // true metres between samples; 1 for an image
    bool is_placed;                         // `onto` was used, and the offsets hold
    double offset_x, offset_z;              // metres from the first post of `onto` to the first sample
    const strew_georeference *georeference; // the raster's own; null for an image, and when placed
} strew_raster;

STREW_API strew_raster_def strew_raster_def_default(void);

// Whether the path's extension, in any case, is one that `strew_raster_read` takes.
STREW_API bool strew_is_raster_path(const char *path);

// Any thread may call it. An error's message starts with the path.
STREW_API strew_status strew_raster_read(const strew_raster_def *def, strew_raster **raster, strew_error *error);
STREW_API void strew_raster_destroy(strew_raster *raster);

#endif
