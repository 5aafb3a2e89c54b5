// The instances of a comparison that had no partner in their own tile. The partner may be in any other, so they wait
// until the layer's end.
//
// They are dealt by id into many bins, which overflow into a temporary file. Partners share a bin, so only one bin is
// ever in memory whole.
#ifndef STREW_IO_EXPORT_STRAYS_H
#define STREW_IO_EXPORT_STRAYS_H

#include "io/export/job.h"

#define STREW_STRAY_BINS 1024

typedef struct strew_stray {
    uint64_t id;
    double x, z;
    strew_change change; // added or removed, until a partner is found
} strew_stray;

typedef struct strew_strays strew_strays;

// Null if that fails the job, as do all later failures.
strew_strays *strew_strays_create(strew_job *job);
void strew_strays_destroy(strew_strays *strays);

void strew_strays_add(strew_strays *strays, strew_stray stray);

// Empties a bin, and returns how many it held. `*taken` lasts until the next call.
size_t strew_strays_take(strew_strays *strays, size_t bin_index, strew_stray **taken);

#endif
