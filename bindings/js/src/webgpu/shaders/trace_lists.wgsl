// Tracing a ray through a cell's lists. It passes over the instances that share no sub-cell with it, and those whose
// bounding ball it misses.

// On a way through one cell.
const MOST_SUB_CELLS = 10u;

struct SubCells {
    mask: vec2u,
    count: u32,
    span: Span, // from the first of them to the last
}

// Those of the wanted sub-cells that a span in one cell crosses. Walking again costs less than the registers that it
// would take to keep their times.
fn walk_sub_cells(span: Span, wanted: vec2u) -> SubCells {
    var crossed = SubCells(vec2u(), 0, Span(span.end, span.start));
    var voxel = path_voxel(span.start);
    var time = span.start;
    for (var steps = 0u; time < span.end && steps < MOST_SUB_CELLS; steps++) {
        let sub_cell = sub_cell_of(voxel);
        let next = min(step_cube(&voxel, SUB_CELL_BITS), span.end);
        if masks_meet(sub_cell, wanted) {
            crossed = SubCells(crossed.mask | sub_cell, crossed.count + 1, Span(min(crossed.span.start, time), next));
        }
        time = next;
    }
    return crossed;
}

// Where the path is at a time, from the centre of a record's origin.
fn seen_from_record(record: u32, time: u32) -> vec3f {
    let in_first = vec3f(path_signs()) * (0.5 - path.left);
    return (vec3f(path.first - record_origin(record)) + path.direction * distance_of(time)) + in_first;
}

// Most instances that are much smaller than a sub-cell get no further than this.
fn nears_ball(record: u32, span: Span) -> bool {
    let radius = f32(records[record].origin_and_radius.y >> 16);
    let start = seen_from_record(record, span.start);
    let ahead = clamp(-dot(start, path.direction), 0, distance_of(span.end) - distance_of(span.start));
    let nearest = start + path.direction * ahead;
    return radius == 0 || dot(nearest, nearest) <= radius * radius;
}

// A voxel that does not glow may still be hidden by another owner's that does. That is asked here, where the
// registers of the walk through the model are free again. The walk then starts anew, so in this one case it takes more
// steps than the processor's.
fn cross_listing(owner: u32, instance: u32, span: Span, sub_cells: vec2u) -> bool {
    let record = record_number(owner, instance);
    if !nears_ball(record, span) || records[record].volume == 0 {
        return false;
    }
    var rest = walk_sub_cells(Span(span.start, min(span.end, probe.limit)), sub_cells).span;
    while spend_effort() {
        let found = cross_instance(record, span.start, rest);
        if found.value == 0 {
            break;
        }
        let voxel = path_voxel(found.time);
        if !(probe.passes_glow && slot_glows(slot_in_scene(voxel))) {
            keep_voxel(found.time, found.value, records[record].base + found.value, owner, instance);
            return true;
        }
        rest.start = exit_time(found.time, voxel, 0);
    }
    return false;
}

fn cross_lists(cell: u32, span: Span) {
    let lists = vec2u(list_of(OWNER_STATIC, cell), list_of(OWNER_DYNAMIC, cell));
    if all(lists == vec2u()) {
        return;
    }
    let passage = walk_sub_cells(span, ~vec2u());
    probe.steps += passage.count;
    var crossed = passage.mask;
    for (var owner = OWNER_STATIC; owner <= OWNER_DYNAMIC; owner++) {
        let list = select(lists.y, lists.x, owner == OWNER_STATIC);
        if list == 0 || !masks_meet(sub_cells_at(list), crossed) {
            continue;
        }
        let end = list_end(list);
        for (var listing = list + LISTING_WORDS; listing < end && spend_effort(); listing += LISTING_WORDS) {
            let sub_cells = sub_cells_at(listing + 1);
            if !masks_meet(sub_cells, crossed) {
                continue;
            }
            probe.steps++;
            if cross_listing(owner, index_words[listing], span, sub_cells) {
                if probe.takes_any {
                    return;
                }
                crossed = walk_sub_cells(Span(span.start, probe.limit), crossed).mask;
            }
        }
    }
}
