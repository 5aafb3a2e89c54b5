// Crowds: animated instances. Each pose is a model of a stage, which all who are in that pose share. Nothing else about
// a member is rounded, so it may stand anywhere, face any way and have any scale.
#ifndef STREW_VOXEL_CROWD_H
#define STREW_VOXEL_CROWD_H

#include "stage.h"

typedef struct strew_voxel_clip {
    const uint64_t *poses;  // the keys of their models, in order; one may come more than once
    uint32_t pose_count;    // 1 or more
    float poses_per_second; // 0 to a million
    bool held;              // keeps its first pose before it starts and its last after it ends. Default false: it loops
} strew_voxel_clip;

// One kind of member.
typedef struct strew_voxel_variant {
    const strew_voxel_clip *clips;
    uint32_t clip_count;
} strew_voxel_variant;

typedef struct strew_voxel_member {
    uint32_t variant, clip;          // places in the crowd's variants, and in that one's clips
    double seconds;                  // since its clip began; up to a million million either way
    uint64_t palette;                // its key. Default 0, for the placement's palette
    strew_voxel_placement placement; // start it from its default. Its model is not read
} strew_voxel_member;

typedef struct strew_voxel_crowd {
    const strew_voxel_variant *variants;
    uint32_t variant_count;
    const strew_voxel_member *members;
    size_t member_count;
} strew_voxel_crowd;

// Writes an instance for each member, for a stage's dynamic set.
STREW_API strew_status strew_voxel_crowd_pose(const strew_voxel_crowd *crowd, strew_voxel_instance *instances,
                                              strew_error *error);

#endif
