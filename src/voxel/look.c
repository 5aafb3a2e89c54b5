// Follows a ray from the eye through air, fog and water, and shades what it meets. Where it is split or mirrored, the
// parts wait on a short stack. This file and those that it calls have namesakes in bindings/js/src/webgpu/shaders,
// which must give the same picture.
#include "voxel/lighting.h"

// A ray may be bent or mirrored this many times. What is met directly gets more rays to the sky than what is not.
enum { MOST_BOUNCES = 4, DIRECT_SKY_RAYS = 2, INDIRECT_SKY_RAYS = 1 };

// A beam with less than this share of a sample is not traced.
#define LEAST_SHARE 0.015

#define WATER_GLOSS 0.7

typedef struct beam {
    strew_vector origin, direction;
    strew_rgb share; // of its light that reaches the eye
    double gone;     // from the eye to its origin
    uint32_t bounces;
    bool sunk;
    strew_rgb murk; // if it is sunk: the light of endless water
} beam;

typedef struct gaze {
    const strew_eye *eye;
    strew_rgb light;
    beam waiting[MOST_BOUNCES + 1];
    size_t waiting_count;
} gaze;

static void gather(gaze *sight, const beam *ray, strew_rgb light) {
    sight->light = strew_vector_add(sight->light, strew_vector_times(ray->share, light));
}

// Sends a share of a beam on. One that is not worth tracing gets the colour that it would have at a great distance.
static void branch(gaze *sight, beam ray, strew_vector origin, strew_vector direction, double share) {
    ray.origin = origin;
    ray.direction = direction;
    ray.share = strew_vector_scale(ray.share, share);
    if (++ray.bounces <= MOST_BOUNCES && strew_brightness(ray.share) >= LEAST_SHARE) {
        sight->waiting[sight->waiting_count++] = ray;
    } else {
        gather(sight, &ray, ray.sunk ? ray.murk : strew_sky_haze(&sight->eye->view->sky, direction));
    }
}

// The share of light that gets through the fog from a distance.
static double clearness_at(const strew_vista *view, double distance) {
    const double far = strew_ramp(0, (double)view->def->view_distance, distance);
    return 1 - far * far * far * (1.5 - 0.5 * far);
}

// Moves a beam along, gathering what lies between and dimming what lies beyond.
static void travel(gaze *sight, beam *ray, double distance) {
    const strew_vista *view = sight->eye->view;
    const double clear = clearness_at(view, ray->gone + distance) / strew_high(clearness_at(view, ray->gone), 1e-9);
    strew_rgb through = strew_grey(clear);
    strew_rgb between = ray->murk;
    if (ray->sunk) {
        through = strew_vector_times(through, strew_lake_clearness(&view->lake, distance));
    } else if (clear < 1) {
        // The last of the fog lets the clouds through, so that things fade out and leave no outline.
        const double fading = strew_smooth_ramp(0.3, 0, clear);
        between = strew_sky_haze(&view->sky, ray->direction);
        between = fading > 0 ? strew_rgb_blend(between, strew_sky_seen(&view->sky, ray->direction), fading) : between;
    }
    gather(sight, ray, strew_vector_times(between, strew_vector_subtract(strew_grey(1), through)));
    ray->share = strew_vector_times(ray->share, through);
    ray->origin = strew_vector_step(ray->origin, ray->direction, distance);
    ray->gone += distance;
}

// Rounding may put a hit just off its face, so this brings it back, and then a little way out.
static strew_spot spot_on_voxel(const beam *ray, const strew_voxel_hit *hit) {
    const strew_vector normal = {hit->face.x, hit->face.y, hit->face.z};
    const strew_vector centre = {hit->voxel.x + 0.5, hit->voxel.y + 0.5, hit->voxel.z + 0.5};
    const strew_vector half =
        strew_vector_scale(strew_vector_subtract(strew_grey(1), strew_vector_absolute(normal)), 0.5 - STREW_RAY_GAP);
    const strew_extent face = strew_extent_around(strew_vector_step(centre, normal, 0.5 + STREW_RAY_GAP), half);
    return (strew_spot){strew_vector_least(strew_vector_greatest(ray->origin, face.min), face.max), normal,
                        strew_vector_scale(ray->direction, -1), hit->sample.material.gloss / 255.0};
}

static void meet_voxel(gaze *sight, beam ray, const strew_voxel_hit *hit) {
    const strew_eye *eye = sight->eye;
    const strew_rgb color = strew_srgb_decode(&eye->view->srgb, hit->sample.material.color);
    gather(sight, &ray, strew_vector_scale(color, (double)hit->sample.material.glow));
    if (hit->face.x == 0 && hit->face.y == 0 && hit->face.z == 0) {
        return; // no light falls on the inside of a voxel
    }
    const strew_spot spot = spot_on_voxel(&ray, hit);
    strew_lighting lighting = {.matt =
                                   strew_skylight(eye, &spot, hit, ray.bounces ? INDIRECT_SKY_RAYS : DIRECT_SKY_RAYS)};
    strew_add_sunlight(eye, &spot, &lighting);
    strew_add_lamplight(eye, &spot, &lighting);
    const double polish = spot.gloss * spot.gloss;
    const double mirrored = polish * strew_fresnel(0.04 + 0.3 * polish, strew_vector_dot(spot.normal, spot.to_eye));
    gather(sight, &ray, strew_vector_step(lighting.highlight, strew_vector_times(color, lighting.matt), 1 - mirrored));
    if (mirrored > 0) {
        const strew_vector sharp = strew_mirrored(ray.direction, spot.normal);
        const strew_vector blurred =
            strew_spread(sharp, strew_roughness(spot.gloss), strew_eye_draw(eye, STREW_DRAW_GLOSS, 0, 1));
        branch(sight, ray, spot.point, strew_vector_dot(blurred, spot.normal) > 0 ? blurred : sharp, mirrored);
    }
}

// Water is lit from above, and less the deeper it is.
static strew_rgb murk_at(const strew_vista *view, strew_vector point, strew_rgb on_surface) {
    const strew_rgb reaching = strew_lake_clearness(&view->lake, strew_high(view->lake.box.max.y - point.y, 0) / 2);
    return strew_vector_times(view->lake.color, strew_vector_times(on_surface, reaching));
}

static strew_rgb open_daylight(const strew_sky *sky) {
    return strew_vector_step(sky->colors.ambient, sky->colors.sunlight, strew_high(sky->shining.y, 0));
}

// From either side. `face` is the outward normal of the water's box there.
static void meet_water(gaze *sight, beam ray, strew_vector face) {
    const strew_vista *view = sight->eye->view;
    const double side = ray.sunk ? -1 : 1;
    const strew_vector flat = strew_vector_scale(face, side);
    strew_vector normal = face.y > 0 ? strew_vector_scale(strew_lake_normal(&view->lake, ray.origin), side) : flat;

    // At a glancing angle, the ripples that lean away are hidden behind those that do not.
    normal =
        strew_direction_of(strew_rgb_blend(flat, normal, strew_ramp(0, -0.25, strew_vector_dot(ray.direction, flat))));
    beam across = ray;
    across.sunk = !ray.sunk;
    const double share = strew_lake_refract(&across.direction, normal, across.sunk);
    const strew_vector near_side = strew_vector_step(ray.origin, flat, STREW_RAY_GAP);
    if (across.sunk) {
        // Shadows and lamplight show on the surface, but softly: the light in the water has come from all around.
        const strew_spot spot = {near_side, normal, strew_vector_scale(ray.direction, -1), WATER_GLOSS};
        strew_lighting lighting = {.matt = view->sky.colors.ambient};
        if (face.y > 0) {
            strew_add_sunlight(sight->eye, &spot, &lighting);
            strew_add_lamplight(sight->eye, &spot, &lighting);
            gather(sight, &ray, lighting.highlight);
        }
        across.murk =
            murk_at(view, ray.origin, strew_rgb_blend(open_daylight(&view->sky), lighting.matt, face.y > 0 ? 0.6 : 0));
    }
    branch(sight, across, across.sunk ? ray.origin : strew_vector_step(ray.origin, face, STREW_RAY_GAP),
           across.direction, share);
    branch(sight, ray, near_side, strew_mirrored(ray.direction, normal), 1 - share);
}

static void follow(gaze *sight, beam ray) {
    const strew_eye *eye = sight->eye;
    const strew_vista *view = eye->view;
    const double in_view = strew_high((double)view->def->view_distance - ray.gone, 0);
    double to_water = (double)INFINITY;
    strew_vector face = {0, 0, 0};
    if (view->lake.exists) {
        const strew_passage passage = strew_pass_through(&view->lake.box, ray.origin, ray.direction);
        if (ray.sunk || (passage.enter >= 0 && passage.enter < passage.leave)) {
            to_water = ray.sunk ? strew_high(passage.leave, 0) : passage.enter;
            face = ray.sunk ? passage.leave_face : passage.enter_face;
        }
    }

    // A face that is flush with the water's is dry, so a ray in the air goes a little further.
    const double overshoot = ray.sunk ? 0 : STREW_RAY_GAP + to_water * 1e-6;
    strew_voxel_hit hit;
    const bool met = strew_eye_trace(eye, ray.origin, ray.direction, strew_low(to_water + overshoot, in_view), &hit);
    eye->tally->primary_steps += ray.bounces == 0 ? hit.steps : 0;
    const double distance = met ? (double)hit.distance : strew_low(to_water, in_view);
    gather(sight, &ray, strew_halos(eye, ray.origin, ray.direction, distance));
    if (met) {
        travel(sight, &ray, distance);
        meet_voxel(sight, ray, &hit);
    } else if (to_water < in_view) {
        travel(sight, &ray, distance);
        meet_water(sight, ray, face);
    } else {
        gather(sight, &ray, ray.sunk ? ray.murk : strew_backdrop(eye, ray.origin, ray.direction, in_view));
    }
}

strew_rgb strew_eye_look(const strew_eye *eye, strew_vector origin, strew_vector direction) {
    const strew_vista *view = eye->view;
    beam first = {.origin = origin,
                  .direction = direction,
                  .share = strew_grey(1),
                  .sunk = strew_lake_holds(&view->lake, origin)};
    if (first.sunk) {
        first.murk = murk_at(view, origin, open_daylight(&view->sky));
    }
    gaze sight; // its stack is left as it is, since clearing that would cost more than a ray into the sky
    sight.eye = eye;
    sight.light = strew_grey(0);
    sight.waiting_count = 0;
    follow(&sight, first);
    while (sight.waiting_count > 0) {
        follow(&sight, sight.waiting[--sight.waiting_count]);
    }
    return sight.light;
}
