// A list of operations, of which the first so many are done and the rest undone.
#include <strew/history.h>

#include "base/check.h"
#include "base/memory.h"

#include <assert.h>

struct strew_history {
    strew_allocator allocator;
    size_t most_bytes, bytes;
    strew_operation *operations; // each owns its name. Those before `first` have been forgotten
    size_t first, done, end, capacity;
};

strew_status strew_history_create(size_t most_bytes, const strew_allocator *allocator, strew_history **history,
                                  strew_error *error) {
    assert(history);
    *history = strew_allocate(allocator, 1, sizeof **history);
    if (!*history) {
        return strew_out_of_memory(error);
    }
    **history = (strew_history){.allocator = strew_allocator_or_default(allocator), .most_bytes = most_bytes};
    return STREW_OK;
}

void strew_history_destroy(strew_history *history) {
    if (history) {
        strew_history_clear(history);
        strew_release(&history->allocator, history->operations);
        strew_release(&history->allocator, history);
    }
}

void strew_history_set_limit(strew_history *history, size_t most_bytes) {
    assert(history);
    history->most_bytes = most_bytes;
}

static void release(const strew_history *history, const strew_operation *operation) {
    if (operation->release) {
        operation->release(operation->user);
    }
    strew_release(&history->allocator, operation->name);
}

// The newest goes first, since it may refer to what an older one holds.
static void forget_from(strew_history *history, size_t index) {
    while (history->end > index) {
        const strew_operation *operation = &history->operations[--history->end];
        history->bytes -= operation->size;
        release(history, operation);
    }
}

// Forgotten operations leave a gap at the front, which is closed once it is half of the array.
static bool make_room(strew_history *history) {
    assert(history->operations || history->end == 0);
    if (history->first > 0 && history->first >= history->end / 2) {
        history->end -= history->first;
        history->done -= history->first;
        memmove(history->operations, history->operations + history->first, history->end * sizeof(strew_operation));
        history->first = 0;
    }
    strew_operation *grown = strew_grow(&history->allocator, history->operations, history->end, &history->capacity,
                                        history->done + 1, sizeof *grown);
    if (grown) {
        history->operations = grown;
    }
    return grown != NULL;
}

strew_status strew_history_do(strew_history *history, const strew_operation *operation, strew_error *error) {
    assert(history && operation && operation->swap);
    strew_operation kept = *operation;
    kept.name = strew_duplicate_text(&history->allocator, operation->name ? operation->name : "");
    const strew_status status =
        kept.name && make_room(history) ? kept.swap(kept.user, error) : strew_out_of_memory(error);
    if (status != STREW_OK) {
        release(history, &kept);
        return status;
    }
    forget_from(history, history->done);
    const size_t room = kept.size < history->most_bytes ? history->most_bytes - kept.size : 0;
    while (history->first < history->end && (history->bytes > room || kept.size > history->most_bytes)) {
        const strew_operation *oldest = &history->operations[history->first++];
        history->bytes -= oldest->size;
        release(history, oldest);
    }
    history->operations[history->end++] = kept;
    history->done = history->end;
    history->bytes += kept.size;
    return STREW_OK;
}

strew_status strew_history_undo(strew_history *history, strew_error *error) {
    assert(history);
    if (history->done == history->first) {
        return strew_fail(error, STREW_INVALID, "there is nothing to undo");
    }
    const strew_operation *operation = &history->operations[history->done - 1];
    STREW_TRY(operation->swap(operation->user, error));
    history->done--;
    return STREW_OK;
}

strew_status strew_history_redo(strew_history *history, strew_error *error) {
    assert(history);
    if (history->done == history->end) {
        return strew_fail(error, STREW_INVALID, "there is nothing to redo");
    }
    const strew_operation *operation = &history->operations[history->done];
    STREW_TRY(operation->swap(operation->user, error));
    history->done++;
    return STREW_OK;
}

strew_status strew_history_drop(strew_history *history, bool is_redo, strew_error *error) {
    assert(history);
    if (history->done == (is_redo ? history->end : history->first)) {
        return strew_fail(error, STREW_INVALID, "there is nothing to drop");
    }
    strew_operation *dropped = &history->operations[history->done - !is_redo];
    if (!dropped->stands_alone) {
        return strew_fail(error, STREW_INVALID, "\"%s\" cannot be dropped, as others may rest on it", dropped->name);
    }
    history->done -= !is_redo;
    history->bytes -= dropped->size;
    release(history, dropped);
    memmove(dropped, dropped + 1, (--history->end - history->done) * sizeof *dropped);
    return STREW_OK;
}

void strew_history_clear(strew_history *history) {
    assert(history);
    forget_from(history, history->first);
    history->first = history->done = history->end = 0;
}

strew_history_info strew_history_describe(const strew_history *history) {
    assert(history);
    return (strew_history_info){
        .undo_count = history->done - history->first,
        .redo_count = history->end - history->done,
        .undo_name = history->done > history->first ? history->operations[history->done - 1].name : NULL,
        .redo_name = history->end > history->done ? history->operations[history->done].name : NULL};
}
