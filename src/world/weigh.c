// Weighing a raster of points: a candidate is sown at each, and the sieve leaves every one in place with its weight.
#include "base/check.h"
#include "base/memory.h"
#include "world/tiles.h"
#include "world/workspace.h"

#include <strew/explain.h>

// Its keep draw is the least that there is, so no rule takes it out while it has any weight to speak of.
#define HARDY_ID UINT64_C(0x0332fb7e00000000)

enum {
    AT_ONCE = 256, // fewer than fill the sown block, which would then be sifted unseen
    MOST_BETWEEN_POINTS = 256
};

typedef struct raster {
    strew_region region;
    uint32_t columns, rows;
    float *weights;
} raster;

typedef struct weigher {
    raster to;
    strew_workspace workspace;
    size_t targets[AT_ONCE]; // of those that are sown
} weigher;

// In ticks. One beyond the world is brought to just outside it.
static int64_t middle_of(double min, double max, uint32_t count, uint32_t index) {
    const double metres = min + (max - min) * (index + 0.5) / count;
    const double limit = STREW_WORLD_LIMIT + 1.0;
    return strew_nearest_point(strew_within(metres, -limit, limit), 0.0).x;
}

static strew_point point_of(const raster *to, uint32_t column, uint32_t row) {
    return (strew_point){middle_of(to->region.min_x, to->region.max_x, to->columns, column),
                         middle_of(to->region.min_z, to->region.max_z, to->rows, row)};
}

static void flush(weigher *work) {
    strew_sieve *sieve = &work->workspace.sieve;
    const size_t count = sieve->sown.count;
    work->workspace.world->kernels->sift(sieve);
    for (size_t at = 0; at < count; at++) {
        work->to.weights[work->targets[at]] = strew_column(sieve->sown, STREW_WEIGHT)[at].real;
    }
}

// `part` is of columns and rows, whose points fit in a tile.
static void weigh_part(weigher *work, strew_rect part) {
    const strew_world *world = work->workspace.world;
    strew_sieve *sieve = &work->workspace.sieve;
    const strew_rect first = strew_rect_at(point_of(&work->to, (uint32_t)part.min_x, (uint32_t)part.min_z));
    const strew_rect last = strew_rect_at(point_of(&work->to, (uint32_t)part.max_x - 1, (uint32_t)part.max_z - 1));
    const strew_rect window =
        strew_rect_intersect(strew_rect_join(first, last), strew_rect_of(world->info.ground->info.region));
    if (strew_rect_is_empty(window)) {
        return;
    }
    strew_workspace_enter(&work->workspace, window, (strew_point){window.min_x, window.min_z});
    for (uint32_t row = (uint32_t)part.min_z; row < part.max_z; row++) {
        for (uint32_t column = (uint32_t)part.min_x; column < part.max_x; column++) {
            work->targets[sieve->sown.count] = (size_t)row * work->to.columns + column;
            strew_sow_seed(
                world->kernels, sieve,
                &(strew_seed){.at = point_of(&work->to, column, row), .id = HARDY_ID, .rejected = STREW_REASON_COUNT});
            if (sieve->sown.count == AT_ONCE) {
                flush(work);
            }
        }
    }
    flush(work);
}

// How many of the points along one axis fit in so many ticks.
static int64_t points_within(double length, uint32_t count, int64_t side) {
    const double steps = strew_metres(side - 2) / (length / count);
    return steps < count ? (int64_t)steps + 1 : count;
}

// The side of the squares whose points are weighed together. The layers that this one depends on are sifted over the
// whole of each, so where the points are far apart it is quicker to take them one by one.
static int64_t side_for(const strew_world *world, const strew_layer *layer, const raster *to) {
    const double area_of_one =
        (to->region.max_x - to->region.min_x) / to->columns * (to->region.max_z - to->region.min_z) / to->rows;
    for (size_t need = 0; need + 1 < layer->need_count; need++) {
        if (strew_needed_layer(world, layer, need)->pattern.density * area_of_one > MOST_BETWEEN_POINTS) {
            return 2;
        }
    }
    return layer->need_count > 1 ? layer->tile_sides[false] : STREW_LARGEST_TILE;
}

static strew_status weigh_all(const strew_world *world, const strew_layer *layer, raster to, strew_error *error) {
    const int64_t side = side_for(world, layer, &to);
    weigher work = {.to = to};
    void *memory = strew_workspace_allocate(world, layer, layer->tile_sides[false], &work.workspace);
    if (!memory) {
        return strew_out_of_memory(error);
    }
    strew_surroundings around = layer->surroundings;
    around.minds_ledges = false;
    around.obstacles = NULL;
    around.face = NULL;
    strew_plan plan = layer->plan;
    plan.surroundings = &around;
    plan.seeds_bring_surface = false;
    work.workspace.sieve.plan = &plan;
    work.workspace.sieve.only_marks = work.workspace.sieve.wants_rejected = true;

    memset(to.weights, 0, (size_t)to.columns * to.rows * sizeof *to.weights);
    const int64_t across = points_within(to.region.max_x - to.region.min_x, to.columns, side);
    const int64_t down = points_within(to.region.max_z - to.region.min_z, to.rows, side);
    for (int64_t row = 0; row < to.rows; row += down) {
        for (int64_t column = 0; column < to.columns; column += across) {
            weigh_part(&work, (strew_rect){column, row, strew_lesser(column + across, to.columns),
                                           strew_lesser(row + down, to.rows)});
        }
    }
    strew_release(&world->allocator, memory);
    return STREW_OK;
}

static strew_status weigh(const strew_world *world, uint32_t layer, raster to, strew_error *error) {
    STREW_TRY(strew_layer_index_check(world, layer, error));
    STREW_TRY(strew_region_check("the region", to.region, error));
    if (!((to.region.max_x - to.region.min_x) + (to.region.max_z - to.region.min_z) <= (double)FLT_MAX)) {
        return strew_fail(error, STREW_INVALID, "the region to weigh must be finite");
    }
    STREW_TRY(strew_check_count("points to weigh", (uint64_t)to.columns * to.rows, STREW_MAX_SAMPLES, error));
    return to.columns && to.rows ? weigh_all(world, strew_layer_at(world, layer), to, error) : STREW_OK;
}

strew_status strew_world_weigh(const strew_world *world, uint32_t layer, strew_region region, uint32_t columns,
                               uint32_t rows, float *weights, strew_error *error) {
    const strew_float_mode host = strew_float_mode_enter();
    const strew_status status = weigh(world, layer, (raster){region, columns, rows, weights}, error);
    strew_float_mode_leave(host);
    return status;
}
