// Generated terrain, for worlds that have no data of their own.
#ifndef STREW_HILLS_H
#define STREW_HILLS_H

#include "ground.h"

typedef struct strew_hills_def {
    uint32_t columns, rows; // posts, 2 or more each. Default 513
    double step_x, step_z;  // metres between posts. Default 1
    strew_range heights;    // metres: no post lies outside. Default 0 to 100
    float wavelength;       // metres from one hill to the next, 1 or more. Default 250
    uint64_t seed;          // default 0
} strew_hills_def;

STREW_API strew_hills_def strew_hills_def_default(void);

// Writes columns x rows heights. More columns or rows extend the same hills.
STREW_API strew_status strew_hills_generate(const strew_hills_def *def, float *heights, strew_error *error);

#endif
