strew_add_test(quick SOURCES profile.c profile_rules.c quick.c random.c strokes.c ../core/scene.c)

# Lets a test count the library's allocations.
target_link_options(test-quick PRIVATE LINKER:--wrap=malloc)
