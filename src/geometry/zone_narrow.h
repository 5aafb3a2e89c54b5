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

static inline bool strew_zone_passes(const strew_shape *shape, uint32_t part, const strew_zone_sieve *test) {
    if (test->for_areas) {
        return strew_plan_meet(shape->parts[part].box, strew_plan_box(test->centre, test->radius));
    }
    return test->radius >= 0.0 && strew_shape_gap(shape, part, test->centre) <= test->radius * test->radius;
}

// Keeps the roots that pass, and puts children in place of their parents while there is room. Returns how many.
static inline uint32_t strew_zone_narrow(const strew_shape *shape, const uint32_t *roots, uint32_t count,
                                         strew_zone_sieve test, uint32_t *kept) {
    uint32_t total = 0;
    for (uint32_t index = 0; index < count; index++) {
        kept[total] = roots[index];
        total += strew_zone_passes(shape, roots[index], &test);
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t index = total; index-- > 0;) {
            const strew_part *part = &shape->parts[kept[index]];
            if (test.for_areas ? part->kind != STREW_PART_UNION : !strew_part_has_children(part)) {
                continue;
            }
            const bool left = strew_zone_passes(shape, part->left, &test);
            const bool right = strew_zone_passes(shape, part->right, &test);
            if (left && right) {
                if (total == STREW_MOST_ROOTS) {
                    continue;
                }
                kept[total++] = part->right;
            }
            kept[index] = left ? part->left : right ? part->right : kept[--total];
            changed = true;
        }
    }
    return total;
}

#endif
