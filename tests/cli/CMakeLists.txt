find_program(STREW_NODE node REQUIRED)

# For each NAME, the test PREFIX-NAME: Node runs NAME.test.js, which runs the strew program.
function(strew_add_program_tests prefix)
  foreach(name IN LISTS ARGN)
    add_test(NAME ${prefix}-${name} COMMAND ${STREW_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/${name}.test.js)
    set_tests_properties(${prefix}-${name} PROPERTIES ENVIRONMENT STREW_PROGRAM=$<TARGET_FILE:strew-cli>)
  endforeach()
endfunction()

strew_add_program_tests(cli commands docs files usage)
