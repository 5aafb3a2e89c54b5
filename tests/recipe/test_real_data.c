// Recipes over real terrain. Sums and ranges that stand here as numbers were measured with GDAL.
#include "recipe/recipes.h"

#include <png.h>
#include <stdlib.h>

enum { COLUMNS = 502, ROWS = 515, STEP = 30 };

static const char *landscape(void) {
    return data_path("terrain/bitterroot_landscape_8band.tif");
}

static const char *on_bitterroot(const char *mask) {
    return text_of("strew: 1\nground: {heightmap: '%s'}\nmasks: {m: {%s}}\n",
                   data_path("terrain/bitterroot_dem_i16.tif"), mask);
}

// One band of the landscape, as GDAL's own program reads it.
static const int16_t *landscape_band(int band) {
    const char *path = scratch_path("band.bin");
    const char *command = text_of("gdal_translate -q -of ENVI -b %d '%s' %s", band, landscape(), path);
    cr_assert_eq(system(command), 0);
    return (const int16_t *)file_content(path, NULL);
}

static size_t nearest_post(const instance *one) {
    return (size_t)(lround(one->z / STEP) * COLUMNS + lround(one->x / STEP));
}

Test(real_data, canopy_cover_sets_the_density_as_a_band_and_as_a_png) {
    const placed by_band =
        cubes(on_bitterroot(text_of("image: '%s', band: 5, range: [0, 100]", landscape())), "density: 0.0005, mask: m");
    const char *png = data_path("terrain/bitterroot_canopy_percent.png");
    const placed by_png =
        cubes(on_bitterroot(text_of("image: '%s', range: [0, 100]", png)), "density: 0.0005, mask: m");
    cr_expect(same_instances(by_band, by_png));
    expect_about(by_band.count, 0.0005 * STEP * STEP * 7644190 / 100);
}

Test(real_data, fuel_models_as_a_mask_and_as_the_grounds_classes) {
    const int16_t *fuel = landscape_band(4);
    const int16_t wanted = fuel[ROWS / 2 * COLUMNS + COLUMNS / 2];
    const char *head = text_of("strew: 1\nground: {heightmap: '%s', classes: {image: '%s', band: 4}}\n"
                               "masks: {m: {image: '%s', band: 4, classes: %d}}\n",
                               landscape(), landscape(), landscape(), wanted);
    const placed everywhere = cubes(head, "density: 0.0002");
    const placed by_class = cubes(head, text_of("density: 0.0002, classes: %d", wanted));
    size_t expected = 0;
    FOR_EACH(one, everywhere) {
        expected += fuel[nearest_post(one)] == wanted;
    }
    FOR_EACH(one, by_class) {
        cr_assert_eq(fuel[nearest_post(one)], wanted);
    }
    cr_expect_eq(by_class.count, expected);
    cr_expect_lt(expected, everywhere.count);
    cr_expect(same_instances(by_class, cubes(head, "density: 0.0002, mask: m")));
}

Test(real_data, a_georeferenced_mask_lies_where_it_belongs) {
    const char *part = scratch_path("part.tif");
    cr_assert_eq(system(text_of("gdal_translate -q -b 1 -srcwin 100 200 50 80 '%s' %s", landscape(), part)), 0);
    const placed layer = cubes(text_of("strew: 1\nground: {heightmap: '%s', origin: [-6000, 900]}\n"
                                       "masks: {m: {image: part.tif, range: [0, 1]}}\n",
                                       landscape()),
                               "grid: {step: 15}, mask: m");
    const strew_region pixels = {-6000 + 99.5 * STEP, 900 + 199.5 * STEP, -6000 + 149.5 * STEP, 900 + 279.5 * STEP};
    cr_expect_eq(layer.count, 4 * 50 * 80);
    cr_expect_eq(count_in(layer, pixels), layer.count);
}

Test(real_data, a_splat_map_at_twice_the_grounds_resolution) {
    const char *splat = data_path("terrain/jme_alphamap.png");
    const char *head = text_of("strew: 1\nground: {heightmap: '%s', height: [0, 100]}\n"
                               "cover: {layers: [grass, dirt, road], splat: '%s'}\n",
                               data_path("terrain/jme_mountains512.png"), splat);
    const char *const names[] = {"grass", "dirt", "road"};
    const double sums[] = {172310129, 79510654, 15566097};
    for (size_t i = 0; i < 3; i++) {
        expect_about(cubes(head, text_of("density: 0.1, cover: %s", names[i])).count,
                     0.1 * 511 * 511 * sums[i] / 255 / (1024 * 1024));
    }

    static uint8_t pixels[1024][1024][3];
    png_image image = {.version = PNG_IMAGE_VERSION};
    cr_assert(png_image_begin_read_from_file(&image, splat));
    image.format = PNG_FORMAT_RGB;
    cr_assert(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    const placed road = cubes(head, "density: 0.1, cover: road, cutoff: [0.9, 1]");
    cr_assert_gt(road.count, 500);
    FOR_EACH(one, road) {
        cr_assert_gt(pixels[lround(one->z / 511 * 1023)][lround(one->x / 511 * 1023)][2], 128);
    }
}

static placed on_missoula(const char *file, const char *keys) {
    return cubes(text_of("strew: 1\nground: {heightmap: '%s', %s}\n", data_path(file), keys), "density: 0.00001");
}

Test(real_data, one_valley_as_geotiff_png_and_raw) {
    const placed tiff = on_missoula("terrain/missoula_valley.tif", "");
    const placed png = on_missoula("terrain/missoula_16bit.png", "step: 30.923611, height: [930, 2465]");
    cr_expect(same_instances(
        png, on_missoula("terrain/missoula_714x975.r16", "step: 30.923611, height: [930, 2465], size: [714, 975]")));
    cr_assert_eq(tiff.count, png.count);
    for (size_t i = 0; i < tiff.count; i++) {
        cr_assert_float_eq(tiff.all[i].y, png.all[i].y, 0.02);
    }
}

Test(real_data, a_gis_file_brings_its_own_step_and_heights) {
    expect_error(text_of("strew: 1\nground:\n  heightmap: '%s'\n  step: ^2\n", landscape()), "remove \"step\"");
    expect_error(text_of("strew: 1\nground:\n  heightmap: '%s'\n  height: ^[0, 1]\n", landscape()),
                 "remove \"height\"");
}

Test(real_data, a_float_image_holds_metres_unless_it_has_a_height) {
    const char *const keys[] = {"", "height: [0, 200]"};
    for (size_t i = 0; i < 2; i++) {
        const strew_world *world = load(text_of("strew: 1\nground: {heightmap: '%s', %s}\n" CUBES,
                                                data_path("terrain/terrain3d_mountain1.exr"), keys[i]));
        cr_expect_float_eq(strew_ground_describe(strew_world_describe(world).ground).heights.max,
                           1.00487 * (i ? 200 : 1), 2e-3);
    }
}

Test(real_data, a_kit_model_loses_its_metal) {
    const char *file = data_path("models/kenney/tree_oak.glb");
    const strew_world *world = load(
        text_of(FLAT "layers: {a: {density: 1, models: ['%s', {file: '%s', name: dull, metallic: 0}]}}\n", file, file));
    cr_expect_str_eq(strew_world_model(world, 0)->name, "tree_oak");
    cr_expect_eq(strew_world_model(world, 0)->mesh->parts[0].material.metallic, 1);
    cr_expect_eq(strew_world_model(world, 1)->mesh->parts[0].material.metallic, 0);
    cr_expect_float_eq(strew_world_model(world, 1)->bounds.max.y, 1.176, 1e-3);
}

Test(real_data, a_band_of_percentages_without_a_range_gets_a_warning) {
    const char *warning = warning_of(text_of(FLAT CUBES "masks: {canopy: {image: '%s', band: 5}}\n", landscape()));
    cr_assert_not_null(strstr(warning, "mask \"canopy\" is nearly 0 everywhere"));
}
