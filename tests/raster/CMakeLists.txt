# Besides the libraries, these tests run ImageMagick's convert, localedef and GDAL's programs.
set(sources exr.c files.c png.c raw.c reading.c)
if(STREW_GDAL)
  list(APPEND sources asc.c gis.c place.c)
else()
  list(APPEND sources without_gdal.c)
endif()

find_package(ZLIB REQUIRED)
find_package(tinyexr CONFIG REQUIRED)
strew_add_test(raster SOURCES ${sources} LIBRARIES strew-io ZLIB::ZLIB tinyexr::tinyexr)
