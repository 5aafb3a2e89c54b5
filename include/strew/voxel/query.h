// What is at a point of a voxel scene, and what a ray meets.
#ifndef STREW_VOXEL_QUERY_H
#define STREW_VOXEL_QUERY_H

#include "scene.h"

typedef enum strew_voxel_owner { STREW_VOXEL_WORLD, STREW_VOXEL_STATIC, STREW_VOXEL_DYNAMIC } strew_voxel_owner;

typedef struct strew_voxel_sample {
    uint8_t value; // in the world, or in the instance's model
    strew_voxel_material material;
    strew_voxel_owner owner;
    uint32_t instance; // its place in its set. This and the id are 0 for the world
    uint64_t id;
} strew_voxel_sample;

// False where it is empty. `sample` may be null.
STREW_API bool strew_voxel_scene_at(const strew_voxel_scene *scene, strew_int3 voxel, strew_voxel_sample *sample);

typedef struct strew_voxel_ray {
    strew_vec3 origin;    // may be outside the scene
    strew_vec3 direction; // of any length. A ray with none, or that is not finite, meets nothing
    float reach;          // it ends this many voxels on, so a ray that is left at 0 goes nowhere. May be infinite
} strew_voxel_ray;

typedef struct strew_voxel_hit {
    strew_int3 voxel;
    strew_int3 face; // the outward normal of the one that the ray came in by; 0 if it starts inside
    float distance;
    strew_voxel_sample sample;
    uint32_t steps; // how many cells, bricks and voxels it looked at. Written even for a miss
} strew_voxel_hit;

// The first voxel that the ray enters. False if there is none.
STREW_API bool strew_voxel_scene_trace(const strew_voxel_scene *scene, const strew_voxel_ray *ray,
                                       strew_voxel_hit *hit);

#endif
