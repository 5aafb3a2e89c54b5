// Opens a GIS raster with the one GDAL driver that its extension names, and finds which way up it lies.
// GDAL would follow a name, a neighbouring file or a tag to any other dataset, even over the network. None is followed.
#include "io/raster/gis.h"

#include "base/check.h"
#include "io/file.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_PRJ_BYTES 1048576

// Finds the file whose path is the first `length` bytes of `path` and then `suffix`, in lower or upper case.
static bool find_sidecar(const char *path, size_t length, const char *suffix, strew_gdal_path *found) {
    if (snprintf(found->text, sizeof found->text, "%.*s%s", (int)length, path, suffix) >= (int)sizeof found->text) {
        return false;
    }
    if (access(found->text, F_OK) != 0) {
        for (char *letter = found->text + length; *letter; letter++) {
            *letter = (char)toupper(*letter);
        }
    }
    return access(found->text, F_OK) == 0;
}

static size_t stem_length(const char *path) {
    return (size_t)(strew_path_extension(path) - path);
}

// `siblings` are the only names in the folder that GDAL gets to know of.
static GDALDatasetH open_with(const char *driver, const char *path, const char *option, const char *const *siblings) {
    return strew_gdal.GDALOpenEx(path, GDAL_OF_RASTER | GDAL_OF_READONLY, (const char *const[]){driver, NULL},
                                 (const char *const[]){option, NULL}, siblings);
}

static GDALDatasetH open_in_place(const char *driver, const char *path) {
    const char *siblings[4] = {strew_path_name(path)};
    size_t count = 1;
    strew_gdal_path world_file;
    strew_gdal_path metadata;
    if (find_sidecar(path, stem_length(path), ".tfw", &world_file)) {
        siblings[count++] = strew_path_name(world_file.text);
    }
    if (find_sidecar(path, strlen(path), ".aux.xml", &metadata)) {
        siblings[count++] = strew_path_name(metadata.text);
    }
    const strew_gdal_path local = strew_gdal_local_path(path);
    return open_with(driver, local.text, NULL, siblings);
}

// A name in GDAL's own memory that no other thread is using.
static strew_gdal_path memory_path(const strew_dataset *dataset, const char *extension) {
    strew_gdal_path path;
    (void)snprintf(path.text, sizeof path.text, "/vsimem/strew-%p/grid%s", (const void *)dataset, extension);
    return path;
}

// Gives GDAL a tidy copy of a grid or of its .prj. GDAL frees it when `name` is unlinked.
static strew_status copy_to_memory(const char *path, bool is_grid, const strew_gdal_path *name, strew_error *error) {
    uint8_t *bytes = NULL;
    size_t size = 0;
    STREW_TRY(strew_file_read(path, is_grid ? STREW_MAX_RASTER_BYTES : MAX_PRJ_BYTES, &bytes, &size, error));
    size = strew_asc_tidy((char *)bytes, size);
    const strew_status status = is_grid ? strew_asc_prepare((char *)bytes, &size, error) : STREW_OK;
    if (status == STREW_OK) {
        (void)strew_gdal.VSIFCloseL(strew_gdal.VSIFileFromMemBuffer(name->text, bytes, size, TRUE));
    } else {
        free(bytes);
    }
    return status;
}

static strew_status open_asc(strew_dataset *dataset, const strew_gdal_path *grid, const strew_gdal_path *system,
                             strew_error *error) {
    const char *path = dataset->def->path;
    STREW_TRY(copy_to_memory(path, true, grid, error));
    strew_gdal_path prj;
    const bool has_prj = find_sidecar(path, stem_length(path), ".prj", &prj);
    if (has_prj) {
        STREW_TRY(copy_to_memory(prj.text, false, system, error));
    }
    dataset->handle = open_with("AAIGrid", grid->text, "DATATYPE=Float64", NULL);
    if (!dataset->handle) {
        return strew_fail(error, STREW_BAD_FILE,
                          "damaged ASC: its header needs ncols, nrows, xllcorner, yllcorner and cellsize");
    }
    if (has_prj && !strew_gdal.GDALGetSpatialRef(dataset->handle)) {
        return strew_fail(error, STREW_BAD_FILE, "%s does not hold a coordinate system", strew_path_name(prj.text));
    }
    return STREW_OK;
}

static strew_status open_handle(strew_dataset *dataset, strew_error *error) {
    const char *path = dataset->def->path;
    if (strew_path_has_extension(path, ".asc")) {
        dataset->format = "ASC";
        const strew_gdal_path grid = memory_path(dataset, ".asc");
        const strew_gdal_path system = memory_path(dataset, ".prj");
        const strew_status status = open_asc(dataset, &grid, &system, error);
        // As on a disk, a file that is open outlives its name.
        (void)strew_gdal.VSIUnlink(grid.text);
        (void)strew_gdal.VSIUnlink(system.text);
        return status;
    }
    const bool is_hgt = strew_path_has_extension(path, ".hgt");
    dataset->format = is_hgt ? "HGT" : "TIFF";
    dataset->handle = open_in_place(is_hgt ? "SRTMHGT" : "GTiff", path);
    if (dataset->handle) {
        return STREW_OK;
    }
    if (dataset->report.failure[0]) {
        return strew_dataset_damaged(dataset, error);
    }
    return strew_fail(error, STREW_BAD_FILE, "%s",
                      is_hgt ? "it is not an HGT tile, which is named for its corner, as N46W114.hgt is, and has "
                               "1201 x 1201 or 3601 x 3601 samples of 16 bits"
                             : "it is not a TIFF file");
}

static strew_status find_plan(strew_dataset *dataset, strew_error *error) {
    // East and north are at 0 and 3 for the outer corner, and grow by 1 and 4 each column, and by 2 and 5 each row.
    double transform[6];
    if (strew_gdal.GDALGetGeoTransform(dataset->handle, transform) != CE_None) {
        return strew_gdal.GDALGetGCPCount(dataset->handle) == 0
                   ? STREW_OK
                   : strew_fail(error, STREW_UNSUPPORTED,
                                "it is placed by control points: make it a north-up grid with gdalwarp");
    }
    const double width = transform[1] * (dataset->columns - 1);
    const double depth = transform[5] * (dataset->rows - 1);
    // Rounding leaves slight turns in some files. One that moves no sample by a hundredth of a step is let pass.
    if (fabs(transform[2]) * dataset->rows > fabs(transform[1]) / 100 ||
        fabs(transform[4]) * dataset->columns > fabs(transform[5]) / 100) {
        return strew_fail(error, STREW_UNSUPPORTED, "it is rotated: make it a north-up grid with gdalwarp");
    }
    if (!isnormal(transform[1]) || !isnormal(transform[5]) || !isfinite(transform[0] + transform[3] + width + depth)) {
        return strew_fail(error, STREW_BAD_FILE, "its cells of %g x %g from the corner (%g, %g) make no grid",
                          fabs(transform[1]), fabs(transform[5]), transform[0], transform[3]);
    }
    dataset->is_east_first = transform[1] < 0;
    dataset->is_south_up = transform[5] > 0;
    dataset->system = strew_gdal.GDALGetSpatialRef(dataset->handle);
    const strew_raster_plan plan = {
        .origin_east = transform[0] + transform[1] / 2 + fmin(width, 0),
        .origin_north = transform[3] + transform[5] / 2 + fmax(depth, 0),
        .scale_x = 1 / fabs(transform[1]),
        .scale_z = -1 / fabs(transform[5]),
        .width = dataset->columns - 1,
        .depth = dataset->rows - 1,
    };
    dataset->cell[0] = fabs(transform[1]);
    dataset->cell[1] = fabs(transform[5]);
    dataset->pixels = strew_georeference_create(dataset->system, plan);
    return dataset->pixels ? STREW_OK : strew_out_of_memory(error);
}

strew_status strew_dataset_open(strew_dataset *dataset, strew_error *error) {
    STREW_TRY(open_handle(dataset, error));
    // GDAL opens whatever this names as soon as it is asked which samples are missing.
    if (strew_gdal.GDALGetMetadataItem(dataset->handle, "OVERVIEW_FILE", "OVERVIEWS")) {
        return strew_fail(error, STREW_UNSUPPORTED,
                          "its OVERVIEW_FILE names another dataset: copy it without one, with gdal_translate");
    }
    dataset->columns = strew_gdal.GDALGetRasterXSize(dataset->handle);
    dataset->rows = strew_gdal.GDALGetRasterYSize(dataset->handle);
    STREW_TRY(find_plan(dataset, error));
    return dataset->report.failure[0] ? strew_dataset_damaged(dataset, error) : STREW_OK;
}

void strew_dataset_close(strew_dataset *dataset) {
    if (dataset->handle) {
        strew_gdal.GDALClose(dataset->handle);
    }
    free(dataset->pixels);
}

strew_status strew_dataset_damaged(const strew_dataset *dataset, strew_error *error) {
    // GDAL often starts with the file's name, which the caller adds.
    const char *cause = dataset->report.failure;
    const char *name = strew_path_name(dataset->def->path);
    const char *named = strstr(cause, name);
    if (named && strspn(named + strlen(name), ":,")) {
        cause = named + strlen(name) + strspn(named + strlen(name), ":, ");
    }
    return strew_fail(error, STREW_BAD_FILE, "damaged %s: %s", dataset->format, *cause ? cause : "it cannot be read");
}
