// A shape as a tree of boxes, and the questions that the tree answers. Every length here is in ticks, held in doubles.
#ifndef STREW_GEOMETRY_SHAPE_H
#define STREW_GEOMETRY_SHAPE_H

#include "base/ticks.h"

#include <strew/shape.h>

// Stands for no node.
#define STREW_NO_PART UINT32_MAX

// The most edges in a run.
#define STREW_RUN_EDGES 4

// The first three kinds have two children.
typedef enum strew_part_kind {
    STREW_PART_UNION,
    STREW_PART_CUT,    // a polygon's ring, less the union of its holes
    STREW_PART_CHAIN,  // the edges from corner `first` to corner `last`. A ring's two are at the same place
    STREW_PART_RUN,    // a chain that is too short to halve
    STREW_PART_CIRCLE, // corner `first` is the centre, and the next one's X is the radius, which is 0 for a point
    STREW_PART_ARC     // as a circle, and then the corners at which it starts and ends, turning from +X toward +Z
} strew_part_kind;

typedef struct strew_part {
    strew_region box; // holds all four of its edges
    strew_part_kind kind;
    uint32_t left, right;
    uint32_t first, last;
    uint32_t spine[2]; // two of a chain's corners that are far apart
    float bulge;       // more than a chain strays from the line between those
} strew_part;

// An area is a polygon with its holes, or a circle: a child of the unions under `areas` that is not a union itself.
struct strew_shape {
    strew_allocator allocator;
    strew_shape_info info;
    strew_xz *points;  // what the figures point to, in metres
    uint32_t *part_of; // for each figure
    strew_xz *corners;
    strew_part *parts;
    size_t corner_count, corner_room, part_count, part_room;
    uint32_t all;   // the root over every figure
    uint32_t areas; // the root over the areas, if there are any
    uint32_t rim;   // the root over their edges, less the seams: the stretches that have area on both sides
};

static inline bool strew_part_has_children(const strew_part *part) {
    return part->kind <= STREW_PART_CHAIN;
}

static inline strew_xz strew_xz_between(strew_xz from, strew_xz to) {
    return (strew_xz){to.x - from.x, to.z - from.z};
}

static inline double strew_xz_dot(strew_xz a, strew_xz b) {
    return a.x * b.x + a.z * b.z;
}

static inline double strew_xz_length(strew_xz vector) {
    return sqrt(strew_xz_dot(vector, vector));
}

static inline double strew_xz_cross(strew_xz a, strew_xz b) {
    return a.x * b.z - a.z * b.x;
}

static inline strew_xz strew_xz_along(strew_xz from, strew_xz direction, double amount) {
    return (strew_xz){from.x + direction.x * amount, from.z + direction.z * amount};
}

static inline strew_region strew_plan_box(strew_xz centre, double half) {
    return (strew_region){centre.x - half, centre.z - half, centre.x + half, centre.z + half};
}

static inline strew_region strew_plan_join(strew_region a, strew_region b) {
    return (strew_region){strew_low(a.min_x, b.min_x), strew_low(a.min_z, b.min_z), strew_high(a.max_x, b.max_x),
                          strew_high(a.max_z, b.max_z)};
}

static inline bool strew_plan_meet(strew_region a, strew_region b) {
    return a.min_x <= b.max_x && b.min_x <= a.max_x && a.min_z <= b.max_z && b.min_z <= a.max_z;
}

// The square of the distance from a point to a box.
static inline double strew_plan_gap(const strew_region *box, strew_xz point) {
    const strew_xz nearest = {strew_low(strew_high(point.x, box->min_x), box->max_x),
                              strew_low(strew_high(point.z, box->min_z), box->max_z)};
    const strew_xz gap = strew_xz_between(point, nearest);
    return strew_xz_dot(gap, gap);
}

// The square of the distance from a point to the edge between two others, which differ. It is exactly 0 for a point on
// the edge, which it would not be by way of the nearest point.
static inline double strew_edge_gap(strew_xz from, strew_xz to, strew_xz point) {
    const strew_xz edge = strew_xz_between(from, to);
    const strew_xz out = strew_xz_between(from, point);
    const double length = strew_xz_dot(edge, edge);
    const double along = strew_xz_dot(edge, out);
    const double across = strew_xz_cross(edge, out);
    const double outside = strew_high(-along, along - length);
    const double beyond = 0.5 * (outside + fabs(outside));
    return (across * across + beyond * beyond) / length;
}

// Building, in shape_tree.c. The calls that add to a shape use room that was reserved before, so they cannot fail.

bool strew_shape_reserve(strew_shape *shape, size_t more_corners, size_t more_parts);

// A part over the corners from `first` to the last that was added.
uint32_t strew_shape_add_chain(strew_shape *shape, uint32_t first);
uint32_t strew_shape_add_round(strew_shape *shape, strew_part_kind kind, uint32_t first);

// Either may be STREW_NO_PART, and then the other is returned.
uint32_t strew_shape_add_pair(strew_shape *shape, strew_part_kind kind, uint32_t left, uint32_t right);

// Adds `count` - 1 parts, and shuffles `members`.
uint32_t strew_shape_add_union(strew_shape *shape, uint32_t *members, size_t count);

// Sets `rim`, in shape_rim.c.
strew_status strew_shape_find_rim(strew_shape *shape, strew_error *error);

// Asking, in shape_query.c.

// The area under `root` that holds a point, if any does. Exact for a polygon and a point on whole ticks. A point on
// the edge between two polygons is in just one of them.
uint32_t strew_shape_area_at(const strew_shape *shape, uint32_t root, strew_xz point);

// At most the square of the distance to a part's edges, and just that for a part with no children.
double strew_shape_gap(const strew_shape *shape, uint32_t part, strew_xz point);

typedef struct strew_nearest {
    double square; // of the distance
    uint32_t part; // a run, a circle or an arc
    uint32_t work; // how many parts were looked at
} strew_nearest;

// Improves on `best` with the edges under `root`.
strew_nearest strew_shape_nearest(const strew_shape *shape, uint32_t root, strew_xz point, strew_nearest best);

// Subtrees that hold all that matters near some place, in place of each of the shape's three roots.
typedef struct strew_shortlist {
    const uint32_t *roots; // those for `all`, then those for `areas`, then those for `rim`
    uint32_t all, areas, rim;
    bool covered; // an area is known to hold the place
} strew_shortlist;

// `strew_shape_distance` in ticks. It is infinite on a side for which the list has no edges. Adds the number
// of parts that it looked under to `work`.
double strew_shape_measure(const strew_shape *shape, const strew_shortlist *list, strew_xz point, uint64_t *work);

#endif
