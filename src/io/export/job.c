#include "io/export/job.h"

#include "base/check.h"
#include "base/tally.h"
#include "io/export/scenes.h"
#include "scene/group_name.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

// A cursor is silent until it has a batch, however many candidates it rejects on the way. Tiles of this many keep the
// progress moving, and a cancelled job from running on.
#define TILE_CANDIDATES 1.6e7

// Enough to share among threads, and few enough to stay in the cache.
#define USUAL_CAPACITY 16384

// Points, children and rows have no density, and a surface's is by area on faces that may lie one above another.
static double density_in_plan(const strew_job *job, uint32_t index, uint64_t bound) {
    const double density = strew_world_density(job->def->world, index), area = strew_region_area(job->region);
    const bool is_in_plan = density > 0 && strew_world_layer(job->def->world, index)->pattern != STREW_PATTERN_SURFACE;
    return is_in_plan || area == 0 ? density : (double)bound / area;
}

static strew_status select_layers(strew_job *job, unsigned walk_count) {
    const strew_export_def *def = job->def;
    for (uint32_t index = 0; index < job->world.layer_count; index++) {
        if (def->layers && !def->layers[index]) {
            continue;
        }
        // The limit on candidates is for the whole request, which the walk's tiles would slip under.
        const strew_request request = {.layer = index, .region = def->region, .thin = def->thin};
        uint64_t bound = 0;
        STREW_TRY(strew_request_bound(def->world, &request, &bound, &job->error));

        const strew_layer_def *layer = strew_world_layer(def->world, index);
        const double density = density_in_plan(job, index, bound);
        job->layers[job->layer_count++] =
            (strew_job_layer){.index = index,
                              .def = layer,
                              .node_name = g_strdup_printf(STREW_GROUP_NAME, layer->name, job->world.seed),
                              .density = density};
        job->work += walk_count * density * strew_region_area(job->region);
    }
    return STREW_OK;
}

static void *create_column(strew_job *job, size_t entry_size) {
    return strew_job_needs(job, malloc(STREW_WALK_CAPACITY * entry_size));
}

strew_status strew_job_start(strew_job *job, const strew_export_def *def, unsigned walk_count) {
    *job = (strew_job){.def = def, .world = strew_world_describe(def->world)};
    job->region = strew_region_intersect(def->region, job->world.region);
    job->layers = strew_job_needs(job, calloc(job->world.layer_count + 1, sizeof *job->layers));
    job->columns.positions = create_column(job, sizeof(strew_vec3));
    job->columns.rotations = create_column(job, sizeof(strew_quat));
    job->columns.scales = create_column(job, sizeof(strew_vec3));
    job->columns.models = create_column(job, sizeof(uint32_t));
    job->columns.ids = create_column(job, sizeof(uint64_t));
    job->columns.ranks = create_column(job, sizeof(float));
    job->columns.reasons = create_column(job, sizeof(uint8_t));
    STREW_TRY(job->error.status);
    STREW_TRY(select_layers(job, walk_count));
    return strew_cursor_create(def->world, &job->cursor, &job->error);
}

void strew_job_release(strew_job *job) {
    strew_cursor_destroy(job->cursor);
    free(job->columns.positions);
    free(job->columns.rotations);
    free(job->columns.scales);
    free(job->columns.models);
    free(job->columns.ids);
    free(job->columns.ranks);
    free(job->columns.reasons);
    free(job->route);
    free(job->pairs);
    for (size_t i = 0; i < job->layer_count; i++) {
        g_free(job->layers[i].node_name);
    }
    free(job->layers);
}

strew_status strew_job_finish(strew_job *job, strew_error *error) {
    if (strew_job_failed(job)) {
        (void)strew_fail(error, job->error.status, "%s", job->error.message);
    }
    strew_job_release(job);
    return job->error.status;
}

bool strew_job_goes_on(strew_job *job) {
    const strew_progress *progress = &job->def->progress;
    const strew_job *partner = job->partner ? job->partner : job;
    const double work = job->work + partner->work;
    const double done = work > 0 ? fmin((job->work_done + partner->work_done) / work, 1) : 1;
    if (!strew_job_failed(job) && strew_job_failed(partner)) {
        job->error = partner->error;
    }
    if (!strew_job_failed(job) && progress->report && !progress->report(progress->user, done)) {
        (void)strew_fail(&job->error, STREW_CANCELLED, "cancelled");
    }
    return !strew_job_failed(job);
}

void *strew_job_needs(strew_job *job, void *memory) {
    if (!memory && !strew_job_failed(job)) {
        (void)strew_out_of_memory(&job->error);
    }
    return memory;
}

double strew_tile_side(const strew_job_layer *layer, double candidates) {
    double side = 1;
    while (side < STREW_WORLD_LIMIT && 4 * side * side * layer->density <= candidates) {
        side *= 2;
    }
    return side;
}

strew_walk strew_walk_start(strew_job *job, strew_job_layer *layer, strew_column_set columns) {
    strew_walk walk = {.job = job, .layer = layer, .work_before_tile = job->work_done};
    walk.tile_side = strew_tile_side(layer, TILE_CANDIDATES);
    if (columns == STREW_COLUMNS_ALL) {
        walk.instances = job->columns;
    } else if (columns == STREW_COLUMNS_LAYOUT) {
        walk.instances.positions = job->columns.positions;
        walk.instances.scales = job->columns.scales;
        walk.instances.models = job->columns.models;
    } else if (columns == STREW_COLUMNS_REJECTED) {
        walk.instances.positions = job->columns.positions;
        walk.instances.reasons = job->columns.reasons;
        walk.rejected = true;
    }
    walk.instances.capacity = USUAL_CAPACITY;
    layer->tally = (strew_tally){0};
    return walk;
}

static void finish_tile(strew_walk *walk) {
    const strew_tally part = strew_cursor_tally(walk->job->cursor);
    strew_tally_add(&walk->layer->tally, &part);
    walk->work_before_tile += walk->tile_work;
    walk->job->work_done = walk->work_before_tile;
}

// Tiles come row by row. False past the last.
static bool start_tile(strew_walk *walk) {
    strew_job *job = walk->job;
    if (strew_region_area(job->region) == 0) {
        return false;
    }
    const strew_cell first = strew_cell_at(job->region.min_x, job->region.min_z, walk->tile_side);
    const int64_t columns = (int64_t)ceil(job->region.max_x / walk->tile_side) - first.x;
    const int64_t place = (int64_t)walk->tiles_started++;
    walk->tile = strew_cell_region((strew_cell){first.x + place % columns, first.z + place / columns}, walk->tile_side);
    if (walk->tile.min_z >= job->region.max_z) {
        return false;
    }
    const strew_request request = {.layer = walk->layer->index,
                                   .region = strew_region_intersect(walk->tile, job->region),
                                   .thin = job->def->thin,
                                   .rejected = walk->rejected};
    walk->tile_work = walk->layer->density * strew_region_area(request.region);
    return strew_cursor_start(job->cursor, &request, &job->error) == STREW_OK;
}

bool strew_walk_next(strew_walk *walk) {
    if (walk->layer->source) {
        return strew_walk_next_of_set(walk);
    }
    strew_job *job = walk->job;
    while (strew_job_goes_on(job)) {
        if (walk->tiles_started > 0) {
            if (strew_cursor_next(job->cursor, &walk->instances)) {
                job->work_done = walk->work_before_tile + walk->tile_work * strew_cursor_progress(job->cursor);
                return true;
            }
            finish_tile(walk);
        }
        if (!start_tile(walk)) {
            break;
        }
    }
    return false;
}

void strew_walk_count(strew_job *job, strew_job_layer *layer) {
    for (strew_walk walk = strew_walk_start(job, layer, STREW_COLUMNS_NONE); strew_walk_next(&walk);) {
    }
}
