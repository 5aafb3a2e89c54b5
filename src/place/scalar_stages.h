// The stages that look things up for one candidate at a time, and so gain nothing from wide types.
// Those that weigh return how many candidates are still in.
#ifndef STREW_PLACE_SCALAR_STAGES_H
#define STREW_PLACE_SCALAR_STAGES_H

#include "place/sieve.h"

// Writes a distance in metres for each candidate that is still in.
void strew_measure_gauge(const strew_sieve *sieve, strew_block block, const strew_gauge *gauge, float *distances);

// Fills the heading column.
void strew_face(const strew_shape *shape, strew_block block);

size_t strew_weigh_obstacles(const strew_plan *plan, strew_block block, strew_pose_stage *pose);

// For a watched sieve: takes note of what a rule has just done. Returns how many are to count as still in.
size_t strew_watch_rule(strew_sieve *sieve, strew_block block, strew_reason reason, const char *name);

// For a sieve that wants them: adds the block's rejected candidates to the kept ones.
void strew_keep_rejected(strew_sieve *sieve, strew_block block);

#endif
