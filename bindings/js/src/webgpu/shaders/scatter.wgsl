// Puts the words of many short runs in their places in the scene's buffers, with one invocation for each word.

struct Run {
    address: u32,
    end: u32, // of its words, among those of all the runs
}

struct Parcel {
    run_ends: array<u32, 6>, // how many runs there are, up to the last of each buffer
    words: array<u32>,       // two for each run, and then the runs' own
}

@group(0) @binding(0) var<storage, read_write> bricks: array<u32>;
@group(0) @binding(1) var<storage, read_write> cells: array<u32>;
@group(0) @binding(2) var<storage, read_write> index_words: array<u32>;
@group(0) @binding(3) var<storage, read_write> records: array<u32>;
@group(0) @binding(4) var<storage, read_write> materials: array<u32>;
@group(0) @binding(5) var<storage, read_write> lighting: array<u32>;
@group(0) @binding(6) var<storage> parcel: Parcel;

fn run_at(number: u32) -> Run {
    return Run(parcel.words[2 * number], parcel.words[2 * number + 1]);
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) invocation: vec3u) {
    let place = invocation.x;
    let count = parcel.run_ends[5];
    if place >= run_at(count - 1).end {
        return;
    }

    // The runs that end at or before this word are counted, a bit at a time.
    var number = 0u;
    var start = 0u;
    for (var bit = 1u << firstLeadingBit(count); bit > 0; bit >>= 1) {
        let end = run_at(min(number + bit, count) - 1).end;
        if end <= place {
            number += bit;
            start = end;
        }
    }
    let address = run_at(number).address + place - start;
    let word = parcel.words[2 * count + place];
    if number < parcel.run_ends[0] {
        bricks[address] = word;
    } else if number < parcel.run_ends[1] {
        cells[address] = word;
    } else if number < parcel.run_ends[2] {
        index_words[address] = word;
    } else if number < parcel.run_ends[3] {
        records[address] = word;
    } else if number < parcel.run_ends[4] {
        materials[address] = word;
    } else {
        lighting[address] = word;
    }
}
