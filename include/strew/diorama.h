// Dioramas: a part of a world as a voxel scene. The ground becomes the scene's own voxels, and each instance a
// placement of a shared model. Lengths here are metres in the world, and colours linear RGB from 0 to 1.
#ifndef STREW_DIORAMA_H
#define STREW_DIORAMA_H

#include "voxel/picture.h"
#include "world.h"

// Voxels per metre.
#define STREW_MIN_RESOLUTION 1.0e-5
#define STREW_MAX_RESOLUTION 1000.0

#define STREW_MAX_DIORAMA_COLUMNS 16777216 // of voxels, in plan
#define STREW_MAX_DIORAMA_SIDE 16384       // voxels, on each axis
#define STREW_MAX_DIORAMA_INSTANCES 4194304
#define STREW_MAX_DIORAMA_CANDIDATES 1.0e9 // of all its layers together
#define STREW_MAX_DIORAMA_BYTES 1073741824 // of the ground and the models
#define STREW_MAX_STAINS 32
#define STREW_MAX_POSES 4096  // of one model: its outfits x its frames
#define STREW_MAX_WALK 1000.0 // metres a second
#define STREW_MAX_SECONDS 1.0e6

// One frame of a model in one outfit. Give a mesh, or else the other three.
typedef struct strew_likeness {
    const strew_mesh *mesh;
    const strew_voxel_model_def *voxels;   // whose anchor is the model's origin
    const strew_voxel_material *materials; // STREW_VOXEL_VALUES of them
    float voxel_size;                      // metres, from 0.001 to 1000
} strew_likeness;

// A light that instances carry. All zero is none.
typedef struct strew_lamp {
    float range;         // metres, above 0, whatever the instance's scale
    strew_vec3 color;    // as a `strew_light`'s, so it may pass 1; up to 1000
    bool has_position;   // default false, for the middle of what glows in the model or else just above it
    strew_vec3 position; // in the model's own space
} strew_lamp;

// All zero is the model's own mesh, with no light.
typedef struct strew_model_look {
    const strew_likeness *poses;        // every frame of the first outfit, then of the next; all meshes or all voxels
    uint32_t outfit_count, frame_count; // 1 or more, with `poses`. An instance's id picks its outfit and its phase
    strew_lamp lamp;
} strew_model_look;

// All zero stands still, with no light.
typedef struct strew_layer_look {
    strew_lamp lamp; // for those of its models that have none
    float walk;      // metres a second toward each instance's +X, or along its row. 0 to STREW_MAX_WALK
    float cycle;     // seconds for all of a model's frames, from 0.01 to STREW_MAX_SECONDS. 0 gives 1
} strew_layer_look;

// A shape that colours the ground, such as a road.
typedef struct strew_stain {
    const strew_shape *shape;
    float width; // metres: the colour reaches half of this beyond the shape. 0 or more
    strew_vec3 color;
} strew_stain;

typedef struct strew_fixed_light {
    strew_xyz position;
    strew_vec3 color; // as a lamp's
    float range;      // metres, 0.001 or more
} strew_fixed_light;

// Rows from the top, with four bytes for each pixel: sRGB and alpha.
typedef struct strew_texels {
    uint32_t width, height; // 1 or more
    const uint8_t *pixels;
} strew_texels;

// All zero leaves textures out.
typedef struct strew_decoder {
    // May be asked for one texture again. The pixels must last until `strew_diorama_create` returns.
    strew_status (*decode)(void *user, strew_texture texture, strew_texels *image, strew_error *error);
    void *user;
} strew_decoder;

// The world must outlive the diorama. Nothing else here is kept.
typedef struct strew_diorama_def {
    const strew_world *world; // required. Its threads do some of the work
    const bool *layers;       // for each of the world's layers, whether to show it. Default null, for all
    float thin;               // as in a request. Default 1

    // Cut to the world's. The default, the whole world, stands for a part that suits the models and has some of them.
    strew_region region;
    bool has_focus; // that part is around the focus. Default false
    strew_xz focus;
    double resolution; // voxels per metre. Default 0, for about 800 along the region
    float grain;       // how much the colours of meshes and of the ground vary by voxel, 0 to 1. Default 0.3

    const strew_model_look *model_looks; // for each of the world's models. Default null
    const strew_layer_look *layer_looks; // for each of its layers. Default null
    double seconds; // the latest time that will be posed: it takes in those who walk in by then. Default 0

    const strew_vec3 *cover_colors; // for each of the world's cover layers. Default null, for grass, rock and sand
    const strew_stain *stains;      // where they overlap, the later shows
    size_t stain_count;
    const strew_mesh *ground_mesh; // what a mesh ground was made from. Default null: it is sampled from above
    strew_xz ground_origin;        // as in the ground's definition

    const strew_fixed_light *lights; // with the lamps, up to STREW_MAX_LIGHTS
    size_t light_count;

    strew_decoder decoder;
    strew_progress progress;
    strew_allocator allocator; // for all but the scattering, which uses the world's
} strew_diorama_def;

typedef struct strew_diorama strew_diorama;

STREW_API strew_diorama_def strew_diorama_def_default(void);

// It starts posed at 0 seconds. Past a limit, it fails with STREW_TOO_LARGE and says what to change.
STREW_API strew_status strew_diorama_create(const strew_diorama_def *def, strew_diorama **diorama, strew_error *error);
STREW_API void strew_diorama_destroy(strew_diorama *diorama);

// Moves the crowds and their lamps to a time from 0 to STREW_MAX_SECONDS. The scenery stays as it was baked.
STREW_API strew_status strew_diorama_pose(strew_diorama *diorama, double seconds, strew_error *error);

// A point p of the world is at (p - origin) x resolution in the scene, whose placements have the instances' ids.
typedef struct strew_diorama_info {
    const strew_voxel_scene *scene; // lasts as long as the diorama
    strew_xyz origin;
    double resolution;
    strew_region region;
    uint64_t too_small;        // instances that were left out, for being less than a third of a voxel long
    uint32_t too_small_layers; // that can have only such instances, which are not scattered or counted
    size_t light_count;
} strew_diorama_info;

STREW_API strew_diorama_info strew_diorama_describe(const strew_diorama *diorama);

// How a diorama is seen.
typedef struct strew_view {
    uint32_t width, height, samples; // as in a picture's definition, with its defaults
    float clouds, halo, exposure;    // likewise
    bool heat_map;                   // likewise
    strew_sun sun;                   // likewise, but its azimuth is by default not a number, for beside the camera

    bool has_position, has_target; // default false: the camera stands where it has all of the diorama in view
    strew_xyz position, target;
    float fov_degrees;       // from the top of the picture to its bottom, 1 to 170. Default 30
    float azimuth_degrees;   // without a position: as the sun's. Default: not a number, for near the lowest corner
    float elevation_degrees; // likewise, -89 to 89. Default 30
    float zoom;              // likewise: it comes this many times nearer, 0.01 to 1000. Default 1

    strew_vec3 water_color; // of deep water. Default: a picture's
    float water_clarity;    // metres through which half the light gets. Default 1.5
    float ripples;          // metres from one to the next, or 0 for none. Default 2
    float fog;              // metres at which nothing is seen any more. Default: infinite
} strew_view;

STREW_API strew_view strew_view_default(void);

// The definition to draw its scene with. Its lights are the diorama's, which move when that is posed.
STREW_API strew_status strew_diorama_view(const strew_diorama *diorama, const strew_view *view,
                                          strew_picture_def *picture, strew_error *error);

#endif
