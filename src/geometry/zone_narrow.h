// Narrowing a cell's shortlist of a shape's parts to those that matter in one of its children.
#ifndef STREW_GEOMETRY_ZONE_NARROW_H
#define STREW_GEOMETRY_ZONE_NARROW_H

#include "geometry/shape.h"

// In each of a shortlist's three parts.
enum { STREW_MOST_ROOTS = 8 };

// What a part must do to stay on a list: have an edge within `radius` of the centre, or for areas, a box that comes
// within it along both axes.
typedef struct strew_zone_sieve {
    strew_xz centre;
    double radius;
    bool for_areas;
} strew_zone_sieve;

// Keeps the roots that pass, and puts children in place of their parents while there is room. Returns how many.
uint32_t strew_zone_narrow(const strew_shape *shape, const uint32_t *roots, uint32_t count, strew_zone_sieve test,
                           uint32_t *kept);

#endif
