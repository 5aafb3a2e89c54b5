// Shapes in plan: what layers avoid, stay inside, gather near, stand at or face.
#ifndef STREW_SHAPE_H
#define STREW_SHAPE_H

#include "curve.h"

// In all of one shape's figures.
#define STREW_MAX_SHAPE_POINTS 16777216

typedef enum strew_figure_kind {
    STREW_FIGURE_POINT,   // one point
    STREW_FIGURE_CIRCLE,  // one point and a radius: an area
    STREW_FIGURE_LINE,    // two or more points, joined in order
    STREW_FIGURE_POLYGON, // a ring of three or more points, which need not repeat its first: an area
    STREW_FIGURE_HOLE,    // a ring, or a closed curve and no points, that is cut out of the polygon before it
    STREW_FIGURE_CURVE    // a curve and no points. The shape's own copy is a line or, if it is closed, a polygon
} strew_figure_kind;

typedef struct strew_figure {
    strew_figure_kind kind;
    const strew_xz *points; // rounded to whole ticks
    size_t point_count;
    double radius;            // a circle's, above 0
    const strew_curve *curve; // must outlive the shape. Its points are within 1 mm of it in plan
} strew_figure;

// A shape is the union of its figures. Where a polygon crosses itself, what an odd number of its edges enclose is
// inside.
typedef struct strew_shape_def {
    const char *name;            // copied, for explanations. May be null
    const strew_figure *figures; // copied; one or more
    size_t figure_count;
    strew_allocator allocator;
} strew_shape_def;

// Never changes once made, so any thread may use it.
typedef struct strew_shape strew_shape;

STREW_API strew_status strew_shape_create(const strew_shape_def *def, strew_shape **shape, strew_error *error);
STREW_API void strew_shape_destroy(strew_shape *shape);

typedef struct strew_shape_info {
    const char *name;            // "" for none
    const strew_figure *figures; // the shape's own copies
    size_t figure_count;
    strew_region region; // the least that holds them all
    bool has_area;       // any is a circle or a polygon
} strew_shape_info;

STREW_API strew_shape_info strew_shape_describe(const strew_shape *shape);

// Metres to the nearest figure; inside an area, minus the distance to its edge.
STREW_API double strew_shape_distance(const strew_shape *shape, double x, double z);

#endif
