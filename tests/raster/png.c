// PNG files, against the sums that GDAL gives for them and against ImageMagick's pixels.
#include "reading.h"

#include <glob.h>
#include <zlib.h>

// Of the first channel, or of the palette's indices.
static const struct {
    const char *name;
    double full_scale, sum;
} stored_sums[] = {
    {"png/basn0g01", 1, 500},
    {"png/basn0g04", 15, 7168},
    {"png/basn0g16", 65535, 37857070},
    {"png/basi0g16", 65535, 37857070}, // the same picture; GDAL 3.6 swaps its bytes
    {"png/basn3p04", 15, 7072},
    {"png/basn3p08", 255, 130560},
    {"png/basi3p08", 255, 130560},
    {"png/g25n0g16", 65535, 20587242},
    {"png/s01i3p01", 1, 0},
    {"png/s07i3p02", 3, 104},
    {"png/s35n3p04", 15, 6953},
    {"png/tbwn0g16", 65535, 45185017},
    {"png/tbbn3p08", 255, 65424},
    {"terrain/bitterroot_canopy_percent", 255, 7644190},
    {"terrain/jme_alphamap", 255, 172310129},
    {"terrain/jme_mountains512", 255, 12283705},
    {"terrain/missoula_16bit", 65535, 11902969219},
    {"terrain/volcano_1024_16bit", 65535, 18348587588},
};

Test(png, samples_are_as_stored) {
    for (size_t i = 0; i < sizeof stored_sums / sizeof *stored_sums; i++) {
        const strew_raster *raster = READ(data_path(text_of("%s.png", stored_sums[i].name)), .classes = true);
        cr_assert_eq(summarise(raster).sum, stored_sums[i].sum, "%s", stored_sums[i].name);
        cr_assert_eq(raster->full_scale, stored_sums[i].full_scale, "%s", stored_sums[i].name);
        cr_assert(!raster->is_float && !raster->is_gis && raster->step_x == 1 && raster->step_z == 1);
    }
}

static void compare_with_imagemagick(const char *path) {
    run_in_scratch(text_of("convert '%s' -set colorspace sRGB -depth 16 -endian LSB rgba:pixels", path));
    size_t size = 0;
    const uint8_t *pixels = (const uint8_t *)file_content(scratch_path("pixels"), &size);
    for (uint32_t channel = 0; channel < 4; channel++) {
        const strew_raster_def def = {.path = path, .channel = channel};
        strew_raster *raster = NULL;
        // Only alpha may be missing, and ImageMagick then makes it opaque.
        cr_assert(strew_raster_read(&def, &raster, NULL) == STREW_OK || channel == 3, "%s", path);
        cr_assert(!raster || (size_t)raster->columns * raster->rows == size / 8, "%s", path);
        size_t wrong = 0;
        for (size_t i = 0; i < size / 8; i++) {
            const uint8_t *expected = pixels + i * 8 + channel * 2;
            wrong +=
                (raster ? raster->samples[i] * (65535 / raster->full_scale) : 65535) != expected[0] + expected[1] * 256;
        }
        cr_assert_eq(wrong, 0, "%s, channel %u", path, channel);
        strew_raster_destroy(raster);
    }
}

Test(png, every_pixel_of_every_file_matches_imagemagick) {
    glob_t found;
    cr_assert_eq(glob(data_path("png/*.png"), 0, NULL, &found), 0);
    cr_assert_eq(glob(terrain_path("*.png"), GLOB_APPEND, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        compare_with_imagemagick(found.gl_pathv[i]);
    }
    globfree(&found);
}

Test(png, sixteen_bits_stay_apart) {
    scratch_text("grey.pgm", "P2 2 1 65535 1 256\n");
    run_in_scratch("convert grey.pgm -define png:bit-depth=16 grey.png");
    const strew_raster *raster = READ(scratch_path("grey.png"));
    expect_samples(raster, 2, 1, (float[]){1, 256});
    cr_assert_eq(raster->full_scale, 65535);
    REFUSE(STREW_INVALID, "no alpha", scratch_path("grey.png"), .channel = 3);
    REFUSE(STREW_INVALID, "no channel after", scratch_path("grey.png"), .channel = 4);
    REFUSE(STREW_INVALID, "16-bit grey", scratch_path("grey.png"), .encoding = STREW_ENCODING_TERRARIUM);
}

Test(png, encodings_give_metres_and_clear_pixels_none) {
    scratch_file("pixels", (uint8_t[]){1, 134, 160, 255, 128, 1, 128, 255, 0, 0, 0, 0}, 12);
    run_in_scratch("convert -size 3x1 -depth 8 rgba:pixels png32:colour.png && convert colour.png png8:palette.png");
    for (int i = 0; i < 2; i++) {
        const char *path = scratch_path(i ? "palette.png" : "colour.png");
        expect_samples(READ(path, .encoding = STREW_ENCODING_TERRAIN_RGB), 3, 1, (float[]){0, 828899.2F, NAN});
        expect_samples(READ(path, .encoding = STREW_ENCODING_TERRARIUM), 3, 1, (float[]){-32377.375F, 1.5F, NAN});
    }
}

Test(png, real_tiles_have_their_known_heights) {
    const strew_raster *fuji = READ(terrain_path("fuji_terrain_rgb.png"), .encoding = STREW_ENCODING_TERRAIN_RGB);
    cr_assert(fuji->is_float && fuji->full_scale == 1);
    cr_assert_eq(summarise(fuji).min, 13.7F);
    cr_assert_eq(summarise(fuji).max, 3751);
    const summary tile = summarise(READ(terrain_path("terrarium.png"), .encoding = STREW_ENCODING_TERRARIUM));
    cr_assert_float_eq(tile.min, 852.12, 0.005);
    cr_assert_float_eq(tile.max, 2475.07, 0.005);
}

static const char *small_png(void) {
    run_in_scratch("convert -size 5x4 gradient:red-blue -interlace PNG -strip png8:small.png");
    return scratch_path("small.png");
}

Test(png, damage_is_refused) {
    expect_truncations_refused(small_png());
    expect_damage_survived(small_png());
}

static void put_big_endian(uint8_t *bytes, uint32_t value) {
    for (int i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(value >> (24 - 8 * i));
    }
}

static const char *png_that_claims(uint32_t columns, uint32_t rows) {
    size_t size = 0;
    uint8_t *bytes = (uint8_t *)file_content(small_png(), &size);
    put_big_endian(bytes + 16, columns);
    put_big_endian(bytes + 20, rows);
    put_big_endian(bytes + 29, (uint32_t)crc32(0, bytes + 12, 17));
    return scratch_file("claim.png", bytes, size);
}

Test(png, a_header_that_lies_is_refused) {
    REFUSE(STREW_BAD_FILE, "cannot hold the 20000 x 20000", png_that_claims(20000, 20000));
    REFUSE(STREW_TOO_LARGE, "2147483647 x 2147483647", png_that_claims(INT32_MAX, INT32_MAX));
    REFUSE(STREW_BAD_FILE, "damaged PNG", png_that_claims(50, 40));
}

Test(png, the_most_compressible_image_is_not_taken_for_a_lie) {
    run_in_scratch(
        "convert -size 2000x2000 xc:black -strip -define png:bit-depth=16 -define png:color-type=0 -quality 90 "
        "flat.png");
    cr_assert_eq(summarise(READ(scratch_path("flat.png"))).max, 0);
}
