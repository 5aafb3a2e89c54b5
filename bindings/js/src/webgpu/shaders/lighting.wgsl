// The light that falls on a spot. A shader has a copy of the tracer for each place that calls it, so the sky, the sun
// and the lamps trace nothing themselves. Each gives a feeler, which is a ray and the light at stake on it, and the one
// loop here sends them all.

// In radians: four times the real sun's, for shadows that soften within the height of a tree.
const SUN_RADIUS = 0.018;

// A point just off a surface, the way it is looked at, and what may light it. With no normal, nothing does.
struct Spot {
    point: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    gloss: f32,
    sky_share: vec3f, // what its neighbours and the water over it leave of the skylight
    sky_rays: u32,
    takes_lamps: bool,
}

struct Lit {
    matt: vec3f,      // which takes the surface's colour
    highlight: vec3f, // which does not
}

const NO_FEELER = 0u;
const SHADOW_FEELER = 1u; // if it meets nothing, its light arrives
const SUNK_FEELER = 2u;   // if it meets nothing up to the water's surface, it goes on to the sun
const SKY_FEELER = 3u;    // what it meets hides some of the sky, and lends its own light

struct Feeler {
    kind: u32,
    ray: Ray,
    light: Lit,
}

// In radians, how far a gloss spreads what it mirrors.
fn roughness(gloss: f32) -> f32 {
    return 0.5 * (1 - gloss) * (1 - gloss);
}

// What a spot makes of light from one direction.
fn lit_from(spot: Spot, to_light: vec3f, light: vec3f) -> Lit {
    let matt = light * max(dot(spot.normal, to_light), 0);
    if spot.gloss == 0 {
        return Lit(matt, vec3f(0));
    }

    // The distribution of Trowbridge and Reitz, never narrower than the sun.
    let halfway = direction_of(to_light + spot.to_eye);
    let cosine = dot(halfway, spot.normal);
    let width = roughness(spot.gloss) + SUN_RADIUS;
    let peak = width / (1 + cosine * cosine * (width * width - 1));
    return Lit(matt, matt * (0.25 * peak * peak * spot.gloss * fresnel(0.08, dot(halfway, to_light))));
}

// Adds what a feeler has found out, and gives the feeler that follows from it, if any.
fn settle(feeler: Feeler, hit: Hit, spot: Spot, lit: ptr<function, Lit>) -> Feeler {
    if feeler.kind == SKY_FEELER && hit.is_hit {
        return borrow_light(feeler.ray, hit, spot, lit);
    }
    if feeler.kind == SUNK_FEELER && !hit.is_hit {
        return feeler_to_sun(feeler.ray.origin + feeler.ray.direction * feeler.ray.reach, feeler.light);
    }
    if feeler.kind == SHADOW_FEELER && !hit.is_hit {
        (*lit).matt += feeler.light.matt;
        (*lit).highlight += feeler.light.highlight;
    }
    return Feeler();
}

fn light_on(spot: Spot) -> Lit {
    if all(spot.normal == vec3f(0)) {
        return Lit();
    }
    var lit = Lit(sky_light(spot.normal) * spot.sky_share, vec3f(0));
    let lamps = choose_lamps(spot);
    let sun_turn = spot.sky_rays;
    for (var turn = 0u; turn <= sun_turn + lamps.count; turn++) {
        var feeler: Feeler;
        if turn < sun_turn {
            feeler = sky_feeler(spot, turn);
        } else if turn == sun_turn {
            feeler = sun_feeler(spot);
        } else {
            feeler = lamp_feeler(spot, lamps, turn - sun_turn - 1);
        }

        // Three rays at most: to a neighbour, from there up through the water, and on to the sun.
        while feeler.kind != NO_FEELER {
            feeler = settle(feeler, trace(feeler.ray), spot, &lit);
        }
    }
    return lit;
}
