// The lighting buffer, which docs/voxel-layout.md describes. Its fields are named as in src/voxel.

struct Sky {
    zenith: vec3f,
    clouds: f32,
    horizon: vec3f,
    stars: f32,
    glow: vec3f,
    sunlight: vec3f,
    ambient: vec3f,
    sun: vec3f,
    shining: vec3f,
}

struct Lake {
    corner: vec3f, // it fills a box from the origin to here
    wavelength: f32,
    color: vec3f,
    halvings: vec3f,
}

struct LightTree {
    first_item: u32,
    node_count: u32,
}

// A tree's node or light.
struct LightItem {
    first: vec3f,
    first_word: u32,
    second: vec3f,
    second_word: u32,
}

struct Lighting {
    view_distance: f32,
    exposure: f32,
    occlusion_reach: f32,
    halo: f32,
    sky: Sky,
    lake: Lake,
    ranges: LightTree,
    halos: LightTree,
    items: array<LightItem>,
}

struct LightNode {
    least: vec3f,
    after: u32,
    most: vec3f,
    end: u32,
}

struct Lamp {
    position: vec3f,
    range: f32,
    color: vec3f,
}

fn light_node_at(item: u32) -> LightNode {
    let words = lighting.items[item];
    return LightNode(words.first, words.first_word, words.second, words.second_word);
}

fn lamp_at(item: u32) -> Lamp {
    let words = lighting.items[item];
    return Lamp(words.first, bitcast<f32>(words.first_word), words.second);
}
