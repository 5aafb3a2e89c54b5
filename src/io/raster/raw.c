// RAW heightmaps: 16-bit little-endian samples, one row after another, with no header.
#include "io/raster/reader.h"

#include "base/check.h"

#include <inttypes.h>
#include <math.h>

#define SAMPLE_BYTES 2

static strew_status find_size(const strew_raster_file *file, int64_t *columns, int64_t *rows, strew_error *error) {
    const bool is_given = file->def->columns || file->def->rows;
    const int64_t side = llround(sqrt((double)file->size / SAMPLE_BYTES));
    *columns = is_given ? file->def->columns : side;
    *rows = is_given ? file->def->rows : side;
    const double needed = (double)*columns * (double)*rows * SAMPLE_BYTES;
    if (needed == (double)file->size) {
        return STREW_OK;
    }
    return strew_fail(error, STREW_BAD_FILE,
                      "it has %" PRIu64 " bytes, but %s%" PRId64 " x %" PRId64 " samples of 16 bits take %.0f%s",
                      file->size, is_given ? "" : "the nearest square's ", *columns, *rows, needed,
                      is_given ? "" : "; if it is not square, give its size");
}

strew_status strew_read_raw(const strew_raster_file *file, strew_raster *raster, strew_error *error) {
    if (file->def->channel >= STREW_ALPHA_CHANNEL) {
        return strew_fail(error, STREW_INVALID, "it has one channel, which serves as R, G and B");
    }
    int64_t columns = 0;
    int64_t rows = 0;
    STREW_TRY(find_size(file, &columns, &rows, error));
    STREW_TRY(strew_raster_allocate(raster, columns, rows, error));
    raster->full_scale = UINT16_MAX;

    uint8_t block[4096][SAMPLE_BYTES];
    const size_t total = (size_t)(columns * rows);
    for (size_t done = 0; done < total; done += STREW_COUNT_OF(block)) {
        const size_t count = total - done < STREW_COUNT_OF(block) ? total - done : STREW_COUNT_OF(block);
        if (fread(block, SAMPLE_BYTES, count, file->stream) != count) {
            return strew_fail(error, STREW_IO_FAILED, "cannot read it to its end");
        }
        for (size_t i = 0; i < count; i++) {
            raster->samples[done + i] = (float)(block[i][0] | block[i][1] << 8);
        }
    }
    return STREW_OK;
}
