#include "host.h"

#include "base/hash.h"

host *host_of(const strew_world *world, double distance, double cell_side, strew_xz viewer) {
    host *game = zeroed(1, sizeof *game);
    game->slots = zeroed(MOST_SLOTS, sizeof *game->slots);
    game->def = strew_streamer_def_default();
    game->def.world = world;
    game->def.streams = game->streams;
    for (size_t layer = 0; layer < MOST_LAYERS; layer++) {
        game->streams[layer] = (strew_stream){distance, cell_side, 1};
    }
    game->viewers[0] = viewer;
    game->viewer_count = 1;
    return game;
}

void start(host *game) {
    MUST(strew_streamer_create(&game->def, &game->streamer, &error));
}

void revise(host *game, const strew_world *world) {
    game->def.world = world;
    MUST(strew_streamer_revise(game->streamer, &game->def, &error));
}

double distance_to(const host *game, strew_region region) {
    double nearest = INFINITY;
    for (const strew_xz *at = game->viewers; at < game->viewers + game->viewer_count; at++) {
        nearest = fmin(nearest, hypot(fmax(0, fmax(region.min_x - at->x, at->x - region.max_x)),
                                      fmax(0, fmax(region.min_z - at->z, at->z - region.max_z))));
    }
    return nearest;
}

static uint64_t digest_words(uint64_t digest, const void *words, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)words + at, sizeof word);
        digest = strew_hash(digest, word);
    }
    return digest;
}

static uint64_t digest_of(const strew_cell_event *event) {
    const strew_instances *all = &event->instances;
    uint64_t digest = digest_words(0, &event->bounds, sizeof event->bounds);
    digest = digest_words(digest, all->positions, all->count * sizeof *all->positions);
    digest = digest_words(digest, all->rotations, all->count * sizeof *all->rotations);
    digest = digest_words(digest, all->scales, all->count * sizeof *all->scales);
    digest = digest_words(digest, all->models, all->count * sizeof *all->models);
    digest = digest_words(digest, all->ids, all->count * sizeof *all->ids);
    return digest_words(digest, all->ranks, all->count * sizeof *all->ranks);
}

// Criterion's assertions are slow even when they hold.
#define INSIST(condition)                                                                                              \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            cr_assert_fail("%s", #condition);                                                                          \
        }                                                                                                              \
    } while (0)

// Metres by which rounding the viewers to ticks can change a distance.
static const double rounding = 0.001;

static void take_event(host *game, const strew_cell_event *event) {
    INSIST(event->slot < MOST_SLOTS);
    shown *slot = &game->slots[event->slot];
    const uint64_t digest = digest_of(event);
    INSIST(slot->is_there == (event->kind != STREW_CELL_ENTERED));
    INSIST((event->instances.count == 0) == (event->kind == STREW_CELL_LEFT));
    INSIST(!slot->is_there || (slot->event.cell.x == event->cell.x && slot->event.cell.z == event->cell.z));
    INSIST(event->kind != STREW_CELL_CHANGED || digest != slot->digest);
    INSIST(event->kind != STREW_CELL_LEFT || event->layer == slot->event.layer);
    *slot = (shown){0};
    if (event->kind != STREW_CELL_LEFT) {
        *slot = (shown){true, strew_world_layer(game->def.world, event->layer)->name, *event, digest};
    }
    game->counts[event->kind]++;
    game->digest = strew_hash(game->digest, digest + event->slot * 4 + event->kind);
    game->digest = digest_words(game->digest, &event->cell, sizeof event->cell);
}

void follow(host *game) {
    double furthest = -1;
    for (const strew_cell_event *event = game->news.events; event < game->news.events + game->news.event_count;
         event++) {
        const double distance = event->kind == STREW_CELL_LEFT ? -1 : distance_to(game, event->region);
        INSIST(distance >= furthest - rounding);
        furthest = distance;
        take_event(game, event);
    }
    game->work += game->news.work;
    game->digest = strew_hash(game->digest, game->news.work * 4 + game->news.has_more * 2 + game->news.is_capped);
}

void update(host *game, uint64_t budget) {
    INSIST(strew_streamer_update(game->streamer, game->viewers, game->viewer_count, budget, &game->news, NULL) ==
           STREW_OK);
    INSIST(game->news.memory <= game->def.memory_cap || game->news.has_more);
    follow(game);
}

void settle(host *game, uint64_t budget) {
    memset(game->counts, 0, sizeof game->counts);
    game->work = 0;
    do {
        update(game, budget);
    } while (game->news.has_more);
}

size_t event_count(const host *game) {
    return game->counts[STREW_CELL_ENTERED] + game->counts[STREW_CELL_CHANGED] + game->counts[STREW_CELL_LEFT];
}

static list shown_of_layer(const host *game, uint32_t layer, list truth) {
    const strew_stream *stream = &game->streams[layer];
    list all = {0};
    for (const shown *slot = game->slots; slot < game->slots + MOST_SLOTS; slot++) {
        if (!slot->is_there || strcmp(slot->layer, strew_world_layer(game->def.world, layer)->name) != 0) {
            continue;
        }
        const strew_region region = slot->event.region;
        const strew_bounds bounds = strew_instances_bounds(game->def.world, &slot->event.instances);
        INSIST(digest_words(0, &bounds, sizeof bounds) == digest_words(0, &slot->event.bounds, sizeof bounds));
        INSIST(digest_of(&slot->event) == slot->digest);
        INSIST(distance_to(game, region) <= stream->distance * (1 + (double)game->def.slack) + rounding);
        INSIST(slot->event.instances.origin.x == region.min_x && slot->event.instances.origin.z == region.min_z);
        size_t count = 0;
        for (size_t index = 0; index < truth.count; index++) {
            const instance *it = &truth.items[index];
            count += it->x >= region.min_x && it->x < region.max_x && it->z >= region.min_z && it->z < region.max_z;
        }
        INSIST(count == slot->event.instances.count);
        append_batch(&all, &slot->event.instances);
    }
    return by_id(all);
}

static strew_region around_viewers(const host *game, double reach) {
    strew_region all = {0};
    for (size_t index = 0; index < game->viewer_count; index++) {
        const strew_xz at = game->viewers[index];
        const strew_region one = {at.x - reach, at.z - reach, at.x + reach, at.z + reach};
        all = index == 0 ? one
                         : (strew_region){fmin(all.min_x, one.min_x), fmin(all.min_z, one.min_z),
                                          fmax(all.max_x, one.max_x), fmax(all.max_z, one.max_z)};
    }
    return all;
}

double check_cells(const host *game) {
    double nearest_missing = INFINITY;
    size_t instance_count = 0;
    for (uint32_t layer = 0; layer < strew_world_describe(game->def.world).layer_count; layer++) {
        const strew_stream stream = game->streams[layer];
        const double side = round(stream.cell_side * STREW_TICKS_PER_METRE) / STREW_TICKS_PER_METRE;
        const double reach = stream.distance * (1 + (double)game->def.slack) + (side ? side : stream.distance) + 1;
        const list truth =
            by_id(collect(game->def.world, (strew_request){layer, around_viewers(game, reach), stream.thin}, 4096));
        const list held = shown_of_layer(game, layer, truth);
        cr_assert(is_subset(held, truth));
        instance_count += held.count;
        for (size_t index = 0; stream.distance > 0 && index < truth.count; index++) {
            const instance *it = &truth.items[index];
            if (!find_id(held, it->id)) {
                const double distance =
                    distance_to(game, side ? strew_cell_region(strew_cell_at(it->x, it->z, side), side)
                                           : (strew_region){it->x, it->z, it->x, it->z});
                nearest_missing =
                    distance < stream.distance - rounding ? fmin(distance, nearest_missing) : nearest_missing;
            }
        }
    }
    size_t cell_count = 0;
    size_t shown_count = 0;
    for (const shown *slot = game->slots; slot < game->slots + MOST_SLOTS; slot++) {
        cell_count += slot->is_there;
        shown_count += slot->event.instances.count;
    }
    cr_assert_eq(shown_count, instance_count, "some cell is of no layer");
    cr_assert_eq(game->news.instance_count, instance_count);
    cr_assert_eq(game->news.cell_count, cell_count);
    return nearest_missing;
}

void expect_whole(const host *game) {
    const double missing = check_cells(game);
    cr_assert(isinf(missing), "a cell is missing %g m away", missing);
    cr_assert_not(game->news.is_capped);
}

strew_tasks threads(uint32_t count) {
    strew_thread_pool *pool;
    MUST(strew_thread_pool_create(count, NULL, &pool, &error));
    return strew_thread_pool_tasks(kept(pool));
}
