// A volume: a box of voxels, as a grid of cells of 64^3, each of 8^3 bricks of 8^3 voxels. The world is one, and so is
// each model. Cells and bricks that are all one value have no payload.
#ifndef STREW_VOXEL_VOLUME_H
#define STREW_VOXEL_VOLUME_H

#include "voxel/box.h"
#include "voxel/slabs.h"

enum { STREW_BRICK_BITS = 3, STREW_CELL_BITS = 6, STREW_BRICK_VOXELS = 512 };

// Below STREW_VOXEL_VALUES, the one value of a whole cell or brick. From there on, the number of its slab.
typedef uint32_t strew_filling;

// In both of these, X runs fastest, then Z, then Y. `filled` has a word for each Y, and a bit for each that is not 0.
typedef struct strew_brick {
    uint64_t filled[8];
    uint8_t values[STREW_BRICK_VOXELS];
} strew_brick;

typedef struct strew_brick_cell {
    uint64_t filled[8];
    strew_filling bricks[STREW_BRICK_VOXELS];
} strew_brick_cell;

typedef struct strew_brick_pool {
    strew_allocator allocator;
    strew_slabs bricks, cells;
} strew_brick_pool;

typedef struct strew_volume {
    strew_int3 size, cell_counts;
    strew_filling *cells;
    const struct strew_volume *original; // shares all that it has not changed with this one, which never changes
    size_t own_bricks, own_cells;
    strew_diary *diary; // of groups of `cells`, or null
} strew_volume;

static inline const strew_brick *strew_brick_of(const strew_brick_pool *pool, strew_filling filling) {
    return strew_slab_at(&pool->bricks, filling - STREW_VOXEL_VALUES, sizeof(strew_brick));
}

static inline const strew_brick_cell *strew_cell_of(const strew_brick_pool *pool, strew_filling filling) {
    return strew_slab_at(&pool->cells, filling - STREW_VOXEL_VALUES, sizeof(strew_brick_cell));
}

// The place in its cube of 8^3 of the voxel, or with STREW_BRICK_BITS of the brick, that holds a voxel.
static inline uint32_t strew_place_in_cube(strew_int3 voxel, int bits) {
    return (uint32_t)((voxel.y >> bits & 7) << 6 | (voxel.z >> bits & 7) << 3 | (voxel.x >> bits & 7));
}

static inline bool strew_is_filled(const uint64_t *filled, uint32_t place) {
    return filled[place / 64] >> place % 64 & 1;
}

// The least box that holds the voxels of a brick that has some, when the brick starts at `corner`.
static inline strew_voxel_box strew_filled_box(const uint64_t *filled, strew_int3 corner) {
    uint64_t plan = 0;
    uint64_t x = 0;
    uint64_t y = 0;
    uint64_t z = 0;
    for (int layer = 0; layer < 8; layer++) {
        plan |= filled[layer];
        y |= (uint64_t)(filled[layer] != 0) << layer;
    }
    for (int row = 0; row < 8; row++, plan >>= 8) {
        x |= plan & 0xff;
        z |= (uint64_t)((plan & 0xff) != 0) << row;
    }
    return (strew_voxel_box){{corner.x + (int32_t)strew_lowest_bit(x), corner.y + (int32_t)strew_lowest_bit(y),
                              corner.z + (int32_t)strew_lowest_bit(z)},
                             {corner.x + (int32_t)strew_bit_width(x), corner.y + (int32_t)strew_bit_width(y),
                              corner.z + (int32_t)strew_bit_width(z)}};
}

static inline strew_int3 strew_cells_across(strew_int3 size) {
    return (strew_int3){((size.x - 1) >> STREW_CELL_BITS) + 1, ((size.y - 1) >> STREW_CELL_BITS) + 1,
                        ((size.z - 1) >> STREW_CELL_BITS) + 1};
}

static inline size_t strew_cell_count(const strew_volume *volume) {
    return (size_t)volume->cell_counts.x * (size_t)volume->cell_counts.y * (size_t)volume->cell_counts.z;
}

static inline bool strew_volume_holds(const strew_volume *volume, strew_int3 voxel) {
    return (uint32_t)voxel.x < (uint32_t)volume->size.x && (uint32_t)voxel.y < (uint32_t)volume->size.y &&
           (uint32_t)voxel.z < (uint32_t)volume->size.z;
}

// These three take a voxel that the volume holds.
static inline size_t strew_cell_index(const strew_volume *volume, strew_int3 voxel) {
    const strew_int3 counts = volume->cell_counts;
    return (uint32_t)(((voxel.y >> STREW_CELL_BITS) * counts.z + (voxel.z >> STREW_CELL_BITS)) * counts.x +
                      (voxel.x >> STREW_CELL_BITS));
}

static inline strew_filling strew_brick_at(const strew_brick_pool *pool, const strew_volume *volume, strew_int3 voxel) {
    const strew_filling cell = volume->cells[strew_cell_index(volume, voxel)];
    return cell < STREW_VOXEL_VALUES ? cell
                                     : strew_cell_of(pool, cell)->bricks[strew_place_in_cube(voxel, STREW_BRICK_BITS)];
}

static inline uint8_t strew_value_at(const strew_brick_pool *pool, const strew_volume *volume, strew_int3 voxel) {
    const strew_filling brick = strew_brick_at(pool, volume, voxel);
    return brick < STREW_VOXEL_VALUES ? (uint8_t)brick
                                      : strew_brick_of(pool, brick)->values[strew_place_in_cube(voxel, 0)];
}

strew_brick_pool strew_brick_pool_make(strew_allocator allocator);
void strew_brick_pool_release(strew_brick_pool *pool);

// For a model's own pool while it waits: whole pages for each of thousands of small models would be many times the size
// of the models. False if memory has run out.
bool strew_brick_pool_trim(strew_brick_pool *pool);

// Each of these returns false if memory has run out. An empty volume, and one that starts as another.
bool strew_volume_make(strew_brick_pool *pool, strew_int3 size, strew_volume *volume);
bool strew_volume_borrow(strew_brick_pool *pool, const strew_volume *original, strew_volume *volume);

// The 512 values of the brick that holds a voxel. Those beyond the volume's size are 0, and must be given so.
void strew_volume_get_brick(const strew_brick_pool *pool, const strew_volume *volume, strew_int3 voxel,
                            uint8_t *values);
bool strew_volume_put_brick(strew_brick_pool *pool, strew_volume *volume, strew_int3 voxel, const uint8_t *values);

// For a cell that is wholly in the volume, or to empty one.
void strew_volume_fill_cell(strew_brick_pool *pool, strew_volume *volume, size_t cell, uint8_t value);

// As far as the box is in the volume. `values` are the whole box's, or null for `value` everywhere.
bool strew_volume_write(strew_brick_pool *pool, strew_volume *volume, strew_voxel_box box, const uint8_t *values,
                        uint8_t value);

// Moves a volume that has a pool to itself into another, with the same allocator. It copies little.
bool strew_volume_move(strew_brick_pool *from, strew_brick_pool *to, strew_volume *volume);

void strew_volume_release(strew_brick_pool *pool, strew_volume *volume);

size_t strew_volume_bytes(const strew_volume *volume);

#endif
