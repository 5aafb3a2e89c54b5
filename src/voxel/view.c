// A sample's random draws, and its rays.
#include "voxel/view.h"

#include "base/trig.h"

// The rays are a golden lattice, which each pixel shifts. The shifts are a lattice too, by the plastic number, so
// neighbouring pixels err in opposite ways and the noise is too fine to see.
strew_draw_pair strew_eye_draw(const strew_eye *eye, strew_draw_use use, uint32_t ray, uint32_t count) {
    const uint32_t key = strew_scramble(STREW_GOLDEN_STEP, (uint32_t)use);
    const uint32_t number = eye->sample * count + ray;
    const uint32_t shift_u = key + eye->x * STREW_PLASTIC_STEP_X + eye->y * STREW_PLASTIC_STEP_Y;
    const uint32_t shift_v = strew_scramble(key, eye->y << 16 | eye->x);
    return (strew_draw_pair){(number + strew_fraction_of(shift_u)) / (eye->view->def->samples * count),
                             strew_fraction_of(shift_v + number * STREW_GOLDEN_STEP)};
}

strew_vector strew_spread(strew_vector direction, double radius, strew_draw_pair draw) {
    const strew_vector aside = fabs(direction.y) < 0.9 ? (strew_vector){0, 1, 0} : (strew_vector){1, 0, 0};
    const strew_vector first = strew_direction_of(strew_vector_cross(direction, aside));
    const strew_basis basis = {{first, strew_vector_cross(direction, first), direction}};
    const strew_turn turn = strew_turn_of(360 * draw.v);
    const double out = radius * sqrt(draw.u);
    return strew_out_of_basis(&basis, (strew_vector){out * turn.cosine, out * turn.sine, sqrt(1 - out * out)});
}

static strew_voxel_ray ray_of(strew_vector origin, strew_vector direction, double reach) {
    return (strew_voxel_ray){strew_vector_round(origin), strew_vector_round(direction), (float)reach};
}

bool strew_eye_trace(const strew_eye *eye, strew_vector origin, strew_vector direction, double reach,
                     strew_voxel_hit *hit) {
    const strew_voxel_ray ray = ray_of(origin, direction, reach);
    const bool met = strew_scene_trace(eye->view->scene, &ray, hit);
    eye->tally->rays++;
    eye->tally->steps += hit->steps;
    return met;
}

bool strew_eye_blocked(const strew_eye *eye, strew_vector origin, strew_vector direction, double reach,
                       bool passes_glow) {
    const strew_voxel_ray ray = ray_of(origin, direction, reach);
    uint32_t steps = 0;
    const bool blocked = strew_scene_blocks(eye->view->scene, &ray, passes_glow, &steps);
    eye->tally->rays++;
    eye->tally->steps += steps;
    return blocked;
}
