// Taking voxels from one instance, in a volume of its own that borrows all the rest from its model.
#include "base/check.h"
#include "base/memory.h"
#include "voxel/sweep.h"

#include <strew/voxel/edit.h>

#include <math.h>

typedef struct carver {
    strew_brick_pool *pool;
    strew_record *record;
    double center[3], half_size[3], radius;
} carver;

static bool is_in_cut(const carver *work, strew_int3 voxel) {
    const double centre[] = {voxel.x + 0.5, voxel.y + 0.5, voxel.z + 0.5};
    double square = 0.0;
    for (size_t axis = 0; axis < 3; axis++) {
        const double beyond = fabs(centre[axis] - work->center[axis]) - work->half_size[axis];
        square += beyond > 0.0 ? beyond * beyond : 0.0;
    }
    return square <= work->radius * work->radius;
}

static strew_voxel_box box_of_cut(const carver *work) {
    int32_t low[3];
    int32_t high[3];
    for (size_t axis = 0; axis < 3; axis++) {
        const double reach = work->half_size[axis] + work->radius;
        low[axis] = (int32_t)floor(work->center[axis] - reach);
        high[axis] = (int32_t)ceil(work->center[axis] + reach);
    }
    return (strew_voxel_box){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

// Null if memory has run out.
static strew_volume *own_volume(const carver *work) {
    strew_record *record = work->record;
    if (strew_record_is_carved(record)) {
        return (strew_volume *)record->volume;
    }
    strew_volume *volume = strew_allocate(&work->pool->allocator, 1, sizeof *volume);
    if (!volume || !strew_volume_borrow(work->pool, record->volume, volume)) {
        strew_release(&work->pool->allocator, volume);
        return NULL;
    }
    record->volume = volume;
    return volume;
}

// Each pass empties those that share the first one's brick, and keeps the rest for the next.
static bool empty_voxels(const carver *work, strew_int3 *voxels, size_t count) {
    strew_volume *volume = own_volume(work);
    while (volume && count > 0) {
        const strew_int3 first = voxels[0];
        uint8_t values[STREW_BRICK_VOXELS];
        strew_volume_get_brick(work->pool, volume, first, values);
        size_t left = 0;
        for (size_t index = 0; index < count; index++) {
            const strew_int3 voxel = voxels[index];
            if (((voxel.x ^ first.x) | (voxel.y ^ first.y) | (voxel.z ^ first.z)) >> STREW_BRICK_BITS) {
                voxels[left++] = voxel;
            } else {
                values[strew_place_in_cube(voxel, 0)] = 0;
            }
        }
        if (!strew_volume_put_brick(work->pool, volume, first, values)) {
            return false;
        }
        count = left;
    }
    return volume != NULL;
}

static bool carve_brick(void *context, strew_int3 corner, uint8_t *values) {
    const carver *work = context;
    strew_int3 voxels[STREW_BRICK_VOXELS];
    size_t count = 0;
    for (int32_t place = 0; place < STREW_BRICK_VOXELS; place++) {
        const strew_int3 voxel = strew_voxel_of_brick(corner, place);
        if (values[place] && is_in_cut(work, voxel)) {
            voxels[count++] = strew_record_map(work->record, voxel);
        }
    }
    return count == 0 || empty_voxels(work, voxels, count);
}

static strew_status carve(strew_voxel_scene *scene, strew_record *record, const strew_voxel_cut *cut,
                          strew_error *error) {
    carver work = {&scene->pool,
                   record,
                   {(double)cut->center.x, (double)cut->center.y, (double)cut->center.z},
                   {(double)cut->size.x / 2, (double)cut->size.y / 2, (double)cut->size.z / 2},
                   (double)cut->radius};
    STREW_TRY(strew_check_point("a cut's center", cut->center, error));
    STREW_TRY(strew_check_vector("a cut's size", cut->size, 0.0, STREW_MAX_LENGTH, error));
    STREW_TRY(strew_check_number("a cut's radius", work.radius, 0.0, STREW_MAX_LENGTH, error));
    return strew_record_sweep(scene, record, box_of_cut(&work), carve_brick, &work) ? STREW_OK
                                                                                    : strew_out_of_memory(error);
}

strew_status strew_voxel_scene_carve(strew_voxel_scene *scene, strew_voxel_owner set, uint32_t instance,
                                     const strew_voxel_cut *cut, strew_error *error) {
    strew_record *record = NULL;
    STREW_TRY(strew_scene_open_record(scene, set, instance, &record, error));
    const strew_float_mode host = strew_float_mode_enter();
    const strew_status status = carve(scene, record, cut, error);
    strew_float_mode_leave(host);
    return status;
}
