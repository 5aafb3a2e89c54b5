// What the tests of the store and the stage share. Whatever is made here lasts until the test ends, but for scenes.
#ifndef STREW_TESTS_PROPS_H
#define STREW_TESTS_PROPS_H

#include "core/scene.h"
#include "support/budget.h"
#include "support/meter.h"

#define REFUSED(call, status, cause)                                                                                   \
    do {                                                                                                               \
        strew_error error = {0};                                                                                       \
        cr_assert_eq(call, status, "%s: %s", cause, error.message);                                                    \
        cr_assert(strstr(error.message, cause), "%s", error.message);                                                  \
    } while (0)

// Makes a call again if the budget refused it an allocation, once `is_intact` has been checked.
#define RETRIED(call, is_intact)                                                                                       \
    do {                                                                                                               \
        strew_error *error = NULL;                                                                                     \
        const strew_status first = (call);                                                                             \
        if (first != STREW_OK) {                                                                                       \
            cr_assert_eq(first, STREW_OUT_OF_MEMORY);                                                                  \
            cr_assert(is_intact);                                                                                      \
            cr_assert_eq(call, STREW_OK);                                                                              \
        }                                                                                                              \
    } while (0)

int whole(int low, int high); // both included
size_t voxels_in(strew_int3 size);
strew_int3 voxel_number(strew_int3 size, size_t number); // in the order of a dense model

strew_voxel_scene *empty_scene(strew_int3 size, strew_allocator allocator);
strew_voxel_scene_info info_of(const strew_voxel_scene *voxels);

strew_voxel_model_def block_of(strew_int3 size, uint8_t value);

// Empty, solid and speckled parts, of values from 1 to 7.
strew_voxel_model_def lump_of(strew_int3 size);

// STREW_VOXEL_VALUES of them, each with its value as red and the tint as green.
const strew_voxel_material *materials_of(uint8_t tint);

strew_voxel_placement placed_at(float x, float y, float z);

// Turned, tilted, mirrored and scaled at random, and perhaps partly outside the scene.
strew_voxel_placement tossed_into(strew_int3 size);

// A floor, and overlapping lumps with palettes both outside the world's slots and in them. No set has them yet.
strew_voxel_scene *yard_of(strew_int3 size, strew_allocator allocator, strew_voxel_placement *placements, size_t count);

// For each voxel of the scene, its colour as 0x1RRGGBB, or 0. The caller frees it.
uint32_t *look_of(const strew_voxel_scene *voxels);
bool looks_like(const strew_voxel_scene *voxels, const uint32_t *look);

// 0 where it is empty.
uint8_t value_at(const strew_voxel_scene *voxels, int x, int y, int z);

#endif
