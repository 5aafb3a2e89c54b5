// An engine's terrain chunk, as the terrain calls see it.
#ifndef STREW_PLACE_CHUNK_H
#define STREW_PLACE_CHUNK_H

#include "place/sieve.h"

#include <strew/terrain.h>

// A variety's candidates in each sub-cell. Halton's are one row, of which a sub-cell may lack the last.
typedef struct strew_layout {
    uint32_t columns, rows;
    float rank_step; // from one of Halton's candidates to the next
} strew_layout;

strew_status strew_chunk_check(const strew_chunk *chunk, strew_error *error);
strew_status strew_chunk_check_place(const strew_chunk *chunk, const strew_terrain_settings *settings,
                                     strew_error *error);

// Fails for a pattern or a density that the terrain calls do not take. The chunk must have been checked.
strew_status strew_chunk_lay_out(const strew_chunk *chunk, const strew_variety *variety, strew_layout *layout,
                                 strew_error *error);

// The most candidates whose rank may be below `thin`, rounded as the sowing stage rounds it.
size_t strew_layout_thinned(strew_layout layout, float thin);

// In metres.
static inline double strew_chunk_width(const strew_chunk *chunk) {
    return (chunk->posts.columns - 1) * chunk->posts.step_x;
}

static inline double strew_chunk_depth(const strew_chunk *chunk) {
    return (chunk->posts.rows - 1) * chunk->posts.step_z;
}

// Entry `which` of the `per_post` bytes that the chunk has at each of the relief's posts.
strew_samples strew_chunk_samples(const strew_chunk *chunk, const strew_relief *relief, const uint8_t *bytes,
                                  uint32_t per_post, uint32_t which);

// The painted weights of one cover layer.
strew_field strew_chunk_painted(const strew_chunk *chunk, const strew_relief *relief, const strew_cover *cover,
                                uint32_t layer);

strew_samples strew_keep_clear_samples(const strew_keep_clear *mask, const strew_chunk *chunk, strew_point origin);
strew_status strew_keep_clear_check(const strew_keep_clear *mask, const strew_chunk *chunk, strew_error *error);

// Drops the factors that are constant over a relief that is narrowed to `rect`, with `steps` as the cover's own steps.
// Returns false if nothing can be kept there. It looks at no more than `effort` points of any lattice.
bool strew_take_shortcuts(strew_rules *rules, strew_cover_step *steps, const strew_relief *relief, strew_rect rect,
                          size_t effort);

#endif
