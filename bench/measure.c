#include "measure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

// A turn has several passes, since the first finds its data out of the caches and any other processor asleep.
enum { ROUNDS = 5, PASSES = 3 };

void must(strew_status status, const strew_error *error) {
    if (status != STREW_OK) {
        (void)fprintf(stderr, "%s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    must(memory ? STREW_OK : STREW_OUT_OF_MEMORY, &(strew_error){.message = "out of memory"});
    return memory;
}

strew_posts peers_terrain(void) {
    float *heights = allocate((size_t)PEERS_POSTS * PEERS_POSTS, sizeof *heights);
    for (int z = 0; z < PEERS_POSTS; z++) {
        for (int x = 0; x < PEERS_POSTS; x++) {
            heights[z * PEERS_POSTS + x] =
                (float)(40 * sin(0.011 * x) * cos(0.013 * z) + 12 * sin(0.047 * x + 1.3) * sin(0.041 * z) +
                        2.5 * sin(0.19 * x) * cos(0.23 * z + 0.7));
        }
    }
    return (strew_posts){.columns = PEERS_POSTS, .rows = PEERS_POSTS, .step_x = 1, .step_z = 1, .heights = heights};
}

strew_instances make_columns(size_t capacity) {
    return (strew_instances){.capacity = capacity,
                             .positions = allocate(capacity, sizeof(strew_vec3)),
                             .rotations = allocate(capacity, sizeof(strew_quat)),
                             .scales = allocate(capacity, sizeof(strew_vec3)),
                             .models = allocate(capacity, sizeof(uint32_t)),
                             .ids = allocate(capacity, sizeof(uint64_t)),
                             .ranks = allocate(capacity, sizeof(float))};
}

double clock_seconds(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void race(const char *title, runner *runners, size_t count) {
    for (int round = 0; round < ROUNDS; round++) {
        for (runner *next = runners; next < runners + count; next++) {
            for (int pass = 0; pass < PASSES; pass++) {
                const double start = clock_seconds();
                next->instances = next->run(next->context);
                next->rate = fmax(next->rate, (double)next->instances / (clock_seconds() - start) / 1e6);
            }
        }
    }
    printf("\n%s\n", title);
    for (const runner *next = runners; next < runners + count; next++) {
        printf("  %-44s %7.1f million a second (%zu)\n", next->name, next->rate, next->instances);
    }
}

void report(const char *what, double ratio, double target) {
    printf("  %-44s %7.2f times", what, ratio);
    if (target > 0) {
        printf(" (target %g: %s)", target, ratio >= target ? "met" : "MISSED");
    }
    printf("\n");
}

typedef struct world_scatter {
    strew_cursor *cursor;
    strew_instances batch;
} world_scatter;

size_t count_instances(strew_cursor *cursor, strew_request request, strew_instances *batch) {
    strew_error error;
    must(strew_cursor_start(cursor, &request, &error), &error);
    size_t count = 0;
    while (strew_cursor_next(cursor, batch)) {
        count += batch->count;
    }
    return count;
}

size_t run_world(void *context) {
    world_scatter *scatter = context;
    return count_instances(scatter->cursor, strew_request_default(), &scatter->batch);
}

runner world_runner(const char *name, strew_world_def def, const strew_layer_def *layer, strew_instances batch) {
    strew_error error;
    strew_world *world;
    world_scatter *scatter = allocate(1, sizeof *scatter);
    scatter->batch = batch;
    must(strew_world_create(&def, &world, &error), &error);
    must(strew_world_add_model(world, &(strew_model){.name = "cube"}, NULL, &error), &error);
    must(strew_world_add_layer(world, layer, NULL, &error), &error);
    must(strew_cursor_create(world, &scatter->cursor, &error), &error);
    return (runner){.name = name, .run = run_world, .context = scatter};
}

strew_world_def world_on(strew_posts posts) {
    strew_error error;
    strew_ground *ground;
    must(strew_heightfield_create(&(strew_heightfield_def){.posts = posts}, &ground, &error), &error);
    strew_world_def def = strew_world_def_default();
    def.ground = ground;
    return def;
}

strew_layer_def peers_layer(const strew_choice *choice, double density, strew_band altitude) {
    strew_layer_def layer = strew_layer_def_default();
    layer.name = "cubes";
    layer.choices = choice;
    layer.choice_count = 1;
    layer.density = density;
    layer.habitat.slope_degrees.max = 40;
    layer.habitat.altitude = altitude;
    layer.pose.align = 1;
    layer.pose.scale = strew_scale_uniform(0.8F, 1.2F);
    return layer;
}
