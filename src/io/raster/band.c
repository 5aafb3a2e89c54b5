// Reads one band of a GIS raster: north up, with its scale and offset applied, and with not a number for nodata.
#include "io/raster/gis.h"

#include "base/check.h"
#include "io/warn.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define FOOT 0.3048
#define SURVEY_FOOT (1200.0 / 3937.0)

typedef struct band_reader {
    GDALRasterBandH band;
    GDALRasterBandH mask; // 0 where there is no value; null if there always is one
    double scale, offset;
    bool is_signed_byte;
    double *values; // a row of each
    uint8_t *present;
} band_reader;

// Metres in the unit of that name, which is free text in a file; 0 if it is not known.
static double metres_in(const char *unit) {
    static const struct {
        double metres;
        const char *names[7];
    } units[] = {
        {1, {"m", "metre", "metres", "meter", "meters"}},
        {0.1, {"dm", "decimetre", "decimetres", "decimeter", "decimeters"}},
        {0.01, {"cm", "centimetre", "centimetres", "centimeter", "centimeters"}},
        {0.001, {"mm", "millimetre", "millimetres", "millimeter", "millimeters"}},
        {1000, {"km", "kilometre", "kilometres", "kilometer", "kilometers"}},
        {FOOT, {"ft", "foot", "feet", "international foot", "international feet"}},
        {SURVEY_FOOT, {"ftUS", "us-ft", "US survey foot", "US survey feet", "Foot_US", "US_survey_foot"}},
    };
    for (size_t i = 0; i < STREW_COUNT_OF(units); i++) {
        for (const char *const *name = units[i].names; *name; name++) {
            if (strcasecmp(unit, *name) == 0) {
                return units[i].metres;
            }
        }
    }
    return 0;
}

// The band's own unit counts first, then a vertical coordinate system's, then the unit of the plan.
static double metres_in_height_unit(const strew_dataset *dataset, GDALRasterBandH band) {
    const strew_raster_def *def = dataset->def;
    OGRSpatialReferenceH system = dataset->system;
    const char *unit = strew_gdal.GDALGetRasterUnitType(band);
    if (metres_in(unit) > 0) {
        return metres_in(unit);
    }
    if (system && strew_gdal.OSRIsVertical(system)) {
        return strew_gdal.OSRGetTargetLinearUnits(system, "VERT_CS", NULL);
    }
    char *name = NULL;
    const bool is_linear = system && !strew_gdal.OSRIsGeographic(system);
    const double metres = is_linear ? strew_gdal.OSRGetLinearUnits(system, &name) : 1;
    if (*unit || metres != 1) {
        strew_warn(&def->logger,
                   "%s: its heights have no known unit%s%.40s%s, so they are taken to be in its plan's: %s", def->path,
                   *unit ? " ('" : "", unit, *unit ? "')" : "", name ? name : "metre");
    }
    return metres;
}

static strew_status describe_type(band_reader *reader, strew_raster *raster, strew_error *error) {
    const GDALDataType type = strew_gdal.GDALGetRasterDataType(reader->band);
    if (strew_gdal.GDALDataTypeIsComplex(type)) {
        return strew_fail(error, STREW_UNSUPPORTED, "its samples are complex numbers");
    }
    const char *bits_text = strew_gdal.GDALGetMetadataItem(reader->band, "NBITS", "IMAGE_STRUCTURE");
    const int bits = bits_text ? (int)strtol(bits_text, NULL, 10) : strew_gdal.GDALGetDataTypeSizeBits(type);
    // Before 3.7, GDAL hands signed bytes over as unsigned ones, with this note.
    const char *note = strew_gdal.GDALGetMetadataItem(reader->band, "PIXELTYPE", "IMAGE_STRUCTURE");
    reader->is_signed_byte = type == GDT_Byte && note && strcmp(note, "SIGNEDBYTE") == 0;
    const bool is_signed = reader->is_signed_byte || strew_gdal.GDALDataTypeIsSigned(type);
    raster->is_float = strew_gdal.GDALDataTypeIsFloating(type) || reader->scale != 1 || reader->offset != 0;
    raster->full_scale = raster->is_float ? 1 : ldexp(1, bits - is_signed) - 1;
    return STREW_OK;
}

static strew_status choose_band(const strew_dataset *dataset, band_reader *reader, strew_error *error) {
    const strew_raster_def *def = dataset->def;
    const int count = strew_gdal.GDALGetRasterCount(dataset->handle);
    if (def->channel >= (uint32_t)count) {
        return strew_fail(error, STREW_INVALID, "it has no band %" PRIu64 ", counting from 1: it has %d",
                          (uint64_t)def->channel + 1, count);
    }
    reader->band = strew_gdal.GDALGetRasterBand(dataset->handle, (int)def->channel + 1);
    const double metres = def->heights ? metres_in_height_unit(dataset, reader->band) : 1;
    reader->scale = def->classes ? 1 : strew_gdal.GDALGetRasterScale(reader->band, NULL) * metres;
    reader->offset = def->classes ? 0 : strew_gdal.GDALGetRasterOffset(reader->band, NULL) * metres;

    // On a map, alpha marks where there is data. In a picture it is one more channel, as in a splat map.
    const int flags = strew_gdal.GDALGetMaskFlags(reader->band);
    if (!(flags & GMF_ALL_VALID) && (dataset->pixels || !(flags & GMF_ALPHA))) {
        reader->mask = strew_gdal.GDALGetMaskBand(reader->band);
    }
    return STREW_OK;
}

static bool read_line(GDALRasterBandH band, int column, int row, int count, GDALDataType type, void *values) {
    return strew_gdal.GDALRasterIO(band, GF_Read, column, row, count, 1, values, count, 1, type, 0, 0) == CE_None;
}

static void store_row(const band_reader *reader, int count, bool is_reversed, float *samples) {
    for (int i = 0; i < count; i++) {
        const double stored = reader->values[i] - (reader->is_signed_byte && reader->values[i] > INT8_MAX ? 256 : 0);
        const double value = stored * reader->scale + reader->offset;
        const bool is_present = (!reader->mask || reader->present[i]) && fabs(value) <= (double)FLT_MAX;
        samples[is_reversed ? count - 1 - i : i] = is_present ? (float)value : NAN;
    }
}

// Rows are read in the file's order, since compressed strips and text cannot be read backward at any speed.
static strew_status read_rows(strew_dataset *dataset, const band_reader *reader, strew_window window,
                              strew_raster *raster, strew_error *error) {
    const int column = dataset->is_east_first ? dataset->columns - window.column - window.columns : window.column;
    const int first_row = dataset->is_south_up ? dataset->rows - window.row - window.rows : window.row;
    for (int i = 0; i < window.rows; i++) {
        if (!read_line(reader->band, column, first_row + i, window.columns, GDT_Float64, reader->values) ||
            (reader->mask &&
             !read_line(reader->mask, column, first_row + i, window.columns, GDT_Byte, reader->present)) ||
            dataset->report.failure[0]) {
            return strew_dataset_damaged(dataset, error);
        }
        const size_t row = (size_t)(dataset->is_south_up ? window.rows - 1 - i : i);
        store_row(reader, window.columns, dataset->is_east_first, raster->samples + row * raster->columns);
    }
    return STREW_OK;
}

strew_status strew_band_read(strew_dataset *dataset, strew_window window, strew_raster *raster, strew_error *error) {
    // Points that could not be projected are no fault of the file.
    dataset->report.failure[0] = 0;
    band_reader reader = {0};
    STREW_TRY(choose_band(dataset, &reader, error));
    STREW_TRY(describe_type(&reader, raster, error));
    STREW_TRY(strew_raster_allocate(raster, window.columns, window.rows, error));
    reader.values = malloc(raster->columns * sizeof *reader.values);
    reader.present = malloc(raster->columns);
    const strew_status status = reader.values && reader.present ? read_rows(dataset, &reader, window, raster, error)
                                                                : strew_out_of_memory(error);
    free(reader.values);
    free(reader.present);
    return status;
}
