// The surface under a point.
#ifndef STREW_GROUND_GROUND_WIDE_H
#define STREW_GROUND_GROUND_WIDE_H

#include "ground/ground.h"
#include "ground/lattice_wide.h"

// Where a point is among the posts.
typedef struct wide_quad {
    wide_bits corner; // the quad's first post, in floats from the first of the window
    wide_float across, down;
} wide_quad;

// On a hole, the normal is not a number.
typedef struct wide_surface {
    wide_float height, normal_x, normal_z;
} wide_surface;

WIDE wide_float wide_normal_y(wide_float x, wide_float z) {
    return wide_sqrt(wide_max(1.0F - (x * x + z * z), wide_splat(0.0F)));
}

WIDE uint32_t wide_window_stride(const strew_relief *relief) {
    return (uint32_t)(relief->window.max_x - relief->window.min_x);
}

// Off the ground, it is the nearest place on the edge.
WIDE wide_quad wide_quad_at(const strew_relief *relief, wide_point point) {
    const wide_cell cell = wide_locate(&relief->lattice, point);
    const uint32_t stride = wide_window_stride(relief);
    const uint32_t first = (uint32_t)(relief->window.min_z * stride + relief->window.min_x);
    return (wide_quad){((wide_bits)cell.row * stride + (wide_bits)cell.column - first) * STREW_POST_FLOATS, cell.across,
                       cell.down};
}

// `stride` is the posts in a row.
WIDE wide_surface wide_blend_posts(const float *prepared, size_t stride, strew_diagonal diagonal, wide_quad quad) {
    // A quad with the other diagonal is the mirror image of one with the main diagonal.
    const bool mirrored = diagonal == STREW_DIAGONAL_ANTI;
    const float *left = prepared + (mirrored ? STREW_POST_FLOATS : 0);
    const float *right = prepared + (mirrored ? 0 : STREW_POST_FLOATS);
    const wide_cell cell = {.across = mirrored ? 1.0F - quad.across : quad.across, .down = quad.down};
    const wide_triple a = wide_gather(left, quad.corner);
    const wide_triple b = wide_gather(right, quad.corner);
    const wide_triple c = wide_gather(left + stride * STREW_POST_FLOATS, quad.corner);
    const wide_triple d = wide_gather(right + stride * STREW_POST_FLOATS, quad.corner);

    // The triangle runs from `a` to `d` by way of one of the other two.
    const wide_float between = wide_pick(wide_less(cell.across, cell.down), c.first, b.first);
    const wide_float height = a.first + ((between - a.first) * wide_max(cell.across, cell.down) +
                                         (d.first - between) * wide_min(cell.across, cell.down));
    return (wide_surface){height, wide_bilinear(a.second, b.second, c.second, d.second, cell),
                          wide_bilinear(a.third, b.third, c.third, d.third, cell)};
}

WIDE wide_surface wide_surface_in(const strew_relief *relief, wide_quad quad) {
    if (relief->prepared) {
        return wide_blend_posts(relief->prepared, wide_window_stride(relief), relief->diagonal, quad);
    }
    uint32_t corners[WIDE_WIDTH];
    float quads[STREW_POST_ROOM(4 * WIDE_WIDTH)];
    memcpy(corners, &quad.corner, sizeof corners);
    strew_relief_prepare_quads(relief, corners, WIDE_WIDTH, quads);
    quad.corner = (wide_bits)wide_lanes() * (4 * STREW_POST_FLOATS);
    return wide_blend_posts(quads, 2, relief->diagonal, quad);
}

// `ceiling` has one for each lane, or is null for the ground's own.
WIDE wide_surface wide_drop(strew_dropper dropper, wide_point point, const float *ceiling) {
    const strew_point origin = point.origin;
    int32_t ticks[2 * WIDE_WIDTH];
    float found[3 * WIDE_WIDTH];
    memcpy(ticks, &point.x, sizeof point.x);
    memcpy(ticks + WIDE_WIDTH, &point.z, sizeof point.z);
    strew_dropper_find(&dropper, &origin, WIDE_WIDTH, ticks, ceiling, found);
    return (wide_surface){wide_load(found), wide_load(found + WIDE_WIDTH), wide_load(found + 2 * WIDE_WIDTH)};
}

WIDE wide_surface wide_surface_at(const strew_relief *relief, wide_point point) {
    if (relief->dropper.drop) {
        return wide_drop(relief->dropper, point, NULL);
    }
    if (strew_relief_is_level(relief)) {
        return (wide_surface){wide_splat(relief->level), wide_splat(0.0F), wide_splat(0.0F)};
    }
    return wide_surface_in(relief, wide_quad_at(relief, point));
}

#endif
