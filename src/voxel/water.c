// Water's ripples, absorption and refraction.
#include "voxel/water.h"

#define REFRACTIVE_INDEX 1.333

enum { RIPPLE_KEY = 0x71b };

strew_lake strew_lake_make(const strew_voxel_water *water, strew_int3 scene_size, double seconds) {
    const strew_rgb color = strew_vector_of(water->color);

    // The channels that its colour lacks are absorbed sooner, and the others later.
    const double mean = (color.x + color.y + color.z) / 3;
    const strew_rgb lack = strew_vector_scale(strew_vector_subtract(strew_grey(mean), color), 1 / (mean + 1e-6));
    const strew_rgb pace = strew_vector_greatest(strew_vector_step(strew_grey(1), lack, 0.9), strew_grey(0.25));
    return (strew_lake){.exists = water->level > 0,
                        .box.max = {scene_size.x, strew_low((double)water->level, scene_size.y), scene_size.z},
                        .color = color,
                        .halvings = strew_vector_scale(pace, 1 / (double)water->clarity),
                        .wavelength = (double)water->wavelength,
                        .seconds = seconds};
}

strew_rgb strew_lake_clearness(const strew_lake *lake, double distance) {
    const strew_rgb times = strew_vector_scale(lake->halvings, distance);
    return (strew_rgb){strew_halved(times.x), strew_halved(times.y), strew_halved(times.z)};
}

// Three layers of noise, each turned from the last and finer, which drift across each other.
static strew_vector ripples_at(const strew_lake *lake, strew_vector point) {
    static const struct {
        double cosine, sine, frequency, drift, weight;
    } layers[] = {{0.96, 0.28, 1.4, 0.35, 0.36}, {0.6, -0.8, 3, -0.6, 0.34}, {0.6, 0.8, 6.5, 1.1, 0.3}};
    strew_vector sum = {0, 0, 0};
    for (uint32_t index = 0; index < 3; index++) {
        const double cosine = layers[index].cosine;
        const double sine = layers[index].sine;
        const double scale = layers[index].frequency / lake->wavelength;
        const strew_vector noise = strew_smooth_noise(
            RIPPLE_KEY + index, (cosine * point.x + sine * point.z) * scale + layers[index].drift * lake->seconds,
            (cosine * point.z - sine * point.x) * scale);
        const strew_vector turned_back = {cosine * noise.x - sine * noise.z, noise.y,
                                          sine * noise.x + cosine * noise.z};
        sum = strew_vector_step(sum, turned_back, layers[index].weight);
    }
    return sum;
}

strew_vector strew_lake_normal(const strew_lake *lake, strew_vector point) {
    if (lake->wavelength == 0) {
        return (strew_vector){0, 1, 0};
    }
    const strew_vector slopes = ripples_at(lake, point);
    return strew_direction_of((strew_vector){-0.055 * slopes.x, 1, -0.055 * slopes.z});
}

// Real caustics are a net of bright lines, and so is a contour of the ripples.
double strew_lake_caustic(const strew_lake *lake, strew_vector point, double distance) {
    if (lake->wavelength == 0) {
        return 1;
    }
    const double line = strew_ramp(0.14, 0, fabs(ripples_at(lake, point).y - 0.5));
    return 1 + (line * line - 0.28) * strew_ramp(0, 0.3 * lake->wavelength, distance);
}

double strew_lake_refract(strew_vector *direction, strew_vector normal, bool entering) {
    const double ratio = entering ? 1 / REFRACTIVE_INDEX : REFRACTIVE_INDEX;
    const double before = strew_ramp(0, -1, strew_vector_dot(*direction, normal));
    const double after_squared = 1 - ratio * ratio * (1 - before * before);
    if (after_squared <= 0) {
        return 0;
    }
    const double after = sqrt(after_squared);
    *direction =
        strew_direction_of(strew_vector_step(strew_vector_scale(*direction, ratio), normal, ratio * before - after));

    // Water mirrors 2% head on. A little more keeps a lake from looking like jelly when it is seen from above.
    return 1 - strew_fresnel(0.06, entering ? before : after);
}
