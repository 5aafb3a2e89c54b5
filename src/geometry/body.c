#include "geometry/body.h"

static strew_basis basis_of(strew_quat rotation) {
    const strew_vector v = strew_vector_of((strew_vec3){rotation.x, rotation.y, rotation.z});
    const double w = (double)rotation.w;

    // A quaternion of floats is only nearly of unit length.
    const double twice = 2.0 / (strew_vector_square(v) + w * w);
    return (strew_basis){
        {{1.0 - twice * (v.y * v.y + v.z * v.z), twice * (v.x * v.y + w * v.z), twice * (v.x * v.z - w * v.y)},
         {twice * (v.x * v.y - w * v.z), 1.0 - twice * (v.x * v.x + v.z * v.z), twice * (v.y * v.z + w * v.x)},
         {twice * (v.x * v.z + w * v.y), twice * (v.y * v.z - w * v.x), 1.0 - twice * (v.x * v.x + v.y * v.y)}}};
}

strew_body strew_body_of(strew_collider collider, strew_bounds bounds, const strew_instances *instances, size_t index) {
    const strew_vector low = strew_vector_of(bounds.min);
    const strew_vector high = strew_vector_of(bounds.max);
    const strew_vector half_scale = strew_vector_scale(strew_vector_of(instances->scales[index]), 0.5);
    const strew_vector middle = strew_vector_times(strew_vector_add(low, high), half_scale);
    const strew_vector origin = {instances->origin.x, 0.0, instances->origin.z};
    const strew_vector position = strew_vector_add(origin, strew_vector_of(instances->positions[index]));

    strew_body body = {.is_sphere = collider == STREW_COLLIDER_SPHERE,
                       .half = strew_vector_absolute(strew_vector_times(strew_vector_subtract(high, low), half_scale)),
                       .basis = basis_of(instances->rotations[index])};
    body.centre = strew_vector_add(position, strew_out_of_basis(&body.basis, middle));
    if (body.is_sphere) {
        const double other = body.half.y > body.half.z ? body.half.y : body.half.z;
        body.half.x = body.half.x > other ? body.half.x : other;
    }
    return body;
}
