#include "place/pattern_surface_headroom.h"

// Metres at each end of a ray that meet nothing: a face that lies on the seed's own does not cover it, and a ceiling
// at just the height that was asked for is high enough.
#define SKIN 0.001

// Runs along its basis's Y.
typedef struct ray {
    strew_vector origin;
    strew_basis basis;
    double length;
} ray;

static strew_extent extent_of(const void *triangles, uint32_t triangle) {
    const strew_facet facet = strew_triangle_facet(triangles, triangle);
    return strew_facet_extent(&facet);
}

strew_status strew_headroom_make(const strew_triangles *triangles, float metres, const strew_allocator *allocator,
                                 strew_headroom *headroom, strew_error *error) {
    *headroom = (strew_headroom){.triangles = triangles, .metres = (double)metres};
    return metres > 0.0F
               ? strew_bvh_build(&headroom->tree, (uint32_t)triangles->count, extent_of, triangles, allocator, error)
               : STREW_OK;
}

static strew_basis basis_along(strew_vector direction) {
    const strew_vector other = fabs(direction.y) > 0.5 ? (strew_vector){.z = 1.0} : (strew_vector){.y = 1.0};
    strew_vector side = strew_vector_cross(direction, other);
    (void)strew_vector_normalize(&side);
    return (strew_basis){{side, direction, strew_vector_cross(side, direction)}};
}

// A slanting ray's own extent holds much that the ray does not come near.
static bool may_meet(const void *context, const strew_extent *extent) {
    const ray *cast = context;
    const strew_vector half = strew_vector_scale(strew_vector_subtract(extent->max, extent->min), 0.5);
    const strew_vector centre = strew_vector_subtract(strew_vector_add(extent->min, half), cast->origin);
    for (size_t axis = 0; axis < 3; axis += 2) {
        const strew_vector side = cast->basis.axes[axis];
        if (fabs(strew_vector_dot(side, centre)) > strew_vector_dot(strew_vector_absolute(side), half) + SKIN) {
            return false;
        }
    }
    return true;
}

// A facet holds its edges, so no ray slips between two.
static bool meets(const ray *cast, const strew_facet *facet) {
    const strew_facet seen = strew_facet_in_basis(facet, cast->origin, &cast->basis);
    const strew_vector weights = {strew_swept_area(seen.corners[1], seen.corners[2]),
                                  strew_swept_area(seen.corners[2], seen.corners[0]),
                                  strew_swept_area(seen.corners[0], seen.corners[1])};
    if ((weights.x < 0.0 || weights.y < 0.0 || weights.z < 0.0) &&
        (weights.x > 0.0 || weights.y > 0.0 || weights.z > 0.0)) {
        return false;
    }
    const strew_vector sizes = strew_vector_absolute(weights);
    const double along =
        strew_vector_dot(sizes, (strew_vector){seen.corners[0].y, seen.corners[1].y, seen.corners[2].y});
    return along > 0.0 && along < cast->length * (sizes.x + sizes.y + sizes.z);
}

bool strew_has_headroom(const strew_headroom *headroom, const strew_patch_walk *walk, uint32_t point) {
    if (headroom->tree.node_count == 0) {
        return true;
    }
    const bool is_floor = strew_is_floor(walk->normal);
    const strew_vector direction = is_floor ? (strew_vector){.y = 1.0} : walk->normal;
    const strew_vector foot = strew_patch_point(walk, point);

    // Far from the mesh's origin, floats cannot keep two faces in one plane any better than this.
    const double skin =
        SKIN + (double)FLT_EPSILON * strew_vector_dot(strew_vector_absolute(walk->normal), strew_vector_absolute(foot));
    const ray cast = {strew_vector_add(foot, strew_vector_scale(direction, skin)), basis_along(direction),
                      headroom->metres - 2 * skin};
    const strew_vector end = strew_vector_add(cast.origin, strew_vector_scale(direction, cast.length));
    strew_bvh_walk near = {.tree = &headroom->tree,
                           .within = strew_extent_with((strew_extent){end, end}, cast.origin),
                           .may_meet = is_floor ? NULL : may_meet,
                           .context = &cast};
    for (uint32_t triangle; strew_bvh_next(&near, &triangle);) {
        const strew_facet facet = strew_triangle_facet(headroom->triangles, triangle);
        if (meets(&cast, &facet)) {
            return false;
        }
    }
    return true;
}
