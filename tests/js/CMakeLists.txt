add_executable(js-quick-reference quick_reference.c)
strew_configure(js-quick-reference)
target_link_libraries(js-quick-reference PRIVATE strew)

# These test WebAssembly, which the sanitizers do not reach: their presets leave the label out.
add_test(NAME js-build COMMAND ${PROJECT_SOURCE_DIR}/scripts/build-js)
set_tests_properties(js-build PROPERTIES FIXTURES_SETUP js-tarball LABELS package)

strew_add_program_tests(js browser manual node three worker)
set_tests_properties(js-browser js-manual js-node js-three js-worker
  PROPERTIES FIXTURES_REQUIRED js-tarball LABELS package)
set_property(TEST js-node APPEND PROPERTY ENVIRONMENT STREW_QUICK_REFERENCE=$<TARGET_FILE:js-quick-reference>)
