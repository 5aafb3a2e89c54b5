// Noise for clouds and ripples, and lines through boxes.
#include "voxel/optics.h"

static double lattice_value(uint32_t key, int64_t x, int64_t z) {
    return strew_fraction_of(strew_scramble(key + (uint32_t)z * STREW_PLASTIC_STEP_Y, (uint32_t)x));
}

strew_vector strew_smooth_noise(uint32_t key, double x, double z) {
    const int64_t column = (int64_t)floor(x);
    const int64_t row = (int64_t)floor(z);
    const double u = x - (double)column;
    const double v = z - (double)row;
    const double first = lattice_value(key, column, row);
    const double along = lattice_value(key, column + 1, row) - first;
    const double across = lattice_value(key, column, row + 1) - first;
    const double twist = lattice_value(key, column + 1, row + 1) - first - along - across;
    const double ease_u = u * u * (3 - 2 * u);
    const double ease_v = v * v * (3 - 2 * v);
    return (strew_vector){6 * u * (1 - u) * (along + twist * ease_v),
                          first + along * ease_u + (across + twist * ease_u) * ease_v,
                          6 * v * (1 - v) * (across + twist * ease_u)};
}

// Cuts a passage down to what lies between two planes, at `low` and `high` along `axis` from the line's origin.
static void pass_between(strew_passage *passage, strew_vector axis, double low, double high, double speed) {
    if (speed == 0) {
        passage->leave = low > 0 || high < 0 ? -DBL_MAX : passage->leave;
        return;
    }
    const double enter = (speed > 0 ? low : high) / speed;
    const double leave = (speed > 0 ? high : low) / speed;
    if (enter > passage->enter) {
        passage->enter = enter;
        passage->enter_face = strew_vector_scale(axis, speed > 0 ? -1 : 1);
    }
    if (leave < passage->leave) {
        passage->leave = leave;
        passage->leave_face = strew_vector_scale(axis, speed > 0 ? 1 : -1);
    }
}

strew_passage strew_pass_through(const strew_extent *box, strew_vector origin, strew_vector direction) {
    const strew_vector low = strew_vector_subtract(box->min, origin);
    const strew_vector high = strew_vector_subtract(box->max, origin);
    strew_passage passage = {.enter = -DBL_MAX, .leave = DBL_MAX};
    pass_between(&passage, (strew_vector){0, 1, 0}, low.y, high.y, direction.y);
    pass_between(&passage, (strew_vector){1, 0, 0}, low.x, high.x, direction.x);
    pass_between(&passage, (strew_vector){0, 0, 1}, low.z, high.z, direction.z);
    return passage;
}
