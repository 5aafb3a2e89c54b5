strew_add_test(layers SOURCES ecology.c ledges.c neighbours.c rejected.c spacing.c together.c wood.c ../core/scene.c)
