# Besides the libraries, these tests run localedef.
strew_add_test(mesh
  SOURCES data.c gltf.c obj.c ply_stl.c reading.c scenes.c
  LIBRARIES strew-io test-mesh-checks)
