// What the benchmarks share: the peers' terrain, reused buffers, and a fair race.
#ifndef STREW_BENCH_MEASURE_H
#define STREW_BENCH_MEASURE_H

#include <strew/strew.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { PEERS_POSTS = 1025 };

// Ends the program on failure.
void must(strew_status status, const strew_error *error);
void *allocate(size_t count, size_t size);

// Posts that are 1 m apart.
strew_posts peers_terrain(void);

// Every column.
strew_instances make_columns(size_t capacity);

// On a clock that only goes forward.
double clock_seconds(void);

// Does the whole job once, and returns how many instances it made.
typedef size_t runner_job(void *context);

typedef struct runner {
    const char *name;
    runner_job *run;
    void *context;
    size_t instances; // written by `race`
    double rate;      // likewise: millions of instances a second, in the fastest pass
} runner;

// The runners take turns, round after round, so that a busy spell on the machine falls on all of them. Prints each.
void race(const char *title, runner *runners, size_t count);

// Prints a ratio, and beside it the least that is aimed for, if that is not 0.
void report(const char *what, double ratio, double target);

// A world on a heightfield, and the layer that the peers place on it.
strew_world_def world_on(strew_posts posts);
strew_layer_def peers_layer(const strew_choice *choice, double density, strew_band altitude);

// Makes all that a request asks for, batch after batch in the same columns.
size_t count_instances(strew_cursor *cursor, strew_request request, strew_instances *batch);

// A runner whose job is `run_world`: the whole of one layer, into a reused batch.
runner world_runner(const char *name, strew_world_def def, const strew_layer_def *layer, strew_instances batch);
size_t run_world(void *context);

#endif
