// Point lights: what they give a spot, their shadows, and their halos.
#include "voxel/lighting.h"

// A spot's strongest lights get a shadow ray each, and the rest share one.
enum { STRONGEST = 3 };

static strew_light_search search_from(const strew_eye *eye, strew_vector origin) {
    const uint32_t key = strew_scramble(strew_scramble(eye->sample, eye->y), eye->x);
    return (strew_light_search){.tree = &eye->view->lights, .origin = origin, .key = key};
}

// What a light would give a spot if nothing were in the way.
typedef struct offer {
    strew_vector to_light;
    double distance;
    strew_rgb light;
    double weight; // its brightness on the spot's surface
} offer;

// An inverse square, eased to nothing at the range and kept finite at the light, for the square of a share of the
// range.
static double fall_off(double squared) {
    return (1 - squared) * (1 - squared) / (squared + 1.0 / 64);
}

static offer offer_of(const strew_light *light, double times, const strew_spot *spot) {
    const strew_vector between = strew_vector_subtract(strew_vector_of(light->position), spot->point);
    const double squared = strew_vector_square(between) / ((double)light->range * (double)light->range);
    if (squared >= 1 || strew_vector_dot(between, spot->normal) <= 0) {
        return (offer){.weight = 0};
    }
    offer made = {strew_direction_of(between), strew_vector_length(between),
                  strew_vector_scale(strew_vector_of(light->color),
                                     times * STREW_FULL_SUN * fall_off(squared) / fall_off(1.0 / 16)),
                  0};
    made.weight = strew_brightness(made.light) * strew_vector_dot(made.to_light, spot->normal);
    return made;
}

// Puts an offer among the strongest, which are in order, and returns the one that is left out.
static offer displace(offer *strongest, offer given) {
    for (size_t place = 0; place < STRONGEST; place++) {
        if (given.weight > strongest[place].weight) {
            const offer weaker = strongest[place];
            strongest[place] = given;
            given = weaker;
        }
    }
    return given;
}

// One draw that makes many choices, so that draws which are evenly spread make choices which are too.
typedef struct chooser {
    double draw;
    double chance; // of the choices so far
    uint32_t key;
} chooser;

// What is left of the draw is used again. Each use magnifies its rounding, so before a shader's float would choose
// otherwise, a new one takes its place.
static bool choose(chooser *by, double chance) {
    const bool chosen = by->draw < chance || chance >= 1;
    const double width = chosen ? chance : 1 - chance;
    by->draw = (chosen ? by->draw : by->draw - chance) / width;
    by->chance *= width;
    if (by->chance < 1.0 / 250) {
        const uint32_t key = strew_scramble(by->key, UINT32_MAX);
        *by = (chooser){strew_fraction_of(key), 1, key};
    }
    return chosen;
}

void strew_add_lamplight(const strew_eye *eye, const strew_spot *spot, strew_lighting *lighting) {
    const strew_vista *view = eye->view;
    if (view->def->light_count == 0) {
        return;
    }
    offer offers[STRONGEST + 1] = {{.weight = 0}};
    offer *stand_in = &offers[STRONGEST];
    strew_rgb rest = {0, 0, 0};
    strew_light_search search = search_from(eye, spot->point);
    chooser by = {strew_eye_draw(eye, STREW_DRAW_LIGHT, 0, 1).u, 1, search.key};
    double times = 1;
    for (const strew_light *light; (light = strew_light_search_next(&search, &times));) {
        const offer left_out = displace(offers, offer_of(light, times, spot));
        if (left_out.weight > 0) {
            // Each stands in for the rest with a chance in proportion to its weight.
            rest = strew_vector_step(rest, left_out.light, strew_vector_dot(left_out.to_light, spot->normal));
            const double chance = stand_in->weight > 0 ? left_out.weight / strew_brightness(rest) : 1;
            *stand_in = choose(&by, chance) ? left_out : *stand_in;
        }
    }
    if (stand_in->weight > 0) {
        stand_in->light = strew_vector_scale(rest, 1 / strew_vector_dot(stand_in->to_light, spot->normal));
    }
    const bool sunk = strew_lake_holds(&view->lake, spot->point);
    for (const offer *given = offers; given <= stand_in; given++) {
        if (given->weight > 0 && !strew_eye_blocked(eye, spot->point, given->to_light, given->distance, true)) {
            const double wet = sunk ? strew_pass_through(&view->lake.box, spot->point, given->to_light).leave : 0;
            const strew_rgb clearness = strew_lake_clearness(&view->lake, strew_low(wet, given->distance));
            strew_lighting_add(lighting, spot, given->to_light, strew_vector_times(given->light, clearness));
        }
    }
}

strew_rgb strew_halos(const strew_eye *eye, strew_vector origin, strew_vector direction, double length) {
    const strew_vista *view = eye->view;
    strew_rgb glow = {0, 0, 0};
    if (view->def->light_count == 0 || view->def->halo == 0 || length == 0) {
        return glow;
    }
    strew_light_search search = search_from(eye, origin);
    search.direction = direction;
    search.length = length;
    double times = 1;
    for (const strew_light *light; (light = strew_light_search_next(&search, &times));) {
        const strew_vector between = strew_vector_subtract(strew_vector_of(light->position), origin);
        const double radius = STREW_HALO_SHARE * (double)light->range;
        const double nearest = strew_vector_dot(between, direction);
        const double squared = strew_vector_square(strew_vector_step(between, direction, -nearest)) / (radius * radius);
        if (squared < 1) {
            // Only the part of the halo that is between the stretch's ends counts.
            const double half = radius * sqrt(0.05 + 0.3 * squared);
            const double share =
                strew_smooth_ramp(-half, half, length - nearest) - strew_smooth_ramp(-half, half, -nearest);
            glow =
                strew_vector_step(glow, strew_vector_of(light->color), times * share * fall_off(squared) / fall_off(0));
        }
    }
    return strew_vector_scale(glow, 2 * (double)view->def->halo);
}
