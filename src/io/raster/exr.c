// OpenEXR images of one part, in scan lines or tiles, through tinyexr. It trusts what a file says of its own
// layout, and aborts or overruns where that is wrong, so the layout is checked here first.
#include "io/raster/reader.h"

#include "base/bytes.h"
#include "base/check.h"
#include "io/file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <tinyexr.h>

// The magic number, the version and its flags.
#define PREAMBLE_BYTES 8

typedef struct exr_reader {
    const strew_raster_file *file;
    uint8_t *bytes; // followed by a zero
    size_t size;
    EXRVersion version;
    EXRHeader header;
    int channel;
} exr_reader;

static strew_status damaged(const char *cause, strew_error *error) {
    return strew_fail(error, STREW_BAD_FILE, "damaged EXR: %s", cause);
}

static strew_status tinyexr_failed(const char *message, strew_error *error) {
    const strew_status status = damaged(message ? message : "it cannot be decoded", error);
    FreeEXRErrorMessage(message);
    return status;
}

static strew_status check_attribute(char *name, const uint8_t *value, size_t size, strew_error *error) {
    static const char *const unread_methods[] = {"PXR24", "B44", "B44A", "DWAA", "DWAB"};
    // The type only repeats the flags, and tinyexr does nothing with it but assert. So it is renamed.
    if (strcmp(name, "type") == 0) {
        name[0] = '_';
    }
    if (strcmp(name, "tiles") == 0 && size != 9) {
        return damaged("its tiles are described wrongly", error);
    }
    if (strcmp(name, "compression") == 0 && value[0] > TINYEXR_COMPRESSIONTYPE_PIZ) {
        const size_t method = value[0] - TINYEXR_COMPRESSIONTYPE_PIZ - 1U;
        return strew_fail(error, STREW_UNSUPPORTED, "%s compression cannot be read: save it with ZIP, PIZ, RLE or none",
                          method < STREW_COUNT_OF(unread_methods) ? unread_methods[method] : "its");
    }
    return STREW_OK;
}

// Each attribute is a name, a type, a size and a value.
static strew_status check_attributes(const exr_reader *reader, strew_error *error) {
    char *text = (char *)reader->bytes;
    bool has_tiles = false;
    size_t at = PREAMBLE_BYTES;
    while (text[at]) {
        char *name = text + at;
        at += strlen(name) + 1;
        at += at < reader->size ? strlen(text + at) + 1 : 0;
        if (at + 4 > reader->size) {
            return damaged("it ends inside its header", error);
        }
        const uint8_t *field = reader->bytes + at;
        const size_t size = (size_t)strew_unpack(field, 4, false);
        if (size > reader->size - at - 4) {
            return damaged("it ends inside its header", error);
        }
        STREW_TRY(check_attribute(name, field + 4, size, error));
        has_tiles |= strcmp(name, "tiles") == 0;
        at += 4 + size;
    }
    return reader->version.tiled && !has_tiles ? damaged("its tiles are not described", error) : STREW_OK;
}

// The channel of that name, or else the first such in a layer, as in "ViewLayer.Combined.R". -1 if there is none.
static int find_channel(const EXRHeader *header, const char *name) {
    int found = -1;
    for (int i = header->num_channels - 1; i >= 0; i--) {
        const char *dot = strrchr(header->channels[i].name, '.');
        if (strcmp(header->channels[i].name, name) == 0) {
            return i;
        }
        found = dot && strcmp(dot + 1, name) == 0 ? i : found;
    }
    return found;
}

static strew_status choose_channel(exr_reader *reader, strew_error *error) {
    static const char *const names[] = {"R", "G", "B", "A"};
    const uint32_t wanted = reader->file->def->channel;
    if (wanted > STREW_ALPHA_CHANNEL) {
        return strew_fail(error, STREW_INVALID, "an image has no channel after R, G, B and A");
    }
    reader->channel = find_channel(&reader->header, names[wanted]);
    if (reader->channel < 0 && wanted != STREW_ALPHA_CHANNEL) {
        reader->channel = reader->header.num_channels == 1 ? 0 : find_channel(&reader->header, "Y");
    }
    return reader->channel < 0 ? strew_fail(error, STREW_INVALID, "it has no channel named %s", names[wanted])
                               : STREW_OK;
}

// After the header, a table says where each chunk starts, from the top left. A chunk starts with its own place: a
// tile's column, row and two levels, or else its first line.
static strew_status check_chunks(const exr_reader *reader, int64_t columns, int64_t rows, strew_error *error) {
    static const int lines_by_compression[] = {1, 1, 1, 16, 32};
    const EXRHeader *header = &reader->header;
    const int64_t height = header->tiled ? header->tile_size_y : lines_by_compression[header->compression_type];
    const int64_t across = header->tiled ? (columns - 1) / header->tile_size_x + 1 : 1;
    const int64_t count = across * ((rows - 1) / height + 1);
    const size_t table = PREAMBLE_BYTES + header->header_len;
    const uint64_t table_end = table + (uint64_t)count * 8;
    if (table_end > reader->size) {
        return damaged("it ends early", error);
    }
    for (int64_t i = 0; i < count; i++) {
        const uint64_t start = strew_unpack(reader->bytes + table + i * 8, 8, false);
        if (start < table_end || start > reader->size - 8) {
            return damaged("it ends early, or was never finished", error);
        }
        const uint64_t place = header->tiled ? (uint64_t)(i % across) | (uint64_t)(i / across) << 32
                                             : (uint32_t)(header->data_window.min_y + i * height);
        if (strew_unpack(reader->bytes + start, header->tiled ? 8 : 4, false) != place) {
            return damaged("its pixels are out of place", error);
        }
    }
    return STREW_OK;
}

static strew_status check_layout(const exr_reader *reader, int64_t columns, int64_t rows, strew_error *error) {
    const EXRHeader *header = &reader->header;
    double pixel_bytes = 0;
    for (int i = 0; i < header->num_channels; i++) {
        const EXRChannelInfo *channel = &header->channels[i];
        if (channel->x_sampling != 1 || channel->y_sampling != 1) {
            return strew_fail(error, STREW_UNSUPPORTED, "subsampled channels cannot be read: save it as RGB or grey");
        }
        pixel_bytes += channel->pixel_type == TINYEXR_PIXELTYPE_HALF ? 2 : 4;
    }
    STREW_TRY(strew_raster_check_claim(reader->file, columns, rows, pixel_bytes, error));
    // A tile may be larger than a small image, but tinyexr allocates all of it.
    const int64_t width = header->tile_size_x;
    const int64_t height = header->tile_size_y;
    if (header->tiled && (width < 1 || height < 1 || width > columns + 4096 || height > rows + 4096)) {
        return damaged("its tiles are described wrongly", error);
    }
    return check_chunks(reader, columns, rows, error);
}

// Copies the wanted channel of a tile, or of a whole image, whose rows are `stride` samples apart.
static void copy_tile(const exr_reader *reader, const EXRTile *tile, int stride, strew_raster *raster) {
    const int64_t left = (int64_t)tile->offset_x * reader->header.tile_size_x;
    const int64_t top = (int64_t)tile->offset_y * reader->header.tile_size_y;
    const void *source = tile->images[reader->channel];
    for (int64_t row = 0; row < tile->height; row++) {
        float *samples = raster->samples + (top + row) * raster->columns + left;
        for (int64_t column = 0; column < tile->width; column++) {
            const int64_t at = row * stride + column;
            const float value = raster->is_float ? ((const float *)source)[at] : (float)((const uint32_t *)source)[at];
            samples[column] = isfinite(value) ? value : NAN;
        }
    }
}

static strew_status copy_image(const exr_reader *reader, const EXRImage *image, strew_raster *raster,
                               strew_error *error) {
    STREW_TRY(strew_raster_allocate(raster, image->width, image->height, error));
    raster->is_float = reader->header.channels[reader->channel].pixel_type != TINYEXR_PIXELTYPE_UINT;
    raster->full_scale = raster->is_float ? 1 : UINT32_MAX;
    if (!reader->header.tiled) {
        const EXRTile whole = {.width = image->width, .height = image->height, .images = image->images};
        copy_tile(reader, &whole, image->width, raster);
        return STREW_OK;
    }
    for (int i = 0; i < image->num_tiles; i++) {
        copy_tile(reader, &image->tiles[i], reader->header.tile_size_x, raster);
    }
    return STREW_OK;
}

static strew_status read_pixels(exr_reader *reader, strew_raster *raster, strew_error *error) {
    EXRHeader *header = &reader->header;
    const EXRBox2i window = header->data_window;
    STREW_TRY(check_layout(reader, (int64_t)window.max_x - window.min_x + 1, (int64_t)window.max_y - window.min_y + 1,
                           error));
    STREW_TRY(choose_channel(reader, error));
    // tinyexr checks that a chunk is long enough only for the channels that it widens.
    for (int i = 0; i < header->num_channels; i++) {
        if (header->pixel_types[i] == TINYEXR_PIXELTYPE_HALF) {
            header->requested_pixel_types[i] = TINYEXR_PIXELTYPE_FLOAT;
        }
    }
    // The line order says only how the file is arranged, but tinyexr would turn the picture over for it.
    header->line_order = 0;
    // It is to read the chunks that were checked: all of the finest level, and no other.
    header->tile_level_mode = TINYEXR_TILE_ONE_LEVEL;
    header->chunk_count = 0;

    // On failure tinyexr frees the image itself, but only as many channels as the image says that it has.
    EXRImage image = {.num_channels = header->num_channels};
    const char *message = NULL;
    if (LoadEXRImageFromMemory(&image, header, reader->bytes, reader->size, &message) != TINYEXR_SUCCESS) {
        return tinyexr_failed(message, error);
    }
    const strew_status status = copy_image(reader, &image, raster, error);
    (void)FreeEXRImage(&image);
    return status;
}

static strew_status read_bytes(exr_reader *reader, strew_raster *raster, strew_error *error) {
    if (ParseEXRVersionFromMemory(&reader->version, reader->bytes, reader->size) != TINYEXR_SUCCESS) {
        return strew_fail(error, STREW_BAD_FILE, "it is not an EXR file");
    }
    if (reader->version.multipart || reader->version.non_image) {
        return strew_fail(error, STREW_UNSUPPORTED, "a %s EXR cannot be read: save it as one flat image",
                          reader->version.multipart ? "multi-part" : "deep");
    }
    STREW_TRY(check_attributes(reader, error));
    const char *message = NULL;
    const int parsed =
        ParseEXRHeaderFromMemory(&reader->header, &reader->version, reader->bytes, reader->size, &message);
    const strew_status status =
        parsed == TINYEXR_SUCCESS ? read_pixels(reader, raster, error) : tinyexr_failed(message, error);
    (void)FreeEXRHeader(&reader->header);
    return status;
}

strew_status strew_read_exr(const strew_raster_file *file, strew_raster *raster, strew_error *error) {
    exr_reader reader = {.file = file};
    STREW_TRY(strew_file_read(file->def->path, STREW_MAX_RASTER_BYTES, &reader.bytes, &reader.size, error));
    const strew_status status = read_bytes(&reader, raster, error);
    free(reader.bytes);
    return status;
}
