#include "world/tiles.h"

// The part of `within` from a point to the far edges of the point's square, in a lattice that has a line at `line`.
static strew_rect part_from(strew_rect within, int64_t x, int64_t z, int64_t side, int64_t line) {
    const int64_t end_x = line + (strew_floor_divide(x - line, side) + 1) * side;
    const int64_t end_z = line + (strew_floor_divide(z - line, side) + 1) * side;
    return (strew_rect){x, z, strew_lesser(end_x, within.max_x), strew_lesser(end_z, within.max_z)};
}

// Moves to the next part in the row, or to the first of the next row. False after the last.
static bool next_part(strew_rect within, int64_t side, int64_t line, strew_rect *part) {
    if (part->max_x < within.max_x) {
        *part = part_from(within, part->max_x, part->min_z, side, line);
        return true;
    }
    if (part->max_z < within.max_z) {
        *part = part_from(within, within.min_x, part->max_z, side, line);
        return true;
    }
    return false;
}

static int64_t nearest_origin(int64_t ticks) {
    return strew_floor_divide(ticks + STREW_PAGE_SIDE / 2, STREW_PAGE_SIDE) * STREW_PAGE_SIDE;
}

static void enter_page(strew_tiles *tiles) {
    tiles->origin = (strew_point){nearest_origin(tiles->page.min_x), nearest_origin(tiles->page.min_z)};
    tiles->tile = part_from(tiles->page, tiles->page.min_x, tiles->page.min_z, tiles->side, 0);
}

strew_tiles strew_tiles_begin(strew_rect whole, int64_t side) {
    strew_tiles tiles = {.whole = whole,
                         .side = side,
                         .page = part_from(whole, whole.min_x, whole.min_z, STREW_PAGE_SIDE, STREW_PAGE_SIDE / 2),
                         .done = strew_rect_is_empty(whole)};
    enter_page(&tiles);
    return tiles;
}

void strew_tiles_advance(strew_tiles *tiles) {
    if (next_part(tiles->page, tiles->side, 0, &tiles->tile)) {
        return;
    }
    tiles->done = !next_part(tiles->whole, STREW_PAGE_SIDE, STREW_PAGE_SIDE / 2, &tiles->page);
    enter_page(tiles);
}
