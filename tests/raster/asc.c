// ASC grids as people save and type them.
#include "reading.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

#define HEADER "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 2.5\nNODATA_value -9999\n"
#define CLEAN HEADER "1.5 2 -9999\n4 -5e1 6"

static void expect_the_grid(const char *name, const char *text) {
    const strew_raster *raster = READ(scratch_text(name, text));
    expect_samples(raster, 3, 2, (float[]){1.5F, 2, NAN, 4, -50, 6});
    cr_assert(raster->is_gis && raster->is_float && raster->step_x == 2.5 && raster->step_z == 2.5);
}

Test(asc, untidy_files_read_as_clean_ones) {
    expect_the_grid("clean.asc", CLEAN);
    expect_the_grid("Modèle numérique.ASC", "\xEF\xBB\xBF" CLEAN "\n");
    expect_the_grid("blank.asc", "\n \n" HEADER "\n\n1.5 2 -9999\n\t\n4 -5e1 6\n\n\n");
    expect_the_grid("dos.asc", "NCOLS 3\r\n\r\n  NROWS\t2\r\n  XLLCENTER 0\r\n  YLLCENTER 0\r\n  CELLSIZE 2,5\r\n"
                               " 1,5 2 NaN\r\n 4 -50 +6 \r\n\x1a");
    expect_the_grid("mac.asc", "ncols 3\rnrows 2\rxllcorner 0\ryllcorner 0\rdx 2.5\rdy 2.5 1.5 2 -nan 4 -50 6\r");
}

Test(asc, the_first_sample_may_be_nan) {
    expect_samples(READ(scratch_text("a.asc", HEADER "nan\n2\n3\n4\n5\n6")), 3, 2, (float[]){NAN, 2, 3, 4, 5, 6});
}

// Turkish has a decimal comma, and an I whose lower case is not i.
Test(asc, the_locale_of_the_host_changes_nothing) {
    const char *tiff = make_tiff("A.TIF", 2, 1, "xllcorner 0\nyllcorner 0\ncellsize 0.5", "1 -2.5",
                                 "-a_srs EPSG:2256 -a_nodata -2.5 -a_scale 0.25");
    run_in_scratch("localedef -i tr_TR -f ISO-8859-9 ./strew_tr");
    cr_assert_eq(setenv("LOCPATH", scratch_path(""), 1), 0);
    cr_assert_not_null(setlocale(LC_ALL, "strew_tr"));
    cr_assert_eq(unsetenv("LOCPATH"), 0);
    expect_the_grid("a.asc", CLEAN);
    expect_the_grid("b.asc", "NCOLS 3\nNROWS 2\nXLLCORNER 0\nYLLCORNER 0\nCELLSIZE 2.5\n1.5 2 nan 4 -50 6\n");
    expect_samples(READ(tiff), 2, 1, (float[]){0.25F, NAN});
    cr_assert_str_eq(text_of("%g", 0.5), "0,5");
}

Test(asc, a_prj_gives_the_coordinate_system) {
    const char *path = scratch_text("a.asc", "ncols 1\nnrows 1\nxllcenter 0\nyllcenter 0\ncellsize 0.01\n7\n");
    cr_assert_eq(READ(path)->step_x, 0.01);
    cr_assert_not_null(strstr(last_warning(), "if it is in degrees"));
    scratch_text("a.PRJ", "\xEF\xBB\xBFGEOGCS[\"GCS_WGS_1984\",DATUM[\"D_WGS_1984\",SPHEROID[\"WGS_1984\",6378137.0,"
                          "298.257223563]],PRIMEM[\"Greenwich\",0.0],UNIT[\"Degree\",0.0174532925199433]]\r\n");
    cr_assert_float_eq(READ(path)->step_x, 1113.1949, 1e-4);
    cr_assert_str_empty(last_warning());
    scratch_text("a.PRJ", "nothing of the kind");
    REFUSE(STREW_BAD_FILE, "a.PRJ does not hold a coordinate system", path);
}

Test(asc, mistakes_are_named) {
    const char *const cases[][2] = {
        {HEADER "1 2 3\n4 five 6\n", "'five' is not a number, at row 2, column 2"},
        {HEADER "1,2,3\n4,5,6\n", "'1,2,3' is not a number"},
        {HEADER "1 2 3\n4 5\n", "5 values, but its header claims 3 x 2"},
        {HEADER "1 2 3 4\n5 6 7 8\n", "8 values"},
        {"ncols 20000\nnrows 20000\ncellsize 1\n1\n", "1 values, but its header claims 20000 x 20000"},
        {"ncols three\n", "'three' is not a number, in the header"},
        {"ncols 1\nnrows 1\nxllcorner 100\nyllcorner 200\n7\n", "cellsize"},
        {"ncols 1\nnrows 1\nxllcorner 100\nyllcorner 200\ncellsize 0\n7\n", "make no grid"},
        {"-----BEGIN PGP SIGNATURE-----\n", "not an ASC grid"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        REFUSE(STREW_BAD_FILE, cases[i][1], scratch_text("a.asc", cases[i][0]));
    }
    REFUSE(STREW_TOO_LARGE, "limit", scratch_text("a.asc", "ncols 99999999999999999999\nnrows 9\ncellsize 1\n1\n"));
    REFUSE(STREW_INVALID, "if it is in degrees",
           scratch_text("a.asc", "ncols 1\nnrows 1\nxllcorner 10\nyllcorner 45\ncellsize 0.0008\n7\n"));
}

Test(asc, damage_is_refused) {
    expect_truncations_refused(scratch_text("a.asc", CLEAN));
    expect_damage_survived(scratch_path("a.asc"));
}
