// A sample's random draws.

// How far off a surface a ray starts: two steps of a float, at the far side of the largest scene.
const RAY_GAP = 1.0 / 128;

struct Eye {
    pixel: vec2u,
    sample: u32, // among its frame's
}

var<private> eye: Eye;

// What draws are for. Each has two numbers.
const DRAW_SKY = 0u;
const DRAW_SUN = 1u;
const DRAW_LIGHT = 2u;
const DRAW_GLOSS = 3u;

// The draws for one of the `count` rays that a sample has for a purpose. A pixel's rays cover the unit square evenly,
// as on the CPU, and each later frame's fall in the gaps: its shift moves on by the square root of 2.
fn eye_draw(purpose: u32, ray: u32, count: u32) -> vec2f {
    let key = scramble(GOLDEN_STEP, purpose);
    let number = eye.sample * count + ray;
    let shift_u = key + eye.pixel.x * 0xc13fa9a9u + eye.pixel.y * 0x91e10da5u + frame.first_sample * 0x6a09e667u;
    let shift_v = scramble(key, (eye.pixel.y << 16) | eye.pixel.x);
    return vec2f(
        (f32(number) + fraction_of(shift_u)) / f32(frame.samples * count),
        fraction_of(shift_v + (frame.first_sample * count + number) * GOLDEN_STEP));
}

// A direction, moved across itself to a point in a disc. With a radius of 1 it is lifted from there to the hemisphere,
// which is how a matt face gathers light.
fn spread(direction: vec3f, radius: f32, draw: vec2f) -> vec3f {
    let first = normalize(cross(direction, select(vec3f(1, 0, 0), UP, abs(direction.y) < 0.9)));

    // Sines are promised only within half a turn of 0, and there only to 11 bits.
    let angle = radians(360.0) * (draw.y - 0.5);
    let aside = -radius * sqrt(draw.x) * normalize(vec2f(cos(angle), sin(angle)));
    return first * aside.x + cross(direction, first) * aside.y + direction * sqrt(saturate(1 - dot(aside, aside)));
}
