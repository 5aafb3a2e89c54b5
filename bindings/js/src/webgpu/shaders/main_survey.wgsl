// Traces one ray through each pixel's centre, and gives its steps as a heat map, and what it met.

const HIT_WORDS = 5u;

// The stops are at 0 steps, and at each power of two from 16 to 512. Whole numbers give the processor's very bytes.
fn heat_color(steps: u32) -> vec3f {
    const stops = array(vec3u(0, 0, 0), vec3u(32, 48, 192), vec3u(0, 160, 192), vec3u(64, 192, 64),
                        vec3u(240, 224, 32), vec3u(224, 32, 16), vec3u(255, 255, 255));
    let stop = firstLeadingBit(clamp(steps, 8, 511)) - 3;
    let low = select(8u << stop, 0, stop == 0);
    let high = 16u << stop;
    let at = min(steps, high);
    let bytes = (stops[stop] * (high - at) + stops[stop + 1] * (at - low) + (high - low) / 2) / (high - low);
    return vec3f(bytes) / 255;
}

// report.ts takes these words apart.
fn report_hit(pixel: vec2u, hit: Hit) {
    let at = (pixel.y * frame.size.x + pixel.x) * HIT_WORDS;
    let voxel = vec3u(hit.voxel);
    let face = u32(dot(hit.face + 1, vec3i(1, 4, 16)));
    report.hits[at] = hit.steps;
    if hit.is_hit {
        report.hits[at + 1] = hit.value | (hit.owner << 8) | (face << 10) | (voxel.x << 16);
        report.hits[at + 2] = voxel.y | (voxel.z << 16);
        report.hits[at + 3] = hit.instance;
        report.hits[at + 4] = bitcast<u32>(hit.distance);
    }
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) invocation: vec3u) {
    let pixel = invocation.xy + vec2u(0, frame.first_row);
    if any(pixel >= frame.size) {
        return;
    }
    next_ray_is_primary = true;
    let hit = trace(Ray(frame.eye, direction_through(vec2f(pixel) + 0.5), lighting.view_distance, false, false));
    textureStore(picture, pixel, vec4f(heat_color(hit.steps), 1));
    if frame.wants_hits != 0 {
        report_hit(pixel, hit);
    }
    report_tally();
}
