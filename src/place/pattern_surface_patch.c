#include "place/pattern_surface_patch.h"

#include "base/hash.h"

#define TICK (1.0 / STREW_TICKS_PER_METRE)

// Rounding moves a seed less than this in plan.
#define SLACK (2 * TICK)

strew_facet strew_triangle_facet(const strew_triangles *triangles, size_t triangle) {
    return (strew_facet){{strew_vector_of(strew_triangle_corner(triangles, triangle, 0)),
                          strew_vector_of(strew_triangle_corner(triangles, triangle, 1)),
                          strew_vector_of(strew_triangle_corner(triangles, triangle, 2))}};
}

// Where a face must reach to have a seed in the window.
static strew_extent window_extent(const strew_face_list *faces, strew_rect window) {
    const strew_point origin = faces->triangles->origin;
    return (strew_extent){
        {strew_metres(window.min_x - origin.x) - SLACK, -DBL_MAX, strew_metres(window.min_z - origin.z) - SLACK},
        {strew_metres(window.max_x - origin.x) + SLACK, DBL_MAX, strew_metres(window.max_z - origin.z) + SLACK}};
}

void strew_patch_walk_begin(strew_patch_walk *walk, const strew_face_list *faces, strew_rect window, double limit) {
    walk->faces = faces;
    walk->limit = limit;
    walk->window = window_extent(faces, window);
    walk->waiting_count = 0;
}

static double square_of_side_opposite(const strew_facet *facet, size_t corner) {
    return strew_vector_square(
        strew_vector_subtract(facet->corners[(corner + 1) % 3], facet->corners[(corner + 2) % 3]));
}

// Moves every edge in by a tick, so that rounding leaves a seed on its face. A sliver is only halved.
static strew_facet inset(const strew_facet *facet, double twice_area) {
    strew_vector centre = {0};
    double perimeter = 0.0;
    for (size_t corner = 0; corner < 3; corner++) {
        const double side = sqrt(square_of_side_opposite(facet, corner));
        centre = strew_vector_add(centre, strew_vector_scale(facet->corners[corner], side));
        perimeter += side;
    }
    centre = strew_vector_scale(centre, 1.0 / perimeter);
    const double share = TICK * perimeter < twice_area / 2 ? TICK * perimeter / twice_area : 0.5;
    strew_facet smaller;
    for (size_t corner = 0; corner < 3; corner++) {
        const strew_vector inward = strew_vector_subtract(centre, facet->corners[corner]);
        smaller.corners[corner] = strew_vector_add(facet->corners[corner], strew_vector_scale(inward, share));
    }
    return smaller;
}

void strew_patch_walk_enter(strew_patch_walk *walk, uint32_t face) {
    const strew_facet facet = strew_triangle_facet(walk->faces->triangles, face);
    const strew_vector facing = strew_facet_facing(&facet);
    const double twice_area = sqrt(strew_vector_square(facing));
    walk->face = face;
    walk->normal = strew_vector_scale(facing, 1.0 / twice_area);
    walk->waiting[0] = (strew_patch){inset(&facet, twice_area), 1, 0.0, 2.0 / twice_area};
    walk->waiting_count = 1;
}

static double end_of(const strew_patch *patch) {
    return patch->start + STREW_PATCH_POINTS * patch->step;
}

static strew_patch first_half_of(const strew_patch *patch) {
    return (strew_patch){patch->facet, 2 * patch->number, end_of(patch), 2 * patch->step};
}

uint32_t strew_patch_walk_span(const strew_patch_walk *walk) {
    strew_patch patch = walk->waiting[0];
    while (end_of(&patch) < walk->limit) {
        patch = first_half_of(&patch);
    }
    return 2 * patch.number;
}

// Cutting the longest side keeps the halves compact, however thin the face is.
static void cut(const strew_patch *patch, strew_patch halves[2]) {
    const strew_facet *facet = &patch->facet;
    const double sides[] = {square_of_side_opposite(facet, 0), square_of_side_opposite(facet, 1),
                            square_of_side_opposite(facet, 2)};
    const size_t apex = sides[0] >= sides[1] && sides[0] >= sides[2] ? 0 : sides[1] >= sides[2] ? 1 : 2;
    const size_t ends[] = {(apex + 1) % 3, (apex + 2) % 3};
    const strew_vector middle =
        strew_vector_scale(strew_vector_add(facet->corners[ends[0]], facet->corners[ends[1]]), 0.5);
    for (uint32_t half = 0; half < 2; half++) {
        halves[half] = first_half_of(patch);
        halves[half].number += half;
        halves[half].facet.corners[ends[half]] = middle;
    }
}

static uint64_t id_of(const strew_patch_walk *walk, uint32_t point) {
    const uint64_t patch = (uint64_t)walk->face << 32 | walk->patch.number;
    return strew_hash(walk->faces->plan->key, patch * STREW_PATCH_POINTS + point);
}

bool strew_patch_walk_next(strew_patch_walk *walk) {
    while (walk->waiting_count > 0) {
        walk->patch = walk->waiting[--walk->waiting_count];
        const strew_extent extent = strew_facet_extent(&walk->patch.facet);
        const strew_extent *window = &walk->window;
        if (!strew_extents_meet(&extent, window)) {
            continue;
        }
        walk->is_within = extent.min.x > window->min.x + 2 * SLACK && extent.max.x < window->max.x - 2 * SLACK &&
                          extent.min.z > window->min.z + 2 * SLACK && extent.max.z < window->max.z - 2 * SLACK;
        const double phase = strew_hash_unit(strew_hash(id_of(walk, 0), 2));
        walk->first_priority = walk->patch.start + phase * walk->patch.step;
        if (end_of(&walk->patch) < walk->limit) {
            cut(&walk->patch, &walk->waiting[walk->waiting_count]);
            walk->waiting_count += 2;
        }
        return true;
    }
    return false;
}

uint32_t strew_points_below(const strew_patch_walk *walk, double limit) {
    if (strew_point_priority(walk, STREW_PATCH_POINTS - 1) < limit) {
        return STREW_PATCH_POINTS;
    }
    uint32_t count = 0;
    for (uint32_t stride = STREW_PATCH_POINTS / 2; stride > 0; stride /= 2) {
        count += strew_point_priority(walk, count + stride - 1) < limit ? stride : 0;
    }
    return count;
}

// A point of the parallelogram on two sides, folded back into the triangle.
static strew_vector point_in(const strew_facet *facet, uint64_t id) {
    const uint64_t draw = strew_hash(id, 1);
    const uint32_t fold = (draw >> 32) + (draw & UINT32_MAX) > UINT32_MAX ? UINT32_MAX : 0;
    const double shares[] = {((uint32_t)(draw >> 32) ^ fold) * 0x1p-32, ((uint32_t)draw ^ fold) * 0x1p-32};
    const strew_vector *corners = facet->corners;
    const strew_vector along = strew_vector_scale(strew_vector_subtract(corners[1], corners[0]), shares[0]);
    const strew_vector across = strew_vector_scale(strew_vector_subtract(corners[2], corners[0]), shares[1]);
    return strew_vector_add(corners[0], strew_vector_add(along, across));
}

strew_vector strew_patch_point(const strew_patch_walk *walk, uint32_t point) {
    return point_in(&walk->patch.facet, id_of(walk, point));
}

strew_seed strew_patch_seed(const strew_patch_walk *walk, uint32_t point) {
    const uint64_t id = id_of(walk, point);
    const strew_vector exact = point_in(&walk->patch.facet, id);
    const strew_point nearest = strew_nearest_point(exact.x, exact.z);
    const strew_vector normal = walk->normal;

    // On a steep face, following the plane to the rounded place could move the seed a long way.
    const double off = normal.x * (strew_metres(nearest.x) - exact.x) + normal.z * (strew_metres(nearest.z) - exact.z);
    const double height = strew_is_floor(strew_vector_absolute(normal)) ? exact.y - off / normal.y : exact.y;

    // The ground's region does not hold its far edges, where a mesh often has walls.
    const strew_point origin = walk->faces->triangles->origin;
    const strew_rect rect = walk->faces->rect;
    return (strew_seed){.at = {strew_greater(strew_lesser(origin.x + nearest.x, rect.max_x - 1), rect.min_x),
                               strew_greater(strew_lesser(origin.z + nearest.z, rect.max_z - 1), rect.min_z)},
                        .id = id,
                        .height = (float)height,
                        .normal = strew_vector_round(normal),
                        .rejected = STREW_REASON_COUNT};
}
