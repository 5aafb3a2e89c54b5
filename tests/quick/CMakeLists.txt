strew_add_test(quick SOURCES quick.c random.c ../core/scene.c)

# Lets a test count the library's allocations.
target_link_options(test-quick PRIVATE LINKER:--wrap=malloc)
