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

// Takes the points down to their cells. `differ` has the bits in which they are not all alike.
static void descend(const strew_zone *zone, descent *points, uint64_t differ) {
    int shift = zone->shift;
    uint32_t shared = zone->cells[0];
    while (shared < STREW_CELL_LISTED && differ >> (shift - 2) == 0) {
        shift -= 2;
        shared = zone->cells[shared + sixteenth_at(points->x[0], points->z[0], shift)];
    }
    size_t open = 0;
    for (uint32_t index = 0; index < points->count; index++) {
        const uint32_t cell = (points->x[index] | points->z[index]) >> zone->shift ? STREW_CELL_OUTSIDE : shared;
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

static void measure_batch(const strew_zone *zone, strew_point origin, const int32_t *x, const int32_t *z, size_t count,
                          float *distances) {
    descent points;
    points.count = count;
    const strew_point start = {origin.x - zone->corner.x, origin.z - zone->corner.z};
    const uint64_t first_x = (uint64_t)(start.x + x[0]);
    const uint64_t first_z = (uint64_t)(start.z + z[0]);
    uint64_t differ = 0;
    for (size_t index = 0; index < count; index++) {
        points.x[index] = (uint64_t)(start.x + x[index]);
        points.z[index] = (uint64_t)(start.z + z[index]);
        differ |= (points.x[index] ^ first_x) | (points.z[index] ^ first_z);
    }
    descend(zone, &points, differ);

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
