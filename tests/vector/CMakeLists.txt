# Besides the libraries, these tests run GDAL's ogr2ogr.
if(STREW_GDAL)
  strew_add_test(vector SOURCES vector.c LIBRARIES strew-io)
else()
  strew_add_test(vector SOURCES without_gdal.c LIBRARIES strew-io)
endif()
