// The body of water in a picture: its shape, its ripples, and what it does to light.

const REFRACTIVE_INDEX = 1.333;
const RIPPLE_KEY = 0x71bu;

fn has_lake() -> bool {
    return lighting.lake.corner.y > 0;
}

fn lake_holds(point: vec3f) -> bool {
    return has_lake() && all(point >= vec3f(0)) && all(point <= lighting.lake.corner);
}

fn lake_passage(origin: vec3f, direction: vec3f) -> Passage {
    return pass_through(vec3f(0), lighting.lake.corner, origin, direction);
}

fn lake_depth(point: vec3f) -> f32 {
    return max(lighting.lake.corner.y - point.y, 0);
}

// The share of light that gets through so many voxels of it.
fn lake_clearness(distance: f32) -> vec3f {
    return exp2(-min(lighting.lake.halvings * distance, vec3f(60)));
}

// `heading` is the cosine and sine of the layer's turn.
fn ripple_layer(key: u32, point: vec3f, heading: vec2f, frequency: f32, drift: f32) -> vec3f {
    let turn = mat2x2f(heading, vec2f(-heading.y, heading.x));
    let at = point.xz * turn * (frequency / lighting.lake.wavelength) + vec2f(drift * frame.seconds, 0);
    let noise = smooth_noise(key, at);
    let slopes = turn * noise.xz;
    return vec3f(slopes.x, noise.y, slopes.y);
}

// Three layers of noise, each turned from the last and finer, which drift across each other.
fn ripples_at(point: vec3f) -> vec3f {
    return 0.36 * ripple_layer(RIPPLE_KEY, point, vec2f(0.96, 0.28), 1.4, 0.35)
        + 0.34 * ripple_layer(RIPPLE_KEY + 1, point, vec2f(0.6, -0.8), 3, -0.6)
        + 0.3 * ripple_layer(RIPPLE_KEY + 2, point, vec2f(0.6, 0.8), 6.5, 1.1);
}

// The upward normal of its surface.
fn lake_normal(point: vec3f) -> vec3f {
    if lighting.lake.wavelength == 0 {
        return UP;
    }
    return normalize(UP - ripples_at(point) * vec3f(0.055, 0, 0.055));
}

// How the ripples at a point of the surface gather the sunlight that lands a distance further on. It is about 1.
fn lake_caustic(point: vec3f, distance: f32) -> f32 {
    if lighting.lake.wavelength == 0 {
        return 1;
    }
    let line = ramp(0.14, 0, abs(ripples_at(point).y - 0.5));
    return 1 + (line * line - 0.28) * ramp(0, 0.3 * lighting.lake.wavelength, distance);
}

struct Bend {
    direction: vec3f,
    share: f32, // of the light that goes this way. The rest is mirrored
}

// Bends a direction that goes into the water or out of it, against `normal`.
fn lake_refract(direction: vec3f, normal: vec3f, is_entering: bool) -> Bend {
    let ratio = select(REFRACTIVE_INDEX, 1 / REFRACTIVE_INDEX, is_entering);
    let before = saturate(-dot(direction, normal));
    let after_squared = 1 - ratio * ratio * (1 - before * before);
    if after_squared <= 0 {
        return Bend(direction, 0);
    }
    let after = sqrt(after_squared);
    return Bend(
        normalize(direction * ratio + normal * (ratio * before - after)),
        1 - fresnel(0.06, select(after, before, is_entering)));
}
