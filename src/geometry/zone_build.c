// Builds a zone, largest cells first. The signed distance changes no faster than a point moves, so its value at a
// cell's centre bounds it over the cell, and bounds how far away the nearest edge can be.
#include "base/check.h"
#include "base/memory.h"
#include "geometry/zone_cells.h"
#include "geometry/zone_narrow.h"

enum {
    LEAST_SHIFT = 12, // no cell of 2 to this power ticks is cut
    // A zone has at most so many cells, and more for each corner of its shape, up to the last.
    BASE_CELLS = 1 << 16,
    CELLS_PER_CORNER = 16,
    MOST_CELLS = 1 << 22,
    WORK_PER_CELL = 4 // a tangled shape stops sooner: when it has had so many parts searched for each of those cells
};

// Ticks by which a seam's ends or a crack can put a distance out.
#define SLACK 8.0

typedef struct square {
    strew_point corner;
    int shift;
    uint32_t cell;
} square;

typedef struct builder {
    strew_zone *zone;
    double outside, inside; // the reach, in ticks
    size_t cell_count, cell_room, most_cells, list_count, list_room;
    uint64_t work;
    square *queue; // those that are to be cut, in the order in which they were found
    size_t queue_count, queue_room;
} builder;

static strew_xz centre_of(square place) {
    const double half = (double)(INT64_C(1) << (place.shift - 1));
    return (strew_xz){(double)place.corner.x + half, (double)place.corner.z + half};
}

// From the centre to beyond the corners.
static double radius_of(square place) {
    return (double)(INT64_C(1) << place.shift) * 0.70711 + SLACK;
}

static square child_of(square place, uint32_t child, uint32_t first_child) {
    const int64_t side = INT64_C(1) << (place.shift - 2);
    const strew_point corner = {place.corner.x + child % 4 * side, place.corner.z + child / 4 * side};
    return (square){corner, place.shift - 2, first_child + child};
}

static strew_sixteenth side_of(const builder *build, double distance, double radius) {
    if (distance - radius > build->outside) {
        return STREW_SIXTEENTH_OUTSIDE;
    }
    return distance + radius < -build->inside ? STREW_SIXTEENTH_INSIDE : STREW_SIXTEENTH_LISTED;
}

// Whether a square might have parts that are past the reach.
static bool is_on_border(const builder *build, double distance, double radius) {
    return distance + radius > build->outside || distance - radius < -build->inside;
}

// `distance` is that of the cell's centre.
static bool is_worth_cutting(const builder *build, strew_shortlist list, double distance, double radius) {
    bool is_crowded = list.all > 2 || list.rim > 2;
    double size = 0.0;
    for (uint32_t index = 0; index < list.all + list.areas + list.rim; index++) {
        if (index < list.all || index >= list.all + list.areas) {
            const strew_part *part = &build->zone->shape->parts[list.roots[index]];
            is_crowded |= strew_part_has_children(part);
            size = strew_high(strew_high(part->box.max_x - part->box.min_x, part->box.max_z - part->box.min_z), size);
        }
    }
    const bool has_border = is_on_border(build, distance, radius);
    if (is_crowded) {
        // A cell that is small beside its distance sees much the same edges as its children would.
        return radius * (has_border ? 16.0 : 2.0) > fabs(distance);
    }
    // The list is short, so all that is left to gain is children that are past the reach.
    return has_border && radius * 4.0 > size + fabs(build->outside) && radius > 4.0 * STREW_TICKS_PER_METRE;
}

static bool store_list(builder *build, strew_shortlist list, square place) {
    strew_zone *zone = build->zone;
    const size_t count = list.all + list.areas + list.rim;
    uint32_t *lists = strew_grow(&zone->allocator, zone->lists, build->list_count, &build->list_room,
                                 build->list_count + STREW_HEAD_WORDS + count, sizeof *lists);
    if (!lists) {
        return false;
    }
    zone->lists = lists;
    strew_list_head head = {.all = list.all & 15,
                            .areas = list.areas & 15,
                            .rim = list.rim & 15,
                            .covered = list.covered,
                            .shift = (uint8_t)(place.shift - 2)};
    memset(head.sixteenths, STREW_SIXTEENTH_LISTED, sizeof head.sixteenths);
    memcpy(lists + build->list_count, &head, sizeof head);
    memcpy(lists + build->list_count + STREW_HEAD_WORDS, list.roots, count * sizeof *lists);
    zone->cells[place.cell] = STREW_CELL_LISTED + (uint32_t)build->list_count;
    build->list_count += STREW_HEAD_WORDS + count;
    return true;
}

static bool has_work_left(const builder *build) {
    return build->work < (uint64_t)WORK_PER_CELL * build->most_cells;
}

// The edges of a list whose roots are all runs. Any other list has none here.
typedef struct flat_list {
    strew_xz starts[STREW_MOST_ROOTS * STREW_RUN_EDGES], ends[STREW_MOST_ROOTS * STREW_RUN_EDGES];
    uint32_t numbers[STREW_MOST_ROOTS * STREW_RUN_EDGES];
    uint32_t count;
} flat_list;

static void flatten(const strew_shape *shape, strew_shortlist list, strew_zone_sieve test, flat_list *flat) {
    flat->count = 0;
    for (uint32_t root = 0; root < list.all; root++) {
        const strew_part *part = &shape->parts[list.roots[root]];
        if (part->kind != STREW_PART_RUN) {
            flat->count = 0;
            return;
        }
        for (uint32_t corner = part->first; corner < part->last; corner++) {
            const strew_xz *ends = shape->corners + corner;
            flat->starts[flat->count] = ends[0];
            flat->ends[flat->count] = ends[1];
            flat->numbers[flat->count] = root * STREW_RUN_EDGES + corner - part->first;
            flat->count += strew_edge_gap(ends[0], ends[1], test.centre) <= test.radius * test.radius;
        }
    }
}

// An open sixteenth is a pair if no more than two edges come within `radius` of its centre.
static uint32_t pair_within(const flat_list *flat, const double *squares, double radius) {
    uint32_t before = 0;
    uint32_t last = 0;
    uint32_t count = 0;
    for (uint32_t index = 0; index < flat->count; index++) {
        const bool is_near = squares[index] <= radius * radius;
        before = is_near ? last : before;
        last = is_near ? flat->numbers[index] : last;
        count += is_near;
    }
    const uint32_t first = count == 2 ? before : last;
    const bool is_pair = (count == 1 || count == 2) && last < STREW_PAIRED_EDGES;
    return is_pair ? STREW_SIXTEENTH_PAIR + (first << 4 | last) : STREW_SIXTEENTH_OPEN;
}

static uint32_t judge_sixteenth(builder *build, strew_shortlist list, const flat_list *flat, square place) {
    const strew_xz centre = centre_of(place);
    const double radius = radius_of(place);
    double squares[STREW_MOST_ROOTS * STREW_RUN_EDGES];
    double least = INFINITY;
    for (uint32_t index = 0; index < flat->count; index++) {
        squares[index] = strew_edge_gap(flat->starts[index], flat->ends[index], centre);
        least = strew_low(squares[index], least);
    }
    double distance = sqrt(least);
    // With the nearest edge found, and no crack here, all that is left to ask is whether an area covers the centre.
    if (flat->count && distance > SLACK) {
        list = (strew_shortlist){list.roots + list.all, 0, list.areas, list.rim, list.covered};
    }
    if (list.all || list.areas || list.covered) {
        distance = strew_low(strew_shape_measure(build->zone->shape, &list, centre, &build->work), distance);
    }
    const strew_sixteenth side = side_of(build, distance, radius);
    return side == STREW_SIXTEENTH_LISTED && distance > radius
               ? pair_within(flat, squares, strew_low(distance + radius, build->outside) + radius)
               : side;
}

// For the cell whose list was stored last, and which will not be cut. `edges` is what made that list.
static void judge_sixteenths(builder *build, square place, strew_zone_sieve edges) {
    const strew_zone *zone = build->zone;
    const uint32_t cell = zone->cells[place.cell];
    const strew_shortlist list = strew_zone_list(zone, cell);
    flat_list flat;
    flatten(zone->shape, list, edges, &flat);
    strew_list_head head = *strew_zone_head(zone, cell);
    bool needs_areas = false;
    for (uint32_t index = 0; index < 16; index++) {
        head.sixteenths[index] = (uint8_t)judge_sixteenth(build, list, &flat, child_of(place, index, 0));
        needs_areas |= head.sixteenths[index] == STREW_SIXTEENTH_LISTED;
    }
    if (!needs_areas) {
        build->list_count -= list.areas + list.rim;
        head.areas = head.rim = 0;
    }
    memcpy(zone->lists + (cell - STREW_CELL_LISTED), &head, sizeof head);
}

static bool enqueue(builder *build, square place) {
    square *queue = strew_grow(&build->zone->allocator, build->queue, build->queue_count, &build->queue_room,
                               build->queue_count + 1, sizeof *queue);
    if (queue) {
        build->queue = queue;
        queue[build->queue_count++] = place;
    }
    return queue != NULL;
}

// Works out a cell from its parent's list.
static bool settle(builder *build, square place, uint32_t parent) {
    const strew_shape *shape = build->zone->shape;
    const strew_shortlist from = strew_zone_list(build->zone, parent);
    const strew_xz centre = centre_of(place);
    const double radius = radius_of(place);
    const double distance = strew_shape_measure(shape, &from, centre, &build->work);
    const strew_sixteenth side = side_of(build, distance, radius);
    if (side != STREW_SIXTEENTH_LISTED) {
        build->zone->cells[place.cell] = side == STREW_SIXTEENTH_OUTSIDE ? STREW_CELL_OUTSIDE : STREW_CELL_INSIDE;
        return true;
    }

    uint32_t roots[3 * STREW_MOST_ROOTS];
    strew_shortlist list = {.roots = roots, .covered = from.covered || distance < -radius};
    const double farthest = fabs(distance) + 2.0 * radius;
    // Edges that cross the cell stay even if the reach ends inside the areas, since only they show a crack.
    const strew_zone_sieve edges = {centre, strew_low(farthest, strew_high(build->outside, 0.0) + radius), false};
    if (!list.covered) {
        list.all = strew_zone_narrow(shape, from.roots, from.all, edges, roots);
    }
    if (!list.covered && distance <= radius) {
        const strew_zone_sieve areas = {centre, centre.x - (double)place.corner.x + SLACK, true};
        list.areas = strew_zone_narrow(shape, from.roots + from.all, from.areas, areas, roots + list.all);
    }
    if (list.covered || list.areas) {
        const strew_zone_sieve rim = {centre, strew_low(farthest, build->inside + radius), false};
        list.rim =
            strew_zone_narrow(shape, from.roots + from.all + from.areas, from.rim, rim, roots + list.all + list.areas);
    }
    if (!store_list(build, list, place)) {
        return false;
    }
    if (place.shift > LEAST_SHIFT && 16 * (build->queue_count + 1) < build->most_cells &&
        is_worth_cutting(build, list, distance, radius)) {
        return enqueue(build, place);
    }
    if ((list.all || is_on_border(build, distance, radius)) && has_work_left(build)) {
        judge_sixteenths(build, place, edges);
    }
    return true;
}

static bool cut(builder *build, square place) {
    strew_zone *zone = build->zone;
    const uint32_t first = (uint32_t)build->cell_count;
    uint32_t *cells = strew_grow(&zone->allocator, zone->cells, first, &build->cell_room, first + 16, sizeof *cells);
    if (!cells) {
        return false;
    }
    zone->cells = cells;
    build->cell_count += 16;
    const uint32_t parent = cells[place.cell];
    cells[place.cell] = first;
    for (uint32_t child = 0; child < 16; child++) {
        if (!settle(build, child_of(place, child, first), parent)) {
            return false;
        }
    }
    return true;
}

// The ticks that can be within reach.
static strew_rect surround(const strew_shape *shape, double reach) {
    const strew_region box = shape->parts[shape->all].box;
    const double margin = strew_high(reach, 0.0) + SLACK;
    return (strew_rect){(int64_t)(box.min_x - margin), (int64_t)(box.min_z - margin), (int64_t)(box.max_x + margin) + 1,
                        (int64_t)(box.max_z + margin) + 1};
}

static strew_rect squares_under(strew_rect ticks, strew_point corner, int shift) {
    return strew_rect_cells(ticks, corner, INT64_C(1) << shift, INT64_C(1) << shift);
}

// The square's corner is on a multiple of a quarter of its side, and that side is a power of 4. Its cells then line up
// with those of the patterns, whose candidates go far down together.
static square frame(strew_rect ticks) {
    for (int shift = LEAST_SHIFT;; shift += 2) {
        const strew_rect quarters = squares_under(ticks, (strew_point){0, 0}, shift);
        if (quarters.max_x - quarters.min_x <= 4 && quarters.max_z - quarters.min_z <= 4) {
            const int64_t side = INT64_C(1) << shift;
            return (square){{quarters.min_x * side, quarters.min_z * side}, shift + 2, 0};
        }
    }
}

// The table has at most two entries for each cell.
static bool fill_jumps(strew_zone *zone, square root, strew_rect ticks, size_t cell_count) {
    int shift = root.shift - 2;
    while (shift > LEAST_SHIFT &&
           strew_rect_area(squares_under(ticks, root.corner, shift - 2)) <= 2.0 * (double)cell_count) {
        shift -= 2;
    }
    const strew_rect squares = squares_under(ticks, root.corner, shift);
    const size_t columns = (size_t)(squares.max_x - squares.min_x);
    const size_t rows = (size_t)(squares.max_z - squares.min_z);
    uint32_t *cells = strew_allocate(&zone->allocator, columns * rows, sizeof *cells);
    zone->jumps = (strew_jumps){cells, (uint64_t)squares.min_x, (uint64_t)squares.min_z, columns, rows, shift};
    for (size_t index = 0; cells && index < columns * rows; index++) {
        const uint64_t x = (zone->jumps.first_column + index % columns) << shift;
        const uint64_t z = (zone->jumps.first_row + index / columns) << shift;
        uint32_t cell = zone->cells[0];
        for (int bits = root.shift - 2; bits >= shift && cell < STREW_CELL_LISTED; bits -= 2) {
            cell = zone->cells[cell + strew_sixteenth_at(x, z, bits)];
        }
        cells[index] = cell;
    }
    return cells != NULL;
}

// An array that grew by doubling may be nearly half empty.
static bool trim(const strew_zone *zone, uint32_t **words, size_t count) {
    uint32_t *trimmed = strew_duplicate(&zone->allocator, *words, count, sizeof **words);
    if (trimmed) {
        strew_release(&zone->allocator, *words);
        *words = trimmed;
    }
    return trimmed != NULL;
}

static bool fill_zone(strew_zone *zone, strew_zone_reach reach) {
    const strew_shape *shape = zone->shape;
    builder build = {.zone = zone,
                     .outside = (double)reach.outside * STREW_TICKS_PER_METRE,
                     .inside = (double)reach.inside * STREW_TICKS_PER_METRE,
                     .cell_count = 1,
                     .cell_room = 1,
                     .most_cells =
                         (size_t)strew_lesser(BASE_CELLS + CELLS_PER_CORNER * (int64_t)shape->corner_count, MOST_CELLS),
                     .list_count = 2};
    const strew_rect ticks = surround(shape, build.outside);
    zone->cells = strew_allocate(&zone->allocator, 1, sizeof *zone->cells);
    const uint32_t roots[] = {shape->all, shape->areas, shape->rim};
    const strew_shortlist whole = {roots, 1, shape->info.has_area, shape->info.has_area, false};
    const square root = frame(ticks);
    zone->corner = root.corner;
    bool is_made = zone->cells && store_list(&build, whole, root) && enqueue(&build, root);
    for (size_t next = 0; is_made && next < build.queue_count && has_work_left(&build); next++) {
        is_made = cut(&build, build.queue[next]);
    }
    strew_release(&zone->allocator, build.queue);
    zone->cell_count = build.cell_count;
    zone->list_words = build.list_count;
    return is_made && trim(zone, &zone->lists, build.list_count) && trim(zone, &zone->cells, build.cell_count) &&
           fill_jumps(zone, root, ticks, build.cell_count);
}

strew_status strew_zone_create(const strew_shape *shape, strew_zone_reach reach, const strew_allocator *allocator,
                               strew_zone **zone, strew_error *error) {
    *zone = strew_allocate(allocator, 1, sizeof **zone);
    if (!*zone) {
        return strew_out_of_memory(error);
    }
    **zone = (strew_zone){.allocator = strew_allocator_or_default(allocator), .shape = shape, .reach = reach};
    if (!fill_zone(*zone, reach)) {
        strew_zone_destroy(*zone);
        *zone = NULL;
        return strew_out_of_memory(error);
    }
    return STREW_OK;
}

void strew_zone_destroy(strew_zone *zone) {
    if (zone) {
        strew_release(&zone->allocator, zone->jumps.cells);
        strew_release(&zone->allocator, zone->lists);
        strew_release(&zone->allocator, zone->cells);
        strew_release(&zone->allocator, zone);
    }
}
