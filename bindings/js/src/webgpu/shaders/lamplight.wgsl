// Point lights: what they give a spot, their shadows, and their halos.

// The light of a high sun of strength 1.
const FULL_SUN = 2.0;

// A halo's radius, as a share of its light's range.
const HALO_SHARE = 0.3;

// A spot's strongest lights get a shadow ray each, and the rest share one.
const STRONGEST = 3u;

// A light, and the brightness that it would give a spot if nothing were in the way.
struct Offer {
    found: FoundLight,
    weight: f32,
}

// The strongest come first. The last of four stands in for all the rest, and its weight is theirs together.
struct ChosenLamps {
    offers: array<Offer, STRONGEST + 1>,
    count: u32,
    rest: vec3f, // what the rest would give the spot's surface
}

// An inverse square, eased to nothing at the range and kept finite at the light, for the square of a share of the
// range.
fn fall_off(squared: f32) -> f32 {
    return (1 - squared) * (1 - squared) / (squared + 1.0 / 64);
}

// What a light would give a spot's surface if nothing were in the way.
fn lamplight_on(spot: Spot, found: FoundLight) -> vec3f {
    let lamp = lamp_at(found.item);
    let between = lamp.position - spot.point;
    let squared = min(dot(between, between) / (lamp.range * lamp.range), 1);
    let facing = max(dot(direction_of(between), spot.normal), 0);
    return lamp.color * (found.times * FULL_SUN * facing * fall_off(squared) / fall_off(1.0 / 16));
}

// Puts an offer among the strongest, which are in order, and returns the one that is left out.
fn displace(lamps: ptr<function, ChosenLamps>, offer: Offer) -> Offer {
    var given = offer;
    for (var place = 0u; place < STRONGEST; place++) {
        let held = (*lamps).offers[place];
        if given.weight > held.weight {
            (*lamps).offers[place] = given;
            given = held;
        }
    }
    return given;
}

// One draw that makes many choices, so that draws which are evenly spread make choices which are too.
struct Chooser {
    draw: f32,
    chance: f32, // of the choices so far
    key: u32,
}

// What is left of the draw is used again. Each use magnifies its rounding, so in time a new one takes its place.
fn choose(by: ptr<function, Chooser>, chance: f32) -> bool {
    let is_chosen = (*by).draw < chance || chance >= 1;
    let width = select(1 - chance, chance, is_chosen);
    (*by).draw = ((*by).draw - select(chance, 0, is_chosen)) / width;
    (*by).chance *= width;
    if (*by).chance < 1.0 / 250 {
        let key = scramble((*by).key, 0xffffffff);
        *by = Chooser(fraction_of(key), 1, key);
    }
    return is_chosen;
}

fn choose_lamps(spot: Spot) -> ChosenLamps {
    var lamps: ChosenLamps;
    if !spot.takes_lamps || lighting.ranges.node_count == 0 {
        return lamps;
    }
    var search = light_search(lighting.ranges, spot.point, vec3f(0), 0);
    var by = Chooser(eye_draw(DRAW_LIGHT, 0, 1).x, 1, search.key);
    loop {
        let found = next_light(&search);
        if found.times == 0 {
            break;
        }
        let offer = Offer(found, brightness(lamplight_on(spot, found)));
        lamps.count = min(lamps.count + u32(offer.weight > 0), STRONGEST + 1);
        let left_out = displace(&lamps, offer);
        if left_out.weight > 0 {
            // Each stands in for the rest with a chance in proportion to its weight.
            let before = lamps.offers[STRONGEST].weight;
            if choose(&by, select(left_out.weight / (before + left_out.weight), 1, before == 0)) {
                lamps.offers[STRONGEST].found = left_out.found;
            }
            lamps.offers[STRONGEST].weight += left_out.weight;
            lamps.rest += lamplight_on(spot, left_out.found);
        }
    }
    return lamps;
}

fn lamp_feeler(spot: Spot, lamps: ChosenLamps, place: u32) -> Feeler {
    let found = lamps.offers[place].found;
    let between = lamp_at(found.item).position - spot.point;
    let to_light = direction_of(between);
    var light = select(lamplight_on(spot, found), lamps.rest, place == STRONGEST) / dot(to_light, spot.normal);
    if lake_holds(spot.point) {
        light *= lake_clearness(min(lake_passage(spot.point, to_light).leave, length(between)));
    }
    let ray = Ray(spot.point, to_light, length(between), true, true);
    return Feeler(SHADOW_FEELER, ray, lit_from(spot, to_light, light));
}

// The glow of the air round the lights that a stretch of a ray passes.
fn halos(origin: vec3f, direction: vec3f, reach: f32) -> vec3f {
    var glow = vec3f(0);
    if lighting.halo == 0 || reach == 0 {
        return glow;
    }
    var search = light_search(lighting.halos, origin, direction, reach);
    loop {
        let found = next_light(&search);
        if found.times == 0 {
            break;
        }
        let lamp = lamp_at(found.item);
        let radius = HALO_SHARE * lamp.range;
        let nearest = dot(lamp.position - origin, direction);
        let aside = (lamp.position - origin - direction * nearest) / radius;
        let squared = dot(aside, aside);
        if squared < 1 {
            // Only the part of the halo that is between the stretch's ends counts.
            let half = radius * sqrt(0.05 + 0.3 * squared);
            let share = smooth_ramp(-half, half, reach - nearest) - smooth_ramp(-half, half, -nearest);
            glow += lamp.color * (found.times * share * fall_off(squared) / fall_off(0));
        }
    }
    return glow * 2 * lighting.halo;
}
