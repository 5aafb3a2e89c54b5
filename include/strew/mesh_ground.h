// Ground that is no heightfield: a triangle mesh, or the host's own physics. Free either with `strew_ground_destroy`.
#ifndef STREW_MESH_GROUND_H
#define STREW_MESH_GROUND_H

#include "ground.h"
#include "mesh.h"

#define STREW_MAX_GROUND_TRIANGLES 134217728

// Instances fall straight down onto the first face that they meet, which gives the normal and the slope. None slips
// between two faces that share an edge. Triangles with no area are ignored.
typedef struct strew_mesh_ground_def {
    const strew_mesh *mesh;   // its positions, indices and parts' names are read; it need not outlive the call
    strew_xz origin;          // where the mesh's origin is, rounded to whole ticks. Default 0
    float ceiling;            // the height that instances fall from. Default: infinite
    const char *const *parts; // the names of the parts that take instances. The others still block
    size_t part_count;        // default 0, for all
    strew_allocator allocator;
} strew_mesh_ground_def;

STREW_API strew_mesh_ground_def strew_mesh_ground_def_default(void);
STREW_API strew_status strew_mesh_ground_create(const strew_mesh_ground_def *def, strew_ground **ground,
                                                strew_error *error);

// A batch of points to find the ground under.
typedef struct strew_ground_query {
    size_t count;
    const double *x, *z;  // world space
    const float *ceiling; // the height to look down from, which may be infinite
    float *height;        // to fill. Each starts as not a number, which means no ground there
    strew_vec3 *normal;   // to fill, at any length. Each starts as +Y
} strew_ground_query;

// A height or normal that is not finite, and a normal with no length, are holes. The world keeps its promises as long
// as the answer for a point depends on nothing but the point.
typedef struct strew_callback_ground_def {
    void (*find)(void *user, const strew_ground_query *query); // called on any of the world's threads, maybe at once
    void *user;
    strew_region region; // where there may be ground. Default: the whole world
    strew_allocator allocator;
} strew_callback_ground_def;

STREW_API strew_callback_ground_def strew_callback_ground_def_default(void);
STREW_API strew_status strew_callback_ground_create(const strew_callback_ground_def *def, strew_ground **ground,
                                                    strew_error *error);

#endif
