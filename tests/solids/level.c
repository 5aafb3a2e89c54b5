// A real game level.
#include "meshes.h"
#include "support/files.h"

#include <strew/io/mesh_file.h>

static bool has_any_near(list found, strew_vector point) {
    for (size_t at = 0; at < found.count; at++) {
        if (strew_vector_square(strew_vector_subtract(position_of(&found.items[at]), point)) < 1.2 * 1.2) {
            return true;
        }
    }
    return false;
}

Test(level, has_rubble_on_every_floor_in_any_tiling) {
    strew_mesh *mesh;
    MUST(strew_mesh_read(data_path("models/levels/nav_test.obj"), NULL, &mesh, &error));
    const strew_ground *ground = ground_from(mesh);
    strew_layer_def layer = surface_layer(0, 0.7F);
    layer.faces = (strew_faces){.slope_degrees = {0, 40}, .headroom = 1.5F};
    const strew_world *world = world_with(world_on(ground), &layer, 1);
    check_tiling(world, 16, false);
    check_tiling(world, 7, false);

    const list rubble = collect_all(world);
    size_t sheltered = 0;
    for (const instance *it = rubble.items; it != rubble.items + rubble.count; it++) {
        strew_surface top;
        cr_assert(strew_ground_sample(ground, it->x, it->z, &top));
        cr_assert(fabsf(top.height - it->y) < 0.01F || top.height - it->y > 1.49F);
        sheltered += top.height - it->y > 1;
    }
    cr_assert_gt(sheltered, 100);

    // Every large floor has rubble near its middle, unless it lacks the headroom.
    layer.spacing = 0;
    layer.density = 10;
    const list cramped = collect_rejected(world_with(world_on(ground), &layer, 1));
    size_t floors = 0;
    for (size_t triangle = 0; triangle < mesh->index_count / 3; triangle++) {
        const strew_facet facet = facet_of(mesh, triangle);
        const strew_vector facing = strew_facet_facing(&facet);
        if (facing.y > 4 && facing.y * facing.y > 0.9 * strew_vector_square(facing)) {
            const strew_vector sum =
                strew_vector_add(strew_vector_add(facet.corners[0], facet.corners[1]), facet.corners[2]);
            const strew_vector middle = strew_vector_scale(sum, 1.0 / 3);
            cr_assert(has_any_near(rubble, middle) || has_any_near(cramped, middle), "triangle %zu", triangle);
            floors++;
        }
    }
    cr_assert_gt(floors, 100);
    strew_mesh_destroy(mesh);
}
