strew_add_test(ground SOURCES ../core/scene.c awkward.c callback.c errors.c mesh.c soup.c)

if(STREW_IO)
  find_package(embree 3 REQUIRED)
  strew_add_test(levels SOURCES ../core/scene.c levels.c soup.c LIBRARIES strew-io embree)
endif()
