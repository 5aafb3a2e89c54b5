// Making hand edits: an overlay to gather them in, brushes, and what has become of those that a world has.
#ifndef STREW_OVERLAY_H
#define STREW_OVERLAY_H

#include "world.h"

// Writes, for each of the edits in the layer's definition, whether it does nothing: because its instance is gone, or
// because it leads to a place where the world has no ground.
STREW_API strew_status strew_world_find_orphans(const strew_world *world, uint32_t layer, bool *orphans,
                                                strew_error *error);

// A layer's edits while they are being made: at most one for each id, in the order of their ids.
typedef struct strew_overlay strew_overlay;

// Starts as a copy of the edits, such as those of a layer's definition. `allocator` may be null.
STREW_API strew_status strew_overlay_create(const strew_edit *edits, size_t count, const strew_allocator *allocator,
                                            strew_overlay **overlay, strew_error *error);
STREW_API void strew_overlay_destroy(strew_overlay *overlay);

// They last until the overlay changes.
STREW_API const strew_edit *strew_overlay_edits(const strew_overlay *overlay, size_t *count);

// Lays each edit over the one that its id has. Removing an added instance leaves no edit, nor do kinds of 0.
STREW_API strew_status strew_overlay_apply(strew_overlay *overlay, const strew_edit *edits, size_t count,
                                           strew_error *error);

// A round brush, drawn along a path.
typedef struct strew_brush {
    const strew_xz *path; // one or more points
    size_t point_count;
    double radius;     // metres, above 0 and up to STREW_MAX_REACH. Default 5
    float strength;    // 0 to 1: the share that is erased, or of the layer's density that is added. Default 1
    uint64_t seed;     // strokes with one seed pick the same instances where they overlap. Default 0
    bool only_spacing; // adding heeds the layer's spacing, but none of its other rules. Default false
} strew_brush;

STREW_API strew_brush strew_brush_default(void);

// Both look at the world as it is, with the edits that it has, and put new ones in the overlay. `*count` is how many.
// With more points at the path's end, they give the same and more. Rows cannot be painted.
STREW_API strew_status strew_overlay_erase(strew_overlay *overlay, const strew_world *world, uint32_t layer,
                                           const strew_brush *brush, size_t *count, strew_error *error);
STREW_API strew_status strew_overlay_paint(strew_overlay *overlay, const strew_world *world, uint32_t layer,
                                           const strew_brush *brush, size_t *count, strew_error *error);

#endif
