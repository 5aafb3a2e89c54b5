// Stands in for the vector reader in a build without GDAL.
#include <strew/io/vector.h>

strew_status strew_vector_read(const strew_vector_def *def, strew_shape **shape, strew_error *error) {
    *shape = NULL;
    return strew_fail(error, STREW_UNSUPPORTED,
                      "%s: this build of strew has no GDAL, which vector files need: build it with -DSTREW_GDAL=ON",
                      def->path);
}
