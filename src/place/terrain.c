// The terrain cell call: the stages, arranged on the stack around a chunk's borrowed arrays.
#include "base/hash.h"
#include "place/chunk.h"

enum {
    MOST_PREPARED_POSTS = 17 * 17, // a sub-cell with more prepares the four under each candidate instead
    X_DIGITS = 22,                 // of a Halton point in its sub-cell
    Z_DIGITS = 14,
    Z_STEPS = 4782969, // 3^Z_DIGITS
    INDEX_BITS = 20,   // a candidate's place is its sub-cell's column and row in the world, and then its index
    CELL_BITS = 22
};

typedef struct sub_cell {
    const strew_kernels *kernels;
    strew_sieve sieve;
    strew_rect rect; // in ticks from the chunk's first post
    uint64_t first_place;
    strew_instances *instances;
} sub_cell;

static int64_t edge_of(double side, uint32_t parts, int64_t index) {
    return strew_ticks_up(index == parts ? side : side * (double)index / parts);
}

// The odd share of a side keeps this clear of rounding, wherever the engine's chunks start.
static uint64_t index_in_world(int64_t corner, double side) {
    return (uint64_t)(int64_t)floor(strew_metres(corner) / side + 0.382) & ((UINT64_C(1) << CELL_BITS) - 1);
}

// Sifts what is sown, and poses as much of it as there is room for. Returns whether there is room for more.
static bool deliver(sub_cell *cell) {
    strew_instances *instances = cell->instances;
    cell->sieve.kept.count = 0;
    cell->kernels->sift(&cell->sieve);
    const size_t room = instances->capacity - instances->count;
    const size_t count = cell->sieve.kept.count < room ? cell->sieve.kept.count : room;
    cell->kernels->pose(cell->sieve.plan, &cell->sieve.kept, 0, count, instances, instances->count);
    instances->count += count;
    return count < room;
}

static strew_run run_from(const sub_cell *cell, size_t index, size_t left) {
    return (strew_run){cell->first_place + index, 1, (int32_t)(left < STREW_LONGEST_RUN ? left : STREW_LONGEST_RUN)};
}

// Each sub-cell starts somewhere of its own in each base's sequence, so that no two look alike. Its ranks are evenly
// spread from a start of their own too, so that density and thinning are met on average even with few in a sub-cell.
static void sow_halton(sub_cell *cell, float rank_step, size_t thinned) {
    const uint64_t start = strew_hash(~cell->sieve.plan->key, cell->first_place);
    const float phase = (float)(strew_hash_unit(strew_mix(start)) * (1.0 - 0x1p-12));
    const strew_rect rect = cell->rect;
    const float almost_all = 1.0F - 0x1p-22F; // so that no product rounds up to the far edge
    strew_halton_run run = {
        .x = {(int32_t)rect.min_x, (float)(rect.max_x - rect.min_x) * almost_all / (1 << X_DIGITS), 0, 1, X_DIGITS},
        .z = {(int32_t)rect.min_z, (float)(rect.max_z - rect.min_z) * almost_all / Z_STEPS, 0,
              strew_ternary_fraction(1, Z_STEPS), Z_DIGITS},
        .rank_step = rank_step,
    };
    for (size_t index = 0; index < thinned; index += STREW_LONGEST_RUN) {
        run.run = run_from(cell, index, thinned - index);
        run.x.first = (uint32_t)(start + index);
        run.z.first = strew_ternary_fraction((start >> 33) + index, Z_STEPS);
        run.first_rank = (float)index + phase;
        cell->kernels->sow_halton(&cell->sieve, &run);
        if (!deliver(cell)) {
            return;
        }
    }
}

// In ticks. A point stays within its own rectangle, rounding and all.
static double jitter_within(double metres, double step) {
    const double most = step / 2 - 1.5;
    return most < 0.0 ? 0.0 : metres * STREW_TICKS_PER_METRE < most ? metres * STREW_TICKS_PER_METRE : most;
}

static void sow_grid(sub_cell *cell, strew_layout layout, double jitter) {
    const strew_rect rect = cell->rect;
    const double step_x = (double)(rect.max_x - rect.min_x) / layout.columns;
    const double step_z = (double)(rect.max_z - rect.min_z) / layout.rows;
    for (size_t row = 0; row < layout.rows; row++) {
        const double z = (double)rect.min_z + ((double)row + 0.5) * step_z;
        for (size_t column = 0; column < layout.columns; column += STREW_LONGEST_RUN) {
            const double x = (double)rect.min_x + ((double)column + 0.5) * step_x;
            const strew_grid_run run = {.run = run_from(cell, row * layout.columns + column, layout.columns - column),
                                        .x = strew_grid_axis_make(x, 0, step_x, jitter_within(jitter, step_x), 0.0),
                                        .z = strew_grid_axis_make(z, 0, 0.0, 0.0, jitter_within(jitter, step_z))};
            if (!strew_sieve_has_room(&cell->sieve, run.run) && !deliver(cell)) {
                return;
            }
            cell->kernels->sow_grid(&cell->sieve, &run);
        }
    }
    (void)deliver(cell);
}

// What one call borrows.
typedef struct job {
    const strew_chunk *chunk;
    const strew_cover *cover;
    const strew_variety *variety;
    const strew_terrain_settings *settings;
    const strew_keep_clear *keep_clear;
} job;

// A plan, with everything that it points to.
typedef struct local_plan {
    strew_plan plan;
    strew_relief relief;
    strew_samples keep_clear, classes;
    strew_field painted;
    strew_word choice[STREW_CHOICE_COLUMNS];
    strew_cover_step steps[STREW_MAX_COVER_RULES];
    float posts[STREW_POST_ROOM(MOST_PREPARED_POSTS)];
} local_plan;

static void make_plan(const job *given, strew_point origin, local_plan *local) {
    const strew_chunk *chunk = given->chunk;
    const strew_variety *variety = given->variety;
    local->relief = strew_relief_borrow(&chunk->posts, origin);
    local->plan.key = strew_name_key(given->settings->seed, variety->name);
    local->plan.relief = &local->relief;
    local->plan.surroundings = NULL;
    local->plan.seeds_bring_surface = false;
    local->plan.seeds_bring_choice = false;
    local->plan.posing = strew_posing_make(&variety->pose, &variety->choice, 1, local->choice);
    strew_rules *rules = &local->plan.rules;
    *rules = strew_rules_make(&variety->habitat, given->settings->seed);
    if (given->keep_clear) {
        local->keep_clear = strew_keep_clear_samples(given->keep_clear, chunk, origin);
        rules->keep_clear = &local->keep_clear;
    }
    if (chunk->classes) {
        local->classes = strew_chunk_samples(chunk, &local->relief, chunk->classes, 1, 0);
        rules->class_map = &local->classes;
    }
    if (rules->cover.layer == STREW_NO_COVER) {
        return;
    }
    strew_cover_work_out(given->cover, given->settings->seed, local->steps);
    rules->cover.steps = local->steps;
    rules->cover.step_count = given->cover->rule_count;
    if (chunk->painted) {
        local->painted = strew_chunk_painted(chunk, &local->relief, given->cover, rules->cover.layer);
        rules->cover.painted = &local->painted;
    }
}

static void scatter(const job *given, int64_t column, int64_t row, strew_instances *instances) {
    const strew_chunk *chunk = given->chunk;
    const strew_point origin = strew_nearest_point(given->settings->origin.x, given->settings->origin.z);
    instances->origin = (strew_xz){strew_metres(origin.x), strew_metres(origin.z)};
    strew_layout layout = {0};
    (void)strew_chunk_lay_out(chunk, given->variety, &layout, NULL);
    const size_t thinned = strew_layout_thinned(layout, given->settings->thin);
    const bool is_halton = given->variety->pattern == STREW_PATTERN_HALTON;
    if (thinned == 0) {
        return;
    }

    const double width = strew_chunk_width(chunk);
    const double depth = strew_chunk_depth(chunk);
    const uint32_t parts = chunk->sub_cells;
    const strew_rect rect = {edge_of(width, parts, column), edge_of(depth, parts, row),
                             edge_of(width, parts, column + 1), edge_of(depth, parts, row + 1)};
    const strew_rect window = {origin.x + rect.min_x, origin.z + rect.min_z, origin.x + rect.max_x,
                               origin.z + rect.max_z};
    local_plan local;
    make_plan(given, origin, &local);
    strew_relief_narrow(&local.relief, window);
    const double post_count = strew_rect_area(local.relief.window);
    if (post_count <= MOST_PREPARED_POSTS && post_count <= 4.0 * (double)thinned) {
        strew_relief_prepare(&local.relief, local.posts);
    }
    if (given->settings->shortcuts &&
        !strew_take_shortcuts(&local.plan.rules, local.steps, &local.relief, window, thinned)) {
        return;
    }

    _Alignas(64) strew_word words[STREW_LONGEST_RUN * STREW_BASIC_COLUMNS] = {{0}};
    const strew_block block = {.words = words, .capacity = STREW_LONGEST_RUN, .origin = origin};
    const uint64_t in_world =
        index_in_world(window.min_z, depth / parts) << CELL_BITS | index_in_world(window.min_x, width / parts);
    sub_cell cell = {
        .kernels = strew_kernels_for(given->settings->isa),
        .sieve = {.plan = &local.plan, .window = window, .thin = given->settings->thin, .sown = block, .kept = block},
        .rect = rect,
        .first_place = in_world << INDEX_BITS,
        .instances = instances,
    };
    if (is_halton) {
        sow_halton(&cell, layout.rank_step, thinned);
    } else {
        sow_grid(&cell, layout, given->variety->jitter);
    }
}

size_t strew_terrain_scatter(const strew_chunk *chunk, const strew_cover *cover, const strew_variety *variety,
                             const strew_terrain_settings *settings, int32_t column, int32_t row,
                             const strew_keep_clear *keep_clear, strew_instances *instances) {
    instances->count = 0;
    if (strew_terrain_check(chunk, cover, variety, settings, keep_clear, NULL) == STREW_OK && column >= 0 && row >= 0 &&
        (uint32_t)column < chunk->sub_cells && (uint32_t)row < chunk->sub_cells) {
        const strew_float_mode host = strew_float_mode_enter();
        scatter(&(job){chunk, cover, variety, settings, keep_clear}, column, row, instances);
        strew_float_mode_leave(host);
    }
    return instances->count;
}
