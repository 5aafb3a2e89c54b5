// Finds the rim of a shape's areas, so that the depth inside them takes no notice of where they overlap or abut.
//
// A trail runs close along each side of each edge. The edge is rim wherever one of those is in no area.
#include "base/check.h"
#include "base/memory.h"
#include "geometry/shape_trail.h"

// Ticks from an edge to its trails: more than rounding can open between two edges that were drawn as one.
#define SIDE_STEP 1.5

// Ticks that a trail goes past an edge before it looks where it is, which takes it over such a crack.
#define STRIDE 2.0

// The parts that trails may look at, and the pieces that a rim may have: so many, and more for each corner.
enum { BASE_WORK = 1 << 27, WORK_PER_CORNER = 1024, BASE_PIECES = 1 << 20, PIECES_PER_CORNER = 2 };

typedef struct survey {
    strew_shape *shape;
    uint32_t *members; // of the rim
    size_t member_count, member_room, most_members;
    uint64_t work, most_work;
    bool has_seams;
    strew_error *error;
} survey;

static strew_status too_tangled(const survey *rim) {
    return strew_fail(rim->error, STREW_TOO_LARGE, "the areas cross each other too often: merge or simplify them");
}

static strew_status keep(survey *rim, uint32_t part) {
    uint32_t *members = strew_grow(&rim->shape->allocator, rim->members, rim->member_count, &rim->member_room,
                                   rim->member_count + 1, sizeof *members);
    if (!members) {
        return strew_out_of_memory(rim->error);
    }
    rim->members = members;
    members[rim->member_count++] = part;
    return rim->member_count > rim->most_members ? too_tangled(rim) : STREW_OK;
}

// Keeps the stretch of an edge or circle that lies beside its trail between two places.
static strew_status keep_stretch(survey *rim, const strew_trail *edge, double from, double to) {
    strew_shape *shape = rim->shape;
    if (!strew_shape_reserve(shape, 4, 1)) {
        return strew_out_of_memory(rim->error);
    }
    const uint32_t first = (uint32_t)shape->corner_count;
    if (edge->radius > 0.0) {
        shape->corners[shape->corner_count++] = edge->origin;
        shape->corners[shape->corner_count++] = (strew_xz){edge->radius, 0.0};
    }
    shape->corners[shape->corner_count++] = strew_trail_point(edge, from);
    shape->corners[shape->corner_count++] = strew_trail_point(edge, to);
    return keep(rim, edge->radius > 0.0 ? strew_shape_add_round(shape, STREW_PART_ARC, first)
                                        : strew_shape_add_chain(shape, first));
}

// Follows a trail from edge to edge, and keeps the stretches of `edge` beside which it is in the open. If that is all
// the way, it keeps nothing and sets `is_open`.
static strew_status follow(survey *rim, const strew_trail *edge, const strew_trail *trail, bool *is_open) {
    const strew_shape *shape = rim->shape;
    const double scale = edge->end / trail->end;
    *is_open = false;
    for (double from = 0.0; from < trail->end;) {
        const double probe = strew_low(from + STRIDE, 0.5 * (from + trail->end));
        const uint32_t area = strew_shape_area_at(shape, shape->areas, strew_trail_point(trail, probe));
        double to = strew_trail_next_edge(trail, shape, area == STREW_NO_PART ? shape->areas : area, probe, trail->end,
                                          &rim->work);
        to = to > trail->end - STRIDE ? trail->end : to;
        if (area == STREW_NO_PART && from == 0.0 && to == trail->end) {
            *is_open = true;
        } else if (area == STREW_NO_PART) {
            STREW_TRY(keep_stretch(rim, edge, from * scale, to * scale));
        }
        if (rim->work > rim->most_work) {
            return too_tangled(rim);
        }
        from = to;
    }
    return STREW_OK;
}

static strew_trail trail_along(const strew_xz *ends) {
    const strew_xz edge = strew_xz_between(ends[0], ends[1]);
    const double length = strew_xz_length(edge);
    return (strew_trail){.origin = ends[0], .direction = {edge.x / length, edge.z / length}, .end = length};
}

static strew_status survey_edge(survey *rim, const strew_trail *edge, bool *is_open) {
    *is_open = false;
    for (int side = -1; side <= 1 && !*is_open; side += 2) {
        strew_trail trail = *edge;
        trail.origin =
            strew_xz_along(edge->origin, (strew_xz){-edge->direction.z, edge->direction.x}, side * SIDE_STEP);
        STREW_TRY(follow(rim, edge, &trail, is_open));
    }
    return STREW_OK;
}

static strew_status survey_run(survey *rim, uint32_t run) {
    const uint32_t first = rim->shape->parts[run].first;
    const uint32_t count = rim->shape->parts[run].last - first;
    strew_trail edges[STREW_RUN_EDGES];
    bool is_open[STREW_RUN_EDGES];
    bool all_open = true;
    for (uint32_t index = 0; index < count; index++) {
        edges[index] = trail_along(rim->shape->corners + first + index);
        STREW_TRY(survey_edge(rim, &edges[index], &is_open[index]));
        all_open &= is_open[index];
    }
    if (all_open) {
        return keep(rim, run);
    }
    rim->has_seams = true;
    for (uint32_t index = 0; index < count; index++) {
        if (is_open[index]) {
            STREW_TRY(keep_stretch(rim, &edges[index], 0.0, edges[index].end));
        }
    }
    return STREW_OK;
}

static strew_status survey_circle(survey *rim, uint32_t circle) {
    const strew_xz *corners = rim->shape->corners + rim->shape->parts[circle].first;
    const strew_trail edge = strew_trail_around(corners[0], strew_high(corners[1].x, 1.0));
    const strew_trail trail = strew_trail_around(edge.origin, edge.radius + SIDE_STEP);
    bool is_open;
    STREW_TRY(follow(rim, &edge, &trail, &is_open));
    rim->has_seams |= !is_open;
    return is_open ? keep(rim, circle) : STREW_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): the tree is balanced.
static bool has_neighbour(const strew_shape *shape, uint32_t root, uint32_t area, const strew_region *box) {
    const strew_part *part = &shape->parts[root];
    if (root == area || !strew_plan_meet(part->box, *box)) {
        return false;
    }
    return part->kind != STREW_PART_UNION || has_neighbour(shape, part->left, area, box) ||
           has_neighbour(shape, part->right, area, box);
}

// `area` is the one that `root` is part of, or STREW_NO_PART above the areas.
// NOLINTNEXTLINE(misc-no-recursion): the tree is balanced.
static strew_status survey_part(survey *rim, uint32_t root, uint32_t area) {
    const strew_part part = rim->shape->parts[root];
    area = area == STREW_NO_PART && part.kind != STREW_PART_UNION ? root : area;
    const strew_region around = {part.box.min_x - STRIDE, part.box.min_z - STRIDE, part.box.max_x + STRIDE,
                                 part.box.max_z + STRIDE};
    if (area != STREW_NO_PART && !has_neighbour(rim->shape, rim->shape->areas, area, &around)) {
        return keep(rim, root);
    }
    if (strew_part_has_children(&part)) {
        STREW_TRY(survey_part(rim, part.left, area));
        return survey_part(rim, part.right, area);
    }
    return part.kind == STREW_PART_RUN ? survey_run(rim, root) : survey_circle(rim, root);
}

strew_status strew_shape_find_rim(strew_shape *shape, strew_error *error) {
    shape->rim = shape->areas;
    if (shape->areas == STREW_NO_PART) {
        return STREW_OK;
    }
    survey rim = {.shape = shape,
                  .most_members = BASE_PIECES + PIECES_PER_CORNER * shape->corner_count,
                  .most_work = BASE_WORK + (uint64_t)WORK_PER_CORNER * shape->corner_count,
                  .error = error};
    strew_status status = survey_part(&rim, shape->areas, STREW_NO_PART);
    if (status == STREW_OK && rim.has_seams && rim.member_count) {
        if (strew_shape_reserve(shape, 0, rim.member_count)) {
            shape->rim = strew_shape_add_union(shape, rim.members, rim.member_count);
        } else {
            status = strew_out_of_memory(error);
        }
    }
    strew_release(&shape->allocator, rim.members);
    return status;
}
