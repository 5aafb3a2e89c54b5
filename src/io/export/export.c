// An export from start to end: check, open every output, write each, and only then replace the files.
#include <strew/io/export.h>

#include "base/check.h"
#include "io/export/diff.h"
#include "io/export/formats.h"
#include "io/export/scenes.h"
#include "io/export/side_files.h"
#include "io/export/target.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    void (*write)(strew_job *job, strew_sink *sink);
    unsigned walk_count; // over each layer
} formats[STREW_FORMAT_COUNT] = {
    [STREW_FORMAT_CSV] = {"csv", strew_write_csv, 1}, [STREW_FORMAT_GLB] = {"glb", strew_write_glb, 2},
    [STREW_FORMAT_PNG] = {"png", strew_write_map, 2}, [STREW_FORMAT_USDA] = {"usda", strew_write_usd, 1},
    [STREW_FORMAT_PLY] = {"ply", strew_write_ply, 2}, [STREW_FORMAT_TSCN] = {"tscn", strew_write_tscn, 2},
};

const char *strew_format_name(strew_format format) {
    assert((unsigned)format < STREW_FORMAT_COUNT);
    return formats[format].name;
}

const char *strew_change_name(strew_change change) {
    static const char *const names[STREW_CHANGE_COUNT] = {"added", "removed", "moved", "changed", "unchanged"};
    assert((unsigned)change < STREW_CHANGE_COUNT);
    return names[change];
}

strew_export_def strew_export_def_default(void) {
    return (strew_export_def){
        .region = strew_region_default(), .thin = 1, .engine = STREW_ENGINE_NONE, .map_size = 1400};
}

// `*opened` counts the targets that need releasing.
static strew_status write_targets(strew_job *job, strew_target *targets, size_t *opened) {
    const strew_export_def *def = job->def;
    for (size_t i = 0; i < def->output_count; i++) {
        ++*opened;
        STREW_TRY(strew_target_open(&targets[i], def->outputs[i].path, &job->error));
        STREW_TRY(strew_target_check_distinct(targets, i, &job->error));
    }
    for (size_t i = 0; i < def->output_count; i++) {
        strew_sink sink = strew_sink_open(job, targets[i].name, targets[i].descriptor);
        sink.path = targets[i].path;
        formats[def->outputs[i].format].write(job, &sink);
        strew_sink_close(&sink);
        STREW_TRY(job->error.status);
        STREW_TRY(strew_target_close(&targets[i], &job->error));
    }
    job->work_done = INFINITY; // the estimate may have been high
    if (!strew_job_goes_on(job)) {
        return job->error.status;
    }
    STREW_TRY(strew_side_files_commit(job));
    for (size_t i = 0; i < def->output_count; i++) {
        STREW_TRY(strew_target_commit(&targets[i], &job->error));
    }
    return STREW_OK;
}

static void write_outputs(strew_job *job) {
    strew_target *targets = strew_job_needs(job, calloc(job->def->output_count, sizeof *targets));
    size_t opened = 0;
    if (targets) {
        (void)write_targets(job, targets, &opened);
    }
    while (opened > 0) {
        strew_target_release(&targets[--opened]);
    }
    strew_side_files_release(job);
    free(targets);
}

static void count_only(strew_job *job) {
    for (size_t i = 0; i < job->layer_count; i++) {
        strew_walk_count(job, &job->layers[i]);
    }
}

static void compare_only(strew_job *job) {
    for (size_t i = 0; i < job->pair_count; i++) {
        strew_diff_compare(job, &job->pairs[i], NULL, NULL);
    }
}

static strew_status check_def(const strew_export_def *def, strew_error *error) {
    assert(def && def->world && (def->outputs || def->output_count == 0));
    STREW_TRY(strew_check_number("the map's size", def->map_size, STREW_MIN_MAP_SIZE, STREW_MAX_MAP_SIZE, error));
    STREW_TRY(strew_check_number("the engine", def->engine, STREW_ENGINE_NONE, STREW_ENGINE_COUNT - 1, error));
    STREW_TRY(strew_check_number("the ground's X", def->ground_origin.x, -STREW_WORLD_LIMIT, STREW_WORLD_LIMIT, error));
    STREW_TRY(strew_check_number("the ground's Z", def->ground_origin.z, -STREW_WORLD_LIMIT, STREW_WORLD_LIMIT, error));
    for (size_t i = 0; i < def->output_count; i++) {
        STREW_TRY(strew_check_number("the format", def->outputs[i].format, 0, STREW_FORMAT_COUNT - 1, error));
    }
    return STREW_OK;
}

strew_status strew_export_sets(const strew_export_def *def, const strew_job_source *sources, strew_tally *tallies,
                               strew_error *error) {
    STREW_TRY(check_def(def, error));
    unsigned walk_count = def->output_count == 0;
    for (size_t i = 0; i < def->output_count; i++) {
        const strew_format format = def->outputs[i].format;
        walk_count += formats[format].walk_count + (format == STREW_FORMAT_PNG && def->reasons);
    }

    strew_job job;
    if (strew_job_start(&job, def, walk_count) == STREW_OK && sources) {
        strew_job_take_sets(&job, sources, walk_count);
    }
    if (!strew_job_failed(&job)) {
        (def->output_count > 0 ? write_outputs : count_only)(&job);
    }
    if (tallies && !strew_job_failed(&job)) {
        memset(tallies, 0, job.world.layer_count * sizeof *tallies);
        for (size_t i = 0; i < job.layer_count; i++) {
            tallies[job.layers[i].index] = job.layers[i].tally;
        }
    }
    return strew_job_finish(&job, error);
}

strew_status strew_export(const strew_export_def *def, strew_tally *tallies, strew_error *error) {
    return strew_export_sets(def, NULL, tallies, error);
}

strew_status strew_export_diff(const strew_export_def *def, const strew_world *earlier, const bool *earlier_layers,
                               strew_layer_diff *diffs, size_t *count, strew_error *error) {
    assert(earlier && diffs && count);
    STREW_TRY(check_def(def, error));
    for (size_t i = 0; i < def->output_count; i++) {
        if (def->outputs[i].format != STREW_FORMAT_PNG) {
            return strew_fail(error, STREW_INVALID, "a comparison can be written as a map, but not as %s",
                              strew_format_name(def->outputs[i].format));
        }
    }
    strew_export_def earlier_def = *def;
    earlier_def.world = earlier;
    earlier_def.layers = earlier_layers;

    // A map compares twice, and walks the later world once more for its backdrop.
    const unsigned maps = (unsigned)def->output_count, comparisons = maps > 0 ? 2 * maps : 1;
    strew_job job, partner;
    (void)strew_job_start(&job, def, comparisons + maps);
    (void)strew_job_start(&partner, &earlier_def, comparisons);
    job.partner = &partner;
    partner.partner = &job;
    if (strew_job_goes_on(&job)) {
        strew_diff_pair_layers(&job);
    }
    if (!strew_job_failed(&job)) {
        (maps > 0 ? write_outputs : compare_only)(&job);
    }
    for (*count = 0; *count < job.pair_count && !strew_job_failed(&job); ++*count) {
        diffs[*count] = job.pairs[*count].diff;
    }
    strew_job_release(&partner);
    return strew_job_finish(&job, error);
}
