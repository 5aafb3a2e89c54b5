target_sources(strew PRIVATE body.c bvh.c convex.c obstacles.c shells.c)
target_sources(strew PRIVATE curve.c curve_beside.c curve_chords.c curve_cubic.c curve_frames.c curve_front.c curve_trace.c)
target_sources(strew PRIVATE shape.c shape_anchor.c shape_query.c shape_rim.c shape_trail.c shape_tree.c
  zone.c zone_build.c zone_copy.c)

# GCC would pair a point's X and Z by way of the stack, and the stalled load costs a quarter of each query's time.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  set_source_files_properties(shape_query.c TARGET_DIRECTORY strew PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
endif()
