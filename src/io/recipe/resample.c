// The ground's `resample` key: new posts over the same extent, at heights that an engine's terrain holds exactly.
#include "io/recipe/loader.h"
#include "io/surface.h"

#include <math.h>

static strew_status read_size(const strew_loader *loader, strew_value size, strew_posts *posts) {
    const bool is_list = strew_value_is(size, STREW_NODE_LIST);
    if (is_list && size.node->count != 2) {
        return strew_value_mismatch(size, "a number or [columns, rows]");
    }
    STREW_TRY(strew_value_unsigned(strew_value_item(size, 0), 2, STREW_MAX_SAMPLES, &posts->columns));
    STREW_TRY(strew_value_unsigned(strew_value_item(size, is_list), 2, STREW_MAX_SAMPLES, &posts->rows));
    const strew_region extent = loader->extent;
    posts->step_x = (extent.max_x - extent.min_x) / (posts->columns - 1);
    posts->step_z = (extent.max_z - extent.min_z) / (posts->rows - 1);
    if (fmin(posts->step_x, posts->step_z) < STREW_MIN_STEP) {
        return STREW_REFUSE(size, "%u x %u posts over %g x %g m would be less than %g m apart", posts->columns,
                            posts->rows, extent.max_x - extent.min_x, extent.max_z - extent.min_z, STREW_MIN_STEP);
    }
    const uint64_t count = (uint64_t)posts->columns * posts->rows;
    return strew_value_blame(size, strew_check_count("posts", count, STREW_MAX_SAMPLES, loader->error));
}

strew_status strew_lay_new_posts(strew_loader *loader, strew_value size) {
    strew_heightfield_def def = strew_heightfield_def_default();
    STREW_TRY(read_size(loader, size, &def.posts));
    def.posts.diagonal = loader->heightfield.posts.diagonal;
    def.origin = (strew_xz){loader->extent.min_x, loader->extent.min_z};
    loader->heightfield = def;
    loader->mesh_ground = (strew_mesh_ground_def){0};
    return STREW_OK;
}

// The lowest and the highest stay as they are, so an export finds the same steps again.
static void round_to_steps(float *heights, size_t count) {
    double low = HUGE_VAL, high = -HUGE_VAL;
    for (size_t i = 0; i < count; i++) {
        low = (double)heights[i] < low ? (double)heights[i] : low;
        high = (double)heights[i] > high ? (double)heights[i] : high;
    }
    const double step = (high - low) / STREW_HEIGHT_STEPS;
    for (size_t i = 0; i < count && step > 0; i++) {
        heights[i] = (float)(low + round(((double)heights[i] - low) / step) * step);
    }
}

strew_status strew_fill_new_posts(strew_loader *loader, const strew_ground *source) {
    strew_heightfield_def *def = &loader->heightfield;
    strew_posts *posts = &def->posts;
    const size_t count = (size_t)posts->columns * posts->rows;
    float *heights = strew_pool_allocate(loader->scratch, count, sizeof *heights);
    if (!heights) {
        return strew_out_of_memory(loader->error);
    }
    for (size_t row = 0, at = 0; row < posts->rows; row++) {
        const double z = def->origin.z + (double)row * posts->step_z;
        for (uint32_t column = 0; column < posts->columns; column++, at++) {
            strew_surface surface;
            const bool found = !(posts->holes && posts->holes[at]) &&
                               strew_surface_at_rim(source, def->origin.x + column * posts->step_x, z, &surface);
            heights[at] = found ? surface.height : NAN;
        }
    }
    round_to_steps(heights, count);
    posts->heights = heights;
    return STREW_OK;
}
