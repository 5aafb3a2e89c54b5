#include "scene.h"

#include "support/files.h"

#include <stdlib.h>

enum { MODELS = 40 };

double uniform(double low, double high) {
    static unsigned short state[3] = {1, 2, 3};
    return low + erand48(state) * (high - low);
}

// Keeps what a test has made within reach, so that it does not count as a leak.
void *kept(void *thing) {
    static void **things;
    static size_t count;
    cr_assert_not_null(thing);
    void **grown = realloc(things, (count + 1) * sizeof *things);
    cr_assert_not_null(grown);
    things = grown;
    return things[count++] = thing;
}

void *zeroed(size_t count, size_t size) {
    return kept(calloc(count + 1, size));
}

bool is_likely(double observed, double count, double chance) {
    return fabs(observed - count * chance) <= 5.0 * sqrt(count * chance * (1.0 - chance)) + 1.0;
}

strew_instances columns_for(size_t capacity) {
    return (strew_instances){.capacity = capacity,
                             .positions = kept(malloc(capacity * sizeof(strew_vec3))),
                             .rotations = kept(malloc(capacity * sizeof(strew_quat))),
                             .scales = kept(malloc(capacity * sizeof(strew_vec3))),
                             .models = kept(malloc(capacity * sizeof(uint32_t))),
                             .ids = kept(malloc(capacity * sizeof(uint64_t))),
                             .ranks = kept(malloc(capacity * sizeof(float)))};
}

// A list has room for the next power of two.
static void append(list *to, instance item) {
    if ((to->count & (to->count - 1)) == 0) {
        instance *grown = zeroed(2 * to->count, sizeof item);
        if (to->count) {
            memcpy(grown, to->items, to->count * sizeof item);
        }
        to->items = grown;
    }
    to->items[to->count++] = item;
}

void append_batch(list *to, const strew_instances *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        const strew_vec3 at = batch->positions[i];
        append(to, (instance){batch->ids[i], batch->origin.x + at.x, batch->origin.z + at.z, at.y, batch->ranks[i],
                              batch->rotations[i], batch->scales[i], batch->models[i]});
    }
}

void append_list(list *to, list more) {
    for (size_t i = 0; i < more.count; i++) {
        append(to, more.items[i]);
    }
}

list collect(const strew_world *world, strew_request request, size_t capacity) {
    strew_cursor *cursor;
    MUST(strew_cursor_create(world, &cursor, &error));
    MUST(strew_cursor_start(cursor, &request, &error));
    list found = {.items = zeroed(1, sizeof(instance))};
    for (strew_instances batch = columns_for(capacity); strew_cursor_next(cursor, &batch);) {
        append_batch(&found, &batch);
    }
    found.tally = strew_cursor_tally(cursor);
    strew_cursor_destroy(cursor);
    return found;
}

list collect_region(const strew_world *world, strew_region region) {
    return collect(world, (strew_request){.region = region, .thin = 1.0F}, 300);
}

list collect_all(const strew_world *world) {
    return collect(world, strew_request_default(), 3000);
}

static int compare_ids(const void *a, const void *b) {
    const uint64_t first = ((const instance *)a)->id;
    const uint64_t second = ((const instance *)b)->id;
    return (first > second) - (first < second);
}

list by_id(list given) {
    if (given.count) {
        qsort(given.items, given.count, sizeof(instance), compare_ids);
    }
    return given;
}

const instance *find_id(list sorted, uint64_t id) {
    return sorted.count ? bsearch(&(instance){.id = id}, sorted.items, sorted.count, sizeof(instance), compare_ids)
                        : NULL;
}

static bool has_same_bits(const void *a, const void *b, size_t size) {
    return size == 0 || memcmp(a, b, size) == 0;
}

bool is_same(list a, list b) {
    return a.count == b.count && has_same_bits(a.items, b.items, a.count * sizeof(instance));
}

bool is_subset(list part, list sorted_whole) {
    for (size_t i = 0; i < part.count; i++) {
        const instance *found = find_id(sorted_whole, part.items[i].id);
        if (!found || !has_same_bits(found, &part.items[i], sizeof(instance))) {
            return false;
        }
    }
    return true;
}

float *heights_of(double (*height)(double x, double z), uint32_t columns, uint32_t rows, double step) {
    float *heights = zeroed((size_t)columns * rows, sizeof(float));
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            heights[row * columns + column] = (float)height(column * step, row * step);
        }
    }
    return heights;
}

strew_ground *heightfield_of(strew_heightfield_def def) {
    strew_ground *ground;
    MUST(strew_heightfield_create(&def, &ground, &error));
    return kept(ground);
}

strew_ground *ground_of(double (*height)(double x, double z), uint32_t posts, double step) {
    return heightfield_of((strew_heightfield_def){
        .posts = {posts, posts, step, step, .heights = heights_of(height, posts, posts, step)}});
}

strew_ground *flat_ground(void) {
    strew_ground *ground;
    MUST(strew_flat_ground_create(0.0F, NULL, &ground, &error));
    return kept(ground);
}

double bumps(double x, double z) {
    return 8.0 * sin(x * 0.09) * cos(z * 0.07) + 0.8 * sin(x * 0.5 + z * 0.4);
}

strew_mask *mask_of(strew_mask_def def) {
    strew_mask *mask;
    MUST(strew_mask_create(&def, &mask, &error));
    return kept(mask);
}

strew_mask *noise_mask(float size, uint64_t seed) {
    strew_mask_def def = strew_mask_def_default();
    def.noise = (strew_noise){size, 2, seed};
    def.range = (strew_range){0.1F, 0.6F};
    return mask_of(def);
}

strew_world_def world_on(const strew_ground *ground) {
    strew_world_def def = strew_world_def_default();
    def.ground = ground;
    return def;
}

strew_layer_def plain_layer(double density) {
    strew_choice *choice = zeroed(1, sizeof *choice);
    *choice = strew_choice_default();
    strew_layer_def def = strew_layer_def_default();
    def.name = "trees";
    def.choices = choice;
    def.choice_count = 1;
    def.density = density;
    return def;
}

strew_world *world_with(strew_world_def def, const strew_layer_def *layers, size_t count) {
    strew_world *world;
    MUST(strew_world_create(&def, &world, &error));
    for (int index = 0; index < MODELS; index++) {
        const strew_model model = {.name = text_of("model %d", index), .bounds = {{-3, 0, -3}, {3, 6, 3}}};
        MUST(strew_world_add_model(world, &model, NULL, &error));
    }
    for (size_t index = 0; index < count; index++) {
        MUST(strew_world_add_layer(world, &layers[index], NULL, &error));
    }
    return kept(world);
}

list scatter_layer(const strew_ground *ground, strew_layer_def layer, strew_region region) {
    return collect_region(world_with(world_on(ground), &layer, 1), region);
}

static float between(double low, double high) {
    return (float)uniform(low, high);
}

static strew_mask *random_image(strew_region over, double least, double most, bool whole_numbers) {
    enum { SIDE = 9 };
    float samples[SIDE * SIDE];
    for (size_t index = 0; index < COUNT_OF(samples); index++) {
        samples[index] = whole_numbers ? floorf(between(least, most)) : between(least, most);
    }
    strew_mask_def def = strew_mask_def_default();
    def.image = (strew_image){samples,
                              SIDE,
                              SIDE,
                              {over.min_x, over.min_z},
                              (over.max_x - over.min_x) / (SIDE - 1),
                              (over.max_z - over.min_z) / (SIDE - 1)};
    return mask_of(def);
}

// About 80 m across, with holes. It lies on the world's origin, on a corner between four origins, or far away.
static strew_ground *random_ground(void) {
    enum { POSTS = 65 };
    static const double middles[] = {0.0, 4096.0, -5.0e6};
    static size_t turn;
    const double middle = middles[turn++ % COUNT_OF(middles)];
    float *heights = heights_of(bumps, POSTS, POSTS, 1.3);
    for (int hole = 0; hole < 20; hole++) {
        heights[(size_t)uniform(0, POSTS * POSTS)] = NAN;
    }
    return heightfield_of((strew_heightfield_def){
        .posts = {POSTS, POSTS, uniform(1.1, 1.4), uniform(1.1, 1.4), (strew_diagonal)(turn % 2), .heights = heights},
        .origin.x = middle - uniform(20, 50),
        .origin.z = middle - uniform(20, 50)});
}

static void add_random_choices(strew_layer_def *layer) {
    layer->choice_count = (size_t)uniform(1, 14);
    strew_choice *choices = zeroed(layer->choice_count, sizeof *choices);
    for (uint32_t index = 0; index < layer->choice_count; index++) {
        choices[index] = (strew_choice){index,
                                        between(0.1, 3),
                                        strew_scale_uniform(between(0.5, 1), between(1, 2)),
                                        between(0, 20),
                                        {between(0, 90), 0, between(0, 10)}};
        choices[index].scale.per_axis = index % 2;
    }
    layer->choices = choices;
}

scene random_scene(strew_pattern pattern) {
    scene made = {world_on(random_ground()), plain_layer(uniform(0.5, 3))};
    const strew_region region = strew_ground_describe(made.world.ground).region;
    strew_cover_rule *rule = zeroed(1, sizeof *rule);
    *rule = (strew_cover_rule){1, 0.7F, {20, 90, 8, 0}, {-2, 100, 3, 0}, between(3, 20), {0.2F, 0.7F}, 5};
    const strew_mask **masks = zeroed(4, sizeof(const strew_mask *));
    masks[0] = random_image(region, 0.5, 1.5, false);
    masks[2] = random_image(region, 0.3, 2.0, false);
    masks[3] = noise_mask(between(2, 30), 7);
    made.world.seed = (uint64_t)uniform(0, 1e15);
    made.world.cover = (strew_cover){2, rule, 1};
    made.world.painted = masks;
    made.world.class_map = random_image(region, 0, 5, true);

    static const int32_t classes[] = {0, 1, 3, 4};
    strew_layer_def *layer = &made.layer;
    add_random_choices(layer);
    layer->pattern = pattern;
    layer->grid = (strew_grid){.angle_degrees = uniform(-180, 180), .jitter = uniform(0, 0.5)};
    layer->habitat = (strew_habitat){{2, between(25, 35), 0, 6}, {between(-7, -4), 7, 2, 0}, 0, classes, 4, {0.3F, 1}};
    layer->masks = masks + 2;
    layer->mask_count = 2;
    layer->pose = (strew_pose){strew_scale_uniform(0.8F, 1.2F), {-40, 400}, between(0, 1), between(-1, 1)};
    layer->footprint = between(0.1, 0.3);
    return made;
}

list scatter_scene(scene given) {
    return collect_all(world_with(given.world, &given.layer, 1));
}

// By the rotation's matrix.
vector turned(strew_quat rotation, vector v) {
    const double x = rotation.x;
    const double y = rotation.y;
    const double z = rotation.z;
    const double w = rotation.w;
    return (vector){(1 - 2 * (y * y + z * z)) * v.x + 2 * (x * y - z * w) * v.y + 2 * (x * z + y * w) * v.z,
                    2 * (x * y + z * w) * v.x + (1 - 2 * (x * x + z * z)) * v.y + 2 * (y * z - x * w) * v.z,
                    2 * (x * z - y * w) * v.x + 2 * (y * z + x * w) * v.y + (1 - 2 * (x * x + y * y)) * v.z};
}

double distance(vector a, vector b) {
    return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z);
}
