#include "place/stretches.h"

#include "base/bits.h"
#include "base/check.h"
#include "base/sort.h"

enum { COUNT_BITS = 8 };

static uint64_t spread(int64_t ticks) {
    return strew_spread_bits((uint64_t)(ticks + 2 * STREW_WORLD_TICKS) >> STREW_Z_ORDER_SHIFT);
}

uint64_t strew_z_order(strew_point point) {
    return spread(point.x) | spread(point.z) << 1;
}

static strew_rect tick_of(strew_vector position) {
    return strew_rect_at(strew_nearest_point(position.x, position.z));
}

// Walks to the stretch's last station. A curve cannot leave the ellipse that a string of its length draws around its
// ends, and the length is given some slack for its own error.
static strew_rect walk_through(strew_walker *walker) {
    const double start = strew_walker_distance(walker);
    const strew_vector from = strew_curve_position(walker->place);
    strew_walk_to(walker, strew_stretch_end(walker->row, walker->station) - 1);
    const strew_vector to = strew_curve_position(walker->place);
    const strew_vector chord = strew_vector_subtract(to, from);
    const double string = (strew_walker_distance(walker) - start) * 1.01;
    const double bulge = sqrt(fabs(string * string - strew_vector_dot(chord, chord))) / 2;
    return strew_rect_grown(strew_rect_join(tick_of(from), tick_of(to)), strew_ticks_up(bulge) + 2);
}

// Each of `corners` gets a box's corner in Z order, above the count of its stations.
static void cut_rows(const strew_rows *rows, strew_stretches *stretches, uint64_t *corners) {
    size_t index = 0;
    for (uint32_t row = 0; row < rows->count; row++) {
        strew_walker walker = strew_walker_start(rows, &rows->each[row]);
        for (uint32_t first = 0; first < walker.row->station_count; first += STREW_STRETCH_STATIONS, index++) {
            strew_walk_to(&walker, first);
            stretches->each[index] = (strew_stretch){row, (uint32_t)(walker.leg - rows->legs),
                                                     (uint32_t)(walker.place.knot - walker.row->curve->knots), first};
            const strew_rect box = stretches->boxes[index] = walk_through(&walker);
            stretches->widest =
                strew_greater(stretches->widest, strew_greater(box.max_x - box.min_x, box.max_z - box.min_z));
            const int64_t edge = 2 * STREW_WORLD_TICKS - 1;
            const strew_point corner = {strew_clamp(box.min_x, -edge, edge), strew_clamp(box.min_z, -edge, edge)};
            corners[index] = strew_z_order(corner) << COUNT_BITS | (walker.station + 1 - first);
        }
    }
}

static void join_levels(strew_stretches *stretches) {
    for (uint32_t level = 1; level < stretches->level_count; level++) {
        const strew_rect *below = stretches->boxes + stretches->starts[level - 1];
        strew_rect *boxes = stretches->boxes + stretches->starts[level];
        for (size_t index = 0; below + index < boxes; index++) {
            strew_rect *box = &boxes[index / STREW_STRETCH_BRANCHES];
            *box = index % STREW_STRETCH_BRANCHES ? strew_rect_join(*box, below[index]) : below[index];
        }
    }
}

// The corners are sorted, so those in any one square are side by side.
static void measure_crowding(const uint64_t *corners, size_t count, uint32_t *crowding) {
    uint32_t before_square[STREW_Z_ORDER_BITS] = {0};
    uint32_t stations = 0;
    for (size_t index = 0; index < count; index++) {
        stations += (uint32_t)(corners[index] % (1 << COUNT_BITS));
        const uint64_t change = index + 1 < count ? corners[index] ^ corners[index + 1] : UINT64_MAX;
        for (uint32_t size = 0; size < STREW_Z_ORDER_BITS && change >> (COUNT_BITS + 2 * size); size++) {
            crowding[size] = (uint32_t)strew_greater(crowding[size], stations - before_square[size]);
            before_square[size] = stations;
        }
    }
}

strew_status strew_stretches_make(const strew_rows *rows, const strew_allocator *allocator, strew_stretches *stretches,
                                  strew_error *error) {
    size_t count = 0;
    for (size_t row = 0; row < rows->count; row++) {
        count += (rows->each[row].station_count + STREW_STRETCH_STATIONS - 1) / STREW_STRETCH_STATIONS;
    }
    for (size_t boxes = count; boxes; boxes = boxes > 1 ? (boxes - 1) / STREW_STRETCH_BRANCHES + 1 : 0) {
        stretches->starts[stretches->level_count + 1] = stretches->starts[stretches->level_count] + boxes;
        stretches->level_count++;
    }
    stretches->each = strew_allocate(allocator, count, sizeof *stretches->each);
    stretches->boxes = strew_allocate(allocator, stretches->starts[stretches->level_count], sizeof *stretches->boxes);
    uint64_t *corners = strew_allocate(allocator, count, sizeof *corners);
    bool has_room = stretches->each && stretches->boxes && corners;
    if (has_room) {
        cut_rows(rows, stretches, corners);
        join_levels(stretches);
        has_room = strew_sort(allocator, corners, count, sizeof *corners, 0);
    }
    if (has_room) {
        measure_crowding(corners, count, stretches->crowding);
    }
    strew_release(allocator, corners);
    return has_room ? STREW_OK : strew_out_of_memory(error);
}

void strew_stretches_release(strew_stretches *stretches, const strew_allocator *allocator) {
    strew_release(allocator, stretches->each);
    strew_release(allocator, stretches->boxes);
}

double strew_stretches_bound(const strew_stretches *stretches, strew_rect rect) {
    double least = stretches->crowding[STREW_Z_ORDER_BITS - 1];
    for (uint32_t size = 0; size < STREW_Z_ORDER_BITS; size++) {
        const int64_t columns = ((rect.max_x - rect.min_x + stretches->widest) >> (STREW_Z_ORDER_SHIFT + size)) + 2;
        const int64_t rows = ((rect.max_z - rect.min_z + stretches->widest) >> (STREW_Z_ORDER_SHIFT + size)) + 2;
        const double bound = (double)columns * (double)rows * stretches->crowding[size];
        least = bound < least ? bound : least;
    }
    return least;
}

// Steps down into each box that meets the window, and up again after the last of a box's branches.
size_t strew_stretch_in(const strew_stretches *stretches, strew_rect window, size_t index) {
    for (uint32_t level = 0; stretches->starts[level] + index < stretches->starts[level + 1];) {
        if (!strew_rect_is_empty(strew_rect_intersect(stretches->boxes[stretches->starts[level] + index], window))) {
            if (level == 0) {
                return index;
            }
            level--;
            index *= STREW_STRETCH_BRANCHES;
            continue;
        }
        for (index++; index % STREW_STRETCH_BRANCHES == 0; index /= STREW_STRETCH_BRANCHES) {
            level++;
        }
    }
    return SIZE_MAX;
}
