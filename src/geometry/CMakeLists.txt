target_sources(strew PRIVATE body.c bvh.c convex.c obstacles.c shells.c)
target_sources(strew PRIVATE shape.c shape_anchor.c shape_query.c shape_rim.c shape_trail.c shape_tree.c zone.c zone_build.c)
