// The lighting that a feed gives a graphics card, read as docs/voxel-layout.md says.
#include "voxel/feed_lighting.h"

#include "base/memory.h"
#include "easel.h"
#include "support/budget.h"

enum { LIGHTS = 200, FIRST_TREE = 44, FIRST_ITEM = 48, ITEM_WORDS = 8 };

typedef struct encoding {
    uint32_t *words;
    size_t room, count;
    strew_error error;
} encoding;

static strew_status encode(const strew_picture_def *def, const strew_allocator *allocator, encoding *into) {
    return strew_lighting_encode(def, (strew_int3){SIDE, 40, 90}, allocator, &into->words, &into->room, &into->count,
                                 &into->error);
}

static float float_at(const uint32_t *word) {
    float number = 0;
    memcpy(&number, word, sizeof number);
    return number;
}

// Each light's red is its number.
static strew_picture_def with_lights(strew_light *lights) {
    for (size_t i = 0; i < LIGHTS; i++) {
        lights[i] = (strew_light){{(float)uniform(0, SIDE), (float)uniform(0, 40), (float)uniform(0, 90)},
                                  {(float)i, 1, 1},
                                  (float)uniform(1, 30)};
    }
    strew_picture_def def = strew_picture_def_default();
    def.lights = lights;
    def.light_count = LIGHTS;
    return def;
}

Test(feed_lighting, is_finite_and_keeps_the_water_within_the_scene) {
    strew_picture_def def = strew_picture_def_default();
    encoding made = {0};
    cr_assert_eq(encode(&def, NULL, &made), STREW_OK);
    cr_assert_eq(made.count, FIRST_ITEM);
    for (size_t at = 0; at < FIRST_TREE; at++) {
        cr_assert(isfinite(float_at(made.words + at)), "word %zu", at);
    }
    cr_assert(float_at(made.words) == 1e9f && made.words[33] == 0);
    def.water.level = INFINITY;
    cr_assert_eq(encode(&def, NULL, &made), STREW_OK);
    cr_assert(float_at(made.words + 32) == SIDE && float_at(made.words + 33) == 40 && float_at(made.words + 34) == 90);
    free(made.words);
}

static void assert_tree(const uint32_t *nodes, uint32_t node_count, float share_of_range) {
    const uint32_t *lights = nodes + (size_t)node_count * ITEM_WORDS;
    bool seen[LIGHTS] = {false};
    size_t start = 0;
    for (size_t number = 0; number < node_count; number++) {
        const uint32_t *node = nodes + number * ITEM_WORDS;
        cr_assert_eq(node[7], nodes[(node[3] - 1) * ITEM_WORDS + 7], "a node ends where its last leaf does");
        for (size_t place = start; place < node[7]; place++) {
            const uint32_t *light = lights + place * ITEM_WORDS;
            const float radius = share_of_range * float_at(light + 3) - 0.001f;
            for (size_t axis = 0; axis < 3; axis++) {
                cr_assert_leq(float_at(node + axis), float_at(light + axis) - radius);
                cr_assert_geq(float_at(node + 4 + axis), float_at(light + axis) + radius);
            }
            seen[(size_t)float_at(light + 4)] = true;
        }
        start = node[3] == number + 1 ? node[7] : start;
    }
    cr_assert(start == LIGHTS && !memchr(seen, false, sizeof seen), "each light is there once");
}

Test(feed_lighting, has_two_trees_whose_boxes_hold_every_light) {
    strew_light lights[LIGHTS];
    const strew_picture_def def = with_lights(lights);
    encoding made = {0};
    cr_assert_eq(encode(&def, NULL, &made), STREW_OK);
    const uint32_t *trees = made.words + FIRST_TREE;
    assert_tree(made.words + FIRST_ITEM + (size_t)trees[0] * ITEM_WORDS, trees[1], 1);
    assert_tree(made.words + FIRST_ITEM + (size_t)trees[2] * ITEM_WORDS, trees[3], 0.3f);
    cr_assert_eq(made.count, FIRST_ITEM + (trees[2] + trees[3] + LIGHTS) * ITEM_WORDS);
    free(made.words);
}

Test(feed_lighting, checks_only_its_own_fields_and_loses_nothing_when_it_fails) {
    budget limit = {.left = -1};
    const strew_allocator allocator = allocator_within(&limit);
    strew_picture_def def = strew_picture_def_default();
    def.width = def.samples = 0;
    def.camera.fov_degrees = def.seconds = NAN;
    def.exposure = 3;
    encoding made = {0};
    cr_assert_eq(encode(&def, &allocator, &made), STREW_OK);

    strew_light lights[LIGHTS];
    def = with_lights(lights);
    def.clouds = 2;
    cr_assert_eq(encode(&def, &allocator, &made), STREW_INVALID);
    cr_assert_not_null(strstr(made.error.message, "clouds"));
    def.clouds = 1;
    int refused = 0;
    for (limit.left = 0; encode(&def, &allocator, &made) != STREW_OK; limit.left = ++refused) {
        cr_assert(made.count == FIRST_ITEM && float_at(made.words + 1) == 3 && limit.live == 1);
    }
    cr_assert(refused > 2 && float_at(made.words + 1) == 1 && limit.live == 1);
    strew_release(&allocator, made.words);
}
