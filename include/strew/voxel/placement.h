// Instances: shared models, placed in a scene without copying a voxel.
//
// Where the world has a voxel, it wins. Elsewhere the voxel's centre is taken into each instance's model, and the first
// that has a voxel there wins: static ones in their order, and then dynamic ones. So all stays on the world's grid.
#ifndef STREW_VOXEL_PLACEMENT_H
#define STREW_VOXEL_PLACEMENT_H

#include "scene.h"

#define STREW_MAX_VOXEL_INSTANCES 16777216 // in each set

// On each axis, with the stretch.
#define STREW_MIN_VOXEL_SCALE 0.001
#define STREW_MAX_VOXEL_SCALE 1000.0

// About its anchor, the model is mirrored, then scaled, then turned by the rotation, and then by the yaw.
typedef struct strew_voxel_placement {
    uint64_t id; // the caller's own, for queries to give back
    strew_voxel_model model;
    strew_voxel_palette palette; // it must have every value that the model uses. Default: the world's
    strew_vec3 position;         // of the anchor, up to a million voxels from the origin
    float yaw_degrees;           // about +Y: 90 takes +X to -Z. Multiples of 90 are exact. Default 0
    strew_quat rotation;         // of any length but 0. Default: none
    float scale;                 // default 1
    strew_vec3 stretch;          // multiplies the scale on each of the model's axes; above 0. Default 1
    strew_vec3 anchor;           // in place of the model's, if `has_anchor`
    bool has_anchor;
    bool mirror; // X becomes -X
} strew_voxel_placement;

STREW_API strew_voxel_placement strew_voxel_placement_default(void);

// The eight ways in which a model can stand square on the grid, as what happens to its X and Z.
enum { STREW_VOXEL_SWAP_XZ = 1, STREW_VOXEL_FLIP_X = 2, STREW_VOXEL_FLIP_Z = 4, STREW_VOXEL_ORIENTATIONS = 8 };

// Sets the yaw and the mirror that first swap the axes and then flip them, as the orientation's bits say.
STREW_API void strew_voxel_placement_orient(strew_voxel_placement *placement, uint32_t orientation);

// Each replaces a whole set. The dynamic one keeps its memory from call to call, and takes the same time however much
// scenery there is.
STREW_API strew_status strew_voxel_scene_set_static(strew_voxel_scene *scene, const strew_voxel_placement *placements,
                                                    size_t count, strew_error *error);
STREW_API strew_status strew_voxel_scene_set_dynamic(strew_voxel_scene *scene, const strew_voxel_placement *placements,
                                                     size_t count, strew_error *error);

#endif
