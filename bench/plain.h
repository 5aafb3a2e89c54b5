// The plain C loop: what a careful programmer would write in place of strew. It goes cell by cell and one candidate
// at a time, with PCG32 and libm, and writes the same columns. Its posts' normals are made beforehand, as strew's are.
#ifndef STREW_BENCH_PLAIN_H
#define STREW_BENCH_PLAIN_H

#include "measure.h"

typedef struct plain_post {
    float height, normal_x, normal_z;
} plain_post;

typedef struct plain_scatter {
    strew_ground_info ground;
    plain_post *posts;
    const strew_layer_def *layer; // its density, hard bands and uniform scale. It is aligned, with any yaw
    strew_instances batch;
} plain_scatter;

plain_scatter plain_prepare(const strew_ground *ground, const strew_layer_def *layer, strew_instances batch);

// A job, for a `plain_scatter`.
size_t plain_run(void *context);

#endif
