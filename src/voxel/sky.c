// The sky's colours from night to noon, and its clouds and stars.
#include "voxel/sky.h"

#include "base/check.h"
#include "base/trig.h"

enum { CLOUD_KEY = 0x5c1, CLOUD_OCTAVES = 5, STAR_KEY = 0x57a };

// The sun gives no light from here down, so the moon can take over without a jump.
#define SUNSET_DEGREES (-3.0)

static strew_sky_colors colors_at(double elevation) {
    static const struct {
        double elevation;
        strew_sky_colors colors;
    } hours[] = {
        {-16, {{.012, .022, .07}, {.045, .075, .16}, {0, 0, 0}, {.14, .21, .38}, {.06, .095, .21}}},
        {SUNSET_DEGREES, {{.04, .09, .28}, {.26, .22, .36}, {1, .3, .04}, {0, 0, 0}, {.22, .27, .48}}},
        {2, {{.07, .18, .44}, {.56, .41, .4}, {1.7, .54, .04}, {3.4, 1.3, .36}, {.36, .4, .6}}},
        {13, {{.08, .26, .58}, {.74, .56, .38}, {1.5, .56, .03}, {4.1, 2.45, 1}, {.36, .46, .66}}},
        {28, {{.09, .28, .72}, {.56, .7, .88}, {.7, .42, .1}, {2.7, 2.15, 1.4}, {.35, .47, .69}}},
        {45, {{.09, .3, .82}, {.56, .78, 1.08}, {.4, .34, .22}, {2.2, 2, 1.66}, {.33, .46, .7}}},
    };
    size_t next = 1;
    while (next + 1 < STREW_COUNT_OF(hours) && hours[next].elevation < elevation) {
        next++;
    }
    const double share = strew_ramp(hours[next - 1].elevation, hours[next].elevation, elevation);
    const strew_sky_colors *from = &hours[next - 1].colors;
    const strew_sky_colors *to = &hours[next].colors;
    return (strew_sky_colors){
        strew_rgb_blend(from->zenith, to->zenith, share), strew_rgb_blend(from->horizon, to->horizon, share),
        strew_rgb_blend(from->glow, to->glow, share), strew_rgb_blend(from->sunlight, to->sunlight, share),
        strew_rgb_blend(from->ambient, to->ambient, share)};
}

static strew_vector toward(double azimuth, double elevation) {
    const strew_turn around = strew_turn_of(azimuth);
    const strew_turn up = strew_turn_of(elevation);
    return (strew_vector){around.sine * up.cosine, up.sine, -around.cosine * up.cosine};
}

strew_sky strew_sky_make(strew_sun sun, double clouds) {
    const double azimuth = (double)sun.azimuth_degrees;
    const double elevation = (double)sun.elevation_degrees;
    strew_sky sky = {.colors = colors_at(elevation),
                     .sun = toward(azimuth, elevation),
                     .clouds = clouds,
                     .stars = strew_smooth_ramp(-4, -14, elevation)};
    sky.shining = elevation > SUNSET_DEGREES ? sky.sun : toward(azimuth + 180, 35);
    sky.colors.sunlight = strew_vector_scale(sky.colors.sunlight, (double)sun.strength);
    return sky;
}

// 1 toward the sun, and half that where one less the cosine is `width`.
static double near_sun(const strew_sky *sky, strew_vector direction, double width) {
    return width / (width + 1 - strew_vector_dot(direction, sky->sun));
}

strew_rgb strew_sky_haze(const strew_sky *sky, strew_vector direction) {
    const strew_sky_colors *colors = &sky->colors;
    const double height = sqrt(direction.y * direction.y + 0.0004) - 0.02; // rounded, or the horizon would be a line
    const double low = strew_halved(strew_high(height, 0) * (direction.y > 0 ? 7 : 4));

    // Below the horizon is a quiet backdrop, for a scene to stand out from.
    const strew_rgb backdrop = strew_vector_scale(strew_rgb_blend(colors->horizon, colors->ambient, 0.7), 0.45);
    const strew_rgb air = strew_rgb_blend(direction.y > 0 ? colors->zenith : backdrop, colors->horizon, low);
    const double wide = near_sun(sky, direction, 0.3);
    return strew_vector_step(air, colors->glow, wide * wide * low + 0.8 * near_sun(sky, direction, 0.008));
}

// Clouds lie on a dome that is nearly flat. Thin parts and the sides that face the sun are lit, and the rest shaded.
static strew_rgb add_clouds(const strew_sky *sky, strew_vector direction, strew_rgb behind) {
    double x = direction.x / (direction.y + 0.14) * 1.3;
    double z = direction.z / (direction.y + 0.14) * 1.3;
    double density = 0;
    double sunward_slope = 0;
    double weight = 0.52;
    for (uint32_t octave = 0; octave < CLOUD_OCTAVES; octave++) {
        const strew_vector noise = strew_smooth_noise(CLOUD_KEY + octave, x, z);
        density += weight * noise.y;
        sunward_slope += weight * (noise.x * sky->shining.x + noise.z * sky->shining.z);
        weight /= 2;
        x = x * 2.13 + 0.37;
        z = z * 2.13 + 0.71;
    }
    const double edge = 0.8 - 0.65 * sky->clouds;
    const double cover = strew_smooth_ramp(edge, edge + 0.2, density) * strew_smooth_ramp(0, 0.16, direction.y);
    const double lit = strew_ramp(-0.6, 0.9, 0.4 - sunward_slope - 2.5 * (density - edge));
    const strew_sky_colors *colors = &sky->colors;
    const strew_rgb shade = strew_rgb_blend(colors->ambient, colors->horizon, 0.4);
    const strew_rgb light =
        strew_vector_step(strew_vector_scale(colors->sunlight, 0.4), colors->glow, 0.2 + near_sun(sky, direction, 0.1));
    return strew_rgb_blend(behind, strew_vector_step(shade, light, lit), 0.92 * cover);
}

// A few of the cells of a fine lattice round the eye have one.
static double star_at(strew_vector direction) {
    const strew_vector at = strew_vector_scale(strew_vector_add(direction, strew_grey(1)), 260);
    const strew_vector cell = {floor(at.x), floor(at.y), floor(at.z)};
    const double draw =
        strew_fraction_of(strew_scramble(STAR_KEY, (uint32_t)((cell.x * 1024 + cell.y) * 1024 + cell.z)));
    const double size = strew_ramp(0.988, 1, draw);
    const strew_vector off_centre = strew_vector_subtract(at, strew_vector_add(cell, strew_grey(0.5)));
    return 1.5 * size * size * strew_ramp(0.25, 0, strew_vector_square(off_centre)) * strew_ramp(0, 0.3, direction.y);
}

strew_rgb strew_sky_seen(const strew_sky *sky, strew_vector direction) {
    strew_rgb color = strew_sky_haze(sky, direction);
    if (direction.y <= 0) {
        return color;
    }
    if (sky->stars > 0) {
        color = strew_vector_step(color, strew_grey(sky->stars), star_at(direction));
    }
    const double disc = strew_smooth_ramp(0.99984, 0.99992, strew_vector_dot(direction, sky->shining));
    color = strew_vector_step(color, sky->colors.sunlight, 12 * disc * strew_ramp(0, 0.02, direction.y));
    return sky->clouds > 0 ? add_clouds(sky, direction, color) : color;
}

strew_rgb strew_sky_light(const strew_sky *sky, strew_vector normal) {
    const strew_sky_colors *colors = &sky->colors;
    const strew_rgb on_ground = strew_vector_step(colors->ambient, colors->sunlight, strew_high(sky->shining.y, 0));
    const strew_rgb from_ground = strew_vector_times(on_ground, (strew_rgb){0.2, 0.19, 0.13});
    const strew_rgb from_sky = strew_rgb_blend(colors->horizon, colors->ambient, 0.5 + 0.5 * normal.y);
    const double sunward = 0.5 + 0.5 * strew_vector_dot(normal, sky->sun);
    return strew_vector_step(strew_rgb_blend(from_ground, from_sky, 0.65 + 0.35 * normal.y), colors->glow,
                             0.2 * sunward * sunward);
}
