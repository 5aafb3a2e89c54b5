strew_add_test(shapes SOURCES ../core/scene.c clumps.c figures.c landforms.c shapes.c unions.c zones.c)
