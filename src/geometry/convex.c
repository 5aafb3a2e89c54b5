// A sphere overlaps what is nearer than its radius. Two things with flat sides are apart if their shadows are apart on
// a face's normal, or on a line at right angles to an edge of each.
#include "geometry/convex.h"

static const strew_basis world_axes = {{{1.0, 0.0, 0.0}, {0.0, 1.0, 0.0}, {0.0, 0.0, 1.0}}};

// Half the length of the shadow that a box along the axes casts on a direction, times that direction's length.
static double shadow(strew_vector half, strew_vector direction) {
    return strew_vector_dot(half, strew_vector_absolute(direction));
}

static double turned_shadow(const strew_convex *box, strew_vector direction) {
    return shadow(box->half, strew_into_basis(&box->basis, direction));
}

strew_extent strew_convex_extent(const strew_convex *convex) {
    if (convex->is_sphere) {
        return strew_extent_around(convex->centre, (strew_vector){convex->half.x, convex->half.x, convex->half.x});
    }
    return strew_extent_around(convex->centre, (strew_vector){turned_shadow(convex, world_axes.axes[0]),
                                                              turned_shadow(convex, world_axes.axes[1]),
                                                              turned_shadow(convex, world_axes.axes[2])});
}

// Parallel edges give a direction with no length, which separates nothing.
static bool has_length(strew_vector direction) {
    return strew_vector_square(direction) > 0.0;
}

static bool parts_boxes(strew_vector direction, const strew_convex *a, const strew_convex *b) {
    const double apart = fabs(strew_vector_dot(direction, strew_vector_subtract(b->centre, a->centre)));
    return apart >= turned_shadow(a, direction) + turned_shadow(b, direction) && has_length(direction);
}

static bool boxes_overlap(const strew_convex *a, const strew_convex *b) {
    for (size_t axis = 0; axis < 3; axis++) {
        if (parts_boxes(a->basis.axes[axis], a, b) || parts_boxes(b->basis.axes[axis], a, b)) {
            return false;
        }
    }
    for (size_t pair = 0; pair < 9; pair++) {
        if (parts_boxes(strew_vector_cross(a->basis.axes[pair / 3], b->basis.axes[pair % 3]), a, b)) {
            return false;
        }
    }
    return true;
}

static bool sphere_overlaps_box(const strew_convex *sphere, const strew_convex *box) {
    const strew_vector centre = strew_into_basis(&box->basis, strew_vector_subtract(sphere->centre, box->centre));
    const strew_vector beyond = strew_vector_subtract(strew_vector_absolute(centre), box->half);
    return (beyond.x < 0.0 && beyond.y < 0.0 && beyond.z < 0.0) ||
           strew_vector_square(strew_vector_greatest(beyond, (strew_vector){0})) < sphere->half.x * sphere->half.x;
}

bool strew_convexes_overlap(const strew_convex *a, const strew_convex *b) {
    if (a->is_sphere && b->is_sphere) {
        const double reach = a->half.x + b->half.x;
        return strew_vector_square(strew_vector_subtract(a->centre, b->centre)) < reach * reach;
    }
    if (a->is_sphere || b->is_sphere) {
        return a->is_sphere ? sphere_overlaps_box(a, b) : sphere_overlaps_box(b, a);
    }
    return boxes_overlap(a, b);
}

static bool parts_facet(strew_vector direction, strew_vector half, const strew_facet *facet) {
    const double reach = shadow(half, direction);
    const double a = strew_vector_dot(direction, facet->corners[0]);
    const double b = strew_vector_dot(direction, facet->corners[1]);
    const double c = strew_vector_dot(direction, facet->corners[2]);
    return ((a >= reach && b >= reach && c >= reach) || (a <= -reach && b <= -reach && c <= -reach)) &&
           has_length(direction);
}

static strew_vector edge_of(const strew_facet *facet, size_t corner) {
    return strew_vector_subtract(facet->corners[(corner + 1) % 3], facet->corners[corner]);
}

// The box lies along the axes, about the origin.
static bool box_overlaps_facet(strew_vector half, const strew_facet *facet) {
    for (size_t axis = 0; axis < 3; axis++) {
        if (parts_facet(world_axes.axes[axis], half, facet)) {
            return false;
        }
    }
    if (parts_facet(strew_facet_facing(facet), half, facet)) {
        return false;
    }
    for (size_t pair = 0; pair < 9; pair++) {
        if (parts_facet(strew_vector_cross(world_axes.axes[pair / 3], edge_of(facet, pair % 3)), half, facet)) {
            return false;
        }
    }
    return true;
}

// The sphere lies about the origin. The facet's nearest point is on an edge, or else straight along its normal.
static bool sphere_overlaps_facet(double radius, const strew_facet *facet) {
    const strew_vector facing = strew_facet_facing(facet);
    const double height = strew_vector_dot(facing, facet->corners[0]);
    bool is_over = height * height < radius * radius * strew_vector_square(facing);
    for (size_t corner = 0; corner < 3; corner++) {
        const strew_vector start = facet->corners[corner];
        const strew_vector edge = edge_of(facet, corner);
        const double along = -strew_vector_dot(start, edge);
        const double length = strew_vector_square(edge);
        const double share = along <= 0.0 ? 0.0 : along >= length ? 1.0 : along / length;
        if (strew_vector_square(strew_vector_add(start, strew_vector_scale(edge, share))) < radius * radius) {
            return true;
        }
        is_over = is_over && strew_vector_dot(strew_vector_cross(start, edge), facing) > 0.0;
    }
    return is_over;
}

bool strew_convex_overlaps_facet(const strew_convex *convex, const strew_facet *facet) {
    if (convex->is_sphere) {
        const strew_facet moved = strew_facet_from(facet, convex->centre);
        return sphere_overlaps_facet(convex->half.x, &moved);
    }
    const strew_facet moved = strew_facet_in_basis(facet, convex->centre, &convex->basis);
    return box_overlaps_facet(convex->half, &moved);
}
