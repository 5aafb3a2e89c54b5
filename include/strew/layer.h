// Layers: one kind of thing, and the rules for where it goes and how it stands.
#ifndef STREW_LAYER_H
#define STREW_LAYER_H

#include "along.h"
#include "edit.h"
#include "obstacles.h"

// Instances per square metre.
#define STREW_MIN_DENSITY 1.0e-5
#define STREW_MAX_DENSITY 1.0e3

// Metres between a grid's rows or columns.
#define STREW_MIN_GRID_STEP 0.01
#define STREW_MAX_GRID_STEP 1000.0

// Metres that two instances keep between them: the layer's spacing with the largest two radii.
#define STREW_MIN_SPACING 0.025
#define STREW_MAX_SPACING 1000.0

// Metres: a proximity's distance and fade together, and a child's distance from its parent.
#define STREW_MAX_REACH 10000.0

// In a surface layer, over the whole mesh. Spacing with no density takes about 26 for each instance.
#define STREW_MAX_SURFACE_CANDIDATES 268435456.0

#define STREW_MAX_PROXIMITIES 128 // in each of a layer's lists
#define STREW_MAX_CHILDREN 4096   // of one parent
#define STREW_MAX_CHOICES 4096    // or, along a curve, STREW_MAX_KIT_MEMBERS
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
    STREW_PATTERN_GRID,   // rows and columns
    STREW_PATTERN_POINTS, // one at each figure of a shape: on a point, or well inside an area, or halfway along a line
    STREW_PATTERN_CHILDREN, // around the instances of another layer
    STREW_PATTERN_SURFACE,  // random points by area on a mesh ground's faces, hidden or not. Its distances are in 3D
    STREW_PATTERN_ALONG     // stations in rows along a shape's curves
} strew_pattern;

// Points at the centres of a lattice's rectangles, one of which has a corner on the world's origin.
typedef struct strew_grid {
    double column_step;   // metres along a row. With both steps 0, the default, they follow from the density
    double row_step;      // metres between rows
    double angle_degrees; // a turn about +Y; at 0, the default, rows run along X
    double jitter;        // metres that a point may move either way on each axis, up to the smaller step. Default 0
} strew_grid;

typedef struct strew_children {
    const char *parent;   // a layer's name
    strew_range count;    // each parent has a whole number drawn from these, both included. Default 1
    strew_range distance; // metres from the parent, evenly over that ring's area. Default 0 to 1
} strew_children;

// Which of a mesh's faces take instances. A face's normal is on the side from which it winds counter-clockwise.
typedef struct strew_faces {
    strew_range slope_degrees; // of the normal from +Y: 0 is a floor, 90 a wall and 180 a ceiling. Default 0 to 180
    float headroom; // metres that must be clear: straight up from a floor, or else along the normal. Default 0
} strew_faces;

// A shape or another layer, and a distance from it: to the shape's nearest edge, or to the layer's nearest origin.
typedef struct strew_proximity {
    const strew_shape *shape; // must outlive the world. Give this or `layer`
    const char *layer;        // a layer's name. All its instances count, whatever their ranks
    float distance;           // metres, 0 or more
    float fade;               // metres beyond the distance over which the weight changes; 0 for a hard edge
    float elsewhere;          // for `nearby`: the weight beyond the fade, from 0 to 1
} strew_proximity;

// What a layer makes of the world's water level, if it has one.
typedef enum strew_water_use {
    STREW_WATER_AVOID, // stands only on ground that is `margin` above it
    STREW_WATER_FLOAT, // floats on it, level, where it is `margin` deep
    STREW_WATER_IGNORE
} strew_water_use;

typedef struct strew_water_rule {
    strew_water_use use; // default STREW_WATER_AVOID
    float margin, fade;  // metres of height: the weight rises from 0 at the margin to 1 at the fade beyond. Default 0
} strew_water_rule;

// Where instances may go. The weight W is the product of the bands, the cover, and the layer's other rules.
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
    uint64_t seed;               // with the name and the world's seed: another gives other ids and draws. Default 0
    const strew_choice *choices; // at least one must have some weight. A layer with a kit may have none
    size_t choice_count;

    strew_pattern pattern;     // default STREW_PATTERN_RANDOM
    double density;            // per square metre where W is 1. Default 0, for a pattern or a spacing that implies one
    float spacing;             // the least metres between instances, for a random or surface pattern. Default 0
    strew_grid grid;           // for STREW_PATTERN_GRID
    const strew_shape *points; // for STREW_PATTERN_POINTS. It must outlive the world
    strew_children children;   // for STREW_PATTERN_CHILDREN
    strew_faces faces;         // for STREW_PATTERN_SURFACE
    strew_along along;         // for STREW_PATTERN_ALONG

    strew_habitat habitat;
    strew_water_rule water;
    const strew_mask *const *masks; // multiplied. They must outlive the world
    size_t mask_count;
    const strew_proximity *inside; // areas: 0 outside and within the distance of the edge. The greatest weight counts
    size_t inside_count;
    const strew_proximity *avoid; // 0 within the distance, and inside an area. Multiplied
    size_t avoid_count;
    const strew_proximity *nearby; // 1 within the distance, and inside an area. Multiplied
    size_t nearby_count;

    strew_pose pose;
    float edge_scale;        // multiplies the scale where W is 0, and less so up to W = 1. 1e-6 to 1. Default 1
    const strew_shape *face; // turns each model's +Z to its nearest edge, and then by the yaw. Default null
    float footprint;         // radius of the base at scale 1: sunk until none of its rim hangs in the air. Default 0
    float ledge; // on a mesh or callback: rejects a footprint whose rim is this far over the ground's own slope, in
                 // radii, or over nothing. Default 0.5
    const strew_obstacles *obstacles; // they must outlive the world. Default null
    strew_collider collider;          // default STREW_COLLIDER_BOX

    const strew_edit *edits; // in any order, and at most one for each id
    size_t edit_count;       // default 0
} strew_layer_def;

STREW_API strew_layer_def strew_layer_def_default(void);

// The default for a layer along a shape, in which the yaw is 0.
STREW_API strew_layer_def strew_layer_def_along(const strew_shape *shape);

#endif
