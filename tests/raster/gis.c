// GeoTIFF and HGT files, against gdalinfo's figures, gdal_translate's samples and published lengths.
#include "reading.h"

#include <pthread.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#define SOMEWHERE "xllcorner 500000\nyllcorner 200000\ncellsize 10"

static const struct {
    const char *name;
    uint32_t columns, rows;
    double step_x, step_z, min, max, mean;
    size_t holes;
} terrains[] = {
    {"missoula_valley.tif", 714, 975, 30.923611, 30.923611, 930, 2465, 1330.49, 0},
    {"bitterroot_landscape_8band.tif", 502, 515, 30, 30, 964, 2794, 1662.26, 0},
    {"bitterroot_dem_i16.tif", 502, 515, 30, 30, 964, 2794, 1662.26, 0},
    {"palouse_hires.tif", 194, 222, 2, 2, 785.8033, 817.5805, 797.547, 0},
    {"lidar_1m.tif", 400, 400, 1, 1, 379.6593, 410.7587, 395.03, 0},
    {"red_butte_dem.tif", 260, 268, 26.477018, 26.477018, 1580.229, 2520.133, 2030.34, 37948},
    {"alexandria_dtm_2m.tif", 283, 259, 2, 2, 6.906415, 22.11821, 12.0031, 276},
    {"st_helens_i16.tif", 327, 468, 30, 30, 682, 2543, 1291.74, 4151},
    {"pre_runout_DEM.asc", 80, 122, 10, 10, 189.0281, 582.3846, 376.767, 122},
    {"west_bijou_gully.asc", 43, 89, 3, 3, 1680.779, 1725.433, 1708.48, 2739},
    // At half a degree north, a degree is 111,315.28 m eastward and 110,574.36 m northward.
    {"N00E010.hgt", 1201, 1201, 111315.28 / 1200, 110574.36 / 1200, 1, 1005, 376.002, 0},
    {"N00E010_degrees.tif", 1201, 1201, 111315.28 / 1200, 110574.36 / 1200, 1, 1005, 376.002, 0},
};

Test(gis, real_files_have_their_known_facts_and_samples) {
    for (size_t i = 0; i < sizeof terrains / sizeof *terrains; i++) {
        const char *path = terrain_path(terrains[i].name);
        const strew_raster *raster = READ(path, .heights = true);
        const summary found = summarise(raster);
        cr_assert(raster->is_gis && raster->georeference && !raster->is_placed && !*last_warning(), "%s", path);
        cr_assert_float_eq(raster->step_x, terrains[i].step_x, 1e-5, "%s", path);
        cr_assert_float_eq(raster->step_z, terrains[i].step_z, 1e-5, "%s", path);
        cr_assert_float_eq(found.min, terrains[i].min, 5e-4, "%s", path);
        cr_assert_float_eq(found.max, terrains[i].max, 5e-4, "%s", path);
        cr_assert_float_eq(found.mean, terrains[i].mean, 5e-3, "%s", path);
        cr_assert_eq(found.holes, terrains[i].holes, "%s", path);

        run_in_scratch(text_of("gdal_translate -q -b 1 '%s' first.tif && "
                               "gdalwarp -q -overwrite -of ENVI -ot Float32 -dstnodata nan first.tif samples.bin",
                               path));
        expect_samples(raster, terrains[i].columns, terrains[i].rows,
                       (const float *)file_content(scratch_path("samples.bin"), NULL));
    }
}

Test(gis, bands_count_from_zero) {
    const char *path = terrain_path("bitterroot_landscape_8band.tif");
    expect_samples(READ(path, .channel = 4), 502, 515, READ(terrain_path("bitterroot_canopy_percent.png"))->samples);
    REFUSE(STREW_INVALID, "no band 9, counting from 1: it has 8", path, .channel = 8);
    REFUSE(STREW_INVALID, "no band 4294967296", path, .channel = UINT32_MAX);
}

static void expect_step(const char *place, const char *system, double step_x, double step_z) {
    const strew_raster *raster = READ(make_tiff("a.tif", 1, 1, place, "0", text_of("-a_srs %s", system)));
    cr_assert_float_eq(raster->step_x / step_x, 1, 1e-5, "%s: %.9g", system, raster->step_x);
    cr_assert_float_eq(raster->step_z / step_z, 1, 1e-5, "%s: %.9g", system, raster->step_z);
}

// At 60 degrees on WGS 84, a degree is 55,800 m eastward and 111,412 m northward.
Test(gis, steps_are_true_metres) {
    expect_step("xllcenter 10\nyllcenter -60\ncellsize 0.001", "EPSG:4326", 55.800, 111.412);
    // Web Mercator's degree of longitude is 111,319.49 units everywhere, and of latitude twice that at 60.
    expect_step("xllcenter 0\nyllcenter 8399737.89\ncellsize 111.31949", "EPSG:3857", 55.800, 111.412 / 2);
    expect_step("xllcenter 0\nyllcenter 0\ncellsize 111.31949", "EPSG:3857", 111.31949, 110.574);
    expect_step("xllcenter 1000000\nyllcenter 200000\ncellsize 10", "EPSG:2263", 3.048006, 3.048006);
    expect_step(SOMEWHERE, "EPSG:32611", 10, 10);
    // The Antarctic grid is true at 71 degrees south, and has a scale of 0.97276901 at the pole.
    expect_step("xllcenter 0\nyllcenter 0\ncellsize 0.97276901", "EPSG:3031", 1, 1);
    REFUSE(STREW_BAD_FILE, "latitude would be 200005", make_tiff("a.tif", 1, 1, SOMEWHERE, "0", "-a_srs EPSG:4326"));
}

static void expect_height(const char *system, const char *unit, double metres, const char *warning) {
    const char *path = make_tiff("a.tif", 1, 1, SOMEWHERE, "1000", text_of("-a_srs %s", system));
    if (unit) {
        scratch_text(
            "a.tif.aux.xml",
            text_of("<PAMDataset><PAMRasterBand band='1'><UnitType>%s</UnitType></PAMRasterBand></PAMDataset>", unit));
    }
    cr_assert_eq(READ(path)->samples[0], 1000);
    cr_assert_eq(READ(path, .heights = true)->samples[0], (float)metres, "%s", system);
    cr_assert(warning ? strstr(last_warning(), warning) != NULL : !*last_warning(), "%s", last_warning());
}

Test(gis, heights_are_metres) {
    expect_height("EPSG:26911", NULL, 1000, NULL);
    expect_height("EPSG:26911+6360", NULL, 1200000.0 / 3937, NULL);
    expect_height("EPSG:2263+5703", NULL, 1000, NULL);
    expect_height("EPSG:2263", NULL, 1200000.0 / 3937, "US survey foot");
    expect_height("EPSG:2263", "Meters", 1000, NULL);
    expect_height("EPSG:26911", "ft", 304.8, NULL);
    expect_height("EPSG:26911", "cubits", 1000, "'cubits'");
}

static const strew_raster *read_pair(const char *samples, const char *options) {
    return READ(make_tiff("a.tif", 2, 1, SOMEWHERE, samples, options));
}

Test(gis, samples_follow_their_type_scale_and_mask) {
    expect_samples(read_pair("7 8", "-ot Int16 -a_nodata 8 -a_scale 0.5 -a_offset 4.5"), 2, 1, (float[]){8, NAN});
    expect_samples(READ(scratch_path("a.tif"), .classes = true), 2, 1, (float[]){7, NAN});
    expect_samples(read_pair("7.5 1e300", "--config AAIGRID_DATATYPE Float64"), 2, 1, (float[]){7.5F, NAN});
    expect_samples(read_pair("0 9", "-ot Byte -b 1 -b 1 -co ALPHA=YES"), 2, 1, (float[]){NAN, 9});
    expect_samples(read_pair("0 9", "-mask 1 --config GDAL_TIFF_INTERNAL_MASK YES"), 2, 1, (float[]){NAN, 9});
    cr_assert_eq(read_pair("0 1", "-ot UInt16")->full_scale, 65535);
    cr_assert_eq(read_pair("0 1", "-ot Byte -co NBITS=1")->full_scale, 1);
    cr_assert(read_pair("0 1", "-ot Float32")->is_float);
    REFUSE(STREW_UNSUPPORTED, "complex", make_tiff("a.tif", 1, 1, SOMEWHERE, "0", "-ot CFloat32"));
}

Test(gis, a_tiff_with_no_place_is_a_picture_until_it_has_a_world_file) {
    scratch_file("pixels", (uint8_t[]){1, 2, 3, 0, 5, 6, 7, 255}, 8);
    run_in_scratch(
        "convert -size 2x1 -depth 8 rgba:pixels a.tiff && convert -size 2x1 -depth 8 -define quantum:format=signed "
        "gray:pixels[0] signed.tif");
    const strew_raster *picture = READ(scratch_path("a.tiff"), .channel = 1);
    expect_samples(picture, 2, 1, (float[]){2, 6});
    cr_assert(!picture->is_gis && !picture->georeference && picture->step_x == 1 && picture->full_scale == 255);
    cr_assert_eq(READ(scratch_path("signed.tif"))->full_scale, 127);

    scratch_text("a.TFW", "4\r\n0\r\n0\r\n-5\r\n100\r\n200\r\n");
    const strew_raster *map = READ(scratch_path("a.tiff"));
    cr_assert(map->is_gis && map->step_x == 4 && map->step_z == 5);
    scratch_text("a.TFW", "4\n1\n1\n-4\n100\n200\n");
    REFUSE(STREW_UNSUPPORTED, "rotated", scratch_path("a.tiff"));
    REFUSE(STREW_UNSUPPORTED, "control points", make_tiff("b.tif", 1, 1, SOMEWHERE, "0", "-gcp 0 0 5 5"));
}

Test(gis, north_is_always_up) {
    const char *samples = "1 2 3\n4 5 6";
    expect_samples(READ(make_tiff("a.tif", 3, 2, SOMEWHERE, samples, "-a_ullr 0 0 30 20")), 3, 2,
                   (float[]){4, 5, 6, 1, 2, 3});
    expect_samples(READ(make_tiff("a.tif", 3, 2, SOMEWHERE, samples, "-a_ullr 30 20 0 0")), 3, 2,
                   (float[]){3, 2, 1, 6, 5, 4});
}

Test(gis, hgt_takes_its_place_from_its_name) {
    run_in_scratch("truncate -s 2884802 s61w010.HGT heights.hgt && truncate -s 2884800 N00E010.hgt");
    cr_assert_float_eq(READ(scratch_path("s61w010.HGT"))->step_x, 54956.0 / 1200, 1e-2);
    REFUSE(STREW_BAD_FILE, "named for its corner", scratch_path("heights.hgt"));
    REFUSE(STREW_BAD_FILE, "1201 x 1201", scratch_path("N00E010.hgt"));
}

Test(gis, damage_is_refused) {
    const char *path = make_tiff("a.tif", 2, 2, SOMEWHERE, "1 2 3 4", "-a_srs EPSG:32611 -a_nodata 4 -ot Int16");
    expect_truncations_refused(path);
    expect_damage_survived(path);
    // This one has its tags after its samples.
    run_in_scratch("convert -size 3x2 gradient: -compress zip last.tif");
    size_t size = 0;
    const char *bytes = file_content(scratch_path("last.tif"), &size);
    REFUSE(STREW_BAD_FILE, "damaged TIFF", scratch_file("cut.tif", bytes, size - 8));
}

// GDAL writes the width and the height as the first two tags, from byte 10.
static const char *tiff_that_claims(uint16_t columns, uint16_t rows, const char *options) {
    size_t size = 0;
    char *bytes = (char *)file_content(make_tiff("a.tif", 2, 2, SOMEWHERE, "1 2 3 4", options), &size);
    memcpy(bytes + 18, &columns, 2);
    memcpy(bytes + 30, &rows, 2);
    return scratch_file("claim.tif", bytes, size);
}

Test(gis, a_header_that_lies_is_refused) {
    REFUSE(STREW_BAD_FILE, "damaged TIFF", tiff_that_claims(20000, 20000, ""));
    REFUSE(STREW_BAD_FILE, "too few strips or tiles", tiff_that_claims(20000, 20000, "-co TILED=YES"));
    REFUSE(STREW_BAD_FILE, "too few strips or tiles", tiff_that_claims(2, 60000, "-co COMPRESS=LZW"));
    REFUSE(STREW_TOO_LARGE, "60000 x 60000", tiff_that_claims(60000, 60000, "-co TILED=YES"));
}

Test(gis, no_other_dataset_is_opened) {
    const char *path = make_tiff("a.tif", 1, 1, SOMEWHERE, "5", "");
    run_in_scratch(
        "gdal_translate -q -of VRT a.tif virtual.tif && tar cf a.tar a.tif && mkdir watched && cp a.tif watched && "
        "ln -s watched/a.tif a.tif.ovr && ln -s watched/a.tif a.tif.msk");
    REFUSE(STREW_BAD_FILE, "not a TIFF", scratch_path("virtual.tif"));
    REFUSE(STREW_IO_FAILED, "No such file", text_of("/vsitar/%s/a.tif", scratch_path("a.tar")));
    cr_assert_eq(chdir(scratch_path("")), 0);
    scratch_text("GTIFF_DIR:1:a.tif", "This name would mean a.tif to GDAL.");
    REFUSE(STREW_BAD_FILE, "not a TIFF", "GTIFF_DIR:1:a.tif");

    const int watcher = inotify_init1(IN_NONBLOCK);
    cr_assert_geq(inotify_add_watch(watcher, scratch_path("watched/a.tif"), IN_OPEN), 0);
    cr_assert_eq(READ(path)->samples[0], 5);
    scratch_text("a.tif.aux.xml", "<PAMDataset><Metadata domain='OVERVIEWS'>"
                                  "<MDI key='OVERVIEW_FILE'>watched/a.tif</MDI></Metadata></PAMDataset>");
    REFUSE(STREW_UNSUPPORTED, "OVERVIEW_FILE", path);
    char events[256];
    cr_assert_eq(read(watcher, events, sizeof events), -1);
    close(watcher);
}

static void *read_first_sample(void *path) {
    strew_raster *raster = NULL;
    const bool is_right =
        strew_raster_read(&(strew_raster_def){.path = path}, &raster, NULL) == STREW_OK && raster->samples[0] == 5;
    strew_raster_destroy(raster);
    return is_right ? path : NULL;
}

Test(gis, threads_may_race_to_be_first) {
    const char *paths[] = {make_tiff("a.tif", 1, 1, SOMEWHERE, "5", "-a_srs EPSG:32611"), scratch_path("a.tif.asc")};
    pthread_t threads[6];
    for (int i = 0; i < 6; i++) {
        cr_assert_eq(pthread_create(&threads[i], NULL, read_first_sample, (void *)paths[i % 2]), 0);
    }
    for (int i = 0; i < 6; i++) {
        void *result = NULL;
        cr_assert_eq(pthread_join(threads[i], &result), 0);
        cr_assert_not_null(result);
    }
}
