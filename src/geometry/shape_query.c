// Which area holds a point, and how far the point is from the nearest edge.
#include "geometry/shape.h"
#include "geometry/zone.h"

// Whether `b` is turned from `a` toward +Z, given that both are whole. Rounding never swaps two products, and when it
// makes them equal their difference is small enough to be found from the low 64 bits.
static bool turns_up(strew_xz a, strew_xz b) {
    const double cross = strew_xz_cross(a, b);
    if (cross != 0.0) {
        return cross > 0.0;
    }
    const uint64_t exact =
        (uint64_t)(int64_t)a.x * (uint64_t)(int64_t)b.z - (uint64_t)(int64_t)a.z * (uint64_t)(int64_t)b.x;
    return exact != 0 && exact <= INT64_MAX;
}

static bool crosses_edge(strew_xz start, strew_xz end, strew_xz point) {
    const strew_xz from = strew_xz_between(point, start);
    const strew_xz to = strew_xz_between(point, end);
    return (from.z > 0.0) != (to.z > 0.0) && (to.z > 0.0 ? turns_up(from, to) : turns_up(to, from));
}

static double square_to_spine(const strew_shape *shape, const strew_part *chain, strew_xz point) {
    return strew_edge_gap(shape->corners[chain->spine[0]], shape->corners[chain->spine[1]], point);
}

// Whether a ray from the point toward +X crosses a chain an odd number of times.
// NOLINTNEXTLINE(misc-no-recursion): the tree is balanced.
static bool crosses_oddly(const strew_shape *shape, const strew_part *chain, strew_xz point) {
    const strew_xz *corners = shape->corners;
    if (point.z < chain->box.min_z || point.z >= chain->box.max_z || point.x >= chain->box.max_x) {
        return false;
    }
    if (point.x < chain->box.min_x) {
        // The ray meets every crossing of its line, and the chain's ends tell whether those are odd.
        return (corners[chain->first].z > point.z) != (corners[chain->last].z > point.z);
    }
    if (chain->kind == STREW_PART_CHAIN) {
        if (square_to_spine(shape, chain, point) > (double)chain->bulge * (double)chain->bulge) {
            // The chain can be pulled straight without passing over the point.
            return crosses_edge(corners[chain->first], corners[chain->last], point);
        }
        return crosses_oddly(shape, &shape->parts[chain->left], point) !=
               crosses_oddly(shape, &shape->parts[chain->right], point);
    }
    bool odd = false;
    for (uint32_t corner = chain->first; corner < chain->last; corner++) {
        odd ^= crosses_edge(corners[corner], corners[corner + 1], point);
    }
    return odd;
}

// NOLINTNEXTLINE(misc-no-recursion): the tree is balanced.
uint32_t strew_shape_area_at(const strew_shape *shape, uint32_t root, strew_xz point) {
    const strew_part *part = &shape->parts[root];
    if (!strew_plan_meet(part->box, strew_plan_box(point, 0.0))) {
        return STREW_NO_PART;
    }
    bool inside;
    if (part->kind == STREW_PART_UNION) {
        const uint32_t area = strew_shape_area_at(shape, part->left, point);
        return area != STREW_NO_PART ? area : strew_shape_area_at(shape, part->right, point);
    }
    if (part->kind == STREW_PART_CUT) {
        inside = strew_shape_area_at(shape, part->left, point) != STREW_NO_PART &&
                 strew_shape_area_at(shape, part->right, point) == STREW_NO_PART;
    } else if (part->kind == STREW_PART_CIRCLE) {
        const strew_xz *corners = shape->corners + part->first;
        const strew_xz out = strew_xz_between(corners[0], point);
        inside = strew_xz_dot(out, out) < corners[1].x * corners[1].x;
    } else {
        inside = crosses_oddly(shape, part, point);
    }
    return inside ? root : STREW_NO_PART;
}

// How far along an edge the point's foot is, from 0 to 1.
static double foot_on_edge(const strew_xz *ends, strew_xz point) {
    const strew_xz edge = strew_xz_between(ends[0], ends[1]);
    const double along = strew_xz_dot(edge, strew_xz_between(ends[0], point));
    return strew_low(strew_high(along / strew_xz_dot(edge, edge), 0.0), 1.0);
}

static double square_to_edge(const strew_xz *ends, strew_xz point) {
    return strew_edge_gap(ends[0], ends[1], point);
}

static double square_between(strew_xz a, strew_xz b) {
    const strew_xz gap = strew_xz_between(a, b);
    return strew_xz_dot(gap, gap);
}

static double square_to_round(const strew_xz *corners, strew_part_kind kind, strew_xz point) {
    const strew_xz out = strew_xz_between(corners[0], point);
    if (kind == STREW_PART_ARC) {
        const strew_xz start = strew_xz_between(corners[0], corners[2]);
        const strew_xz end = strew_xz_between(corners[0], corners[3]);
        const bool after = strew_xz_cross(start, out) >= 0.0;
        const bool before = strew_xz_cross(out, end) >= 0.0;
        if (!(strew_xz_cross(start, end) > 0.0 ? after && before : after || before)) {
            return strew_low(square_between(corners[2], point), square_between(corners[3], point));
        }
    }
    const double gap = strew_xz_length(out) - corners[1].x;
    return gap * gap;
}

static inline double square_to_leaf(const strew_shape *shape, const strew_part *part, strew_xz point) {
    if (part->kind != STREW_PART_RUN) {
        return square_to_round(shape->corners + part->first, part->kind, point);
    }
    double least = INFINITY;
    // A short run measures its last edge again, which costs less than guessing its length wrongly.
    for (uint32_t index = 0; index < STREW_RUN_EDGES; index++) {
        const int64_t corner = strew_lesser(part->first + index, part->last - 1);
        least = strew_low(square_to_edge(shape->corners + corner, point), least);
    }
    return least;
}

static inline double least_square(const strew_shape *shape, const strew_part *part, strew_xz point) {
    const double to_box = strew_plan_gap(&part->box, point);
    if (part->kind != STREW_PART_CHAIN) {
        return to_box;
    }
    const double gap = strew_high(sqrt(square_to_spine(shape, part, point)) - (double)part->bulge, 0.0);
    return strew_high(gap * gap, to_box);
}

double strew_shape_gap(const strew_shape *shape, uint32_t part, strew_xz point) {
    const strew_part *found = &shape->parts[part];
    return strew_part_has_children(found) ? least_square(shape, found, point) : square_to_leaf(shape, found, point);
}

// NOLINTNEXTLINE(misc-no-recursion): the tree is balanced.
strew_nearest strew_shape_nearest(const strew_shape *shape, uint32_t root, strew_xz point, strew_nearest best) {
    const strew_part *part = &shape->parts[root];
    best.work++;
    if (!strew_part_has_children(part)) {
        const double square = square_to_leaf(shape, part, point);
        return square < best.square ? (strew_nearest){square, root, best.work} : best;
    }
    const uint32_t children[2] = {part->left, part->right};
    const double gaps[2] = {least_square(shape, &shape->parts[part->left], point),
                            least_square(shape, &shape->parts[part->right], point)};
    const int nearer = gaps[1] < gaps[0];
    if (gaps[nearer] < best.square) {
        best = strew_shape_nearest(shape, children[nearer], point, best);
    }
    return gaps[!nearer] < best.square ? strew_shape_nearest(shape, children[!nearer], point, best) : best;
}

static inline double distance_to_any(const strew_shape *shape, const uint32_t *roots, uint32_t count, strew_xz point,
                                     uint64_t *work) {
    double least = INFINITY;
    for (uint32_t index = 0; index < count; index++) {
        const strew_part *part = &shape->parts[roots[index]];
        if (!strew_part_has_children(part)) {
            least = strew_low(square_to_leaf(shape, part, point), least);
        } else if (least_square(shape, part, point) < least) {
            const strew_nearest best =
                strew_shape_nearest(shape, roots[index], point, (strew_nearest){.square = least});
            least = best.square;
            *work += best.work;
        }
    }
    return sqrt(least);
}

static bool is_covered(const strew_shape *shape, const strew_shortlist *list, strew_xz point) {
    bool covered = list->covered;
    for (uint32_t index = 0; index < list->areas && !covered; index++) {
        covered = strew_shape_area_at(shape, list->roots[list->all + index], point) != STREW_NO_PART;
    }
    return covered;
}

// Where one polygon's corner lies on another's edge, rounding to ticks may open a crack between them.
static bool is_in_crack(const strew_shape *shape, const strew_shortlist *list, strew_xz point) {
    for (int axis = 0; axis < 2; axis++) {
        const strew_xz step = {axis, 1 - axis};
        if (is_covered(shape, list, strew_xz_along(point, step, 2.0)) &&
            is_covered(shape, list, strew_xz_along(point, step, -2.0))) {
            return true;
        }
    }
    return false;
}

double strew_shape_measure(const strew_shape *shape, const strew_shortlist *list, strew_xz point, uint64_t *work) {
    if (!is_covered(shape, list, point)) {
        const double distance = distance_to_any(shape, list->roots, list->all, point, work);
        if (distance >= 1.0 || shape->rim == shape->areas || !is_in_crack(shape, list, point)) {
            return distance;
        }
    }
    // A rim that was cut short has ends between ticks, and so misses the points on it by a rounding error.
    const double depth = distance_to_any(shape, list->roots + list->all + list->areas, list->rim, point, work);
    return depth < 0x1p-12 ? 0.0 : -depth;
}

double strew_shape_distance(const strew_shape *shape, double x, double z) {
    const strew_float_mode host = strew_float_mode_enter();
    double distance = INFINITY;
    if (strew_in_world(x, z)) {
        const strew_point point = strew_nearest_point(x, z);
        const uint32_t roots[] = {shape->all, shape->areas, shape->rim};
        const strew_shortlist list = {roots, 1, shape->areas != STREW_NO_PART, shape->rim != STREW_NO_PART, false};
        uint64_t work = 0;
        const strew_xz ticks = {(double)point.x, (double)point.z};
        distance = strew_shape_measure(shape, &list, ticks, &work) / STREW_TICKS_PER_METRE;
    }
    strew_float_mode_leave(host);
    return distance;
}

static strew_xz toward_circle(const strew_xz *corners, strew_xz point) {
    const strew_xz in = strew_xz_between(point, corners[0]);
    const double length = strew_xz_length(in);
    return length > 0.0 ? strew_xz_along(in, in, -corners[1].x / length) : (strew_xz){0.0, corners[1].x};
}

static strew_xz toward_run(const strew_shape *shape, const strew_part *run, strew_xz point) {
    const strew_xz *ends = shape->corners + run->first;
    for (uint32_t corner = run->first + 1; corner < run->last; corner++) {
        if (square_to_edge(shape->corners + corner, point) < square_to_edge(ends, point)) {
            ends = shape->corners + corner;
        }
    }
    return strew_xz_along(strew_xz_between(point, ends[0]), strew_xz_between(ends[0], ends[1]),
                          foot_on_edge(ends, point));
}

strew_xz strew_shape_toward(const strew_shape *shape, strew_point from) {
    const strew_xz point = {(double)from.x, (double)from.z};
    const strew_nearest nearest = strew_shape_nearest(shape, shape->all, point, (strew_nearest){.square = INFINITY});
    const strew_part *part = &shape->parts[nearest.part];
    const strew_xz ticks = part->kind == STREW_PART_RUN ? toward_run(shape, part, point)
                                                        : toward_circle(shape->corners + part->first, point);
    return (strew_xz){ticks.x / STREW_TICKS_PER_METRE, ticks.z / STREW_TICKS_PER_METRE};
}
