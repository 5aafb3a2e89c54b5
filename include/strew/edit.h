// Hand edits: an overlay on a layer, by id. They outlast changes of density, masks and other layers.
#ifndef STREW_EDIT_H
#define STREW_EDIT_H

#include "types.h"

// In one layer.
#define STREW_MAX_EDITS 4194304

// Bits. An instance that is removed takes no other.
typedef enum strew_edit_kind {
    STREW_EDIT_REMOVE = 1,
    STREW_EDIT_MOVE = 2,
    STREW_EDIT_TURN = 4,
    STREW_EDIT_SCALE = 8,
    STREW_EDIT_SWAP = 16,
    STREW_EDIT_ADD = 32 // a new instance, whatever the rules say, with all of the values below
} strew_edit_kind;

// Each value takes the place of the instance's own. An edited instance keeps its id and rank, and the layers that
// depend on its layer see it where it now is. An edit does nothing while the rules do not place its instance.
typedef struct strew_edit {
    uint64_t id;
    uint32_t kinds;
    strew_xyz position;  // X and Z are rounded to whole ticks. Default 0
    bool keeps_height;   // false, the default, ignores Y: it stands on the ground as the layer's others do
    strew_quat rotation; // of any length but 0. Default none
    strew_vec3 scale;    // each from 1e-6 to 1e6 in size; a negative one mirrors. Default 1
    uint32_t model;      // any of the world's. Default 0
} strew_edit;

STREW_API strew_edit strew_edit_default(void);

#endif
