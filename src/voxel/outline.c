// Making a model's outline from its bricks.
#include "voxel/outline.h"

#include "base/memory.h"

// Counts the brick, and writes it too if the outline has its arrays.
static void add_brick(strew_outline *outline, size_t *filled_count, const strew_brick_pool *pool, strew_filling filling,
                      strew_int3 corner) {
    const bool is_solid = filling < STREW_VOXEL_VALUES;
    const size_t place = is_solid ? 0 : (*filled_count)++;
    if (outline->bricks) {
        if (!is_solid) {
            memcpy(outline->filled[place], strew_brick_of(pool, filling)->filled, sizeof *outline->filled);
        }
        const strew_voxel_box box = strew_filled_box(outline->filled[place], (strew_int3){0});
        outline->bricks[outline->brick_count] =
            (strew_outline_brick){{(uint16_t)corner.x, (uint16_t)corner.y, (uint16_t)corner.z},
                                  {{(uint8_t)box.min.x, (uint8_t)box.min.y, (uint8_t)box.min.z},
                                   {(uint8_t)box.max.x, (uint8_t)box.max.y, (uint8_t)box.max.z}},
                                  (uint32_t)place};
    }
    outline->brick_count++;
}

// The bricks over one cell of the plan, a column at a time, each from the bottom up.
static void add_tower(strew_outline *outline, size_t *filled_count, const strew_brick_pool *pool,
                      const strew_volume *volume, strew_int3 foot) {
    int32_t floors[STREW_MAX_VOXEL_MODEL_SIDE >> STREW_CELL_BITS]; // of the cells that are not empty
    size_t floor_count = 0;
    for (strew_int3 at = foot; at.y < volume->size.y; at.y += 1 << STREW_CELL_BITS) {
        floors[floor_count] = at.y;
        floor_count += volume->cells[strew_cell_index(volume, at)] != 0;
    }
    for (int32_t column = 0; floor_count && column < 64; column++) {
        for (size_t level = 0; level < floor_count * 8; level++) {
            const strew_int3 corner = {foot.x + column % 8 * 8, floors[level / 8] + (int32_t)(level % 8) * 8,
                                       foot.z + column / 8 * 8};
            const strew_filling filling = strew_brick_at(pool, volume, corner);
            if (filling) {
                add_brick(outline, filled_count, pool, filling, corner);
            }
        }
    }
}

// Returns the length of `filled`.
static size_t add_bricks(strew_outline *outline, const strew_brick_pool *pool, const strew_volume *volume) {
    size_t filled_count = 1;
    outline->brick_count = 0;
    for (int32_t z = 0; z < volume->size.z; z += 1 << STREW_CELL_BITS) {
        for (int32_t x = 0; x < volume->size.x; x += 1 << STREW_CELL_BITS) {
            add_tower(outline, &filled_count, pool, volume, (strew_int3){x, 0, z});
        }
    }
    return filled_count;
}

// Points an outline at the arrays that follow it.
static void find_arrays(strew_outline *outline) {
    outline->bricks = (void *)(outline + 1);
    outline->filled = (void *)(outline->bricks + outline->brick_count);
}

strew_outline *strew_outline_make(const strew_brick_pool *pool, const strew_coded_model *model) {
    strew_outline counted = {0};
    const size_t filled_count = add_bricks(&counted, pool, &model->volume);
    const uint64_t bytes = sizeof counted + (uint64_t)counted.brick_count * sizeof *counted.bricks +
                           (uint64_t)filled_count * sizeof *counted.filled;
    strew_outline *bare = bytes < SIZE_MAX / 2 ? strew_allocate(&pool->allocator, (size_t)bytes, 1) : NULL;
    if (!bare) {
        return NULL;
    }
    *bare = (strew_outline){.bytes = (size_t)bytes, .brick_count = counted.brick_count};
    find_arrays(bare);
    memset(bare->filled[0], 0xff, sizeof *bare->filled);
    add_bricks(bare, pool, &model->volume);

    const size_t more = strew_storeys_plan(bare, model);
    if (more == 0) {
        return bare;
    }
    strew_outline *whole = strew_allocate(&pool->allocator, bare->bytes + more, 1);
    if (whole) {
        memcpy(whole, bare, bare->bytes);
        find_arrays(whole);
        strew_storeys_fill(whole, model, (char *)whole + whole->bytes);
        whole->bytes += more;
    }
    strew_release(&pool->allocator, bare);
    return whole;
}

size_t strew_outline_bytes(const strew_outline *outline) {
    return outline->bytes;
}

// Where an array is in a copy, given where it and the first array were in the original.
static void *moved(strew_outline *copy, const void *array, const void *first) {
    return array ? (char *)(copy + 1) + ((uintptr_t)array - (uintptr_t)first) : NULL;
}

void strew_outline_settle(strew_outline *outline) {
    for (size_t index = 0; index < outline->storey_count; index++) {
        strew_storey *storey = &outline->storeys[index];
        storey->x = moved(outline, storey->x, outline->bricks);
        storey->z = moved(outline, storey->z, outline->bricks);
        storey->first_rows = moved(outline, storey->first_rows, outline->bricks);
        storey->rows = moved(outline, storey->rows, outline->bricks);
        storey->words = moved(outline, storey->words, outline->bricks);
    }
    find_arrays(outline);
}
