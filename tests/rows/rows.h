// What the tests of rows share: a few models, shapes and layers, and ways to find where a model ends up.
#ifndef STREW_TESTS_ROWS_H
#define STREW_TESTS_ROWS_H

#include "core/vectors.h"

// Metres: a few ticks.
#define CLOSE 0.001

// The first five are the built-ins. A PANEL runs from X = 1 to 3 at Z = -0.5, and a BEAM from Z = -1 to 3.
enum { POST, PLANK, POLE, CABLE, RAIL, PANEL, BEAM, ARM, LAMP, CAP, GATE, MODEL_COUNT };

#define PLAN(...) (const strew_xz[]){__VA_ARGS__}, COUNT_OF(((const strew_xz[]){__VA_ARGS__}))
#define SPACE(...) (const strew_xyz[]){__VA_ARGS__}, COUNT_OF(((const strew_xyz[]){__VA_ARGS__}))
#define PLACES(...) (const vector[]){__VA_ARGS__}, COUNT_OF(((const vector[]){__VA_ARGS__}))

strew_shape *shape_of(const strew_figure *figures, size_t count);
strew_shape *line_of(const strew_xz *points, size_t count);
strew_shape *polygon_of(const strew_xz *points, size_t count);
strew_shape *circle_of(double x, double z, double radius);
strew_shape *curve_of(strew_curve_def def);

// From the origin along +X.
strew_shape *straight(double length);

// Y = 0.5 X + 0.25 Z, for X and Z from -64 to 64.
strew_ground *ramp(void);

// Each is named after its model: "post", "plank" and so on.
strew_kit_member member_of(uint32_t model);
strew_kit_group group_of(const char *name, const strew_kit_member *members, size_t count);
strew_kit_part part_of(const char *name, uint32_t model, strew_socket on);
strew_kit_span span_of(const char *name, uint32_t model);

// A layer of one model.
strew_layer_def row_of(uint32_t model, const strew_shape *shape, double every);

// Posts, with planks from foot to foot.
strew_layer_def fence_along(const strew_shape *shape, double every);

strew_status add_models(strew_world *world, strew_error *error);
strew_world *world_of(strew_world_def def, const strew_layer_def *layers, size_t count);
list place_on(const strew_ground *ground, strew_layer_def layer);

// On flat ground.
list place(strew_layer_def layer);

list of_model(list all, uint32_t model);

// Where a point of the instance's model is in the world.
vector point_of(const instance *one, vector local);
const instance *nearest(list all, vector to);

// In order of X.
list from_west(list all);

void expect_close(vector found, vector wanted, const char *what);
void expect_axes(const instance *one, vector forward, vector up);

// There is an instance at each place, and no other.
void expect_places(list found, const vector *places, size_t count);

// Likewise, for places on the X axis at equal steps.
void expect_steps(list found, double first, double step, size_t count);

// One of the spans runs from one point to the other. They are planks or cables.
void expect_span(list spans, vector from, vector to);

#endif
