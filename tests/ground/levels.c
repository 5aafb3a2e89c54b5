// Embree checks the hits on real levels.
#include "soup.h"

#include "../../bench/embree.h"
#include "support/files.h"

#include <strew/io.h>

enum { POINTS = 20000 };

static bool agrees(RTCScene scene, const strew_ground *ground, strew_vec3 from, int *hits) {
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    struct RTCRayHit ray = {
        .ray = {.org_x = from.x, .org_y = from.y, .org_z = from.z, .dir_y = -1, .tfar = INFINITY, .mask = UINT32_MAX},
        .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
    rtcIntersect1(scene, &context, &ray);
    const bool hit = ray.hit.geomID != RTC_INVALID_GEOMETRY_ID;
    strew_surface ours;
    if (!strew_ground_sample(ground, from.x, from.z, &ours)) {
        return !hit;
    }
    ++*hits;
    const vector face = {ray.hit.Ng_x, ray.hit.Ng_y, ray.hit.Ng_z};
    const double length = copysign(distance(face, (vector){0}), face.y);
    return hit && fabsf(from.y - ray.ray.tfar - ours.height) < 1e-3F &&
           hypot(face.x / length - ours.normal.x, face.z / length - ours.normal.z) < 1e-3;
}

static void check_level(const char *name) {
    strew_mesh *mesh;
    MUST(strew_mesh_read(data_path(text_of("models/levels/%s", name)), NULL, &mesh, &error));
    RTCDevice device = rtcNewDevice("threads=1");
    RTCScene scene = embree_scene_of(device, mesh, RTC_SCENE_FLAG_ROBUST);
    const strew_bounds box = mesh->bounds;
    const float ceilings[] = {INFINITY, 0.3F * box.min.y + 0.7F * box.max.y, 0.7F * box.min.y + 0.3F * box.max.y};
    for (size_t pass = 0; pass < COUNT_OF(ceilings); pass++) {
        strew_ground *ground = mesh_ground_of(def_of(mesh, ceilings[pass]));
        int hits = 0;
        int disputes = 0;
        for (int point = 0; point < POINTS; point++) {
            const strew_vec3 from = {(float)uniform_tick(box.min.x, box.max.x), fminf(ceilings[pass], box.max.y + 1),
                                     (float)uniform_tick(box.min.z, box.max.z)};
            disputes += !agrees(scene, ground, from, &hits);
        }
        // On an edge, either face is right.
        cr_assert(hits > 200 && disputes <= hits / 2000, "%d of %d from %g", disputes, hits, ceilings[pass]);
    }
    rtcReleaseScene(scene);
    rtcReleaseDevice(device);
    strew_mesh_destroy(mesh);
}

Test(levels, floors_above_floors) {
    check_level("nav_test.obj");
}

Test(levels, a_tunnel) {
    check_level("Tunnel.glb");
}

Test(levels, mountains) {
    check_level("Mountains.gltf");
}
