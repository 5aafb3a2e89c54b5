// Turning models toward a shape.
#include "base/trig.h"
#include "place/scalar_stages.h"

void strew_face(const strew_shape *shape, strew_block block) {
    for (size_t at = 0; at < block.count; at++) {
        const strew_xz way =
            strew_is_in(block, at) ? strew_shape_toward(shape, strew_block_point(block, at)) : (strew_xz){0};
        const double length = sqrt(way.x * way.x + way.z * way.z);
        const double turns = length > 0.0 ? strew_acos(way.z / length) / (2 * STREW_PI) : 0.0;
        strew_column(block, STREW_HEADING)[at].real = (float)(way.x < 0.0 ? -turns : turns);
    }
}
