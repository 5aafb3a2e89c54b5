#include "base/ticks.h"

#include <strew/instances.h>

strew_band strew_band_default(void) {
    return (strew_band){.min = -INFINITY, .max = INFINITY};
}

strew_region strew_region_default(void) {
    return (strew_region){-STREW_WORLD_LIMIT, -STREW_WORLD_LIMIT, STREW_WORLD_LIMIT, STREW_WORLD_LIMIT};
}

strew_region strew_region_intersect(strew_region a, strew_region b) {
    return (strew_region){strew_within(a.min_x, b.min_x, b.max_x), strew_within(a.min_z, b.min_z, b.max_z),
                          strew_within(a.max_x, b.min_x, b.max_x), strew_within(a.max_z, b.min_z, b.max_z)};
}

// Goes by the same products as `strew_cell_region`, which a rounded quotient might contradict.
static int64_t cell_index(double coordinate, double side) {
    const double index = floor(coordinate / side);
    if (!(fabs(index) < 0x1p53)) {
        return 0;
    }
    return (int64_t)index - (coordinate < index * side) + (coordinate >= (index + 1.0) * side);
}

strew_cell strew_cell_at(double x, double z, double side) {
    return (strew_cell){cell_index(x, side), cell_index(z, side)};
}

strew_region strew_cell_region(strew_cell cell, double side) {
    const double x = (double)cell.x;
    const double z = (double)cell.z;
    return (strew_region){x * side, z * side, (x + 1.0) * side, (z + 1.0) * side};
}

const char *strew_reason_name(strew_reason reason) {
    static const char names[STREW_REASON_COUNT][12] = {
        [STREW_REASON_HOLE] = "hole",         [STREW_REASON_SLOPE] = "slope",
        [STREW_REASON_ALTITUDE] = "altitude", [STREW_REASON_KEEP_CLEAR] = "keep-clear",
        [STREW_REASON_CLASS] = "class",       [STREW_REASON_MASK] = "mask",
        [STREW_REASON_COVER] = "cover",       [STREW_REASON_CUTOFF] = "cutoff",
        [STREW_REASON_HEADROOM] = "headroom", [STREW_REASON_SPACING] = "spacing",
        [STREW_REASON_WATER] = "water",       [STREW_REASON_INSIDE] = "inside",
        [STREW_REASON_AVOID] = "avoid",       [STREW_REASON_NEAR] = "near",
        [STREW_REASON_MODEL] = "model",       [STREW_REASON_LEDGE] = "ledge",
        [STREW_REASON_OBSTACLE] = "obstacle", [STREW_REASON_EDIT] = "edit",
    };
    return (unsigned)reason < STREW_REASON_COUNT ? names[reason] : NULL;
}
