// A feed's life, and putting its updates together.
#include "voxel/feed.h"

#include "base/check.h"
#include "voxel/feed_lighting.h"

enum { SIZES_AT = 4, RUN_COUNTS_AT = SIZES_AT + STREW_VOXEL_BUFFER_COUNT, HEADER_WORDS = 16 };

// The memory of an update larger than this, such as the first, is not kept for a small one.
enum { KEPT_WORDS = 1 << 20 };

strew_status strew_voxel_feed_create(const strew_voxel_scene *scene, strew_voxel_feed **feed, strew_error *error) {
    strew_voxel_feed *made = strew_allocate(&scene->pool.allocator, 1, sizeof *made);
    if (!made) {
        return strew_out_of_memory(error);
    }
    *made = (strew_voxel_feed){.scene = scene, .allocator = scene->pool.allocator};
    *feed = made;
    return STREW_OK;
}

void strew_voxel_feed_destroy(strew_voxel_feed *feed) {
    if (!feed) {
        return;
    }
    const strew_allocator *allocator = &feed->allocator;
    for (size_t buffer = 0; buffer < STREW_VOXEL_BUFFER_COUNT; buffer++) {
        strew_shadow_release(&feed->shadows[buffer], allocator);
    }
    strew_release(allocator, feed->models.items);
    strew_release(allocator, feed->statics.carved.items);
    strew_release(allocator, feed->statics.listed_cells);
    strew_release(allocator, feed->dynamics.carved.items);
    strew_release(allocator, feed->dynamics.listed_cells);
    strew_release(allocator, feed->lighting);
    strew_release(allocator, feed->update);
    strew_release(allocator, feed);
}

// Null for a buffer that has a shadow.
static const strew_slabs *slabs_of(const strew_voxel_feed *feed, size_t buffer) {
    const strew_brick_pool *pool = &feed->scene->pool;
    return buffer == STREW_VOXEL_BUFFER_BRICKS  ? &pool->bricks
           : buffer == STREW_VOXEL_BUFFER_CELLS ? &pool->cells
                                                : NULL;
}

static uint64_t size_of(const strew_voxel_feed *feed, size_t buffer) {
    const strew_slabs *slabs = slabs_of(feed, buffer);
    return slabs ? (uint64_t)slabs->page_count * STREW_PAGE_SLABS * (slabs->size / sizeof(uint32_t))
                 : feed->shadows[buffer].size;
}

static void gather_slabs(const strew_voxel_feed *feed, const strew_slabs *slabs, strew_runs *runs) {
    const size_t words = slabs->size / sizeof(uint32_t);
    const uint64_t seen = feed->seen[slabs->diary - feed->scene->diaries];
    for (uint32_t slab = strew_diary_first(slabs->diary, seen); slab != STREW_NO_CHANGE;
         slab = strew_diary_next(slabs->diary, slab)) {
        if (strew_slab_is_used(slabs, slab)) {
            strew_runs_add(runs, slab * words, strew_slab_at(slabs, slab, slabs->size), words);
        }
    }
}

static void gather(const strew_voxel_feed *feed, strew_runs *runs, uint32_t *run_counts) {
    for (size_t buffer = 0; buffer < STREW_VOXEL_BUFFER_COUNT; buffer++) {
        const uint64_t before = runs->count;
        runs->end = UINT64_MAX;
        if (slabs_of(feed, buffer)) {
            gather_slabs(feed, slabs_of(feed, buffer), runs);
        } else {
            strew_shadow_gather(&feed->shadows[buffer], runs);
        }
        run_counts[buffer] = (uint32_t)(runs->count - before);
    }
}

static strew_status make_room(strew_voxel_feed *feed, uint64_t word_count, strew_error *error) {
    STREW_TRY(strew_check_words(word_count, error));
    if (feed->update_room > KEPT_WORDS && word_count < feed->update_room / 16) {
        strew_release(&feed->allocator, feed->update);
        feed->update = NULL;
        feed->update_room = 0;
    }
    uint32_t *words =
        strew_grow(&feed->allocator, feed->update, 0, &feed->update_room, (size_t)word_count, sizeof *words);
    feed->update = words ? words : feed->update;
    return words ? STREW_OK : strew_out_of_memory(error);
}

static strew_status write_update(strew_voxel_feed *feed, strew_voxel_update *update, strew_error *error) {
    uint32_t header[HEADER_WORDS] = {STREW_VOXEL_LAYOUT, feed->number, (uint32_t)feed->scene->statics.record_count,
                                     (uint32_t)feed->scene->dynamics.record_count};
    for (size_t buffer = 0; buffer < STREW_VOXEL_BUFFER_COUNT; buffer++) {
        STREW_TRY(strew_check_words(size_of(feed, buffer), error));
        header[SIZES_AT + buffer] = (uint32_t)size_of(feed, buffer);
    }
    strew_runs counted = {0};
    gather(feed, &counted, header + RUN_COUNTS_AT);
    const uint64_t words_at = HEADER_WORDS + 2 * counted.count;
    STREW_TRY(make_room(feed, words_at + counted.word_count, error));
    memcpy(feed->update, header, sizeof header);
    strew_runs runs = {.heads = feed->update + HEADER_WORDS, .words = feed->update + words_at};
    gather(feed, &runs, header + RUN_COUNTS_AT);
    *update = (strew_voxel_update){feed->update, (size_t)(words_at + runs.word_count)};
    return STREW_OK;
}

static strew_status lay_out_lighting(strew_voxel_feed *feed, const strew_picture_def *picture, strew_error *error) {
    strew_shadow *shadow = &feed->shadows[STREW_VOXEL_BUFFER_LIGHTING];
    size_t count = 0;
    STREW_TRY(strew_lighting_encode(picture, feed->scene->world.size, &feed->allocator, &feed->lighting,
                                    &feed->lighting_room, &count, error));
    STREW_TRY(strew_shadow_reach(shadow, &feed->allocator, count, error));
    strew_shadow_write(shadow, 0, feed->lighting, count);
    return STREW_OK;
}

strew_status strew_voxel_feed_next(strew_voxel_feed *feed, const strew_picture_def *picture, strew_voxel_update *update,
                                   strew_error *error) {
    if (picture) {
        STREW_TRY(lay_out_lighting(feed, picture, error));
    } else if (feed->shadows[STREW_VOXEL_BUFFER_LIGHTING].size == 0) {
        const strew_picture_def first = strew_picture_def_default();
        STREW_TRY(lay_out_lighting(feed, &first, error));
    }
    STREW_TRY(strew_feed_lay_out(feed, error));
    STREW_TRY(write_update(feed, update, error));
    // Only now is anything forgotten.
    for (size_t buffer = 0; buffer < STREW_VOXEL_BUFFER_COUNT; buffer++) {
        strew_shadow_mark_sent(&feed->shadows[buffer]);
    }
    for (size_t kind = 0; kind < STREW_DIARY_COUNT; kind++) {
        feed->seen[kind] = feed->scene->diaries[kind].now;
    }
    feed->number++;
    return STREW_OK;
}
