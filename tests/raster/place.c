// Georeferenced masks on a ground, against gdalwarp and against plain arithmetic.
#include "reading.h"

#include <string.h>

// 3 x 3 posts, 10 m apart, the first at (500005, 5000025).
static const strew_georeference *small_ground(const char *options) {
    return READ(make_tiff("ground.tif", 3, 3, "xllcorner 500000\nyllcorner 5000000\ncellsize 10", "0 0 0 0 0 0 0 0 0",
                          options))
        ->georeference;
}

// The sample nearest to a point of the ground.
static float value_at(const strew_raster *mask, double x, double z) {
    const long column = lround((x - mask->offset_x) / mask->step_x);
    const long row = lround((z - mask->offset_z) / mask->step_z);
    const bool is_inside = column >= 0 && row >= 0 && column < mask->columns && row < mask->rows;
    return is_inside ? mask->samples[row * mask->columns + column] : NAN;
}

Test(place, a_mask_in_the_same_system_keeps_its_samples) {
    const char *place = "xllcorner 500010\nyllcorner 5000004\ndx 4\ndy 6";
    const strew_georeference *ground = small_ground("-a_srs EPSG:26911+5703");
    const char *const options[] = {"-a_srs EPSG:26911", ""};
    for (int i = 0; i < 2; i++) {
        const strew_raster *mask = READ(make_tiff("mask.tif", 2, 2, place, "1 2 3 4", options[i]), .onto = ground);
        expect_samples(mask, 2, 2, (float[]){1, 2, 3, 4});
        cr_assert(mask->is_placed && mask->step_x == 4 && mask->step_z == 6);
        cr_assert_float_eq(mask->offset_x, 7, 1e-6);
        cr_assert_float_eq(mask->offset_z, 12, 1e-6);
        cr_assert_eq(strstr(last_warning(), "names no coordinate system") != NULL, i == 1);
    }
}

Test(place, a_mask_stored_upside_down_is_cut_in_the_right_place) {
    const char *samples = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25";
    const char *path = make_tiff("mask.tif", 5, 5, "xllcorner 0\nyllcorner 0\ncellsize 1", samples,
                                 "-a_ullr 500500 4999600 500000 5000100");
    const strew_raster *mask = READ(path, .onto = small_ground(""));
    cr_assert(mask->columns < 5 && mask->rows < 5);
    cr_assert_eq(value_at(mask, 0, 0), 25);
    cr_assert_eq(value_at(mask, 100, 100), 19);
}

Test(place, only_the_part_over_the_ground_is_read) {
    run_in_scratch("gdal_create -q -outsize 100000 100000 -ot Byte -co TILED=YES -co SPARSE_OK=YES -a_srs EPSG:32611 "
                   "-a_ullr 0 5500000 1000000 4500000 country.tif");
    REFUSE(STREW_TOO_LARGE, "100000 x 100000", scratch_path("country.tif"));
    const strew_raster *mask = READ(scratch_path("country.tif"), .onto = small_ground("-a_srs EPSG:32611"));
    cr_assert(mask->columns < 8 && mask->rows < 8);
    cr_assert(value_at(mask, 0, 0) == 0 && value_at(mask, 20, 20) == 0);
}

Test(place, a_mask_that_misses_the_ground_is_refused) {
    const strew_georeference *ground = small_ground("-a_srs EPSG:32611");
    const char *place = "xllcorner 10\nyllcorner 40\ncellsize 1";
    REFUSE(STREW_INVALID, "no part", make_tiff("a.tif", 1, 1, place, "1", "-a_srs EPSG:32611"), .onto = ground);
    REFUSE(STREW_INVALID, "no part", make_tiff("a.tif", 1, 1, place, "1", "-a_srs EPSG:4326"), .onto = ground);
    REFUSE(STREW_UNSUPPORTED, "no way from the coordinate system 'Quarry'",
           make_tiff("a.tif", 1, 1, place, "1", "-a_srs 'LOCAL_CS[\"Quarry\",UNIT[\"metre\",1]]'"), .onto = ground);
}

Test(place, an_image_is_not_placed) {
    run_in_scratch("convert -size 2x2 xc:white a.tif");
    cr_assert_not(READ(scratch_path("a.tif"), .onto = small_ground(""))->is_placed);
}

Test(place, a_map_of_the_globe_is_joined_across_its_edge) {
    const strew_raster *ground = READ(
        make_tiff("fiji.tif", 3, 2, "xllcenter 179\nyllcenter -17\ncellsize 1", "0 0 0 0 0 0", "-a_srs EPSG:4326"));
    const char *globe = make_tiff("globe.tif", 2, 1, "xllcorner -180\nyllcorner -90\ncellsize 180", "1 2",
                                  "-outsize 360 180 -a_srs EPSG:4326");
    const strew_raster *mask = READ(globe, .onto = ground->georeference, .classes = true);
    cr_assert_eq(value_at(mask, 0, 0), 2);
    cr_assert_eq(value_at(mask, 2 * ground->step_x, 0), 1);
}

// gdalwarp fills the very lattice that was chosen, from the same file.
static void compare_with_gdalwarp(const char *system, bool classes) {
    const char *dem = terrain_path("bitterroot_dem_i16.tif");
    const double first_post[] = {708282.9918 + 15, 5182553.117 - 15};
    run_in_scratch(text_of("gdal_translate -q -b %d -ot Float32 -srcwin 100 300 200 150 '%s' part.tif && "
                           "gdalwarp -q -overwrite -t_srs %s part.tif mask.tif",
                           classes ? 4 : 1, terrain_path("bitterroot_landscape_8band.tif"), system));
    const strew_raster *mask = READ(scratch_path("mask.tif"), .onto = READ(dem)->georeference, .classes = classes);
    const double west = first_post[0] + mask->offset_x - mask->step_x / 2;
    const double north = first_post[1] - mask->offset_z + mask->step_z / 2;
    run_in_scratch(
        text_of("gdalwarp -q -overwrite -et 0 -wo XSCALE=1 -wo YSCALE=1 -r %s -t_srs EPSG:32611 -te %f %f %f %f "
                "-ts %u %u -dstnodata nan -of ENVI mask.tif expected.bin",
                classes ? "near" : "bilinear", west, north - mask->rows * mask->step_z,
                west + mask->columns * mask->step_x, north, mask->columns, mask->rows));
    const float *expected = (const float *)file_content(scratch_path("expected.bin"), NULL);
    const size_t count = (size_t)mask->columns * mask->rows;
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        wrong += !(fabsf(mask->samples[i] - expected[i]) < 0.5F || (isnan(mask->samples[i]) && isnan(expected[i])));
    }
    // A sample within a hundredth of a pixel of a border may fall on either side.
    cr_assert_lt(wrong, count / 200, "%s: %zu of %zu", system, wrong, count);
    const double area = (double)(count - summarise(mask).holes) * mask->step_x * mask->step_z;
    cr_assert_float_eq(area / (200 * 30 * 150 * 30), 1, 0.01, "%s", system);
}

Test(place, a_mask_in_another_system_matches_gdalwarp) {
    const char *const systems[] = {"EPSG:4326", "EPSG:3857", "EPSG:5070", "EPSG:2256"};
    for (int i = 0; i < 8; i++) {
        compare_with_gdalwarp(systems[i / 2], i % 2);
    }
}

Test(place, a_mask_in_metres_lands_on_a_ground_in_degrees) {
    const char *path = terrain_path("N00E010.hgt");
    const strew_raster *ground = READ(path);
    run_in_scratch(text_of(
        "gdalwarp -q -t_srs EPSG:32632 -te 650000 40000 670000 60000 -tr 30 30 -r bilinear '%s' mask.tif", path));
    const strew_raster *mask = READ(scratch_path("mask.tif"), .onto = ground->georeference);
    double error = 0;
    int count = 0;
    for (uint32_t row = 0; row < ground->rows; row++) {
        for (uint32_t column = 0; column < ground->columns; column++) {
            const float value = value_at(mask, column * ground->step_x, row * ground->step_z);
            error += isnan(value) ? 0 : fabsf(value - ground->samples[row * ground->columns + column]);
            count += !isnan(value);
        }
    }
    cr_assert_float_eq(count * ground->step_x * ground->step_z / 4e8, 1, 0.01);
    cr_assert_lt(error / count, 2, "%g", error / count);
}
