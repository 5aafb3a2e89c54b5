// Finding a disc's neighbours in a hashed grid.
#include "place/discs.h"

#include "base/check.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/ticks.h"

typedef struct strew_discs_member {
    strew_disc disc;
    uint32_t next;
} member;

strew_status strew_discs_start(strew_discs *discs, uint32_t capacity, const strew_allocator *allocator,
                               strew_error *error) {
    *discs = (strew_discs){.bucket_count = 1, .cell_side = strew_metres(1)};
    while (discs->bucket_count < capacity) {
        discs->bucket_count *= 2;
    }
    discs->members = strew_allocate(allocator, (size_t)capacity + 1, sizeof *discs->members);
    discs->buckets = strew_allocate(allocator, discs->bucket_count, sizeof *discs->buckets);
    if (!discs->members || !discs->buckets) {
        return strew_out_of_memory(error);
    }
    memset(discs->buckets, 0, discs->bucket_count * sizeof *discs->buckets);
    return STREW_OK;
}

void strew_discs_release(const strew_discs *discs, const strew_allocator *allocator) {
    strew_release(allocator, discs->buckets);
    strew_release(allocator, discs->members);
}

static int64_t cell_of(const strew_discs *discs, double metres) {
    return (int64_t)floor(metres / discs->cell_side);
}

// The cells of a row have neighbouring buckets, which are then fetched together.
static uint32_t *bucket_of(const strew_discs *discs, int64_t column, int64_t row) {
    return &discs->buckets[(strew_mix((uint64_t)row) + (uint64_t)column) & (discs->bucket_count - 1)];
}

static void file_member(strew_discs *discs, uint32_t number) {
    member *filed = &discs->members[number];
    uint32_t *bucket = bucket_of(discs, cell_of(discs, filed->disc.x), cell_of(discs, filed->disc.z));
    filed->next = *bucket;
    *bucket = number;
}

// At least doubles the cells, so that members are filed afresh only a few times.
static void widen_cells(strew_discs *discs, double reach) {
    discs->cell_side = 2 * reach;
    memset(discs->buckets, 0, discs->bucket_count * sizeof *discs->buckets);
    for (uint32_t number = 1; number <= discs->count; number++) {
        file_member(discs, number);
    }
}

static bool chain_overlaps(const strew_discs *discs, uint32_t number, strew_disc disc) {
    for (; number; number = discs->members[number].next) {
        const strew_disc other = discs->members[number].disc;
        const double across = other.x - disc.x;
        const double down = other.z - disc.z;
        const double least = other.radius + disc.radius;
        if (across * across + down * down < least * least) {
            return true;
        }
    }
    return false;
}

bool strew_discs_overlap(strew_discs *discs, strew_disc disc) {
    const double reach = disc.radius + discs->largest_radius;
    if (reach > discs->cell_side) {
        widen_cells(discs, reach);
    }
    const strew_rect cells = {cell_of(discs, disc.x - reach), cell_of(discs, disc.z - reach),
                              cell_of(discs, disc.x + reach) + 1, cell_of(discs, disc.z + reach) + 1};
    for (int64_t row = cells.min_z; row < cells.max_z; row++) {
        for (int64_t column = cells.min_x; column < cells.max_x; column++) {
            if (chain_overlaps(discs, *bucket_of(discs, column, row), disc)) {
                return true;
            }
        }
    }
    return false;
}

void strew_discs_add(strew_discs *discs, strew_disc disc) {
    discs->largest_radius = disc.radius > discs->largest_radius ? disc.radius : discs->largest_radius;
    discs->members[++discs->count].disc = disc;
    file_member(discs, discs->count);
}
