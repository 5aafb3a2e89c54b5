// Grass for an engine that owns its terrain: strew borrows a chunk's posts, and fills one sub-cell at a time.
#include <strew/terrain.h>

#include <stdio.h>
#include <stdlib.h>

enum { POSTS = 33, SUB_CELLS = 4, CAPACITY = 256 };
enum { MEADOW, ROCK, COVER_LAYERS };

// The engine's chunk: 32 m, whose western half is level, and whose eastern half climbs ever more steeply.
static strew_chunk load_chunk(void) {
    static float heights[POSTS * POSTS];
    for (int post = 0; post < POSTS * POSTS; post++) {
        const float east = (float)(post % POSTS) - 16;
        heights[post] = east > 0 ? east * east / 30 : 0;
    }
    return (strew_chunk){
        .posts = {.columns = POSTS, .rows = POSTS, .step_x = 1, .step_z = 1, .heights = heights},
        .sub_cells = SUB_CELLS,
    };
}

int main(void) {
    const strew_chunk chunk = load_chunk();
    strew_terrain_settings settings = strew_terrain_settings_default();
    settings.origin = (strew_xz){640, -320};

    // Nothing is painted, so all is meadow, until this rule turns it to rock between 25 and 40 degrees.
    strew_cover_rule cliffs = strew_cover_rule_default();
    cliffs.layer = ROCK;
    cliffs.slope_degrees = (strew_band){.min = 40, .max = 90, .fade_below = 15};
    const strew_cover cover = {.layer_count = COVER_LAYERS, .rules = &cliffs, .rule_count = 1};

    strew_variety grass = strew_variety_default();
    grass.name = "grass";
    grass.density = 4;
    grass.habitat.cover_layer = MEADOW;
    grass.pose.align = 1;

    // No grass grows through the hut.
    static uint8_t texels[64 * 64];
    strew_keep_clear mask = {.texels = texels, .columns = 64, .rows = 64};
    const strew_footprint hut = {.position = {646, -308}, .half_x = 3, .half_z = 2, .yaw_degrees = 30};
    const strew_keep_clear *keep_clear = strew_keep_clear_fill(&mask, &chunk, &settings, &hut, 1);

    // A scatter of bad input only writes nothing, so ask once whether anything is wrong.
    strew_error error;
    if (strew_terrain_check(&chunk, &cover, &grass, &settings, keep_clear, &error) != STREW_OK) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }

    // Each call could be a job on any thread, writing straight into a buffer for the GPU.
    strew_vec3 positions[CAPACITY];
    strew_quat rotations[CAPACITY];
    strew_instances tufts = {.capacity = CAPACITY, .positions = positions, .rotations = rotations};
    printf("Tufts in each sub-cell, of %zu candidates:\n", strew_terrain_candidate_count(&chunk, &grass));
    for (int row = 0; row < SUB_CELLS; row++) {
        for (int column = 0; column < SUB_CELLS; column++) {
            printf("%5zu", strew_terrain_scatter(&chunk, &cover, &grass, &settings, column, row, keep_clear, &tufts));
        }
        printf("\n");
    }
    return EXIT_SUCCESS;
}
