// A diary keeps numbered things in the order in which they last changed. Any number of readers can each find what has
// changed since a time of their own, at a cost that depends on that alone, and without writing to it.
#ifndef STREW_VOXEL_DIARY_H
#define STREW_VOXEL_DIARY_H

#include "base/extend.h"

#define STREW_NO_CHANGE UINT32_MAX

// Of things as small as a cell's filling or a record, a diary counts this many as one.
enum { STREW_DIARY_GROUP = 16 };

// The entries form a ring. The first is its head, and each thing's comes one after the thing's number.
typedef struct strew_diary_entry {
    uint64_t time; // 0 if it has never changed, and is not in the ring
    uint32_t older, newer;
} strew_diary_entry;

// All zero is empty.
typedef struct strew_diary {
    strew_diary_entry *entries;
    size_t count, room;
    uint64_t now; // the time of the last change
} strew_diary;

// Makes sure that things below `count` can be noted. False if memory has run out.
static inline bool strew_diary_reach(strew_diary *diary, const strew_allocator *allocator, size_t count) {
    strew_diary_entry *entries =
        strew_extend(allocator, diary->entries, &diary->count, &diary->room, count + 1, sizeof *entries);
    diary->entries = entries ? entries : diary->entries;
    return entries != NULL;
}

// `diary` is null for what nobody can follow.
static inline void strew_diary_note(strew_diary *diary, size_t thing) {
    if (!diary) {
        return;
    }
    strew_diary_entry *entries = diary->entries;
    const uint32_t place = (uint32_t)thing + 1;
    if (entries[place].time) {
        entries[entries[place].older].newer = entries[place].newer;
        entries[entries[place].newer].older = entries[place].older;
    }
    entries[place] = (strew_diary_entry){++diary->now, entries[0].older, 0};
    entries[entries[0].older].newer = place;
    entries[0].older = place;
}

// These two go through the things that have changed after `time`, and then give STREW_NO_CHANGE.
static inline uint32_t strew_diary_first(const strew_diary *diary, uint64_t time) {
    uint32_t place = 0;
    while (diary->now > time && diary->entries[diary->entries[place].older].time > time) {
        place = diary->entries[place].older;
    }
    return place - 1;
}

static inline uint32_t strew_diary_next(const strew_diary *diary, uint32_t thing) {
    return diary->entries[thing + 1].newer - 1;
}

#endif
