// The box around posed instances.
#include "base/trig_wide.h"
#include "world/world.h"

static wide_vec3 magnitudes(wide_vec3 v) {
    return (wide_vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

// A turned box reaches as far, on each of the world's axes, as its three half edges do together.
static strew_bounds posed_bounds(strew_bounds box, strew_vec3 position, strew_quat rotation, strew_vec3 scale) {
    const wide_quat turn = {rotation.x, rotation.y, rotation.z, rotation.w};
    const wide_vec3 middle = {(box.min.x + box.max.x) / 2 * scale.x, (box.min.y + box.max.y) / 2 * scale.y,
                              (box.min.z + box.max.z) / 2 * scale.z};
    const wide_vec3 centre = wide_sum((wide_vec3){position.x, position.y, position.z}, wide_rotate(turn, middle));
    const wide_vec3 along_x = wide_rotate(turn, (wide_vec3){.x = (box.max.x - box.min.x) / 2 * scale.x});
    const wide_vec3 along_y = wide_rotate(turn, (wide_vec3){.y = (box.max.y - box.min.y) / 2 * scale.y});
    const wide_vec3 along_z = wide_rotate(turn, (wide_vec3){.z = (box.max.z - box.min.z) / 2 * scale.z});
    const wide_vec3 reach = wide_sum(wide_sum(magnitudes(along_x), magnitudes(along_y)), magnitudes(along_z));
    return (strew_bounds){{centre.x - reach.x, centre.y - reach.y, centre.z - reach.z},
                          {centre.x + reach.x, centre.y + reach.y, centre.z + reach.z}};
}

static strew_bounds unite(strew_bounds a, strew_bounds b) {
    return (strew_bounds){{wide_min(a.min.x, b.min.x), wide_min(a.min.y, b.min.y), wide_min(a.min.z, b.min.z)},
                          {wide_max(a.max.x, b.max.x), wide_max(a.max.y, b.max.y), wide_max(a.max.z, b.max.z)}};
}

strew_bounds strew_instances_bounds(const strew_world *world, const strew_instances *instances) {
    const strew_float_mode host = strew_float_mode_enter();
    strew_bounds bounds = {0};
    for (size_t index = 0; index < instances->count; index++) {
        const strew_model *model = strew_world_model(world, instances->models[index]);
        const strew_bounds one = posed_bounds(model ? model->bounds : (strew_bounds){0}, instances->positions[index],
                                              instances->rotations[index], instances->scales[index]);
        bounds = index ? unite(bounds, one) : one;
    }
    strew_float_mode_leave(host);
    return bounds;
}
