// Writing a world's instances to files, and comparing them with another's.
#ifndef STREW_IO_EXPORT_H
#define STREW_IO_EXPORT_H

#include "../cursor.h"
#include "../scene.h"
#include "logger.h"

// Pixels along a map's longer side.
#define STREW_MIN_MAP_SIZE 64
#define STREW_MAX_MAP_SIZE 8192

typedef enum strew_format {
    STREW_FORMAT_CSV,  // a row for each instance
    STREW_FORMAT_GLB,  // the models and their instances, as binary glTF of less than 4 GB. Placed models need meshes
    STREW_FORMAT_PNG,  // a shaded-relief map
    STREW_FORMAT_USDA, // OpenUSD text, with textures beside it. Placed models need meshes or USD assets
    STREW_FORMAT_PLY,  // a point for each instance
    STREW_FORMAT_TSCN, // a scene for Godot 4.2 and later. Placed models need meshes, or Godot assets that are meshes
    STREW_FORMAT_COUNT
} strew_format;

// The format's usual extension, without the dot: the end of its constant, in lower case.
STREW_API const char *strew_format_name(strew_format format);

typedef struct strew_output {
    const char *path; // null for standard output
    strew_format format;
} strew_output;

typedef struct strew_export_def {
    const strew_world *world;    // required
    const strew_output *outputs; // each to a different file
    size_t output_count;         // default 0, which only counts the instances

    const bool *layers;  // for each of the world's layers, whether to write it. Default null, for all
    strew_region region; // as in a request. Default: the whole world
    float thin;          // likewise. Default 1

    strew_engine engine; // whose axes, units and assets a CSV has. Default STREW_ENGINE_NONE

    bool ground;       // GLB, USD and TSCN: add the region's ground, and any water. Default false
    bool plain_nodes;  // GLB: a node for each instance, in place of EXT_mesh_gpu_instancing. Default false
    uint32_t map_size; // PNG: from STREW_MIN_MAP_SIZE to STREW_MAX_MAP_SIZE. Default 1400
    bool reasons;      // PNG: show every candidate, coloured by the rule that took it. Default false

    // What a mesh ground was made from, which `ground` then adds whole. Default null: like a callback ground, it
    // is sampled from above.
    const strew_mesh *ground_mesh;
    strew_xz ground_origin; // metres, as in the ground's definition. Default 0

    strew_progress progress;
    strew_logger logger;
} strew_export_def;

STREW_API strew_export_def strew_export_def_default(void);

// Opens every output before any work, and replaces no file until all are written whole: a call that fails or is
// cancelled leaves earlier files as they were. Standard output, pipes and devices are written as the work goes.
//
// `tallies` has room for each of the world's layers, or is null. A layer that is left out gets zeros.
STREW_API strew_status strew_export(const strew_export_def *def, strew_tally *tallies, strew_error *error);

// The same for the instance sets and groups of some scenes, in place of the definition's `world`, `ground` and
// `reasons`.
//
// Each scene's sets and then its groups are layers, up to STREW_MAX_LAYERS in all. A set's has one model, and both have
// its name; an instance's id is its index. A group's has its plain name, its models and its ids, and its node has its
// whole name. A name that is taken gets "-" and a number after it. Colliders are left out.
STREW_API strew_status strew_export_scenes(const strew_export_def *def, const strew_scene *const *scenes, size_t count,
                                           strew_tally *tallies, strew_error *error);

// What became of an instance, which is known by its layer's name and its id.
typedef enum strew_change {
    STREW_CHANGE_ADDED,
    STREW_CHANGE_REMOVED,
    STREW_CHANGE_MOVED,   // it has another position, if only in height
    STREW_CHANGE_CHANGED, // it stays in its place, with another rotation or scale, or a model of another name
    STREW_CHANGE_UNCHANGED,
    STREW_CHANGE_COUNT
} strew_change;

// The end of its constant, in lower case.
STREW_API const char *strew_change_name(strew_change change);

typedef struct strew_layer_diff {
    const char *name; // lasts as long as both worlds do
    uint64_t counts[STREW_CHANGE_COUNT];
} strew_layer_diff;

// Compares what `def` selects with the same part of an earlier world. Its outputs must be maps, and show the changes.
// Past about 500,000 differences in a layer, they wait in a temporary file.
//
// `earlier_layers` is as the definition's `layers`. `diffs` has room for the layers of both worlds together, and gets
// `*count` of them: the definition's in their order, and then those that only the earlier world has.
STREW_API strew_status strew_export_diff(const strew_export_def *def, const strew_world *earlier,
                                         const bool *earlier_layers, strew_layer_diff *diffs, size_t *count,
                                         strew_error *error);

#endif
