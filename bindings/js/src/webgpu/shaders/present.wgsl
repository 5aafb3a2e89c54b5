// Copies the picture to a target of the same size, in any format.

@group(0) @binding(0) var picture: texture_2d<f32>;

// Whether the target turns what it is given into sRGB, which the picture already is.
override target_encodes: bool;

// One triangle covers it all.
@vertex
fn corner(@builtin(vertex_index) number: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(number & 1, number >> 1)) * 4 - 1, 0, 1);
}

@fragment
fn copy(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let coded = textureLoad(picture, vec2u(position.xy), 0).rgb;
    return vec4f(select(coded, srgb_decode(coded), target_encodes), 1);
}
