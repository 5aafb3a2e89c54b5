#include "curves.h"

strew_curve *curve_of(strew_curve_def def) {
    strew_curve *curve;
    MUST(strew_curve_create(&def, &curve, &error));
    assert_sound(curve);
    return kept(curve);
}

strew_curve *beside(const strew_curve *curve, double side, bool is_level) {
    strew_curve *made;
    MUST(strew_curve_beside(curve, side, is_level, NULL, &made, &error));
    if (!made) {
        return NULL;
    }
    assert_sound(made);
    cr_assert(made->closed == curve->closed && made->draped == curve->draped);
    return kept(made);
}

strew_shape *shape_of_curve(const strew_curve *curve) {
    const strew_figure figure = {.kind = STREW_FIGURE_CURVE, .curve = curve};
    strew_shape *shape;
    MUST(strew_shape_create(&(strew_shape_def){.figures = &figure, .figure_count = 1}, &shape, &error));
    return kept(shape);
}

strew_curve_def random_curve(strew_curve_kind kind, size_t count, double size, bool closed) {
    strew_xyz *points = zeroed(count, sizeof *points);
    for (size_t i = 0; i < count; i++) {
        points[i].x = 4e5 + uniform(0, size);
        points[i].y = uniform(0, size / 3);
        points[i].z = -4e6 + uniform(0, size);
    }
    return (strew_curve_def){.kind = kind, .points = points, .point_count = count, .closed = closed};
}

static vector mix(vector a, vector b, double share) {
    return (vector){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share};
}

size_t piece_count(const strew_curve_def *def) {
    return (def->point_count - 1) / (def->kind == STREW_CURVE_BEZIER ? 3 : 1) + def->closed;
}

// Past an open curve's end is the mirror image of the point before it.
static vector control(const strew_curve_def *def, long index) {
    const long count = (long)def->point_count;
    if (def->closed || (index >= 0 && index < count)) {
        return VECTOR(def->points[(index + count) % count]);
    }
    return index < 0 ? mix(VECTOR(def->points[1]), VECTOR(def->points[0]), 2)
                     : mix(VECTOR(def->points[count - 2]), VECTOR(def->points[count - 1]), 2);
}

// Barry and Goldman's pyramid.
static vector spline_point(const strew_curve_def *def, long piece, double share) {
    vector p[4];
    double times[4] = {0};
    for (int i = 0; i < 4; i++) {
        p[i] = control(def, piece - 1 + i);
        times[i] = i ? times[i - 1] + sqrt(distance(p[i - 1], p[i])) : 0;
    }
    const double t = times[1] + (times[2] - times[1]) * share;
    for (int level = 1; level < 3; level++) {
        for (int i = 0; i + level < 4; i++) {
            p[i] = mix(p[i], p[i + 1], (t - times[i]) / (times[i + level] - times[i]));
        }
    }
    return mix(p[0], p[1], share);
}

vector true_point(const strew_curve_def *def, double t) {
    const long piece = (long)fmin(t, (double)piece_count(def) - 1);
    const double share = t - (double)piece;
    if (def->kind == STREW_CURVE_SMOOTH) {
        return spline_point(def, piece, share);
    }
    const long first = def->kind == STREW_CURVE_LINE ? piece : 3 * piece;
    if (def->kind == STREW_CURVE_LINE || first + 1 == (long)def->point_count) {
        return mix(control(def, first), control(def, first + 1), share);
    }
    vector p[] = {control(def, first), control(def, first + 1), control(def, first + 2), control(def, first + 3)};
    for (int left = 3; left > 0; left--) {
        for (int i = 0; i < left; i++) {
            p[i] = mix(p[i], p[i + 1], share);
        }
    }
    return p[0];
}

vector position_at(const strew_curve *curve, double along) {
    const strew_frame frame = strew_curve_frame(curve, NULL, along);
    return VECTOR(frame.position);
}

// Criterion's assertions are slow even when they pass, so those in long loops are reached only on failure.
void assert_near(vector found, vector wanted, double tolerance) {
    if (!(distance(found, wanted) <= tolerance)) {
        cr_assert_fail("(%.9g, %.9g, %.9g) is %g from (%.9g, %.9g, %.9g)", found.x, found.y, found.z,
                       distance(found, wanted), wanted.x, wanted.y, wanted.z);
    }
}

static bool is_sound_after(const strew_curve *curve, size_t index) {
    const strew_knot *knot = &curve->knots[index];
    const vector tangent = VECTOR(knot->tangent);
    const vector normal = VECTOR(knot->normal);
    const double length = knot[1].distance - knot->distance;
    return fabs(dot(tangent, tangent) - 1) < 1e-5 && fabs(dot(normal, normal) - 1) < 1e-5 &&
           fabs(dot(tangent, normal)) < 1e-5 && length >= 0 &&
           distance(VECTOR(knot->position), VECTOR(knot[1].position)) < length * 1.0001 + 1e-5 &&
           (length == 0 ||
            (dot(tangent, VECTOR(knot[1].tangent)) > 0.96 && dot(normal, VECTOR(knot[1].normal)) > -0.01)) &&
           (!curve->is_straight || (length > 0) == (index % 2 == 0)) &&
           (!curve->draped || (knot[1].position.y == 0 && knot[1].normal.y == 1));
}

void assert_sound(const strew_curve *curve) {
    const strew_knot *last = curve->knots + curve->knot_count - 1;
    cr_assert(curve->knot_count >= 2 && curve->knots[1].distance > 0 && last->distance > last[-1].distance);
    for (size_t i = 0; i + 1 < curve->knot_count; i++) {
        if (!is_sound_after(curve, i)) {
            cr_assert_fail("knot %zu of %zu is not sound", i, curve->knot_count);
        }
    }
    if (curve->closed) {
        assert_near(VECTOR(last->position), VECTOR(curve->knots->position), 0);
    }
}

strew_range clearance(const strew_curve *from, const strew_curve *to, int places) {
    const strew_shape *shape = shape_of_curve(to);
    strew_range range = {INFINITY, 0};
    for (int i = 0; i <= places; i++) {
        const vector at = position_at(from, strew_curve_length(from) * i / places);
        const float gap = (float)fabs(strew_shape_distance(shape, at.x, at.z));
        range = (strew_range){fminf(range.min, gap), fmaxf(range.max, gap)};
    }
    return range;
}
