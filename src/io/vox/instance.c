// A file's placement as a voxel scene's.
#include <strew/io/vox.h>

#include "geometry/vector.h"

static strew_vector widen(strew_int3 axis) {
    return (strew_vector){axis.x, axis.y, axis.z};
}

strew_voxel_placement strew_vox_place(const strew_vox_placement *placement) {
    const strew_vector up = widen(placement->axes[1]), unmirrored = strew_vector_cross(up, widen(placement->axes[2]));
    const strew_int3 at = placement->origin;
    strew_voxel_placement instance = strew_voxel_placement_default();
    instance.position = (strew_vec3){(float)at.x, (float)at.y, (float)at.z};
    instance.rotation = strew_rotation_to(unmirrored, up);
    instance.mirror = strew_vector_dot(unmirrored, widen(placement->axes[0])) < 0;
    instance.has_anchor = true;
    instance.anchor = (strew_vec3){0};
    return instance;
}
