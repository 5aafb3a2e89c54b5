// Sorting marks into the cells' lists.
#include "voxel/table.h"

#include "base/check.h"
#include "base/memory.h"

// Makes the table empty. False if memory has run out.
static bool clear(strew_record_set *set, size_t cell_count, const strew_allocator *allocator) {
    for (size_t list = 1; list < set->list_count; list++) {
        set->cells[set->listed_cells[list]] = 0;
    }
    set->list_count = 0;
    set->listing_count = 0;
    if (!set->cells && set->record_count) {
        set->cells = strew_allocate(allocator, cell_count, sizeof *set->cells);
        if (!set->cells) {
            return false;
        }
        memset(set->cells, 0, cell_count * sizeof *set->cells);
    }
    return true;
}

// Gives a list to each cell that has a mark. False if memory has run out.
static bool open_lists(strew_record_set *set, const strew_marks *marks, size_t cell_count,
                       const strew_allocator *allocator) {
    const size_t most = (marks->count < cell_count ? marks->count : cell_count) + 1;
    uint32_t *listed = strew_grow(allocator, set->listed_cells, 0, &set->listed_cell_room, most, sizeof *listed);
    if (!listed) {
        return false;
    }
    set->listed_cells = listed;
    listed[set->list_count++] = 0;
    for (size_t index = 0; index < marks->count; index++) {
        const uint32_t cell = marks->items[index].cell;
        if (!set->cells[cell]) {
            set->cells[cell] = (uint32_t)set->list_count;
            listed[set->list_count++] = cell;
        }
    }
    strew_cell_list *lists = strew_grow(allocator, set->lists, 0, &set->list_room, set->list_count, sizeof *lists);
    set->lists = lists ? lists : set->lists;
    strew_listing *listings =
        strew_grow(allocator, set->listings, 0, &set->listing_room, marks->count, sizeof *listings);
    set->listings = listings ? listings : set->listings;
    return lists && listings;
}

// A counting sort, which keeps the records' order within each list.
static void fill_lists(strew_record_set *set, const strew_marks *marks) {
    memset(set->lists, 0, set->list_count * sizeof *set->lists);
    for (size_t index = 0; index < marks->count; index++) {
        set->lists[set->cells[marks->items[index].cell]].count++;
    }
    for (size_t list = 1; list < set->list_count; list++) {
        set->lists[list].first = set->lists[list - 1].first + set->lists[list].count;
    }
    for (size_t index = marks->count; index-- > 0;) {
        const strew_mark *mark = &marks->items[index];
        strew_cell_list *list = &set->lists[set->cells[mark->cell]];
        list->sub_cells |= (uint64_t)mark->listing.sub_cells[1] << 32 | mark->listing.sub_cells[0];
        set->listings[--list->first] = mark->listing;
    }
    set->listing_count = marks->count;
}

strew_status strew_set_list(strew_record_set *set, strew_int3 scene_size, const strew_marks *marks,
                            const strew_allocator *allocator, strew_error *error) {
    STREW_TRY(strew_check_count("listings of an instance in a cell", marks->count, UINT32_MAX, error));
    if (!clear(set, strew_cells_in(scene_size), allocator)) {
        return strew_out_of_memory(error);
    }
    if (set->record_count) {
        if (!open_lists(set, marks, strew_cells_in(scene_size), allocator)) {
            return strew_out_of_memory(error);
        }
        fill_lists(set, marks);
    }
    return STREW_OK;
}

size_t strew_set_table_bytes(const strew_record_set *set, strew_int3 scene_size) {
    return (set->record_count ? strew_cells_in(scene_size) * sizeof *set->cells : 0) +
           set->list_count * (sizeof *set->lists + sizeof *set->listed_cells) +
           set->listing_count * sizeof *set->listings;
}

void strew_set_release(strew_record_set *set, const strew_allocator *allocator) {
    strew_release(allocator, set->records);
    strew_release(allocator, set->cells);
    strew_release(allocator, set->lists);
    strew_release(allocator, set->listings);
    strew_release(allocator, set->listed_cells);
    *set = (strew_record_set){0};
}
