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

void strew_face_grid_try(const strew_face_grid *grid, const strew_triangles *triangles, strew_fall *falls,
                         size_t count);

#endif
