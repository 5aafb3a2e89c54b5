// Writing a world's instances to files.
#ifndef STREW_IO_EXPORT_H
#define STREW_IO_EXPORT_H

#include "../cursor.h"

// Pixels along a map's longer side.
#define STREW_MIN_MAP_SIZE 64
#define STREW_MAX_MAP_SIZE 8192

typedef enum strew_format {
    STREW_FORMAT_CSV, // a row for each instance
    STREW_FORMAT_GLB, // the models and their instances, as binary glTF of less than 4 GB. Placed models need meshes
    STREW_FORMAT_PNG, // a shaded-relief map
    STREW_FORMAT_COUNT
} strew_format;

// The format's usual extension, without the dot: "csv", "glb" or "png".
STREW_API const char *strew_format_name(strew_format format);

typedef struct strew_output {
    const char *path; // null for standard output
    strew_format format;
} strew_output;

// All zero reports nothing.
typedef struct strew_progress {
    // Called often, on the thread that called strew, with how much is done from 0 to 1. Returns false to cancel.
    bool (*report)(void *user, double done);
    void *user;
} strew_progress;

typedef struct strew_export_def {
    const strew_world *world;    // required
    const strew_output *outputs; // each to a different file
    size_t output_count;         // default 0, which only counts the instances

    const bool *layers;  // for each of the world's layers, whether to write it. Default null, for all
    strew_region region; // as in a request. Default: the whole world
    float thin;          // likewise. Default 1

    bool ground;       // GLB: add the ground under the region. Default false
    bool plain_nodes;  // GLB: a node for each instance, in place of EXT_mesh_gpu_instancing. Default false
    uint32_t map_size; // PNG: from STREW_MIN_MAP_SIZE to STREW_MAX_MAP_SIZE. Default 1400

    strew_progress progress;
} strew_export_def;

STREW_API strew_export_def strew_export_def_default(void);

// Opens every output before any work, and replaces no file until all are written whole: a call that fails or is
// cancelled leaves earlier files as they were. Standard output, pipes and devices are written as the work goes.
//
// `tallies` has room for each of the world's layers, or is null. A layer that is left out gets zeros.
STREW_API strew_status strew_export(const strew_export_def *def, strew_tally *tallies, strew_error *error);

#endif
