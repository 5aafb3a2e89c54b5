// The surface under a point.
#ifndef STREW_GROUND_GROUND_WIDE_H
#define STREW_GROUND_GROUND_WIDE_H

#include "base/trig_wide.h"
#include "ground/ground.h"
#include "ground/lattice_wide.h"

// On a hole, the normal's X is not a number.
typedef struct wide_surface {
    wide_float height;
    wide_vec3 normal;
} wide_surface;

WIDE wide_vec3 wide_complete_normal(wide_float x, wide_float z) {
    return (wide_vec3){x, wide_sqrt(wide_max(1.0F - (x * x + z * z), wide_splat(0.0F))), z};
}

// `corner` is each quad's first post, and `stride` the posts in a row.
WIDE wide_surface wide_surface_in_quad(const float *prepared, wide_int corner, size_t stride, strew_diagonal diagonal,
                                       wide_cell cell) {
    // A quad with the other diagonal is the mirror image of one with the main diagonal.
    const bool mirrored = diagonal == STREW_DIAGONAL_ANTI;
    const float *left = prepared + (mirrored ? STREW_POST_FLOATS : 0);
    const float *right = prepared + (mirrored ? 0 : STREW_POST_FLOATS);
    if (mirrored) {
        cell.across = 1.0F - cell.across;
    }
    const wide_bits offset = (wide_bits)corner * STREW_POST_FLOATS;
    const wide_triple a = wide_gather(left, offset);
    const wide_triple b = wide_gather(right, offset);
    const wide_triple c = wide_gather(left + stride * STREW_POST_FLOATS, offset);
    const wide_triple d = wide_gather(right + stride * STREW_POST_FLOATS, offset);

    // The triangle runs from `a` to `d` by way of one of the other two.
    const wide_float between = wide_pick(wide_less(cell.across, cell.down), c.first, b.first);
    const wide_float height = a.first + ((between - a.first) * wide_max(cell.across, cell.down) +
                                         (d.first - between) * wide_min(cell.across, cell.down));
    return (wide_surface){height, wide_complete_normal(wide_bilinear(a.second, b.second, c.second, d.second, cell),
                                                       wide_bilinear(a.third, b.third, c.third, d.third, cell))};
}

// Prepares the four posts of each lane's quad.
static inline void wide_prepare_quads(const strew_posts *posts, const wide_cell *cell, float *quads) {
    int32_t columns[WIDE_WIDTH];
    int32_t rows[WIDE_WIDTH];
    memcpy(columns, &cell->column, sizeof columns);
    memcpy(rows, &cell->row, sizeof rows);
    for (size_t lane = 0; lane < WIDE_WIDTH; lane++) {
        const strew_rect quad = {columns[lane], rows[lane], columns[lane] + 2, rows[lane] + 2};
        strew_posts_prepare(posts, quad, quads + lane * 4 * STREW_POST_FLOATS);
    }
}

// Off the ground, it is the surface at the nearest edge.
WIDE wide_surface wide_surface_at(const strew_relief *relief, wide_point point) {
    if (relief->prepared) {
        const wide_cell cell = wide_locate(&relief->lattice, point);
        const int32_t stride = (int32_t)(relief->window.max_x - relief->window.min_x);
        const int32_t first = (int32_t)(relief->window.min_z * stride + relief->window.min_x);
        return wide_surface_in_quad(relief->prepared, cell.row * stride + cell.column - first, (size_t)stride,
                                    relief->diagonal, cell);
    }
    if (relief->borrowed) {
        const wide_cell cell = wide_locate(&relief->lattice, point);
        float quads[STREW_POST_ROOM(4 * WIDE_WIDTH)];
        wide_prepare_quads(relief->borrowed, &cell, quads);
        return wide_surface_in_quad(quads, wide_lanes() * 4, 2, relief->diagonal, cell);
    }
    return (wide_surface){wide_splat(relief->level), {wide_splat(0.0F), wide_splat(1.0F), wide_splat(0.0F)}};
}

#endif
