// The steps of reading a GIS raster: open the dataset, choose its band, then read all of it or place it on a ground.
#ifndef STREW_IO_RASTER_GIS_H
#define STREW_IO_RASTER_GIS_H

#include "io/raster/georeference.h"
#include "io/raster/reader.h"

// A file that GDAL has open. Columns and rows count from the north-west corner, however the file stores them.
typedef struct strew_dataset {
    const strew_raster_def *def;
    const char *format; // its name, for messages
    strew_gdal_report report;
    GDALDatasetH handle;
    int columns, rows;
    bool is_south_up, is_east_first;
    double cell[2];              // a pixel's width and height, in the units of the system
    OGRSpatialReferenceH system; // the handle's; null when the file names none
    strew_georeference *pixels;  // a plan whose x and z are column and row; null for a TIFF that is only a picture
} strew_dataset;

// Part of a dataset.
typedef struct strew_window {
    int column, row, columns, rows;
} strew_window;

// dataset.c. The dataset needs its `def`, and GDAL entered with its `report`. Close it even if it fails to open.
strew_status strew_dataset_open(strew_dataset *dataset, strew_error *error);
void strew_dataset_close(strew_dataset *dataset);

// Fails with what GDAL has reported.
strew_status strew_dataset_damaged(const strew_dataset *dataset, strew_error *error);

// asc.c. Each changes a text that is followed by a zero byte.
// Drops a byte order mark, indents and blank lines, and returns the new size.
size_t strew_asc_tidy(char *text, size_t size);
// Checks a tidy grid's header and every sample. The text may grow over its zero byte.
strew_status strew_asc_prepare(char *text, size_t *size, strew_error *error);

// band.c. Fills the raster's size, samples and sample type from the band that the definition names.
strew_status strew_band_read(strew_dataset *dataset, strew_window window, strew_raster *raster, strew_error *error);

// place.c. Reads the part of a georeferenced dataset that lies on the definition's `onto`.
strew_status strew_dataset_place(strew_dataset *dataset, strew_raster *raster, strew_error *error);

#endif
