// One export in progress: what it selects, how far it has come, and the walk over instances that every format takes.
#ifndef STREW_IO_EXPORT_JOB_H
#define STREW_IO_EXPORT_JOB_H

#include <strew/instance_set.h>
#include <strew/io/export.h>

// The most instances in one batch of a walk.
#define STREW_WALK_CAPACITY 131072

// An instance set, as one of the models of a layer.
typedef struct strew_job_set {
    const strew_instance_set *set;
    const uint64_t *ids; // null where each instance's index stands in
    uint32_t model;
} strew_job_set;

// What a layer stands in for, if the export is of scenes: a lone set, or a group.
typedef struct strew_job_source {
    const char *node_name;
    strew_job_set *sets;
    size_t set_count;
} strew_job_source;

typedef struct strew_job_layer {
    uint32_t index; // in the world
    const strew_layer_def *def;
    char *node_name;   // in the formats that have a hierarchy
    double density;    // per square metre in plan, before the rules thin it
    strew_tally tally; // from the latest walk

    const strew_job_source *source; // null unless the export is of scenes
    bool is_tinted;                 // its walks have `tints`
} strew_job_layer;

// The first failure stays in `error` and makes walks and writes do nothing, so that a format need not check each one.
typedef struct strew_job {
    const strew_export_def *def;
    strew_world_info world;
    strew_region region; // the definition's, cut to the world
    strew_job_layer *layers;
    size_t layer_count;
    strew_cursor *cursor;
    struct strew_set_route *route; // takes the cursor's place for a layer that has a source
    strew_instances columns;       // lent to one walk at a time
    double work, work_done;        // in candidates
    strew_error error;
    struct strew_side_file *side_files; // a list of those that wait for their outputs

    // A comparison has a job for each world. They share their progress and their failure; the later one has the pairs.
    struct strew_job *partner;
    struct strew_layer_pair *pairs;
    size_t pair_count;
} strew_job;

// Checks every request that the job will make. `walk_count` is how often it will walk each layer.
strew_status strew_job_start(strew_job *job, const strew_export_def *def, unsigned walk_count);
void strew_job_release(strew_job *job);

// Releases it, and passes on its failure, if any.
strew_status strew_job_finish(strew_job *job, strew_error *error);

static inline bool strew_job_failed(const strew_job *job) {
    return job->error.status != STREW_OK;
}

// The groups of a hierarchy are the layers, then the ground, then the water.
static inline const char *strew_job_group_name(const strew_job *job, size_t group) {
    return group < job->layer_count ? job->layers[group].node_name : group == job->layer_count ? "ground" : "water";
}

// Reports progress. False once the job has failed or been cancelled.
bool strew_job_goes_on(strew_job *job);

// Returns `memory`, and fails the job if that is null.
void *strew_job_needs(strew_job *job, void *memory);

static inline double strew_region_area(strew_region region) {
    const bool has_area = region.max_x > region.min_x && region.max_z > region.min_z;
    return has_area ? (region.max_x - region.min_x) * (region.max_z - region.min_z) : 0;
}

typedef enum strew_column_set {
    STREW_COLUMNS_NONE,
    STREW_COLUMNS_LAYOUT, // positions, scales and models
    STREW_COLUMNS_ALL,
    STREW_COLUMNS_REJECTED // the positions and reasons of the candidates that were not placed
} strew_column_set;

// A layer's instances, one square tile after another. No batch holds instances of two tiles.
//
//     for (strew_walk walk = strew_walk_start(job, layer, STREW_COLUMNS_ALL); strew_walk_next(&walk);) { ... }
typedef struct strew_walk {
    strew_instances instances; // the batch in hand. Its capacity may be changed before the first
    double tile_side;          // metres. Likewise
    strew_region tile;         // the batch's, not cut to the job's region
    const float *tints;        // linear RGBA for each of the batch, which multiplies its model's colours. Null for none

    strew_job *job;
    strew_job_layer *layer;
    bool rejected;
    uint64_t tiles_started;
    size_t sets_started; // of its source
    double work_before_tile, tile_work;
} strew_walk;

strew_walk strew_walk_start(strew_job *job, strew_job_layer *layer, strew_column_set columns);

// False at the end of the layer, and once the job has failed.
bool strew_walk_next(strew_walk *walk);

// A whole walk, only for the layer's tally.
void strew_walk_count(strew_job *job, strew_job_layer *layer);

// The longest side, a power of two from 1 m, of a tile that holds no more than so many of the layer's candidates.
double strew_tile_side(const strew_job_layer *layer, double candidates);

#endif
