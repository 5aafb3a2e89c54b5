// The quick index of a mesh ground: a grid in plan whose cells list the triangles that reach into them. It takes only
// those that suit a grid, so that its size follows their number and no list is long.
#ifndef STREW_GROUND_FACE_GRID_H
#define STREW_GROUND_FACE_GRID_H

#include "ground/fall.h"

// A cell has 2^4 columns and as many rows.
enum { STREW_STRIPE_SHIFT = 4, STREW_STRIPES = 1 << STREW_STRIPE_SHIFT, STREW_MOST_IN_CELL = 64 };

typedef struct strew_face_entry {
    uint32_t triangle;
    uint32_t stripes; // a bit for each of the cell's columns that the triangle's box touches, and then for each row
} strew_face_entry;

typedef struct strew_face_cell {
    uint32_t first, count;
} strew_face_cell;

typedef struct strew_face_grid {
    strew_rect extent; // ticks from the triangles' origin
    int shift;         // a stripe is 2^shift ticks wide
    size_t columns;
    strew_face_cell *cells;
    strew_face_entry *entries;
} strew_face_grid;

// Lists in `rest`, which has room for all, the triangles that a point can land on and that the grid did not take.
// False when out of memory. Release the grid either way.
bool strew_face_grid_build(strew_face_grid *grid, const strew_triangles *triangles, const strew_allocator *allocator,
                           uint32_t *rest, size_t *rest_count);
void strew_face_grid_release(const strew_face_grid *grid, const strew_allocator *allocator);

// `point` is where the fall is, in ticks.
static inline void strew_face_grid_try(const strew_face_grid *grid, const strew_triangles *triangles, strew_point point,
                                       strew_fall *fall) {
    const strew_rect *extent = &grid->extent;
    if (!strew_rect_holds(*extent, point)) {
        return;
    }
    const size_t column = (size_t)((point.x - extent->min_x) >> grid->shift);
    const size_t row = (size_t)((point.z - extent->min_z) >> grid->shift);
    const strew_face_cell cell = grid->cells[row / STREW_STRIPES * grid->columns + column / STREW_STRIPES];
    const uint32_t wanted = 1U << column % STREW_STRIPES | 1U << (STREW_STRIPES + row % STREW_STRIPES);

    // Which entries match cannot be predicted, so they are gathered without a branch.
    uint32_t matches[STREW_MOST_IN_CELL];
    size_t count = 0;
    for (const strew_face_entry *entry = grid->entries + cell.first, *end = entry + cell.count; entry < end; entry++) {
        matches[count] = entry->triangle;
        count += (entry->stripes & wanted) == wanted;
    }
    for (size_t match = 0; match < count; match++) {
        strew_fall_try(fall, triangles, matches[match]);
    }
}

#endif
