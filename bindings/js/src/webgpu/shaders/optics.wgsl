// The arithmetic of light: colours, ramps, noise, and what a ray does at a surface or a box.

const UP = vec3f(0, 1, 0);

fn brightness(color: vec3f) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

// 0 at `start` and 1 at `end`, and no further. Unlike `smoothstep`, these may run downward.
fn ramp(start: f32, end: f32, value: f32) -> f32 {
    return saturate((value - start) / (end - start));
}

fn smooth_ramp(start: f32, end: f32, value: f32) -> f32 {
    let share = ramp(start, end, value);
    return share * share * (3 - 2 * share);
}

// Unlike `normalize`, it is defined for a vector of no length.
fn direction_of(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-30));
}

// The share that a surface mirrors, by Schlick's approximation, when it mirrors `head_on` of what meets it squarely.
fn fresnel(head_on: f32, cosine: f32) -> f32 {
    let slant = saturate(1 - cosine);
    return head_on + (1 - head_on) * slant * slant * slant * slant * slant;
}

const GOLDEN_STEP = 0x9e3779b9u;

fn scramble(key: u32, value: u32) -> u32 {
    var bits = key + value * GOLDEN_STEP;
    bits = (bits ^ (bits >> 16)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
    return bits ^ (bits >> 16);
}

// From 0 to below 1.
fn fraction_of(bits: u32) -> f32 {
    return f32(bits >> 8) * 0x1p-24f;
}

fn lattice_value(key: u32, corner: vec2u) -> f32 {
    return fraction_of(scramble(key + corner.y * 0x91e10da5u, corner.x));
}

// Smooth noise from 0 to 1 in `y`, with its slopes in `x` and `z`. Its lattice has a step of 1.
fn smooth_noise(key: u32, at: vec2f) -> vec3f {
    let corner = vec2u(vec2i(floor(at)));
    let part = at - floor(at);
    let first = lattice_value(key, corner);
    let along = lattice_value(key, corner + vec2u(1, 0)) - first;
    let across = lattice_value(key, corner + vec2u(0, 1)) - first;
    let twist = lattice_value(key, corner + vec2u(1, 1)) - first - along - across;
    let ease = part * part * (3 - 2 * part);
    let slopes = 6 * part * (1 - part) * (vec2f(along, across) + twist * ease.yx);
    return vec3f(slopes.x, first + along * ease.x + (across + twist * ease.x) * ease.y, slopes.y);
}

// Where a line enters and leaves a box, and the outward normals there. It misses unless `enter` is below `leave`.
struct Passage {
    enter: f32,
    leave: f32,
    enter_face: vec3f,
    leave_face: vec3f,
}

// Of the first axis on which `distances` has this one. Y comes first.
fn axis_with(distances: vec3f, distance: f32) -> vec3f {
    return select(select(vec3f(0, 0, 1), vec3f(1, 0, 0), distances.x == distance), UP, distances.y == distance);
}

fn pass_through(least: vec3f, most: vec3f, origin: vec3f, direction: vec3f) -> Passage {
    // Dividing by 0 is undefined, so a line that keeps still on an axis creeps along it instead.
    let pace = 1 / select(direction, vec3f(1e-20), abs(direction) < vec3f(1e-20));
    let enters = min((least - origin) * pace, (most - origin) * pace);
    let leaves = max((least - origin) * pace, (most - origin) * pace);
    let enter = max(enters.x, max(enters.y, enters.z));
    let leave = min(leaves.x, min(leaves.y, leaves.z));
    return Passage(enter, leave, axis_with(enters, enter) * -sign(pace), axis_with(leaves, leave) * sign(pace));
}
