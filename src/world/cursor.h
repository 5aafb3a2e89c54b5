// What a job that can be cancelled needs of a cursor.
#ifndef STREW_WORLD_CURSOR_H
#define STREW_WORLD_CURSOR_H

#include <strew/cursor.h>

// As `strew_cursor_next`, but a batch ends after one wave of tiles, and so may be empty. A layer that places little
// could otherwise sift all of its region in one call.
bool strew_cursor_next_soon(strew_cursor *cursor, strew_instances *instances);

#endif
