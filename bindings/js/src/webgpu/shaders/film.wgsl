// Between light and a picture's bytes: the tone curve, and the dither.

// Brings any amount of light within 0 to 1. Each channel takes a little of the others, so that a very bright
// colour burns out to white, as on film. The power of 1.25 gives the curve a toe, and the quotient a shoulder.
fn tone_map(light: vec3f) -> vec3f {
    let held = clamp(light, vec3f(1e-12), vec3f(1e12)); // so that nothing below overflows
    let mixed = mix(held, vec3f(brightness(held)), 0.04);
    let raised = mixed * sqrt(sqrt(mixed));
    return raised * inverseSqrt(raised * raised + 0.5);
}

// Whole bytes of sRGB, over 255. Each pixel rounds up at a level of its own, which hides the bands in a sky.
fn encode(mean: vec3f, pixel: vec2u) -> vec3f {
    let dither = fraction_of(scramble(pixel.y << 16, pixel.x));
    return saturate(ceil(255 * srgb_encode(mean) - dither) / 255);
}
