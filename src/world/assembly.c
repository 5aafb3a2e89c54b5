// Working out an assembly: each group's decks and picks, the order that they are posed in, and how far they reach.
#include "world/assembly.h"

#include "base/check.h"
#include "base/memory.h"
#include "geometry/curve.h"
#include "world/world.h"

strew_status strew_member_table(const strew_fitter *work, uint32_t group, size_t columns, strew_block *table) {
    *table = work->assembly->groups[group].posing.choices;
    table->words = strew_allocate(&work->world->allocator, table->capacity * columns, sizeof(strew_word));
    if (!table->words) {
        return strew_out_of_memory(work->error);
    }
    memset(table->words, 0, table->capacity * columns * sizeof(strew_word));
    return STREW_OK;
}

static double largest_scale(const strew_scale *scale) {
    const float ends[] = {scale->min.x, scale->min.y, scale->min.z, scale->max.x, scale->max.y, scale->max.z};
    float largest = 0.0F;
    for (size_t end = 0; end < STREW_COUNT_OF(ends); end++) {
        largest = fabsf(ends[end]) > largest ? fabsf(ends[end]) : largest;
    }
    return largest;
}

static strew_status check_member(const strew_fitter *work, const strew_choice *choice, uint32_t group) {
    STREW_TRY(strew_world_check_choice(work->world, choice, work->error));
    if (choice->radius != 0.0F || (choice->niche && group != STREW_ROOT_GROUP)) {
        return strew_fail(work->error, STREW_INVALID, "a row's models take no radius, and a kit's no bands or masks");
    }
    if (choice->tilt_degrees != 0.0F && work->assembly->groups[group].span) {
        return strew_fail(work->error, STREW_INVALID, "a span's models take no tilt");
    }
    return STREW_OK;
}

static strew_status make_posing(const strew_fitter *work, uint32_t index) {
    const strew_kit_group *group = strew_fitter_group(work, index);
    strew_group_plan *plan = &work->assembly->groups[index];
    strew_choice choices[STREW_MAX_KIT_MEMBERS];
    STREW_TRY(strew_check_count("joints", group->joint_count, STREW_MAX_JOINTS, work->error));
    for (size_t member = 0; member < group->member_count; member++) {
        STREW_TRY(strew_check_count("joints", group->members[member].joint_count, STREW_MAX_JOINTS, work->error));
        choices[member] = group->members[member].choice;
        STREW_TRY(check_member(work, &choices[member], index));
        choices[member].weight = 1.0F; // the decks do the choosing
        plan->size =
            strew_high(plan->size, largest_scale(&choices[member].scale) * largest_scale(&work->def->pose.scale));
    }
    strew_word *table =
        strew_allocate(&work->world->allocator, strew_choice_table_size(group->member_count), sizeof *table);
    if (!table) {
        return strew_out_of_memory(work->error);
    }
    plan->posing = strew_posing_make(&work->def->pose, choices, group->member_count, table);
    return STREW_OK;
}

static uint32_t group_of_pick(const strew_fitter *work, const strew_pick *pick) {
    const size_t named = pick->group ? strew_group_named(&work->def->along.kit, pick->group) : 0;
    return !pick->group ? STREW_ROOT_GROUP : named == SIZE_MAX ? UINT32_MAX : STREW_FIRST_KIT_GROUP + (uint32_t)named;
}

static strew_status take_picks(const strew_fitter *work) {
    const strew_along *along = &work->def->along;
    STREW_TRY(strew_check_count("picks", along->pick_count, STREW_MAX_PICKS, work->error));
    for (const strew_pick *pick = along->picks; pick && pick < along->picks + along->pick_count; pick++) {
        const uint32_t group = group_of_pick(work, pick);
        if (group == UINT32_MAX) {
            return strew_fail(work->error, STREW_INVALID, "a pick names \"%s\", but the kit has no such part or span",
                              pick->group);
        }
        const size_t member =
            pick->member ? strew_member_named(strew_fitter_group(work, group), pick->member) : STREW_NO_MEMBER;
        if (pick->member && member == SIZE_MAX) {
            return strew_fail(work->error, STREW_INVALID, "a pick names \"%s\", but \"%s\" has no such member",
                              pick->member, strew_fitter_group(work, group)->name);
        }
        strew_group_plan *plan = &work->assembly->groups[group];
        // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): the groups were all zeroed
        if (plan->pick_count == 0) {
            plan->picks = strew_allocate(&work->world->allocator, along->pick_count, sizeof *plan->picks);
        }
        if (!plan->picks) {
            return strew_out_of_memory(work->error);
        }
        plan->picks[plan->pick_count++] = (strew_choosing){(uint32_t)member, pick};
        plan->is_used |= pick->member != NULL;
    }
    return STREW_OK;
}

static strew_status make_decks(const strew_fitter *work, uint32_t index) {
    const strew_along *along = &work->def->along;
    strew_group_plan *plan = &work->assembly->groups[index];
    size_t dealt = 0;
    for (strew_role role = STREW_ROLE_ORDINARY; role < STREW_ROLE_PICKED; role++) {
        STREW_TRY(strew_deck_make(strew_fitter_group(work, index), role, along->switches,
                                  index == STREW_ROOT_GROUP ? 0 : along->switch_count, &plan->decks[role],
                                  work->error));
        dealt += plan->decks[role].count;
    }
    plan->is_used |= dealt > 0;
    plan->is_plain = dealt + plan->pick_count == 1 && plan->decks[STREW_ROLE_ORDINARY].count == 1;
    return STREW_OK;
}

static strew_status take_motion(strew_group_plan *plan, strew_error *error) {
    if (plan->span) {
        STREW_TRY(strew_check_number("a span's sag", plan->span->sag, 0.0, STREW_MAX_LENGTH, error));
        STREW_TRY(strew_check_count("pieces of a span", plan->span->pieces, STREW_MAX_PIECES, error));
        if (plan->span->sag > 0.0F && plan->span->pieces == 1) {
            return strew_fail(error, STREW_INVALID, "a span needs two or more pieces to sag");
        }
        plan->pieces = plan->span->pieces ? plan->span->pieces : plan->span->sag > 0.0F ? 8 : 1;
    } else if (plan->part && plan->part->freedom != STREW_FREEDOM_FIXED) {
        STREW_TRY(strew_check_number("a joint's freedom", plan->part->freedom, 0, STREW_FREEDOM_ALL, error));
        STREW_TRY(strew_check_range("a joint's turn", plan->part->turn_degrees, -STREW_MAX_DEGREES, STREW_MAX_DEGREES,
                                    error));
        strew_vector axis = strew_vector_of(plan->part->axis);
        if (!strew_vector_normalize(&axis) && plan->part->freedom == STREW_FREEDOM_AXIS) {
            return strew_fail(error, STREW_INVALID, "a joint's axis must be finite, and not 0");
        }
        plan->axis = strew_vector_round(axis);
    }
    return STREW_OK;
}

static void blame(const strew_fitter *work, uint32_t group) {
    work->fault->group = group < STREW_FIRST_KIT_GROUP ? SIZE_MAX : group - STREW_FIRST_KIT_GROUP;
}

static strew_status make_groups(const strew_fitter *work) {
    const strew_kit *kit = &work->def->along.kit;
    const uint32_t first = work->root.member_count ? STREW_ROOT_GROUP : STREW_FIRST_KIT_GROUP;
    for (uint32_t index = first; index < work->assembly->group_count; index++) {
        strew_group_plan *plan = &work->assembly->groups[index];
        blame(work, index);
        if (index >= STREW_FIRST_KIT_GROUP + kit->part_count) {
            plan->span = &kit->spans[work->fault->group - kit->part_count];
        } else if (index >= STREW_FIRST_KIT_GROUP) {
            plan->part = &kit->parts[work->fault->group];
        }
        plan->key = strew_name_key(index == STREW_ROOT_GROUP, strew_fitter_group(work, index)->name);
        STREW_TRY(take_motion(plan, work->error));
        STREW_TRY(make_posing(work, index));
        STREW_TRY(make_decks(work, index));
    }
    for (uint32_t index = first; index < work->assembly->group_count; index++) {
        blame(work, index);
        STREW_TRY(strew_fit_joints(work, index));
    }
    return STREW_OK;
}

// The longest of the vectors in a table's first three columns.
static double longest_in(strew_block table) {
    double longest = 0.0;
    for (size_t row = 0; table.words && row < table.count; row++) {
        const strew_vector arm = {strew_column(table, 0)[row].real, strew_column(table, 1)[row].real,
                                  strew_column(table, 2)[row].real};
        longest = strew_high(longest, sqrt(strew_vector_dot(arm, arm)));
    }
    return longest;
}

// Adds a group to the order, once all that it is on are there or are left out.
static void take_in(strew_assembly *assembly, uint32_t index) {
    strew_group_plan *plan = &assembly->groups[index];
    double socket_reach = 0.0;
    for (const strew_mount *mount = plan->mounts; mount < plan->mounts + plan->mount_count; mount++) {
        const strew_group_plan *host = &assembly->groups[mount->group];
        socket_reach = strew_high(socket_reach, host->reach + longest_in(mount->joint) * host->size);
    }
    plan->is_used &= plan->span || assembly->groups[plan->mounts->group].is_used;
    if (!plan->is_used) {
        return;
    }
    assembly->order[assembly->order_count++] = index;
    assembly->has_corners |= plan->decks[STREW_ROLE_CORNER].count > 0;
    if (plan->span) {
        assembly->unit_size += (uint32_t)plan->mount_count * plan->pieces;
        assembly->has_spans = true;
        assembly->has_low_spans |= !plan->span->overhead;
        assembly->socket_reach = strew_high(assembly->socket_reach, socket_reach);
        assembly->span_reach = strew_high(assembly->span_reach, plan->reach);
        assembly->span_overshoot = strew_high(assembly->span_overshoot, plan->overshoot);
    } else {
        assembly->unit_size++;
        plan->reach += socket_reach;
        assembly->part_reach = strew_high(assembly->part_reach, plan->reach);
    }
}

// Parts go in by how many others they stand on, and then the spans.
static strew_status put_in_order(const strew_fitter *work) {
    strew_assembly *assembly = work->assembly;
    uint32_t depths[STREW_FIRST_KIT_GROUP + STREW_MAX_KIT_GROUPS] = {0};
    for (uint32_t index = STREW_ROOT_GROUP; index < assembly->group_count; index++) {
        for (uint32_t on = index; assembly->groups[on].mounts; on = assembly->groups[on].mounts->group) {
            if (++depths[index] > assembly->group_count) {
                blame(work, on);
                return strew_fail(work->error, STREW_INVALID,
                                  "\"%s\" is mounted on itself, directly or through other parts",
                                  strew_fitter_group(work, on)->name);
            }
        }
        depths[index] = assembly->groups[index].span ? assembly->group_count : depths[index];
    }
    assembly->groups[STREW_STATION_GROUP].is_used = true;
    for (uint32_t depth = 1; depth <= assembly->group_count; depth++) {
        for (uint32_t index = STREW_ROOT_GROUP; index < assembly->group_count; index++) {
            if (depths[index] == depth) {
                take_in(assembly, index);
            }
        }
    }
    blame(work, STREW_ROOT_GROUP);
    return strew_check_count("instances at one station", assembly->unit_size, STREW_MAX_UNIT_SIZE, work->error);
}

static strew_status make(strew_fitter *work, strew_kit_member *roots) {
    const strew_layer_def *def = work->def;
    for (size_t index = 0; index < def->choice_count; index++) {
        STREW_TRY(strew_world_check_choice(work->world, &def->choices[index], work->error));
        roots[index] = (strew_kit_member){.name = strew_world_model(work->world, def->choices[index].model)->name,
                                          .choice = def->choices[index],
                                          .enabled = def->choices[index].weight > 0.0F};
    }
    work->root = (strew_kit_group){"the layer", roots, def->choice_count, def->along.order, NULL, 0};
    STREW_TRY(take_picks(work));
    STREW_TRY(make_groups(work));
    return put_in_order(work);
}

strew_status strew_assembly_make(const strew_world *world, const strew_layer_def *def, strew_assembly *assembly,
                                 strew_along_fault *fault, strew_error *error) {
    const strew_along *along = &def->along;
    *fault = (strew_along_fault){SIZE_MAX, SIZE_MAX, NULL};
    STREW_TRY(strew_check_count("models along a curve", def->choice_count, STREW_MAX_KIT_MEMBERS, error));
    STREW_TRY(strew_check_number("the order of its models", along->order, 0, STREW_DEALING_CYCLE, error));
    STREW_TRY(strew_kit_check(&along->kit, along->switches, along->switch_count, &fault->group, error));
    const size_t count = STREW_FIRST_KIT_GROUP + strew_group_count(&along->kit);
    assembly->groups = strew_allocate(&world->allocator, count, sizeof *assembly->groups);
    strew_kit_member *roots =
        assembly->groups ? strew_allocate(&world->allocator, def->choice_count, sizeof *roots) : NULL;
    if (!roots) {
        return strew_out_of_memory(error);
    }
    memset(assembly->groups, 0, count * sizeof *assembly->groups);
    assembly->group_count = (uint32_t)count;
    strew_fitter work = {.world = world, .def = def, .assembly = assembly, .fault = fault, .error = error};
    const strew_status status = make(&work, roots);
    strew_release(&world->allocator, roots);
    return status;
}

void strew_assembly_release(const strew_world *world, strew_assembly *assembly) {
    for (uint32_t index = 0; index < assembly->group_count; index++) {
        const strew_group_plan *plan = &assembly->groups[index];
        for (size_t mount = 0; mount < plan->mount_count; mount++) {
            strew_release(&world->allocator, plan->mounts[mount].joint.words);
        }
        strew_release(&world->allocator, plan->mounts);
        strew_release(&world->allocator, plan->members.words);
        strew_release(&world->allocator, plan->posing.choices.words);
        strew_release(&world->allocator, plan->picks);
    }
    strew_release(&world->allocator, assembly->groups);
}

strew_status strew_world_check_kit(const strew_world *world, const strew_layer_def *def, strew_error *error) {
    STREW_TRY(strew_along_check(&def->along, error));
    strew_assembly assembly = {0};
    strew_along_fault fault;
    const strew_status status = strew_assembly_make(world, def, &assembly, &fault, error);
    strew_assembly_release(world, &assembly);
    return status;
}

static strew_status try_along(const strew_world *world, const strew_layer_def *def, strew_assembly *assembly,
                              strew_along_fault *fault, strew_error *error) {
    STREW_TRY(strew_along_check(&def->along, error));
    STREW_TRY(strew_assembly_make(world, def, assembly, fault, error));
    strew_along_pattern pattern;
    const strew_status status =
        strew_along_make(&def->along, assembly, &(strew_plan){0}, &world->allocator, &pattern, error);
    fault->field = pattern.rows.fault;
    strew_along_release(&pattern, &world->allocator);
    return status;
}

strew_status strew_world_check_along(const strew_world *world, const strew_layer_def *def, strew_along_fault *fault,
                                     strew_error *error) {
    const strew_float_mode host = strew_float_mode_enter();
    strew_assembly assembly = {0};
    *fault = (strew_along_fault){SIZE_MAX, SIZE_MAX, NULL};
    const strew_status status = try_along(world, def, &assembly, fault, error);
    strew_assembly_release(world, &assembly);
    strew_float_mode_leave(host);
    return status;
}
