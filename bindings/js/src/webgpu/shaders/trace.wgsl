// Tracing a ray cell by cell: through the world's bricks, and then through the instances that each cell lists. It takes
// and counts the steps that src/voxel/trace.c does.

struct Ray {
    origin: vec3f,
    direction: vec3f,  // of length 1
    reach: f32,
    takes_any: bool,   // any voxel in its way will do, which is quicker to find than the first
    passes_glow: bool, // voxels that glow are not in its way
}

// A miss has only its steps.
struct Hit {
    is_hit: bool,
    voxel: vec3i,
    face: vec3i, // the outward normal of the one that the ray came in by; 0 if it starts inside
    distance: f32,
    slot: u32,
    owner: u32,
    instance: u32,
    value: u32,
    steps: u32,
}

// The nearest voxel that the ray has found so far. Only what is entered before the limit counts. Owners are tried in
// the order in which they win, so the first to find a voxel keeps it.
struct Probe {
    takes_any: bool,
    passes_glow: bool,
    steps: u32,
    limit: u32,
    value: u32, // 0 until it has found something
    slot: u32,
    owner: u32,
    instance: u32,
}

var<private> probe: Probe;

// Bricks and their voxels share one loop, so that neighbouring rays keep in step whichever they are in.
fn cross_world_cell(filling: u32, span: Span) -> bool {
    var brick = filling;
    var brick_end = select(span.start, span.end, filling < VOXEL_VALUES);
    for (var time = span.start; time < span.end && spend_effort();) {
        let voxel = path_voxel(time);
        if time >= brick_end {
            probe.steps++;
            brick = brick_in_cell(filling, voxel);
            brick_end = exit_time(time, voxel, BRICK_BITS);
        }
        let value = value_in_brick(brick, voxel);
        let has_payload = brick >= VOXEL_VALUES;
        probe.steps += u32(has_payload);
        if value != 0 && !(probe.passes_glow && slot_glows(value)) {
            keep_voxel(time, value, value, OWNER_WORLD, 0);
            return true;
        }
        time = select(brick_end, exit_time(time, voxel, 0), has_payload);
    }
    return false;
}

fn keep_voxel(time: u32, value: u32, slot: u32, owner: u32, instance: u32) {
    probe = Probe(probe.takes_any, probe.passes_glow, probe.steps, time, value, slot, owner, instance);
}

fn cross_cells(start: u32) {
    for (var time = start; time < probe.limit && spend_effort();) {
        probe.steps++;
        let world = world_volume();
        let voxel = path_voxel(time);
        let cell = cell_number(world, voxel);
        let end = exit_time(time, voxel, CELL_BITS);
        let filling = index_words[world.fillings + cell];
        if filling != 0 && cross_world_cell(filling, Span(time, min(end, probe.limit))) &&
            (probe.takes_any || probe.limit == time) {
            return;
        }
        cross_lists(cell, Span(time, min(end, probe.limit)));
        time = end;
    }
}

fn trace(ray: Ray) -> Hit {
    let span = start_path(ray.origin, ray.direction, ray.reach);
    effort_left = MOST_EFFORT;
    probe = Probe(ray.takes_any, ray.passes_glow, 0, span.end, 0, 0, OWNER_WORLD, 0);
    cross_cells(span.start);
    tally_ray(probe.steps);

    let face = select(vec3i(), -path_signs(), vec3u(0, 1, 2) == vec3u(probe.limit & AXIS_MASK));
    let distance = path.approach + select(distance_of(probe.limit), 0, probe.limit <= AXIS_MASK);
    return Hit(probe.value != 0, path_voxel(probe.limit), face, distance, probe.slot, probe.owner, probe.instance,
               probe.value, probe.steps);
}
