// Finding the pose that each member of a crowd is in.
#include "base/check.h"
#include "base/exact.h"

#include <strew/voxel/crowd.h>

#include <math.h>

// Their product fits an int64_t.
#define MAX_SECONDS 1e12
#define MAX_POSES_PER_SECOND 1e6

static uint64_t pose_at(const strew_voxel_clip *clip, double seconds) {
    const int64_t count = clip->pose_count;
    const int64_t step = (int64_t)floor(seconds * (double)clip->poses_per_second);
    if (clip->held) {
        return clip->poses[step < 0 ? 0 : step < count ? step : count - 1];
    }
    return clip->poses[(step % count + count) % count];
}

static strew_status pose_member(const strew_voxel_crowd *crowd, const strew_voxel_member *member,
                                strew_voxel_instance *instance, strew_error *error) {
    if (member->variant >= crowd->variant_count) {
        return strew_fail(error, STREW_INVALID, "it has variant %u, but the crowd has %u", (unsigned)member->variant,
                          (unsigned)crowd->variant_count);
    }
    const strew_voxel_variant *variant = &crowd->variants[member->variant];
    if (member->clip >= variant->clip_count) {
        return strew_fail(error, STREW_INVALID, "it has clip %u, but its variant has %u", (unsigned)member->clip,
                          (unsigned)variant->clip_count);
    }
    const strew_voxel_clip *clip = &variant->clips[member->clip];
    if (clip->pose_count == 0) {
        return strew_fail(error, STREW_INVALID, "its clip has no poses");
    }
    STREW_TRY(strew_check_number("its clip's poses per second", (double)clip->poses_per_second, 0.0,
                                 MAX_POSES_PER_SECOND, error));
    STREW_TRY(strew_check_number("its time", member->seconds, -MAX_SECONDS, MAX_SECONDS, error));
    *instance = (strew_voxel_instance){pose_at(clip, member->seconds), member->palette, member->placement};
    return STREW_OK;
}

static strew_status pose_all(const strew_voxel_crowd *crowd, strew_voxel_instance *instances, strew_error *error) {
    for (size_t index = 0; index < crowd->member_count; index++) {
        const strew_status status = pose_member(crowd, &crowd->members[index], &instances[index], error);
        if (status != STREW_OK) {
            return strew_fail(error, status, "member %zu: %s", index, error ? error->message : "");
        }
    }
    return STREW_OK;
}

strew_status strew_voxel_crowd_pose(const strew_voxel_crowd *crowd, strew_voxel_instance *instances,
                                    strew_error *error) {
    const strew_float_mode host = strew_float_mode_enter();
    const strew_status status = pose_all(crowd, instances, error);
    strew_float_mode_leave(host);
    return status;
}
