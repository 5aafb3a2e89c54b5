// The ground under a job's region as meshes, in pieces that a renderer can cull, and then the water.
#ifndef STREW_IO_EXPORT_GROUND_PIECES_H
#define STREW_IO_EXPORT_GROUND_PIECES_H

#include "io/export/job.h"

typedef struct strew_ground_piece {
    const strew_mesh *mesh; // has triangles, but its bounds may not be set. It lasts only for the visit
    strew_xz origin;        // metres: where the mesh's origin is in the world
    bool is_water;
} strew_ground_piece;

// Returns whether to go on.
typedef bool strew_ground_visitor(void *context, const strew_ground_piece *piece);

// All pieces of the ground have the same materials. The water is one piece.
void strew_visit_ground(strew_job *job, strew_ground_visitor *visit, void *context);

#endif
