// Counting a layer's, a profile's or a list's instances, and then writing them into parts.
#include "scene/delivery.h"

#include "base/check.h"
#include "base/memory.h"
#include "place/stance_wide.h"
#include "world/profile.h"
#include "world/world.h"

#include <strew/cursor.h>

// A new part has room for an eighth more, so that a brush seldom has to move it.
enum { SPARE_SHARE = 8, BATCH = 4096 };

const char *strew_delivery_model_name(const strew_delivery *delivery, size_t model) {
    const strew_scene_group_def *def = delivery->def;
    return def->world ? strew_world_model(def->world, (uint32_t)model)->name : def->model_names[model];
}

static strew_status check_entries(const strew_delivery *delivery, size_t model_count, strew_error *error) {
    const strew_scene_group_def *def = delivery->def;
    for (size_t entry = 0; entry < def->profile->entry_count; entry++) {
        const uint32_t model = def->profile->entries[entry].model;
        const char *name = model < model_count ? strew_delivery_model_name(delivery, model) : NULL;
        if (!name) {
            return strew_fail(error, STREW_INVALID, "entry %u is model %u, which the group's definition does not name",
                              (unsigned)entry, (unsigned)model);
        }
        if (!def->world && !strew_scene_model(delivery->scene, name)) {
            return strew_fail(error, STREW_INVALID, "the scene has no model '%s'", name);
        }
    }
    return STREW_OK;
}

strew_status strew_delivery_start(strew_delivery *delivery, strew_error *error) {
    const strew_scene_group_def *def = delivery->def;
    const size_t named = def->model_names ? def->model_count : 0;
    const size_t count = def->world ? def->world->info.model_count : named;
    STREW_TRY(strew_check_count("models", count, STREW_MAX_MODELS, error));
    if (def->profile) {
        STREW_TRY(strew_choices_check("entries", def->profile->entries, def->profile->entry_count, error));
        STREW_TRY(check_entries(delivery, count, error));
    } else if (def->world) {
        STREW_TRY(strew_layer_index_check(def->world, def->layer, error));
    } else {
        return strew_fail(error, STREW_INVALID, "a group needs a profile, or a world that has its layer");
    }
    delivery->lots = strew_allocate(&delivery->scene->allocator, count, sizeof *delivery->lots);
    if (!delivery->lots) {
        return strew_out_of_memory(error);
    }
    memset(delivery->lots, 0, count * sizeof *delivery->lots);
    delivery->lot_count = count;
    delivery->extent = (strew_region){HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    return STREW_OK;
}

void strew_delivery_release(const strew_delivery *delivery) {
    for (size_t model = 0; model < delivery->lot_count; model++) {
        strew_part_destroy(&delivery->lots[model].part);
        strew_release(&delivery->scene->allocator, delivery->lots[model].poses);
    }
    strew_release(&delivery->scene->allocator, delivery->lots);
}

strew_part *strew_part_of_model(const strew_planting *planting, const strew_scene_model_link *model) {
    for (size_t index = 0; planting && index < planting->part_count; index++) {
        if (planting->parts[index].model == model) {
            return &planting->parts[index];
        }
    }
    return NULL;
}

// ---- Counting, and writing

static void count_one(strew_delivery *delivery, uint32_t model, double x, double z) {
    strew_region *extent = &delivery->extent;
    *extent = (strew_region){x < extent->min_x ? x : extent->min_x, z < extent->min_z ? z : extent->min_z,
                             x > extent->max_x ? x : extent->max_x, z > extent->max_z ? z : extent->max_z};
    delivery->lots[model].count++;
}

static strew_status open_lot(strew_delivery *delivery, uint32_t number, strew_error *error) {
    const strew_allocator *allocator = &delivery->scene->allocator;
    const char *name = strew_delivery_model_name(delivery, number);
    const strew_scene_model_link *model = strew_model_named(delivery->new_models->newest, name);
    if (!model) {
        strew_prototype prototype = strew_prototype_default();
        prototype.mesh = strew_world_model(delivery->def->world, number)->mesh;
        prototype.bounds = strew_world_model(delivery->def->world, number)->bounds;
        STREW_TRY(strew_new_models_add(delivery->scene, delivery->new_models, name, &prototype, error));
        model = delivery->new_models->newest;
    }
    strew_lot *lot = &delivery->lots[number];
    STREW_TRY(strew_check_count("instances in one set", lot->count, STREW_MAX_SET_INSTANCES, error));
    const strew_part *joined = strew_part_of_model(delivery->joins, model);
    const strew_region extent = delivery->extent;
    const strew_point middle = strew_nearest_point(floor((extent.min_x + extent.max_x) / 2 + 0.5),
                                                   floor((extent.min_z + extent.max_z) / 2 + 0.5));
    const size_t spare = joined ? 0 : lot->count / SPARE_SHARE;
    const size_t capacity = (size_t)strew_lesser((int64_t)(lot->count + spare), STREW_MAX_SET_INSTANCES);
    STREW_TRY(strew_part_create(model, joined ? joined->set->origin : middle, capacity, allocator, &lot->part, error));
    lot->poses = strew_allocate(allocator, 1, sizeof *lot->poses);
    if (!lot->poses) {
        return strew_out_of_memory(error);
    }
    lot->poses->count = 0;
    return STREW_OK;
}

// A model has one part, so a list of names may not have it twice.
static strew_status open_lots(strew_delivery *delivery, strew_error *error) {
    for (uint32_t number = 0; number < delivery->lot_count; number++) {
        const strew_lot *lot = &delivery->lots[number];
        STREW_TRY(lot->count ? open_lot(delivery, number, error) : STREW_OK);
        for (uint32_t earlier = 0; lot->count && !delivery->def->world && earlier < number; earlier++) {
            if (delivery->lots[earlier].part.model == lot->part.model) {
                return strew_fail(error, STREW_INVALID, "the model '%s' is named twice", lot->part.model->name);
            }
        }
    }
    return STREW_OK;
}

static void write_one(strew_delivery *delivery, const strew_newcomer *newcomer) {
    strew_lot *lot = &delivery->lots[newcomer->model];
    strew_instance_set *set = lot->part.set;
    const size_t first = set->count, end = first + lot->poses->count + 1;
    lot->part.index.ids[end - 1] = newcomer->id;
    strew_poses_push(lot->poses, set, &newcomer->transform, newcomer->id, newcomer->rank);
    if (lot->poses->count == STREW_ATTEMPT_BLOCK || end == lot->count) {
        strew_instance_set_take(set, lot->poses, NULL);
        for (size_t run = first / STREW_BOX_RUN; run < strew_runs_of(end); run++) {
            strew_part_survey(&lot->part, run);
        }
    }
}

strew_status strew_deliver_list(strew_delivery *delivery, const strew_newcomer *newcomers, size_t count,
                                strew_error *error) {
    for (size_t index = 0; index < count; index++) {
        const strew_transform *transform = &newcomers[index].transform;
        STREW_TRY(strew_transform_check(transform, error));
        count_one(delivery, newcomers[index].model, transform->position.x, transform->position.z);
    }
    STREW_TRY(open_lots(delivery, error));
    for (size_t index = 0; index < count; index++) {
        write_one(delivery, &newcomers[index]);
    }
    return STREW_OK;
}

// ---- A profile

strew_newcomer strew_newcomer_of(const strew_profile *profile, const strew_candidate *candidate) {
    const uint64_t id = candidate->id;
    return (strew_newcomer){id,
                            {candidate->position, candidate->rotation, candidate->scale},
                            profile->entries[candidate->entry].model,
                            wide_draw((wide_id){(uint32_t)id, (uint32_t)(id >> 32)}, FOR_RANK)};
}

static strew_status deliver_valid(strew_delivery *delivery, const strew_candidates *list, strew_error *error) {
    strew_newcomer *newcomers = strew_allocate(&delivery->scene->allocator, list->valid_count, sizeof *newcomers);
    if (!newcomers) {
        return strew_out_of_memory(error);
    }
    size_t count = 0;
    for (size_t index = 0; index < list->count; index++) {
        if (list->items[index].valid) {
            newcomers[count++] = strew_newcomer_of(delivery->def->profile, &list->items[index]);
        }
    }
    const strew_status status = strew_deliver_list(delivery, newcomers, count, error);
    strew_release(&delivery->scene->allocator, newcomers);
    return status;
}

strew_status strew_deliver_profile(strew_delivery *delivery, strew_error *error) {
    const strew_scene_group_def *def = delivery->def;
    strew_candidates list = {.capacity = strew_profile_count(def->profile, def->stroke.area)};
    list.items = strew_allocate(&delivery->scene->allocator, list.capacity, sizeof *list.items);
    strew_status status =
        list.items ? strew_profile_apply(def->profile, &def->stroke, &list, error) : strew_out_of_memory(error);
    if (status == STREW_OK) {
        status = deliver_valid(delivery, &list, error);
    }
    strew_release(&delivery->scene->allocator, list.items);
    return status;
}

// ---- A layer

typedef struct columns {
    uint64_t ids[BATCH];
    strew_vec3 positions[BATCH], scales[BATCH];
    strew_quat rotations[BATCH];
    uint32_t models[BATCH];
    float ranks[BATCH];
} columns;

static strew_status walk_twice(strew_delivery *delivery, strew_cursor *cursor, columns *room, strew_error *error) {
    const strew_request request = {.layer = delivery->def->layer, .region = delivery->def->region, .thin = 1.0F};
    strew_instances batch = {.capacity = BATCH, .positions = room->positions, .models = room->models};
    STREW_TRY(strew_cursor_start(cursor, &request, error));
    while (strew_cursor_next(cursor, &batch)) {
        for (size_t at = 0; at < batch.count; at++) {
            count_one(delivery, room->models[at], batch.origin.x + (double)room->positions[at].x,
                      batch.origin.z + (double)room->positions[at].z);
        }
    }
    STREW_TRY(open_lots(delivery, error));
    batch.rotations = room->rotations;
    batch.scales = room->scales;
    batch.ids = room->ids;
    batch.ranks = room->ranks;
    STREW_TRY(strew_cursor_start(cursor, &request, error));
    while (strew_cursor_next(cursor, &batch)) {
        for (size_t at = 0; at < batch.count; at++) {
            const strew_newcomer newcomer = {room->ids[at], strew_transform_in(&batch, at), room->models[at],
                                             room->ranks[at]};
            // A ground's callback may have answered differently the second time.
            const strew_lot *lot = &delivery->lots[newcomer.model];
            if (lot->count > 0 && lot->part.set->count < lot->count) {
                write_one(delivery, &newcomer);
            }
        }
    }
    return STREW_OK;
}

strew_status strew_deliver_layer(strew_delivery *delivery, strew_error *error) {
    strew_cursor *cursor;
    STREW_TRY(strew_cursor_create(delivery->def->world, &cursor, error));
    columns *room = strew_allocate(&delivery->scene->allocator, 1, sizeof *room);
    const strew_status status = room ? walk_twice(delivery, cursor, room, error) : strew_out_of_memory(error);
    strew_release(&delivery->scene->allocator, room);
    strew_cursor_destroy(cursor);
    return status;
}
