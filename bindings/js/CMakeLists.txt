# strew.wasm: a reactor that imports nothing. scripts/build-js puts it into the npm package.
add_executable(strew-js glue.c glue_voxel.c glue_picture.c)
strew_configure(strew-js)
set_target_properties(strew-js PROPERTIES OUTPUT_NAME strew SUFFIX .wasm C_VISIBILITY_PRESET hidden)
target_compile_options(strew-js PRIVATE -Wno-missing-prototypes) # they are in TypeScript
target_link_options(strew-js PRIVATE
  -mexec-model=reactor LINKER:--export-dynamic,--strip-all,-z,stack-size=1048576,--max-memory=4294967296)

# The usual printf complains of long doubles on standard error, for which it would import WASI's calls on files.
target_link_libraries(strew-js PRIVATE strew::strew c-printscan-long-double)
