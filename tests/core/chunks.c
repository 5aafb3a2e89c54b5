#include "chunks.h"

enum { LAYERS = 3 };

terrain plain_terrain(uint32_t posts, uint32_t sub_cells, double density) {
    terrain made = {
        .chunk = {.posts = {posts, posts, 1, 1, .heights = heights_of(bumps, posts, posts, 1)}, .sub_cells = sub_cells},
        .variety = strew_variety_default(),
        .settings = strew_terrain_settings_default()};
    made.variety.density = density;
    return made;
}

static bool sometimes(double chance) {
    return uniform(0, 1) < chance;
}

static strew_band random_band(double low, double high, double fade) {
    const float min = sometimes(0.5) ? -INFINITY : (float)uniform(low, (low + high) / 2);
    const float max = sometimes(0.3) ? INFINITY : (float)uniform((low + high) / 2, high);
    return (strew_band){min, max, sometimes(0.5) ? 0 : (float)uniform(0, fade),
                        sometimes(0.5) ? 0 : (float)uniform(0, fade)};
}

static strew_cover random_cover(void) {
    const size_t count = (size_t)uniform(0, 5);
    strew_cover_rule *rules = zeroed(count, sizeof *rules);
    for (size_t index = 0; index < count; index++) {
        const float edge = (float)uniform(0.2, 0.7);
        rules[index] = (strew_cover_rule){(uint32_t)uniform(0, LAYERS),
                                          sometimes(0.5) ? 1 : (float)uniform(0, 1),
                                          random_band(0, 45, 10),
                                          random_band(-8, 8, 3),
                                          sometimes(0.5) ? 0 : (float)uniform(2, 40),
                                          {edge, edge + 0.05F},
                                          index};
    }
    return (strew_cover){LAYERS, rules, count};
}

static void fill_arrays(strew_chunk *chunk) {
    const uint32_t side = chunk->posts.columns + 2 * chunk->posts.apron;
    const size_t count = (size_t)side * side;
    uint8_t *holes = zeroed(count, 1);
    uint8_t *classes = zeroed(count, 1);
    uint8_t *painted = zeroed(count, LAYERS);
    for (size_t post = 0; post < count; post++) {
        holes[post] = sometimes(0.003);
        classes[post] = (uint8_t)uniform(0, 3);
        for (size_t layer = 0; layer < LAYERS; layer++) {
            painted[post * LAYERS + layer] = post > count / 2 ? (uint8_t)uniform(0, 256)
                                             : layer == 0     ? 255
                                             : layer == 1     ? 0
                                                              : 99;
        }
    }
    chunk->posts.heights = heights_of(bumps, side, side, 1);
    chunk->posts.holes = holes;
    chunk->classes = classes;
    chunk->painted = sometimes(0.7) ? painted : NULL;
}

terrain random_terrain(void) {
    static const int32_t classes[] = {0, 2};
    terrain made = plain_terrain(49, (uint32_t)uniform(1, 10), uniform(0.05, 2));
    made.chunk.posts =
        (strew_posts){49, 49, uniform(0.8, 1.2), uniform(0.8, 1.2), sometimes(0.5), .apron = sometimes(0.5)};
    fill_arrays(&made.chunk);
    made.cover = random_cover();
    made.variety.pattern = sometimes(0.5) ? STREW_PATTERN_GRID : STREW_PATTERN_HALTON;
    made.variety.jitter = uniform(0, 1);
    made.variety.choice.tilt_degrees = 5;
    made.variety.pose.align = 0.7F;
    made.variety.habitat = (strew_habitat){random_band(0, 45, 10),       random_band(-8, 8, 3),
                                           (uint32_t)uniform(0, LAYERS), classes,
                                           sometimes(0.3) ? 2 : 0,       {0.05F, 1}};
    made.settings.seed = (uint64_t)uniform(0, 1e9);
    made.settings.origin = (strew_xz){uniform(-1e6, 1e6), uniform(-100, 100)};
    strew_keep_clear *mask = zeroed(1, sizeof *mask);
    *mask = (strew_keep_clear){zeroed(30, 20), 30, 20};
    const strew_footprint house = {{made.settings.origin.x + 20, made.settings.origin.z + 20}, 5, 3, 30, 1};
    made.keep_clear = strew_keep_clear_fill(mask, &made.chunk, &made.settings, &house, 1);
    return made;
}

size_t scatter_into(const terrain *given, int32_t column, int32_t row, strew_instances *instances) {
    return strew_terrain_scatter(&given->chunk, &given->cover, &given->variety, &given->settings, column, row,
                                 given->keep_clear, instances);
}

list scatter_chunk(const terrain *given) {
    MUST(strew_terrain_check(&given->chunk, &given->cover, &given->variety, &given->settings, given->keep_clear,
                             &error));
    strew_instances batch = columns_for(strew_terrain_candidate_count(&given->chunk, &given->variety) + 1);
    list found = {0};
    const int32_t side = (int32_t)given->chunk.sub_cells;
    for (int32_t cell = 0; cell < side * side; cell++) {
        const size_t count = scatter_into(given, cell % side, cell / side, &batch);
        cr_assert_eq(count, batch.count);
        append_batch(&found, &batch);
    }
    return found;
}
