// Grass in one call, with no world.
#include <strew/quick.h>

#include <stdio.h>

enum { BLADES = 8000 };

int main(void) {
    strew_ground *ground;
    if (strew_flat_ground_create(0, NULL, &ground, NULL) != STREW_OK) {
        return 1;
    }
    static strew_vec3 positions[BLADES];
    static strew_quat rotations[BLADES];
    strew_instances grass = {.capacity = BLADES, .positions = positions, .rotations = rotations};

    printf("%zu blades\n", strew_scatter_on_surface(ground, (strew_region){-18, -18, 18, 18}, BLADES, 7, &grass, NULL));
    strew_ground_destroy(ground);
    return 0;
}
