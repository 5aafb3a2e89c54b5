// The one point that stands for a figure.
#include "geometry/shape_trail.h"
#include "geometry/zone.h"

// A polygon that does not hold its centroid well is searched along this many rows, for so many stretches in each.
enum { ROWS = 15, STRETCHES = 64 };

static double edge_length(const strew_xz *ends) {
    const strew_xz edge = strew_xz_between(ends[0], ends[1]);
    return strew_xz_length(edge);
}

static double chain_length(const strew_shape *shape, const strew_part *chain) {
    double length = 0.0;
    for (uint32_t corner = chain->first; corner < chain->last; corner++) {
        length += edge_length(shape->corners + corner);
    }
    return length;
}

static strew_xz halfway(const strew_shape *shape, const strew_part *chain) {
    double left = 0.5 * chain_length(shape, chain);
    const strew_xz *ends = shape->corners + chain->first;
    for (; ends + 1 < shape->corners + chain->last && edge_length(ends) < left; ends++) {
        left -= edge_length(ends);
    }
    return strew_xz_along(ends[0], strew_xz_between(ends[0], ends[1]), left / edge_length(ends));
}

// From a point to the area's edge; 0 outside.
static double clearance(const strew_shape *shape, uint32_t area, strew_xz point) {
    if (strew_shape_area_at(shape, area, point) == STREW_NO_PART) {
        return 0.0;
    }
    return sqrt(strew_shape_nearest(shape, area, point, (strew_nearest){.square = INFINITY}).square);
}

// The clearest of the midpoints between the edges that some rows cross, if any is clearer than `best`.
static strew_xz search_rows(const strew_shape *shape, uint32_t area, strew_xz best) {
    const strew_region box = shape->parts[area].box;
    double most = clearance(shape, area, best);
    uint64_t work = 0;
    for (int row = 1; row <= ROWS; row++) {
        const strew_trail trail = {.origin = {box.min_x, box.min_z + (box.max_z - box.min_z) * row / (ROWS + 1)},
                                   .direction = {1.0, 0.0},
                                   .end = box.max_x - box.min_x};
        double from = 0.0;
        for (int stretch = 0; stretch < STRETCHES && from < trail.end; stretch++) {
            const double to = strew_trail_next_edge(&trail, shape, area, from, trail.end, &work);
            const strew_xz middle = strew_trail_point(&trail, 0.5 * (from + to));
            const double clear = clearance(shape, area, middle);
            if (clear > most) {
                most = clear;
                best = middle;
            }
            from = to;
        }
    }
    return best;
}

static strew_xz well_inside(const strew_shape *shape, uint32_t area) {
    const strew_part *part = &shape->parts[area];
    const strew_part *ring = part->kind == STREW_PART_CUT ? &shape->parts[part->left] : part;
    const strew_xz start = shape->corners[ring->first];
    strew_xz moment = {0.0, 0.0};
    double twice_area = 0.0;
    for (uint32_t corner = ring->first; corner < ring->last; corner++) {
        const strew_xz from = strew_xz_between(start, shape->corners[corner]);
        const strew_xz to = strew_xz_between(start, shape->corners[corner + 1]);
        twice_area += strew_xz_cross(from, to);
        moment = strew_xz_along(moment, strew_xz_along(from, to, 1.0), strew_xz_cross(from, to));
    }
    if (twice_area != 0.0) {
        // Every simple polygon has room for a circle whose radius is its area over its perimeter.
        const strew_xz centroid = strew_xz_along(start, moment, 1.0 / (3.0 * twice_area));
        if (clearance(shape, area, centroid) >= 0.5 * fabs(twice_area) / chain_length(shape, ring)) {
            return centroid;
        }
    }
    return search_rows(shape, area, start);
}

strew_point strew_shape_anchor(const strew_shape *shape, size_t figure) {
    const strew_part *part = &shape->parts[shape->part_of[figure]];
    strew_xz anchor = shape->corners[part->first];
    if (part->kind != STREW_PART_CIRCLE) {
        anchor = shape->info.figures[figure].kind == STREW_FIGURE_LINE ? halfway(shape, part)
                                                                       : well_inside(shape, shape->part_of[figure]);
    }
    return (strew_point){(int64_t)floor(anchor.x + 0.5), (int64_t)floor(anchor.z + 0.5)};
}
