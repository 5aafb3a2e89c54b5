// Slabs: things of one size, in pages that never move. One set of slabs can take over another's pages.
#ifndef STREW_VOXEL_SLABS_H
#define STREW_VOXEL_SLABS_H

#include "base/bits.h"
#include "voxel/diary.h"

#include <strew/host.h>

enum { STREW_PAGE_SLABS = 64 };

#define STREW_NO_SLAB UINT32_MAX

typedef struct strew_page {
    char *slabs;  // aligned to a cache line; null for a page that has been given back
    void *memory; // as it was allocated
    uint64_t used;
} strew_page;

// All zero but for the size is empty.
typedef struct strew_slabs {
    size_t size; // of each: a whole number of cache lines
    strew_page *pages;
    size_t page_count, page_room;
    size_t first_open;  // no earlier page has room
    bool is_trimmed;    // the last page ends with its last slab in use
    strew_diary *diary; // of each slab, or null. Whoever writes to one notes it
} strew_slabs;

static inline void *strew_slab_at(const strew_slabs *slabs, uint32_t number, size_t size) {
    return slabs->pages[number / STREW_PAGE_SLABS].slabs + number % STREW_PAGE_SLABS * size;
}

static inline bool strew_slab_is_used(const strew_slabs *slabs, uint32_t number) {
    return slabs->pages[number / STREW_PAGE_SLABS].used >> number % STREW_PAGE_SLABS & 1;
}

// Uninitialised. STREW_NO_SLAB if memory has run out.
uint32_t strew_slab_take(strew_slabs *slabs, const strew_allocator *allocator);
void strew_slab_give_back(strew_slabs *slabs, const strew_allocator *allocator, uint32_t number);
void strew_slabs_release(strew_slabs *slabs, const strew_allocator *allocator);

// Gives back the spare end of the last page, for slabs that only wait to be moved or released. The page itself moves.
// False if memory has run out.
bool strew_slabs_trim(strew_slabs *slabs, const strew_allocator *allocator);

// Makes sure that all of `others` can be moved in. False if memory has run out.
bool strew_slabs_make_room(strew_slabs *slabs, const strew_allocator *allocator, strew_slabs *others);

// Moves them in, mostly as whole pages, and writes each one's new number at its old one.
void strew_slabs_absorb(strew_slabs *slabs, const strew_allocator *allocator, strew_slabs *others, uint32_t *numbers);

#endif
