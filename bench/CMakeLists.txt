add_executable(bench-scatter scatter.c measure.c plain.c)
target_link_libraries(bench-scatter PRIVATE strew-io)
set_source_files_properties(plain.c PROPERTIES COMPILE_OPTIONS -O2)

add_executable(bench-shapes shapes.c measure.c)
target_link_libraries(bench-shapes PRIVATE strew)

add_executable(bench-terrain terrain.c measure.c)
target_link_libraries(bench-terrain PRIVATE strew)

foreach(target bench-scatter bench-shapes bench-terrain)
  strew_configure(${target})
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
endforeach()
