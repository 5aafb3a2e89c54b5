// Rows along curves: fences, pole lines and avenues.
#ifndef STREW_ALONG_H
#define STREW_ALONG_H

#include "kit.h"
#include "shape.h"

#define STREW_MIN_STATION_STEP 0.001 // metres, for `every` and `step`
#define STREW_MAX_GAP 20000.0        // metres that a span may cross
#define STREW_MAX_STATIONS 100000000 // in a layer
#define STREW_MAX_SIDES 256
#define STREW_MAX_PICKS 4096

// For a pick's `figure`.
#define STREW_EVERY_FIGURE UINT32_MAX

// Where a station's +Y points. Its +X points forward, as nearly as that allows.
typedef enum strew_up {
    STREW_UP_WORLD,  // straight up, or as far toward the ground's normal as the layer's `align` says
    STREW_UP_GROUND, // along the ground's normal
    STREW_UP_CURVE   // along the curve's own normal
} strew_up;

// A chosen member at a chosen station, such as a gate. It need not be enabled. Where nothing is picked in place of a
// part, what is on its joints is left out too, but not the spans that run to the station itself.
typedef struct strew_pick {
    const char *group;  // null for the layer's own models
    const char *member; // or the name of one of those. Null for nothing
    int32_t station;    // or, for a span, the gap after it. 0 is the first, and -1 the last station or gap
    uint32_t figure;    // the index of the shape's figure whose rows it is for, or STREW_EVERY_FIGURE
} strew_pick;

// Each of a shape's lines, rings, circles and curves has a row on each side. All but curves in space are draped, and
// their stations stand on the ground wherever they end up; beyond its edge they are on a hole. The defaults are all
// zero.
typedef struct strew_along {
    const strew_shape *shape; // must outlive the world

    // Give one of these three. Lengths are those of the row itself, between its margins.
    double every;   // metres: there are max(1, round(length / every)) equal steps
    double step;    // metres, exactly. What remains is left bare
    uint32_t count; // of stations

    double start_margin, end_margin; // metres left bare. Either opens a closed row
    const double *sides;             // metres to the right, up to 10,000 either way. None is one row, on the curve
    size_t side_count;
    bool alternate; // one row, measured on the curve, whose stations take the sides in turn. One side is that and -that

    // With spans or corner members, a line has a station wherever it turns by this much or more, and each stretch
    // between those is divided on its own. 0 to 180
    float corner_degrees;

    float jitter;              // metres that a station may move to either side; 0 to 10,000
    strew_vec3 wobble_degrees; // that it may turn either way about each of its own axes; 0 to 180
    int32_t quarter_turns[3];  // about X, then Y, then Z, before any other turn of the unit
    strew_up up;
    strew_dealing order; // of the layer's own models

    strew_kit kit; // copied, with all its names and arrays, as are those below
    const strew_switch *switches;
    size_t switch_count;
    const strew_pick *picks; // of two for one place, the later counts
    size_t pick_count;
} strew_along;

#endif
