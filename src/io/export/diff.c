// Two layers are walked in step, through the same tiles. Most instances meet their partners there, and are forgotten.
#include "io/export/diff.h"

#include "io/export/id_table.h"
#include "io/export/strays.h"

#include <math.h>

// Enough to share among threads, and few enough to stay in the cache.
#define TILE_CANDIDATES 65536

typedef struct instance {
    uint64_t id;
    double x, z;
    float y;
    strew_quat rotation;
    strew_vec3 scale;
    const char *model;
    bool has_partner;
} instance;

typedef struct side {
    strew_walk walk;
    bool has_batch;
} side;

typedef struct comparison {
    strew_job *job;
    strew_layer_pair *pair;
    strew_difference_visitor *visit;
    void *context;

    instance *earlier; // those of the tile in hand
    size_t earlier_count, earlier_capacity;
    strew_id_table table;
    strew_strays *strays;
} comparison;

void strew_diff_pair_layers(strew_job *job) {
    const strew_job *earlier = job->partner;
    job->pairs = strew_job_needs(job, calloc(job->layer_count + earlier->layer_count + 1, sizeof *job->pairs));
    if (!job->pairs) {
        return;
    }
    for (size_t i = 0; i < job->layer_count; i++) {
        job->pairs[job->pair_count++] =
            (strew_layer_pair){.after = &job->layers[i], .diff.name = job->layers[i].def->name};
    }
    for (size_t i = 0; i < earlier->layer_count; i++) {
        const char *name = earlier->layers[i].def->name;
        size_t at = 0;
        while (at < job->pair_count && strcmp(job->pairs[at].diff.name, name) != 0) {
            at++;
        }
        job->pair_count += at == job->pair_count;
        job->pairs[at].before = &earlier->layers[i];
        job->pairs[at].diff.name = name;
    }
}

static void record(const comparison *work, strew_difference difference) {
    work->pair->diff.counts[difference.change]++;
    if (work->visit && difference.change != STREW_CHANGE_UNCHANGED) {
        work->visit(work->context, &difference);
    }
}

static instance instance_at(const strew_walk *walk, size_t i) {
    const strew_instances *batch = &walk->instances;
    return (instance){.id = batch->ids[i],
                      .x = batch->origin.x + (double)batch->positions[i].x,
                      .z = batch->origin.z + (double)batch->positions[i].z,
                      .y = batch->positions[i].y,
                      .rotation = batch->rotations[i],
                      .scale = batch->scales[i],
                      .model = strew_world_model(walk->job->def->world, batch->models[i])->name};
}

static strew_change change_between(const instance *a, const instance *b) {
    if (a->x != b->x || a->y != b->y || a->z != b->z) {
        return STREW_CHANGE_MOVED;
    }
    const bool same_rotation = a->rotation.x == b->rotation.x && a->rotation.y == b->rotation.y &&
                               a->rotation.z == b->rotation.z && a->rotation.w == b->rotation.w;
    const bool same_scale = a->scale.x == b->scale.x && a->scale.y == b->scale.y && a->scale.z == b->scale.z;
    return same_rotation && same_scale && strcmp(a->model, b->model) == 0 ? STREW_CHANGE_UNCHANGED
                                                                          : STREW_CHANGE_CHANGED;
}

// A layer that only one world has needs no search for partners.
static void leave_alone(comparison *work, const instance *single, strew_change change) {
    if (work->pair->before && work->pair->after) {
        strew_strays_add(work->strays, (strew_stray){single->id, single->x, single->z, change});
    } else {
        record(work, (strew_difference){.change = change, .x = single->x, .z = single->z});
    }
}

static bool is_in(const side *one, strew_region tile) {
    return one->has_batch && one->walk.tile.min_x == tile.min_x && one->walk.tile.min_z == tile.min_z;
}

// False if that fails the job.
static bool gather_earlier(comparison *work, side *before, strew_region tile) {
    work->earlier_count = 0;
    for (; is_in(before, tile); before->has_batch = strew_walk_next(&before->walk)) {
        const size_t count = before->walk.instances.count;
        instance *room = strew_grow(NULL, work->earlier, work->earlier_count, &work->earlier_capacity,
                                    work->earlier_count + count, sizeof *room);
        if (!strew_job_needs(work->job, room)) {
            return false;
        }
        work->earlier = room;
        for (size_t i = 0; i < count; i++) {
            room[work->earlier_count++] = instance_at(&before->walk, i);
        }
    }
    if (!strew_id_table_reset(&work->table, work->earlier_count, work->job)) {
        return false;
    }
    for (size_t i = 0; i < work->earlier_count; i++) {
        *strew_id_table_find(&work->table, work->earlier[i].id) = (strew_id_slot){work->earlier[i].id, i + 1};
    }
    return true;
}

static void match_later(comparison *work, side *after, strew_region tile) {
    for (; is_in(after, tile); after->has_batch = strew_walk_next(&after->walk)) {
        for (size_t i = 0; i < after->walk.instances.count; i++) {
            const instance later = instance_at(&after->walk, i);
            const size_t place = strew_id_table_find(&work->table, later.id)->place;
            if (place == 0) {
                leave_alone(work, &later, STREW_CHANGE_ADDED);
                continue;
            }
            instance *partner = &work->earlier[place - 1];
            partner->has_partner = true;
            record(work, (strew_difference){change_between(partner, &later), later.x, later.z, partner->x, partner->z});
        }
    }
    for (size_t i = 0; i < work->earlier_count; i++) {
        if (!work->earlier[i].has_partner) {
            leave_alone(work, &work->earlier[i], STREW_CHANGE_REMOVED);
        }
    }
}

static void match_strays(comparison *work, strew_stray *strays, size_t count) {
    if (count == 0 || !strew_job_goes_on(work->job) || !strew_id_table_reset(&work->table, count, work->job)) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        strew_id_slot *slot = strew_id_table_find(&work->table, strays[i].id);
        if (slot->place == 0) {
            *slot = (strew_id_slot){strays[i].id, i + 1};
            continue;
        }
        const bool is_later = strays[i].change == STREW_CHANGE_ADDED;
        strew_stray *to = &strays[is_later ? i : slot->place - 1], *from = &strays[is_later ? slot->place - 1 : i];
        to->change = from->change = STREW_CHANGE_MOVED;
        record(work, (strew_difference){STREW_CHANGE_MOVED, to->x, to->z, from->x, from->z});
    }
    for (size_t i = 0; i < count; i++) {
        if (strays[i].change != STREW_CHANGE_MOVED) {
            record(work, (strew_difference){.change = strays[i].change, .x = strays[i].x, .z = strays[i].z});
        }
    }
}

static side start_side(strew_job *job, strew_job_layer *layer, double tile_side) {
    side result = {0};
    if (layer) {
        result.walk = strew_walk_start(job, layer, STREW_COLUMNS_ALL);
        result.walk.tile_side = tile_side;
        result.has_batch = strew_walk_next(&result.walk);
    }
    return result;
}

// Of the two sides' tiles, the one that a walk comes to first.
static strew_region next_tile(const side *first, const side *second) {
    const strew_region a = first->walk.tile, b = second->walk.tile;
    const bool is_first = a.min_z != b.min_z ? a.min_z < b.min_z : a.min_x < b.min_x;
    return !second->has_batch || (first->has_batch && is_first) ? a : b;
}

void strew_diff_compare(strew_job *job, strew_layer_pair *pair, strew_difference_visitor *visit, void *context) {
    comparison work = {.job = job, .pair = pair, .visit = visit, .context = context};
    work.strays = strew_strays_create(job);
    memset(pair->diff.counts, 0, sizeof pair->diff.counts);

    const double tile_side = fmin(strew_tile_side(pair->before ? pair->before : pair->after, TILE_CANDIDATES),
                                  strew_tile_side(pair->after ? pair->after : pair->before, TILE_CANDIDATES));
    side before = start_side(job->partner, pair->before, tile_side), after = start_side(job, pair->after, tile_side);
    while (strew_job_goes_on(job) && (before.has_batch || after.has_batch)) {
        const strew_region tile = next_tile(&before, &after);
        if (gather_earlier(&work, &before, tile)) {
            match_later(&work, &after, tile);
        }
    }
    for (size_t bin = 0; bin < STREW_STRAY_BINS && !strew_job_failed(job); bin++) {
        strew_stray *strays = NULL;
        const size_t count = strew_strays_take(work.strays, bin, &strays);
        match_strays(&work, strays, count);
    }
    strew_strays_destroy(work.strays);
    free(work.table.slots);
    free(work.earlier);
}
