// Fitting a kit together: finding each named joint on each member, and the point of each that is held.
#include "base/check.h"
#include "base/memory.h"
#include "base/trig_wide.h"
#include "world/assembly.h"
#include "world/world.h"

static const strew_joint *joint_in(const strew_joint *joints, size_t count, const char *name) {
    for (size_t index = 0; index < count; index++) {
        if (joints[index].name && strcmp(joints[index].name, name) == 0) {
            return &joints[index];
        }
    }
    return NULL;
}

static const strew_joint *joint_of(const strew_fitter *work, const strew_kit_group *group, size_t index,
                                   const char *name) {
    const strew_kit_member *member = &group->members[index];
    const strew_mesh *mesh = strew_world_model(work->world, member->choice.model)->mesh;
    const strew_joint *joint = joint_in(member->joints, member->joint_count, name);
    joint = joint ? joint : joint_in(group->joints, group->joint_count, name);
    return joint || !mesh ? joint : joint_in(mesh->joints, mesh->joint_count, name);
}

// With a rotation of unit length. With no name, it is the member's pivot.
static strew_status need_joint(const strew_fitter *work, const strew_kit_group *group, size_t index, const char *name,
                               strew_joint *joint) {
    const strew_joint pivot = {.position = group->members[index].choice.pivot};
    const strew_joint *found = name ? joint_of(work, group, index, name) : &pivot;
    if (!found) {
        return strew_fail(work->error, STREW_INVALID, "the model \"%s\" of \"%s\" has no joint \"%s\"",
                          group->members[index].name, group->name, name);
    }
    STREW_TRY(strew_check_point(name ? "a joint's position" : "a model's pivot", found->position, work->error));
    const strew_quat q = found->rotation;
    const float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    STREW_TRY(strew_check_number("the length of a joint's rotation", length, 0.0, FLT_MAX, work->error));
    *joint = (strew_joint){name, found->position,
                           length > 0.0F ? (strew_quat){q.x / length, q.y / length, q.z / length, q.w / length}
                                         : (strew_quat){.w = 1.0F}};
    return STREW_OK;
}

static void put_numbers(strew_block table, size_t column, size_t row, const float *numbers, size_t count) {
    for (size_t index = 0; index < count; index++) {
        strew_column(table, column + index)[row].real = numbers[index];
    }
}

static bool has_joint(const strew_fitter *work, const strew_kit_group *group, const char *name) {
    for (size_t index = 0; index < group->member_count; index++) {
        if (joint_of(work, group, index, name)) {
            return true;
        }
    }
    return false;
}

static strew_status find_host(const strew_fitter *work, uint32_t guest, strew_socket socket, uint32_t *host) {
    const strew_kit *kit = &work->def->along.kit;
    if (socket.part) {
        const size_t named = strew_group_named(kit, socket.part);
        *host = STREW_FIRST_KIT_GROUP + (uint32_t)named;
        return named < kit->part_count
                   ? STREW_OK
                   : strew_fail(work->error, STREW_INVALID, "the kit has no part \"%s\"", socket.part);
    }
    *host = STREW_STATION_GROUP;
    for (uint32_t index = STREW_ROOT_GROUP; socket.joint && index < STREW_FIRST_KIT_GROUP + kit->part_count; index++) {
        if (index == guest || !has_joint(work, strew_fitter_group(work, index), socket.joint)) {
            continue;
        }
        if (*host != STREW_STATION_GROUP) {
            return strew_fail(
                work->error, STREW_INVALID, "both \"%s\" and \"%s\" have a joint \"%s\": name the part too",
                strew_fitter_group(work, *host)->name, strew_fitter_group(work, index)->name, socket.joint);
        }
        *host = index;
    }
    return socket.joint && *host == STREW_STATION_GROUP
               ? strew_fail(work->error, STREW_INVALID, "no part has a joint \"%s\"", socket.joint)
               : STREW_OK;
}

static strew_status mount(const strew_fitter *work, uint32_t guest, strew_socket socket, strew_mount *made) {
    STREW_TRY(find_host(work, guest, socket, &made->group));
    if (made->group == STREW_STATION_GROUP) {
        return STREW_OK;
    }
    const strew_kit_group *host = strew_fitter_group(work, made->group);
    STREW_TRY(strew_member_table(work, made->group, STREW_JOINT_COLUMNS, &made->joint));
    for (size_t member = 0; member < host->member_count; member++) {
        strew_joint joint = {0};
        STREW_TRY(need_joint(work, host, member, socket.joint, &joint));
        const strew_vec3 at = joint.position;
        const strew_quat q = joint.rotation;
        put_numbers(made->joint, STREW_JOINT_POSITION, member, (const float[]){at.x, at.y, at.z, q.x, q.y, q.z, q.w},
                    STREW_JOINT_COLUMNS);
    }
    return STREW_OK;
}

static strew_status mount_all(const strew_fitter *work, uint32_t index) {
    static const strew_socket station = {NULL, NULL};
    strew_group_plan *plan = &work->assembly->groups[index];
    const bool has_sockets = plan->span && plan->span->socket_count;
    const strew_socket *sockets = has_sockets ? plan->span->sockets : plan->part ? &plan->part->on : &station;
    const size_t count = has_sockets ? plan->span->socket_count : 1;
    STREW_TRY(strew_check_count("joints of a span", count, STREW_MAX_JOINTS, work->error));
    plan->mounts = strew_allocate(&work->world->allocator, count, sizeof *plan->mounts);
    if (!plan->mounts) {
        return strew_out_of_memory(work->error);
    }
    memset(plan->mounts, 0, count * sizeof *plan->mounts);
    plan->mount_count = count;
    for (size_t socket = 0; socket < count; socket++) {
        work->fault->joint = has_sockets || plan->part ? socket : SIZE_MAX;
        STREW_TRY(mount(work, index, sockets[socket], &plan->mounts[socket]));
    }
    work->fault->joint = SIZE_MAX;
    return STREW_OK;
}

static wide_quat rotation_of(const strew_group_plan *plan, size_t member) {
    const strew_word *x = strew_column(plan->posing.choices, STREW_CHOICE_ROTATION) + member;
    const size_t next = plan->posing.choices.capacity;
    return (wide_quat){x->real, x[next].real, x[2 * next].real, x[3 * next].real};
}

// Turns a part so that the axes of its own joint, in place of those of its model, meet the socket's.
static void turn_onto(strew_group_plan *plan, size_t member, strew_quat joint) {
    const wide_quat q = wide_compose(rotation_of(plan, member), (wide_quat){-joint.x, -joint.y, -joint.z, joint.w});
    put_numbers(plan->posing.choices, STREW_CHOICE_ROTATION, member, (const float[]){q.x, q.y, q.z, q.w}, 4);
    plan->posing.turns = true;
}

// Finds which of a span's axes its rotation takes onto X, and moves its pivot along that to where it starts.
static strew_status find_stretch(const strew_fitter *work, strew_group_plan *plan, size_t index, float *pivot) {
    const strew_kit_member *member = &plan->span->group.members[index];
    const strew_bounds bounds = strew_world_model(work->world, member->choice.model)->bounds;
    const float lows[] = {bounds.min.x, bounds.min.y, bounds.min.z};
    const float highs[] = {bounds.max.x, bounds.max.y, bounds.max.z};
    const wide_quat q = rotation_of(plan, index);
    const wide_vec3 way = wide_rotate((wide_quat){-q.x, -q.y, -q.z, q.w}, (wide_vec3){.x = 1.0F});
    const float shares[] = {way.x, way.y, way.z};
    const strew_vec3 own = member->choice.scale.min;
    const strew_vec3 layers = work->def->pose.scale.min;
    const bool mirrors[] = {own.x * layers.x < 0.0F, own.y * layers.y < 0.0F, own.z * layers.z < 0.0F};
    for (size_t axis = 0; axis < 3; axis++) {
        const float length = highs[axis] - lows[axis];
        if (fabsf(shares[axis]) > 0.999999F && length >= 1.0F / STREW_TICKS_PER_METRE) {
            const bool starts_low = (shares[axis] > 0.0F) != mirrors[axis];
            const float start = starts_low ? lows[axis] : highs[axis];
            const double origin = fabs((double)((starts_low ? -start : start) / length) - 0.5) + 1.0;
            plan->overshoot = origin > plan->overshoot ? origin : plan->overshoot;
            strew_column(plan->members, STREW_MEMBER_STRETCH + axis)[index].real =
                (mirrors[axis] ? -1.0F : 1.0F) / length;
            strew_column(plan->members, STREW_MEMBER_PIVOT + axis)[index].real = start;
            pivot[axis] = 0.0F;
            return STREW_OK;
        }
    }
    return strew_fail(work->error, STREW_INVALID,
                      "the model \"%s\" of \"%s\" cannot be stretched: its rotation must take an axis along which it "
                      "has some length onto X",
                      member->name, plan->span->group.name);
}

static strew_status hold_members(const strew_fitter *work, uint32_t index) {
    const strew_kit_group *group = strew_fitter_group(work, index);
    strew_group_plan *plan = &work->assembly->groups[index];
    const char *own_joint = plan->part ? plan->part->own_joint : NULL;
    STREW_TRY(strew_member_table(work, index, STREW_MEMBER_COLUMNS, &plan->members));
    for (size_t member = 0; member < group->member_count; member++) {
        strew_joint held = {0};
        work->fault->joint = own_joint ? 1 : SIZE_MAX;
        STREW_TRY(need_joint(work, group, member, own_joint, &held));
        work->fault->joint = SIZE_MAX;
        float pivot[] = {held.position.x, held.position.y, held.position.z};
        put_numbers(plan->members, STREW_MEMBER_PIVOT, member, pivot, 3);
        STREW_TRY(plan->span ? find_stretch(work, plan, member, pivot) : STREW_OK);
        if (own_joint) {
            turn_onto(plan, member, held.rotation);
        }
        const double reach =
            (double)sqrtf(pivot[0] * pivot[0] + pivot[1] * pivot[1] + pivot[2] * pivot[2]) * plan->size;
        plan->reach = reach > plan->reach ? reach : plan->reach;
        plan->has_pivot |= plan->span || reach > 0.0;
    }
    return STREW_OK;
}

strew_status strew_fit_joints(const strew_fitter *work, uint32_t group) {
    STREW_TRY(mount_all(work, group));
    return hold_members(work, group);
}
