// A ray's path through the grid. The time at which it crosses a plane is worked out afresh from the plane's number, and
// never summed, so a walk that leaps meets the very voxels that a walk of single steps does.
//
// A time is the bits of a distance, moved up to make room for the axis of its plane. Times therefore sort as distances
// do, and no two planes are crossed at once: a path through an edge goes round it, X first and Z last.

const AXIS_MASK = 3u;
const NO_AXIS = 3u;

// Distances between these two differ only in their lowest 30 bits.
const LEAST_DISTANCE = 0x1p-40f;
const MOST_DISTANCE = 0x1p80f;

// Keeps the pace finite on an axis along which the ray does not move.
const LEAST_PATH_SPEED = 0x1p-60f;

// The first plane on each axis is crossed after the start, by at least this.
const LEAST_LEFT = 0x1p-30f;

struct Path {
    first: vec3i,     // the voxel in which it starts
    left: vec3f,      // from its start to the first plane on each axis, along that axis
    direction: vec3f, // of length 1
    pace: vec3f,      // the distance from one plane to the next
    approach: f32,    // from the ray's own origin to its start
}

var<private> path: Path;

// From one time until before another.
struct Span {
    start: u32,
    end: u32,
}

fn time_of(distance: f32) -> u32 {
    return (bitcast<u32>(clamp(distance, LEAST_DISTANCE, MOST_DISTANCE)) - bitcast<u32>(LEAST_DISTANCE)) << 2;
}

fn distance_of(time: u32) -> f32 {
    return bitcast<f32>((time >> 2) + bitcast<u32>(LEAST_DISTANCE));
}

fn earliest(times: vec3u) -> u32 {
    return min(min(times.x, times.y), times.z);
}

fn path_goes_back() -> vec3<bool> {
    return path.direction < vec3f();
}

fn path_signs() -> vec3i {
    return select(vec3i(1), vec3i(-1), path_goes_back());
}

// When it crosses a plane on each axis. The first that it comes to is number 0.
fn plane_times(planes: vec3i) -> vec3u {
    let bits = bitcast<vec3u>((vec3f(planes) + path.left) * path.pace) - bitcast<u32>(LEAST_DISTANCE);
    return (bits << vec3u(2)) | vec3u(0, 1, 2);
}

// A guess finds the nearest plane, and that plane's own time tells whether it has been crossed.
fn path_voxel(time: u32) -> vec3i {
    let nearest = vec3i(distance_of(time) * abs(path.direction) - path.left + 0.5);
    return path.first + path_signs() * (nearest + vec3i(plane_times(nearest) <= vec3u(time)));
}

// When it leaves, on each axis, the cube of 2^bits voxels on a side that holds a voxel of the path.
fn exit_times(voxel: vec3i, bits: u32) -> vec3u {
    let within = vec3i((1i << bits) - 1);
    return plane_times(abs(select(voxel | within, voxel & ~within, path_goes_back()) - path.first));
}

// For the voxel in which it is at a time. WGSL lets a compiler round one formula in two ways, and even then a walk
// must not stand still.
fn exit_time(time: u32, voxel: vec3i, bits: u32) -> u32 {
    return max(earliest(exit_times(voxel, bits)), time + 1);
}

// Moves a voxel into the path's next cube, and returns the time of the step.
fn step_cube(voxel: ptr<function, vec3i>, bits: u32) -> u32 {
    let times = exit_times(*voxel, bits);
    let time = earliest(times);
    *voxel += select(vec3i(), path_signs() * (1i << bits), times == vec3u(time));
    return time;
}

// Makes the path, and returns the part of it that is in the scene and in reach, which may be empty. Each axis is
// mirrored so that the ray goes up it, and whole voxels are kept apart so that a large scene costs no precision.
fn start_path(origin: vec3f, direction: vec3f, reach: f32) -> Span {
    let size = scene_size();
    path.direction = direction;
    path.pace = 1 / max(abs(direction), vec3f(LEAST_PATH_SPEED));
    let is_back = path_goes_back();
    let mirrored = select(origin, -origin, is_back);
    let whole = floor(mirrored) + select(vec3f(), vec3f(size), is_back);
    let part = mirrored - floor(mirrored);

    let entering = -(whole + part) * path.pace;
    let leaving = (vec3f(size) - whole - part) * path.pace;
    let way_out = min(min(leaving.x, leaving.y), leaving.z);
    path.approach = max(max(entering.x, entering.y), max(entering.z, 0));
    if !(way_out > 0 && min(way_out, reach) >= path.approach) {
        return Span();
    }
    let axis = select(select(0u, 1u, entering.y >= entering.x), 2u, entering.z >= max(entering.x, entering.y));
    let start = select(NO_AXIS, axis, path.approach > 0);
    let is_way_in = vec3u(0, 1, 2) == vec3u(start);
    let moved = part + abs(direction) * path.approach;
    let layer = select(clamp(whole + floor(moved), vec3f(), vec3f(size - 1)), vec3f(), is_way_in);
    path.left = select(clamp(layer - whole + 1 - moved, vec3f(LEAST_LEFT), vec3f(1)), vec3f(1), is_way_in);

    let beyond = size - 1 - vec3i(layer);
    path.first = select(vec3i(layer), beyond, is_back);
    return Span(start, min(time_of(reach - path.approach) + AXIS_MASK + 1, earliest(plane_times(beyond))));
}
