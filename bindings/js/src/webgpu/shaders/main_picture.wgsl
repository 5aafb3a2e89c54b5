// Draws each pixel's samples, and adds them to those of the frames before.

@group(1) @binding(3) var sums_before: texture_2d<f32>;
@group(1) @binding(4) var sums_after: texture_storage_2d<rgba32float, write>;

// Every pixel has its samples in the same places, so edges are even. The first frame's are the processor's, and each
// later frame shifts them. The two steps each spread evenly by themselves, which upright and level edges need, and
// neither keeps time with the draws for light.
fn place_in_pixel(sample: u32) -> vec2f {
    let samples = f32(frame.samples);
    let shift = f32(frame.first_sample / frame.samples) * vec2f((sqrt(21) - 3) / 2, (sqrt(10) - 1) / 3);
    let from_middle = f32(sample) - (samples - 1) / 2;
    return vec2f((f32(sample) + fract(0.5 + shift.x)) / samples, fract(0.5 + from_middle * 0.3819660113 + shift.y));
}

// Samples are averaged after the tone curve, so the edges of bright things are smooth too.
@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) invocation: vec3u) {
    let pixel = invocation.xy + vec2u(0, frame.first_row);
    if any(pixel >= frame.size) {
        return;
    }
    var sum = vec3f();
    for (var sample = 0u; sample < frame.samples; sample++) {
        next_ray_is_primary = true;
        let direction = direction_through(vec2f(pixel) + place_in_pixel(sample));
        sum += tone_map(look(pixel, sample, frame.eye, direction) * lighting.exposure);
    }
    if frame.first_sample > 0 {
        sum += textureLoad(sums_before, pixel, 0).rgb;
    }
    textureStore(sums_after, pixel, vec4f(sum, 0));
    textureStore(picture, pixel, vec4f(encode(sum / f32(frame.first_sample + frame.samples), pixel), 1));
    report_tally();
}
