// Builds a shape's tree: chains are halved in their own order, and unions are halved across their longer side.
#include "base/hash.h"
#include "base/memory.h"
#include "geometry/shape.h"

bool strew_shape_reserve(strew_shape *shape, size_t more_corners, size_t more_parts) {
    strew_xz *corners = strew_grow(&shape->allocator, shape->corners, shape->corner_count, &shape->corner_room,
                                   shape->corner_count + more_corners, sizeof *corners);
    if (!corners) {
        return false;
    }
    shape->corners = corners;
    strew_part *parts = strew_grow(&shape->allocator, shape->parts, shape->part_count, &shape->part_room,
                                   shape->part_count + more_parts, sizeof *parts);
    if (!parts) {
        return false;
    }
    shape->parts = parts;
    return true;
}

static uint32_t add_part(strew_shape *shape, strew_part part) {
    shape->parts[shape->part_count] = part;
    return (uint32_t)shape->part_count++;
}

uint32_t strew_shape_add_pair(strew_shape *shape, strew_part_kind kind, uint32_t left, uint32_t right) {
    if (left == STREW_NO_PART || right == STREW_NO_PART) {
        return left == STREW_NO_PART ? right : left;
    }
    const strew_part *a = &shape->parts[left];
    const strew_part *b = &shape->parts[right];
    return add_part(shape,
                    (strew_part){strew_plan_join(a->box, b->box), kind, left, right, a->first, b->last, {0, 0}, 0.0F});
}

static uint32_t farthest_corner(const strew_xz *corners, const strew_part *chain, uint32_t from) {
    uint32_t farthest = from;
    double most = 0.0;
    for (uint32_t corner = chain->first; corner <= chain->last; corner++) {
        const strew_xz out = strew_xz_between(corners[from], corners[corner]);
        if (strew_xz_dot(out, out) > most) {
            most = strew_xz_dot(out, out);
            farthest = corner;
        }
    }
    return farthest;
}

// A box fits badly around a stretch of a smooth curve, or a sheaf of long spikes. A thick line fits both.
static void fit_spine(const strew_xz *corners, strew_part *chain) {
    chain->spine[0] = farthest_corner(corners, chain, chain->first);
    chain->spine[1] = farthest_corner(corners, chain, chain->spine[0]);
    double most = 0.0;
    for (uint32_t corner = chain->first; corner <= chain->last; corner++) {
        most = strew_high(strew_edge_gap(corners[chain->spine[0]], corners[chain->spine[1]], corners[corner]), most);
    }
    chain->bulge = (float)(sqrt(most) * (1.0 + 0x1p-20) + 0x1p-8);
}

// NOLINTNEXTLINE(misc-no-recursion): the tree is balanced.
static uint32_t add_edges(strew_shape *shape, uint32_t first, uint32_t last) {
    const uint32_t runs = (last - first + STREW_RUN_EDGES - 1) / STREW_RUN_EDGES;
    if (runs > 1) {
        const uint32_t middle = first + runs / 2 * STREW_RUN_EDGES;
        const uint32_t left = add_edges(shape, first, middle);
        const uint32_t chain = strew_shape_add_pair(shape, STREW_PART_CHAIN, left, add_edges(shape, middle, last));
        fit_spine(shape->corners, &shape->parts[chain]);
        return chain;
    }
    strew_region box = strew_plan_box(shape->corners[last], 0.0);
    for (uint32_t corner = first; corner < last; corner++) {
        box = strew_plan_join(box, strew_plan_box(shape->corners[corner], 0.0));
    }
    return add_part(shape, (strew_part){.box = box, .kind = STREW_PART_RUN, .first = first, .last = last});
}

uint32_t strew_shape_add_chain(strew_shape *shape, uint32_t first) {
    return add_edges(shape, first, (uint32_t)shape->corner_count - 1);
}

uint32_t strew_shape_add_round(strew_shape *shape, strew_part_kind kind, uint32_t first) {
    const strew_xz *corners = shape->corners + first;
    const double radius = corners[1].x;
    strew_region box = strew_plan_box(corners[0], radius);
    if (kind == STREW_PART_ARC) {
        // Up to half a turn, an arc keeps within the circle that has its chord for a diameter.
        const strew_xz chord = strew_xz_between(corners[2], corners[3]);
        if (strew_xz_cross(strew_xz_between(corners[0], corners[2]), chord) > 0.0) {
            box = strew_plan_box(strew_xz_along(corners[2], chord, 0.5), 0.5 * strew_xz_length(chord));
        }
    }
    return add_part(shape, (strew_part){.box = box, .kind = kind, .first = first, .last = first});
}

static double twice_centre(const strew_shape *shape, uint32_t part, bool along_x) {
    const strew_region *box = &shape->parts[part].box;
    return along_x ? box->min_x + box->max_x : box->min_z + box->max_z;
}

// Hoare's selection: leaves the lower half of the members before the upper half. The pivots are hashed, so that no
// order in which people list figures is slow.
static void halve(const strew_shape *shape, uint32_t *members, size_t count, bool along_x) {
    const ptrdiff_t middle = (ptrdiff_t)(count / 2);
    for (ptrdiff_t low = 0, high = (ptrdiff_t)count - 1; low < high;) {
        const uint64_t pick = strew_hash((uint64_t)low, (uint64_t)high) % (uint64_t)(high - low + 1);
        const double pivot = twice_centre(shape, members[low + (ptrdiff_t)pick], along_x);
        ptrdiff_t up = low;
        ptrdiff_t down = high;
        while (up <= down) {
            while (twice_centre(shape, members[up], along_x) < pivot) {
                up++;
            }
            while (twice_centre(shape, members[down], along_x) > pivot) {
                down--;
            }
            if (up <= down) {
                const uint32_t member = members[up];
                members[up++] = members[down];
                members[down--] = member;
            }
        }
        low = down < middle ? up : low;
        high = up > middle ? down : high;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): the tree is balanced.
uint32_t strew_shape_add_union(strew_shape *shape, uint32_t *members, size_t count) {
    if (count < 2) {
        return count ? members[0] : STREW_NO_PART;
    }
    strew_region centres = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t index = 0; index < count; index++) {
        const strew_xz centre = {twice_centre(shape, members[index], true), twice_centre(shape, members[index], false)};
        centres = strew_plan_join(centres, strew_plan_box(centre, 0.0));
    }
    halve(shape, members, count, centres.max_x - centres.min_x >= centres.max_z - centres.min_z);
    const uint32_t left = strew_shape_add_union(shape, members, count / 2);
    const uint32_t right = strew_shape_add_union(shape, members + count / 2, count - count / 2);
    return strew_shape_add_pair(shape, STREW_PART_UNION, left, right);
}
