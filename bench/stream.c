// Streaming a recipe's world against asking for it whole, and a long flight under a memory cap.
//
//     bench-stream RECIPE MILLIONS
#include "measure.h"

#include <strew/io.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum { BATCH = 16384, FRAME_BUDGET = 50000, MOST_CALLS = 1 << 16 };

typedef struct whole {
    const strew_world *world;
    strew_cursor *cursor;
    strew_instances batch;
} whole;

static size_t run_whole(void *context) {
    whole *job = context;
    strew_request request = strew_request_default();
    size_t count = 0;
    for (; request.layer < strew_world_describe(job->world).layer_count; request.layer++) {
        count += count_instances(job->cursor, request, &job->batch);
    }
    return count;
}

typedef struct walk {
    const strew_world *world;
    double distance;
    double *call_seconds; // the least that each call has taken, so that the machine's other work does not count
    size_t calls;
    bool *was_idle;
} walk;

// Along the middle of the world's northern half and back along that of its southern, a quarter of a metre a call.
static bool place_on_route(strew_region world, size_t call, strew_xz *place) {
    const double width = (world.max_x - world.min_x) * 0.8;
    const double depth = (world.max_z - world.min_z) / 2;
    const double walked = (double)call / 4;
    *place = (strew_xz){world.min_x + width / 8 + fmin(walked, width) - fmax(walked - width - depth, 0),
                        world.min_z + depth / 2 + fmin(fmax(walked - width, 0), depth)};
    return walked < 2 * width + depth;
}

// From cold: the streamer is made and destroyed within the time.
static size_t run_walk(void *context) {
    walk *job = context;
    const strew_world_info world = strew_world_describe(job->world);
    strew_stream *streams = allocate(world.layer_count, sizeof *streams);
    for (uint32_t layer = 0; layer < world.layer_count; layer++) {
        streams[layer] = strew_stream_default();
        streams[layer].distance = job->distance;
    }
    strew_streamer_def def = strew_streamer_def_default();
    def.world = job->world;
    def.streams = streams;
    strew_error error;
    strew_streamer *streamer;
    must(strew_streamer_create(&def, &streamer, &error), &error);
    size_t count = 0;
    strew_xz player;
    double before = clock_seconds();
    for (job->calls = 0; job->calls < MOST_CALLS && place_on_route(world.region, job->calls, &player); job->calls++) {
        strew_streamer_news news;
        must(strew_streamer_update(streamer, &player, 1, FRAME_BUDGET, &news, &error), &error);
        for (size_t index = 0; index < news.event_count; index++) {
            count += news.events[index].instances.count;
        }
        const double after = clock_seconds();
        double *least = &job->call_seconds[job->calls];
        *least = *least > 0 && *least < after - before ? *least : after - before;
        job->was_idle[job->calls] = news.work == 0;
        before = after;
    }
    strew_streamer_destroy(streamer);
    free(streams);
    return count;
}

static void report_calls(const walk *job) {
    double worst = 0;
    double idle_seconds = 0;
    size_t idle_calls = 0;
    for (size_t call = 0; call < job->calls; call++) {
        worst = fmax(worst, job->call_seconds[call]);
        idle_seconds += job->was_idle[call] ? job->call_seconds[call] : 0;
        idle_calls += job->was_idle[call];
    }
    printf("  %-44s %7.2f ms of %zu\n", "its worst call", worst * 1e3, job->calls);
    printf("  %-44s %7.2f us\n", "a call with no cell to make", idle_seconds / (double)idle_calls * 1e6);
}

static void race_walks(const char *path) {
    strew_recipe_def def = strew_recipe_def_default();
    def.path = path;
    strew_error error;
    strew_recipe *recipe;
    must(strew_recipe_load(&def, &recipe, &error), &error);
    whole all = {.world = strew_recipe_world(recipe), .batch = make_columns(BATCH)};
    must(strew_cursor_create(all.world, &all.cursor, &error), &error);
    walk walks[] = {{.distance = strew_stream_default().distance}, {.distance = 100}};
    for (walk *job = walks; job < walks + COUNT_OF(walks); job++) {
        job->world = all.world;
        job->call_seconds = allocate(MOST_CALLS, sizeof *job->call_seconds);
        job->was_idle = allocate(MOST_CALLS, sizeof *job->was_idle);
    }
    runner runners[] = {{.name = "whole, through a cursor", .run = run_whole, .context = &all},
                        {.name = "streamed to the default distance", .run = run_walk, .context = &walks[0]},
                        {.name = "streamed to 100 m", .run = run_walk, .context = &walks[1]}};
    race("Walking a world, on one thread", runners, COUNT_OF(runners));
    for (size_t index = 0; index < COUNT_OF(walks); index++) {
        const double ratio = runners[0].rate / runners[index + 1].rate;
        printf("  %-44s %7.2f times the cost (at most 1.5: %s)\n", runners[index + 1].name, ratio,
               ratio <= 1.5 ? "met" : "MISSED");
        report_calls(&walks[index]);
    }
    strew_cursor_destroy(all.cursor);
    strew_recipe_destroy(recipe);
}

// Ten to a square metre in noisy patches, with no end to the distance: only the cap limits what is held.
static void fly(double instances) {
    strew_error error;
    strew_ground *ground;
    must(strew_flat_ground_create(0, NULL, &ground, &error), &error);
    strew_mask_def patches = strew_mask_def_default();
    patches.noise.size = 60;
    patches.range = (strew_range){0.1F, 0.5F};
    strew_mask *mask;
    must(strew_mask_create(&patches, &mask, &error), &error);
    strew_world_def level = strew_world_def_default();
    level.ground = ground;
    strew_world *world;
    must(strew_world_create(&level, &world, &error), &error);
    must(strew_world_add_model(world, &(strew_model){.name = "cube", .bounds = {.max = {1, 1, 1}}}, NULL, &error),
         &error);
    const strew_choice choice = strew_choice_default();
    strew_layer_def layer = peers_layer(&choice, 10, strew_band_default());
    layer.masks = (const strew_mask *[]){mask};
    layer.mask_count = 1;
    must(strew_world_add_layer(world, &layer, NULL, &error), &error);
    strew_streamer_def def = strew_streamer_def_default();
    def.world = world;
    def.streams = &(strew_stream){.distance = INFINITY, .thin = 1};

    const double start = clock_seconds();
    strew_streamer *streamer;
    must(strew_streamer_create(&def, &streamer, &error), &error);
    double count = 0;
    size_t memory = 0;
    strew_xz viewer = {0};
    while (count < instances) {
        strew_streamer_news news;
        must(strew_streamer_update(streamer, &viewer, 1, 4 * FRAME_BUDGET, &news, &error), &error);
        for (size_t index = 0; index < news.event_count; index++) {
            count += (double)news.events[index].instances.count;
        }
        memory = news.memory > memory ? news.memory : memory;
        viewer = (strew_xz){viewer.x + 8, viewer.z + 1};
    }
    strew_streamer_destroy(streamer);
    const double taken = clock_seconds() - start;
    struct rusage usage;
    (void)getrusage(RUSAGE_SELF, &usage);
    printf("\nFlying %.0f km over %.0f million instances, under a cap of %zu MiB\n", hypot(viewer.x, viewer.z) / 1e3,
           count / 1e6, def.memory_cap >> 20);
    printf("  %.1f s, %.1f million a second; the processor took %.1f s\n", taken, count / taken / 1e6,
           (double)clock() / CLOCKS_PER_SEC);
    printf("  at most %.1f MiB in the streamer, and %.1f MiB resident\n", (double)memory / (1 << 20),
           (double)usage.ru_maxrss / 1024);
    strew_world_destroy(world);
    strew_mask_destroy(mask);
    strew_ground_destroy(ground);
}

int main(int count, char **arguments) {
    if (count != 3) {
        (void)fprintf(stderr, "Usage: bench-stream RECIPE MILLIONS\n");
        return EXIT_FAILURE;
    }
    fly(strtod(arguments[2], NULL) * 1e6); // first, so that the peak of memory is its own
    race_walks(arguments[1]);
    return EXIT_SUCCESS;
}
