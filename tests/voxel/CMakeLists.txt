strew_add_test(rays SOURCES jumble.c ray_edges.c rays.c)
strew_add_test(store SOURCES props.c store.c store_errors.c ../core/scene.c)
strew_add_test(stage SOURCES background.c crowds.c edits.c orders.c props.c stage.c stamp_cost.c theatre.c ../core/scene.c)
strew_add_test(placements SOURCES ../core/scene.c figurine.c placements.c sets.c tables.c)
