// What a kit's parts and spans have in common: members in their roles, and the joints of those.
#include "base/trig.h"
#include "io/recipe/kits.h"

#include <math.h>

static const char *const role_keys[] = {[STREW_ROLE_ORDINARY] = "models",
                                        [STREW_ROLE_START] = "start",
                                        [STREW_ROLE_END] = "end",
                                        [STREW_ROLE_CORNER] = "corner",
                                        [STREW_ROLE_PICKED] = "spare"};

enum { ROLE_COUNT = STREW_COUNT_OF(role_keys) };

// About X, then Y, then Z.
static strew_quat rotation_of(strew_vec3 degrees) {
    const double x = (double)degrees.x * STREW_PI / 360;
    const double y = (double)degrees.y * STREW_PI / 360;
    const double z = (double)degrees.z * STREW_PI / 360;
    return (strew_quat){(float)(sin(x) * cos(y) * cos(z) - cos(x) * sin(y) * sin(z)),
                        (float)(cos(x) * sin(y) * cos(z) + sin(x) * cos(y) * sin(z)),
                        (float)(cos(x) * cos(y) * sin(z) - sin(x) * sin(y) * cos(z)),
                        (float)(cos(x) * cos(y) * cos(z) + sin(x) * sin(y) * sin(z))};
}

static strew_status read_joint(strew_value value, strew_joint *joint) {
    strew_value place = value;
    strew_vec3 degrees = {0, 0, 0};
    if (strew_value_is(value, STREW_NODE_MAPPING)) {
        STREW_TRY(strew_value_mapping(value, STREW_NAMES("at", "rotation")));
        place = strew_value_get(value, "at");
    }
    STREW_TRY(strew_value_vector(strew_value_get(value, "rotation"), "[x, y, z]", -STREW_MAX_DEGREES, STREW_MAX_DEGREES,
                                 &degrees));
    *joint = (strew_joint){.name = value.name, .rotation = rotation_of(degrees)};
    return strew_value_vector(place, "[x, y, z]", -STREW_MAX_LENGTH, STREW_MAX_LENGTH, &joint->position);
}

static strew_status read_joints(strew_loader *loader, strew_value owner, const strew_joint **joints, size_t *count) {
    const strew_value named = strew_value_get(owner, "joints");
    STREW_TRY(strew_value_named(named, STREW_MAX_JOINTS, count));
    strew_joint *read = strew_pool_allocate(loader->scratch, *count, sizeof *read);
    if (!read) {
        return strew_out_of_memory(loader->error);
    }
    for (size_t i = 0; i < *count; i++) {
        STREW_TRY(read_joint(strew_value_entry(named, i), &read[i]));
    }
    *joints = read;
    return STREW_OK;
}

// A member is known by its model's name. The kit needs them to differ, so a model's later uses get a number, which
// switches and picks take no notice of. Null only on failure.
static const char *member_name(const strew_loader *loader, const strew_kit_member *members, size_t index) {
    const uint32_t model = members[index].choice.model;
    const char *name = strew_world_model(loader->world, model)->name;
    size_t use = 1;
    for (size_t i = 0; i < index; i++) {
        use += members[i].choice.model == model;
    }
    return strew_pool_print(loader->scratch, use > 1 ? "%s (use %zu)" : "%s", name, use);
}

static strew_status read_member(strew_loader *loader, strew_value value, strew_model_use use, strew_kit_member *members,
                                size_t index) {
    strew_kit_member *member = &members[index];
    STREW_TRY(strew_load_choice(loader, value, use, &member->choice));
    STREW_TRY(strew_value_flag(strew_value_get(value, "enabled"), &member->enabled));
    member->name = member_name(loader, members, index);
    if (!member->name) {
        return strew_out_of_memory(loader->error);
    }
    return read_joints(loader, value, &member->joints, &member->joint_count);
}

strew_status strew_value_order(strew_value mapping, strew_dealing *dealing) {
    const char *const names[] = {[STREW_DEALING_RANDOM] = "random", [STREW_DEALING_CYCLE] = "cycle", NULL};
    uint32_t chosen = *dealing;
    STREW_TRY(strew_value_choice(strew_value_get(mapping, "order"), "order", names, &chosen));
    *dealing = (strew_dealing)chosen;
    return STREW_OK;
}

strew_status strew_load_group(strew_loader *loader, strew_value value, strew_model_use use, strew_kit_group *group) {
    strew_value lists[ROLE_COUNT];
    size_t counts[ROLE_COUNT];
    size_t total = 0;
    for (size_t role = 0; role < ROLE_COUNT; role++) {
        const bool is_whole = role == STREW_ROLE_ORDINARY && !strew_value_is(value, STREW_NODE_MAPPING);
        lists[role] = is_whole ? value : strew_value_get(value, role_keys[role]);
        STREW_TRY(strew_value_list(lists[role], 1, STREW_MAX_KIT_MEMBERS, &counts[role]));
        total += counts[role];
    }
    if (total == 0) {
        return strew_value_need(value, STREW_NAMES("models"));
    }
    strew_kit_member *members = strew_pool_allocate(loader->scratch, total, sizeof *members);
    if (!members) {
        return strew_out_of_memory(loader->error);
    }
    for (size_t role = 0, index = 0; role < ROLE_COUNT; role++) {
        for (size_t i = 0; i < counts[role]; i++, index++) {
            members[index] = strew_kit_member_default();
            members[index].role = (strew_role)role;
            STREW_TRY(read_member(loader, strew_value_item(lists[role], i), use, members, index));
        }
    }
    group->name = value.name;
    group->members = members;
    group->member_count = total;
    STREW_TRY(strew_value_order(value, &group->dealing));
    return read_joints(loader, value, &group->joints, &group->joint_count);
}
