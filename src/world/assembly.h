// From a layer's models and kit to its assembly.
#ifndef STREW_WORLD_ASSEMBLY_H
#define STREW_WORLD_ASSEMBLY_H

#include "place/assembly.h"

#include <strew/world.h>

// What is at hand while an assembly is made.
typedef struct strew_fitter {
    const strew_world *world;
    const strew_layer_def *def;
    strew_kit_group root; // the layer's own models, as a group. It may have no members
    strew_assembly *assembly;
    strew_along_fault *fault;
    strew_error *error;
} strew_fitter;

// By the assembly's numbers. The station is not one.
static inline const strew_kit_group *strew_fitter_group(const strew_fitter *work, uint32_t index) {
    return index == STREW_ROOT_GROUP ? &work->root
                                     : strew_group_at(&work->def->along.kit, index - STREW_FIRST_KIT_GROUP);
}

// The definition must outlive the assembly, which starts as all zero and must be released even after a failure.
strew_status strew_assembly_make(const strew_world *world, const strew_layer_def *def, strew_assembly *assembly,
                                 strew_along_fault *fault, strew_error *error);
void strew_assembly_release(const strew_world *world, strew_assembly *assembly);

// All that `strew_world_check_along` checks short of laying out the rows.
strew_status strew_world_check_kit(const strew_world *world, const strew_layer_def *def, strew_error *error);

// A zeroed table with a row for each of a group's members.
strew_status strew_member_table(const strew_fitter *work, uint32_t group, size_t columns, strew_block *table);

// Finds what a group is mounted on, and fills its table of members.
strew_status strew_fit_joints(const strew_fitter *work, uint32_t group);

#endif
