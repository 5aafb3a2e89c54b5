// Keeping a volume's cells and bricks: giving them payloads when they need one, and taking those away again.
#include "voxel/volume.h"

#include "base/memory.h"

strew_brick_pool strew_brick_pool_make(strew_allocator allocator) {
    return (strew_brick_pool){allocator, {.size = sizeof(strew_brick)}, {.size = sizeof(strew_brick_cell)}};
}

void strew_brick_pool_release(strew_brick_pool *pool) {
    strew_slabs_release(&pool->bricks, &pool->allocator);
    strew_slabs_release(&pool->cells, &pool->allocator);
}

bool strew_brick_pool_trim(strew_brick_pool *pool) {
    return strew_slabs_trim(&pool->bricks, &pool->allocator) && strew_slabs_trim(&pool->cells, &pool->allocator);
}

bool strew_volume_make(strew_brick_pool *pool, strew_int3 size, strew_volume *volume) {
    *volume = (strew_volume){.size = size, .cell_counts = strew_cells_across(size)};
    volume->cells = strew_allocate(&pool->allocator, strew_cell_count(volume), sizeof *volume->cells);
    if (volume->cells) {
        memset(volume->cells, 0, strew_cell_count(volume) * sizeof *volume->cells);
    }
    return volume->cells != NULL;
}

bool strew_volume_borrow(strew_brick_pool *pool, const strew_volume *original, strew_volume *volume) {
    *volume = (strew_volume){.size = original->size, .cell_counts = original->cell_counts, .original = original};
    volume->cells = strew_duplicate(&pool->allocator, original->cells, strew_cell_count(volume), sizeof *volume->cells);
    return volume->cells != NULL;
}

static bool owns_cell(const strew_volume *volume, size_t cell) {
    return volume->cells[cell] >= STREW_VOXEL_VALUES &&
           !(volume->original && volume->original->cells[cell] == volume->cells[cell]);
}

static strew_filling brick_in(const strew_brick_pool *pool, strew_filling cell, size_t place) {
    return cell < STREW_VOXEL_VALUES ? cell : strew_cell_of(pool, cell)->bricks[place];
}

static bool owns_brick(const strew_brick_pool *pool, const strew_volume *volume, size_t cell, size_t place) {
    const strew_filling brick = brick_in(pool, volume->cells[cell], place);
    return brick >= STREW_VOXEL_VALUES &&
           !(volume->original && brick_in(pool, volume->original->cells[cell], place) == brick);
}

static strew_brick_cell *cell_to_change(strew_brick_pool *pool, strew_filling filling) {
    return strew_slab_at(&pool->cells, filling - STREW_VOXEL_VALUES, sizeof(strew_brick_cell));
}

static void drop_brick(strew_brick_pool *pool, strew_volume *volume, size_t cell, size_t place) {
    if (owns_brick(pool, volume, cell, place)) {
        strew_slab_give_back(&pool->bricks, &pool->allocator,
                             brick_in(pool, volume->cells[cell], place) - STREW_VOXEL_VALUES);
        volume->own_bricks--;
    }
}

static void set_cell(strew_volume *volume, size_t cell, strew_filling filling) {
    volume->cells[cell] = filling;
    strew_diary_note(volume->diary, cell / STREW_DIARY_GROUP);
}

void strew_volume_fill_cell(strew_brick_pool *pool, strew_volume *volume, size_t cell, uint8_t value) {
    if (owns_cell(volume, cell)) {
        for (size_t place = 0; place < STREW_BRICK_VOXELS; place++) {
            drop_brick(pool, volume, cell, place);
        }
        strew_slab_give_back(&pool->cells, &pool->allocator, volume->cells[cell] - STREW_VOXEL_VALUES);
        volume->own_cells--;
    }
    set_cell(volume, cell, value);
}

// Null if memory has run out.
static strew_brick_cell *open_cell(strew_brick_pool *pool, strew_volume *volume, size_t index) {
    const strew_filling before = volume->cells[index];
    if (owns_cell(volume, index)) {
        return cell_to_change(pool, before);
    }
    const uint32_t slab = strew_slab_take(&pool->cells, &pool->allocator);
    if (slab == STREW_NO_SLAB) {
        return NULL;
    }
    set_cell(volume, index, slab + STREW_VOXEL_VALUES);
    strew_diary_note(pool->cells.diary, slab);
    volume->own_cells++;
    strew_brick_cell *cell = cell_to_change(pool, volume->cells[index]);
    if (before >= STREW_VOXEL_VALUES) {
        *cell = *strew_cell_of(pool, before);
        return cell;
    }
    memset(cell->filled, before ? 0xff : 0, sizeof cell->filled);
    for (size_t place = 0; place < STREW_BRICK_VOXELS; place++) {
        cell->bricks[place] = before;
    }
    return cell;
}

// Takes away a cell's payload if all its bricks are this one value.
static void close_cell(strew_brick_pool *pool, strew_volume *volume, size_t index, strew_filling filling) {
    const strew_brick_cell *cell = strew_cell_of(pool, volume->cells[index]);
    for (size_t place = STREW_BRICK_VOXELS; place-- > 0;) {
        if (filling >= STREW_VOXEL_VALUES || cell->bricks[place] != filling) {
            return;
        }
    }
    strew_volume_fill_cell(pool, volume, index, (uint8_t)filling);
}

// A bit for each of eight values that is not 0. The sum carries into the top bit of each such byte, and the product
// gathers those bits in the last.
static uint64_t filled_in_row(const uint8_t *values) {
    const uint64_t low_bits = UINT64_C(0x7f7f7f7f7f7f7f7f);
    uint64_t row = 0;
    for (int place = 0; place < 8; place++) {
        row |= (uint64_t)values[place] << 8 * place;
    }
    return ((((row & low_bits) + low_bits) | row) & ~low_bits) * UINT64_C(0x0002040810204081) >> 56;
}

static void store_values(strew_brick *brick, const uint8_t *values) {
    memcpy(brick->values, values, STREW_BRICK_VOXELS);
    for (size_t layer = 0; layer < 8; layer++) {
        uint64_t filled = 0;
        for (size_t row = 0; row < 8; row++) {
            filled |= filled_in_row(values + layer * 64 + row * 8) << row * 8;
        }
        brick->filled[layer] = filled;
    }
}

bool strew_volume_put_brick(strew_brick_pool *pool, strew_volume *volume, strew_int3 voxel, const uint8_t *values) {
    const size_t index = strew_cell_index(volume, voxel);
    const size_t place = strew_place_in_cube(voxel, STREW_BRICK_BITS);
    const strew_filling before = strew_brick_at(pool, volume, voxel);
    const bool is_uniform = memcmp(values, values + 1, STREW_BRICK_VOXELS - 1) == 0;
    if (before < STREW_VOXEL_VALUES ? is_uniform && values[0] == before
                                    : memcmp(strew_brick_of(pool, before)->values, values, STREW_BRICK_VOXELS) == 0) {
        return true;
    }
    strew_brick_cell *cell = open_cell(pool, volume, index);
    if (!cell) {
        return false;
    }
    if (is_uniform) {
        drop_brick(pool, volume, index, place);
        cell->bricks[place] = values[0];
    } else {
        if (!owns_brick(pool, volume, index, place)) {
            const uint32_t slab = strew_slab_take(&pool->bricks, &pool->allocator);
            if (slab == STREW_NO_SLAB) {
                close_cell(pool, volume, index, before);
                return false;
            }
            cell->bricks[place] = slab + STREW_VOXEL_VALUES;
            volume->own_bricks++;
        }
        store_values(strew_slab_at(&pool->bricks, cell->bricks[place] - STREW_VOXEL_VALUES, sizeof(strew_brick)),
                     values);
        strew_diary_note(pool->bricks.diary, cell->bricks[place] - STREW_VOXEL_VALUES);
    }
    if (cell->bricks[place] != before) {
        strew_diary_note(pool->cells.diary, volume->cells[index] - STREW_VOXEL_VALUES);
    }
    const uint64_t bit = UINT64_C(1) << place % 64;
    cell->filled[place / 64] = cell->bricks[place] ? cell->filled[place / 64] | bit : cell->filled[place / 64] & ~bit;
    close_cell(pool, volume, index, cell->bricks[place]);
    return true;
}

void strew_volume_get_brick(const strew_brick_pool *pool, const strew_volume *volume, strew_int3 voxel,
                            uint8_t *values) {
    const strew_filling brick = strew_brick_at(pool, volume, voxel);
    if (brick < STREW_VOXEL_VALUES) {
        memset(values, (int)brick, STREW_BRICK_VOXELS);
    } else {
        memcpy(values, strew_brick_of(pool, brick)->values, STREW_BRICK_VOXELS);
    }
}

static void renumber(strew_filling *fillings, size_t count, const uint32_t *numbers) {
    for (size_t index = 0; index < count; index++) {
        if (fillings[index] >= STREW_VOXEL_VALUES) {
            fillings[index] = numbers[fillings[index] - STREW_VOXEL_VALUES] + STREW_VOXEL_VALUES;
        }
    }
}

bool strew_volume_move(strew_brick_pool *from, strew_brick_pool *to, strew_volume *volume) {
    const strew_allocator *allocator = &to->allocator;
    const size_t pages = from->bricks.page_count + from->cells.page_count;
    uint32_t *numbers = strew_slabs_make_room(&to->bricks, allocator, &from->bricks) &&
                                strew_slabs_make_room(&to->cells, allocator, &from->cells)
                            ? strew_allocate(allocator, pages * STREW_PAGE_SLABS, sizeof *numbers)
                            : NULL;
    if (!numbers) {
        return false;
    }
    strew_slabs_absorb(&to->cells, allocator, &from->cells, numbers);
    renumber(volume->cells, strew_cell_count(volume), numbers);
    strew_slabs_absorb(&to->bricks, allocator, &from->bricks, numbers);
    for (size_t index = 0; index < strew_cell_count(volume); index++) {
        if (volume->cells[index] >= STREW_VOXEL_VALUES) {
            renumber(cell_to_change(to, volume->cells[index])->bricks, STREW_BRICK_VOXELS, numbers);
        }
    }
    strew_release(allocator, numbers);
    return true;
}

void strew_volume_release(strew_brick_pool *pool, strew_volume *volume) {
    for (size_t index = 0; volume->own_cells > 0; index++) {
        strew_volume_fill_cell(pool, volume, index, 0);
    }
    strew_release(&pool->allocator, volume->cells);
    volume->cells = NULL;
}

size_t strew_volume_bytes(const strew_volume *volume) {
    return strew_cell_count(volume) * sizeof(strew_filling) + volume->own_cells * sizeof(strew_brick_cell) +
           volume->own_bricks * sizeof(strew_brick);
}
