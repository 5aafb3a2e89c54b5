// A mesh in Embree, which the benchmark races and the tests check hits with.
#ifndef STREW_BENCH_EMBREE_H
#define STREW_BENCH_EMBREE_H

#include <strew/mesh.h>

#include <embree3/rtcore.h>

// At the default quality. The mesh must outlive the scene.
static inline RTCScene embree_scene_of(RTCDevice device, const strew_mesh *mesh, enum RTCSceneFlags flags) {
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, mesh->vertices, 0,
                               sizeof *mesh->vertices, mesh->vertex_count);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, mesh->indices, 0,
                               3 * sizeof *mesh->indices, mesh->index_count / 3);
    rtcCommitGeometry(geometry);
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneFlags(scene, flags);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene);
    return scene;
}

#endif
