// Follows a ray from the eye through air, fog and water, and shades what it meets. Where it is split or mirrored, the
// parts wait on a short stack. This file and those that it calls do what their namesakes in src/voxel do, and with the
// same draws.

// A ray may be bent or mirrored this many times. What is met directly gets more rays to the sky than what is not.
const MOST_BOUNCES = 4u;
const DIRECT_SKY_RAYS = 2u;
const INDIRECT_SKY_RAYS = 1u;

// A beam with less than this share of a sample is not traced.
const LEAST_SHARE = 0.015;

const WATER_GLOSS = 0.7;

struct Beam {
    origin: vec3f,
    gone: f32, // from the eye to its origin
    direction: vec3f,
    bounces: u32,
    share: vec3f, // of its light that reaches the eye
    is_sunk: bool,
    murk: vec3f, // if it is sunk: the light of endless water
}

var<private> seen: vec3f;
var<private> waiting_beams: array<Beam, MOST_BOUNCES + 1>;
var<private> waiting_count: u32;

fn gather(beam: Beam, light: vec3f) {
    seen += beam.share * light;
}

// Sends a share of a beam on. One that is not worth tracing gets the colour that it would have at a great distance.
fn branch(parent: Beam, origin: vec3f, direction: vec3f, share: f32) {
    var beam = parent;
    beam.origin = origin;
    beam.direction = direction;
    beam.share *= share;
    beam.bounces++;
    if beam.bounces <= MOST_BOUNCES && brightness(beam.share) >= LEAST_SHARE {
        waiting_beams[waiting_count] = beam;
        waiting_count++;
    } else {
        gather(beam, select(sky_haze(direction), beam.murk, beam.is_sunk));
    }
}

// The share of light that gets through the fog from a distance.
fn clearness_at(distance: f32) -> f32 {
    let far = saturate(distance / lighting.view_distance);
    return max(1 - far * far * far * (1.5 - 0.5 * far), 0);
}

// Moves a beam along, gathering what lies between and dimming what lies beyond.
fn travel(start: Beam, distance: f32) -> Beam {
    var beam = start;
    let clear = clearness_at(beam.gone + distance) / max(clearness_at(beam.gone), 1e-9);
    var through = vec3f(clear);
    var between = beam.murk;
    if beam.is_sunk {
        through *= lake_clearness(distance);
    } else if clear < 1 {
        between = sky_haze(beam.direction);
        if clear < 0.3 {
            // The last of the fog lets the clouds through, so that things fade out and leave no outline.
            between = mix(between, sky_seen(beam.direction), smooth_ramp(0.3, 0, clear));
        }
    }
    gather(beam, between * (1 - through));
    beam.share *= through;
    beam.origin += beam.direction * distance;
    beam.gone += distance;
    return beam;
}

// ---- Voxels

// Rounding may put a hit just off its face, so this brings it back, and then a little way out.
fn spot_on_voxel(beam: Beam, hit: Hit) -> Spot {
    let normal = vec3f(hit.face);
    let centre = vec3f(hit.voxel) + 0.5 + normal * (0.5 + RAY_GAP);
    let half = (1 - abs(normal)) * (0.5 - RAY_GAP);
    let point = clamp(beam.origin, centre - half, centre + half);
    let sky_rays = select(INDIRECT_SKY_RAYS, DIRECT_SKY_RAYS, beam.bounces == 0) * u32(lighting.occlusion_reach > 0);
    return Spot(point, normal, -beam.direction, material_of(hit.slot).gloss, sky_share_at(point, hit), sky_rays, true);
}

fn meet_voxel(beam: Beam, material: Material, spot: Spot, lit: Lit) {
    let color = srgb_decode(material.color);
    gather(beam, color * material.glow);
    if all(spot.normal == vec3f(0)) {
        return; // no light falls on the inside of a voxel
    }
    let polish = spot.gloss * spot.gloss;
    let mirrored = polish * fresnel(0.04 + 0.3 * polish, dot(spot.normal, spot.to_eye));
    gather(beam, lit.highlight + color * lit.matt * (1 - mirrored));
    if mirrored > 0 {
        let sharp = reflect(beam.direction, spot.normal);
        let blurred = spread(sharp, roughness(spot.gloss), eye_draw(DRAW_GLOSS, 0, 1));
        branch(beam, spot.point, select(sharp, blurred, dot(blurred, spot.normal) > 0), mirrored);
    }
}

// ---- Water

// Where a beam next goes into the water or out of it.
struct Shore {
    distance: f32,
    face: vec3f, // the outward normal of the water's box there
}

// Past any view distance, if it never does.
fn shore_ahead(beam: Beam) -> Shore {
    if has_lake() {
        let passage = lake_passage(beam.origin, beam.direction);
        if beam.is_sunk {
            return Shore(max(passage.leave, 0), passage.leave_face);
        }
        if passage.enter >= 0 && passage.enter < passage.leave {
            return Shore(passage.enter, passage.enter_face);
        }
    }
    return Shore(2 * lighting.view_distance, vec3f(0));
}

// Water is lit from above, and less the deeper it is.
fn murk_at(point: vec3f, on_surface: vec3f) -> vec3f {
    return lighting.lake.color * on_surface * lake_clearness(lake_depth(point) / 2);
}

// On the beam's own side of the surface. A float that has come a long way misses that, so it is put back on it first.
fn spot_on_water(beam: Beam, face: vec3f) -> Spot {
    let side = select(1.0, -1.0, beam.is_sunk);
    var normal = face;
    if face.y > 0 {
        // At a glancing angle, the ripples that lean away are hidden behind those that do not.
        normal = normalize(mix(UP, lake_normal(beam.origin), ramp(0, -0.25, beam.direction.y * side)));
    }
    let on_surface = select(beam.origin, max(face, vec3f(0)) * lighting.lake.corner, face != vec3f(0));
    return Spot(on_surface + face * side * RAY_GAP, normal * side, -beam.direction, WATER_GLOSS, vec3f(0), 0, true);
}

// From either side. Shadows and lamplight show on its top, but softly: the light in it has come from all around.
fn meet_water(beam: Beam, face: vec3f, spot: Spot, lit: Lit) {
    var across = beam;
    across.is_sunk = !beam.is_sunk;
    if across.is_sunk {
        gather(beam, lit.highlight);
        let on_surface = mix(open_daylight(), lighting.sky.ambient + lit.matt, 0.6 * max(face.y, 0));
        across.murk = murk_at(beam.origin, on_surface);
    }
    let bend = lake_refract(beam.direction, spot.normal, across.is_sunk);
    branch(across, spot.point + face * select(2 * RAY_GAP, -RAY_GAP, across.is_sunk), bend.direction, bend.share);
    branch(beam, spot.point, reflect(beam.direction, spot.normal), 1 - bend.share);
}

// ---- Beams

// Only the sun lights it.
fn spot_on_backdrop(beam: Beam) -> Spot {
    var spot: Spot;
    let below = beam.origin.xz + beam.direction.xz * (beam.origin.y / -beam.direction.y);
    spot.point = vec3f(below.x, 0, below.y);
    spot.normal = UP;
    return spot;
}

// Finds where a beam ends, lights the spot there, and sees what becomes of the beam. It is in three steps so that
// `light_on`, with its copy of the tracer, has one caller.
fn follow(start: Beam) {
    var beam = start;
    let in_view = max(lighting.view_distance - beam.gone, 0);
    let shore = shore_ahead(beam);
    let is_shore_in_view = shore.distance < in_view;

    // A face that is flush with the water's is dry, so a ray in the air goes a little further.
    let overshoot = select(RAY_GAP + shore.distance * 1e-6, 0, beam.is_sunk);
    let hit = trace(Ray(beam.origin, beam.direction, min(shore.distance + overshoot, in_view), false, false));
    let distance = select(min(shore.distance, in_view), hit.distance, hit.is_hit);
    gather(beam, halos(beam.origin, beam.direction, distance));
    if hit.is_hit || is_shore_in_view {
        beam = travel(beam, distance);
    }

    var spot: Spot;
    var is_lit = true;
    var darkness = 0.0;
    if hit.is_hit {
        spot = spot_on_voxel(beam, hit);
    } else if is_shore_in_view {
        spot = spot_on_water(beam, shore.face);
        is_lit = !beam.is_sunk && shore.face.y > 0;
    } else if !beam.is_sunk {
        darkness = backdrop_darkness(beam.origin, beam.direction, in_view);
        if darkness > 0 {
            spot = spot_on_backdrop(beam);
        }
    }
    var lit: Lit;
    if is_lit {
        lit = light_on(spot);
    }

    if hit.is_hit {
        meet_voxel(beam, material_of(hit.slot), spot, lit);
    } else if is_shore_in_view {
        meet_water(beam, shore.face, spot, lit);
    } else if beam.is_sunk {
        gather(beam, beam.murk);
    } else {
        gather(beam, sky_seen(beam.direction) * select(1 - darkness, 1, brightness(lit.matt) > 0));
    }
}

// The light that reaches the eye along a ray, for one of this frame's samples of a pixel.
fn look(pixel: vec2u, sample: u32, origin: vec3f, direction: vec3f) -> vec3f {
    eye = Eye(pixel, sample);
    seen = vec3f(0);
    var beam = Beam(origin, 0, direction, 0, vec3f(1), lake_holds(origin), murk_at(origin, open_daylight()));
    loop {
        follow(beam);
        if waiting_count == 0 {
            break;
        }
        waiting_count--;
        beam = waiting_beams[waiting_count];
    }
    return seen;
}
