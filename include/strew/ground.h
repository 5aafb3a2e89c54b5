// What instances stand on.
#ifndef STREW_GROUND_H
#define STREW_GROUND_H

#include "host.h"
#include "types.h"

// The most posts in a heightfield, or samples in a mask.
#define STREW_MAX_SAMPLES 536870912

// The least distance between posts, or between a mask's samples, in metres.
#define STREW_MIN_STEP 0.001

typedef enum strew_diagonal {
    STREW_DIAGONAL_MAIN, // joins post (c, r) to (c + 1, r + 1)
    STREW_DIAGONAL_ANTI  // joins post (c + 1, r) to (c, r + 1)
} strew_diagonal;

// A lattice of heights. Columns run along +X and rows along +Z; arrays hold one row after another.
//
// Height lies on each quad's two triangles. Each post has a unit normal from central differences, one-sided at edges
// and beside holes; between posts its X and Z are blended bilinearly. A quad with a missing corner is a hole.
typedef struct strew_posts {
    uint32_t columns, rows;  // 2 or more each, not counting the apron
    double step_x, step_z;   // metres between posts, STREW_MIN_STEP or more
    strew_diagonal diagonal; // how each quad is split
    bool apron;              // the arrays have one more post on every side, so that neighbours' normals agree
    const float *heights;    // metres. One that is not a number, or is beyond STREW_MAX_LENGTH, is a missing post
    const uint8_t *holes;    // nonzero for a missing post; may be null
} strew_posts;

typedef struct strew_heightfield_def {
    strew_posts posts; // copied. Default: a step of 1, the main diagonal, no apron
    strew_xz origin;   // where the first post is, rounded to whole ticks. Default 0
    strew_allocator allocator;
} strew_heightfield_def;

// Never changes once made, so any thread may use it.
typedef struct strew_ground strew_ground;

STREW_API strew_heightfield_def strew_heightfield_def_default(void);
STREW_API strew_status strew_heightfield_create(const strew_heightfield_def *def, strew_ground **ground,
                                                strew_error *error);

// Level ground under the whole world. `allocator` may be null.
STREW_API strew_status strew_flat_ground_create(float height, const strew_allocator *allocator, strew_ground **ground,
                                                strew_error *error);

STREW_API void strew_ground_destroy(strew_ground *ground);

typedef enum strew_ground_kind {
    STREW_GROUND_FLAT,
    STREW_GROUND_HEIGHTFIELD,
    STREW_GROUND_MESH,
    STREW_GROUND_CALLBACK
} strew_ground_kind;

typedef struct strew_ground_info {
    strew_ground_kind kind;
    strew_region region;    // a heightfield's runs from its first post to its last
    strew_range heights;    // lowest and highest; 0 when every post is missing
    uint32_t columns, rows; // this and the rest are a heightfield's, and otherwise 0
    double step_x, step_z;
    strew_diagonal diagonal;
} strew_ground_info;

STREW_API strew_ground_info strew_ground_describe(const strew_ground *ground);

typedef struct strew_surface {
    float height;
    strew_vec3 normal;
    double slope_degrees;
} strew_surface;

// The surface that an instance at (x, z) would stand on. False on a hole and off the ground.
STREW_API bool strew_ground_sample(const strew_ground *ground, double x, double z, strew_surface *surface);

// The surface at one of a heightfield's posts. False for a missing post, and for one that the ground does not have.
STREW_API bool strew_heightfield_post(const strew_ground *ground, uint32_t column, uint32_t row,
                                      strew_surface *surface);

#endif
