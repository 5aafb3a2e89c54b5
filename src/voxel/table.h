// A set of instances, and the table that says which of them each cell and sub-cell of the scene may show.
#ifndef STREW_VOXEL_TABLE_H
#define STREW_VOXEL_TABLE_H

#include "voxel/record.h"

enum { STREW_SUB_CELL_BITS = 4 };

typedef struct strew_listing {
    uint32_t record;
    uint32_t sub_cells[2]; // a bit for each in which it can draw: X runs fastest, then Z, then Y
} strew_listing;

typedef struct strew_cell_list {
    uint64_t sub_cells;    // of all its listings
    uint32_t first, count; // in the order of their records
} strew_cell_list;

// All zero is empty. With no records, it may have none of the arrays.
typedef struct strew_record_set {
    strew_record *records;
    size_t record_count, record_room;
    uint32_t *cells;        // for each of the scene's, as in its volume: its list's place in `lists`
    strew_cell_list *lists; // the first is empty, and is that of every cell with nothing in it
    size_t list_count, list_room;
    strew_listing *listings;
    size_t listing_count, listing_room;
    uint32_t *listed_cells; // the cell of each list
    size_t listed_cell_room;
} strew_record_set;

// A listing that has yet to be put in its cell's list.
typedef struct strew_mark {
    uint32_t cell;
    strew_listing listing;
} strew_mark;

// In the order of their records. All zero is none.
typedef struct strew_marks {
    strew_mark *items;
    size_t count, room;
} strew_marks;

typedef struct strew_words {
    uint64_t *words;
    size_t room;
} strew_words;

// The memory that baking works in, which can be kept from one frame to the next. All zero is none.
typedef struct strew_oven {
    strew_words masks, scratch;
    strew_marks marks;
} strew_oven;

static inline size_t strew_cells_in(strew_int3 scene_size) {
    return strew_cell_count(&(strew_volume){.cell_counts = strew_cells_across(scene_size)});
}

// The bit of the sub-cell that holds a voxel.
static inline uint32_t strew_place_of_sub_cell(strew_int3 voxel) {
    const int bits = STREW_SUB_CELL_BITS;
    return (uint32_t)((voxel.y >> bits & 3) << 4 | (voxel.z >> bits & 3) << 2 | (voxel.x >> bits & 3));
}

// Makes the table for a set that has only its records. It reads nothing but their models' outlines and bounds, so any
// thread can do it while the scene is drawn or edited.
strew_status strew_set_bake(strew_record_set *set, strew_int3 scene_size, const strew_allocator *allocator,
                            strew_error *error);

// The same for a set that may have had a table. It reuses that memory, and the oven's.
strew_status strew_set_bake_in(strew_oven *oven, strew_record_set *set, strew_int3 scene_size,
                               const strew_allocator *allocator, strew_error *error);
void strew_oven_release(strew_oven *oven, const strew_allocator *allocator);

// Marks the sub-cells of a box that is in the scene and is not empty, as far as they are in `masks`, which has
// one for each of its cells. False if memory has run out.
bool strew_marks_add_box(strew_marks *marks, size_t record, strew_voxel_box box, const uint64_t *masks,
                         strew_int3 scene_size, const strew_allocator *allocator);

// Replaces a set's table with the marks, in a time that depends on them and on the old table alone.
strew_status strew_set_list(strew_record_set *set, strew_int3 scene_size, const strew_marks *marks,
                            const strew_allocator *allocator, strew_error *error);

size_t strew_set_table_bytes(const strew_record_set *set, strew_int3 scene_size);

void strew_set_release(strew_record_set *set, const strew_allocator *allocator);

#endif
