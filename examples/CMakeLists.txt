# The program example-NAME, and a test that what it prints matches a pattern. Any more are its arguments.
function(strew_add_example name pattern)
  add_executable(example-${name} ${name}.c)
  strew_configure(example-${name})
  target_link_libraries(example-${name} PRIVATE strew::strew)
  add_test(NAME example-${name} COMMAND example-${name} ${ARGN})
  set_tests_properties(example-${name} PROPERTIES PASS_REGULAR_EXPRESSION "${pattern}")
endfunction()

strew_add_example(world "^(0x[0-9a-f]+ at 1[0-3][0-9.]+, [0-9.]+, 1[0-3][0-9.]+\n)+[0-9]+ pines from [0-9]+ candidates\n$")

# 8 m x 8 m x 4 is 256, all of which grow on the level half. The hut takes some from the second row.
set(open_row "  256  256 +[0-9]+ +[0-9]+\n")
strew_add_example(terrain_cell "of 256 candidates:\n${open_row}  1[0-9 ]+\n${open_row}${open_row}$")

strew_add_example(quick "^8000 blades\n$")
strew_add_example(instance_set "^8000 blades in 768000 bytes, of which (19|2[01])[0-9][0-9] are drawn\n$")
strew_add_example(groups "^.Scatter. Rocks_Seed42: 5000 rocks, 2 m high\n$")
strew_add_example(curve "^40 stones on 1[0-9][0-9][.][0-9] m of path\n$")
strew_add_example(profile "^[1-9][0-9]+ bushes, [1-9][0-9] on the path, [1-9][0-9]+ too close\n$")
strew_add_example(voxel_feed "^after 62[0-9][0-9][0-9][0-9] bytes, the copy has 7\nafter 648 bytes, the copy has 8\n$")
strew_add_example(voxel_wood "^1000 trees share 1 model in [0-9][0-9][0-9] KiB. stamped, they would take [0-9][0-9][0-9][0-9][0-9] KiB\n$")
strew_add_example(voxels "^tree 500 has a leaf there\n$")

if(TARGET strew-wren)
  strew_add_example(wren_host "^bushes: 500 instances of [1-9][0-9]* triangles, one draw call\n$")
  target_link_libraries(example-wren_host PRIVATE strew-wren-host)
endif()

if(STREW_IO)
  add_test(NAME example-pack COMMAND strew-cli pack ${CMAKE_CURRENT_SOURCE_DIR}/forest.yaml -o forest.strewpack)
  strew_add_example(game_loop "^[1-9][0-9][0-9] cells entered, [1-9][0-9]? changed and [1-9][0-9]+ left. A frame drew [1-9][0-9][0-9][0-9]+ instances\n$" forest.strewpack)
  set_tests_properties(example-pack PROPERTIES FIXTURES_SETUP forest-pack)
  set_tests_properties(example-game_loop PROPERTIES FIXTURES_REQUIRED forest-pack)

  # Flat ground takes no crater.
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/plain.yaml
    "{strew: 1, ground: {flat: 0}, region: [0, 0, 100, 100], layers: {oaks: {models: 'builtin:oak', density: 0.1}}}")
  add_test(NAME example-pack-flat COMMAND strew-cli pack plain.yaml -o plain.strewpack)
  add_test(NAME example-game_loop-flat COMMAND example-game_loop plain.strewpack)
  set_tests_properties(example-pack-flat PROPERTIES FIXTURES_SETUP plain-pack)
  set_tests_properties(example-game_loop-flat PROPERTIES FIXTURES_REQUIRED plain-pack
    PASS_REGULAR_EXPRESSION "^[1-9] cells entered, 0 changed and [1-9] left. A frame drew [1-9][0-9]+ instances")
endif()
