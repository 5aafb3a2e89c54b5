// Laying a rectangle out for attempts, around one origin.
#include "place/attempts.h"

#include "base/check.h"
#include "ground/lattice_wide.h"

#include <strew/quick.h>

// A float holds every whole number up to this.
#define EXACT_TICKS (INT64_C(1) << FLT_MANT_DIG)

_Static_assert((int64_t)STREW_MAX_QUICK_REACH *STREW_TICKS_PER_METRE == WIDE_POINT_REACH, "the stages set the reach");

strew_status strew_attempts_check(const char *what, strew_region rectangle, strew_error *error) {
    if (rectangle.min_x <= rectangle.max_x && rectangle.min_z <= rectangle.max_z &&
        strew_in_world(rectangle.min_x, rectangle.min_z) && strew_in_world(rectangle.max_x, rectangle.max_z)) {
        return STREW_OK;
    }
    return strew_fail(error, STREW_INVALID,
                      "%s is %g, %g, %g, %g, but must be minX, minZ, maxX, maxZ within %.0f m of the world's origin",
                      what, rectangle.min_x, rectangle.min_z, rectangle.max_x, rectangle.max_z, STREW_WORLD_LIMIT);
}

static int64_t reach_of(int64_t min, int64_t max, int64_t origin) {
    return strew_greater(origin - min, max - origin);
}

static int64_t origin_for(int64_t min, int64_t max) {
    return reach_of(min, max, 0) <= EXACT_TICKS ? 0 : min + (max - min) / 2;
}

// Far from the origin, attempts keep to the ticks that a float holds, so that each instance is where its ground is.
static strew_attempt_axis lay_out(int64_t min, int64_t max, int64_t origin) {
    int64_t step = 1;
    while (reach_of(min, max, origin) > step * EXACT_TICKS) {
        step *= 2;
    }
    const int64_t first = strew_floor_divide(min - origin + step - 1, step);
    const int64_t end = strew_floor_divide(max - origin + step - 1, step);
    return (strew_attempt_axis){(int32_t)(first * step), (int32_t)step, (uint32_t)(end - first)};
}

strew_status strew_attempts_start(const char *what, strew_region rectangle, const strew_ground *ground,
                                  const strew_point *origin, uint64_t seed, strew_attempts *attempts,
                                  strew_error *error) {
    STREW_TRY(strew_attempts_check(what, rectangle, error));
    const strew_rect rect = strew_rect_of(rectangle);
    const strew_point from =
        origin ? *origin : (strew_point){origin_for(rect.min_x, rect.max_x), origin_for(rect.min_z, rect.max_z)};
    const int64_t reach =
        strew_greater(reach_of(rect.min_x, rect.max_x, from.x), reach_of(rect.min_z, rect.max_z, from.z));
    if (reach > WIDE_POINT_REACH) {
        (void)strew_fail(error, STREW_TOO_LARGE, "%s reaches %.9g m from (%.9g, %.9g), past the limit of %.0f", what,
                         strew_metres(reach), strew_metres(from.x), strew_metres(from.z), STREW_MAX_QUICK_REACH);
        return STREW_TOO_LARGE;
    }
    *attempts = (strew_attempts){
        .random = strew_pcg32_from_seed(seed),
        .origin = from,
        .x = lay_out(rect.min_x, rect.max_x, from.x),
        .z = lay_out(rect.min_z, rect.max_z, from.z),
        .window = ground ? strew_rect_of(strew_region_intersect(rectangle, ground->info.region)) : rect,
    };
    return STREW_OK;
}
