// Sunlight with its shadows, and skylight with its occlusion.

fn feeler_to_sun(origin: vec3f, light: Lit) -> Feeler {
    let direction = spread(lighting.sky.shining, SUN_RADIUS, eye_draw(DRAW_SUN, 0, 1));
    return Feeler(SHADOW_FEELER, Ray(origin, direction, lighting.view_distance, true, false), light);
}

// Under water, the shadow ray goes up to the surface the way the light was bent, and on from there.
fn sun_feeler(spot: Spot) -> Feeler {
    let is_sunk = lake_holds(spot.point);
    var light = lighting.sky.sunlight;
    var to_light = lighting.sky.shining;
    if is_sunk {
        let down = lake_refract(-to_light, UP, true);
        light *= down.share * max(to_light.y, 0) / -down.direction.y;
        to_light = -down.direction;
    }
    if dot(spot.normal, to_light) <= 0 || brightness(light) <= 0 {
        return Feeler();
    }
    if !is_sunk {
        return feeler_to_sun(spot.point, lit_from(spot, to_light, light));
    }
    let distance = lake_depth(spot.point) / to_light.y;
    light *= lake_clearness(distance) * lake_caustic(spot.point + to_light * distance, distance);
    return Feeler(SUNK_FEELER, Ray(spot.point, to_light, distance, true, false), lit_from(spot, to_light, light));
}

// How much the scene's shadow darkens the sky along a ray that meets nothing. It lies on the plane of the scene's
// bottom, so that a diorama seems to stand on something.
fn backdrop_darkness(origin: vec3f, direction: vec3f, reach: f32) -> f32 {
    if direction.y >= -0.02 || origin.y <= 0 || origin.y >= reach * -direction.y {
        return 0;
    }
    let direct = brightness(lighting.sky.sunlight) * max(lighting.sky.shining.y, 0);
    return 0.6 * direct / (direct + brightness(lighting.sky.ambient))
        * smooth_ramp(1, 0.3, origin.y / -direction.y / reach) * smooth_ramp(0.02, 0.2, -direction.y);
}

// Each corner of a face is open as far as the three voxels that touch it in the layer in front are empty.
fn corner_openness(point: vec3f, hit: Hit) -> f32 {
    let across = select(vec3i(0, 1, 0), vec3i(1, 0, 0), hit.face.x == 0);
    let along = select(vec3i(0, 1, 0), vec3i(0, 0, 1), hit.face.z == 0);
    var filled = 0u; // a bit for each of the three by three
    for (var place = 0u; place < 9; place++) {
        let voxel = hit.voxel + hit.face + across * (i32(place % 3) - 1) + along * (i32(place / 3) - 1);
        if place != 4 && slot_at(voxel) != 0 {
            filled |= 1u << place;
        }
    }
    let diagonals = (vec4u(filled) >> vec4u(0, 2, 6, 8)) & vec4u(1);
    let columns = (vec4u(filled) >> vec4u(3, 5, 3, 5)) & vec4u(1);
    let rows = (vec4u(filled) >> vec4u(1, 1, 7, 7)) & vec4u(1);
    let closed = vec4f(columns + rows + (diagonals | (columns & rows)));
    let within = point - vec3f(hit.voxel);
    let edges = mix(closed.xz, closed.yw, dot(within, vec3f(across)));
    return 1 - 0.17 * mix(edges.x, edges.y, dot(within, vec3f(along)));
}

// What is left of the skylight at a point on the face of a voxel, before any ray is sent.
fn sky_share_at(point: vec3f, hit: Hit) -> vec3f {
    var share = select(vec3f(1), lake_clearness(lake_depth(point)), lake_holds(point));
    if lighting.occlusion_reach > 0 {
        share *= corner_openness(point, hit);
    }
    return share;
}

fn sky_feeler(spot: Spot, ray: u32) -> Feeler {
    let direction = spread(spot.normal, 1, eye_draw(DRAW_SKY, ray, spot.sky_rays));
    return Feeler(SKY_FEELER, Ray(spot.point, direction, lighting.occlusion_reach, false, false), Lit());
}

// In place of the sky, a ray that meets something brings that thing's own light: a guess at the sky's, and the sun's if
// the feeler that this gives gets through. So shade takes the colours of what is near.
fn borrow_light(ray: Ray, hit: Hit, spot: Spot, lit: ptr<function, Lit>) -> Feeler {
    let far = saturate(hit.distance / ray.reach);
    let weight = spot.sky_share * (0.85 * (1 - far * far) / f32(spot.sky_rays));
    let color = srgb_decode(material_of(hit.slot).color);
    (*lit).matt += weight * (color * 0.8 * lighting.sky.ambient - sky_light(spot.normal));

    var neighbour: Spot;
    neighbour.normal = vec3f(hit.face);
    neighbour.point = ray.origin + ray.direction * hit.distance + neighbour.normal * RAY_GAP;
    var feeler = sun_feeler(neighbour);
    feeler.light.matt *= weight * color;
    return feeler;
}
