// Writing what has changed in a scene into a feed's shadows, as docs/voxel-layout.md lays it out.
#include "base/check.h"
#include "voxel/feed.h"

enum { STATIC_SET_AT = 1, DYNAMIC_SET_AT = 4, WORLD_AT = 7 };
enum { WORLD_WORDS = 7, VOLUME_WORDS = 21, LIST_WORDS = 3, LISTING_WORDS = 3, RECORD_WORDS = 20, MATERIAL_WORDS = 2 };

_Static_assert(sizeof(strew_listing) == LISTING_WORDS * sizeof(uint32_t), "listings are sent as they are");
_Static_assert(sizeof(strew_voxel_material) == MATERIAL_WORDS * sizeof(uint32_t), "materials are sent as they are");

static strew_shadow *index_of(strew_voxel_feed *feed) {
    return &feed->shadows[STREW_VOXEL_BUFFER_INDEX];
}

static strew_status fit(strew_voxel_feed *feed, strew_plot *plot, uint64_t size, strew_error *error) {
    return strew_plot_fit(plot, size, index_of(feed), &feed->free_plots, &feed->allocator, error);
}

static void give_back(strew_voxel_feed *feed, strew_plot *plot) {
    strew_plot_give_back(plot, index_of(feed), &feed->free_plots);
}

// Those past `count` are given back.
static strew_status count_plots(strew_voxel_feed *feed, strew_plots *plots, size_t count, strew_error *error) {
    while (plots->count > count) {
        give_back(feed, &plots->items[--plots->count]);
    }
    strew_plot *items = strew_extend(&feed->allocator, plots->items, &plots->count, &plots->room, count, sizeof *items);
    plots->items = items ? items : plots->items;
    return items ? STREW_OK : strew_out_of_memory(error);
}

static uint32_t first_change(const strew_voxel_feed *feed, strew_diary_kind kind) {
    return strew_diary_first(&feed->scene->diaries[kind], feed->seen[kind]);
}

static uint32_t next_change(const strew_voxel_feed *feed, strew_diary_kind kind, uint32_t thing) {
    return strew_diary_next(&feed->scene->diaries[kind], thing);
}

// Where a group that a diary counts as one thing ends, among `count` cells or records.
static size_t end_of_group(size_t group, size_t count) {
    return (group + 1) * STREW_DIARY_GROUP < count ? (group + 1) * STREW_DIARY_GROUP : count;
}

// The words that every volume starts with.
static void write_sizes(strew_voxel_feed *feed, uint32_t address, const strew_volume *volume, uint32_t fillings) {
    strew_shadow_write(index_of(feed), address, &volume->size, 3);
    strew_shadow_write(index_of(feed), (size_t)address + 3, &volume->cell_counts, 3);
    strew_shadow_write(index_of(feed), (size_t)address + 6, &fillings, 1);
}

static strew_status lay_out_world(strew_voxel_feed *feed, strew_error *error) {
    const strew_volume *world = &feed->scene->world;
    const uint32_t fillings = WORLD_AT + WORLD_WORDS;
    if (index_of(feed)->size == 0) {
        STREW_TRY(strew_shadow_reach(index_of(feed), &feed->allocator, fillings + strew_cell_count(world), error));
        strew_shadow_write(index_of(feed), 0, &(uint32_t){WORLD_AT}, 1);
        write_sizes(feed, WORLD_AT, world, fillings);
    }
    for (uint32_t group = first_change(feed, STREW_DIARY_WORLD); group != STREW_NO_CHANGE;
         group = next_change(feed, STREW_DIARY_WORLD, group)) {
        const size_t first = (size_t)group * STREW_DIARY_GROUP;
        strew_shadow_write(index_of(feed), fillings + first, world->cells + first,
                           end_of_group(group, strew_cell_count(world)) - first);
    }
    return STREW_OK;
}

// A model's plot has its volume, its fillings and then its halo's mask, which its carved copies share.
static uint32_t halo_address(const strew_voxel_feed *feed, const strew_coded_model *model) {
    return feed->models.items[model->slot].address + VOLUME_WORDS + (uint32_t)strew_cell_count(&model->volume);
}

static void write_volume(strew_voxel_feed *feed, uint32_t address, const strew_volume *volume,
                         const strew_coded_model *model) {
    uint32_t words[VOLUME_WORDS];
    memcpy(words + 7, &model->bounds, sizeof model->bounds);
    memcpy(words + 13, model->halo.first, sizeof model->halo.first);
    memcpy(words + 16, model->halo.counts, sizeof model->halo.counts);
    words[19] = (uint32_t)model->halo.bits;
    words[20] = halo_address(feed, model);
    write_sizes(feed, address, volume, address + VOLUME_WORDS);
    strew_shadow_write(index_of(feed), (size_t)address + WORLD_WORDS, words + WORLD_WORDS, VOLUME_WORDS - WORLD_WORDS);
    strew_shadow_write(index_of(feed), (size_t)address + VOLUME_WORDS, volume->cells, strew_cell_count(volume));
}

static strew_status lay_out_models(strew_voxel_feed *feed, strew_error *error) {
    STREW_TRY(count_plots(feed, &feed->models, feed->scene->model_count, error));
    for (uint32_t slot = first_change(feed, STREW_DIARY_MODELS); slot != STREW_NO_CHANGE;
         slot = next_change(feed, STREW_DIARY_MODELS, slot)) {
        const strew_coded_model *model = feed->scene->models[slot].model;
        strew_plot *plot = &feed->models.items[slot];
        if (!model) {
            give_back(feed, plot);
            continue;
        }
        const size_t halo_words = strew_halo_bytes(&model->halo) / sizeof *model->halo.words;
        STREW_TRY(fit(feed, plot, VOLUME_WORDS + strew_cell_count(&model->volume) + halo_words, error));
        write_volume(feed, plot->address, &model->volume, model);
        strew_shadow_write(index_of(feed), halo_address(feed, model), model->halo.words, halo_words);
    }
    return STREW_OK;
}

static strew_status lay_out_record(strew_voxel_feed *feed, strew_fed_set *fed, const strew_record *record, size_t place,
                                   strew_error *error) {
    strew_plot *carved = &fed->carved.items[place];
    uint32_t words[RECORD_WORDS] = {0};
    if (strew_record_is_carved(record)) {
        STREW_TRY(fit(feed, carved, VOLUME_WORDS + strew_cell_count(record->volume), error));
        write_volume(feed, carved->address, record->volume, record->model);
        words[15] = carved->address;
    } else {
        give_back(feed, carved);
        words[15] = record->volume ? feed->models.items[record->model->slot].address : 0;
    }
    memcpy(words, record->turn, sizeof record->turn);
    memcpy(words + 12, record->scale, sizeof record->scale);
    words[16] = record->origin[0] | (uint32_t)record->origin[1] << 16;
    words[17] = record->origin[2] | (uint32_t)record->radius << 16;
    words[18] = record->base;
    strew_shadow_write(&feed->shadows[STREW_VOXEL_BUFFER_RECORDS], (fed->first_record + place) * RECORD_WORDS, words,
                       RECORD_WORDS);
    return STREW_OK;
}

static strew_status lay_out_records(strew_voxel_feed *feed, strew_fed_set *fed, const strew_record_set *set,
                                    size_t first, size_t end, strew_error *error) {
    for (size_t place = first; place < end; place++) {
        STREW_TRY(lay_out_record(feed, fed, &set->records[place], place, error));
    }
    return STREW_OK;
}

static uint64_t list_size(uint32_t listing_count) {
    return LIST_WORDS + (uint64_t)listing_count * LISTING_WORDS;
}

// The shadow itself knows where a cell's list is, and how long.
static strew_plot plot_of_list(strew_voxel_feed *feed, const strew_fed_set *fed, uint32_t cell) {
    const uint32_t *words = index_of(feed)->words;
    const uint32_t address = words[fed->table.address + cell];
    return (strew_plot){address, address ? (uint32_t)list_size(words[address + 2]) : 0};
}

static void drop_old_lists(strew_voxel_feed *feed, strew_fed_set *fed, const strew_record_set *set) {
    for (size_t place = 0; place < fed->listed_count; place++) {
        const uint32_t cell = fed->listed_cells[place];
        if (set->record_count == 0 || !set->cells[cell]) {
            strew_plot plot = plot_of_list(feed, fed, cell);
            give_back(feed, &plot);
            strew_shadow_write(index_of(feed), (size_t)fed->table.address + cell, &plot.address, 1);
        }
    }
}

// A list stays where it is for as long as it suits its plot, so that only what differs in it is sent.
static strew_status lay_out_table(strew_voxel_feed *feed, strew_fed_set *fed, const strew_record_set *set,
                                  strew_error *error) {
    drop_old_lists(feed, fed, set);
    if (set->record_count == 0) {
        fed->listed_count = 0;
        return STREW_OK;
    }
    if (!fed->table.address) {
        // It is never given back, and must start as zeros, so it is not one that has been used before.
        const strew_plot table = {(uint32_t)index_of(feed)->size, (uint32_t)strew_cell_count(&feed->scene->world)};
        STREW_TRY(strew_shadow_reach(index_of(feed), &feed->allocator, (uint64_t)table.address + table.size, error));
        fed->table = table;
    }
    const size_t count = set->list_count - 1;
    uint32_t *cells =
        strew_grow(&feed->allocator, fed->listed_cells, 0, &fed->listed_room, count, sizeof *fed->listed_cells);
    if (!cells) {
        return strew_out_of_memory(error);
    }
    fed->listed_cells = memcpy(cells, set->listed_cells + 1, count * sizeof *cells);
    fed->listed_count = count;
    for (size_t place = 0; place < count; place++) {
        const strew_cell_list *list = &set->lists[place + 1];
        strew_plot plot = plot_of_list(feed, fed, cells[place]);
        STREW_TRY(fit(feed, &plot, list_size(list->count), error));
        const uint32_t words[LIST_WORDS] = {(uint32_t)list->sub_cells, (uint32_t)(list->sub_cells >> 32), list->count};
        strew_shadow_write(index_of(feed), (size_t)fed->table.address + cells[place], &plot.address, 1);
        strew_shadow_write(index_of(feed), plot.address, words, LIST_WORDS);
        strew_shadow_write(index_of(feed), (size_t)plot.address + LIST_WORDS, set->listings + list->first,
                           (size_t)list->count * LISTING_WORDS);
    }
    return STREW_OK;
}

static strew_status lay_out_set(strew_voxel_feed *feed, strew_voxel_owner owner, strew_error *error) {
    const bool is_static = owner == STREW_VOXEL_STATIC;
    const strew_record_set *set = is_static ? &feed->scene->statics : &feed->scene->dynamics;
    strew_fed_set *fed = is_static ? &feed->statics : &feed->dynamics;
    const uint64_t swaps = is_static ? feed->scene->static_swaps : feed->scene->dynamic_swaps;
    if (fed->swaps == swaps) {
        const strew_diary_kind edits = is_static ? STREW_DIARY_STATICS : STREW_DIARY_DYNAMICS;
        for (uint32_t group = first_change(feed, edits); group != STREW_NO_CHANGE;
             group = next_change(feed, edits, group)) {
            STREW_TRY(lay_out_records(feed, fed, set, (size_t)group * STREW_DIARY_GROUP,
                                      end_of_group(group, set->record_count), error));
        }
        return STREW_OK;
    }
    STREW_TRY(strew_shadow_reach(&feed->shadows[STREW_VOXEL_BUFFER_RECORDS], &feed->allocator,
                                 ((uint64_t)fed->first_record + set->record_count) * RECORD_WORDS, error));
    STREW_TRY(count_plots(feed, &fed->carved, set->record_count, error));
    STREW_TRY(lay_out_records(feed, fed, set, 0, set->record_count, error));
    STREW_TRY(lay_out_table(feed, fed, set, error));
    const uint32_t words[] = {(uint32_t)set->record_count, (uint32_t)fed->first_record,
                              set->record_count ? fed->table.address : 0};
    strew_shadow_write(index_of(feed), is_static ? STATIC_SET_AT : DYNAMIC_SET_AT, words, STREW_COUNT_OF(words));
    fed->swaps = swaps;
    return STREW_OK;
}

static strew_status lay_out_materials(strew_voxel_feed *feed, strew_error *error) {
    const size_t words = (size_t)STREW_VOXEL_VALUES * MATERIAL_WORDS;
    strew_shadow *shadow = &feed->shadows[STREW_VOXEL_BUFFER_MATERIALS];
    STREW_TRY(strew_shadow_reach(shadow, &feed->allocator, feed->scene->palette_count * words, error));
    for (uint32_t palette = first_change(feed, STREW_DIARY_PALETTES); palette != STREW_NO_CHANGE;
         palette = next_change(feed, STREW_DIARY_PALETTES, palette)) {
        strew_shadow_write(shadow, palette * words, feed->scene->materials + (size_t)palette * STREW_VOXEL_VALUES,
                           words);
    }
    return STREW_OK;
}

strew_status strew_feed_lay_out(strew_voxel_feed *feed, strew_error *error) {
    // The movers' records come after the most that the scenery has ever had, so it is they that give way.
    if (feed->dynamics.first_record < feed->scene->statics.record_count) {
        feed->dynamics.first_record = feed->scene->statics.record_count;
        feed->dynamics.swaps = UINT64_MAX;
    }
    STREW_TRY(lay_out_world(feed, error));
    STREW_TRY(lay_out_models(feed, error));
    STREW_TRY(lay_out_set(feed, STREW_VOXEL_STATIC, error));
    STREW_TRY(lay_out_set(feed, STREW_VOXEL_DYNAMIC, error));
    return lay_out_materials(feed, error);
}
