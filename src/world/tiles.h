// The order in which a rectangle is worked: page by page, and tile by tile within each page, both in rows.
//
// A page is the square around one origin in which a float holds every tick. Tiles divide it evenly.
#ifndef STREW_WORLD_TILES_H
#define STREW_WORLD_TILES_H

#include "base/ticks.h"

#define STREW_PAGE_SIDE (INT64_C(1) << 25)
#define STREW_LARGEST_TILE (STREW_PAGE_SIDE / 2)

typedef struct strew_tiles {
    strew_rect whole;
    int64_t side;
    strew_rect page;    // the part of the whole that is in the current page
    strew_rect tile;    // and in the current tile
    strew_point origin; // the page's
    bool done;
} strew_tiles;

strew_tiles strew_tiles_begin(strew_rect whole, int64_t side);
void strew_tiles_advance(strew_tiles *tiles);

#endif
