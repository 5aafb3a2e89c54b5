// Obstacles: boxes, spheres, meshes' facets and meshes' insides, all in world space and in one hierarchy.
#include "geometry/obstacles.h"

#include "base/check.h"
#include "base/codec.h"
#include "base/memory.h"
#include "base/trig.h"
#include "geometry/body.h"
#include "geometry/bvh.h"
#include "geometry/shells.h"

#include <strew/layer.h>

#define NO_INSIDE UINT32_MAX

// What the closed pieces of one mesh hold.
typedef struct inside {
    strew_extent extent;
    bool is_unwound; // so that only the number of crossings means anything, and not their signs
} inside;

typedef struct wall {
    strew_facet facet;
    uint32_t inside; // that it helps to close
} wall;

// The tree's items are the walls, then the convexes, then the insides.
struct strew_obstacles {
    strew_allocator allocator;
    wall *walls;
    strew_convex *convexes;
    inside *insides;
    uint32_t wall_count, convex_count, inside_count;
    strew_bvh tree;
    strew_kept_solid *solids;
    size_t solid_count;
    strew_arena *solid_memory;
};

strew_solid strew_solid_default(void) {
    return (strew_solid){.size = {1.0F, 1.0F, 1.0F}, .radius = 1.0F};
}

static strew_status check_mesh(const strew_mesh *mesh, strew_error *error) {
    if (!mesh) {
        return strew_fail(error, STREW_INVALID, "it has no mesh");
    }
    if (mesh->index_count % 3) {
        return strew_fail(error, STREW_INVALID, "its mesh has %.0f indices, which is not three for each triangle",
                          (double)mesh->index_count);
    }
    STREW_TRY(strew_check_count("triangles", mesh->index_count / 3, STREW_MAX_OBSTACLE_PIECES, error));
    STREW_TRY(strew_check_count("vertices", mesh->vertex_count, UINT64_C(3) * STREW_MAX_OBSTACLE_PIECES, error));
    for (size_t at = 0; at < mesh->index_count; at++) {
        STREW_TRY(strew_check_number("an index", mesh->indices[at], 0.0, (double)mesh->vertex_count - 1, error));
    }
    for (size_t at = 0; at < mesh->vertex_count; at++) {
        STREW_TRY(strew_check_vector("a vertex's coordinate", mesh->vertices[at].position, -STREW_WORLD_LIMIT,
                                     STREW_WORLD_LIMIT, error));
    }
    return STREW_OK;
}

static strew_status check_solid(const strew_solid *solid, strew_error *error) {
    STREW_TRY(strew_check_number("x", solid->position.x, -STREW_WORLD_LIMIT, STREW_WORLD_LIMIT, error));
    STREW_TRY(strew_check_number("y", solid->position.y, -STREW_MAX_LENGTH, STREW_MAX_LENGTH, error));
    STREW_TRY(strew_check_number("z", solid->position.z, -STREW_WORLD_LIMIT, STREW_WORLD_LIMIT, error));
    STREW_TRY(
        strew_check_vector("the rotation", solid->rotation_degrees, -STREW_MAX_DEGREES, STREW_MAX_DEGREES, error));
    switch (solid->kind) {
    case STREW_SOLID_BOX:
        return strew_check_vector("a side", solid->size, 0.0, STREW_MAX_LENGTH, error);
    case STREW_SOLID_SPHERE:
        return strew_check_number("the radius", solid->radius, 0.0, STREW_MAX_LENGTH, error);
    case STREW_SOLID_MESH:
        STREW_TRY(strew_check_vector("the scale", solid->size, -STREW_MAX_SCALE, STREW_MAX_SCALE, error));
        return check_mesh(solid->mesh, error);
    }
    return strew_fail(error, STREW_INVALID, "%d is not a kind of solid", (int)solid->kind);
}

static strew_basis basis_of(strew_vec3 degrees) {
    const strew_turn x = strew_turn_of((double)degrees.x);
    const strew_turn y = strew_turn_of((double)degrees.y);
    const strew_turn z = strew_turn_of((double)degrees.z);
    const strew_basis about_y = {{{y.cosine, 0.0, -y.sine}, {0.0, 1.0, 0.0}, {y.sine, 0.0, y.cosine}}};
    const strew_basis about_z = {{{z.cosine, z.sine, 0.0}, {-z.sine, z.cosine, 0.0}, {0.0, 0.0, 1.0}}};
    strew_basis basis = {{{1.0, 0.0, 0.0}, {0.0, x.cosine, x.sine}, {0.0, -x.sine, x.cosine}}};
    for (size_t axis = 0; axis < 3; axis++) {
        basis.axes[axis] = strew_out_of_basis(&about_z, strew_out_of_basis(&about_y, basis.axes[axis]));
    }
    return basis;
}

static void add_convex(strew_obstacles *obstacles, const strew_solid *solid) {
    const bool is_sphere = solid->kind == STREW_SOLID_SPHERE;
    obstacles->convexes[obstacles->convex_count++] =
        (strew_convex){.is_sphere = is_sphere,
                       .centre = {solid->position.x, solid->position.y, solid->position.z},
                       .half = is_sphere ? (strew_vector){.x = (double)solid->radius}
                                         : strew_vector_scale(strew_vector_of(solid->size), 0.5),
                       .basis = basis_of(solid->rotation_degrees)};
}

static void add_walls(strew_obstacles *obstacles, const strew_solid *solid, const uint8_t *closures) {
    const strew_mesh *mesh = solid->mesh;
    const strew_basis basis = basis_of(solid->rotation_degrees);
    const strew_vector origin = {solid->position.x, solid->position.y, solid->position.z};
    inside held = {.extent = strew_extent_empty()};
    for (size_t triangle = 0; triangle < mesh->index_count / 3; triangle++) {
        strew_facet facet;
        for (size_t corner = 0; corner < 3; corner++) {
            const strew_vector position =
                strew_vector_of(mesh->vertices[mesh->indices[triangle * 3 + corner]].position);
            facet.corners[corner] = strew_vector_times(position, strew_vector_of(solid->size));
        }
        if (strew_vector_square(strew_facet_facing(&facet)) == 0.0) {
            continue;
        }
        for (size_t corner = 0; corner < 3; corner++) {
            facet.corners[corner] = strew_vector_add(origin, strew_out_of_basis(&basis, facet.corners[corner]));
        }
        const bool closes = closures[triangle] != STREW_OPEN;
        obstacles->walls[obstacles->wall_count++] = (wall){facet, closes ? obstacles->inside_count : NO_INSIDE};
        if (closes) {
            held.extent = strew_extent_join(held.extent, strew_facet_extent(&facet));
            held.is_unwound |= closures[triangle] == STREW_CLOSED_UNWOUND;
        }
    }
    if (held.extent.min.x <= held.extent.max.x) {
        obstacles->insides[obstacles->inside_count++] = held;
    }
}

static strew_status add_mesh(strew_obstacles *obstacles, const strew_solid *solid, strew_error *error) {
    uint8_t *closures = strew_allocate(&obstacles->allocator, solid->mesh->index_count / 3, sizeof *closures);
    const strew_status status =
        closures ? strew_find_shells(solid->mesh, closures, &obstacles->allocator, error) : strew_out_of_memory(error);
    if (status == STREW_OK) {
        add_walls(obstacles, solid, closures);
    }
    strew_release(&obstacles->allocator, closures);
    return status;
}

static strew_extent extent_of(const void *context, uint32_t item) {
    const strew_obstacles *obstacles = context;
    if (item < obstacles->wall_count) {
        return strew_facet_extent(&obstacles->walls[item].facet);
    }
    item -= obstacles->wall_count;
    return item < obstacles->convex_count ? strew_convex_extent(&obstacles->convexes[item])
                                          : obstacles->insides[item - obstacles->convex_count].extent;
}

static bool keep_mesh(strew_obstacles *obstacles, const strew_mesh *mesh, strew_bare_mesh *kept) {
    strew_arena **arena = &obstacles->solid_memory;
    strew_vec3 *positions = strew_arena_take(arena, &obstacles->allocator, mesh->vertex_count, sizeof *positions);
    uint32_t *indices = strew_arena_take(arena, &obstacles->allocator, mesh->index_count, sizeof *indices);
    for (size_t at = 0; positions && at < mesh->vertex_count; at++) {
        positions[at] = mesh->vertices[at].position;
    }
    for (size_t at = 0; indices && at < mesh->index_count; at++) {
        indices[at] = mesh->indices[at];
    }
    *kept = (strew_bare_mesh){positions, mesh->vertex_count, indices, mesh->index_count};
    return positions && indices;
}

static bool keep_solids(strew_obstacles *obstacles, const strew_solid *solids, size_t count) {
    strew_kept_solid *kept = strew_arena_take(&obstacles->solid_memory, &obstacles->allocator, count, sizeof *kept);
    for (size_t index = 0; kept && index < count; index++) {
        kept[index] = (strew_kept_solid){.solid = solids[index]};
        kept[index].solid.mesh = NULL;
        if (solids[index].kind == STREW_SOLID_MESH && !keep_mesh(obstacles, solids[index].mesh, &kept[index].mesh)) {
            return false;
        }
    }
    obstacles->solids = kept;
    obstacles->solid_count = count;
    return kept != NULL;
}

const strew_kept_solid *strew_obstacles_solids(const strew_obstacles *obstacles, size_t *count) {
    *count = obstacles->solid_count;
    return obstacles->solids;
}

static strew_status fill(strew_obstacles *obstacles, const strew_solid *solids, size_t count, strew_error *error) {
    size_t meshes = 0;
    size_t triangles = 0;
    for (size_t index = 0; index < count; index++) {
        strew_error cause;
        if (check_solid(&solids[index], &cause) != STREW_OK) {
            return strew_fail(error, cause.status, "solid %.0f: %s", (double)index, cause.message);
        }
        if (solids[index].kind == STREW_SOLID_MESH) {
            meshes++;
            triangles += solids[index].mesh->index_count / 3;
        }
        STREW_TRY(
            strew_check_count("solids and triangles", (uint64_t)count + triangles, STREW_MAX_OBSTACLE_PIECES, error));
    }

    const strew_allocator *allocator = &obstacles->allocator;
    obstacles->walls = strew_allocate(allocator, triangles, sizeof *obstacles->walls);
    obstacles->convexes = strew_allocate(allocator, count - meshes, sizeof *obstacles->convexes);
    obstacles->insides = strew_allocate(allocator, meshes, sizeof *obstacles->insides);
    if (!obstacles->walls || !obstacles->convexes || !obstacles->insides || !keep_solids(obstacles, solids, count)) {
        return strew_out_of_memory(error);
    }
    for (size_t index = 0; index < count; index++) {
        if (solids[index].kind == STREW_SOLID_MESH) {
            STREW_TRY(add_mesh(obstacles, &solids[index], error));
        } else {
            add_convex(obstacles, &solids[index]);
        }
    }
    return strew_bvh_build(&obstacles->tree, obstacles->wall_count + obstacles->convex_count + obstacles->inside_count,
                           extent_of, obstacles, allocator, error);
}

strew_status strew_obstacles_create(const strew_solid *solids, size_t count, const strew_allocator *allocator,
                                    strew_obstacles **obstacles, strew_error *error) {
    *obstacles = strew_allocate(allocator, 1, sizeof **obstacles);
    if (!*obstacles) {
        return strew_out_of_memory(error);
    }
    **obstacles = (strew_obstacles){.allocator = strew_allocator_or_default(allocator)};
    const strew_float_mode host = strew_float_mode_enter();
    const strew_status status = fill(*obstacles, solids, count, error);
    strew_float_mode_leave(host);
    if (status != STREW_OK) {
        strew_obstacles_destroy(*obstacles);
        *obstacles = NULL;
    }
    return status;
}

void strew_obstacles_destroy(strew_obstacles *obstacles) {
    if (obstacles) {
        strew_arena_release(obstacles->solid_memory, &obstacles->allocator);
        strew_bvh_release(&obstacles->tree, &obstacles->allocator);
        strew_release(&obstacles->allocator, obstacles->insides);
        strew_release(&obstacles->allocator, obstacles->convexes);
        strew_release(&obstacles->allocator, obstacles->walls);
        strew_release(&obstacles->allocator, obstacles);
    }
}

// Adds up the crossings of a ray that goes straight up.
static bool is_inside(const strew_obstacles *obstacles, uint32_t index, strew_vector point) {
    const inside *held = &obstacles->insides[index];
    if (!strew_extents_meet(&held->extent, &(strew_extent){point, point})) {
        return false;
    }
    strew_bvh_walk walk = {.tree = &obstacles->tree, .within = {point, {point.x, held->extent.max.y, point.z}}};
    int winding = 0;
    for (uint32_t item; strew_bvh_next(&walk, &item);) {
        if (item < obstacles->wall_count && obstacles->walls[item].inside == index) {
            winding += strew_facet_crossing(&obstacles->walls[item].facet, point);
        }
    }
    return (held->is_unwound ? winding % 2 : winding) != 0;
}

// A body that crosses none of a mesh's walls is on the same side of them as its centre.
static bool overlaps_item(const strew_obstacles *obstacles, uint32_t item, const strew_body *body) {
    if (item < obstacles->wall_count) {
        return strew_convex_overlaps_facet(body, &obstacles->walls[item].facet);
    }
    item -= obstacles->wall_count;
    return item < obstacles->convex_count ? strew_convexes_overlap(body, &obstacles->convexes[item])
                                          : is_inside(obstacles, item - obstacles->convex_count, body->centre);
}

bool strew_obstacles_overlap(const strew_obstacles *obstacles, const strew_body *body) {
    strew_bvh_walk walk = {.tree = &obstacles->tree, .within = strew_convex_extent(body)};
    for (uint32_t item; strew_bvh_next(&walk, &item);) {
        if (overlaps_item(obstacles, item, body)) {
            return true;
        }
    }
    return false;
}

static bool same_vectors(const strew_vector *a, const strew_vector *b, size_t count) {
    size_t index = 0;
    while (index < count && a[index].x == b[index].x && a[index].y == b[index].y && a[index].z == b[index].z) {
        index++;
    }
    return index == count;
}

bool strew_obstacles_are_same(const strew_obstacles *a, const strew_obstacles *b) {
    if (a == b || !a || !b) {
        return a == b;
    }
    bool is_same = a->wall_count == b->wall_count && a->convex_count == b->convex_count;
    for (size_t index = 0; is_same && index < a->wall_count; index++) {
        is_same = a->walls[index].inside == b->walls[index].inside &&
                  same_vectors(a->walls[index].facet.corners, b->walls[index].facet.corners, 3);
    }
    for (size_t index = 0; is_same && index < a->convex_count; index++) {
        const strew_convex *one = &a->convexes[index], *other = &b->convexes[index];
        is_same = one->is_sphere == other->is_sphere && same_vectors(&one->centre, &other->centre, 1) &&
                  same_vectors(&one->half, &other->half, 1) && same_vectors(one->basis.axes, other->basis.axes, 3);
    }
    return is_same;
}
