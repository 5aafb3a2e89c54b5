// Scatter for an engine that owns its terrain: one call for each pair of sub-cell and variety in a chunk.
// Everything is borrowed. These calls allocate nothing, run on any thread, and once optimised need under 16 KB of
// stack.
#ifndef STREW_TERRAIN_H
#define STREW_TERRAIN_H

#include "cover.h"
#include "instances.h"
#include "layer.h"

// A chunk's longest side, in metres: positions are relative to its first post, and stay exact.
#define STREW_MAX_CHUNK_SIDE 4096.0

// The most candidates of one variety in one sub-cell.
#define STREW_MAX_CELL_CANDIDATES 1048576

// Neighbouring chunks share their edge posts. With an apron, every array here has it.
typedef struct strew_chunk {
    strew_posts posts;
    const uint8_t *painted; // a byte for each cover layer at each post, 255 for 1; or null for nothing painted
    const uint8_t *classes; // a class at each post, of which the nearest counts; or null for class 0
    uint32_t sub_cells;     // along each side, 1 or more
} strew_chunk;

// One kind of thing that grows on chunks.
typedef struct strew_variety {
    const char *name;      // ids and all draws are made from it. Default ""
    strew_choice choice;   // its weight, radius and niche are not used
    strew_pattern pattern; // STREW_PATTERN_HALTON, the default, or STREW_PATTERN_GRID
    double density;        // per square metre: met on average by Halton, and to the nearest whole grid. Default 1
    double jitter;         // metres that a grid point may move either way, within its own rectangle. Default 0
    strew_habitat habitat;
    strew_pose pose;
} strew_variety;

typedef struct strew_terrain_settings {
    uint64_t seed;   // default 0
    strew_xz origin; // the chunk's place: where its first post is, rounded to whole ticks. Default 0
    float thin;      // keeps the ranks below it, before any other work; 0 to 1. Default 1
    bool shortcuts;  // skips factors that are constant under the sub-cell; the same bits. Default true
    strew_isa isa;   // default STREW_ISA_BEST
} strew_terrain_settings;

// Texels that tile the chunk, one row after another. Nothing is placed on one that is nonzero.
typedef struct strew_keep_clear {
    uint8_t *texels;
    uint32_t columns, rows; // 1 to 4096 each, for texels of STREW_MIN_STEP or more
} strew_keep_clear;

// A rectangle with a margin around it, in world space. With no rectangle it is a disc.
typedef struct strew_footprint {
    strew_xz position;
    float half_x, half_z; // metres, before the turn
    float yaw_degrees;
    float radius; // metres of margin
} strew_footprint;

STREW_API strew_variety strew_variety_default(void);
STREW_API strew_terrain_settings strew_terrain_settings_default(void);

// Writes one sub-cell's instances, in candidate order and at most the capacity, and returns how many. Their origin is
// the chunk's place. `cover` and `keep_clear` may be null. Writes none when the chunk has no posts, when the column or
// row is out of range, or for input that `strew_terrain_check` refuses.
STREW_API size_t strew_terrain_scatter(const strew_chunk *chunk, const strew_cover *cover, const strew_variety *variety,
                                       const strew_terrain_settings *settings, int32_t column, int32_t row,
                                       const strew_keep_clear *keep_clear, strew_instances *instances);

// Says what is wrong with the input, if anything.
STREW_API strew_status strew_terrain_check(const strew_chunk *chunk, const strew_cover *cover,
                                           const strew_variety *variety, const strew_terrain_settings *settings,
                                           const strew_keep_clear *keep_clear, strew_error *error);

// The most candidates that a sub-cell has before thinning, which is a capacity that always suffices. 0 for bad input.
STREW_API size_t strew_terrain_candidate_count(const strew_chunk *chunk, const strew_variety *variety);

// Those left after thinning. Halton stops there: a sub-cell has this many or, unless density x area x thin is whole,
// one fewer. A grid's count varies around it from one sub-cell to the next.
STREW_API size_t strew_terrain_thinned_count(const strew_chunk *chunk, const strew_variety *variety, float thin);

// Writes each cover layer's effective weight at a point in world space, exactly as a candidate there sees it.
// False, with nothing written, on a hole, off the chunk and for bad input.
STREW_API bool strew_terrain_weights(const strew_chunk *chunk, const strew_cover *cover,
                                     const strew_terrain_settings *settings, double x, double z, float *weights);

// Fills the caller's mask, marking every texel that a footprint touches. Returns it, or null if none is marked.
STREW_API const strew_keep_clear *strew_keep_clear_fill(strew_keep_clear *mask, const strew_chunk *chunk,
                                                        const strew_terrain_settings *settings,
                                                        const strew_footprint *footprints, size_t footprint_count);

#endif
