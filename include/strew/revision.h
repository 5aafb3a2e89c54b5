// Changing a world at run time. A world itself never changes, so the next can be made while other threads use the last.
#ifndef STREW_REVISION_H
#define STREW_REVISION_H

#include "world.h"

typedef struct strew_layer_edits {
    uint32_t layer;
    const strew_edit *edits; // copied
    size_t edit_count;
} strew_layer_edits;

// All zero changes nothing. The ground, masks and shapes must outlive the revised world.
typedef struct strew_revision {
    const strew_ground *ground;     // masks that were made from the earlier ground's form stay as they are
    const strew_mask *const *masks; // each takes the place of the world's masks of the same name
    size_t mask_count;
    const strew_shape *const *shapes; // likewise
    size_t shape_count;
    const strew_layer_edits *edits; // each takes the place of all of its layer's hand edits
    size_t edited_layer_count;
} strew_revision;

// A new world, which borrows all else that `world` borrows, but nothing of `world` itself. Free it with
// `strew_world_destroy`. A name that the world does not use is an error.
STREW_API strew_status strew_world_revise(const strew_world *world, const strew_revision *revision,
                                          strew_world **revised, strew_error *error);

#endif
