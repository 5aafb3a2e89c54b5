// Ground from a mesh: checking and copying it, and dropping points onto it.
#include "ground/mesh_ground.h"

#include "base/check.h"
#include "base/memory.h"
#include "geometry/bounds.h"
#include "ground/face_grid.h"
#include "ground/face_tree.h"

#include <strew/mesh_ground.h>

#include <stdio.h>

typedef struct mesh_source {
    strew_triangles triangles;  // first, for strew_ground_triangles
    float *normal_x, *normal_z; // each triangle's, pointing up, in one array
    strew_face_grid grid;
    strew_face_tree tree;
} mesh_source;

strew_mesh_ground_def strew_mesh_ground_def_default(void) {
    return (strew_mesh_ground_def){.ceiling = INFINITY};
}

// ---- Dropping

enum { FALLS_AT_ONCE = 64 };

static void drop_some(const mesh_source *mesh, const strew_drops *drops, size_t first, size_t count) {
    const strew_triangles *triangles = &mesh->triangles;
    const strew_point shift = {drops->origin.x - triangles->origin.x, drops->origin.z - triangles->origin.z};
    strew_fall falls[FALLS_AT_ONCE];
    for (size_t index = first; index < first + count; index++) {
        falls[index - first] =
            (strew_fall){strew_metres(shift.x + drops->x[index]), strew_metres(shift.z + drops->z[index]),
                         drops->ceiling ? drops->ceiling[index] : triangles->ceiling, -INFINITY, STREW_NO_TRIANGLE};
    }
    strew_face_grid_try(&mesh->grid, triangles, falls, count);
    for (size_t index = first; index < first + count; index++) {
        strew_fall *fall = &falls[index - first];
        if (mesh->tree.nodes) {
            strew_face_tree_try(&mesh->tree, triangles, fall);
        }
        if (fall->triangle != STREW_NO_TRIANGLE &&
            (drops->ceiling || strew_triangle_takes(triangles, fall->triangle))) {
            drops->height[index] = fall->height + 0.0F; // never minus zero
            drops->normal_x[index] = mesh->normal_x[fall->triangle];
            drops->normal_z[index] = mesh->normal_z[fall->triangle];
        } else {
            strew_drops_put_hole(drops, index);
        }
    }
}

static void drop_on_mesh(const void *source, const strew_drops *drops) {
    for (size_t first = 0; first < drops->count; first += FALLS_AT_ONCE) {
        const size_t left = drops->count - first;
        drop_some(source, drops, first, left < FALLS_AT_ONCE ? left : FALLS_AT_ONCE);
    }
}

// ---- Checking

static strew_status check_triangles(const strew_mesh *mesh, strew_error *error) {
    if (!mesh || !mesh->vertices || !mesh->indices || mesh->index_count == 0) {
        return strew_fail(error, STREW_INVALID, "the ground's mesh has no triangles");
    }
    if (mesh->index_count % 3) {
        return strew_fail(error, STREW_INVALID,
                          "the ground's mesh has %.0f indices, which is not three for each triangle",
                          (double)mesh->index_count);
    }
    STREW_TRY(strew_check_count("triangles", mesh->index_count / 3, STREW_MAX_GROUND_TRIANGLES, error));
    for (size_t index = 0; index < mesh->index_count; index++) {
        if (mesh->indices[index] >= mesh->vertex_count) {
            return strew_fail(error, STREW_INVALID, "triangle %u of the ground's mesh uses vertex %u, but there are %u",
                              (unsigned)(index / 3), mesh->indices[index], (unsigned)mesh->vertex_count);
        }
    }
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const strew_vec3 at = mesh->vertices[vertex].position;
        if (!strew_in_world(at.x, at.z) || !(fabsf(at.y) <= (float)STREW_MAX_LENGTH)) {
            return strew_fail(error, STREW_INVALID,
                              "vertex %.0f of the ground's mesh is at (%g, %g, %g), but X and Z must be numbers within "
                              "%.0f m of 0, and Y within %.0f m",
                              (double)vertex, (double)at.x, (double)at.y, (double)at.z, STREW_WORLD_LIMIT,
                              STREW_MAX_LENGTH);
        }
    }
    return STREW_OK;
}

static bool is_named(const strew_mesh_part *part, const char *name) {
    return part->name && strcmp(part->name, name) == 0;
}

static bool has_part(const strew_mesh_part *parts, size_t count, const char *name) {
    for (size_t part = 0; part < count; part++) {
        if (is_named(&parts[part], name)) {
            return true;
        }
    }
    return false;
}

static strew_status refuse_part(const strew_mesh *mesh, const char *wanted, strew_error *error) {
    char names[256] = "";
    size_t length = 0;
    for (size_t part = 0; part < mesh->part_count; part++) {
        const char *name = mesh->parts[part].name;
        if (!name || !name[0] || has_part(mesh->parts, part, name)) {
            continue;
        }
        if (length + strlen(name) + sizeof ", \"\" and more" > sizeof names) {
            (void)snprintf(names + length, sizeof names - length, "%s", length ? " and more" : "long names");
            break;
        }
        length += (size_t)snprintf(names + length, sizeof names - length, "%s\"%s\"", length ? ", " : "", name);
    }
    return strew_fail(error, STREW_INVALID, "the ground's mesh has no part \"%s\": it has %s", wanted,
                      names[0] ? names : "no named parts");
}

static strew_status check_parts(const strew_mesh_ground_def *def, strew_error *error) {
    const strew_mesh *mesh = def->mesh;
    for (size_t index = 0; index < mesh->part_count; index++) {
        const strew_mesh_part *part = mesh->parts ? &mesh->parts[index] : NULL;
        if (!part || part->first_index % 3 || part->index_count % 3 || part->first_index > mesh->index_count ||
            part->index_count > mesh->index_count - part->first_index) {
            return strew_fail(error, STREW_INVALID, "part %.0f of the ground's mesh is not a run of its triangles",
                              (double)index);
        }
    }
    for (size_t index = 0; index < def->part_count; index++) {
        if (!def->parts || !def->parts[index]) {
            return strew_fail(error, STREW_INVALID, "the name of one of the ground's parts is null");
        }
        if (!has_part(mesh->parts, mesh->part_count, def->parts[index])) {
            return refuse_part(mesh, def->parts[index], error);
        }
    }
    return STREW_OK;
}

static strew_status check(const strew_mesh_ground_def *def, strew_error *error) {
    STREW_TRY(strew_check_number("the ground's origin X", def->origin.x, -STREW_WORLD_LIMIT, STREW_WORLD_LIMIT, error));
    STREW_TRY(strew_check_number("the ground's origin Z", def->origin.z, -STREW_WORLD_LIMIT, STREW_WORLD_LIMIT, error));
    if (isnan(def->ceiling)) {
        return strew_fail(error, STREW_INVALID, "the ground's ceiling is not a number");
    }
    STREW_TRY(check_triangles(def->mesh, error));
    return def->part_count ? check_parts(def, error) : STREW_OK;
}

// ---- Making

// Only a float within 16 mm of 0 can have a part of a grain.
static float whole_grains(float metres) {
    return (float)((double)strew_grains(metres) / STREW_GRAINS_PER_METRE);
}

static const strew_vec3 *copy_positions(const strew_mesh *mesh, const strew_allocator *allocator) {
    strew_vec3 *positions = strew_allocate(allocator, mesh->vertex_count, sizeof *positions);
    for (size_t vertex = 0; positions && vertex < mesh->vertex_count; vertex++) {
        const strew_vec3 at = mesh->vertices[vertex].position;
        positions[vertex] = (strew_vec3){whole_grains(at.x), at.y, whole_grains(at.z)};
    }
    return positions;
}

static const bool *mark_blockers(const strew_mesh_ground_def *def) {
    const strew_mesh *mesh = def->mesh;
    bool *blocks = strew_allocate(&def->allocator, mesh->index_count / 3, sizeof *blocks);
    if (!blocks) {
        return NULL;
    }
    memset(blocks, true, mesh->index_count / 3);
    for (const strew_mesh_part *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        for (size_t name = 0; name < def->part_count; name++) {
            if (is_named(part, def->parts[name])) {
                memset(blocks + part->first_index / 3, false, part->index_count / 3);
            }
        }
    }
    return blocks;
}

static strew_bounds bounds_of(const strew_triangles *triangles) {
    strew_bounds bounds = strew_bounds_at(strew_triangle_corner(triangles, 0, 0));
    for (size_t index = 0; index < 3 * triangles->count; index++) {
        bounds = strew_bounds_with(bounds, triangles->positions[triangles->indices[index]]);
    }
    return bounds;
}

static void find_normal(const strew_triangles *triangles, size_t triangle, const strew_drops *normals) {
    const strew_vec3 a = strew_triangle_corner(triangles, triangle, 0);
    const strew_vec3 b = strew_triangle_corner(triangles, triangle, 1);
    const strew_vec3 c = strew_triangle_corner(triangles, triangle, 2);
    const double u[3] = {(double)b.x - (double)a.x, (double)b.y - (double)a.y, (double)b.z - (double)a.z};
    const double v[3] = {(double)c.x - (double)a.x, (double)c.y - (double)a.y, (double)c.z - (double)a.z};
    const double up = strew_cross(v[0], v[2], u[0], u[2]);
    normals->normal_x[triangle] = normals->normal_z[triangle] = 0.0F;
    if (up != 0.0) { // nothing lands on the others
        strew_drops_put_normal(normals, triangle, u[1] * v[2] - u[2] * v[1], up, u[0] * v[1] - u[1] * v[0]);
    }
}

static bool find_normals(mesh_source *mesh, const strew_allocator *allocator) {
    mesh->normal_x = strew_allocate(allocator, mesh->triangles.count, 2 * sizeof(float));
    if (!mesh->normal_x) {
        return false;
    }
    mesh->normal_z = mesh->normal_x + mesh->triangles.count;
    const strew_drops normals = {.normal_x = mesh->normal_x, .normal_z = mesh->normal_z};
    for (size_t triangle = 0; triangle < mesh->triangles.count; triangle++) {
        find_normal(&mesh->triangles, triangle, &normals);
    }
    return true;
}

static bool build_indexes(mesh_source *mesh, const strew_allocator *allocator) {
    uint32_t *rest = strew_allocate(allocator, mesh->triangles.count, sizeof *rest);
    size_t rest_count = 0;
    const bool built = rest && strew_face_grid_build(&mesh->grid, &mesh->triangles, allocator, rest, &rest_count) &&
                       strew_face_tree_build(&mesh->tree, &mesh->triangles, rest, rest_count, allocator);
    strew_release(allocator, rest);
    return built && find_normals(mesh, allocator);
}

static void release_mesh(const void *source, const strew_allocator *allocator) {
    const mesh_source *mesh = source;
    strew_face_tree_release(&mesh->tree, allocator);
    strew_face_grid_release(&mesh->grid, allocator);
    strew_release(allocator, mesh->normal_x);
    strew_release(allocator, mesh->triangles.blocks);
    strew_release(allocator, mesh->triangles.indices);
    strew_release(allocator, mesh->triangles.positions);
}

static strew_status fill(const strew_mesh_ground_def *def, mesh_source *mesh, strew_ground_info *info,
                         strew_error *error) {
    const strew_triangles triangles = {
        .origin = strew_nearest_point(def->origin.x, def->origin.z),
        .positions = copy_positions(def->mesh, &def->allocator),
        .indices = strew_duplicate(&def->allocator, def->mesh->indices, def->mesh->index_count, sizeof(uint32_t)),
        .blocks = def->part_count ? mark_blockers(def) : NULL,
        .count = def->mesh->index_count / 3,
        .position_count = def->mesh->vertex_count,
    };
    *mesh = (mesh_source){.triangles = triangles};
    mesh->triangles.ceiling = def->ceiling;
    if (!triangles.positions || !triangles.indices || (def->part_count && !triangles.blocks)) {
        return strew_out_of_memory(error);
    }
    const strew_bounds bounds = bounds_of(&triangles);
    const double x = strew_metres(triangles.origin.x);
    const double z = strew_metres(triangles.origin.z);
    // A lone wall is a tick thick, so that its region can hold the surface pattern's points.
    const strew_region region = {x + (double)bounds.min.x, z + (double)bounds.min.z,
                                 x + (double)bounds.max.x + strew_metres(bounds.max.x == bounds.min.x),
                                 z + (double)bounds.max.z + strew_metres(bounds.max.z == bounds.min.z)};
    if (!strew_in_world(region.min_x, region.min_z) || !strew_in_world(region.max_x, region.max_z)) {
        return strew_fail(error, STREW_INVALID, "ground from (%g, %g) to (%g, %g) is not within %.0f m of the origin",
                          region.min_x, region.min_z, region.max_x, region.max_z, STREW_WORLD_LIMIT);
    }
    *info = (strew_ground_info){.kind = STREW_GROUND_MESH, .region = region, .heights = {bounds.min.y, bounds.max.y}};
    return build_indexes(mesh, &def->allocator) ? STREW_OK : strew_out_of_memory(error);
}

static strew_status create(const strew_mesh_ground_def *def, strew_ground **ground, strew_error *error) {
    STREW_TRY(check(def, error));
    struct mesh_ground {
        strew_ground ground;
        mesh_source source;
    } *made = strew_allocate(&def->allocator, 1, sizeof *made);
    if (!made) {
        return strew_out_of_memory(error);
    }
    made->ground = (strew_ground){.allocator = def->allocator,
                                  .relief = {.dropper = {drop_on_mesh, &made->source}},
                                  .release_source = release_mesh};
    const strew_status status = fill(def, &made->source, &made->ground.info, error);
    if (status == STREW_OK) {
        *ground = &made->ground;
    } else {
        strew_ground_destroy(&made->ground);
    }
    return status;
}

strew_status strew_mesh_ground_create(const strew_mesh_ground_def *def, strew_ground **ground, strew_error *error) {
    *ground = NULL;
    const strew_float_mode host = strew_float_mode_enter();
    const strew_status status = create(def, ground, error);
    strew_float_mode_leave(host);
    return status;
}
