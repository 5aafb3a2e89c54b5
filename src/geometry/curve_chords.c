// A curve as straight chords: how many it takes, and the figure that they make in plan.
#include "geometry/curve.h"

#include "geometry/shape.h"

// Metres. With the knots' own tolerance and a rounding to ticks, that is under a millimetre.
#define CHORD_TOLERANCE 0.0005

// Past so many metres to the side, the tolerance grows in step, so that the number of chords does not.
#define WIDE_SIDE 25.0

// A cubic's second derivative is greatest at an end, and a chord strays by at most an eighth of that.
static double bend_after(const strew_knot *knot) {
    const double length = knot[1].distance - knot->distance;
    const strew_vector chord = strew_vector_subtract(knot[1].position, knot->position);
    const strew_vector first = strew_vector_subtract(chord, strew_vector_scale(strew_vector_of(knot->tangent), length));
    const strew_vector last =
        strew_vector_subtract(chord, strew_vector_scale(strew_vector_of(knot[1].tangent), length));
    return 2.0 * strew_high(strew_vector_length(strew_vector_add(strew_vector_scale(first, 2.0), last)),
                            strew_vector_length(strew_vector_add(strew_vector_scale(last, 2.0), first)));
}

size_t strew_curve_chords(const strew_curve *curve, const strew_knot *knot, double side) {
    const double length = knot[1].distance - knot->distance;
    if (length == 0.0 || curve->is_straight) {
        return length > 0.0;
    }
    const double bend = bend_after(knot);
    const double turn = strew_low(bend / length, 1.0);
    return 1 + (size_t)sqrt((bend + strew_low(fabs(side), WIDE_SIDE) * turn * turn) / (8.0 * CHORD_TOLERANCE));
}

strew_region strew_curve_region(const strew_curve *curve) {
    strew_region region = strew_plan_box((strew_xz){curve->knots->position.x, curve->knots->position.z}, 0.0);
    for (const strew_knot *knot = curve->knots; knot + 1 < curve->knots + curve->knot_count; knot++) {
        const double bulge = curve->is_straight ? 0.0 : bend_after(knot) / 8.0;
        for (const strew_knot *end = knot; end <= knot + 1; end++) {
            region = strew_plan_join(region, strew_plan_box((strew_xz){end->position.x, end->position.z}, bulge));
        }
    }
    return region;
}

size_t strew_curve_corner_count(const strew_curve *curve) {
    uint64_t count = 1;
    for (size_t index = 0; index + 1 < curve->knot_count && count <= STREW_MAX_SHAPE_POINTS; index++) {
        count += strew_curve_chords(curve, &curve->knots[index], 0.0);
    }
    return (size_t)count;
}

// False if they all lie within a millimetre of one line, as those of an upright loop do.
static bool have_area(const strew_xz *points, size_t count) {
    strew_xz longest = {0.0, 0.0};
    for (size_t index = 1; index < count; index++) {
        const strew_xz out = strew_xz_between(points[0], points[index]);
        longest = strew_xz_dot(out, out) > strew_xz_dot(longest, longest) ? out : longest;
    }
    const double most = 0.001 * strew_xz_length(longest);
    for (size_t index = 1; index < count; index++) {
        if (fabs(strew_xz_cross(longest, strew_xz_between(points[0], points[index]))) > most) {
            return true;
        }
    }
    return false;
}

strew_figure strew_curve_flatten(const strew_curve *curve, strew_xz *points) {
    const strew_knot *last = curve->knots + curve->knot_count - 1;
    size_t count = 0;
    for (const strew_knot *knot = curve->knots; knot < last; knot++) {
        const size_t chords = strew_curve_chords(curve, knot, 0.0);
        for (size_t chord = 0; chord < chords; chord++) {
            const strew_vector point = strew_curve_position((strew_curve_place){knot, (double)chord / (double)chords});
            points[count++] = (strew_xz){point.x, point.z};
        }
    }
    if (curve->closed && have_area(points, count)) {
        return (strew_figure){.kind = STREW_FIGURE_POLYGON, .points = points, .point_count = count, .curve = curve};
    }
    points[count++] = (strew_xz){last->position.x, last->position.z};
    return (strew_figure){.kind = STREW_FIGURE_LINE, .points = points, .point_count = count, .curve = curve};
}
