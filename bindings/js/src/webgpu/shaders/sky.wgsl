// The sky with its clouds and stars, and the light that it gives.

const CLOUD_KEY = 0x5c1u;
const CLOUD_OCTAVES = 5u;
const STAR_KEY = 0x57au;

// 1 toward the sun, and half that where one less the cosine is `width`.
fn near_sun(direction: vec3f, width: f32) -> f32 {
    return width / (width + 1 - dot(direction, lighting.sky.sun));
}

// The air's own colour in a direction, which fog has too. Below the horizon is a quiet backdrop.
fn sky_haze(direction: vec3f) -> vec3f {
    let sky = lighting.sky;
    let is_above = direction.y > 0;
    let height = sqrt(direction.y * direction.y + 0.0004) - 0.02; // rounded, or the horizon would be a line
    let low = exp2(-max(height, 0) * select(4.0, 7.0, is_above));
    let backdrop = 0.45 * mix(sky.horizon, sky.ambient, 0.7);
    let air = mix(select(backdrop, sky.zenith, is_above), sky.horizon, low);
    let wide = near_sun(direction, 0.3);
    return air + sky.glow * (wide * wide * low + 0.8 * near_sun(direction, 0.008));
}

// Clouds lie on a dome that is nearly flat. Thin parts and the sides that face the sun are lit, and the rest shaded.
fn add_clouds(direction: vec3f, behind: vec3f) -> vec3f {
    let sky = lighting.sky;
    var at = direction.xz / (direction.y + 0.14) * 1.3;
    var sum = vec3f(0);
    var weight = 0.52;
    for (var octave = 0u; octave < CLOUD_OCTAVES; octave++) {
        sum += weight * smooth_noise(CLOUD_KEY + octave, at);
        weight /= 2;
        at = at * 2.13 + vec2f(0.37, 0.71);
    }
    let density = sum.y;
    let edge = 0.8 - 0.65 * sky.clouds;
    let cover = smooth_ramp(edge, edge + 0.2, density) * smooth_ramp(0, 0.16, direction.y);
    let lit = ramp(-0.6, 0.9, 0.4 - dot(sum.xz, sky.shining.xz) - 2.5 * (density - edge));
    let shade = mix(sky.ambient, sky.horizon, 0.4);
    let light = 0.4 * sky.sunlight + sky.glow * (0.2 + near_sun(direction, 0.1));
    return mix(behind, shade + light * lit, 0.92 * cover);
}

// A few of the cells of a fine lattice round the eye have one.
fn star_at(direction: vec3f) -> f32 {
    let at = (direction + 1) * 260;
    let size = ramp(0.988, 1, fraction_of(scramble(STAR_KEY, dot(vec3u(at), vec3u(1 << 20, 1 << 10, 1)))));
    let off_centre = fract(at) - 0.5;
    return 1.5 * size * size * ramp(0.25, 0, dot(off_centre, off_centre)) * ramp(0, 0.3, direction.y);
}

// The haze, with the clouds, the stars and the sun's disc.
fn sky_seen(direction: vec3f) -> vec3f {
    var color = sky_haze(direction);
    if direction.y <= 0 {
        return color;
    }
    if lighting.sky.stars > 0 {
        color += lighting.sky.stars * star_at(direction);
    }
    let disc = smooth_ramp(0.99984, 0.99992, dot(direction, lighting.sky.shining));
    color += lighting.sky.sunlight * 12 * disc * ramp(0, 0.02, direction.y);
    if lighting.sky.clouds > 0 {
        color = add_clouds(direction, color);
    }
    return color;
}

// On a level face in the open.
fn open_daylight() -> vec3f {
    return lighting.sky.ambient + lighting.sky.sunlight * max(lighting.sky.shining.y, 0);
}

// What a face in the open gets from the sky and, if it looks sideways or down, from the ground.
fn sky_light(normal: vec3f) -> vec3f {
    let sky = lighting.sky;
    let from_ground = open_daylight() * vec3f(0.2, 0.19, 0.13);
    let from_sky = mix(sky.horizon, sky.ambient, 0.5 + 0.5 * normal.y);
    let sunward = 0.5 + 0.5 * dot(normal, sky.sun);
    return mix(from_ground, from_sky, 0.65 + 0.35 * normal.y) + sky.glow * 0.2 * sunward * sunward;
}
