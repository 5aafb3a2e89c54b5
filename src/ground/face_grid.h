// The quick index of a mesh ground: a grid in plan whose cells list the triangles that reach into them. It takes only
// those that suit a grid, so that its size follows their number and no list is long.
#ifndef STREW_GROUND_FACE_GRID_H
#define STREW_GROUND_FACE_GRID_H

#include "ground/fall.h"

// A cell has 2^4 columns and as many rows.
enum { STREW_STRIPE_SHIFT = 4, STREW_STRIPES = 1 << STREW_STRIPE_SHIFT, STREW_MOST_IN_CELL = 64 };

// Each column and row has a bit for each of the cell's entries, which is set if that triangle's box touches it.
typedef struct strew_face_cell {
    uint32_t first, count; // entries
    uint64_t columns[STREW_STRIPES], rows[STREW_STRIPES];
} strew_face_cell;

typedef struct strew_face_grid {
    strew_rect extent; // ticks from the triangles' origin
    int shift;         // a stripe is 2^shift ticks wide
    size_t columns;
    strew_face_cell *cells;
    uint32_t *entries; // triangles
} strew_face_grid;

// Lists in `rest`, which has room for all, the triangles that a point can land on and that the grid did not take.
// False when out of memory. Release the grid either way.
bool strew_face_grid_build(strew_face_grid *grid, const strew_triangles *triangles, const strew_allocator *allocator,
                           uint32_t *rest, size_t *rest_count);
void strew_face_grid_release(const strew_face_grid *grid, const strew_allocator *allocator);

// `bits` is not 0.
static inline uint32_t strew_lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(bits);
#else
    return (uint32_t)ilogb((double)(bits & (0 - bits)));
#endif
}

// `point` is where the fall is, in ticks.
static inline void strew_face_grid_try(const strew_face_grid *grid, const strew_triangles *triangles, strew_point point,
                                       strew_fall *fall) {
    const strew_rect *extent = &grid->extent;
    if (!strew_rect_holds(*extent, point)) {
        return;
    }
    const size_t column = (size_t)((point.x - extent->min_x) >> grid->shift);
    const size_t row = (size_t)((point.z - extent->min_z) >> grid->shift);
    const strew_face_cell *cell = &grid->cells[row / STREW_STRIPES * grid->columns + column / STREW_STRIPES];
    for (uint64_t left = cell->columns[column % STREW_STRIPES] & cell->rows[row % STREW_STRIPES]; left;
         left &= left - 1) {
        strew_fall_try(fall, triangles, grid->entries[cell->first + strew_lowest_bit(left)]);
    }
}

#endif
