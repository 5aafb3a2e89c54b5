// A host that follows a streamer's news, checks each event against the rules, and knows the truth from a plain cursor.
#ifndef STREW_TESTS_STREAM_HOST_H
#define STREW_TESTS_STREAM_HOST_H

#include "layers/wood.h"
#include "support/meter.h"

enum { MOST_SLOTS = 8192, MOST_LAYERS = 8, MOST_VIEWERS = 4 };

#define PLENTY UINT64_MAX

typedef struct shown {
    bool is_there;
    const char *layer;
    strew_cell_event event;
    uint64_t digest; // of its instances and bounds, when they were reported
} shown;

typedef struct host {
    strew_streamer *streamer;
    strew_streamer_def def;
    strew_stream streams[MOST_LAYERS];
    strew_xz viewers[MOST_VIEWERS];
    size_t viewer_count;

    shown *slots;
    strew_streamer_news news; // the last
    size_t counts[3];         // of each kind of news, and
    uint64_t work;            // the work, since the last `settle` began
    uint64_t digest;          // of all the news so far
} host;

// With one viewer, and the same stream for every layer. It has no streamer until it is started.
host *host_of(const strew_world *world, double distance, double cell_side, strew_xz viewer);
void start(host *game);

// To its own definition, with this world.
void revise(host *game, const strew_world *world);

void follow(host *game);
void update(host *game, uint64_t budget);

// Updates until there is no more to do.
void settle(host *game, uint64_t budget);

size_t event_count(const host *game);
double distance_to(const host *game, strew_region region);

// Every cell is within its layer's distance and slack, and has what a cursor finds there. The nearest cell with
// instances that should be there but is not is so far off, which is infinite if there is none.
double check_cells(const host *game);

void expect_whole(const host *game);

strew_tasks threads(uint32_t count);

#endif
