#include "exhibit.h"

#include <strew/voxel/feed.h>

#include <math.h>

// Crowds walk for so long, and then start again. A diorama has to take in all who would walk into it by then.
#define WALK_SECONDS 60.0

// As the page's lens.
#define FOV_DEGREES 45.0F

enum { MAX_PICTURE_SIDE = 4096, MAX_SAMPLES = 16, MAX_RAYS = 1 << 22, ROWS_FOR_A_THREAD = 8 };

struct exhibit {
    project *open;
    edition *held;
    strew_view view;      // the recipe's
    pthread_mutex_t lock; // over what follows
    strew_diorama *diorama;
    double seconds; // that it is posed at
    strew_voxel_feed *feed;
    uint32_t next_turn;
};

static void clear(void *memory) {
    exhibit *self = memory;
    strew_voxel_feed_destroy(self->feed);
    strew_diorama_destroy(self->diorama);
    strew_project_release(self->open, self->held);
}

exhibit *strew_exhibit_hold(exhibit *self) {
    return g_atomic_rc_box_acquire(self);
}

void strew_exhibit_release(exhibit *self) {
    if (self) {
        g_atomic_rc_box_release_full(self, clear);
    }
}

static const strew_voxel_scene *scene_of(const exhibit *self) {
    return strew_diorama_describe(self->diorama).scene;
}

static bool pose(exhibit *self, double seconds, answer *reply) {
    strew_error error;
    const bool is_posed =
        seconds == self->seconds || strew_passes(reply, strew_diorama_pose(self->diorama, seconds, &error), &error);
    self->seconds = is_posed ? seconds : (double)NAN;
    return is_posed;
}

// A name that the world lacks may be that of a layer which has just been deleted.
static bool *shown_layers(const edition *shown, const json_t *hidden) {
    bool *layers = g_new(bool, shown->info.layer_count);
    for (uint32_t layer = 0; layer < shown->info.layer_count; layer++) {
        const char *name = strew_world_layer(shown->world, layer)->name;
        layers[layer] = true;
        for (size_t i = 0; i < json_array_size(hidden); i++) {
            layers[layer] &= g_strcmp0(json_string_value(json_array_get(hidden, i)), name) != 0;
        }
    }
    return layers;
}

static bool has_region(const strew_diorama_def *def) {
    const strew_region own = def->region, all = strew_region_default();
    return own.min_x != all.min_x || own.min_z != all.min_z || own.max_x != all.max_x || own.max_z != all.max_z;
}

// The recipe's own, unless its camera is for another part of the world. One that leaves the side to chance gets the
// page's, so that the sun, which stands beside it, stays put from one diorama to the next.
static strew_view opening_view(const strew_render_def *render, strew_region part, double bearing) {
    const strew_xz at = render->diorama.focus;
    const bool is_here = has_region(&render->diorama) ||
                         (at.x >= part.min_x && at.x <= part.max_x && at.z >= part.min_z && at.z <= part.max_z);
    strew_view view = render->view;
    view.has_position &= is_here;
    view.has_target &= is_here;
    view.fov_degrees = FOV_DEGREES;
    view.width = view.height;
    view.azimuth_degrees = isnan(view.azimuth_degrees) ? (float)bearing : view.azimuth_degrees;
    return view;
}

static json_t *world_point(const strew_diorama_info *info, strew_vec3 voxel) {
    return json_pack("[f,f,f]", info->origin.x + (double)voxel.x / info->resolution,
                     info->origin.y + (double)voxel.y / info->resolution,
                     info->origin.z + (double)voxel.z / info->resolution);
}

static bool describe(exhibit *self, const exhibit_def *def, const strew_render_def *render, double end, answer *reply) {
    if (!pose(self, end, reply)) {
        return false;
    }
    const size_t late_movers = strew_voxel_scene_describe(scene_of(self)).dynamic_count;
    const strew_diorama_info info = strew_diorama_describe(self->diorama);
    const strew_view view = opening_view(render, info.region, def->bearing);
    strew_picture_def picture;
    strew_error error;
    if (!pose(self, render->start_seconds, reply) ||
        !strew_passes(reply, strew_diorama_view(self->diorama, &view, &picture, &error), &error)) {
        return false;
    }
    const strew_voxel_scene_info scene = strew_voxel_scene_describe(info.scene);
    json_t *made = json_pack(
        "{s:I, s:[f,f,f,f], s:b, s:o, s:f, s:[i,i,i], s:I, s:b, s:b, s:[f,f], s:[f,f], s:{s:o, s:o}}", "number",
        (json_int_t)def->number, "region", info.region.min_x, info.region.min_z, info.region.max_x, info.region.max_z,
        "isFixed", has_region(&render->diorama), "origin", world_point(&info, (strew_vec3){0}), "resolution",
        info.resolution, "size", scene.size.x, scene.size.y, scene.size.z, "instances",
        (json_int_t)scene.static_count + (json_int_t)scene.dynamic_count, "omitsSmall",
        info.too_small || info.too_small_layers, "hasCrowd", scene.dynamic_count || late_movers, "seconds",
        render->start_seconds, end, "sun", (double)picture.sun.azimuth_degrees, (double)picture.sun.elevation_degrees,
        "camera", "position", world_point(&info, picture.camera.position), "target",
        world_point(&info, picture.camera.target));
    json_object_set_new(made, "fog", isinf(view.fog) ? json_null() : json_real((double)view.fog));
    return strew_answer_json(reply, made);
}

exhibit *strew_exhibit_create(project *open, const exhibit_def *def, answer *reply) {
    edition *shown = strew_project_hold(open, EDITION_SHOWN, NULL, reply);
    if (!shown) {
        return NULL;
    }
    const strew_render_def render = strew_recipe_render_def(shown->recipe);
    exhibit *self = g_atomic_rc_box_new(exhibit);
    *self = (exhibit){.open = open, .held = shown, .view = render.view, .lock = PTHREAD_MUTEX_INITIALIZER};

    g_autofree bool *layers = shown_layers(shown, def->hidden);
    strew_diorama_def part = render.diorama;
    part.layers = layers;
    part.has_focus = true;
    part.focus = def->focus;
    part.seconds = MIN(render.start_seconds + WALK_SECONDS, STREW_MAX_SECONDS);
    part.progress = def->progress;
    strew_error error;
    if (!strew_passes(reply, strew_diorama_create_textured(&part, &self->diorama, &error), &error) ||
        !describe(self, def, &render, part.seconds, reply)) {
        g_clear_pointer(&self, strew_exhibit_release);
    }
    return self;
}

static bool read_moment(values asked, double *seconds, strew_view *view) {
    double sun[2] = {0};
    const bool is_good = strew_read_number(asked, "seconds", 0, STREW_MAX_SECONDS, seconds) &&
                         strew_read_numbers(asked, "sun", STREW_MAX_DEGREES, sun, 2);
    view->sun.azimuth_degrees = (float)sun[0];
    view->sun.elevation_degrees = (float)sun[1];
    return is_good;
}

// Under the lock.
static bool set_scene(exhibit *self, double seconds, const strew_view *view, strew_picture_def *picture,
                      answer *reply) {
    strew_error error;
    return pose(self, seconds, reply) &&
           strew_passes(reply, strew_diorama_view(self->diorama, view, picture, &error), &error);
}

static bool send_update(exhibit *self, uint32_t turn, const strew_picture_def *picture, answer *reply) {
    if (turn != self->next_turn) {
        g_clear_pointer(&self->feed, strew_voxel_feed_destroy);
    }
    strew_voxel_update update;
    strew_error error;
    if ((!self->feed && !strew_passes(reply, strew_voxel_feed_create(scene_of(self), &self->feed, &error), &error)) ||
        !strew_passes(reply, strew_voxel_feed_next(self->feed, picture, &update, &error), &error)) {
        return false;
    }
    self->next_turn = turn + 1;
    const size_t size = update.word_count * sizeof *update.words;
    return strew_answer_parcel(reply, json_pack("{s:o}", "update", strew_json_slice(0, size)),
                               g_bytes_new(update.words, size));
}

bool strew_exhibit_update(exhibit *self, values asked) {
    // A feed takes no camera, and the recipe's might be too far from this part.
    strew_view view = self->view;
    view.has_position = view.has_target = false;
    double seconds = 0;
    uint32_t turn = 0;
    if (!read_moment(asked, &seconds, &view) || !strew_read_whole(asked, "turn", 0, INT32_MAX, &turn)) {
        return false;
    }
    strew_picture_def picture;
    pthread_mutex_lock(&self->lock);
    const bool is_done =
        set_scene(self, seconds, &view, &picture, asked.reply) && send_update(self, turn, &picture, asked.reply);
    pthread_mutex_unlock(&self->lock);
    return is_done;
}

static bool read_point(values asked, const char *key, strew_xyz *point) {
    double numbers[3] = {0};
    const bool is_good = strew_read_numbers(asked, key, STREW_WORLD_LIMIT, numbers, 3);
    *point = (strew_xyz){numbers[0], numbers[1], numbers[2]};
    return is_good;
}

static bool read_shot(values asked, strew_view *view, uint32_t *first_row, uint32_t *row_count) {
    view->has_position = view->has_target = true;
    view->fov_degrees = FOV_DEGREES;
    return read_point(asked, "position", &view->position) && read_point(asked, "target", &view->target) &&
           strew_read_flag(asked, "heatMap", &view->heat_map) &&
           strew_read_whole(asked, "width", 1, MAX_PICTURE_SIDE, &view->width) &&
           strew_read_whole(asked, "height", 1, MAX_PICTURE_SIDE, &view->height) &&
           strew_read_whole(asked, "samples", 1, MAX_SAMPLES, &view->samples) &&
           strew_read_whole(asked, "firstRow", 0, view->height - 1, first_row) &&
           strew_read_whole(asked, "rowCount", 1, view->height - *first_row, row_count) &&
           (view->width * *row_count * view->samples <= MAX_RAYS ||
            strew_refuse(asked.reply, HTTP_REFUSED, "ask for fewer rows: a picture has at most %d rays", MAX_RAYS));
}

// A few rows at a time, so that the studio can stop in between.
static bool send_rows(const exhibit *self, strew_picture_def picture, uint32_t first_row, uint32_t row_count,
                      answer *reply) {
    const size_t row_bytes = (size_t)3 * picture.width;
    const uint32_t end = first_row + row_count, band = ROWS_FOR_A_THREAD * MAX(picture.tasks.thread_count, 1);
    uint8_t *pixels = g_malloc(row_bytes * picture.height);
    g_autoptr(GBytes) whole = g_bytes_new_take(pixels, row_bytes * picture.height);
    for (picture.first_row = first_row; picture.first_row < end; picture.first_row += band) {
        picture.row_count = MIN(band, end - picture.first_row);
        strew_error error;
        const strew_status status = strew_project_is_closing(self->open)
                                        ? strew_fail(&error, STREW_CANCELLED, "cancelled")
                                        : strew_voxel_scene_draw(scene_of(self), &picture, pixels, NULL, &error);
        if (!strew_passes(reply, status, &error)) {
            return false;
        }
    }
    const size_t size = row_bytes * row_count;
    return strew_answer_parcel(reply, json_pack("{s:o}", "pixels", strew_json_slice(0, size)),
                               g_bytes_new_from_bytes(whole, row_bytes * first_row, size));
}

bool strew_exhibit_picture(exhibit *self, values asked) {
    strew_view view = self->view;
    double seconds = 0;
    uint32_t first_row = 0, row_count = 0;
    if (!read_moment(asked, &seconds, &view) || !read_shot(asked, &view, &first_row, &row_count)) {
        return false;
    }
    strew_picture_def picture;
    pthread_mutex_lock(&self->lock);
    const bool is_done = set_scene(self, seconds, &view, &picture, asked.reply) &&
                         send_rows(self, picture, first_row, row_count, asked.reply);
    pthread_mutex_unlock(&self->lock);
    return is_done;
}
