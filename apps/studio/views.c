// A streamer for each page. An answer holds a short spell of work, so the page can read one while the next is made, and
// a newer world is taken up at the very next.
#include "cell.h"
#include "routes.h"

enum { MAX_VIEWS = 4, VIEW_BYTES = 512 << 20 };

// What an answer aims for, and the budgets, in candidates, that it may use to get there.
enum { AIM_MILLISECONDS = 20, AIM_INSTANCES = 200000, LEAST_BUDGET = 1 << 16, MOST_BUDGET = 1 << 22 };

typedef struct view {
    char *name;
    uint32_t next_turn;
    gint64 last_used;
    edition *held;
    json_t *distances;
    strew_streamer *streamer;
    double budget;
} view;

struct views {
    project *open;
    pthread_mutex_t lock; // comes before the project's
    view each[MAX_VIEWS];
};

views *strew_views_create(project *open) {
    views *all = g_new(views, 1);
    *all = (views){.open = open, .lock = PTHREAD_MUTEX_INITIALIZER};
    return all;
}

static void clear_view(views *all, view *self) {
    strew_streamer_destroy(self->streamer);
    strew_project_release(all->open, self->held);
    json_decref(self->distances);
    g_free(self->name);
    *self = (view){0};
}

void strew_views_destroy(views *all) {
    for (size_t i = 0; i < MAX_VIEWS; i++) {
        clear_view(all, &all->each[i]);
    }
    g_free(all);
}

// The named view, with no streamer if it has to start afresh.
static view *find_view(views *all, const char *name, uint32_t turn) {
    view *found = NULL, *idlest = all->each;
    for (view *self = all->each; self < all->each + MAX_VIEWS; self++) {
        found = g_strcmp0(self->name, name) == 0 ? self : found;
        idlest = self->last_used < idlest->last_used ? self : idlest;
    }
    if (!found || found->next_turn != turn) {
        found = found ? found : idlest;
        clear_view(all, found);
        *found = (view){.name = g_strdup(name), .budget = 2 * LEAST_BUDGET};
    }
    found->next_turn = turn + 1;
    found->last_used = g_get_monotonic_time();
    return found;
}

// Takes over the hold on `shown`.
static bool follow(views *all, view *self, edition *shown, json_t *distances, answer *reply) {
    strew_status status = STREW_OK;
    strew_error error;
    if (shown != self->held || !json_equal(distances, self->distances)) {
        strew_stream *streams = g_new(strew_stream, shown->info.layer_count);
        for (uint32_t i = 0; i < shown->info.layer_count; i++) {
            streams[i] = strew_stream_default();
            streams[i].distance =
                json_number_value(json_object_get(distances, strew_world_layer(shown->world, i)->name));
        }
        strew_streamer_def def = strew_streamer_def_default();
        def.world = shown->world;
        def.streams = streams;
        def.memory_cap = VIEW_BYTES;
        status = self->streamer ? strew_streamer_revise(self->streamer, &def, &error)
                                : strew_streamer_create(&def, &self->streamer, &error);
        g_free(streams);
    }
    strew_project_release(all->open, status == STREW_OK ? self->held : shown);
    if (status == STREW_OK) {
        self->held = shown;
        json_decref(self->distances);
        self->distances = json_deep_copy(distances);
    }
    return strew_passes(reply, status, &error);
}

typedef struct encoding {
    const strew_world *world;
    const strew_cell_event *cells;
    size_t *offsets;
    uint8_t *slices;
    json_t **results;
} encoding;

static void encode_one(void *context, size_t index) {
    const encoding *job = context;
    job->results[index] = strew_encode_cell(job->world, &job->cells[index], job->slices, job->offsets[index]);
}

// Puts the news in the parcel, and gives its slices.
static GBytes *encode_news(const edition *shown, const strew_streamer_news *news, json_t *parcel) {
    json_t *left = json_array(), *cells = json_array();
    encoding job = {.world = shown->world, .cells = news->events};
    size_t count = news->event_count, size = 0;
    for (; count > 0 && job.cells->kind == STREW_CELL_LEFT; count--, job.cells++) {
        json_array_append_new(left, json_integer(job.cells->slot));
    }
    job.offsets = g_new(size_t, count);
    job.results = g_new0(json_t *, count);
    for (size_t i = 0; i < count; i++) {
        job.offsets[i] = size;
        size += job.cells[i].instances.count * INSTANCE_BYTES;
    }
    job.slices = g_malloc(size);
    strew_tasks_run(&shown->info.tasks, count, encode_one, &job);
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(cells, job.results[i]);
    }
    g_free(job.offsets);
    g_free(job.results);
    json_object_set_new(parcel, "left", left);
    json_object_set_new(parcel, "cells", cells);
    return g_bytes_new_take(job.slices, size);
}

// What a candidate costs, and how many are placed, differ a hundredfold from one recipe to another.
static void tune_budget(view *self, const strew_streamer_news *news, double milliseconds, size_t instance_count) {
    const double excess = MAX(milliseconds / AIM_MILLISECONDS, (double)instance_count / AIM_INSTANCES);
    if (news->has_more || excess > 1) {
        self->budget = CLAMP(self->budget / MAX(excess, 0.5), LEAST_BUDGET, MOST_BUDGET);
    }
}

static bool advance(views *all, view *self, strew_xz viewer, json_t *distances, answer *reply) {
    const bool is_fresh = !self->streamer;
    const gint64 start = g_get_monotonic_time();
    uint32_t version = 0;
    edition *shown = strew_project_hold(all->open, EDITION_SHOWN, &version, reply);
    strew_streamer_news news;
    strew_error error;
    if (!shown || !follow(all, self, shown, distances, reply) ||
        !strew_passes(reply, strew_streamer_update(self->streamer, &viewer, 1, (uint64_t)self->budget, &news, &error),
                      &error)) {
        clear_view(all, self);
        return false;
    }
    const double milliseconds = (double)(g_get_monotonic_time() - start) / 1000;
    json_t *parcel = json_pack("{s:I, s:b, s:b, s:b, s:f}", "version", (json_int_t)version, "isFresh", is_fresh,
                               "hasMore", news.has_more, "isCapped", news.is_capped, "milliseconds", milliseconds);
    GBytes *slices = encode_news(shown, &news, parcel);
    tune_budget(self, &news, milliseconds, g_bytes_get_size(slices) / INSTANCE_BYTES);
    return strew_answer_parcel(reply, parcel, slices);
}

static bool check_distances(values distances) {
    if (!json_is_object(distances.object) || json_object_size(distances.object) > STREW_MAX_LAYERS) {
        return strew_refuse(distances.reply, HTTP_MALFORMED, "distances must give metres for each layer");
    }
    bool is_good = true;
    for (void *at = json_object_iter(distances.object); at && is_good;
         at = json_object_iter_next(distances.object, at)) {
        double distance = 0;
        is_good = strew_read_number(distances, json_object_iter_key(at), 0, STREW_MAX_LENGTH, &distance);
    }
    return is_good;
}

bool strew_post_cells(views *all, values asked) {
    const values distances = {json_object_get(asked.object, "distances"), false, asked.reply};
    const char *name = NULL;
    uint32_t turn = 0;
    double viewer[2] = {0};
    if (!strew_read_view(asked, &name) || !strew_read_whole(asked, "turn", 0, INT32_MAX, &turn) ||
        !strew_read_numbers(asked, "viewer", 2 * STREW_WORLD_LIMIT, viewer, 2) || !check_distances(distances)) {
        return false;
    }
    pthread_mutex_lock(&all->lock);
    const bool is_done =
        advance(all, find_view(all, name, turn), (strew_xz){viewer[0], viewer[1]}, distances.object, asked.reply);
    pthread_mutex_unlock(&all->lock);
    return is_done;
}
