// EXR files: real ones against OpenImageIO's figures, and small ones written here from the format's description.
#include "reading.h"

#include <string.h>
#include <tinyexr.h>

enum { COLUMNS = 5, ROWS = 3, TILE = 2 };

typedef struct exr_def {
    const char *channels[4]; // in alphabetical order
    bool is_tiled, is_upward, is_integer;
    uint8_t compression, flags; // only claimed
    int32_t claimed_side;
} exr_def;

typedef struct exr_bytes {
    uint8_t bytes[2048];
    size_t size;
} exr_bytes;

static void put(exr_bytes *file, const void *bytes, size_t size) {
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

static void put_attribute(exr_bytes *file, const char *name, const char *type, const void *value, size_t size) {
    put(file, name, strlen(name) + 1);
    put(file, type, strlen(type) + 1);
    put(file, &(uint32_t){(uint32_t)size}, 4);
    put(file, value, size);
}

// The window starts at (10, 20), since nothing says that it must start at 0.
static void put_header(exr_bytes *file, const exr_def *def) {
    put(file, (uint8_t[]){0x76, 0x2f, 0x31, 1, 2, (uint8_t)(def->is_tiled * 2 | def->flags), 0, 0}, 8);
    exr_bytes channels = {0};
    for (const char *const *name = def->channels; *name; name++) {
        put(&channels, *name, strlen(*name) + 1);
        put(&channels, (int32_t[]){def->is_integer ? 0 : 2, 0, 1, 1}, 16);
    }
    const int32_t window[] = {10, 20, 9 + (def->claimed_side ? def->claimed_side : COLUMNS),
                              19 + (def->claimed_side ? def->claimed_side : ROWS)};
    const char *type = def->is_tiled ? "tiledimage" : "scanlineimage";
    put_attribute(file, "channels", "chlist", channels.bytes, channels.size + 1);
    put_attribute(file, "compression", "compression", &def->compression, 1);
    put_attribute(file, "dataWindow", "box2i", window, 16);
    put_attribute(file, "displayWindow", "box2i", window, 16);
    put_attribute(file, "lineOrder", "lineOrder", &def->is_upward, 1);
    put_attribute(file, "pixelAspectRatio", "float", &(float){1}, 4);
    put_attribute(file, "screenWindowCenter", "v2f", (float[]){0, 0}, 8);
    put_attribute(file, "screenWindowWidth", "float", &(float){1}, 4);
    put_attribute(file, "type", "string", type, strlen(type));
    if (def->is_tiled) {
        put_attribute(file, "tiles", "tiledesc", (int32_t[]){TILE, TILE, 0}, 9);
    }
    put(file, "", 1);
}

// A sample is 100 x its channel's place in the file + its own place in the image.
static void put_chunk(exr_bytes *file, const exr_def *def, int left, int top, int width, int height) {
    exr_bytes pixels = {0};
    for (int row = top; row < top + height && row < ROWS; row++) {
        for (int channel = 0; def->channels[channel]; channel++) {
            for (int column = left; column < left + width && column < COLUMNS; column++) {
                const int32_t value = channel * 100 + row * COLUMNS + column;
                put(&pixels, def->is_integer ? (const void *)&value : &(float){(float)value}, 4);
            }
        }
    }
    put(file, (int32_t[]){def->is_tiled ? left / TILE : 20 + top, top / TILE, 0, 0}, def->is_tiled ? 16 : 4);
    put(file, &(uint32_t){(uint32_t)pixels.size}, 4);
    put(file, pixels.bytes, pixels.size);
}

static const char *write_exr(exr_def def) {
    exr_bytes file = {0};
    put_header(&file, &def);
    const int width = def.is_tiled ? TILE : COLUMNS;
    const int height = def.is_tiled ? TILE : 1;
    const int across = (COLUMNS + width - 1) / width;
    const int down = (ROWS + height - 1) / height;
    uint8_t *offsets = file.bytes + file.size;
    file.size += (size_t)across * down * 8;
    for (int i = 0; i < across * down; i++) {
        const int row = def.is_upward ? down - 1 - i / across : i / across;
        memcpy(offsets + (row * across + i % across) * 8, &(uint64_t){file.size}, 8);
        put_chunk(&file, &def, i % across * width, row * height, width, height);
    }
    return scratch_file("image.exr", file.bytes, file.size);
}

static void expect_channel(const strew_raster *raster, int place) {
    float samples[COLUMNS * ROWS];
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        samples[i] = (float)(place * 100 + i);
    }
    expect_samples(raster, COLUMNS, ROWS, samples);
}

Test(exr, every_arrangement_gives_the_same_picture) {
    for (int i = 0; i < 8; i++) {
        const exr_def def = {{"B", "G", "R"}, .is_tiled = i & 1, .is_upward = i & 2, .is_integer = i & 4};
        const strew_raster *red = READ(write_exr(def));
        expect_channel(red, 2);
        expect_channel(READ(write_exr(def), .channel = 2), 0);
        cr_assert_eq(red->is_float, !def.is_integer);
        cr_assert_eq(red->full_scale, def.is_integer ? UINT32_MAX : 1);
    }
}

Test(exr, channels_are_found_by_name) {
    expect_channel(READ(write_exr((exr_def){.channels = {"height"}})), 0);
    expect_channel(READ(write_exr((exr_def){.channels = {"A", "Y"}}), .channel = 1), 1);
    expect_channel(READ(write_exr((exr_def){.channels = {"Albedo.R", "R"}})), 1);
    expect_channel(READ(write_exr((exr_def){.channels = {"View.G", "View.R", "Wet.R"}})), 1);
    REFUSE(STREW_INVALID, "no channel named A", write_exr((exr_def){.channels = {"Y"}}), .channel = 3);
    REFUSE(STREW_INVALID, "no channel named R", write_exr((exr_def){.channels = {"U", "V"}}));
    REFUSE(STREW_INVALID, "no channel after", write_exr((exr_def){.channels = {"Y"}}), .channel = 4);
}

Test(exr, what_cannot_be_read_is_named) {
    REFUSE(STREW_UNSUPPORTED, "DWAA", write_exr((exr_def){{"Y"}, .compression = 8}));
    REFUSE(STREW_UNSUPPORTED, "deep", write_exr((exr_def){{"Y"}, .flags = 8}));
    REFUSE(STREW_UNSUPPORTED, "multi-part", write_exr((exr_def){{"Y"}, .flags = 16}));
    REFUSE(STREW_BAD_FILE, "cannot hold the 20000 x 20000", write_exr((exr_def){{"Y"}, .claimed_side = 20000}));
    REFUSE(STREW_TOO_LARGE, "30000 x 30000", write_exr((exr_def){{"Y"}, .claimed_side = 30000}));
}

Test(exr, damage_is_refused) {
    for (int is_tiled = 0; is_tiled < 2; is_tiled++) {
        const char *path = write_exr((exr_def){{"G", "R"}, .is_tiled = is_tiled});
        expect_truncations_refused(path);
        expect_damage_survived(path);
    }
}

// Tall enough for several chunks of every method.
Test(exr, compressed_files_read_back) {
    float samples[4 * 70];
    for (int i = 0; i < 4 * 70; i++) {
        samples[i] = (float)(i % 7);
    }
    const char *path = scratch_path("a.exr");
    const EXRImage image = {
        .images = (unsigned char *[]){(unsigned char *)samples}, .width = 4, .height = 70, .num_channels = 1};
    for (int method = TINYEXR_COMPRESSIONTYPE_RLE; method <= TINYEXR_COMPRESSIONTYPE_PIZ; method++) {
        const EXRHeader header = {.channels = &(EXRChannelInfo){.name = "Y"},
                                  .pixel_types = &(int){TINYEXR_PIXELTYPE_FLOAT},
                                  .requested_pixel_types = &(int){TINYEXR_PIXELTYPE_HALF},
                                  .num_channels = 1,
                                  .compression_type = method};
        cr_assert_eq(SaveEXRImageToFile(&image, &header, path, NULL), TINYEXR_SUCCESS);
        expect_samples(READ(path), 4, 70, samples);
        expect_truncations_refused(path);
        expect_damage_survived(path);
    }
}

Test(exr, infinity_is_no_value) {
    const char *path = scratch_path("a.exr");
    cr_assert_eq(SaveEXR((float[]){-2.5F, INFINITY}, 2, 1, 1, true, path, NULL), TINYEXR_SUCCESS);
    expect_samples(READ(path), 2, 1, (float[]){-2.5F, NAN});
}

Test(exr, real_files_have_their_known_samples) {
    const strew_raster *grey = READ(terrain_path("terrain3d_mountain1.exr"));
    cr_assert(grey->columns == 256 && grey->rows == 256 && summarise(grey).min == 0);
    cr_assert_float_eq(summarise(grey).max, 1.00487, 5e-6);
    cr_assert_float_eq(summarise(grey).mean, 0.163743, 5e-7);
    const strew_raster *half = READ(terrain_path("terrain3d_terrain1.exr"));
    cr_assert(half->columns == 512 && half->rows == 512 && summarise(half).max == 1);
    cr_assert_float_eq(summarise(half).min, 2.14577e-6, 5e-12);
    cr_assert_float_eq(summarise(half).mean, 0.50247, 5e-6);
}
