// A build without GDAL.
#include "reading.h"

Test(without_gdal, gis_files_are_refused_with_the_reason) {
    REFUSE(STREW_UNSUPPORTED, "no GDAL", scratch_text("a.tif", "II*"));
    REFUSE(STREW_UNSUPPORTED, "no GDAL", scratch_text("N00E010.hgt", "ab"));
    REFUSE(STREW_UNSUPPORTED, "no GDAL", scratch_text("a.asc", "ncols 1"));
}
