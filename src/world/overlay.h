// What an overlay holds.
#ifndef STREW_WORLD_OVERLAY_H
#define STREW_WORLD_OVERLAY_H

#include <strew/overlay.h>

struct strew_overlay {
    strew_allocator allocator;
    strew_edit *edits; // never null
    size_t count;
};

// The edit that an id has, or null.
const strew_edit *strew_overlay_find(const strew_overlay *overlay, uint64_t id);

#endif
