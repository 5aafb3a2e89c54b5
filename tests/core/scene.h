// What the core's tests share: seeded numbers, small worlds, and their instances as a list. Each test is a process of
// its own, and whatever is made here lasts until it ends.
#ifndef STREW_TESTS_SCENE_H
#define STREW_TESTS_SCENE_H

#include <strew/strew.h>

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define RADIANS(degrees) ((degrees)*M_PI / 180.0)
#define MUST(call)                                                                                                     \
    do {                                                                                                               \
        strew_error error = {0};                                                                                       \
        cr_assert_eq(call, STREW_OK, "%s", error.message);                                                             \
    } while (0)

// The same numbers in every run.
double uniform(double low, double high);
void *zeroed(size_t count, size_t size);

// Holds on to memory, so that it is not reported as a leak.
void *kept(void *thing);

// Far from a mean of `count` x `chance` by chance in fewer than one run of a million.
bool is_likely(double observed, double count, double chance);

typedef struct instance {
    uint64_t id;
    double x, z;
    float y, rank;
    strew_quat rotation;
    strew_vec3 scale;
    uint32_t model;
} instance;

typedef struct list {
    instance *items;
    size_t count;
    strew_tally tally;
} list;

strew_instances columns_for(size_t capacity);
void append_batch(list *to, const strew_instances *batch);
void append_list(list *to, list more);

list collect(const strew_world *world, strew_request request, size_t capacity);
list collect_region(const strew_world *world, strew_region region);
list collect_all(const strew_world *world);

list by_id(list given);
const instance *find_id(list sorted, uint64_t id);
bool is_same(list a, list b);
bool is_subset(list part, list sorted_whole);

// From a height for each post's place.
float *heights_of(double (*height)(double x, double z), uint32_t columns, uint32_t rows, double step);
strew_ground *ground_of(double (*height)(double x, double z), uint32_t posts, double step);
strew_ground *heightfield_of(strew_heightfield_def def);
strew_ground *flat_ground(void);
double bumps(double x, double z);

strew_mask *mask_of(strew_mask_def def);
strew_mask *noise_mask(float size, uint64_t seed);

// Worlds come with 40 models, each a box of 6 m.
strew_world_def world_on(const strew_ground *ground);
strew_layer_def plain_layer(double density);
strew_world *world_with(strew_world_def def, const strew_layer_def *layers, size_t count);
list scatter_layer(const strew_ground *ground, strew_layer_def layer, strew_region region);

// A world and a layer that use every feature, with values drawn afresh at each call.
typedef struct scene {
    strew_world_def world;
    strew_layer_def layer;
} scene;

scene random_scene(strew_pattern pattern);
list scatter_scene(scene given);

typedef struct vector {
    double x, y, z;
} vector;

vector turned(strew_quat rotation, vector v);
double distance(vector a, vector b);

#endif
