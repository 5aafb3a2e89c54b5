find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_program(STREW_NODE node)
find_library(STREW_CIVETWEB civetweb)
find_path(STREW_CIVETWEB_HEADERS civetweb.h)
pkg_check_modules(studio_libraries IMPORTED_TARGET glib-2.0 jansson libpng libxxhash minizip)

if(NOT STREW_STUDIO)
  set(absence "STREW_STUDIO was off")
elseif(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(absence "that needs Linux")
elseif(NOT STREW_CIVETWEB OR NOT STREW_CIVETWEB_HEADERS OR NOT studio_libraries_FOUND)
  set(absence "civetweb or minizip was missing")
elseif(NOT STREW_NODE OR NOT EXISTS ${PROJECT_SOURCE_DIR}/node_modules/esbuild)
  set(absence "Node was missing, or npm ci had not been run")
endif()

add_library(strew-studio OBJECT)
strew_configure(strew-studio)
target_include_directories(strew-studio PUBLIC .)
target_link_libraries(strew-studio PRIVATE strew-io)

if(absence)
  message(NOTICE "Building without the studio, since ${absence}")
  target_sources(strew-studio PRIVATE absent.c)
  return()
endif()

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS page/* ${PROJECT_SOURCE_DIR}/bindings/js/src/*)
add_custom_command(OUTPUT page.c
  COMMAND ${STREW_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/bundle.js ${CMAKE_CURRENT_BINARY_DIR}/page.c
  DEPENDS bundle.js ${page_sources} ${PROJECT_SOURCE_DIR}/package-lock.json
  COMMENT "Bundling the studio's page"
  VERBATIM)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/page.c PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

target_sources(strew-studio PRIVATE
  ${CMAKE_CURRENT_BINARY_DIR}/page.c
  answer.c
  cell.c
  change.c
  describe.c
  download.c
  edition.c
  exhibit.c
  files.c
  gallery.c
  geometry.c
  hand_edits.c
  library.c
  paint.c
  picture.c
  probes.c
  project.c
  save.c
  server.c
  steps.c
  values.c
  views.c)
target_compile_definitions(strew-studio PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)
target_include_directories(strew-studio SYSTEM PRIVATE ${STREW_CIVETWEB_HEADERS})
target_link_libraries(strew-studio PRIVATE ${STREW_CIVETWEB} PkgConfig::studio_libraries Threads::Threads)
