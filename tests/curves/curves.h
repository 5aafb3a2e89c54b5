// What the tests of curves share. Whatever is made here lasts until the test ends.
#ifndef STREW_TESTS_CURVES_H
#define STREW_TESTS_CURVES_H

#include "core/vectors.h"
#include "geometry/curve.h"

// The fields of a definition that give its points.
#define POINTS(...) .points = (const strew_xyz[]){__VA_ARGS__}, .point_count = COUNT_OF(((strew_xyz[]){__VA_ARGS__}))
#define CURVE(...) curve_of((strew_curve_def){__VA_ARGS__})

// Anything that has an X, a Y and a Z.
#define VECTOR(thing) ((vector){(thing).x, (thing).y, (thing).z})

strew_curve *curve_of(strew_curve_def def);
strew_curve *beside(const strew_curve *curve, double side, bool is_level);
strew_shape *shape_of_curve(const strew_curve *curve);

// Points anywhere in a box of the given size, far from the origin.
strew_curve_def random_curve(strew_curve_kind kind, size_t count, double size, bool closed);

// The true curve, from the textbook's formulas. Each piece takes one unit of `t`.
size_t piece_count(const strew_curve_def *def);
vector true_point(const strew_curve_def *def, double t);

vector position_at(const strew_curve *curve, double along);

void assert_near(vector found, vector wanted, double tolerance);

// What users of the table of knots rely on.
void assert_sound(const strew_curve *curve);

// The least and the greatest distance in plan from one curve to another, at so many places.
strew_range clearance(const strew_curve *from, const strew_curve *to, int places);

#endif
