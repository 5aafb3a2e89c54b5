// Copies what a voxel scene shows. A ray along each row leaps over what is empty.
#include "base/check.h"
#include "base/memory.h"
#include "io/vox/census.h"
#include "io/vox/list.h"
#include "io/vox/vox.h"
#include "voxel/box.h"

#include <assert.h>
#include <strew/voxel/query.h>

typedef struct capture {
    const strew_voxel_scene *scene;
    strew_voxel_box box;
    strew_voxel_list list;
    uint32_t *numbers; // of each voxel's material in the census
    size_t number_capacity;
    strew_census census;
} capture;

static strew_status add_voxel(capture *self, strew_int3 at, strew_voxel_material material, strew_error *error) {
    const size_t count = self->list.count;
    STREW_TRY(strew_voxel_list_reserve(&self->list, 1, error));
    uint32_t *numbers = strew_grow(NULL, self->numbers, count, &self->number_capacity, count + 1, sizeof *numbers);
    if (!numbers) {
        return strew_out_of_memory(error);
    }
    self->numbers = numbers;
    const strew_int3 min = self->box.min;
    self->list.voxels[self->list.count++] =
        (strew_voxel){(uint16_t)(at.x - min.x), (uint16_t)(at.y - min.y), (uint16_t)(at.z - min.z), 0};
    return strew_census_add(&self->census, material, &numbers[count], error);
}

static strew_status copy_row(capture *self, strew_int3 at, strew_error *error) {
    const int32_t end = self->box.max.x;
    for (; at.x < end; at.x++) {
        const strew_voxel_ray ray = {
            {(float)at.x + 0.5f, (float)at.y + 0.5f, (float)at.z + 0.5f}, {1, 0, 0}, (float)(end - at.x)};
        strew_voxel_hit hit;
        if (!strew_voxel_scene_trace(self->scene, &ray, &hit)) {
            break;
        }
        for (at.x = hit.voxel.x; at.x < end && strew_voxel_scene_at(self->scene, at, &hit.sample); at.x++) {
            STREW_TRY(add_voxel(self, at, hit.sample.material, error));
        }
    }
    return STREW_OK;
}

static strew_status copy_box(capture *self, strew_vox *vox, strew_error *error) {
    const strew_int3 min = self->box.min, max = self->box.max;
    if (strew_box_is_empty(self->box)) {
        return strew_fail(error, STREW_INVALID, "the box is empty, or lies outside the scene");
    }
    const strew_int3 size = {max.x - min.x, max.y - min.y, max.z - min.z};
    STREW_TRY(strew_vox_check_span("the box", size, error));
    for (int32_t y = min.y; y < max.y; y++) {
        for (int32_t z = min.z; z < max.z; z++) {
            STREW_TRY(copy_row(self, (strew_int3){min.x, y, z}, error));
        }
    }
    uint8_t *values = strew_allocate(NULL, self->census.count, 1);
    strew_voxel_model_def *model = values ? malloc(sizeof *model) : NULL;
    if (!model) {
        free(values);
        return strew_out_of_memory(error);
    }
    strew_census_reduce(&self->census, vox->palette, values);
    for (size_t index = 0; index < self->list.count; index++) {
        self->list.voxels[index].value = values[self->numbers[index]];
    }
    free(values);
    *model = (strew_voxel_model_def){.size = size, .sparse = self->list.voxels, .sparse_count = self->list.count};
    self->list.voxels = NULL;
    vox->models = model;
    vox->model_count = 1;
    return strew_vox_stand_models(vox, error);
}

strew_status strew_vox_capture(const strew_voxel_scene *scene, strew_voxel_box box, strew_vox **vox,
                               strew_error *error) {
    assert(scene && vox);
    const strew_voxel_box whole = {.max = strew_voxel_scene_describe(scene).size};
    capture self = {.scene = scene, .box = strew_box_intersect(box, whole)};
    *vox = calloc(1, sizeof **vox);
    const strew_status status = *vox ? copy_box(&self, *vox, error) : strew_out_of_memory(error);
    free(self.list.voxels);
    free(self.numbers);
    free(self.census.entries);
    if (status != STREW_OK) {
        strew_vox_destroy(*vox);
        *vox = NULL;
    }
    return status;
}
