// A cursor works through its request in waves of tiles. Each tile of a wave is sifted, on any thread, into a slot of
// its own. The counts then say where each tile's instances belong, and they are posed straight into the caller's
// columns. The task that empties a slot goes on to sift the next wave's tile into it, so the threads meet only once a
// wave.
#include "world/cursor.h"

#include "base/check.h"
#include "base/memory.h"
#include "base/tally.h"
#include "world/edited.h"
#include "world/tiles.h"
#include "world/workspace.h"

#include <assert.h>

enum {
    WAVE_PER_THREAD = 3 << 20, // bytes of workspace: more would even out the threads' work, but spill from their caches
    FEWEST_TILES_PER_THREAD = 2,
    MOST_TILES_PER_THREAD = 16,
    FEWEST_TO_SHARE = 2048 // fewer instances are posed sooner than threads can be called
};

typedef struct slot {
    strew_workspace workspace;
    size_t first, count, target; // which of its kept candidates go where in the batch in hand
    strew_rect next_tile;        // to sift after that; empty for none
} slot;

struct strew_cursor {
    const strew_world *world;
    const strew_layer *layer;
    strew_tiles tiles; // at the first tile after the wave
    double area_done;

    slot *slots;
    size_t slot_count, slot_capacity, thread_count;
    char *memory; // for the slots' workspaces
    size_t memory_size;

    strew_point origin; // of the wave
    size_t unposed;     // in all the slots
    const strew_instances *batch;
};

strew_request strew_request_default(void) {
    return (strew_request){.region = strew_region_default(), .thin = 1.0F};
}

static strew_status check_request(const strew_world *world, const strew_request *request, strew_rect *rect,
                                  strew_error *error) {
    STREW_TRY(strew_layer_index_check(world, request->layer, error));
    STREW_TRY(strew_region_check("the region", request->region, error));
    STREW_TRY(strew_check_number("thin", request->thin, 0.0, 1.0, error));
    const strew_layer *layer = strew_layer_at(world, request->layer);
    const strew_rect asked = strew_rect_of(strew_region_intersect(request->region, world->info.region));
    *rect = request->thin > 0.0F ? strew_rect_intersect(asked, layer->pattern.extent) : (strew_rect){0};
    const double square_metres = strew_rect_area(*rect) / STREW_TICKS_PER_METRE / STREW_TICKS_PER_METRE;
    for (const strew_need *need = layer->needs; need < layer->needs + layer->need_count; need++) {
        const strew_layer *needed = strew_layer_at(world, need->layer);
        const double candidates = square_metres * needed->pattern.density;
        if (candidates > STREW_MAX_CANDIDATES) {
            return strew_fail(error, STREW_TOO_LARGE,
                              "layer '%s' has %.3g candidates over %.3g square metres, past the limit of %.3g for one "
                              "request: lower the density or ask for a smaller region",
                              needed->def.name, candidates, square_metres, STREW_MAX_CANDIDATES);
        }
    }
    return STREW_OK;
}

strew_status strew_request_bound(const strew_world *world, const strew_request *request, uint64_t *bound,
                                 strew_error *error) {
    const strew_float_mode host = strew_float_mode_enter();
    strew_rect rect = {0};
    const strew_status status = check_request(world, request, &rect, error);
    *bound = 0;
    if (status == STREW_OK && !strew_rect_is_empty(rect)) {
        const strew_layer *layer = strew_layer_at(world, request->layer);
        *bound = (uint64_t)(strew_pattern_bound(&layer->pattern, rect, request->rejected) +
                            strew_arrivals_bound(world, layer, strew_rect_longer_side(rect)));
    }
    strew_float_mode_leave(host);
    return status;
}

strew_status strew_cursor_create(const strew_world *world, strew_cursor **cursor, strew_error *error) {
    *cursor = strew_allocate(&world->allocator, 1, sizeof **cursor);
    if (!*cursor) {
        return strew_out_of_memory(error);
    }
    **cursor = (strew_cursor){.world = world, .tiles = {.done = true}};
    return STREW_OK;
}

void strew_cursor_destroy(strew_cursor *cursor) {
    if (cursor) {
        strew_release(&cursor->world->allocator, cursor->memory);
        strew_release(&cursor->world->allocator, cursor->slots);
        strew_release(&cursor->world->allocator, cursor);
    }
}

static strew_status reserve(strew_cursor *cursor, size_t slot_count, size_t slot_size, strew_error *error) {
    const strew_allocator *allocator = &cursor->world->allocator;
    slot *slots = strew_grow(allocator, cursor->slots, 0, &cursor->slot_capacity, slot_count, sizeof *slots);
    if (!slots) {
        return strew_out_of_memory(error);
    }
    cursor->slots = slots;
    char *memory = slot_size < SIZE_MAX / 2 / slot_count
                       ? strew_grow(allocator, cursor->memory, 0, &cursor->memory_size,
                                    slot_count * slot_size + STREW_CACHE_LINE, 1)
                       : NULL;
    if (!memory) {
        return strew_out_of_memory(error);
    }
    cursor->memory = memory;
    return STREW_OK;
}

static strew_status prepare_slots(strew_cursor *cursor, strew_rect rect, const strew_request *request,
                                  strew_error *error) {
    const strew_world *world = cursor->world;
    const strew_tasks *tasks = &world->info.tasks;
    const int64_t side = cursor->layer->tile_sides[request->rejected];
    const size_t size = strew_workspace_size(world, cursor->layer, side, request->rejected);
    const int64_t threads = tasks->parallel_for ? strew_clamp(tasks->thread_count, 1, STREW_MAX_THREADS) : 1;
    const double tile_count = strew_rect_area(strew_rect_cells(rect, (strew_point){0}, side, side));
    const int64_t per_thread =
        strew_clamp((int64_t)(WAVE_PER_THREAD / size), FEWEST_TILES_PER_THREAD, MOST_TILES_PER_THREAD);
    const size_t count = (size_t)strew_clamp((int64_t)tile_count, 1, threads > 1 ? threads * per_thread : 1);
    STREW_TRY(reserve(cursor, count, size, error));
    char *memory = strew_first_line(cursor->memory);
    for (size_t index = 0; index < count; index++, memory += size) {
        cursor->slots[index] =
            (slot){.workspace = strew_workspace_make(world, cursor->layer, side, request->rejected, memory)};
        cursor->slots[index].workspace.sieve.thin = request->thin;
    }
    cursor->slot_count = count;
    cursor->thread_count = (size_t)threads;
    return STREW_OK;
}

static strew_status start(strew_cursor *cursor, const strew_request *request, strew_error *error) {
    cursor->tiles = (strew_tiles){.done = true};
    cursor->slot_count = 0;
    cursor->area_done = 0.0;
    cursor->unposed = 0;
    strew_rect rect = {0};
    STREW_TRY(check_request(cursor->world, request, &rect, error));
    cursor->layer = strew_layer_at(cursor->world, request->layer);
    STREW_TRY(prepare_slots(cursor, rect, request, error));
    cursor->tiles = strew_tiles_begin(rect, cursor->layer->tile_sides[request->rejected]);
    return STREW_OK;
}

strew_status strew_cursor_start(strew_cursor *cursor, const strew_request *request, strew_error *error) {
    const strew_float_mode host = strew_float_mode_enter();
    const strew_status status = start(cursor, request, error);
    strew_float_mode_leave(host);
    return status;
}

// A job system tends to give each thread a run of tasks. Those get slots that are far apart, so that a batch which
// takes only part of the wave still has work for every thread, and in its own cache.
static slot *slot_of_task(const strew_cursor *cursor, size_t index) {
    const size_t run = cursor->slot_count / cursor->thread_count;
    const size_t spread = run * cursor->thread_count;
    return cursor->slots + (index < spread ? index % run * cursor->thread_count + index / run : index);
}

static void pose_share(const strew_cursor *cursor, slot *own) {
    const strew_sieve *sieve = &own->workspace.sieve;
    const strew_instances *batch = cursor->batch;
    strew_layer_pose(cursor->world, cursor->layer, sieve, own->first, own->count, batch, own->target);
    for (size_t index = 0; sieve->wants_rejected && batch->reasons && index < own->count; index++) {
        batch->reasons[own->target + index] = (uint8_t)strew_column(sieve->kept, STREW_REASON)[own->first + index].bits;
    }
    own->first += own->count;
}

static void sift_next_tile(const strew_cursor *cursor, slot *own) {
    strew_workspace workspace = own->workspace; // a copy, so that threads do not write to one cache line
    strew_workspace_sift(&workspace, own->next_tile, cursor->origin);
    own->workspace = workspace;
    own->first = 0;
}

static void work_slot(void *context, size_t index) {
    const strew_cursor *cursor = context;
    slot *own = slot_of_task(cursor, index);
    const strew_float_mode host = strew_float_mode_enter();
    if (own->count > 0) {
        pose_share(cursor, own);
    }
    if (!strew_rect_is_empty(own->next_tile)) {
        sift_next_tile(cursor, own);
    }
    strew_float_mode_leave(host);
}

static bool is_same_point(strew_point a, strew_point b) {
    return a.x == b.x && a.z == b.z;
}

// Gives each slot its part of the batch's room.
static void share_out(strew_cursor *cursor, strew_instances *batch) {
    for (slot *next = cursor->slots; next < cursor->slots + cursor->slot_count; next++) {
        const size_t left = next->workspace.sieve.kept.count - next->first;
        const size_t room = batch->capacity - batch->count;
        next->count = left < room ? left : room;
        next->target = batch->count;
        next->next_tile = (strew_rect){0};
        batch->count += next->count;
        cursor->unposed -= next->count;
    }
    cursor->batch = batch;
}

// A wave stays within one page.
static void deal_next_wave(strew_cursor *cursor) {
    strew_tiles *tiles = &cursor->tiles;
    cursor->origin = tiles->origin;
    for (size_t index = 0; index < cursor->slot_count && !tiles->done && is_same_point(tiles->origin, cursor->origin);
         index++) {
        cursor->slots[index].next_tile = tiles->tile;
        cursor->area_done += strew_rect_area(tiles->tile);
        strew_tiles_advance(tiles);
    }
}

static void advance(strew_cursor *cursor, strew_instances *batch) {
    const size_t count_before = batch->count;
    share_out(cursor, batch);
    if (cursor->unposed == 0) {
        deal_next_wave(cursor);
    }
    const bool is_slight = cursor->unposed > 0 && batch->count - count_before < FEWEST_TO_SHARE;
    strew_tasks_run(is_slight ? NULL : &cursor->world->info.tasks, cursor->slot_count, work_slot, cursor);
    cursor->unposed = 0;
    for (const slot *next = cursor->slots; next < cursor->slots + cursor->slot_count; next++) {
        cursor->unposed += next->workspace.sieve.kept.count - next->first;
    }
}

static bool has_more(const strew_cursor *cursor) {
    return cursor->unposed > 0 || !cursor->tiles.done;
}

static void fill(strew_cursor *cursor, strew_instances *instances, uint64_t most_waves) {
    assert(instances->capacity > 0);
    const strew_float_mode host = strew_float_mode_enter();
    strew_point origin = cursor->origin;
    instances->count = 0;
    while (instances->count < instances->capacity && has_more(cursor) && most_waves-- > 0 &&
           (instances->count == 0 || is_same_point(cursor->origin, origin))) {
        origin = cursor->origin;
        advance(cursor, instances);
    }
    instances->origin = (strew_xz){strew_metres(origin.x), strew_metres(origin.z)};
    strew_float_mode_leave(host);
}

bool strew_cursor_next(strew_cursor *cursor, strew_instances *instances) {
    fill(cursor, instances, UINT64_MAX);
    return instances->count > 0;
}

bool strew_cursor_next_soon(strew_cursor *cursor, strew_instances *instances) {
    fill(cursor, instances, 1);
    return instances->count > 0 || has_more(cursor);
}

strew_tally strew_cursor_tally(const strew_cursor *cursor) {
    strew_tally sum = {0};
    for (size_t index = 0; index < cursor->slot_count; index++) {
        strew_tally_add(&sum, &cursor->slots[index].workspace.sieve.tally);
    }
    return sum;
}

double strew_cursor_progress(const strew_cursor *cursor) {
    const double share = cursor->tiles.done ? 1.0 : cursor->area_done / strew_rect_area(cursor->tiles.whole);
    return share < 1.0 ? share : 1.0;
}
