// Layers: one kind of thing, and the rules for where it goes and how it stands.
#ifndef STREW_LAYER_H
#define STREW_LAYER_H

#include "mask.h"

// Instances per square metre.
#define STREW_MIN_DENSITY 1.0e-5
#define STREW_MAX_DENSITY 1.0e3

// Metres between a grid's rows or columns.
#define STREW_MIN_GRID_STEP 0.01
#define STREW_MAX_GRID_STEP 1000.0

#define STREW_MAX_CHOICES 4096
#define STREW_MAX_MASKS 64
#define STREW_MAX_SCALE 1.0e6
#define STREW_MAX_DEGREES 3600.0

// Metres, at the largest scale.
#define STREW_MAX_FOOTPRINT 1000.0

// For `cover_layer`: take no notice of the cover.
#define STREW_NO_COVER UINT32_MAX

typedef enum strew_pattern {
    STREW_PATTERN_RANDOM, // independent points, with their natural clumps and gaps
    STREW_PATTERN_HALTON, // evenly spread, with no visible rows
    STREW_PATTERN_GRID    // rows and columns
} strew_pattern;

// Points at the centres of a lattice's rectangles, one of which has a corner on the world's origin.
typedef struct strew_grid {
    double column_step;   // metres along a row. With both steps 0, the default, they follow from the density
    double row_step;      // metres between rows
    double angle_degrees; // a turn about +Y; at 0, the default, rows run along X
    double jitter;        // metres that a point may move either way on each axis, up to the smaller step. Default 0
} strew_grid;

// A scale drawn between `min` and `max`. A negative one mirrors; no axis's range may hold 0.
typedef struct strew_scale {
    strew_vec3 min, max;
    bool per_axis; // a draw for each axis, in place of one for all three
} strew_scale;

// The same range on all three axes, with one draw.
STREW_API strew_scale strew_scale_uniform(float min, float max);

// One of the models that a layer chooses from.
typedef struct strew_choice {
    uint32_t model;              // what goes in the instances' model column. Default 0
    float weight;                // 0 or more, relative to the other choices'. Default 1
    strew_scale scale;           // default 1
    float tilt_degrees;          // leans up to this far, in any direction; 0 to 180. Default 0
    strew_vec3 rotation_degrees; // turns the model first: about X, then Y, then Z. Default 0
} strew_choice;

STREW_API strew_choice strew_choice_default(void);

// Where instances may go. The weight W is the product of the bands, the layer's masks and its cover.
// A candidate is kept when cutoff.min < W <= cutoff.max and W reaches its keep draw, so W is the chance of keeping it.
typedef struct strew_habitat {
    strew_band slope_degrees; // default: any
    strew_band altitude;      // metres. Default: any
    uint32_t cover_layer;     // whose effective weight is a factor of W. Default STREW_NO_COVER
    const int32_t *classes;   // the ground classes that are allowed
    size_t class_count;       // up to STREW_MAX_CLASSES. Default 0, for any
    strew_range cutoff;       // 0 <= min < max. Default 0 to 1
} strew_habitat;

// How instances stand. The rotation is align x yaw x the choice's tilt x the choice's own rotation.
typedef struct strew_pose {
    strew_scale scale;       // multiplies the choice's. Default 1
    strew_range yaw_degrees; // about the instance's up. Default 0 to 360
    float align;             // 0, the default, is upright and 1 is along the ground's normal
    float offset;            // metres added to the height. Default 0
} strew_pose;

typedef struct strew_layer_def {
    const char *name;            // unique in the world; ids and all draws are made from it
    const strew_choice *choices; // at least one must have some weight
    size_t choice_count;
    strew_pattern pattern; // default STREW_PATTERN_RANDOM
    double density;        // instances per square metre where W is 1. Required, unless the grid has steps
    strew_grid grid;       // for STREW_PATTERN_GRID
    strew_habitat habitat;
    const strew_mask *const *masks; // multiplied. They must outlive the world
    size_t mask_count;
    strew_pose pose;
    float footprint; // radius of the base at scale 1: sunk until none of its rim hangs in the air. Default 0
} strew_layer_def;

STREW_API strew_layer_def strew_layer_def_default(void);

#endif
