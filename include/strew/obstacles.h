// Solid things that instances may not overlap. The test is in 3D, so grass grows under a bridge and a tree does not.
#ifndef STREW_OBSTACLES_H
#define STREW_OBSTACLES_H

#include "mesh.h"

// Solids and their meshes' triangles, together.
#define STREW_MAX_OBSTACLE_PIECES 33554432

typedef enum strew_solid_kind { STREW_SOLID_BOX, STREW_SOLID_SPHERE, STREW_SOLID_MESH } strew_solid_kind;

typedef struct strew_solid {
    strew_solid_kind kind;       // default STREW_SOLID_BOX
    strew_xyz position;          // a box's or sphere's centre, or a mesh's origin, within the world. Default 0
    strew_vec3 rotation_degrees; // about X, then Y, then Z. Default 0
    strew_vec3 size;             // a box's sides in metres, or a mesh's scale, which mirrors if negative. Default 1
    float radius;                // a sphere's, in metres. Default 1
    const strew_mesh *mesh;      // its triangles are copied. Where it is closed, its inside is solid too
} strew_solid;

// Never changes once made, so any thread may use it.
typedef struct strew_obstacles strew_obstacles;

STREW_API strew_solid strew_solid_default(void);

// `allocator` may be null.
STREW_API strew_status strew_obstacles_create(const strew_solid *solids, size_t count, const strew_allocator *allocator,
                                              strew_obstacles **obstacles, strew_error *error);
STREW_API void strew_obstacles_destroy(strew_obstacles *obstacles);

// What stands for an instance in the test.
typedef enum strew_collider {
    STREW_COLLIDER_BOX,   // its model's bounds, scaled and turned with it
    STREW_COLLIDER_SPHERE // about the middle of those, and as wide as their longest side
} strew_collider;

#endif
