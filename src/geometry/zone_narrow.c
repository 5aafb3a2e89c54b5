#include "geometry/zone_narrow.h"

static bool passes(const strew_shape *shape, uint32_t part, const strew_zone_sieve *test) {
    if (test->for_areas) {
        return strew_plan_meet(shape->parts[part].box, strew_plan_box(test->centre, test->radius));
    }
    return test->radius >= 0.0 && strew_shape_gap(shape, part, test->centre) <= test->radius * test->radius;
}

uint32_t strew_zone_narrow(const strew_shape *shape, const uint32_t *roots, uint32_t count, strew_zone_sieve test,
                           uint32_t *kept) {
    uint32_t total = 0;
    for (uint32_t index = 0; index < count; index++) {
        kept[total] = roots[index];
        total += passes(shape, roots[index], &test);
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t index = total; index-- > 0;) {
            const strew_part *part = &shape->parts[kept[index]];
            if (test.for_areas ? part->kind != STREW_PART_UNION : !strew_part_has_children(part)) {
                continue;
            }
            const bool left = passes(shape, part->left, &test);
            const bool right = passes(shape, part->right, &test);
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
