// A zone is a square that is cut into 4 x 4 cells, and those again, wherever the shape passes within reach. A cell that
// is not cut is either wholly past the reach or has a shortlist of the shape's parts. It may then also know
// which of its sixteenths are past the reach, in far less memory than children would take.
#ifndef STREW_GEOMETRY_ZONE_CELLS_H
#define STREW_GEOMETRY_ZONE_CELLS_H

#include "geometry/shape.h"
#include "geometry/zone.h"

#include <string.h>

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
    uint32_t *lists; // each is a strew_list_head and then its roots
    uint32_t *jumps; // for each square of a lattice, in rows: its cell, or the larger one that it is part of
    int jump_shift;  // those squares' side
};

typedef enum strew_sixteenth {
    STREW_SIXTEENTH_OUTSIDE,
    STREW_SIXTEENTH_INSIDE,
    STREW_SIXTEENTH_LISTED,
    STREW_SIXTEENTH_OPEN // within the reach, but clear of every area
} strew_sixteenth;

typedef struct strew_list_head {
    uint32_t sixteenths; // two bits each, in the order of children
    unsigned all : 4, areas : 4, rim : 4, covered : 1;
    unsigned shift : 8; // a sixteenth's
} strew_list_head;

enum { STREW_HEAD_WORDS = sizeof(strew_list_head) / sizeof(uint32_t) };

static inline strew_list_head strew_zone_head(const strew_zone *zone, uint32_t cell) {
    strew_list_head head;
    memcpy(&head, zone->lists + (cell - STREW_CELL_LISTED), sizeof head);
    return head;
}

static inline strew_shortlist strew_zone_list(const strew_zone *zone, uint32_t cell) {
    const strew_list_head head = strew_zone_head(zone, cell);
    const uint32_t *roots = zone->lists + (cell - STREW_CELL_LISTED) + STREW_HEAD_WORDS;
    return (strew_shortlist){roots, head.all, head.areas, head.rim, head.covered};
}

#endif
