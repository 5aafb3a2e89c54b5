// A zone is a square that is cut into 4 x 4 cells, and those again, wherever the shape passes within reach. A cell that
// is not cut is either wholly past the reach or has a shortlist of the shape's parts.
#ifndef STREW_GEOMETRY_ZONE_CELLS_H
#define STREW_GEOMETRY_ZONE_CELLS_H

#include "geometry/shape.h"
#include "geometry/zone.h"

// A cell below STREW_CELL_LISTED is cut, and says where its children start. Any other says where its list is, except
// that the first two places stand for no list.
#define STREW_CELL_LISTED 0x80000000U
#define STREW_CELL_OUTSIDE STREW_CELL_LISTED
#define STREW_CELL_INSIDE (STREW_CELL_LISTED + 1)

struct strew_zone {
    strew_allocator allocator;
    const strew_shape *shape;
    strew_point corner;
    int shift;       // the square's side is 2 to this power, in ticks
    uint32_t *cells; // the first is the whole square
    uint32_t *lists; // each is a word with its counts, a byte each, and then its roots
};

static inline uint32_t strew_shortlist_head(strew_shortlist list) {
    return list.all | list.areas << 8 | list.rim << 16 | (uint32_t)list.covered << 24;
}

static inline strew_shortlist strew_zone_list(const strew_zone *zone, uint32_t cell) {
    const uint32_t *head = zone->lists + (cell - STREW_CELL_LISTED);
    return (strew_shortlist){head + 1, *head & 255, *head >> 8 & 255, *head >> 16 & 255, *head >> 24};
}

#endif
