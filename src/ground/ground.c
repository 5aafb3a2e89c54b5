#include "ground/ground.h"

#include "base/check.h"
#include "base/memory.h"
#include "base/trig.h"
#include "ground/ground_wide.h"

strew_heightfield_def strew_heightfield_def_default(void) {
    return (strew_heightfield_def){.posts = {.step_x = 1.0, .step_z = 1.0}};
}

static strew_range range_of_heights(const float *prepared, size_t count) {
    strew_range range = {INFINITY, -INFINITY};
    for (size_t post = 0; post < count; post++) {
        const float height = prepared[post * STREW_POST_FLOATS + STREW_POST_HEIGHT];
        range = (strew_range){wide_min(height, range.min), wide_max(height, range.max)};
    }
    return range.min <= range.max ? range : (strew_range){0};
}

static strew_status create_heightfield(const strew_heightfield_def *def, strew_ground **ground, strew_error *error) {
    const strew_posts *posts = &def->posts;
    STREW_TRY(strew_posts_check(posts, error));
    const double width = (posts->columns - 1) * posts->step_x;
    const double depth = (posts->rows - 1) * posts->step_z;
    if (!strew_in_world(def->origin.x, def->origin.z) ||
        !strew_in_world(def->origin.x + width, def->origin.z + depth)) {
        return strew_fail(error, STREW_INVALID, "ground of %g x %g m from (%g, %g) is not within %.0f m of the origin",
                          width, depth, def->origin.x, def->origin.z, STREW_WORLD_LIMIT);
    }

    const size_t count = (size_t)posts->columns * posts->rows;
    strew_ground *made = strew_allocate(&def->allocator, 1, sizeof *made);
    const size_t apron_count = posts->apron ? strew_apron_count(posts) : 0;
    float *prepared = strew_allocate(&def->allocator, STREW_POST_ROOM(count) + apron_count, sizeof *prepared);
    if (!made || !prepared) {
        strew_release(&def->allocator, prepared);
        strew_release(&def->allocator, made);
        return strew_out_of_memory(error);
    }
    const strew_point origin = strew_nearest_point(def->origin.x, def->origin.z);
    const double x = strew_metres(origin.x);
    const double z = strew_metres(origin.z);
    *made = (strew_ground){.allocator = def->allocator, .relief = strew_relief_borrow(posts, origin)};
    strew_relief_prepare(&made->relief, prepared);
    if (posts->apron) {
        strew_posts_copy_apron(posts, prepared + STREW_POST_ROOM(count));
        made->apron = prepared + STREW_POST_ROOM(count);
    }
    made->info = (strew_ground_info){.kind = STREW_GROUND_HEIGHTFIELD,
                                     .region = {x, z, x + width, z + depth},
                                     .heights = range_of_heights(prepared, count),
                                     .columns = posts->columns,
                                     .rows = posts->rows,
                                     .step_x = posts->step_x,
                                     .step_z = posts->step_z,
                                     .diagonal = posts->diagonal};
    *ground = made;
    return STREW_OK;
}

strew_status strew_heightfield_create(const strew_heightfield_def *def, strew_ground **ground, strew_error *error) {
    *ground = NULL;
    const strew_float_mode host = strew_float_mode_enter();
    const strew_status status = create_heightfield(def, ground, error);
    strew_float_mode_leave(host);
    return status;
}

strew_status strew_flat_ground_create(float height, const strew_allocator *allocator, strew_ground **ground,
                                      strew_error *error) {
    *ground = NULL;
    STREW_TRY(strew_check_number("the ground's height", height, -STREW_MAX_LENGTH, STREW_MAX_LENGTH, error));
    *ground = strew_allocate(allocator, 1, sizeof **ground);
    if (!*ground) {
        return strew_out_of_memory(error);
    }
    **ground = (strew_ground){
        .allocator = strew_allocator_or_default(allocator),
        .info = {.kind = STREW_GROUND_FLAT, .region = strew_region_default(), .heights = {height, height}},
        .relief = {.level = height},
    };
    return STREW_OK;
}

void strew_ground_destroy(strew_ground *ground) {
    if (ground) {
        if (ground->release_source) {
            ground->release_source(ground->relief.dropper.source, &ground->allocator);
        }
        strew_release(&ground->allocator, ground->relief.prepared);
        strew_release(&ground->allocator, ground);
    }
}

strew_ground_info strew_ground_describe(const strew_ground *ground) {
    return ground->info;
}

static bool report(wide_surface found, strew_surface *surface) {
    if (!wide_is_number(found.normal_x)) {
        return false;
    }
    const strew_vec3 normal = {found.normal_x, wide_normal_y(found.normal_x, found.normal_z), found.normal_z};
    *surface = (strew_surface){found.height, normal, strew_acos(normal.y) * STREW_DEGREES_PER_RADIAN};
    return true;
}

bool strew_ground_sample(const strew_ground *ground, double x, double z, strew_surface *surface) {
    const strew_float_mode host = strew_float_mode_enter();
    const strew_region *region = &ground->info.region;
    const bool found = x >= region->min_x && x <= region->max_x && z >= region->min_z && z <= region->max_z &&
                       report(wide_surface_at(&ground->relief, wide_point_at(strew_nearest_point(x, z))), surface);
    strew_float_mode_leave(host);
    return found;
}

bool strew_heightfield_post(const strew_ground *ground, uint32_t column, uint32_t row, strew_surface *surface) {
    if (column >= ground->info.columns || row >= ground->info.rows) {
        return false;
    }
    const strew_float_mode host = strew_float_mode_enter();
    const float *post = ground->relief.prepared + ((size_t)row * ground->info.columns + column) * STREW_POST_FLOATS;
    const bool found =
        report((wide_surface){post[STREW_POST_HEIGHT], post[STREW_POST_NORMAL_X], post[STREW_POST_NORMAL_Z]}, surface);
    strew_float_mode_leave(host);
    return found;
}
