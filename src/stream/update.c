// An update: cells that are too far off leave, and then the nearest that are absent or stale are made, in waves.
//
// A wave is chosen, and its cells are given their memory, in an order that does not depend on the number of workers.
#include "base/bits.h"
#include "base/check.h"
#include "stream/streamer.h"

typedef struct update {
    strew_streamer *streamer;
    uint64_t budget;
    strew_streamer_news news;

    // Events of cells that leave go down from the middle of their array, and the rest go up.
    strew_cell_event *middle;
    size_t leaving, coming;

    strew_order *wave;
    size_t wave_size;
    bool is_out_of_memory;
} update;

// The caller has seen that one is free.
static uint32_t take_slot(strew_streamer *streamer) {
    uint64_t *words = streamer->tables.slots;
    while (words[streamer->full_slot_words] == UINT64_MAX) {
        streamer->full_slot_words++;
    }
    const size_t word = streamer->full_slot_words;
    const uint32_t bit = (uint32_t)strew_lowest_bit(~words[word]);
    words[word] |= UINT64_C(1) << bit;
    streamer->cell_count++;
    return (uint32_t)word * 64 + bit;
}

static void give_slot(strew_streamer *streamer, uint32_t slot) {
    streamer->tables.slots[slot / 64] &= ~(UINT64_C(1) << slot % 64);
    streamer->full_slot_words = slot / 64 < streamer->full_slot_words ? slot / 64 : streamer->full_slot_words;
    streamer->cell_count--;
}

static void give_block(strew_streamer *streamer, strew_held *held) {
    streamer->instance_count -= held->count;
    strew_pool_give(&streamer->pool, held, strew_held_size(held->count));
}

void strew_streamer_drop(strew_streamer *streamer, strew_course *course, strew_spot spot) {
    strew_held *held = spot.content;
    if (held) {
        give_slot(streamer, held->slot);
        give_block(streamer, held);
    }
    (void)strew_quadtree_set(&course->cells, &streamer->pool, spot.cell, STREW_ABSENT, NULL);
}

static strew_cell_event event_of(strew_cell_event_kind kind, const strew_course *course, strew_cell cell,
                                 const strew_held *held) {
    const strew_region region = strew_cell_region(cell, strew_metres(course->cells.side));
    return (strew_cell_event){.kind = kind,
                              .slot = held->slot,
                              .layer = held->layer,
                              .cell = cell,
                              .region = region,
                              .instances = {.origin = {region.min_x, region.min_z}}};
}

// Asked before anything that may be news. Once it is false, the update ends with more to do.
static bool can_go_on(update *now) {
    const size_t most = now->streamer->shares.events;
    now->news.has_more |= now->leaving == most || now->coming == most || now->is_out_of_memory;
    return !now->news.has_more;
}

static void report_leaving(update *now, const strew_course *course, strew_spot spot) {
    if (spot.content) {
        *(now->middle - ++now->leaving) = event_of(STREW_CELL_LEFT, course, spot.cell, spot.content);
    }
}

static void send_away(update *now, strew_course *course, strew_spot spot) {
    for (strew_order *order = now->wave; order < now->wave + now->wave_size; order++) {
        order->is_closed |=
            order->course == course && order->spot.cell.x == spot.cell.x && order->spot.cell.z == spot.cell.z;
    }
    report_leaving(now, course, spot);
    strew_streamer_drop(now->streamer, course, spot);
}

// Of the cells beyond a distance, in any layer. Null if there is none.
static strew_course *find_furthest(strew_streamer *streamer, int64_t distance, strew_spot *spot) {
    strew_course *found = NULL;
    for (size_t index = 0; index < streamer->tables.course_count; index++) {
        strew_course *course = &streamer->tables.courses[index];
        if (strew_quadtree_find(&course->cells, STREW_FURTHEST, &streamer->viewers, distance, spot)) {
            found = course;
            distance = spot->distance;
        }
    }
    return found;
}

// Cells beyond this give way to an order's. The slack keeps two from taking turns while a viewer fidgets between them.
static int64_t giving_way(const strew_streamer *streamer, const strew_order *order) {
    return order->spot.distance + (int64_t)((double)order->spot.distance * (double)streamer->slack);
}

static bool has_room(const strew_streamer *streamer, size_t more, size_t fewer) {
    return streamer->pool.live - fewer + more <= streamer->shares.room &&
           (more == 0 || fewer > 0 || streamer->cell_count < streamer->shares.slot_words * 64);
}

// For a block of `more` bytes in place of one of `fewer`, at the expense of the cells beyond a distance.
static bool make_room(update *now, size_t more, size_t fewer, int64_t distance) {
    while (can_go_on(now) && !has_room(now->streamer, more, fewer)) {
        strew_spot spot = {0};
        strew_course *course = find_furthest(now->streamer, distance, &spot);
        if (!course) {
            return false;
        }
        const strew_held *held = spot.content;
        now->streamer->refused = STREW_NODE_BYTES + (held ? strew_held_size(held->count) : 0);
        send_away(now, course, spot);
    }
    return can_go_on(now);
}

// A cell's size is known only once it is sifted. After one refusal, none is tried until it has better chances.
static bool is_worth_trying(update *now, const strew_order *order) {
    strew_streamer *streamer = now->streamer;
    strew_spot furthest;
    if (!order->is_stale && !now->news.is_capped && !has_room(streamer, streamer->refused, 0)) {
        now->news.is_capped = !find_furthest(streamer, giving_way(streamer, order), &furthest);
    }
    return order->is_stale || !now->news.is_capped;
}

// False if there is nothing to do.
static bool find_nearest(update *now, strew_order *order) {
    strew_streamer *streamer = now->streamer;
    int64_t limit = 2 * STREW_FAR;
    *order = (strew_order){0};
    for (uint32_t layer = 0; layer < streamer->layer_count; layer++) {
        strew_course *course = &streamer->tables.courses[layer];
        for (strew_queue queue = now->news.is_capped ? STREW_NEAREST_STALE : STREW_NEAREST_ABSENT;
             course->layer && queue <= STREW_NEAREST_STALE; queue++) {
            const bool is_stale = queue == STREW_NEAREST_STALE;
            if (strew_quadtree_find(&course->cells, queue, &streamer->viewers,
                                    is_stale ? limit : strew_lesser(limit, course->entering), &order->spot)) {
                order->course = course;
                order->is_stale = is_stale;
                limit = order->spot.distance - 1;
            }
        }
    }
    return order->course != NULL;
}

static bool set_state(update *now, const strew_order *order, strew_cell_state state, void *content) {
    return strew_quadtree_set(&order->course->cells, &now->streamer->pool, order->spot.cell, state, content);
}

// Takes the nearest cells out of their queues, as far as the budget goes.
static void choose_wave(update *now) {
    uint64_t work = now->news.work;
    while (now->wave_size < now->streamer->shares.wave) {
        strew_order *order = &now->wave[now->wave_size];
        if (!find_nearest(now, order)) {
            return;
        }
        if (now->wave_size == 0 && !is_worth_trying(now, order)) {
            continue;
        }
        if (work > 0 && work + order->course->cost > now->budget) {
            now->news.has_more = now->wave_size == 0;
            return;
        }
        if (!set_state(now, order, order->is_stale ? STREW_FRESH : STREW_CLAIMED, order->spot.content)) {
            now->is_out_of_memory = true;
            return;
        }
        work += order->course->cost;
        now->wave_size++;
    }
}

// Puts a sifted cell's block in place of what it had, and reports it. It has yet to be posed.
static void house(update *now, strew_order *order) {
    strew_streamer *streamer = now->streamer;
    strew_held *earlier = order->spot.content;
    strew_held *made = strew_pool_take(&streamer->pool, strew_held_size(order->count));
    if (!made) {
        now->is_out_of_memory = true;
        return;
    }
    *made = (strew_held){.slot = earlier ? earlier->slot : take_slot(streamer),
                         .layer = order->course->layer->index,
                         .count = (uint32_t)order->count};
    streamer->instance_count += made->count;
    strew_cell_event *event = now->middle + now->coming++;
    *event = event_of(earlier ? STREW_CELL_CHANGED : STREW_CELL_ENTERED, order->course, order->spot.cell, made);
    event->instances = strew_held_columns(made, event->region);
    if (earlier) {
        give_block(streamer, earlier);
    }
    (void)set_state(now, order, STREW_FRESH, made);
    order->made = made;
    order->event = event;
    order->is_closed = true;
}

static void settle(update *now, strew_order *order) {
    strew_streamer *streamer = now->streamer;
    strew_held *earlier = order->spot.content;
    const size_t size = order->count > 0 ? strew_held_size(order->count) : 0;
    now->news.work += order->course->cost;
    if (order->is_unchanged) {
        order->is_closed = true;
    } else if (!make_room(now, size, earlier ? strew_held_size(earlier->count) : 0, giving_way(streamer, order))) {
        if (can_go_on(now)) {
            now->news.is_capped = true;
            streamer->refused = size + STREW_NODE_BYTES;
            send_away(now, order->course, order->spot);
        }
    } else if (size > 0) {
        house(now, order);
    } else {
        report_leaving(now, order->course, order->spot);
        if (earlier) {
            give_slot(streamer, earlier->slot);
            give_block(streamer, earlier);
        }
        (void)set_state(now, order, STREW_FRESH, NULL);
        order->is_closed = true;
    }
}

static bool is_due(update *now, const strew_order *order) {
    return !order->is_closed && can_go_on(now) && is_worth_trying(now, order);
}

static void work_wave(update *now) {
    strew_workers *workers = &now->streamer->workers;
    const strew_order *end = now->wave + now->wave_size;
    for (strew_order *first = now->wave; first < end;) {
        if (!is_due(now, first)) {
            first++;
            continue;
        }
        const size_t count = (size_t)strew_lesser(end - first, (int64_t)workers->count);
        strew_workers_sift(workers, first, count);
        for (size_t index = 0; index < count; index++, first++) {
            if (index == 0 || is_due(now, first)) {
                settle(now, first);
            }
        }
        strew_workers_pose(workers, count);
    }
}

// Puts the cells that were not made back in their queues.
static void end_wave(update *now) {
    for (const strew_order *order = now->wave; order < now->wave + now->wave_size; order++) {
        if (!order->is_closed) {
            (void)set_state(now, order, order->is_stale ? STREW_STALE : STREW_ABSENT, order->spot.content);
        }
    }
    now->wave_size = 0;
}

static void send_away_distant(update *now) {
    strew_streamer *streamer = now->streamer;
    for (size_t index = 0; index < streamer->tables.course_count; index++) {
        strew_course *course = &streamer->tables.courses[index];
        strew_spot spot;
        while (strew_quadtree_find(&course->cells, STREW_FURTHEST, &streamer->viewers, course->leaving, &spot) &&
               can_go_on(now)) {
            send_away(now, course, spot);
        }
    }
}

static void run(update *now) {
    strew_streamer *streamer = now->streamer;
    strew_pool *pool = &streamer->pool;
    send_away_distant(now);
    if (!make_room(now, 0, 0, -1)) { // a revision may have left less of it
        return;
    }
    strew_pool_trim(pool, pool->limit - pool->live);
    while (can_go_on(now)) {
        choose_wave(now);
        if (now->wave_size == 0 && !now->is_out_of_memory) {
            return;
        }
        now->is_out_of_memory |=
            streamer->workers.count == 0 && !strew_workers_ready(&streamer->workers, &pool->allocator, streamer->world,
                                                                 streamer->shares.worker, streamer->shares.working);
        work_wave(now);
        end_wave(now);
    }
}

static strew_status move_viewers(strew_streamer *streamer, const strew_xz *viewers, size_t count, strew_error *error) {
    STREW_TRY(strew_check_count("viewers", count, STREW_MAX_VIEWERS, error));
    for (size_t index = 0; index < count; index++) {
        if (!(fabs(viewers[index].x) <= DBL_MAX && fabs(viewers[index].z) <= DBL_MAX)) {
            return strew_fail(error, STREW_INVALID, "viewer %u is at %g, %g, but must be at a finite place",
                              (unsigned)index, viewers[index].x, viewers[index].z);
        }
    }
    if (!strew_viewers_move(&streamer->viewers, viewers, count)) {
        for (size_t index = 0; index < streamer->tables.course_count; index++) {
            strew_quadtree_forget_distances(&streamer->tables.courses[index].cells);
        }
    }
    return STREW_OK;
}

strew_status strew_streamer_update(strew_streamer *streamer, const strew_xz *viewers, size_t viewer_count,
                                   uint64_t budget, strew_streamer_news *news, strew_error *error) {
    const strew_float_mode host = strew_float_mode_enter();
    strew_order wave[STREW_MOST_WORKERS];
    update now = {.streamer = streamer,
                  .budget = budget,
                  .middle = streamer->tables.events + streamer->shares.events,
                  .wave = wave};
    const strew_status status = move_viewers(streamer, viewers, viewer_count, error);
    if (status == STREW_OK) {
        run(&now);
    }
    strew_float_mode_leave(host);
    if (!now.news.has_more) {
        strew_pool_trim(&streamer->pool, streamer->pool.live / 4);
    }
    *news = now.news;
    news->events = now.middle - now.leaving;
    news->event_count = now.leaving + now.coming;
    news->cell_count = streamer->cell_count;
    news->instance_count = streamer->instance_count;
    news->memory = streamer->tables.size + streamer->workers.memory_size + streamer->pool.live + streamer->pool.spare;

    // News must not be lost to a caller who takes no notice of it after an error. A lasting shortage shows next time.
    return now.is_out_of_memory && news->event_count == 0 ? strew_out_of_memory(error) : status;
}
