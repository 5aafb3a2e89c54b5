// A history keeps numbered things in the order in which they last changed. Any number of readers can each find what has
// changed since a time of their own, at a cost that depends on that alone, and without writing to it.
#ifndef STREW_VOXEL_HISTORY_H
#define STREW_VOXEL_HISTORY_H

#include "base/extend.h"

#define STREW_NO_CHANGE UINT32_MAX

// Of things as small as a cell's filling or a record, a history counts this many as one.
enum { STREW_HISTORY_GROUP = 16 };

// The entries form a ring. The first is its head, and each thing's comes one after the thing's number.
typedef struct strew_history_entry {
    uint64_t time; // 0 if it has never changed, and is not in the ring
    uint32_t older, newer;
} strew_history_entry;

// All zero is empty.
typedef struct strew_history {
    strew_history_entry *entries;
    size_t count, room;
    uint64_t now; // the time of the last change
} strew_history;

// Makes sure that things below `count` can be noted. False if memory has run out.
static inline bool strew_history_reach(strew_history *history, const strew_allocator *allocator, size_t count) {
    strew_history_entry *entries =
        strew_extend(allocator, history->entries, &history->count, &history->room, count + 1, sizeof *entries);
    history->entries = entries ? entries : history->entries;
    return entries != NULL;
}

// `history` is null for what nobody can follow.
static inline void strew_history_note(strew_history *history, size_t thing) {
    if (!history) {
        return;
    }
    strew_history_entry *entries = history->entries;
    const uint32_t place = (uint32_t)thing + 1;
    if (entries[place].time) {
        entries[entries[place].older].newer = entries[place].newer;
        entries[entries[place].newer].older = entries[place].older;
    }
    entries[place] = (strew_history_entry){++history->now, entries[0].older, 0};
    entries[entries[0].older].newer = place;
    entries[0].older = place;
}

// These two go through the things that have changed after `time`, and then give STREW_NO_CHANGE.
static inline uint32_t strew_history_first(const strew_history *history, uint64_t time) {
    uint32_t place = 0;
    while (history->now > time && history->entries[history->entries[place].older].time > time) {
        place = history->entries[place].older;
    }
    return place - 1;
}

static inline uint32_t strew_history_next(const strew_history *history, uint32_t thing) {
    return history->entries[thing + 1].newer - 1;
}

#endif
