// Ground that the host finds: passing it points in batches, and turning its bad answers into holes.
#include "base/check.h"
#include "base/memory.h"
#include "ground/ground.h"

#include <strew/mesh_ground.h>

// Enough for a block of candidates to be one call.
enum { BATCH = 272 };

typedef struct callback_source {
    void (*find)(void *user, const strew_ground_query *query);
    void *user;
    strew_rect extent;
} callback_source;

typedef struct batch {
    size_t count;
    size_t drop[BATCH]; // which of the drops each point is
    double x[BATCH], z[BATCH];
    float ceiling[BATCH], height[BATCH];
    strew_vec3 normal[BATCH];
} batch;

strew_callback_ground_def strew_callback_ground_def_default(void) {
    return (strew_callback_ground_def){.region = strew_region_default()};
}

static bool is_direction(strew_vec3 normal) {
    return isfinite(normal.x) && isfinite(normal.y) && isfinite(normal.z) &&
           (normal.x != 0.0F || normal.y != 0.0F || normal.z != 0.0F);
}

static void ask(const callback_source *host, batch *points, const strew_drops *drops) {
    host->find(host->user, &(strew_ground_query){points->count, points->x, points->z, points->ceiling, points->height,
                                                 points->normal});
    for (size_t at = 0; at < points->count; at++) {
        const strew_vec3 normal = points->normal[at];
        if (fabsf(points->height[at]) <= (float)STREW_MAX_LENGTH && is_direction(normal)) {
            drops->height[points->drop[at]] = points->height[at];
            strew_drops_put_normal(drops, points->drop[at], normal.x, normal.y, normal.z);
        }
    }
    points->count = 0;
}

static void drop_on_host(const void *source, const strew_drops *drops) {
    const callback_source *host = source;
    batch points;
    points.count = 0;
    for (size_t index = 0; index < drops->count; index++) {
        const strew_point point = {drops->origin.x + drops->x[index], drops->origin.z + drops->z[index]};
        strew_drops_put_hole(drops, index);
        if (strew_rect_holds(host->extent, point)) {
            const size_t at = points.count++;
            points.drop[at] = index;
            points.x[at] = strew_metres(point.x);
            points.z[at] = strew_metres(point.z);
            points.ceiling[at] = drops->ceiling ? drops->ceiling[index] : INFINITY;
            points.height[at] = NAN;
            points.normal[at] = (strew_vec3){0.0F, 1.0F, 0.0F};
        }
        if (points.count == BATCH || (points.count > 0 && index + 1 == drops->count)) {
            ask(host, &points, drops);
        }
    }
}

static strew_status create(const strew_callback_ground_def *def, strew_ground **ground, strew_error *error) {
    if (!def->find) {
        return strew_fail(error, STREW_INVALID, "the callback ground has no `find` function");
    }
    const strew_region given = def->region;
    if (!(given.min_x <= given.max_x && given.min_z <= given.max_z)) {
        return strew_fail(error, STREW_INVALID,
                          "the ground's region from (%g, %g) to (%g, %g) is reversed or not a number", given.min_x,
                          given.min_z, given.max_x, given.max_z);
    }
    const strew_region region = strew_region_intersect(given, strew_region_default());
    if (!(region.min_x < region.max_x && region.min_z < region.max_z)) {
        return strew_fail(error, STREW_INVALID, "the ground's region has no area within %.0f m of the origin",
                          STREW_WORLD_LIMIT);
    }
    struct callback_ground {
        strew_ground ground;
        callback_source source;
    } *made = strew_allocate(&def->allocator, 1, sizeof *made);
    if (!made) {
        return strew_out_of_memory(error);
    }
    const strew_range heights = {(float)-STREW_MAX_LENGTH, (float)STREW_MAX_LENGTH};
    made->source = (callback_source){def->find, def->user, strew_rect_of(region)};
    made->ground = (strew_ground){.allocator = def->allocator,
                                  .info = {.kind = STREW_GROUND_CALLBACK, .region = region, .heights = heights},
                                  .relief = {.dropper = {drop_on_host, &made->source}}};
    *ground = &made->ground;
    return STREW_OK;
}

strew_status strew_callback_ground_create(const strew_callback_ground_def *def, strew_ground **ground,
                                          strew_error *error) {
    *ground = NULL;
    const strew_float_mode host = strew_float_mode_enter();
    const strew_status status = create(def, ground, error);
    strew_float_mode_leave(host);
    return status;
}
