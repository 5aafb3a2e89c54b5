#include "geometry/zone.h"

#include "base/check.h"
#include "base/memory.h"

struct strew_zone {
    strew_allocator allocator;
    const strew_shape *shape;
};

strew_status strew_zone_create(const strew_shape *shape, strew_zone_reach reach, const strew_allocator *allocator,
                               strew_zone **zone, strew_error *error) {
    (void)reach;
    *zone = strew_allocate(allocator, 1, sizeof **zone);
    if (!*zone) {
        return strew_out_of_memory(error);
    }
    **zone = (strew_zone){strew_allocator_or_default(allocator), shape};
    return STREW_OK;
}

void strew_zone_destroy(strew_zone *zone) {
    if (zone) {
        strew_release(&zone->allocator, zone);
    }
}

void strew_zone_measure(const strew_zone *zone, strew_point origin, const int32_t *x, const int32_t *z, size_t count,
                        float *distances) {
    for (size_t index = 0; index < count; index++) {
        distances[index] = (float)strew_shape_distance(zone->shape, strew_metres(origin.x + x[index]),
                                                       strew_metres(origin.z + z[index]));
    }
}
