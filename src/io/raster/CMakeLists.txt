find_package(PNG 1.6 REQUIRED)
find_package(tinyexr CONFIG REQUIRED)

target_sources(strew-io PRIVATE exr.c png.c raster.c raw.c)
target_link_libraries(strew-io PRIVATE PNG::PNG tinyexr::tinyexr)

if(STREW_GDAL)
  # GDAL's headers are compiled against, but the library is not linked: see gdal_library.h.
  find_package(GDAL CONFIG REQUIRED)
  find_package(Threads REQUIRED)
  get_target_property(gdal_headers GDAL::GDAL INTERFACE_INCLUDE_DIRECTORIES)
  get_target_property(gdal_configurations GDAL::GDAL IMPORTED_CONFIGURATIONS)
  list(GET gdal_configurations 0 gdal_configuration)
  get_target_property(gdal_soname GDAL::GDAL IMPORTED_SONAME_${gdal_configuration})

  target_sources(strew-io PRIVATE asc.c band.c dataset.c gdal_library.c georeference.c gis.c place.c)
  target_include_directories(strew-io SYSTEM PRIVATE ${gdal_headers})
  target_compile_definitions(strew-io PRIVATE STREW_GDAL_SONAME="${gdal_soname}")
  target_link_libraries(strew-io PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
else()
  target_sources(strew-io PRIVATE without_gdal.c)
endif()
