// Tracing a ray through one instance. It is narrowed to the model's bounds and then to its halo, and what is left is
// sampled at each of the world's voxels.

// Where things are in a model's volume.
const MODEL_MIN = 7u;
const MODEL_MAX = 10u;
const HALO_FIRST = 13u;
const HALO_COUNTS = 16u;
const HALO_BITS = 19u;
const HALO_MASK = 20u;

// What floats may round off, as a share of the numbers in the map, and of the distance that the ray has come.
const MAP_ROUNDING = 0x1p-20f;
const PATH_ROUNDING = 0x1p-21f;

// Keeps the pace finite on an axis of the model along which the ray does not move.
const LEAST_LINE_SPEED = 1e-12f;

// Voxels: more than any ray's way through a cell.
const BEYOND_CELL = 128.0f;

// The processor reads a halo in runs of this many blocks, and steps are counted as it counts them.
const BLOCKS_AT_ONCE = 8u;

struct Found {
    time: u32,
    value: u32, // 0 for nothing
}

// A ray never leaps into a filled voxel, so the time at which it finds one is the time at which it came in.
fn sample_instance(record: u32, span: Span) -> Found {
    let map = map_of(record);
    let volume = volume_at(records[record].volume);
    var voxel = path_voxel(span.start);
    for (var time = span.start; time < span.end && spend_effort(); time = step_cube(&voxel, 0)) {
        probe.steps++;
        let value = value_in_volume(volume, map_voxel(map, voxel));
        if value != 0 && !(probe.passes_glow && slot_glows(records[record].base + value)) {
            return Found(time, value);
        }
    }
    return Found();
}

// The part of a path that is near a model's bounds, on the model's axes and in its voxels.
struct ModelLine {
    span: Span,
    start: vec3f, // where it is at the start of the span
    speed: vec3f, // never 0
    halo_serves: bool,
}

// `entry` is when the path came into the cell.
fn line_in_model(record: u32, entry: u32, span: Span) -> ModelLine {
    let map = map_of(record);
    let model = records[record].volume;
    let seen = seen_from_record(record, entry);
    let base = distance_of(entry);
    let doubt = MAP_ROUNDING * (dot(abs(seen) + abs(map.turn[3]), vec3f(1)) + 2 * BEYOND_CELL) + PATH_ROUNDING * base;

    // How far the centre of one of the world's voxels can be from a point in it, along each of the model's axes.
    let blur = (abs(map.turn[0]) + abs(map.turn[1]) + abs(map.turn[2])) / 2;
    let at = map.turn * vec4f(seen, 1);
    let turned = map.turn * vec4f(path.direction, 0);
    let speed = turned + select(vec3f(LEAST_LINE_SPEED), vec3f(-LEAST_LINE_SPEED), turned < vec3f());
    let low = (vec3f(index_triple(model + MODEL_MIN)) * map.scale - (blur + doubt) - at) / speed;
    let high = (vec3f(index_triple(model + MODEL_MAX)) * map.scale + (blur + doubt) - at) / speed;
    let ins = min(low, high);
    let outs = max(low, high);
    let way_in = max(max(ins.x, ins.y), max(ins.z, 0));
    let way_out = min(min(outs.x, outs.y), min(outs.z, BEYOND_CELL));
    if way_in > way_out {
        return ModelLine();
    }
    let near = Span(max(span.start, time_of(base + way_in)), min(span.end, time_of(base + way_out) + AXIS_MASK + 1));

    // A halo reaches one of the model's voxels out, which is not enough where those are much smaller than the world's.
    let halo_serves = all(max(blur + 3 * doubt, vec3f(8 * doubt)) < map.scale);

    // Where the halo's planes are also the world's, the doubt and not the rounding chooses which comes first.
    let start = at + doubt + speed * (distance_of(near.start) - base);
    return ModelLine(near, start / map.scale, speed / map.scale, halo_serves);
}

// Goes along a line from one block of a halo to the next. Distances are from the line's start.
struct BlockWalker {
    next: vec3f,   // to the next plane on each axis
    across: vec3f, // from one plane to the next
    moves: vec3i,  // what a step along each axis adds to the place
    place: i32,
}

fn start_blocks(model: u32, line: ModelLine) -> BlockWalker {
    let counts = index_triple(model + HALO_COUNTS);
    let sizes = vec3i(1, counts.x * counts.z, counts.x);
    let side = f32(1u << index_words[model + HALO_BITS]);
    let within = line.start / side - vec3f(index_triple(model + HALO_FIRST));
    let is_ahead = line.speed > vec3f();
    let stride = side / line.speed;
    let next = (trunc(within) + vec3f(is_ahead) - within) * stride;
    return BlockWalker(next, abs(stride), select(-sizes, sizes, is_ahead), dot(vec3i(within), sizes));
}

// Returns the distance of the step.
fn step_block(walker: ptr<function, BlockWalker>) -> f32 {
    let next = (*walker).next;
    let distance = min(min(next.x, next.y), next.z);
    let is_axis = vec3(next.x == distance, next.x != distance && next.y == distance, min(next.x, next.y) != distance);
    (*walker).next += select(vec3f(), (*walker).across, is_axis);
    (*walker).place += dot((*walker).moves, vec3i(is_axis));
    return distance;
}

// How many more steps it would take before a distance.
fn blocks_before(walker: BlockWalker, distance: f32) -> u32 {
    return u32(dot(max(ceil((distance - walker.next) / walker.across), vec3f()), vec3f(1)));
}

// The instance's first voxel in a span. Each round finds the next stretch in the halo and samples it, so neighbouring
// rays do the one and then the other together.
fn cross_instance(record: u32, entry: u32, span: Span) -> Found {
    let line = line_in_model(record, entry, span);
    let end = line.span.end;
    if line.span.start >= end {
        return Found();
    }
    let model = records[record].volume;
    let halo = index_words[model + HALO_MASK];
    let base = distance_of(line.span.start);
    var walker = start_blocks(model, line);
    var blocks = 0u;
    var found = Found();
    var time = line.span.start;
    while time < end && found.value == 0 && spend_effort() {
        var start = select(time, end, line.halo_serves);
        time = select(end, time, line.halo_serves);
        while time < end && spend_effort() {
            let place = u32(walker.place);
            let is_inside = extractBits(index_words[halo + place / 32], place % 32, 1) != 0;
            if start < end && (!is_inside || blocks % BLOCKS_AT_ONCE == 0) {
                break;
            }
            start = select(start, min(start, time), is_inside);
            time = max(time, time_of(base + step_block(&walker)));
            blocks++;
        }
        found = sample_instance(record, Span(start, min(time, end)));
    }
    let unread = select(0, 1 + blocks_before(walker, distance_of(end) - base), time < end);
    probe.steps += blocks + min(unread, (0 - blocks) % BLOCKS_AT_ONCE);
    return found;
}
