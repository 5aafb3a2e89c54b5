add_executable(bench-scatter scatter.c measure.c plain.c)
target_link_libraries(bench-scatter PRIVATE strew-io)
set_source_files_properties(plain.c PROPERTIES COMPILE_OPTIONS -O2)

add_executable(bench-cull cull.c measure.c)
target_link_libraries(bench-cull PRIVATE strew)

add_executable(bench-edits edits.c measure.c)
target_link_libraries(bench-edits PRIVATE strew)

add_executable(bench-reload reload.c measure.c)
target_link_libraries(bench-reload PRIVATE strew-io)

add_executable(bench-rows rows.c measure.c)
target_link_libraries(bench-rows PRIVATE strew)

add_executable(bench-shapes shapes.c measure.c)
target_link_libraries(bench-shapes PRIVATE strew)

add_executable(bench-spacing spacing.c measure.c)
target_link_libraries(bench-spacing PRIVATE strew)

add_executable(bench-stream stream.c measure.c)
target_link_libraries(bench-stream PRIVATE strew-io)

add_executable(bench-terrain terrain.c measure.c)
target_link_libraries(bench-terrain PRIVATE strew)

add_executable(bench-bake bake.c measure.c plain_bake.c wood.c)
target_include_directories(bench-bake PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bench-bake PRIVATE strew)

add_executable(bench-rays rays.c measure.c wood.c)
target_include_directories(bench-rays PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bench-rays PRIVATE strew)

add_executable(bench-feed feed.c measure.c wood.c)
target_link_libraries(bench-feed PRIVATE strew)

foreach(target bench-bake bench-edits bench-feed bench-cull bench-rays bench-reload bench-rows bench-scatter bench-shapes bench-spacing bench-stream bench-terrain)
  strew_configure(${target})
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
endforeach()

# The public calls drop one point or place whole instances, so this one reaches inside for a batch of drops.
find_package(embree 3 QUIET)
if(embree_FOUND)
  add_executable(bench-drop drop.c measure.c)
  strew_configure(bench-drop)
  target_compile_definitions(bench-drop PRIVATE _GNU_SOURCE)
  target_include_directories(bench-drop PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(bench-drop PRIVATE strew embree)
endif()

if(TARGET strew-wren)
  add_executable(bench-wren wren.c measure.c)
  strew_configure(bench-wren)
  target_compile_definitions(bench-wren PRIVATE _GNU_SOURCE)
  target_link_libraries(bench-wren PRIVATE strew-wren-host)
endif()
