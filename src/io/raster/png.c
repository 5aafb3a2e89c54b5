// PNG images, through libpng, a row at a time. Samples keep their stored values: no gamma, and no change of depth.
#include "io/raster/reader.h"

#include "base/check.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>

#define SIGNATURE_BYTES 8

typedef struct png_reader {
    const strew_raster_file *file;
    strew_error *error;
    png_structp png;
    png_infop info;
    png_bytep row;
    size_t channels, channel; // in a decoded pixel, and the one that is wanted
    bool is_wide;             // a sample has two bytes, the high one first
} png_reader;

// The pixels of one interlacing pass, or of the whole image.
typedef struct png_pass {
    uint32_t first_column, first_row, column_step, row_step;
} png_pass;

static void on_error(png_structp png, png_const_charp message) {
    const png_reader *reader = png_get_error_ptr(png);
    (void)strew_fail(reader->error, STREW_BAD_FILE, "damaged PNG: %s",
                     feof(reader->file->stream) ? "it ends early" : message);
    png_longjmp(png, 1);
}

// libpng warns only of things that leave the samples whole.
static void on_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

// Has libpng give every sample one or two whole bytes, and finds the wanted one among them.
static strew_status choose_channel(png_reader *reader, strew_raster *raster) {
    const strew_raster_def *def = reader->file->def;
    const int type = png_get_color_type(reader->png, reader->info);
    const int depth = png_get_bit_depth(reader->png, reader->info);
    const bool is_colour = type & PNG_COLOR_MASK_COLOR;
    const bool is_encoded = def->encoding != STREW_ENCODING_NONE;
    const bool wants_alpha = def->channel == STREW_ALPHA_CHANNEL;
    const bool wants_indices = def->classes && def->channel == 0;
    if (is_encoded && (!is_colour || depth == 16)) {
        return strew_fail(reader->error, STREW_INVALID, "an encoding needs 8-bit colour, but this is %d-bit %s", depth,
                          is_colour ? "colour" : "grey");
    }
    if (def->channel > STREW_ALPHA_CHANNEL) {
        return strew_fail(reader->error, STREW_INVALID, "an image has no channel after R, G, B and A");
    }
    if (wants_alpha && !(type & PNG_COLOR_MASK_ALPHA) && !png_get_valid(reader->png, reader->info, PNG_INFO_tRNS)) {
        return strew_fail(reader->error, STREW_INVALID, "it has no alpha channel");
    }

    // Expanding looks up the palette and turns tRNS into alpha, but would also stretch a shallow grey to 8 bits.
    const bool expands = is_encoded || wants_alpha || (type == PNG_COLOR_TYPE_PALETTE && !wants_indices);
    if (expands) {
        png_set_expand(reader->png);
    } else {
        png_set_packing(reader->png);
    }
    png_read_update_info(reader->png, reader->info);
    reader->channels = png_get_channels(reader->png, reader->info);
    reader->channel = wants_alpha ? reader->channels - 1 : is_colour ? def->channel : 0;
    reader->is_wide = depth == 16;
    raster->is_float = is_encoded;
    raster->full_scale = is_encoded ? 1 : (1 << (expands && depth < 8 ? 8 : depth)) - 1;
    return STREW_OK;
}

static float decode_height(strew_encoding encoding, const png_byte *pixel, size_t channels) {
    if (channels > STREW_ALPHA_CHANNEL && pixel[STREW_ALPHA_CHANNEL] == 0) {
        return NAN;
    }
    const double code = pixel[0] << 16 | pixel[1] << 8 | pixel[2];
    return (float)(encoding == STREW_ENCODING_TERRAIN_RGB ? (code - 100000) / 10 : code / 256 - 32768);
}

static void store_row(const png_reader *reader, float *samples, size_t count, size_t step) {
    const strew_encoding encoding = reader->file->def->encoding;
    for (size_t i = 0; i < count; i++) {
        const size_t at = i * reader->channels + reader->channel;
        if (encoding != STREW_ENCODING_NONE) {
            samples[i * step] = decode_height(encoding, reader->row + i * reader->channels, reader->channels);
        } else if (reader->is_wide) {
            samples[i * step] = (float)(reader->row[2 * at] << 8 | reader->row[2 * at + 1]);
        } else {
            samples[i * step] = reader->row[at];
        }
    }
}

static void read_pass(const png_reader *reader, png_pass pass, strew_raster *raster) {
    if (pass.first_column >= raster->columns) {
        return;
    }
    const size_t count = (raster->columns - pass.first_column - 1) / pass.column_step + 1;
    for (size_t row = pass.first_row; row < raster->rows; row += pass.row_step) {
        png_read_row(reader->png, reader->row, NULL);
        store_row(reader, raster->samples + row * raster->columns + pass.first_column, count, pass.column_step);
    }
}

static strew_status read_image(png_reader *reader, strew_raster *raster) {
    png_structp png = reader->png;
    png_init_io(png, reader->file->stream);
    png_set_sig_bytes(png, SIGNATURE_BYTES);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Skips every chunk that does not bear on the samples.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, reader->info);

    const uint32_t columns = png_get_image_width(png, reader->info);
    const uint32_t rows = png_get_image_height(png, reader->info);
    const double pixel_bytes = png_get_channels(png, reader->info) * png_get_bit_depth(png, reader->info) / 8.0;
    STREW_TRY(strew_raster_check_claim(reader->file, columns, rows, pixel_bytes, reader->error));
    STREW_TRY(choose_channel(reader, raster));
    STREW_TRY(strew_raster_allocate(raster, columns, rows, reader->error));
    reader->row = malloc(png_get_rowbytes(png, reader->info));
    if (!reader->row) {
        return strew_out_of_memory(reader->error);
    }

    if (png_get_interlace_type(png, reader->info) == PNG_INTERLACE_NONE) {
        read_pass(reader, (png_pass){0, 0, 1, 1}, raster);
    } else {
        for (int i = 0; i < PNG_INTERLACE_ADAM7_PASSES; i++) {
            const png_pass pass = {(uint32_t)PNG_PASS_START_COL(i), (uint32_t)PNG_PASS_START_ROW(i),
                                   (uint32_t)PNG_PASS_COL_OFFSET(i), (uint32_t)PNG_PASS_ROW_OFFSET(i)};
            read_pass(reader, pass, raster);
        }
    }
    png_read_end(png, NULL);
    return STREW_OK;
}

// A function of its own, so that the jump lands where no variable has changed.
static strew_status read_or_catch(png_reader *reader, strew_raster *raster) {
    if (setjmp(png_jmpbuf(reader->png))) {
        return STREW_BAD_FILE;
    }
    return read_image(reader, raster);
}

strew_status strew_read_png(const strew_raster_file *file, strew_raster *raster, strew_error *error) {
    png_byte signature[SIGNATURE_BYTES] = {0};
    if (png_sig_cmp(signature, 0, fread(signature, 1, sizeof signature, file->stream)) != 0) {
        return strew_fail(error, STREW_BAD_FILE, "it is not a PNG file");
    }
    png_reader reader = {.file = file, .error = error};
    reader.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning);
    reader.info = png_create_info_struct(reader.png);
    const strew_status status = reader.info ? read_or_catch(&reader, raster) : strew_out_of_memory(error);
    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    free(reader.row);
    return status;
}
