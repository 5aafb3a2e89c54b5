// Instance sets: what a renderer draws. Each is a growable list for one mesh, in one buffer that is ready to upload.
#ifndef STREW_INSTANCE_SET_H
#define STREW_INSTANCE_SET_H

#include "curve.h"
#include "instances.h"
#include "layer.h"
#include "mesh.h"

#define STREW_MAX_SET_INSTANCES 1000000000

typedef enum strew_effect {
    STREW_EFFECT_SCALE,      // the largest of its three, unsigned. It is in the transform: never apply it again
    STREW_EFFECT_WIND_PHASE, // radians, from 0 to 2 pi
    STREW_EFFECT_RANK,       // in [0, 1): those below t are an even fraction t of the set
    STREW_EFFECT_SPARE,      // 0
    STREW_EFFECT_COUNT
} strew_effect;

// 96 bytes with no padding: a mat4 and two vec4, as std430 and WGSL lay them out.
typedef struct strew_set_instance {
    float transform[16]; // column after column: from the mesh's space to metres from the set's origin
    float color[4];      // linear RGBA
    float effects[STREW_EFFECT_COUNT];
} strew_set_instance;

// What a set draws.
typedef struct strew_prototype {
    const strew_mesh *mesh; // borrowed. Default null
    strew_bounds bounds;    // metres, at scale 1. A mesh's own take their place. Default 0, a point
    float color[4];         // linear RGBA, for the instances that are added with no tint. Default white
} strew_prototype;

STREW_API strew_prototype strew_prototype_default(void);

typedef struct strew_instance_set_def {
    const char *name; // copied. May be null
    strew_prototype prototype;
    strew_xz origin; // in the world, rounded to whole ticks. Default 0
    strew_allocator allocator;
    strew_isa isa; // default STREW_ISA_BEST
} strew_instance_set_def;

// Any number of threads may read and cull it, while none changes it. A call that fails leaves it as it was.
typedef struct strew_instance_set strew_instance_set;

STREW_API strew_instance_set_def strew_instance_set_def_default(void);
STREW_API strew_status strew_instance_set_create(const strew_instance_set_def *def, strew_instance_set **set,
                                                 strew_error *error);
STREW_API void strew_instance_set_destroy(strew_instance_set *set);

// Only for an empty set.
STREW_API strew_status strew_instance_set_move_origin(strew_instance_set *set, double x, double z, strew_error *error);

// The instances stay, with their colours, and the bounds follow.
STREW_API strew_status strew_instance_set_replace_prototype(strew_instance_set *set, const strew_prototype *prototype,
                                                            strew_error *error);

typedef struct strew_instance_set_info {
    const char *name; // "" for none
    strew_prototype prototype;
    strew_xz origin;
    const strew_set_instance *instances; // lasts until the set changes
    size_t count, capacity;
    uint64_t version; // goes up with every change, so that a renderer knows when to upload
} strew_instance_set_info;

STREW_API strew_instance_set_info strew_instance_set_describe(const strew_instance_set *set);

// From the set's origin: holds every instance's mesh whole. All zero for none.
STREW_API strew_bounds strew_instance_set_bounds(const strew_instance_set *set);

// Makes room for so many more, so that the calls which add them allocate nothing.
STREW_API strew_status strew_instance_set_reserve(strew_instance_set *set, size_t more, strew_error *error);

// Keeps the room.
STREW_API void strew_instance_set_clear(strew_instance_set *set);

typedef struct strew_transform {
    strew_xyz position;  // in world space, with Y within STREW_MAX_LENGTH of 0. Default 0
    strew_quat rotation; // of any length but 0. Default none
    strew_vec3 scale;    // along the mesh's own axes, within STREW_MAX_SCALE of 0. Default 1
} strew_transform;

STREW_API strew_transform strew_transform_default(void);

// `tint` is linear RGBA, or null for the prototype's colour. The wind phase and rank are drawn from its index.
STREW_API strew_status strew_instance_set_add(strew_instance_set *set, const strew_transform *transform,
                                              const float *tint, strew_error *error);

// It keeps its colour, wind phase and rank.
STREW_API strew_status strew_instance_set_move(strew_instance_set *set, size_t index, const strew_transform *transform,
                                               strew_error *error);

// For `strew_instance_set_append`.
#define STREW_EVERY_MODEL UINT32_MAX

// Adds those of a batch that have the given model. It needs the position, rotation, scale, id and rank columns.
STREW_API strew_status strew_instance_set_append(strew_instance_set *set, const strew_instances *instances,
                                                 uint32_t model, const float *tint, strew_error *error);

// The quick calls, straight into a set: the same instances as they add to columns that have the set's origin. Each
// reserves once, for all of `count`, and returns how many it added: on failure none, and then it fills `error`.
STREW_API size_t strew_instance_set_scatter_on_surface(strew_instance_set *set, const strew_ground *ground,
                                                       strew_region rectangle, size_t count, uint64_t seed,
                                                       strew_error *error);
STREW_API size_t strew_instance_set_scatter_on_surface_full(strew_instance_set *set, const strew_ground *ground,
                                                            strew_region rectangle, size_t count, strew_range scale,
                                                            float max_slope_degrees, float align, uint64_t seed,
                                                            strew_error *error);
STREW_API size_t strew_instance_set_scatter_along_curve(strew_instance_set *set, const strew_curve *curve,
                                                        const strew_ground *ground, size_t count, float jitter,
                                                        strew_range scale, uint64_t seed, strew_error *error);

// What a camera sees. Positions are from the set's origin, and an instance counts as the sphere around its bounds.
typedef struct strew_culling {
    const float *view_projection; // 16, column after column. Default null, for no frustum

    // Whether depth runs between 0 and 1, either way, as in WebGPU, Vulkan, Metal and Direct3D. The default, false, is
    // OpenGL's -1 to 1. That is safe with any matrix, but with one of the others it keeps more than it needs to.
    bool zero_to_one_depth;

    strew_vec3 eye; // default 0

    // Metres from the eye, 0 or more. The share that is kept is 1 up to `min`, and falls linearly to 0 at `max`. An
    // instance stays if its rank is below the share at its sphere's centre. Default: both infinite
    strew_range distance;
} strew_culling;

STREW_API strew_culling strew_culling_default(void);

// Writes the indices of the instances to draw, in order, and returns how many. `visible` has room for the set's count.
// For bad input it returns 0, and fills `error`.
STREW_API size_t strew_instance_set_cull(const strew_instance_set *set, const strew_culling *culling, uint32_t *visible,
                                         strew_error *error);

#endif
