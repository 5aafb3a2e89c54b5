// Shells: the connected pieces of a mesh that are closed, and so have an inside.
#ifndef STREW_GEOMETRY_SHELLS_H
#define STREW_GEOMETRY_SHELLS_H

#include "geometry/space.h"

#include <strew/mesh.h>

typedef enum strew_closure {
    STREW_OPEN,
    STREW_CLOSED,        // each edge is run as often one way as the other
    STREW_CLOSED_UNWOUND // each edge has an even number of triangles, but they do not agree which side is out
} strew_closure;

// Writes the `strew_closure` of each triangle's piece. Corners in one place are joined, whatever their indices.
strew_status strew_find_shells(const strew_mesh *mesh, uint8_t *closures, const strew_allocator *allocator,
                               strew_error *error);

// 1 or -1, by the way it faces, if a facet is straight above a point; otherwise 0. Of facets that meet above the point,
// just one counts. The sum over a closed shell is 0 only outside it.
int strew_facet_crossing(const strew_facet *facet, strew_vector point);

#endif
