// The scene's buffers, as docs/voxel-layout.md lays them out, and what is at one of its voxels.

@group(0) @binding(0) var<storage> bricks: array<u32>;
@group(0) @binding(1) var<storage> cells: array<u32>;
@group(0) @binding(2) var<storage> index_words: array<u32>;
@group(0) @binding(4) var<storage> materials: array<vec2u>;
@group(0) @binding(5) var<storage> lighting: Lighting;

const BRICK_BITS = 3u;
const CELL_BITS = 6u;
const BRICK_WORDS = 144u;
const CELL_WORDS = 528u;
const MASK_WORDS = 16u;

// A filling below this is a value, and has no payload.
const VOXEL_VALUES = 256u;

const OWNER_WORLD = 0u;
const OWNER_STATIC = 1u;
const OWNER_DYNAMIC = 2u;

// The word of a volume that has the address of its cells.
const VOLUME_CELLS = 6u;

// Every loop of a ray or a look-up draws on one allowance, so that no number and no damaged buffer can keep the device
// in it. It is more than the longest walk through the largest scene.
const MOST_EFFORT = 0x40000;
var<private> effort_left: i32;

fn spend_effort() -> bool {
    effort_left--;
    return effort_left >= 0;
}

struct Material {
    color: vec3f, // sRGB, 0 to 1
    gloss: f32,   // 0 to 1
    glow: f32,
}

fn material_of(slot: u32) -> Material {
    let bytes = unpack4x8unorm(materials[slot].x);
    return Material(bytes.rgb, bytes.a, bitcast<f32>(materials[slot].y));
}

fn slot_glows(slot: u32) -> bool {
    return material_of(slot).glow > 0.0;
}

fn index_triple(address: u32) -> vec3i {
    return vec3i(vec3u(index_words[address], index_words[address + 1], index_words[address + 2]));
}

// As much of a volume as it takes to find its voxels.
struct Volume {
    size: vec3i,
    fillings: u32, // the address of those of its cells
}

fn volume_at(address: u32) -> Volume {
    return Volume(index_triple(address), index_words[address + VOLUME_CELLS]);
}

fn world_volume() -> Volume {
    return volume_at(index_words[0]);
}

fn scene_size() -> vec3i {
    return world_volume().size;
}

fn volume_holds(volume: Volume, voxel: vec3i) -> bool {
    return all(vec3u(voxel) < vec3u(volume.size));
}

// The number of the cell that holds one of a volume's voxels.
fn cell_number(volume: Volume, voxel: vec3i) -> u32 {
    let counts = vec3u(volume.size + 63) >> vec3u(CELL_BITS);
    let cell = vec3u(voxel) >> vec3u(CELL_BITS);
    return (cell.y * counts.z + cell.z) * counts.x + cell.x;
}

// The place in its cube of 8^3 of the voxel, or with BRICK_BITS of the brick, that holds a voxel.
fn place_in_cube(voxel: vec3i, bits: u32) -> u32 {
    let place = (vec3u(voxel) >> vec3u(bits)) & vec3u(7);
    return (place.y << 6) | (place.z << 3) | place.x;
}

// These two read the mask first, as it takes far less of the cache than what it stands for.
fn brick_in_cell(filling: u32, voxel: vec3i) -> u32 {
    if filling < VOXEL_VALUES {
        return filling;
    }
    let cell = (filling - VOXEL_VALUES) * CELL_WORDS;
    let place = place_in_cube(voxel, BRICK_BITS);
    if extractBits(cells[cell + place / 32], place % 32, 1) == 0 {
        return 0;
    }
    return cells[cell + MASK_WORDS + place];
}

fn value_in_brick(filling: u32, voxel: vec3i) -> u32 {
    if filling < VOXEL_VALUES {
        return filling;
    }
    let brick = (filling - VOXEL_VALUES) * BRICK_WORDS;
    let place = place_in_cube(voxel, 0);
    if extractBits(bricks[brick + place / 32], place % 32, 1) == 0 {
        return 0;
    }
    return extractBits(bricks[brick + MASK_WORDS + place / 4], place % 4 * 8, 8);
}

// 0 outside the volume.
fn value_in_volume(volume: Volume, voxel: vec3i) -> u32 {
    if !volume_holds(volume, voxel) {
        return 0;
    }
    let filling = index_words[volume.fillings + cell_number(volume, voxel)];
    return value_in_brick(brick_in_cell(filling, voxel), voxel);
}

fn slot_in_scene(voxel: vec3i) -> u32 {
    let world = world_volume();
    let value = value_in_volume(world, voxel);
    if value != 0 || !volume_holds(world, voxel) {
        return value;
    }
    return instance_slot_at(cell_number(world, voxel), voxel);
}

// The slot of the material at a voxel, or 0 where it is empty. It is for use between rays, and has its own allowance.
fn slot_at(voxel: vec3i) -> u32 {
    effort_left = MOST_EFFORT;
    return slot_in_scene(voxel);
}
