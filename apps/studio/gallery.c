// A room for each page that is in the voxel view. Its exhibit answers until the next is whole, and a build gives way to
// any that is asked for after it.
#include "exhibit.h"
#include "routes.h"

enum { MAX_ROOMS = 4 };

typedef struct room {
    pthread_mutex_t building; // held for one build at a time, which bounds the memory. It comes first
    _Atomic uint32_t wanted;  // the number of the exhibit that was last asked for, or 0

    char *name;
    gint64 last_used;
    exhibit *shown;
    uint32_t shown_number;
} room;

struct gallery {
    project *open;
    pthread_mutex_t lock; // only ever held for a moment
    uint32_t last_number;
    room rooms[MAX_ROOMS];
};

gallery *strew_gallery_create(project *open) {
    gallery *self = g_new(gallery, 1);
    *self = (gallery){.open = open, .lock = PTHREAD_MUTEX_INITIALIZER};
    for (size_t i = 0; i < MAX_ROOMS; i++) {
        pthread_mutex_init(&self->rooms[i].building, NULL);
    }
    return self;
}

// Gives its exhibit, which is slow to destroy and so is released once the lock is.
static exhibit *vacate(room *place) {
    g_clear_pointer(&place->name, g_free);
    place->wanted = place->shown_number = 0;
    place->last_used = 0;
    return g_steal_pointer(&place->shown);
}

void strew_gallery_destroy(gallery *self) {
    for (size_t i = 0; i < MAX_ROOMS; i++) {
        strew_exhibit_release(vacate(&self->rooms[i]));
    }
    g_free(self);
}

// Null if the page has none.
static room *room_of(gallery *self, const char *name) {
    for (room *place = self->rooms; place < self->rooms + MAX_ROOMS; place++) {
        if (g_strcmp0(place->name, name) == 0) {
            return place;
        }
    }
    return NULL;
}

static room *idlest_room(gallery *self) {
    room *idlest = self->rooms;
    for (room *place = self->rooms; place < self->rooms + MAX_ROOMS; place++) {
        idlest = place->last_used < idlest->last_used ? place : idlest;
    }
    return idlest;
}

typedef struct booking {
    project *open;
    room *place;
    uint32_t number;
} booking;

static booking book(gallery *self, const char *name) {
    exhibit *evicted = NULL;
    pthread_mutex_lock(&self->lock);
    room *place = room_of(self, name);
    if (!place) {
        place = idlest_room(self);
        evicted = vacate(place);
        place->name = g_strdup(name);
    }
    const booking made = {self->open, place, ++self->last_number};
    place->wanted = made.number;
    place->last_used = g_get_monotonic_time();
    pthread_mutex_unlock(&self->lock);
    strew_exhibit_release(evicted);
    return made;
}

static bool still_stands(void *user, double done) {
    (void)done;
    const booking *mine = user;
    return mine->place->wanted == mine->number && !strew_project_is_closing(mine->open);
}

// Takes over the exhibit, which is null if it could not be built.
static bool install(gallery *self, const booking *mine, exhibit *made, answer *reply) {
    room *place = mine->place;
    exhibit *spare = made;
    pthread_mutex_lock(&self->lock);
    const bool is_wanted = place->wanted == mine->number;
    if (is_wanted && made) {
        spare = place->shown;
        place->shown = made;
        place->shown_number = mine->number;
    }
    pthread_mutex_unlock(&self->lock);
    strew_exhibit_release(spare);
    return is_wanted ? made != NULL : strew_refuse(reply, HTTP_CONFLICT, "it gave way to another diorama");
}

static bool check_hidden(const json_t *hidden, answer *reply) {
    bool is_good = json_is_array(hidden) && json_array_size(hidden) <= STREW_MAX_LAYERS;
    for (size_t i = 0; is_good && i < json_array_size(hidden); i++) {
        is_good = json_is_string(json_array_get(hidden, i));
    }
    return is_good || strew_refuse(reply, HTTP_MALFORMED, "hidden must be a list of layers' names");
}

bool strew_post_diorama(gallery *self, values asked) {
    exhibit_def def = {.hidden = json_object_get(asked.object, "hidden")};
    const char *name = NULL;
    double focus[2] = {0};
    if (!strew_read_view(asked, &name) || !strew_read_numbers(asked, "focus", STREW_WORLD_LIMIT, focus, 2) ||
        !strew_read_number(asked, "bearing", -360, 360, &def.bearing) || !check_hidden(def.hidden, asked.reply)) {
        return false;
    }
    booking mine = book(self, name);
    def.number = mine.number;
    def.focus = (strew_xz){focus[0], focus[1]};
    def.progress = (strew_progress){still_stands, &mine};
    pthread_mutex_lock(&mine.place->building);
    const bool is_done = install(self, &mine, strew_exhibit_create(self->open, &def, asked.reply), asked.reply);
    pthread_mutex_unlock(&mine.place->building);
    return is_done;
}

bool strew_post_leave(gallery *self, values asked) {
    const char *name = NULL;
    if (!strew_read_view(asked, &name)) {
        return false;
    }
    pthread_mutex_lock(&self->lock);
    room *place = room_of(self, name);
    exhibit *left = place ? vacate(place) : NULL;
    pthread_mutex_unlock(&self->lock);
    strew_exhibit_release(left);
    return strew_answer_json(asked.reply, json_object());
}

static bool visit(gallery *self, values asked, bool (*look)(exhibit *shown, values asked)) {
    uint32_t number = 0;
    if (!strew_read_whole(asked, "diorama", 1, UINT32_MAX, &number)) {
        return false;
    }
    exhibit *shown = NULL;
    pthread_mutex_lock(&self->lock);
    for (room *place = self->rooms; place < self->rooms + MAX_ROOMS; place++) {
        if (place->shown_number == number) {
            shown = strew_exhibit_hold(place->shown);
            place->last_used = g_get_monotonic_time();
        }
    }
    pthread_mutex_unlock(&self->lock);
    const bool is_done = shown ? look(shown, asked) : strew_refuse(asked.reply, HTTP_NOT_FOUND, "that diorama is gone");
    strew_exhibit_release(shown);
    return is_done;
}

bool strew_post_update(gallery *self, values asked) {
    return visit(self, asked, strew_exhibit_update);
}

bool strew_post_picture(gallery *self, values asked) {
    return visit(self, asked, strew_exhibit_picture);
}
