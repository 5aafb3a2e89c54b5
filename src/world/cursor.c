// A cursor works through its request in waves of tiles. First each tile of a wave is sifted, on any thread, into a slot
// of its own. The counts then say where each tile's instances belong, and they are posed straight into the caller's
// columns, again on any thread.
#include "base/check.h"
#include "base/memory.h"
#include "world/tiles.h"
#include "world/world.h"

#include <strew/cursor.h>

#include <assert.h>

enum {
    SOWN_CAPACITY = 272,  // not a power of two, which would put every column in the same few cache sets
    TILES_PER_THREAD = 4, // in a wave: more would even out the threads' work, but spill from their caches
    WORDS_PER_LINE = 16   // of the cache
};

typedef struct slot {
    strew_sieve sieve;
    size_t first, count, target; // which of its kept candidates go where in the batch in hand
} slot;

struct strew_cursor {
    const strew_world *world;
    const strew_layer *layer;
    strew_tiles tiles; // at the first tile after the wave
    strew_tally tally;
    double area_done;

    slot *slots;
    size_t slot_count, slot_capacity;
    strew_word *words; // for the slots' blocks
    size_t word_capacity;

    size_t wave_size;
    size_t first_unposed; // the slots before this one have nothing left
    const strew_instances *batch;
};

strew_request strew_request_default(void) {
    return (strew_request){.region = strew_region_default(), .thin = 1.0F};
}

static strew_status check_request(const strew_world *world, const strew_request *request, strew_rect *rect,
                                  strew_error *error) {
    if (request->layer >= world->info.layer_count) {
        return strew_fail(error, STREW_INVALID, "layer %u is asked for, but the world has %u layers", request->layer,
                          world->info.layer_count);
    }
    STREW_TRY(strew_region_check("the region", request->region, error));
    STREW_TRY(strew_check_number("thin", request->thin, 0.0, 1.0, error));
    const strew_layer *layer = strew_layer_at(world, request->layer);
    *rect = request->thin > 0.0F ? strew_rect_of(strew_region_intersect(request->region, world->info.region))
                                 : (strew_rect){0};
    const double square_metres = strew_rect_area(*rect) / STREW_TICKS_PER_METRE / STREW_TICKS_PER_METRE;
    if (square_metres * layer->pattern.density > STREW_MAX_CANDIDATES) {
        return strew_fail(error, STREW_TOO_LARGE,
                          "layer '%s' has %.3g candidates over %.3g square metres, past the limit of %.3g for one "
                          "request: lower the density or ask for a smaller region",
                          layer->def.name, square_metres * layer->pattern.density, square_metres, STREW_MAX_CANDIDATES);
    }
    return STREW_OK;
}

strew_status strew_request_bound(const strew_world *world, const strew_request *request, uint64_t *bound,
                                 strew_error *error) {
    const strew_float_mode host = strew_float_mode_enter();
    strew_rect rect = {0};
    const strew_status status = check_request(world, request, &rect, error);
    *bound =
        status == STREW_OK ? (uint64_t)strew_pattern_bound(&strew_layer_at(world, request->layer)->pattern, rect) : 0;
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
        strew_release(&cursor->world->allocator, cursor->words);
        strew_release(&cursor->world->allocator, cursor->slots);
        strew_release(&cursor->world->allocator, cursor);
    }
}

static strew_status reserve(strew_cursor *cursor, size_t slot_count, size_t word_count, strew_error *error) {
    const strew_allocator *allocator = &cursor->world->allocator;
    slot *slots = strew_grow(allocator, cursor->slots, 0, &cursor->slot_capacity, slot_count, sizeof *slots);
    if (!slots) {
        return strew_out_of_memory(error);
    }
    cursor->slots = slots;
    strew_word *words = strew_grow(allocator, cursor->words, 0, &cursor->word_capacity, word_count, sizeof *words);
    if (!words) {
        return strew_out_of_memory(error);
    }
    cursor->words = words;
    return STREW_OK;
}

static strew_status prepare_slots(strew_cursor *cursor, strew_rect rect, float thin, strew_error *error) {
    const strew_layer *layer = cursor->layer;
    const strew_tasks *tasks = &cursor->world->info.tasks;
    const int64_t threads = tasks->parallel_for ? strew_clamp(tasks->thread_count, 1, STREW_MAX_THREADS) : 1;
    const double tile_count =
        strew_rect_area(strew_rect_cells(rect, (strew_point){0}, layer->tile_side, layer->tile_side));
    const size_t count = (size_t)strew_clamp((int64_t)tile_count, 1, threads > 1 ? threads * TILES_PER_THREAD : 1);

    // An odd number of cache lines, for the same reason as the sown block's.
    const size_t kept_capacity = (((layer->tile_bound + STREW_WIDEST) / WORDS_PER_LINE + 1) | 1) * WORDS_PER_LINE;
    const size_t sown_words = (size_t)SOWN_CAPACITY * STREW_COLUMNS;
    const size_t slot_words = sown_words + kept_capacity * STREW_KEPT_COLUMNS;
    STREW_TRY(reserve(cursor, count, count * slot_words + WORDS_PER_LINE, error));
    strew_word *words = cursor->words + (0 - (uintptr_t)cursor->words / sizeof *words) % WORDS_PER_LINE;
    for (size_t index = 0; index < count; index++, words += slot_words) {
        memset(words, 0,
               (size_t)SOWN_CAPACITY * STREW_SOWN_COLUMNS * sizeof *words); // stages read lanes that are not sown
        cursor->slots[index].sieve = (strew_sieve){.plan = &layer->plan,
                                                   .thin = thin,
                                                   .sown = {.words = words, .capacity = SOWN_CAPACITY},
                                                   .kept = {.words = words + sown_words, .capacity = kept_capacity}};
    }
    cursor->slot_count = count;
    return STREW_OK;
}

static strew_status start(strew_cursor *cursor, const strew_request *request, strew_error *error) {
    cursor->tiles = (strew_tiles){.done = true};
    cursor->tally = (strew_tally){0};
    cursor->area_done = 0.0;
    cursor->wave_size = cursor->first_unposed = 0;
    strew_rect rect = {0};
    STREW_TRY(check_request(cursor->world, request, &rect, error));
    cursor->layer = strew_layer_at(cursor->world, request->layer);
    STREW_TRY(prepare_slots(cursor, rect, request->thin, error));
    cursor->tiles = strew_tiles_begin(rect, cursor->layer->tile_side);
    return STREW_OK;
}

strew_status strew_cursor_start(strew_cursor *cursor, const strew_request *request, strew_error *error) {
    const strew_float_mode host = strew_float_mode_enter();
    const strew_status status = start(cursor, request, error);
    strew_float_mode_leave(host);
    return status;
}

static void sift_tile(void *context, size_t index) {
    const strew_cursor *cursor = context;
    const strew_float_mode host = strew_float_mode_enter();
    strew_sieve sieve = cursor->slots[index].sieve; // a copy, so that threads do not write to one cache line
    strew_pattern_sift(&cursor->layer->pattern, cursor->world->kernels, &sieve);
    strew_block_pad(sieve.kept, STREW_KEPT_COLUMNS);
    cursor->slots[index].sieve = sieve;
    strew_float_mode_leave(host);
}

static void pose_tile(void *context, size_t index) {
    const strew_cursor *cursor = context;
    const slot *tile = &cursor->slots[cursor->first_unposed + index];
    const strew_float_mode host = strew_float_mode_enter();
    cursor->world->kernels->pose(&cursor->layer->plan, &tile->sieve.kept, tile->first, tile->count, cursor->batch,
                                 tile->target);
    strew_float_mode_leave(host);
}

static bool is_same_point(strew_point a, strew_point b) {
    return a.x == b.x && a.z == b.z;
}

static void add_tally(strew_tally *sum, const strew_tally *part) {
    sum->candidates += part->candidates;
    sum->placed += part->placed;
    for (size_t reason = 0; reason < STREW_REASON_COUNT; reason++) {
        sum->rejected[reason] += part->rejected[reason];
    }
}

// A wave stays within one page.
static void sift_wave(strew_cursor *cursor) {
    strew_tiles *tiles = &cursor->tiles;
    const strew_point origin = tiles->origin;
    cursor->wave_size = cursor->first_unposed = 0;
    for (; cursor->wave_size < cursor->slot_count && !tiles->done && is_same_point(tiles->origin, origin);
         strew_tiles_advance(tiles)) {
        slot *tile = &cursor->slots[cursor->wave_size++];
        tile->sieve.window = tiles->tile;
        tile->sieve.sown.origin = tile->sieve.kept.origin = origin;
        tile->sieve.tally = (strew_tally){0};
        tile->sieve.kept.count = tile->first = tile->count = 0;
        cursor->area_done += strew_rect_area(tiles->tile);
    }
    strew_tasks_run(&cursor->world->info.tasks, cursor->wave_size, sift_tile, cursor);
    for (size_t index = 0; index < cursor->wave_size; index++) {
        add_tally(&cursor->tally, &cursor->slots[index].sieve.tally);
    }
}

// Poses as much of the wave as the batch has room for.
static void pose_wave(strew_cursor *cursor, strew_instances *batch) {
    size_t end = cursor->first_unposed;
    bool is_cut_short = false;
    for (; end < cursor->wave_size && batch->count < batch->capacity; end++) {
        slot *tile = &cursor->slots[end];
        tile->first += tile->count;
        const size_t left = tile->sieve.kept.count - tile->first;
        is_cut_short = left > batch->capacity - batch->count;
        tile->count = is_cut_short ? batch->capacity - batch->count : left;
        tile->target = batch->count;
        batch->count += tile->count;
    }
    cursor->batch = batch;
    strew_tasks_run(&cursor->world->info.tasks, end - cursor->first_unposed, pose_tile, cursor);
    cursor->first_unposed = end - is_cut_short;
}

bool strew_cursor_next(strew_cursor *cursor, strew_instances *instances) {
    assert(instances->capacity > 0);
    const strew_float_mode host = strew_float_mode_enter();
    strew_point origin = {0};
    for (instances->count = 0; instances->count < instances->capacity; pose_wave(cursor, instances)) {
        if (cursor->first_unposed == cursor->wave_size) {
            if (cursor->tiles.done || (instances->count > 0 && !is_same_point(cursor->tiles.origin, origin))) {
                break;
            }
            sift_wave(cursor);
        }
        origin = cursor->slots[0].sieve.kept.origin;
    }
    instances->origin_x = strew_metres(origin.x);
    instances->origin_z = strew_metres(origin.z);
    strew_float_mode_leave(host);
    return instances->count > 0;
}

strew_tally strew_cursor_tally(const strew_cursor *cursor) {
    return cursor->tally;
}

double strew_cursor_progress(const strew_cursor *cursor) {
    const double share = cursor->tiles.done ? 1.0 : cursor->area_done / strew_rect_area(cursor->tiles.whole);
    return share < 1.0 ? share : 1.0;
}
