#include "geometry/shape_trail.h"

strew_xz strew_trail_point(const strew_trail *trail, double place) {
    if (trail->radius == 0.0) {
        return strew_xz_along(trail->origin, trail->direction, place);
    }
    const double quarters = place / trail->radius;
    const double x = fabs(quarters - 2.0) - 1.0;
    const strew_xz out = {x, quarters < 2.0 ? 1.0 - fabs(x) : fabs(x) - 1.0};
    return strew_xz_along(trail->origin, out, trail->radius / strew_xz_length(out));
}

typedef struct search {
    const strew_trail *trail;
    const strew_shape *shape;
    double from, best;
    uint64_t work;
} search;

static void offer_place(search *found, double place) {
    if (place > found->from && place < found->best) {
        found->best = place;
    }
}

// `out` runs from the centre of a round trail to a point on it.
static void offer_bearing(search *found, strew_xz out) {
    const double x = out.x / (fabs(out.x) + fabs(out.z));
    offer_place(found, (out.z >= 0.0 ? 1.0 - x : 3.0 + x) * found->trail->radius);
}

// How far from `start` a line enters a circle about (0, 0) and leaves it. False if it misses.
static bool pierce(strew_xz start, strew_xz direction, double radius, double distances[2]) {
    const double across = strew_xz_cross(direction, start);
    if (fabs(across) > radius) {
        return false;
    }
    const double half = sqrt((radius - across) * (radius + across));
    distances[0] = -strew_xz_dot(direction, start) - half;
    distances[1] = -strew_xz_dot(direction, start) + half;
    return true;
}

static void meet_edge(search *found, const strew_xz *ends) {
    const strew_trail *trail = found->trail;
    const strew_xz from = strew_xz_between(trail->origin, ends[0]);
    const strew_xz edge = strew_xz_between(ends[0], ends[1]);
    if (trail->radius == 0.0) {
        const double before = strew_xz_cross(trail->direction, from);
        const double after = strew_xz_cross(trail->direction, strew_xz_between(trail->origin, ends[1]));
        if (before * after <= 0.0 && before != after) {
            offer_place(found, strew_xz_dot(trail->direction, strew_xz_along(from, edge, before / (before - after))));
        }
        return;
    }
    const double length = strew_xz_length(edge);
    const strew_xz direction = {edge.x / length, edge.z / length};
    double distances[2];
    if (pierce(from, direction, trail->radius, distances)) {
        for (int index = 0; index < 2; index++) {
            // The edge is stretched by a tick, so that the trail cannot slip through a corner.
            if (distances[index] >= -1.0 && distances[index] <= length + 1.0) {
                offer_bearing(found, strew_xz_along(from, direction, distances[index]));
            }
        }
    }
}

static void meet_circle(search *found, strew_xz centre, double radius) {
    const strew_trail *trail = found->trail;
    double distances[2];
    if (trail->radius == 0.0) {
        if (pierce(strew_xz_between(centre, trail->origin), trail->direction, radius, distances)) {
            offer_place(found, distances[0]);
            offer_place(found, distances[1]);
        }
        return;
    }
    // Two circles meet on a line at right angles to the one between their centres.
    const strew_xz apart = strew_xz_between(trail->origin, centre);
    const double square = strew_xz_dot(apart, apart);
    if (square > 0.0) {
        const double share = 0.5 + 0.5 * (trail->radius - radius) * (trail->radius + radius) / square;
        const strew_xz start = {apart.x * share, apart.z * share};
        const strew_xz direction = {-apart.z / sqrt(square), apart.x / sqrt(square)};
        if (pierce(start, direction, trail->radius, distances)) {
            offer_bearing(found, strew_xz_along(start, direction, distances[0]));
            offer_bearing(found, strew_xz_along(start, direction, distances[1]));
        }
    }
}

static bool may_meet(const search *found, const strew_region *box) {
    const strew_trail *trail = found->trail;
    const strew_xz half = {0.5 * (box->max_x - box->min_x) + 1.0, 0.5 * (box->max_z - box->min_z) + 1.0};
    const strew_xz middle = {0.5 * (box->min_x + box->max_x), 0.5 * (box->min_z + box->max_z)};
    const strew_xz out = strew_xz_between(trail->origin, middle);
    if (trail->radius > 0.0) {
        const strew_xz farthest = {fabs(out.x) + half.x, fabs(out.z) + half.z};
        return strew_plan_gap(box, trail->origin) <= (trail->radius + 1.0) * (trail->radius + 1.0) &&
               strew_xz_dot(farthest, farthest) >= trail->radius * trail->radius;
    }
    const strew_xz size = {fabs(trail->direction.x), fabs(trail->direction.z)};
    const double along = strew_xz_dot(trail->direction, out);
    return fabs(strew_xz_cross(trail->direction, out)) <= size.x * half.z + size.z * half.x &&
           along + strew_xz_dot(size, half) >= found->from && along - strew_xz_dot(size, half) <= found->best;
}

// NOLINTNEXTLINE(misc-no-recursion): the tree is balanced.
static void visit(search *found, uint32_t root) {
    const strew_part *part = &found->shape->parts[root];
    const strew_xz *corners = found->shape->corners;
    found->work++;
    if (!may_meet(found, &part->box)) {
        return;
    }
    if (strew_part_has_children(part)) {
        visit(found, part->left);
        visit(found, part->right);
    } else if (part->kind == STREW_PART_RUN) {
        for (uint32_t corner = part->first; corner < part->last; corner++) {
            meet_edge(found, corners + corner);
        }
    } else {
        meet_circle(found, corners[part->first], corners[part->first + 1].x);
    }
}

double strew_trail_next_edge(const strew_trail *trail, const strew_shape *shape, uint32_t root, double from, double to,
                             uint64_t *work) {
    search found = {trail, shape, from, to, 0};
    visit(&found, root);
    *work += found.work;
    return found.best;
}
