// Encoding a model's voxels as bricks.
#include "voxel/model.h"

#include "base/check.h"
#include "base/memory.h"

strew_status strew_model_check(const strew_voxel_model_def *def, strew_error *error) {
    const int32_t sides[] = {def->size.x, def->size.y, def->size.z};
    for (size_t axis = 0; axis < 3; axis++) {
        STREW_TRY(strew_check_number("a voxel model's side", sides[axis], 1, STREW_MAX_VOXEL_MODEL_SIDE, error));
    }
    if (def->has_anchor) {
        STREW_TRY(strew_check_point("a voxel model's anchor", def->anchor, error));
    }
    if (def->dense && def->sparse_count) {
        return strew_fail(error, STREW_INVALID, "a voxel model is dense or sparse, but not both");
    }
    STREW_TRY(strew_check_count("voxels in a sparse model", def->sparse_count, UINT32_MAX, error));
    for (size_t index = 0; index < def->sparse_count; index++) {
        const strew_voxel voxel = def->sparse[index];
        if (voxel.x >= sides[0] || voxel.y >= sides[1] || voxel.z >= sides[2]) {
            return strew_fail(error, STREW_INVALID, "voxel %zu is at %d, %d, %d, outside its model of %d x %d x %d",
                              index, voxel.x, voxel.y, voxel.z, (int)sides[0], (int)sides[1], (int)sides[2]);
        }
    }
    return STREW_OK;
}

static strew_int3 place_of(strew_voxel voxel) {
    return (strew_int3){voxel.x, voxel.y, voxel.z};
}

// One cell's voxels, given by their numbers, go by way of a dense copy of the cell, brick after brick.
static bool write_cell(strew_coded_model *model, const strew_voxel *voxels, const uint32_t *numbers, size_t count,
                       uint8_t (*bricks)[STREW_BRICK_VOXELS]) {
    uint32_t one_in[STREW_BRICK_VOXELS] = {0}; // for each brick, the number of a voxel in it, plus 1
    for (size_t index = 0; index < count; index++) {
        const strew_voxel voxel = voxels[numbers[index]];
        const uint32_t brick = strew_place_in_cube(place_of(voxel), STREW_BRICK_BITS);
        if (!one_in[brick]) {
            memset(bricks[brick], 0, STREW_BRICK_VOXELS);
            one_in[brick] = numbers[index] + 1;
        }
        bricks[brick][strew_place_in_cube(place_of(voxel), 0)] = voxel.value;
    }
    for (size_t brick = 0; brick < STREW_BRICK_VOXELS; brick++) {
        if (one_in[brick] && !strew_volume_put_brick(&model->own_pool, &model->volume,
                                                     place_of(voxels[one_in[brick] - 1]), bricks[brick])) {
            return false;
        }
    }
    return true;
}

// A counting sort by cell, which keeps the voxels' order within each.
static bool sort_and_write(strew_coded_model *model, const strew_voxel_model_def *def, uint32_t *numbers,
                           uint32_t *starts, uint8_t (*bricks)[STREW_BRICK_VOXELS]) {
    const size_t cells = strew_cell_count(&model->volume);
    for (size_t cell = 0; cell <= cells; cell++) {
        starts[cell] = 0;
    }
    for (size_t index = 0; index < def->sparse_count; index++) {
        starts[strew_cell_index(&model->volume, place_of(def->sparse[index]))]++;
    }
    for (size_t cell = 1; cell <= cells; cell++) {
        starts[cell] += starts[cell - 1];
    }
    for (size_t index = def->sparse_count; index-- > 0;) {
        numbers[--starts[strew_cell_index(&model->volume, place_of(def->sparse[index]))]] = (uint32_t)index;
    }
    for (size_t cell = 0; cell < cells; cell++) {
        const size_t count = starts[cell + 1] - starts[cell];
        if (count && !write_cell(model, def->sparse, numbers + starts[cell], count, bricks)) {
            return false;
        }
    }
    return true;
}

static bool write_sparse(strew_coded_model *model, const strew_voxel_model_def *def) {
    const strew_allocator *allocator = &model->own_pool.allocator;
    uint32_t *numbers = strew_allocate(allocator, def->sparse_count, sizeof *numbers);
    uint32_t *starts = strew_allocate(allocator, strew_cell_count(&model->volume) + 1, sizeof *starts);
    uint8_t(*bricks)[STREW_BRICK_VOXELS] = strew_allocate(allocator, STREW_BRICK_VOXELS, sizeof *bricks);
    const bool is_done = numbers && starts && bricks && sort_and_write(model, def, numbers, starts, bricks);
    strew_release(allocator, bricks);
    strew_release(allocator, starts);
    strew_release(allocator, numbers);
    return is_done;
}

static void survey_brick(strew_coded_model *model, strew_voxel_box cube) {
    const strew_filling filling = strew_brick_at(&model->own_pool, &model->volume, cube.min);
    if (filling < STREW_VOXEL_VALUES) {
        model->bounds = filling ? strew_box_join(model->bounds, cube) : model->bounds;
        model->has_value[filling] = true;
        return;
    }
    const strew_brick *brick = strew_brick_of(&model->own_pool, filling);
    model->bounds = strew_box_join(model->bounds, strew_filled_box(brick->filled, cube.min));
    for (size_t place = 0; place < STREW_BRICK_VOXELS; place++) {
        model->has_value[brick->values[place]] = true;
    }
}

static void survey(strew_coded_model *model) {
    const strew_voxel_box whole = {.max = model->volume.size};
    strew_voxel_box cell = strew_cube_at(whole.min, STREW_CELL_BITS);
    do {
        if (model->volume.cells[strew_cell_index(&model->volume, cell.min)]) {
            strew_voxel_box brick = strew_cube_at(cell.min, STREW_BRICK_BITS);
            do {
                survey_brick(model, brick);
            } while (strew_next_cube(cell, STREW_BRICK_BITS, &brick));
        }
    } while (strew_next_cube(whole, STREW_CELL_BITS, &cell));
    for (size_t value = 1; value < STREW_VOXEL_VALUES; value++) {
        model->top_value = model->has_value[value] ? (uint8_t)value : model->top_value;
    }
}

static bool encode(strew_coded_model *model, const strew_voxel_model_def *def) {
    if (!strew_volume_make(&model->own_pool, def->size, &model->volume) ||
        !(def->dense
              ? strew_volume_write(&model->own_pool, &model->volume, (strew_voxel_box){.max = def->size}, def->dense, 0)
              : write_sparse(model, def))) {
        return false;
    }
    survey(model);
    model->outline = strew_outline_make(&model->own_pool, model);
    return model->outline && strew_halo_make(&model->own_pool, &model->volume, model->bounds, &model->halo);
}

strew_coded_model *strew_coded_model_start(const strew_allocator *allocator) {
    strew_coded_model *model = strew_allocate(allocator, 1, sizeof *model);
    if (model) {
        *model = (strew_coded_model){.own_pool = strew_brick_pool_make(strew_allocator_or_default(allocator))};
    }
    return model;
}

strew_status strew_model_encode(const strew_voxel_model_def *def, const strew_allocator *allocator,
                                strew_coded_model **model, strew_error *error) {
    STREW_TRY(strew_model_check(def, error));
    strew_coded_model *made = strew_coded_model_start(allocator);
    if (!made) {
        return strew_out_of_memory(error);
    }
    const strew_vec3 bottom_centre = {(float)def->size.x / 2, 0.0F, (float)def->size.z / 2};
    made->anchor = def->has_anchor ? def->anchor : bottom_centre;
    if (!encode(made, def)) {
        strew_coded_model_destroy(NULL, made);
        return strew_out_of_memory(error);
    }
    *model = made;
    return STREW_OK;
}

void strew_coded_model_destroy(strew_brick_pool *pool, strew_coded_model *model) {
    if (!model) {
        return;
    }
    const strew_allocator allocator = model->own_pool.allocator;
    strew_volume_release(pool ? pool : &model->own_pool, &model->volume);
    strew_brick_pool_release(&model->own_pool);
    strew_release(&allocator, model->halo.words);
    strew_release(&allocator, model->outline);
    strew_release(&allocator, model);
}
