#include "io/export/tiles_survey.h"

#include "base/tally.h"
#include "io/export/job.h"

#include <glib.h>
#include <math.h>

// Threads take a batch's bounds in this many slices.
#define SLICE_COUNT 16

// Bounds are widened to a multiple of one over this, in metres, which is short and exact in decimal.
#define BOUNDS_STEPS 64.0

typedef struct box {
    double min[3], max[3];
} box;

typedef struct slicing {
    const strew_world *world;
    const strew_instances *batch;
    box boxes[SLICE_COUNT]; // each slice's, over all batches so far
} slicing;

static const box no_box = {{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};

static void widen(box *whole, box part) {
    for (size_t axis = 0; axis < 3; axis++) {
        whole->min[axis] = fmin(whole->min[axis], floor(part.min[axis] * BOUNDS_STEPS) / BOUNDS_STEPS);
        whole->max[axis] = fmax(whole->max[axis], ceil(part.max[axis] * BOUNDS_STEPS) / BOUNDS_STEPS);
    }
}

static void bound_slice(void *context, size_t slice) {
    slicing *slices = context;
    const strew_instances *batch = slices->batch;
    const size_t first = batch->count * slice / SLICE_COUNT;
    const strew_instances part = {.positions = batch->positions + first,
                                  .rotations = batch->rotations + first,
                                  .scales = batch->scales + first,
                                  .models = batch->models + first,
                                  .count = batch->count * (slice + 1) / SLICE_COUNT - first};
    if (part.count > 0) {
        const strew_bounds near = strew_instances_bounds(slices->world, &part);
        const double x = batch->origin.x, z = batch->origin.z;
        widen(&slices->boxes[slice], (box){{x + (double)near.min.x, (double)near.min.y, z + (double)near.min.z},
                                           {x + (double)near.max.x, (double)near.max.y, z + (double)near.max.z}});
    }
}

// Adding zero keeps "-0.0" out of the manifest.
static json_t *bounds_json(const slicing *slices) {
    box whole = no_box;
    for (size_t slice = 0; slice < SLICE_COUNT; slice++) {
        widen(&whole, slices->boxes[slice]);
    }
    return json_pack("{s[fff] s[fff]}", "min", whole.min[0] + 0, whole.min[1] + 0, whole.min[2] + 0, "max",
                     whole.max[0] + 0, whole.max[1] + 0, whole.max[2] + 0);
}

static json_t *survey_layers(strew_job *job, strew_tally *tallies) {
    slicing slices = {.world = job->def->world};
    for (size_t slice = 0; slice < SLICE_COUNT; slice++) {
        slices.boxes[slice] = no_box;
    }
    json_t *counts = strew_job_needs(job, json_object());
    uint64_t total = 0;
    for (strew_job_layer *layer = job->layers; layer < job->layers + job->layer_count; layer++) {
        for (strew_walk walk = strew_walk_start(job, layer, STREW_COLUMNS_ALL); strew_walk_next(&walk);) {
            slices.batch = &walk.instances;
            strew_tasks_run(&job->world.tasks, SLICE_COUNT, bound_slice, &slices);
        }
        g_autofree char *name = g_utf8_make_valid(layer->def->name, -1);
        if (layer->tally.placed > 0 &&
            json_object_set_new(counts, name, json_integer((json_int_t)layer->tally.placed))) {
            (void)strew_job_needs(job, NULL);
        }
        if (tallies) {
            strew_tally_add(&tallies[layer->index], &layer->tally);
        }
        total += layer->tally.placed;
    }
    return json_pack("{sI so so}", "instances", (json_int_t)total, "layers", counts, "bounds",
                     total > 0 ? bounds_json(&slices) : json_null());
}

strew_status strew_survey_tile(const strew_export_def *def, json_t **survey, strew_tally *tallies, strew_error *error) {
    strew_job job;
    if (strew_job_start(&job, def, 1) == STREW_OK) {
        *survey = strew_job_needs(&job, survey_layers(&job, tallies));
    }
    return strew_job_finish(&job, error);
}
