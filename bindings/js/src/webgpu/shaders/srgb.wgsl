// Between linear light and sRGB.

fn srgb_decode(coded: vec3f) -> vec3f {
    return select(pow((coded + 0.055) / 1.055, vec3f(2.4)), coded / 12.92, coded <= vec3f(0.04045));
}

fn srgb_encode(level: vec3f) -> vec3f {
    let curved = 1.055 * pow(max(level, vec3f(0.003)), vec3f(1 / 2.4)) - 0.055; // a power of 0 is undefined
    return select(curved, level * 12.92, level <= vec3f(0.0031308));
}
