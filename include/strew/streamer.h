// Keeping the part of a world that is near its viewers, one square cell at a time.
//
//     strew_streamer_update(streamer, &player, 1, budget, &news, &error);
//     for (size_t i = 0; i < news.event_count; i++) { ... }
#ifndef STREW_STREAMER_H
#define STREW_STREAMER_H

#include "world.h"

#define STREW_MAX_VIEWERS 1024

// Metres.
#define STREW_MIN_CELL_SIDE 0.25
#define STREW_MAX_CELL_SIDE 4096.0

// How one layer is streamed.
typedef struct strew_stream {
    double distance;  // metres in plan, 0 for none to infinite: a cell enters when any of it is this near. Default 250
    double cell_side; // metres, rounded to whole ticks. Default 0, for a power of two that suits density and distance
    float thin;       // as in a request. Default 1
} strew_stream;

STREW_API strew_stream strew_stream_default(void);

typedef struct strew_streamer_def {
    const strew_world *world;    // required, and borrowed. The streamer uses its tasks, and its first world's allocator
    const strew_stream *streams; // copied: one for each of its layers. Default null, for the default of each
    float slack;       // a cell stays until it is this share of its layer's distance further off; 0 to 1. Default 0.1
    size_t memory_cap; // bytes, for all that it allocates. Default 256 MiB
} strew_streamer_def;

// One thread uses it at a time.
typedef struct strew_streamer strew_streamer;

STREW_API strew_streamer_def strew_streamer_def_default(void);
STREW_API strew_status strew_streamer_create(const strew_streamer_def *def, strew_streamer **streamer,
                                             strew_error *error);
STREW_API void strew_streamer_destroy(strew_streamer *streamer);

typedef enum strew_cell_event_kind {
    STREW_CELL_ENTERED,
    STREW_CELL_CHANGED, // it has other instances, since the world has changed
    STREW_CELL_LEFT
} strew_cell_event_kind;

// A cell with no instances is never reported: it enters with its first, and leaves with its last.
typedef struct strew_cell_event {
    strew_cell_event_kind kind;
    uint32_t slot;  // a small number that is the cell's from when it enters until it leaves
    uint32_t layer; // in the world that the cell last entered or changed in
    strew_cell cell;
    strew_region region;

    // None for a cell that leaves. They have every column but `reasons`, with the cell's least corner for their origin,
    // and last until the start of the update that reports the cell again.
    strew_instances instances;
    strew_bounds bounds; // from that origin: holds their models whole
} strew_cell_event;

typedef struct strew_streamer_news {
    const strew_cell_event *events; // those that leave, and then the rest, nearest first. Last until the next update
    size_t event_count;
    bool has_more;                       // it stopped early: the budget or the room for events ran out
    bool is_capped;                      // the memory cap keeps the furthest cells out
    uint64_t work;                       // how much of the budget it took
    uint64_t cell_count, instance_count; // that it now holds
    size_t memory;                       // bytes that it now has allocated, which depends on the machine
} strew_streamer_news;

// `budget` is in candidates, with those of the layers that a cell depends on. A call starts no cell that would go past
// it, unless that is its first. The same calls give the same news on any machine and any number of threads.
// Viewers must be finite. A call that fails has no events, and loses nothing.
STREW_API strew_status strew_streamer_update(strew_streamer *streamer, const strew_xz *viewers, size_t viewer_count,
                                             uint64_t budget, strew_streamer_news *news, strew_error *error);

// Goes on with another definition. If that has another world, the two are compared, with layers matched by name, and
// later updates redo only the cells within reach of a difference. The earlier world is not used after this call.
// A failure leaves the streamer as it was.
STREW_API strew_status strew_streamer_revise(strew_streamer *streamer, const strew_streamer_def *def,
                                             strew_error *error);

// For a callback ground, which cannot be compared: redoes the cells within reach of a region whose answers have
// changed.
STREW_API strew_status strew_streamer_touch_ground(strew_streamer *streamer, strew_region region, strew_error *error);

#endif
