// Stands in for the GIS reader in a build without GDAL.
#include "io/raster/reader.h"

strew_status strew_read_gis(const strew_raster_file *file, strew_raster *raster, strew_error *error) {
    (void)file, (void)raster;
    return strew_fail(error, STREW_UNSUPPORTED,
                      "this build of strew has no GDAL, which GIS files need: build it with -DSTREW_GDAL=ON");
}
