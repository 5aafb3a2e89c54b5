// Comparing a job's world with the earlier one of its partner: layers by name, and instances by id.
#ifndef STREW_IO_EXPORT_DIFF_H
#define STREW_IO_EXPORT_DIFF_H

#include "io/export/job.h"

typedef struct strew_layer_pair {
    strew_job_layer *before, *after; // either may be null
    strew_layer_diff diff;           // from the latest comparison
} strew_layer_pair;

// Fills the job's pairs: its own layers in their order, and then those that only the earlier world has.
void strew_diff_pair_layers(strew_job *job);

typedef struct strew_difference {
    strew_change change;
    double x, z;           // where it is, or was if it is removed
    double from_x, from_z; // where it was, if it moved
} strew_difference;

typedef void strew_difference_visitor(void *context, const strew_difference *difference);

// Walks both layers once, and counts. `visit` may be null; it is not called for what is unchanged.
void strew_diff_compare(strew_job *job, strew_layer_pair *pair, strew_difference_visitor *visit, void *context);

#endif
