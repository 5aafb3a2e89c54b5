// Rendering a world to files: pictures of its diorama, and the diorama itself.
#ifndef STREW_IO_RENDER_H
#define STREW_IO_RENDER_H

#include "../diorama.h"
#include "../voxel/edit.h"

#define STREW_MAX_RENDER_FRAMES 9999
#define STREW_MAX_TEXTURE_SIDE 16384

// As `strew_diorama_create`, with a decoder of PNG and JPEG textures in place of the definition's.
STREW_API strew_status strew_diorama_create_textured(const strew_diorama_def *def, strew_diorama **diorama,
                                                     strew_error *error);

typedef struct strew_render_def {
    strew_diorama_def diorama; // its `seconds` and its decoder are filled in, and its progress covers the whole call
    strew_view view;
    uint32_t frame_count;     // 1 to STREW_MAX_RENDER_FRAMES. Default 1
    double frames_per_second; // 0.01 to 1000. Default 24
    double start_seconds;     // at the first frame, 0 or more. Default 0

    const char *const *pictures; // a PNG file for each frame, where null is standard output. Default null, for none
    const char *vox;             // a .vox file for the scene at the first frame. Default null, for none
} strew_render_def;

STREW_API strew_render_def strew_render_def_default(void);

// What was built, at the first frame.
typedef struct strew_render_report {
    strew_diorama_info diorama; // whose scene is gone
    strew_voxel_scene_info scene;
    strew_voxel_stamp_cost stamped;
} strew_render_report;

// The scenery is baked once for all frames. As in `strew_export`, no file is replaced until all are written whole.
// `report` may be null.
STREW_API strew_status strew_render(const strew_render_def *def, strew_render_report *report, strew_error *error);

#endif
