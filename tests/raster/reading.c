#include "reading.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static strew_raster *rasters[1024];
static size_t raster_count;
static const char *warning = "";

__attribute__((destructor)) static void destroy_rasters(void) {
    while (raster_count) {
        strew_raster_destroy(rasters[--raster_count]);
    }
}

static void keep_warning(void *user, const char *message) {
    (void)user;
    warning = text_of("%s", message);
}

const char *last_warning(void) {
    return warning;
}

const strew_raster *read_raster(strew_raster_def def) {
    cr_assert_lt(raster_count, sizeof rasters / sizeof(void *));
    warning = "";
    def.logger.warn = keep_warning;
    strew_error error = {0};
    cr_assert_eq(strew_raster_read(&def, &rasters[raster_count], &error), STREW_OK, "%s", error.message);
    return rasters[raster_count++];
}

static void expect_well_formed(const char *path, const strew_error *error) {
    const size_t length = strlen(path);
    cr_assert(strncmp(error->message, path, length) == 0 && strncmp(error->message + length, ": ", 2) == 0 &&
                  error->message[length + 2] && !strchr(error->message, '\n'),
              "%s", error->message);
}

void expect_refusal(strew_raster_def def, strew_status status, const char *cause) {
    strew_raster *raster = NULL;
    strew_error error = {0};
    cr_assert_eq(strew_raster_read(&def, &raster, &error), status, "%s: %s", def.path, error.message);
    cr_assert_null(raster);
    cr_assert_eq(error.status, status);
    expect_well_formed(def.path, &error);
    cr_assert_not_null(strstr(error.message + strlen(def.path), cause), "no '%s' in: %s", cause, error.message);
}

// Reads a scratch copy of some bytes, with standard output and error going to a file that must stay empty.
static strew_status read_quietly(const char *like, const char *bytes, size_t size) {
    const strew_raster_def def = {.path = scratch_file(text_of("copy%s", strrchr(like, '.')), bytes, size)};
    const int printed = open(scratch_path("printed"), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    const int saved[] = {dup(STDOUT_FILENO), dup(STDERR_FILENO)};
    dup2(printed, STDOUT_FILENO);
    dup2(printed, STDERR_FILENO);
    strew_raster *raster = NULL;
    strew_error error = {0};
    const strew_status status = strew_raster_read(&def, &raster, &error);
    strew_raster_destroy(raster);
    cr_assert_eq(fflush(NULL), 0);
    for (int i = 0; i < 2; i++) {
        dup2(saved[i], STDOUT_FILENO + i);
        close(saved[i]);
    }
    close(printed);
    cr_assert_str_empty(file_content(scratch_path("printed"), NULL));
    if (status != STREW_OK) {
        expect_well_formed(def.path, &error);
    }
    return status;
}

void expect_truncations_refused(const char *path) {
    size_t size = 0;
    const char *bytes = file_content(path, &size);
    cr_assert_eq(read_quietly(path, bytes, size), STREW_OK);
    for (size_t length = 0; length < size; length++) {
        cr_assert_eq(read_quietly(path, bytes, length), STREW_BAD_FILE, "%s cut to %zu bytes", path, length);
    }
}

void expect_damage_survived(const char *path) {
    size_t size = 0;
    char *bytes = (char *)file_content(path, &size);
    size_t refused = 0;
    for (size_t i = 0; i < size; i++) {
        const char original = bytes[i];
        bytes[i] = (char)~original;
        refused += read_quietly(path, bytes, size) != STREW_OK;
        bytes[i] = 0;
        refused += original && read_quietly(path, bytes, size) != STREW_OK;
        bytes[i] = original;
    }
    cr_assert_gt(refused, 0);
}

void expect_samples(const strew_raster *raster, uint32_t columns, uint32_t rows, const float *samples) {
    cr_assert_eq(raster->columns, columns);
    cr_assert_eq(raster->rows, rows);
    for (size_t i = 0; i < (size_t)columns * rows; i++) {
        if (raster->samples[i] != samples[i] && !(isnan(raster->samples[i]) && isnan(samples[i]))) {
            cr_assert_fail("sample %zu is %.9g, not %.9g", i, raster->samples[i], samples[i]);
        }
    }
}

summary summarise(const strew_raster *raster) {
    summary result = {.min = INFINITY, .max = -INFINITY};
    const size_t count = (size_t)raster->columns * raster->rows;
    for (size_t i = 0; i < count; i++) {
        const double sample = raster->samples[i];
        result.min = fmin(result.min, sample);
        result.max = fmax(result.max, sample);
        result.sum += isnan(sample) ? 0 : sample;
        result.holes += isnan(sample) != 0;
    }
    result.mean = result.sum / (double)(count - result.holes);
    return result;
}

const char *terrain_path(const char *name) {
    return data_path(text_of("terrain/%s", name));
}

const char *make_tiff(const char *name, int columns, int rows, const char *place, const char *samples,
                      const char *options) {
    scratch_text(text_of("%s.asc", name), text_of("ncols %d\nnrows %d\n%s\n%s\n", columns, rows, place, samples));
    run_in_scratch(text_of("gdal_translate -q -of GTiff %s %s.asc %s", options, name, name));
    return scratch_path(name);
}
