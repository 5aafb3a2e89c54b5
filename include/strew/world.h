// A world: ground, models and layers. It holds no instances; they are a pure function of what it was given.
#ifndef STREW_WORLD_H
#define STREW_WORLD_H

#include "cover.h"
#include "instances.h"
#include "layer.h"
#include "mesh.h"

#define STREW_MAX_LAYERS 4096
#define STREW_MAX_MODELS 65536

// Arrays are copied. The ground and masks are borrowed, and must outlive the world.
typedef struct strew_world_def {
    uint64_t seed;                    // default 0
    const strew_ground *ground;       // required
    strew_region region;              // nothing is placed outside it. Default: the whole world
    strew_cover cover;                // default: none
    const strew_mask *const *painted; // a mask for each cover layer, where null is 0; or null for nothing painted
    const strew_mask *class_map;      // an image mask, whose nearest sample is the ground's class. May be null
    float water_level;                // metres. Default: minus infinity, for no water
    strew_allocator allocator;
    strew_tasks tasks;
    strew_isa isa; // default STREW_ISA_BEST

    // The world that this one revises, from which layers copy what is slow to work out and has not changed. It changes
    // no result. It and what it borrows must last until the last layer has been added. Default null
    const struct strew_world *earlier;
} strew_world_def;

// Once its models and layers are added, any number of threads may use it at once.
typedef struct strew_world strew_world;

STREW_API strew_world_def strew_world_def_default(void);
STREW_API strew_status strew_world_create(const strew_world_def *def, strew_world **world, strew_error *error);
STREW_API void strew_world_destroy(strew_world *world);

// The programs that may have a model as an asset of their own.
typedef enum strew_engine {
    STREW_ENGINE_NONE = -1,
    STREW_ENGINE_GODOT,
    STREW_ENGINE_UNITY,
    STREW_ENGINE_UNREAL,
    STREW_ENGINE_USD,
    STREW_ENGINE_COUNT
} strew_engine;

// The end of its constant, in lower case. Null for any other value.
STREW_API const char *strew_engine_name(strew_engine engine);

// A thing to place. Only the name is required.
typedef struct strew_model {
    const char *name;                       // copied; unique in the world
    const char *source;                     // copied: the file that it came from, or "builtin:NAME"
    const strew_mesh *mesh;                 // borrowed, for pictures and exports
    strew_bounds bounds;                    // at scale 1. A mesh's own take their place
    const char *assets[STREW_ENGINE_COUNT]; // copied: its path in each engine, for exports to link to
} strew_model;

// Models and layers are numbered from 0, in the order added. `index` may be null.
STREW_API strew_status strew_world_add_model(strew_world *world, const strew_model *model, uint32_t *index,
                                             strew_error *error);

// Gives a model that was added its path in one engine, in place of any that it had. Copies `path`, which may be null.
STREW_API strew_status strew_world_set_asset(strew_world *world, uint32_t model, strew_engine engine, const char *path,
                                             strew_error *error);

// Copies the definition, with its name and arrays. Any layers that it names must be in the world already.
STREW_API strew_status strew_world_add_layer(strew_world *world, const strew_layer_def *def, uint32_t *index,
                                             strew_error *error);

// Adds several layers, which may name each other in any order, or none if it fails. A cycle is an error that names it.
// `culprit` may be null. On failure it is the index in `defs` of the one that the error is about.
STREW_API strew_status strew_world_add_layers(strew_world *world, const strew_layer_def *defs, size_t count,
                                              size_t *culprit, strew_error *error);

// Where in a layer's rows or kit something is wrong. SIZE_MAX and null stand for none.
typedef struct strew_along_fault {
    size_t group;      // the parts are numbered first, and then the spans
    size_t joint;      // of a span's sockets. For a part, 0 is its socket and 1 its own joint
    const void *field; // the address of one of its picks, or of its `every`, `step`, `count`, `start_margin` or `sides`
} strew_along_fault;

// Checks a layer's kit against the world's models and lays out its rows, as adding the layer would, and says where
// that fails.
STREW_API strew_status strew_world_check_along(const strew_world *world, const strew_layer_def *def,
                                               strew_along_fault *fault, strew_error *error);

// The instances per square metre that a layer has where W is 1. That is less than its definition asks if the spacing
// leaves no room for more. 0 for points, children and rows, and for an index that the world does not have.
// Where niches sort a random pattern's models of different sizes, it is the least that any place has.
STREW_API double strew_world_density(const strew_world *world, uint32_t layer);

typedef struct strew_world_info {
    uint64_t seed;
    const strew_ground *ground;
    strew_region region; // the definition's, cut to the ground
    float water_level;
    strew_tasks tasks;
    strew_isa isa;
    uint32_t model_count, layer_count, cover_layer_count;
} strew_world_info;

STREW_API strew_world_info strew_world_describe(const strew_world *world);

// The world's own copies, which last as long as it does. Null for an index that it does not have.
STREW_API const strew_model *strew_world_model(const strew_world *world, uint32_t index);
STREW_API const strew_layer_def *strew_world_layer(const strew_world *world, uint32_t index);

// A box, relative to the instances' origin, that holds their models whole. All zero for no instances.
// Needs the position, rotation, scale and model columns.
STREW_API strew_bounds strew_instances_bounds(const strew_world *world, const strew_instances *instances);

#endif
