target_sources(strew PRIVATE checksum.c grounds.c masks.c meshes.c pack.c shapes.c worlds.c)
