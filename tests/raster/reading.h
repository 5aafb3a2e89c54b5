// What the raster tests share. Rasters that these calls return last until the test ends.
#ifndef STREW_TESTS_RASTER_READING_H
#define STREW_TESTS_RASTER_READING_H

#include "support/files.h"

#include <criterion/criterion.h>
#include <math.h>
#include <strew/io/raster.h>

// Each takes the fields of a definition, starting with the path.
#define READ(...) read_raster((strew_raster_def){.path = __VA_ARGS__})
#define REFUSE(status, cause, ...) expect_refusal((strew_raster_def){.path = __VA_ARGS__}, status, cause)

const strew_raster *read_raster(strew_raster_def def);

// The read must fail with that status, and with one line that starts with the path and holds `cause`.
void expect_refusal(strew_raster_def def, strew_status status, const char *cause);

// The last read's last warning, or the empty text.
const char *last_warning(void);

// Every shorter copy of the file must be refused, with nothing printed.
void expect_truncations_refused(const char *path);

// The file with any one byte changed must be read or refused, with nothing printed.
void expect_damage_survived(const char *path);

// Not a number matches itself.
void expect_samples(const strew_raster *raster, uint32_t columns, uint32_t rows, const float *samples);

typedef struct summary {
    double min, max, sum, mean; // of the samples that have a value
    size_t holes;
} summary;

summary summarise(const strew_raster *raster);

const char *terrain_path(const char *name);

// Writes NAME.asc with the lines of `place` after ncols and nrows, and has gdal_translate make NAME of it.
const char *make_tiff(const char *name, int columns, int rows, const char *place, const char *samples,
                      const char *options);

#endif
