strew_add_test(core
  SOURCES bands.c chunks.c cover.c errors.c ground.c host.c keep_clear.c masks.c patterns.c pose.c promises.c regions.c
    scene.c terrain.c terrain_runs.c trig.c
  LIBRARIES pthread)

# Lets a test count the library's allocations.
target_link_options(test-core PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc)
