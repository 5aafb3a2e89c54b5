// The scenes' data. It comes from whole numbers alone, so it is the same on every machine and in every rounding mode.
#include "golden.h"

#include <string.h>

// Rises and falls in parabolas between -255 and 255, much as a sine does.
static int wave(int at, int half_period) {
    const int phase = at % half_period;
    const int height = 4 * 255 * phase * (half_period - phase) / (half_period * half_period);
    return at / half_period % 2 ? -height : height;
}

static void fill_post(landscape *land, int column, int row) {
    const int post = row * COLUMNS + column;
    const int roughness = (column * 7919 + row * row * 104729) % 61;
    const int relief = 18 * wave(column, 29) + 11 * wave(row + column / 3, 21) + roughness;
    land->heights[post] = (float)relief / 256;

    const uint32_t subnormal_bits = (uint32_t)(relief + 8192) << 8;
    memcpy(&land->tiny[post], &subnormal_bits, sizeof subnormal_bits);

    for (int layer = 0; layer < COVER_LAYERS; layer++) {
        const int paint = (255 + wave(column * (layer + 1) + row * (3 - layer), 37)) / 2;
        land->painted[post * COVER_LAYERS + layer] = (uint8_t)paint;
        land->paint[layer][post] = (float)paint / 256;
    }
    land->classes[post] = (uint8_t)((column / 6 + row / 4 * 2) % 5);
    land->class_samples[post] = land->classes[post];
    land->holes[post] = post % 97 == 0 || (column / 5 == 4 && row / 4 == 5);
}

const landscape *inputs(void) {
    static landscape land;
    static bool filled;
    if (!filled) {
        for (int post = 0; post < POSTS; post++) {
            fill_post(&land, post % COLUMNS, post / COLUMNS);
        }
        filled = true;
    }
    return &land;
}

strew_posts input_posts(void) {
    return (strew_posts){.columns = COLUMNS, .rows = ROWS, .step_x = 1.7, .step_z = 2.3, .heights = inputs()->heights};
}

strew_cover input_cover(void) {
    static strew_cover_rule rules[3];
    for (uint32_t i = 0; i < COUNT_OF(rules); i++) {
        rules[i] = strew_cover_rule_default();
        rules[i].layer = (i + 1) % COVER_LAYERS;
    }
    rules[0].slope_degrees = (strew_band){.min = 45, .max = 90, .fade_below = 17};
    rules[1].altitude = (strew_band){.min = 12, .max = 20, .fade_below = 7, .fade_above = 3};
    rules[1].strength = 0.8f;
    rules[2].noise_size = 23;
    rules[2].noise_range = (strew_range){0.4f, 0.7f};
    rules[2].noise_seed = 5;
    return (strew_cover){.layer_count = COVER_LAYERS, .rules = rules, .rule_count = COUNT_OF(rules)};
}

strew_world_def world_on(const golden_trial *trial, const strew_ground *ground) {
    strew_world_def def = strew_world_def_default();
    def.ground = ground;
    def.isa = trial->isa;
    def.tasks = trial->tasks;
    return def;
}
