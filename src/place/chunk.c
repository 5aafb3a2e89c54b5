// The terrain calls that place nothing: checks, counts and weights.
#include "place/chunk.h"

#include "base/check.h"
#include "field/cover_wide.h"
#include "ground/ground_wide.h"

strew_variety strew_variety_default(void) {
    return (strew_variety){.name = "",
                           .choice = strew_choice_default(),
                           .pattern = STREW_PATTERN_HALTON,
                           .density = 1.0,
                           .habitat = strew_habitat_default(),
                           .pose = strew_pose_default()};
}

strew_terrain_settings strew_terrain_settings_default(void) {
    return (strew_terrain_settings){.thin = 1.0F, .shortcuts = true};
}

strew_status strew_chunk_check(const strew_chunk *chunk, strew_error *error) {
    STREW_TRY(strew_posts_check(&chunk->posts, error));
    const double width = strew_chunk_width(chunk);
    const double depth = strew_chunk_depth(chunk);
    STREW_TRY(strew_check_number("the chunk's width", width, 0.0, STREW_MAX_CHUNK_SIDE, error));
    STREW_TRY(strew_check_number("the chunk's depth", depth, 0.0, STREW_MAX_CHUNK_SIDE, error));
    const double most = floor((width < depth ? width : depth) / STREW_MIN_STEP);
    return strew_check_number("the number of sub-cells", chunk->sub_cells, 1, most, error);
}

strew_status strew_chunk_check_place(const strew_chunk *chunk, const strew_terrain_settings *settings,
                                     strew_error *error) {
    const double limit = STREW_WORLD_LIMIT;
    STREW_TRY(strew_check_number("the chunk's X", settings->origin.x, -limit, limit - strew_chunk_width(chunk), error));
    return strew_check_number("the chunk's Z", settings->origin.z, -limit, limit - strew_chunk_depth(chunk), error);
}

strew_status strew_chunk_lay_out(const strew_chunk *chunk, const strew_variety *variety, strew_layout *layout,
                                 strew_error *error) {
    STREW_TRY(strew_check_number("the density", variety->density, 0.0, STREW_MAX_DENSITY, error));
    const double width = strew_chunk_width(chunk) / chunk->sub_cells;
    const double depth = strew_chunk_depth(chunk) / chunk->sub_cells;
    double mean = width * depth * variety->density;
    double columns = mean < 1e-9 ? 0.0 : ceil(mean * (1.0 - 1e-12));
    double rows = 1.0;
    if (variety->pattern == STREW_PATTERN_GRID) {
        columns = floor(width * sqrt(variety->density) + 0.5);
        rows = floor(depth * sqrt(variety->density) + 0.5);
        mean = columns * rows;
    } else if (variety->pattern != STREW_PATTERN_HALTON) {
        return strew_fail(error, STREW_INVALID, "a variety's pattern must be halton or grid");
    }
    STREW_TRY(
        strew_check_count("candidates in a sub-cell", (uint64_t)(columns * rows), STREW_MAX_CELL_CANDIDATES, error));
    *layout = (strew_layout){(uint32_t)columns, (uint32_t)rows,
                             columns * rows > 0.0 ? (float)((1.0 + 0x1p-22) / mean) : 1.0F};
    return STREW_OK;
}

static strew_status check_cover(const strew_chunk *chunk, const strew_cover *cover, strew_error *error) {
    STREW_TRY(strew_cover_check(cover, error));
    const uint64_t weights =
        chunk->painted ? (uint64_t)chunk->posts.columns * chunk->posts.rows * cover->layer_count : 0;
    return strew_check_count("painted weights", weights, STREW_MAX_SAMPLES, error);
}

static strew_status check_all(const strew_chunk *chunk, const strew_cover *cover, const strew_variety *variety,
                              const strew_terrain_settings *settings, const strew_keep_clear *keep_clear,
                              strew_error *error) {
    STREW_TRY(strew_chunk_check(chunk, error));
    STREW_TRY(keep_clear ? strew_keep_clear_check(keep_clear, chunk, error) : STREW_OK);
    STREW_TRY(strew_chunk_check_place(chunk, settings, error));
    STREW_TRY(cover ? check_cover(chunk, cover, error) : STREW_OK);
    if (!variety->name) {
        return strew_fail(error, STREW_INVALID, "the variety's name is null");
    }
    strew_layout layout;
    STREW_TRY(strew_chunk_lay_out(chunk, variety, &layout, error));
    STREW_TRY(strew_check_number("the jitter", variety->jitter, 0.0, STREW_MAX_LENGTH, error));
    STREW_TRY(strew_choice_check(&variety->choice, error));
    STREW_TRY(strew_habitat_check(&variety->habitat, cover ? cover->layer_count : 0, error));
    STREW_TRY(strew_pose_check(&variety->pose, error));
    STREW_TRY(strew_check_number("thin", settings->thin, 0.0, 1.0, error));
    return strew_isa_check(settings->isa, error);
}

strew_status strew_terrain_check(const strew_chunk *chunk, const strew_cover *cover, const strew_variety *variety,
                                 const strew_terrain_settings *settings, const strew_keep_clear *keep_clear,
                                 strew_error *error) {
    const strew_float_mode host = strew_float_mode_enter();
    const strew_status status = check_all(chunk, cover, variety, settings, keep_clear, error);
    strew_float_mode_leave(host);
    return status;
}

size_t strew_layout_thinned(strew_layout layout, float thin) {
    const size_t count = (size_t)layout.columns * layout.rows;
    size_t below = (size_t)(thin / layout.rank_step);
    below -= below > 0;
    while (below < count && (float)below * layout.rank_step < thin) {
        below++;
    }
    return below;
}

static strew_layout layout_or_none(const strew_chunk *chunk, const strew_variety *variety) {
    strew_layout layout = {.rank_step = 1.0F};
    if (strew_chunk_check(chunk, NULL) == STREW_OK) {
        (void)strew_chunk_lay_out(chunk, variety, &layout, NULL);
    }
    return layout;
}

size_t strew_terrain_candidate_count(const strew_chunk *chunk, const strew_variety *variety) {
    return strew_terrain_thinned_count(chunk, variety, 1.0F);
}

size_t strew_terrain_thinned_count(const strew_chunk *chunk, const strew_variety *variety, float thin) {
    const strew_float_mode host = strew_float_mode_enter();
    const size_t count = thin >= 0.0F && thin <= 1.0F ? strew_layout_thinned(layout_or_none(chunk, variety), thin) : 0;
    strew_float_mode_leave(host);
    return count;
}

strew_samples strew_chunk_samples(const strew_chunk *chunk, const strew_relief *relief, const uint8_t *bytes,
                                  uint32_t per_post, uint32_t which) {
    return (strew_samples){
        .bytes = bytes + strew_posts_index(&chunk->posts, 0, 0) * per_post + which,
        .next_column = per_post,
        .next_row = (uint32_t)strew_posts_stride(&chunk->posts) * per_post,
        .lattice = relief->lattice,
        .extent = {-STREW_WORLD_TICKS, -STREW_WORLD_TICKS, STREW_WORLD_TICKS + 1, STREW_WORLD_TICKS + 1}};
}

strew_field strew_chunk_painted(const strew_chunk *chunk, const strew_relief *relief, const strew_cover *cover,
                                uint32_t layer) {
    return (strew_field){.samples = strew_chunk_samples(chunk, relief, chunk->painted, cover->layer_count, layer),
                         .range = {0.0F, UINT8_MAX}};
}

static bool find_weights(const strew_chunk *chunk, const strew_cover *cover, const strew_terrain_settings *settings,
                         double x, double z, float *weights) {
    if (strew_chunk_check(chunk, NULL) != STREW_OK || strew_chunk_check_place(chunk, settings, NULL) != STREW_OK ||
        !cover || check_cover(chunk, cover, NULL) != STREW_OK || !strew_in_world(x, z)) {
        return false;
    }
    const strew_point origin = strew_nearest_point(settings->origin.x, settings->origin.z);
    const strew_relief relief = strew_relief_borrow(&chunk->posts, origin);
    const wide_point point = wide_point_at(strew_nearest_point(x, z));
    const strew_rect extent = {origin.x, origin.z, origin.x + relief.lattice.x.high + 1,
                               origin.z + relief.lattice.z.high + 1};
    const wide_surface surface = wide_surface_at(&relief, point);
    if (!wide_inside(extent, point) || !wide_is_number(surface.normal_x)) {
        return false;
    }
    strew_cover_step steps[STREW_MAX_COVER_RULES];
    strew_cover_work_out(cover, settings->seed, steps);
    for (uint32_t layer = 0; layer < cover->layer_count; layer++) {
        const strew_field painted =
            chunk->painted ? strew_chunk_painted(chunk, &relief, cover, layer) : (strew_field){0};
        const strew_cover_plan plan = {layer, strew_unpainted_weight(layer), chunk->painted ? &painted : NULL, steps,
                                       cover->rule_count};
        weights[layer] =
            wide_cover(&plan, settings->seed, point, surface.height, wide_normal_y(surface.normal_x, surface.normal_z));
    }
    return true;
}

bool strew_terrain_weights(const strew_chunk *chunk, const strew_cover *cover, const strew_terrain_settings *settings,
                           double x, double z, float *weights) {
    const strew_float_mode host = strew_float_mode_enter();
    const bool found = find_weights(chunk, cover, settings, x, z, weights);
    strew_float_mode_leave(host);
    return found;
}
