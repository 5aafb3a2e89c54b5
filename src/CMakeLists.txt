strew_add_library(strew strew
  base/codec.c
  base/exact.c
  base/errand.c
  base/ledger.c
  base/random.c
  base/status.c
  base/tasks.c
  base/trig.c
  base/types.c
  ground/callback_ground.c
  ground/drape.c
  ground/face_grid.c
  ground/face_tree.c
  ground/ground.c
  ground/lattice.c
  ground/mesh_ground.c
  ground/posts.c
  ground/relief.c
  field/band.c
  field/cover.c
  field/hills.c
  field/landform.c
  field/mask.c
  field/noise.c
  place/attempts.c
  place/chunk.c
  place/collide.c
  place/crossings.c
  place/crowd.c
  place/dealing.c
  place/deck.c
  place/discs.c
  place/face.c
  place/gauges.c
  place/keep_clear.c
  place/kernels.c
  place/kernels_1.c
  place/kernels_4.c
  place/kernels_8.c
  place/mix.c
  place/origin.c
  place/pattern.c
  place/pattern_along.c
  place/pattern_children.c
  place/pattern_grid.c
  place/pattern_halton.c
  place/pattern_points.c
  place/pattern_random.c
  place/pattern_surface.c
  place/pattern_surface_balls.c
  place/pattern_surface_headroom.c
  place/pattern_surface_patch.c
  place/pattern_surface_quotas.c
  place/pattern_surface_spacing.c
  place/posing.c
  place/quick.c
  place/rows.c
  place/rules.c
  place/seed.c
  place/shortcuts.c
  place/spacing.c
  place/stations.c
  place/stretches.c
  place/terrain.c
  place/watch.c
  world/assembly.c
  world/brush.c
  world/changes.c
  world/cursor.c
  world/differences.c
  world/edit.c
  world/edit_changes.c
  world/edit_plan.c
  world/edited.c
  world/explain.c
  world/id_index.c
  world/joints.c
  world/layer.c
  world/layer_codec.c
  world/layers.c
  world/needs.c
  world/originals.c
  world/overlay.c
  world/patches.c
  world/profile.c
  world/profile_rules.c
  world/revision.c
  world/stroke.c
  world/surroundings.c
  world/swath.c
  world/tiles.c
  world/weigh.c
  world/workspace.c
  world/world.c)
add_subdirectory(geometry)
add_subdirectory(model)
add_subdirectory(pack)
add_subdirectory(stream)
add_subdirectory(scene)
add_subdirectory(voxel)
add_subdirectory(render)

if(CMAKE_SYSTEM_NAME MATCHES "WASI|Emscripten")
  target_sources(strew PRIVATE base/thread_pool_none.c)
else()
  target_sources(strew PRIVATE base/thread_pool.c)
endif()

if(NOT WIN32 AND NOT CMAKE_SYSTEM_NAME MATCHES "WASI|Emscripten")
  find_package(Threads REQUIRED)
  target_link_libraries(strew PRIVATE Threads::Threads PUBLIC m)
endif()

# Binding a libc call at its first use takes kilobytes of stack, which the terrain cell call does not have to spare.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_compile_options(strew PRIVATE -fno-plt)
endif()

# On Windows, GCC spills AVX registers as if the stack were aligned for them, which it is not (GCC bug 54412).
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  set_source_files_properties(place/kernels_8.c scene/kernels_8.c
    PROPERTIES COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
endif()

if(STREW_IO)
  add_subdirectory(io)
endif()
