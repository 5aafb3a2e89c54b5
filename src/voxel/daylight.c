// Sunlight with its shadows, and skylight with its occlusion.
#include "voxel/lighting.h"

// In radians: four times the real sun's, for shadows that soften within the height of a tree.
#define SUN_RADIUS 0.018

void strew_lighting_add(strew_lighting *lighting, const strew_spot *spot, strew_vector to_light, strew_rgb light) {
    const double facing = strew_high(strew_vector_dot(spot->normal, to_light), 0);
    lighting->matt = strew_vector_step(lighting->matt, light, facing);
    if (spot->gloss > 0) {
        // The distribution of Trowbridge and Reitz, never narrower than the sun.
        const strew_vector halfway = strew_direction_of(strew_vector_add(to_light, spot->to_eye));
        const double cosine = strew_vector_dot(halfway, spot->normal);
        const double width = strew_roughness(spot->gloss) + SUN_RADIUS;
        const double spread = width / (1 + cosine * cosine * (width * width - 1));
        const double mirrored = spot->gloss * strew_fresnel(0.08, strew_vector_dot(halfway, to_light));
        lighting->highlight = strew_vector_step(lighting->highlight, light, 0.25 * spread * spread * mirrored * facing);
    }
}

// Under water, the shadow ray goes up to the surface the way the light was bent, and on from there.
void strew_add_sunlight(const strew_eye *eye, const strew_spot *spot, strew_lighting *lighting) {
    const strew_vista *view = eye->view;
    const bool sunk = strew_lake_holds(&view->lake, spot->point);
    strew_rgb light = view->sky.colors.sunlight;
    strew_vector to_light = view->sky.shining;
    if (sunk) {
        strew_vector down = strew_vector_scale(to_light, -1);
        const double share = strew_lake_refract(&down, (strew_vector){0, 1, 0}, true);
        light = strew_vector_scale(light, to_light.y > 0 ? share * to_light.y / -down.y : 0);
        to_light = strew_vector_scale(down, -1);
    }
    if (strew_vector_dot(spot->normal, to_light) <= 0 || strew_brightness(light) <= 0) {
        return;
    }
    strew_vector from = spot->point;
    if (sunk) {
        const double distance = (view->lake.box.max.y - from.y) / to_light.y;
        if (strew_eye_blocked(eye, from, to_light, distance, false)) {
            return;
        }
        from = strew_vector_step(from, to_light, distance);
        light = strew_vector_scale(strew_vector_times(light, strew_lake_clearness(&view->lake, distance)),
                                   strew_lake_caustic(&view->lake, from, distance));
    }
    const strew_vector to_disc = strew_spread(view->sky.shining, SUN_RADIUS, strew_eye_draw(eye, STREW_DRAW_SUN, 0, 1));
    if (!strew_eye_blocked(eye, from, to_disc, (double)view->def->view_distance, false)) {
        strew_lighting_add(lighting, spot, to_light, light);
    }
}

// The shadow lies on the plane of the scene's bottom, so that a diorama seems to stand on something.
strew_rgb strew_backdrop(const strew_eye *eye, strew_vector origin, strew_vector direction, double reach) {
    const strew_sky *sky = &eye->view->sky;
    const strew_rgb color = strew_sky_seen(sky, direction);
    if (direction.y >= 0 || origin.y <= 0) {
        return color;
    }
    const double distance = origin.y / -direction.y;
    const double direct = strew_brightness(sky->colors.sunlight) * strew_high(sky->shining.y, 0);
    const double darkness = 0.6 * direct / (direct + strew_brightness(sky->colors.ambient)) *
                            strew_smooth_ramp(1, 0.3, distance / reach) * strew_smooth_ramp(0.02, 0.2, -direction.y);
    strew_lighting lighting = {.matt = {0, 0, 0}};
    if (darkness > 0) {
        const strew_spot spot = {.point = {origin.x + direction.x * distance, 0, origin.z + direction.z * distance},
                                 .normal = {0, 1, 0}};
        strew_add_sunlight(eye, &spot, &lighting);
    }
    return strew_vector_scale(color, strew_brightness(lighting.matt) > 0 ? 1 : 1 - darkness);
}

static strew_int3 moved(strew_int3 voxel, strew_int3 step, int32_t times) {
    return (strew_int3){voxel.x + step.x * times, voxel.y + step.y * times, voxel.z + step.z * times};
}

// How far across its voxel a point is, along an axis.
static double share_along(strew_vector point, strew_int3 voxel, strew_int3 axis) {
    return (point.x - voxel.x) * axis.x + (point.y - voxel.y) * axis.y + (point.z - voxel.z) * axis.z;
}

// Each corner of a face is open as far as the three voxels that touch it in the layer in front are empty.
static double corner_openness(const strew_voxel_scene *scene, strew_vector point, const strew_voxel_hit *hit) {
    const strew_int3 front = moved(hit->voxel, hit->face, 1);
    const strew_int3 across = {hit->face.x == 0, hit->face.x != 0, 0};
    const strew_int3 along = {0, hit->face.z != 0, hit->face.z == 0};
    bool filled[3][3] = {{false}};
    for (int32_t place = 0; place < 9; place++) {
        const strew_int3 voxel = moved(moved(front, across, place % 3 - 1), along, place / 3 - 1);
        filled[place % 3][place / 3] = place != 4 && strew_scene_at(scene, voxel, NULL);
    }
    const double u = share_along(point, hit->voxel, across);
    const double v = share_along(point, hit->voxel, along);
    double closed = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int column = corner % 2 * 2;
        const int row = corner / 2 * 2;
        const int sides = filled[column][1] + filled[1][row];
        closed += (sides + (sides == 2 || filled[column][row])) * (column ? u : 1 - u) * (row ? v : 1 - v);
    }
    return 1 - 0.17 * closed;
}

// In place of the sky, a ray that meets something brings that thing's own light: the sun's, and a guess at the sky's.
// So shade takes the colours of what is near.
static strew_rgb light_from_neighbour(const strew_eye *eye, strew_vector point, const strew_voxel_hit *hit) {
    const strew_vista *view = eye->view;
    const strew_vector normal = {hit->face.x, hit->face.y, hit->face.z};
    const strew_spot spot = {.point = strew_vector_step(point, normal, STREW_RAY_GAP), .normal = normal};
    strew_lighting lighting = {.matt = strew_vector_scale(view->sky.colors.ambient, 0.8)};
    strew_add_sunlight(eye, &spot, &lighting);
    return strew_vector_times(strew_srgb_decode(&view->srgb, hit->sample.material.color), lighting.matt);
}

strew_rgb strew_skylight(const strew_eye *eye, const strew_spot *spot, const strew_voxel_hit *hit, uint32_t rays) {
    const strew_vista *view = eye->view;
    const double reach = (double)view->def->occlusion_reach;
    const strew_rgb open = strew_sky_light(&view->sky, spot->normal);
    strew_rgb light = open;
    if (reach > 0) {
        for (uint32_t ray = 0; ray < rays; ray++) {
            const strew_vector direction =
                strew_spread(spot->normal, 1, strew_eye_draw(eye, STREW_DRAW_SKY, ray, rays));
            strew_voxel_hit met;
            if (strew_eye_trace(eye, spot->point, direction, reach, &met)) {
                const double far = strew_ramp(0, reach, (double)met.distance);
                const strew_vector point = strew_vector_step(spot->point, direction, (double)met.distance);
                const strew_rgb change = strew_vector_subtract(light_from_neighbour(eye, point, &met), open);
                light = strew_vector_step(light, change, 0.85 * (1 - far * far) / rays);
            }
        }
        light = strew_vector_scale(light, corner_openness(view->scene, spot->point, hit));
    }
    if (strew_lake_holds(&view->lake, spot->point)) {
        light = strew_vector_times(light, strew_lake_clearness(&view->lake, view->lake.box.max.y - spot->point.y));
    }
    return light;
}
