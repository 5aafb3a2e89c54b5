// Reading and writing MagicaVoxel's .vox files. All here is in strew's axes: a file's (X, Y, Z) is (X, Z, -Y).
#ifndef STREW_IO_VOX_H
#define STREW_IO_VOX_H

#include "../voxel/placement.h"

// The size of a voxel where a file serves as a mesh.
#define STREW_VOX_METRES_PER_VOXEL 0.1

#define STREW_MAX_VOX_MODELS 65536
#define STREW_MAX_VOX_FRAMES 4096
#define STREW_MAX_VOX_PLACEMENTS 2097152 // in all frames together
#define STREW_MAX_VOX_VOXELS 134217728   // in all models together
#define STREW_MAX_VOX_DISTANCE 1000000   // voxels, on each axis

// A model that stands square on the grid. Its point p lies at origin + p.x axes[0] + p.y axes[1] + p.z axes[2].
typedef struct strew_vox_placement {
    uint32_t model;     // among the models
    strew_int3 axes[3]; // of length 1, and each along a different axis. They may mirror it
    strew_int3 origin;  // up to STREW_MAX_VOX_DISTANCE from 0
} strew_vox_placement;

// What is shown at one time. Where placements overlap the earlier wins, as in a voxel scene.
typedef struct strew_vox_frame {
    const strew_vox_placement *placements;
    size_t placement_count;
} strew_vox_frame;

// What a file holds. In one that strew made, the models are sparse and there is at least one frame. In one of your
// own the models may be dense, and with no frames each model is a frame and stands on the origin.
typedef struct strew_vox {
    const strew_voxel_model_def *models; // at least one. A file has no place for their anchors
    size_t model_count;
    const strew_vox_frame *frames;
    size_t frame_count;
    strew_voxel_material palette[STREW_VOXEL_VALUES]; // by a voxel's value
} strew_vox;

// Whether the path's extension, in any case, is ".vox".
STREW_API bool strew_is_vox_path(const char *path);

// The models as they are stored, and the placements that are not hidden. An error's message starts with the path.
STREW_API strew_status strew_vox_read(const char *path, strew_vox **vox, strew_error *error);

// The box around the placed models of every frame. If none is placed, it is the voxel at the origin.
STREW_API strew_voxel_box strew_vox_box(const strew_vox *vox);

// Merges each frame into one model, so that `(*flat)->models[i]` is frame i, with no two voxels in one place. It stops
// after `frame_limit` frames, which is 1 or more: SIZE_MAX takes all. The models line up, as each fills
// `strew_vox_box`, which may be up to STREW_MAX_VOXEL_MODEL_SIDE on a side.
STREW_API strew_status strew_vox_flatten(const strew_vox *vox, size_t frame_limit, strew_vox **flat,
                                         strew_error *error);

// What a scene shows in a box, instances included, as one model that stands on the origin. The box is cut to the scene,
// and may then be up to STREW_MAX_VOXEL_MODEL_SIDE on a side. Past 255 materials, those most alike are merged.
STREW_API strew_status strew_vox_capture(const strew_voxel_scene *scene, strew_voxel_box box, strew_vox **vox,
                                         strew_error *error);

// For what `strew_vox_read`, `strew_vox_flatten` and `strew_vox_capture` made.
STREW_API void strew_vox_destroy(strew_vox *vox);

// A model of more than 256 on a side is written in pieces. No file is replaced until the new one is whole. A null
// `path` is standard output.
STREW_API strew_status strew_vox_write(const strew_vox *vox, const char *path, strew_error *error);

// The same pose, for an instance in a voxel scene. It remains to name its model and palette.
STREW_API strew_voxel_placement strew_vox_place(const strew_vox_placement *placement);

#endif
