add_library(test-mesh-checks STATIC mesh_checks.c)
target_link_libraries(test-mesh-checks PUBLIC test-support)

strew_add_test(model SOURCES builtin.c LIBRARIES test-mesh-checks)
