// What a feed sends for the wood, and for a crowd in it. Its arguments are the resolutions, in voxels per metre.
#include "measure.h"
#include "wood.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOVERS = 1000, POSES = 8, FRAMES = 120, PASSES = 5, MOST_BYTES = 128000 };

typedef struct crowd {
    strew_voxel_scene *scene;
    strew_voxel_feed *feed;
    int per_metre;
    strew_pcg32 random;
    strew_voxel_model poses[POSES];
    strew_voxel_placement movers[MOVERS];
} crowd;

static strew_voxel_feed *feed_of(const strew_voxel_scene *scene) {
    strew_voxel_feed *feed = NULL;
    strew_error error;
    must(strew_voxel_feed_create(scene, &feed, &error), &error);
    return feed;
}

// Lowers `*fastest` to the seconds that it takes.
static strew_voxel_update next_of(strew_voxel_feed *feed, double *fastest) {
    strew_voxel_update update;
    strew_error error;
    const double start = clock_seconds();
    must(strew_voxel_feed_next(feed, NULL, &update, &error), &error);
    *fastest = fmin(*fastest, clock_seconds() - start);
    return update;
}

// The plain copy goes into new memory too.
static void measure_first(const strew_voxel_scene *scene) {
    double fed = HUGE_VAL;
    double copied = HUGE_VAL;
    size_t bytes = 0;
    for (int pass = 0; pass < PASSES; pass++) {
        strew_voxel_feed *feed = feed_of(scene);
        const strew_voxel_update update = next_of(feed, &fed);
        bytes = update.word_count * sizeof *update.words;
        const double start = clock_seconds();
        void *copy = memcpy(allocate(bytes, 1), update.words, bytes);
        copied = fmin(copied, clock_seconds() - start);
        free(copy);
        strew_voxel_feed_destroy(feed);
    }
    printf("  The first update has %.1f MB, and takes %.1f ms\n", (double)bytes / 1e6, fed * 1e3);
    report("its rate / memcpy's", copied / fed, 0);
}

static void measure_edit(const crowd *people) {
    double edited = HUGE_VAL;
    double idle = HUGE_VAL;
    size_t words = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        strew_error error;
        must(strew_voxel_scene_fill(people->scene, (strew_voxel_box){.max = {1, 1, 1}}, frame % 2 ? 2 : 3, &error),
             &error);
        words = next_of(people->feed, &edited).word_count;
        next_of(people->feed, &idle);
    }
    printf("  One voxel takes %zu bytes and %.2f microseconds, and no change %.2f\n", words * 4, edited * 1e6,
           idle * 1e6);
}

// Each is a box the size of the built-in walker, which is longer the wider its stride.
static void add_poses(crowd *people) {
    const double metre = people->per_metre;
    for (int pose = 0; pose < POSES; pose++) {
        const strew_int3 size = {(int32_t)((0.45 + 0.05 * pose) * metre), (int32_t)(1.74 * metre),
                                 (int32_t)(0.69 * metre)};
        const size_t count = (size_t)size.x * (size_t)size.y * (size_t)size.z;
        uint8_t *values = memset(allocate(count, 1), 2, count);
        const strew_voxel_model_def def = {.size = size, .dense = values};
        strew_error error;
        must(strew_voxel_scene_add_model(people->scene, &def, &people->poses[pose], &error), &error);
        free(values);
    }
}

// Into a square of `side` metres.
static void teleport(crowd *people, double side) {
    for (size_t index = 0; index < MOVERS; index++) {
        strew_voxel_placement *mover = &people->movers[index];
        *mover = strew_voxel_placement_default();
        mover->position.x = (float)((5 + side * strew_pcg32_unit(&people->random)) * people->per_metre);
        mover->position.z = (float)((5 + side * strew_pcg32_unit(&people->random)) * people->per_metre);
        mover->yaw_degrees = (float)(360 * strew_pcg32_unit(&people->random));
    }
}

// At 1.4 metres a second and 60 frames a second. Each turns, follows the ground and changes its pose in every frame.
static void walk(crowd *people, size_t frame) {
    const double metre = people->per_metre;
    for (size_t index = 0; index < MOVERS; index++) {
        strew_voxel_placement *mover = &people->movers[index];
        mover->yaw_degrees += 0.5F;
        mover->position.x += (float)(cos((double)mover->yaw_degrees * M_PI / 180) * 1.4 / 60 * metre);
        mover->position.z -= (float)(sin((double)mover->yaw_degrees * M_PI / 180) * 1.4 / 60 * metre);
        mover->position.y =
            (float)(wood_ground((double)mover->position.x / metre, (double)mover->position.z / metre) * metre);
        mover->model = people->poses[(index + frame) % POSES];
    }
}

// The peer sends the whole dynamic set: its records, its lists and its table.
static void measure_frames(crowd *people, const char *name, double side, bool teleports) {
    double fed = HUGE_VAL;
    double baked = HUGE_VAL;
    size_t most = 0;
    strew_error error;
    must(strew_voxel_scene_set_dynamic(people->scene, NULL, 0, &error), &error);
    const size_t scenery = strew_voxel_scene_describe(people->scene).table_bytes;
    for (size_t frame = 0; frame <= FRAMES; frame++) {
        if (frame == 0 || teleports) {
            teleport(people, side);
        }
        walk(people, frame);
        const double start = clock_seconds();
        must(strew_voxel_scene_set_dynamic(people->scene, people->movers, MOVERS, &error), &error);
        baked = fmin(baked, clock_seconds() - start);
        const size_t bytes = next_of(people->feed, &fed).word_count * sizeof(uint32_t);
        most = frame > 0 && bytes > most ? bytes : most;
    }
    const size_t whole = strew_voxel_scene_describe(people->scene).table_bytes - scenery + (size_t)MOVERS * 80;
    printf("  %-22s up to %6zu bytes (the whole set: %7zu), in %3.0f microseconds after a bake of %.0f", name, most,
           whole, fed * 1e6, baked * 1e6);
    printf("%s\n", teleports ? "" : most <= MOST_BYTES ? " (at most 128,000: met)" : " (at most 128,000: MISSED)");
}

int main(int count, char **arguments) {
    for (int index = 1; index < count; index++) {
        const int per_metre = (int)strtol(arguments[index], NULL, 10);
        printf("\nFeeding the wood at %d voxels per metre, and %d movers\n", per_metre, MOVERS);
        wood *made = wood_make(per_metre);
        measure_first(made->scene);
        crowd *people = allocate(1, sizeof *people);
        *people = (crowd){.scene = made->scene, .feed = feed_of(made->scene), .per_metre = per_metre};
        people->random = strew_pcg32_from_seed(1);
        add_poses(people);
        measure_edit(people);
        measure_frames(people, "Walking, in 50 x 50 m:", 50, false);
        measure_frames(people, "Walking, in 15 x 15 m:", 15, false);
        measure_frames(people, "All teleported:", 50, true);
        strew_voxel_feed_destroy(people->feed);
        free(people);
        wood_destroy(made);
    }
    return 0;
}
