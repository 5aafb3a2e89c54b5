// Pictures of a voxel scene, traced on the processor.
#ifndef STREW_VOXEL_PICTURE_H
#define STREW_VOXEL_PICTURE_H

#include "scene.h"

#define STREW_MAX_PICTURE_SIDE 16384
#define STREW_MAX_PICTURE_SAMPLES 1024
#define STREW_MAX_LIGHTS 65536

// Coordinates and lengths are in voxels. Unless they say otherwise, they and all other numbers are at most a million in
// size, and a length is at least 0.001.
typedef struct strew_camera {
    strew_vec3 position, target; // which differ. +Y is up in the picture. Default: from the origin toward -Z
    float fov_degrees;           // from the top of the picture to its bottom; above 0, below 180. Default 45
} strew_camera;

typedef struct strew_sun {
    float azimuth_degrees;   // on a compass: 0 is north, which is -Z, and 90 is east, which is +X. Default 225
    float elevation_degrees; // -90 to 90. The sky and the sunlight's colour follow it. Default 35
    float strength;          // multiplies its light, or at night the moon's; 0 or more. Default 1
} strew_sun;

// A point light, which casts shadows. It shines through glowing voxels, so it may be inside a lamp.
typedef struct strew_light {
    strew_vec3 position;
    strew_vec3 color; // linear RGB, 0 or more. At 1, it lights a face at a quarter of its range as a high sun would
    float range;      // it has faded to nothing there
} strew_light;

// Fills all that is empty below a level, within the scene.
typedef struct strew_voxel_water {
    float level;      // any height. Default: minus infinity, for none
    strew_vec3 color; // of deep water: linear RGB, 0 to 1. Default 0.015, 0.085, 0.11
    float clarity;    // the voxels through which half the light gets. Default 16
    float wavelength; // voxels from one ripple to the next, or 0 for a still surface. Default 12
} strew_voxel_water;

typedef struct strew_picture_def {
    uint32_t width, height; // 1 to STREW_MAX_PICTURE_SIDE. Default 1280 x 720
    uint32_t samples;       // rays from the eye for each pixel; 1 to STREW_MAX_PICTURE_SAMPLES. Default 4
    strew_camera camera;
    strew_sun sun;
    float clouds; // 0 for a clear sky, to 1 for one that is nearly covered. They cast no shadow. Default 0.4
    const strew_light *lights;
    size_t light_count; // up to STREW_MAX_LIGHTS. Default 0
    float halo;         // multiplies the glow of the air round each light; 0 or more. Default 1
    strew_voxel_water water;
    float view_distance;   // voxels: fog thickens up to here, where rays end. Default: infinite, for no fog
    float occlusion_reach; // voxels within which things shade each other from the sky; 0 for not at all. Default 16
    float exposure;        // multiplies all light; 0 or more. Default 1
    float seconds;         // moves the ripples. Default 0
    bool heat_map;         // shows the steps of a ray through each pixel's centre, in place of the scene. Default false
    uint32_t first_row, row_count; // draws only these, as they are in the whole picture. Default: both 0, for all
    strew_tasks tasks;
} strew_picture_def;

STREW_API strew_picture_def strew_picture_def_default(void);

typedef struct strew_picture_tally {
    uint64_t primary_rays, primary_steps;
    uint64_t rays, steps; // of all kinds
} strew_picture_tally;

// `pixels` holds the whole picture: rows from the top, and three bytes of sRGB for each pixel. They do not depend on
// the threads. `tally` may be null.
STREW_API strew_status strew_voxel_scene_draw(const strew_voxel_scene *scene, const strew_picture_def *def,
                                              uint8_t *pixels, strew_picture_tally *tally, strew_error *error);

#endif
