// Undo and redo, for any editor. A scene keeps one, and a host may put operations of its own among the scene's.
#ifndef STREW_HISTORY_H
#define STREW_HISTORY_H

#include "host.h"

// One operation, however much it touched.
typedef struct strew_operation {
    const char *name; // copied, for menus
    void *user;
    size_t size; // bytes that `user` holds, which count toward the history's limit

    // Changes places with what it replaced: one call undoes it, and the next does it again. A failure changes nothing.
    strew_status (*swap)(void *user, strew_error *error);
    void (*release)(void *user); // may be null
    bool stands_alone;           // no other operation rests on it, so it may be dropped. Default false
} strew_operation;

typedef struct strew_history strew_history;

// Past `most_bytes`, the oldest operations are forgotten, but never the latest. `allocator` may be null.
STREW_API strew_status strew_history_create(size_t most_bytes, const strew_allocator *allocator,
                                            strew_history **history, strew_error *error);
STREW_API void strew_history_destroy(strew_history *history);

// Takes effect with the next operation.
STREW_API void strew_history_set_limit(strew_history *history, size_t most_bytes);

// Does the operation, by its first swap, and forgets those that were undone. On failure it is released.
STREW_API strew_status strew_history_do(strew_history *history, const strew_operation *operation, strew_error *error);

// With nothing to undo or redo, these are STREW_INVALID.
STREW_API strew_status strew_history_undo(strew_history *history, strew_error *error);
STREW_API strew_status strew_history_redo(strew_history *history, strew_error *error);

// Forgets the next undo, or the next redo, without a swap: for one that no longer applies. It must stand alone, which
// none of a scene's own does.
STREW_API strew_status strew_history_drop(strew_history *history, bool is_redo, strew_error *error);

STREW_API void strew_history_clear(strew_history *history);

typedef struct strew_history_info {
    size_t undo_count, redo_count;
    const char *undo_name, *redo_name; // of the next of each, or null. They last until the history changes
} strew_history_info;

STREW_API strew_history_info strew_history_describe(const strew_history *history);

#endif
