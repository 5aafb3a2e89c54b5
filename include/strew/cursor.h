// Asking a world for its instances.
//
//     strew_cursor_start(cursor, &request, &error);
//     while (strew_cursor_next(cursor, &instances)) { ... }
#ifndef STREW_CURSOR_H
#define STREW_CURSOR_H

#include "world.h"

// The most candidates, density x area, that one request may cover.
#define STREW_MAX_CANDIDATES 1.0e10

// A request only selects: what it returns is part of the whole layer, bit for bit.
typedef struct strew_request {
    uint32_t layer;      // default 0
    strew_region region; // cut to the world's. Default: the whole world
    float thin;          // keeps the ranks below it; 0 to 1. Default 1
    bool rejected;       // gives the candidates that were not placed instead, posed as far as is known. Default false
} strew_request;

STREW_API strew_request strew_request_default(void);

// A number of instances that the request cannot exceed, found without scattering. Fails as starting it would.
// For the descendants of a random pattern with no spacing, it holds but for a chance below 1e-30.
STREW_API strew_status strew_request_bound(const strew_world *world, const strew_request *request, uint64_t *bound,
                                           strew_error *error);

// One thread's place in a request, with the working memory for it. Reuse it from one request to the next.
// Destroy it before its world.
typedef struct strew_cursor strew_cursor;

STREW_API strew_status strew_cursor_create(const strew_world *world, strew_cursor **cursor, strew_error *error);
STREW_API void strew_cursor_destroy(strew_cursor *cursor);

// Abandons the request in hand, if any. All the memory that the new one needs is taken here.
STREW_API strew_status strew_cursor_start(strew_cursor *cursor, const strew_request *request, strew_error *error);

// Writes the next batch and returns true, or returns false, with a count of 0, when there are no more.
//
// A batch ends when the columns are full, and wherever the origin has to move to stay within 4096 m of the instances.
// The origin is a multiple of 8192 m, so it is 0 around the middle of the world. The order of instances does not
// depend on the capacity, which must be 1 or more, nor on the threads.
STREW_API bool strew_cursor_next(strew_cursor *cursor, strew_instances *instances);

// What became of the request's candidates; whole once `strew_cursor_next` has returned false.
STREW_API strew_tally strew_cursor_tally(const strew_cursor *cursor);

// How much of the request is done, from 0 to 1.
STREW_API double strew_cursor_progress(const strew_cursor *cursor);

#endif
