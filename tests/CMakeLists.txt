find_package(PkgConfig REQUIRED)
pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)

add_library(test-support STATIC support/files.c)
target_include_directories(test-support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test-support PUBLIC _GNU_SOURCE STREW_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(test-support PUBLIC -Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off $<$<BOOL:${STREW_WERROR}>:-Werror>)
target_link_libraries(test-support PUBLIC strew PkgConfig::criterion)

# A Criterion program, test-NAME.
function(strew_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES")
  add_executable(test-${name} ${test_SOURCES})
  target_link_libraries(test-${name} PRIVATE test-support ${test_LIBRARIES})
  add_test(NAME ${name} COMMAND test-${name})
endfunction()

add_subdirectory(core)
add_subdirectory(model)
add_subdirectory(quick)

if(STREW_IO)
  add_subdirectory(raster)
  add_subdirectory(mesh)
  add_subdirectory(recipe)
  add_subdirectory(cli)
  add_subdirectory(export)
endif()
