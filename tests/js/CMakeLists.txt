foreach(name IN ITEMS quick voxel)
  add_executable(js-${name}-reference ${name}_reference.c)
  strew_configure(js-${name}-reference)
  target_link_libraries(js-${name}-reference PRIVATE strew)
endforeach()

# These test WebAssembly, which the sanitizers do not reach: their presets leave the label out.
add_test(NAME js-build COMMAND ${PROJECT_SOURCE_DIR}/scripts/build-js)
set_tests_properties(js-build PROPERTIES FIXTURES_SETUP js-tarball LABELS package)

strew_add_program_tests(js browser manual node three voxels webgpu wood worker)
set_tests_properties(js-browser js-manual js-node js-three js-voxels js-webgpu js-wood js-worker PROPERTIES
  FIXTURES_REQUIRED js-tarball LABELS package)
set_property(TEST js-node APPEND PROPERTY ENVIRONMENT STREW_QUICK_REFERENCE=$<TARGET_FILE:js-quick-reference>)
set_property(TEST js-voxels APPEND PROPERTY ENVIRONMENT STREW_VOXEL_REFERENCE=$<TARGET_FILE:js-voxel-reference>)
