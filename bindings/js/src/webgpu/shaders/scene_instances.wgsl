// The scene's instances: their records, and the lists that say which of them a cell may show.

struct Record {
    turn: mat3x4f, // a column here is a row of the layout
    scale: vec3f,
    volume: u32,
    origin_and_radius: vec2u,
    base: u32,
}

@group(0) @binding(3) var<storage> records: array<Record>;

const SUB_CELL_BITS = 4u;

// Of a list's head, and of each of its listings.
const LISTING_WORDS = 3u;

// The address of an owner's list for one of the world's cells, or 0.
fn list_of(owner: u32, cell: u32) -> u32 {
    let table = index_words[3 * owner];
    if table == 0 {
        return 0;
    }
    return index_words[table + cell];
}

// The address just after a list's last listing.
fn list_end(list: u32) -> u32 {
    return list + LISTING_WORDS * (1 + index_words[list + 2]);
}

fn sub_cells_at(address: u32) -> vec2u {
    return vec2u(index_words[address], index_words[address + 1]);
}

// A mask with only the sub-cell that holds a voxel.
fn sub_cell_of(voxel: vec3i) -> vec2u {
    let place = (vec3u(voxel) >> vec3u(SUB_CELL_BITS)) & vec3u(3);
    let bit = 1u << (((place.y & 1) << 4) | (place.z << 2) | place.x);
    return select(vec2u(bit, 0), vec2u(0, bit), place.y >= 2);
}

fn masks_meet(a: vec2u, b: vec2u) -> bool {
    return any((a & b) != vec2u());
}

fn record_number(owner: u32, instance: u32) -> u32 {
    return index_words[3 * owner - 1] + instance;
}

fn record_origin(record: u32) -> vec3i {
    let halves = records[record].origin_and_radius;
    return vec3i(vec3u(halves.x & 0xffff, halves.x >> 16, halves.y & 0xffff));
}

// From the world's voxels to a model's.
struct VoxelMap {
    turn: mat4x3f,
    origin: vec3i,
    scale: vec3f,
}

fn map_of(record: u32) -> VoxelMap {
    return VoxelMap(transpose(records[record].turn), record_origin(record), records[record].scale);
}

// Which of the model's voxels is seen at one of the world's. A graphics card's division may fall short of a whole
// number that it should reach, so it only picks the nearest face, and a product tells the side.
fn map_voxel(map: VoxelMap, voxel: vec3i) -> vec3i {
    let at = vec3f(voxel - map.origin);
    let along = (map.turn[0] * at.x + map.turn[2] * at.z) + (map.turn[1] * at.y + map.turn[3]);
    let face = round(along * (1 / map.scale));
    return vec3i(face) - vec3i(face * map.scale > along);
}

// The slot of the first instance that fills a voxel of one of the world's cells, or 0.
fn instance_slot_at(cell: u32, voxel: vec3i) -> u32 {
    let sub_cell = sub_cell_of(voxel);
    for (var owner = OWNER_STATIC; owner <= OWNER_DYNAMIC; owner++) {
        let list = list_of(owner, cell);
        if list == 0 || !masks_meet(sub_cells_at(list), sub_cell) {
            continue;
        }
        let end = list_end(list);
        for (var listing = list + LISTING_WORDS; listing < end && spend_effort(); listing += LISTING_WORDS) {
            if !masks_meet(sub_cells_at(listing + 1), sub_cell) {
                continue;
            }
            let record = record_number(owner, index_words[listing]);
            let volume = records[record].volume;
            if volume != 0 {
                let value = value_in_volume(volume_at(volume), map_voxel(map_of(record), voxel));
                if value != 0 {
                    return records[record].base + value;
                }
            }
        }
    }
    return 0;
}
