// The terrain cell call over the peers' terrain, with its shortcuts and without.
#include "measure.h"

enum { GRASS, DIRT, ROCK, SNOW, SAND, LAYERS };

typedef struct terrain_scatter {
    strew_chunk chunk;
    strew_cover cover;
    strew_terrain_settings settings;
    strew_instances batch;
} terrain_scatter;

// One variety grows on each cover layer.
static size_t run_terrain(void *context) {
    terrain_scatter *scatter = context;
    static const char *const names[LAYERS] = {"tufts", "weeds", "stones", "drifts", "shells"};
    strew_variety variety = strew_variety_default();
    variety.density = 4;
    variety.habitat.slope_degrees = (strew_band){0, 45, 0, 10};
    variety.pose.align = 1;
    variety.pose.scale = strew_scale_uniform(0.8F, 1.2F);
    const int32_t side = (int32_t)scatter->chunk.sub_cells;
    size_t count = 0;
    for (int32_t cell = 0; cell < side * side; cell++) {
        for (variety.habitat.cover_layer = 0; variety.habitat.cover_layer < LAYERS; variety.habitat.cover_layer++) {
            variety.name = names[variety.habitat.cover_layer];
            count += strew_terrain_scatter(&scatter->chunk, &scatter->cover, &variety, &scatter->settings, cell % side,
                                           cell / side, NULL, &scatter->batch);
        }
    }
    return count;
}

int main(void) {
    const strew_band any = strew_band_default();
    const strew_cover_rule rules[] = {
        {DIRT, 0.8F, any, any, 60, {0.6F, 0.7F}, 1},
        {ROCK, 1, {40, 90, 6, 0}, any, 0, {0, 1}, 0},
        {SNOW, 1, {0, 35, 0, 10}, {32, 1000, 5, 0}, 0, {0, 1}, 0},
        {SAND, 1, any, {-1000, -32, 0, 3}, 0, {0, 1}, 0},
    };
    terrain_scatter with = {.chunk = {.posts = peers_terrain(), .sub_cells = 64},
                            .cover = {LAYERS, rules, COUNT_OF(rules)},
                            .settings = strew_terrain_settings_default(),
                            .batch = make_columns(1024)};
    terrain_scatter without = with;
    without.settings.shortcuts = false;
    runner runners[] = {{.name = "without shortcuts", .run = run_terrain, .context = &without},
                        {.name = "with shortcuts", .run = run_terrain, .context = &with}};
    race("Terrain cells of 16 m: five varieties, four cover rules", runners, COUNT_OF(runners));
    report("the shortcuts' gain", runners[1].rate / runners[0].rate, 0);
    return 0;
}
