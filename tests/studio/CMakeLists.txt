strew_add_program_tests(studio brushes files requests voxels world)

# These test the page's own code, which the sanitizers do not reach: their presets leave the label out.
strew_add_program_tests(studio journey_browser pace panels_browser splice tools_browser view_browser
  voxels_browser)
set_tests_properties(studio-journey_browser studio-pace studio-panels_browser studio-splice
  studio-tools_browser studio-view_browser studio-voxels_browser PROPERTIES LABELS package)

# The saving alone, with a hand in its renames.
pkg_check_modules(glib REQUIRED IMPORTED_TARGET glib-2.0)
set(studio ${PROJECT_SOURCE_DIR}/apps/studio)
strew_add_test(studio-save SOURCES save.c ${studio}/files.c ${studio}/save.c LIBRARIES PkgConfig::glib)
target_include_directories(test-studio-save PRIVATE ${studio})
target_link_options(test-studio-save PRIVATE LINKER:--wrap=renameat2)
