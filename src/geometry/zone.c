// Measures points against a zone. They go down its cells a level at a time, in loops that have no branch to guess.
#include "geometry/zone_cells.h"

enum { BATCH = 256 };

// Metres: past every reach, and still safe to compute with.
#define FAR 1.0e9

typedef struct descent {
    uint64_t x[BATCH], z[BATCH]; // ticks from the zone's corner
    uint32_t cell[BATCH];
    uint32_t open[BATCH]; // the points that are not settled yet
    bool is_clear[BATCH]; // of every area
    size_t count;
} descent;

static uint32_t sixteenth_at(uint64_t x, uint64_t z, int shift) {
    return (uint32_t)((z >> shift & 3) * 4 + (x >> shift & 3));
}

// Takes the points down to their cells.
static void descend(const strew_zone *zone, descent *points) {
    int shift = zone->jump_shift;
    const int row_bits = zone->shift - shift;
    size_t open = 0;
    for (uint32_t index = 0; index < points->count; index++) {
        const uint64_t column = points->x[index] >> shift;
        const uint64_t row = points->z[index] >> shift;
        const uint32_t cell = (column | row) >> row_bits ? STREW_CELL_OUTSIDE : zone->jumps[row << row_bits | column];
        points->cell[index] = cell;
        points->open[open] = index;
        open += cell < STREW_CELL_LISTED;
    }
    while (open) {
        const size_t count = open;
        shift -= 2;
        open = 0;
        for (size_t turn = 0; turn < count; turn++) {
            const uint32_t index = points->open[turn];
            const uint32_t cell =
                zone->cells[points->cell[index] + sixteenth_at(points->x[index], points->z[index], shift)];
            points->cell[index] = cell;
            points->open[open] = index;
            open += cell < STREW_CELL_LISTED;
        }
    }
}

// Asks for each open point's first part and its corners, so that the waits for memory overlap.
static void fetch_ahead(const strew_zone *zone, const descent *points, size_t open) {
#ifdef __GNUC__
    for (size_t turn = 0; turn < open; turn++) {
        const strew_shortlist list = strew_zone_list(zone, points->cell[points->open[turn]]);
        if (list.all) {
            const strew_part *part = &zone->shape->parts[list.roots[0]];
            __builtin_prefetch(zone->shape->corners + part->first);
            __builtin_prefetch(zone->shape->corners + part->last);
        }
    }
#else
    (void)zone, (void)points, (void)open;
#endif
}

static void measure_batch(const strew_zone *zone, strew_point origin, const int32_t *x, const int32_t *z, size_t count,
                          float *distances) {
    descent points;
    points.count = count;
    const strew_point start = {origin.x - zone->corner.x, origin.z - zone->corner.z};
    for (size_t index = 0; index < count; index++) {
        points.x[index] = (uint64_t)(start.x + x[index]);
        points.z[index] = (uint64_t)(start.z + z[index]);
    }
    descend(zone, &points);

    static const float past[2] = {(float)FAR, (float)-FAR};
    size_t open = 0;
    for (uint32_t index = 0; index < count; index++) {
        distances[index] = past[points.cell[index] & 1];
        points.open[open] = index;
        open += points.cell[index] > STREW_CELL_INSIDE;
    }
    const size_t listed = open;
    open = 0;
    for (size_t turn = 0; turn < listed; turn++) {
        const uint32_t index = points.open[turn];
        const strew_list_head head = strew_zone_head(zone, points.cell[index]);
        const uint32_t sixteenth =
            head.sixteenths >> 2 * sixteenth_at(points.x[index], points.z[index], head.shift) & 3;
        distances[index] = past[sixteenth & 1];
        points.open[open] = index;
        points.is_clear[index] = sixteenth == STREW_SIXTEENTH_OPEN;
        open += sixteenth >= STREW_SIXTEENTH_LISTED;
    }
    fetch_ahead(zone, &points, open);
    uint64_t work = 0;
    for (size_t turn = 0; turn < open; turn++) {
        const uint32_t index = points.open[turn];
        const strew_xz point = {(double)(origin.x + x[index]), (double)(origin.z + z[index])};
        strew_shortlist list = strew_zone_list(zone, points.cell[index]);
        list.areas *= !points.is_clear[index];
        const double ticks = strew_shape_measure(zone->shape, &list, point, &work);
        distances[index] = (float)strew_high(strew_low(ticks / STREW_TICKS_PER_METRE, FAR), -FAR);
    }
}

void strew_zone_measure(const strew_zone *zone, strew_point origin, const int32_t *x, const int32_t *z, size_t count,
                        float *distances) {
    for (size_t first = 0; first < count; first += BATCH) {
        const size_t size = count - first < BATCH ? count - first : BATCH;
        measure_batch(zone, origin, x + first, z + first, size, distances + first);
    }
}
