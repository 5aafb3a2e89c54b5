// What the parts of the golden test share. It uses only the core and libc, so that it runs wherever the core does.
#ifndef STREW_TESTS_GOLDEN_H
#define STREW_TESTS_GOLDEN_H

#include <strew/strew.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { MAX_SCENES = 256 };

typedef struct result {
    const char *name;
    uint64_t hash;
} result;

// One play of all the scenes: the choices that must not matter, and what came out.
typedef struct golden_trial {
    strew_isa isa;
    strew_tasks tasks;
    uint64_t hash;      // of the scene in hand
    uint64_t pack_hash; // of the packs of all worlds so far
    bool loads_packs;
    result results[MAX_SCENES];
    size_t result_count;
} golden_trial;

// Each plays its scenes in turn. A scene shows one feature of the core: it adds what it makes to the trial's hash,
// and then ends.
void play_world_scenes(golden_trial *trial);
void play_ground_scenes(golden_trial *trial);
void play_layer_scenes(golden_trial *trial);
void play_edit_scenes(golden_trial *trial);
void play_terrain_scenes(golden_trial *trial);
void play_quick_scenes(golden_trial *trial);
void play_curve_scenes(golden_trial *trial);
void play_source_scenes(golden_trial *trial);
void play_solid_scenes(golden_trial *trial);
void play_shape_scenes(golden_trial *trial);
void play_row_scenes(golden_trial *trial);
void play_set_scenes(golden_trial *trial);
void play_group_scenes(golden_trial *trial);
void play_stage_scenes(golden_trial *trial);
void play_feed_scenes(golden_trial *trial);
void play_placement_scenes(golden_trial *trial);
void play_picture_scenes(golden_trial *trial);
void play_ray_scenes(golden_trial *trial);
void play_diorama_scenes(golden_trial *trial);
void play_stream_scenes(golden_trial *trial);

// ---- layer_scenes.c

// Adds the whole of a layer, or its rejected candidates, to the hash.
void play_layer(golden_trial *trial, strew_cursor *cursor, uint32_t layer, bool rejected);

// ---- set_scenes.c

// Adds its records and its bounds to the hash.
void digest_set(golden_trial *trial, const strew_instance_set *set);

// ---- packs.c

// Adds a world's pack to the hash of packs. Where the trial loads them, it must give the same instances in the region.
void play_pack(golden_trial *trial, const strew_world *world, strew_region region);

// ---- main.c

// Records the hash under the scene's name, and starts the next.
void end_scene(golden_trial *trial, const char *name);

// ---- digest.c

// Fail the test unless all is well.
extern strew_error last_error;
void check(strew_status status);
void require(bool condition, const char *claim);

void digest_integer(uint64_t *hash, uint64_t value);
void digest_floats(uint64_t *hash, const float *values, size_t count);
void digest_double(uint64_t *hash, double value);
void digest_vector(uint64_t *hash, strew_vec3 vector);

// Every column of every instance, in world space, so that it does not matter where batches end.
void digest_instances(uint64_t *hash, const strew_instances *instances);

// Room for every column. The capacity is no multiple of any vector's width.
enum { BATCH_CAPACITY = 1021 };

typedef struct batch_room {
    uint64_t ids[BATCH_CAPACITY];
    strew_vec3 positions[BATCH_CAPACITY], scales[BATCH_CAPACITY];
    strew_quat rotations[BATCH_CAPACITY];
    uint32_t models[BATCH_CAPACITY];
    float ranks[BATCH_CAPACITY];
} batch_room;

strew_instances batch_columns(batch_room *batch);

// ---- inputs.c

enum { COLUMNS = 67, ROWS = 51, POSTS = COLUMNS * ROWS, COVER_LAYERS = 3 };

// The data that scenes start from, with a value at each post.
typedef struct landscape {
    float heights[POSTS];             // within 40 m of 0, with slopes from level to over 50 degrees
    float tiny[POSTS];                // subnormal numbers, which flush-to-zero would turn into 0
    float paint[COVER_LAYERS][POSTS]; // 0 to 1
    float class_samples[POSTS];       // 0 to 4
    uint8_t painted[POSTS * COVER_LAYERS], classes[POSTS], holes[POSTS];
} landscape;

const landscape *inputs(void);

// The landscape's heights, with a different step on each axis.
strew_posts input_posts(void);

// Rules that use strength, both bands and noise.
strew_cover input_cover(void);

// With the trial's instruction set and threads.
strew_world_def world_on(const golden_trial *trial, const strew_ground *ground);

#endif
