// A build without GDAL.
#include <criterion/criterion.h>
#include <strew/io/vector.h>
#include <string.h>

Test(without_gdal, vector_files_are_refused_with_the_reason) {
    strew_shape *shape;
    strew_error error;
    cr_assert_eq(strew_vector_read(&(strew_vector_def){"a.geojson"}, &shape, &error), STREW_UNSUPPORTED);
    cr_expect(strstr(error.message, "a.geojson: this build of strew has no GDAL"));
}
