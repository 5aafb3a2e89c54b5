target_sources(strew PRIVATE grounds.c masks.c meshes.c pack.c shapes.c worlds.c)
