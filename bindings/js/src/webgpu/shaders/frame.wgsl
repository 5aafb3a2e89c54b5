// What all the rays of a frame share, and where its results go.

struct Frame {
    eye: vec3f,
    seconds: f32,
    right: vec3f,
    samples: u32,      // for each pixel, in this frame
    down: vec3f,
    first_sample: u32, // how many each pixel has from the frames before
    ahead: vec3f,      // from the eye to the middle of the picture, in pixels
    first_row: u32,    // of the band that is being drawn
    size: vec2u,
    wants_tally: u32,
    wants_hits: u32,
}

struct Report {
    tally: array<atomic<u32>, 8>, // four counts, each as its low word and its high
    hits: array<u32>,
}

@group(1) @binding(0) var<uniform> frame: Frame;
@group(1) @binding(1) var<storage, read_write> report: Report;
@group(1) @binding(2) var picture: texture_storage_2d<rgba8unorm, write>;

// As in src/voxel/picture.c: a ray that would run just through a voxel's edge takes the processor's side of it.
const LEAN = vec3f(1 + 0x1p-22f, 1, 1 - 0x1p-22f);

// `point` is in pixels from the picture's top left corner.
fn direction_through(point: vec2f) -> vec3f {
    let from_middle = point - vec2f(frame.size) / 2;
    return normalize(frame.right * from_middle.x + frame.down * from_middle.y + frame.ahead) * LEAN;
}

// This pixel's primary rays, their steps, all its rays, and theirs.
var<private> pixel_tally: vec4u;

// The first ray of a sample is the one from the eye.
var<private> next_ray_is_primary: bool;

fn tally_ray(steps: u32) {
    pixel_tally += vec4u(select(vec2u(), vec2u(1, steps), next_ray_is_primary), 1, steps);
    next_ray_is_primary = false;
}

fn report_tally() {
    if frame.wants_tally == 0 {
        return;
    }
    for (var count = 0; count < 4; count++) {
        if atomicAdd(&report.tally[2 * count], pixel_tally[count]) > ~pixel_tally[count] {
            atomicAdd(&report.tally[2 * count + 1], 1);
        }
    }
}
