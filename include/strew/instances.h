// What a scatter gives back: instances, in columns that the caller owns, and a count of what became of the rest.
#ifndef STREW_INSTANCES_H
#define STREW_INSTANCES_H

#include "types.h"

// Why a candidate was not placed: the first rule, in this order, that took its weight below its keep draw.
typedef enum strew_reason {
    STREW_REASON_HEADROOM,
    STREW_REASON_SPACING,
    STREW_REASON_HOLE,
    STREW_REASON_SLOPE,
    STREW_REASON_ALTITUDE,
    STREW_REASON_WATER,
    STREW_REASON_KEEP_CLEAR,
    STREW_REASON_CLASS,
    STREW_REASON_MASK,
    STREW_REASON_COVER,
    STREW_REASON_INSIDE,
    STREW_REASON_AVOID,
    STREW_REASON_NEAR,
    STREW_REASON_CUTOFF,
    STREW_REASON_MODEL, // none of the layer's models can live there
    STREW_REASON_LEDGE,
    STREW_REASON_OBSTACLE,
    STREW_REASON_EDIT, // it was removed by hand
    STREW_REASON_COUNT
} strew_reason;

// Each column has room for `capacity` entries, or is null and is not computed.
typedef struct strew_instances {
    size_t capacity;
    strew_vec3 *positions; // relative to the origin; X and Z are exact
    strew_quat *rotations; // unit length
    strew_vec3 *scales;    // along the model's own axes
    uint32_t *models;      // indices of the world's models
    uint64_t *ids;         // unique in the layer, and the same whatever was asked for
    float *ranks;          // in [0, 1): those below t are an even fraction t of the layer
    uint8_t *reasons;      // each a `strew_reason`. Written only when rejected candidates are asked for

    size_t count;    // written by strew
    strew_xz origin; // written by strew: add it to the positions for world space
} strew_instances;

// candidates = placed + the sum of rejected.
typedef struct strew_tally {
    uint64_t candidates;
    uint64_t placed;
    uint64_t rejected[STREW_REASON_COUNT];
} strew_tally;

// The end of its constant, in lower case: "hole", "slope", "keep-clear" and so on.
STREW_API const char *strew_reason_name(strew_reason reason);

#endif
