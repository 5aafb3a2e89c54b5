// Keep-clear masks: marking the texels that footprints touch, and reading them.
#include "base/check.h"
#include "base/trig.h"
#include "geometry/shape.h"
#include "place/chunk.h"

enum { MOST_TEXELS_ALONG = 4096 };

// A rectangle about the origin, as the directions of its two sides and half their lengths.
typedef struct box {
    strew_xz along, across;
    double half_along, half_across;
} box;

strew_status strew_keep_clear_check(const strew_keep_clear *mask, const strew_chunk *chunk, strew_error *error) {
    if (!mask->texels) {
        return strew_fail(error, STREW_INVALID, "the keep-clear mask has no texels");
    }
    STREW_TRY(strew_check_number("the keep-clear mask's width", mask->columns, 1, MOST_TEXELS_ALONG, error));
    STREW_TRY(strew_check_number("the keep-clear mask's depth", mask->rows, 1, MOST_TEXELS_ALONG, error));
    const double width = strew_chunk_width(chunk) / mask->columns;
    const double depth = strew_chunk_depth(chunk) / mask->rows;
    return strew_check_number("a keep-clear texel's side", width < depth ? width : depth, STREW_MIN_STEP,
                              STREW_MAX_CHUNK_SIDE, error);
}

strew_samples strew_keep_clear_samples(const strew_keep_clear *mask, const strew_chunk *chunk, strew_point origin) {
    return (strew_samples){.bytes = mask->texels,
                           .next_column = 1,
                           .next_row = mask->columns,
                           .lattice = strew_lattice_make(origin, mask->columns + 1, mask->rows + 1,
                                                         strew_chunk_width(chunk) / mask->columns,
                                                         strew_chunk_depth(chunk) / mask->rows)};
}

static double positive_part(double value) {
    return value > 0.0 ? value : 0.0;
}

// How far the box reaches in a direction.
static double reach(const box *shape, strew_xz direction) {
    return fabs(strew_xz_dot(shape->along, direction)) * shape->half_along +
           fabs(strew_xz_dot(shape->across, direction)) * shape->half_across;
}

// Whether neither side of `shape` separates it from `other`, whose centre is `apart` from its own.
static bool overlaps_on_own_axes(const box *shape, const box *other, strew_xz apart) {
    return fabs(strew_xz_dot(apart, shape->along)) < shape->half_along + reach(other, shape->along) &&
           fabs(strew_xz_dot(apart, shape->across)) < shape->half_across + reach(other, shape->across);
}

static bool is_near_a_corner(const box *shape, const box *other, strew_xz apart, double radius) {
    for (int corner = 0; corner < 4; corner++) {
        const double along = corner % 2 ? other->half_along : -other->half_along;
        const double across = corner / 2 ? other->half_across : -other->half_across;
        const strew_xz point = {apart.x + other->along.x * along + other->across.x * across,
                                apart.z + other->along.z * along + other->across.z * across};
        const strew_xz outside = {positive_part(fabs(strew_xz_dot(point, shape->along)) - shape->half_along),
                                  positive_part(fabs(strew_xz_dot(point, shape->across)) - shape->half_across)};
        if (strew_xz_dot(outside, outside) < radius * radius) {
            return true;
        }
    }
    return false;
}

// Two rectangles that do not overlap are nearest at a corner of one. Boxes are symmetric, so `apart` serves both ways.
static bool are_within(const box *a, const box *b, strew_xz apart, double radius) {
    return (overlaps_on_own_axes(a, b, apart) && overlaps_on_own_axes(b, a, apart)) ||
           is_near_a_corner(a, b, apart, radius) || is_near_a_corner(b, a, apart, radius);
}

static uint32_t texel_at(double metres, double size, uint32_t count) {
    const double texel = positive_part(floor(metres / size));
    return texel < count ? (uint32_t)texel : count - 1;
}

static bool is_sound(const strew_footprint *footprint) {
    const float sizes[] = {footprint->half_x, footprint->half_z, footprint->radius};
    for (size_t index = 0; index < STREW_COUNT_OF(sizes); index++) {
        if (!(sizes[index] >= 0.0F && sizes[index] <= (float)STREW_MAX_LENGTH)) {
            return false;
        }
    }
    return strew_in_world(footprint->position.x, footprint->position.z) && fabsf(footprint->yaw_degrees) <= FLT_MAX;
}

// `corner` is the chunk's, and `size` a texel's. Returns whether any texel is touched.
static bool mark(strew_keep_clear *mask, strew_xz corner, strew_xz size, const strew_footprint *footprint) {
    const strew_turn yaw = strew_turn_of(footprint->yaw_degrees);
    const box shape = {{yaw.cosine, -yaw.sine}, {yaw.sine, yaw.cosine}, footprint->half_x, footprint->half_z};
    const box texel = {{1.0, 0.0}, {0.0, 1.0}, size.x / 2, size.z / 2};
    const double radius = footprint->radius;
    const strew_xz centre = {footprint->position.x - corner.x, footprint->position.z - corner.z};
    const strew_xz half = {reach(&shape, texel.along) + radius, reach(&shape, texel.across) + radius};
    const uint32_t first_column = texel_at(centre.x - half.x, size.x, mask->columns);
    const uint32_t last_column = texel_at(centre.x + half.x, size.x, mask->columns);
    const uint32_t last_row = texel_at(centre.z + half.z, size.z, mask->rows);
    bool touched = false;
    for (uint32_t row = texel_at(centre.z - half.z, size.z, mask->rows); row <= last_row; row++) {
        for (uint32_t column = first_column; column <= last_column; column++) {
            const strew_xz apart = {(column + 0.5) * size.x - centre.x, (row + 0.5) * size.z - centre.z};
            if (are_within(&shape, &texel, apart, radius)) {
                mask->texels[(size_t)row * mask->columns + column] = 1;
                touched = true;
            }
        }
    }
    return touched;
}

static bool fill(strew_keep_clear *mask, const strew_chunk *chunk, const strew_terrain_settings *settings,
                 const strew_footprint *footprints, size_t footprint_count) {
    if (strew_chunk_check(chunk, NULL) != STREW_OK || strew_keep_clear_check(mask, chunk, NULL) != STREW_OK ||
        strew_chunk_check_place(chunk, settings, NULL) != STREW_OK) {
        return false;
    }
    memset(mask->texels, 0, (size_t)mask->columns * mask->rows);
    const strew_point origin = strew_nearest_point(settings->origin.x, settings->origin.z);
    const strew_xz corner = {strew_metres(origin.x), strew_metres(origin.z)};
    const strew_xz size = {strew_chunk_width(chunk) / mask->columns, strew_chunk_depth(chunk) / mask->rows};
    bool touched = false;
    for (size_t index = 0; index < footprint_count; index++) {
        touched |= is_sound(&footprints[index]) && mark(mask, corner, size, &footprints[index]);
    }
    return touched;
}

const strew_keep_clear *strew_keep_clear_fill(strew_keep_clear *mask, const strew_chunk *chunk,
                                              const strew_terrain_settings *settings, const strew_footprint *footprints,
                                              size_t footprint_count) {
    const strew_float_mode host = strew_float_mode_enter();
    const bool touched = fill(mask, chunk, settings, footprints, footprint_count);
    strew_float_mode_leave(host);
    return touched ? mask : NULL;
}
