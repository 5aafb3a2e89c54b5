// Why things are as they are: overlays of weight and of rejections, and what is at a point.
#include "routes.h"

#include <inttypes.h>
#include <math.h>

enum { MAX_WEIGHTS_SIDE = 512, BATCH = 4096 };

// Candidates that one question may cover, and how many of them an overlay looks at.
enum { MAX_CANDIDATES = 20000000, SHOWN_CANDIDATES = 150000 };

#define MAX_PICKING_RADIUS 1000.0

bool strew_get_weights(const edition *shown, values asked) {
    uint32_t layer = 0, side = 0;
    strew_region region;
    if (!strew_read_layer(asked, shown->world, &layer) || !strew_read_region(asked, &region) ||
        !strew_read_whole(asked, "size", 1, MAX_WEIGHTS_SIDE, &side)) {
        return false;
    }
    const size_t count = (size_t)side * side;
    float *weights = g_new(float, count);
    strew_error error;
    const bool is_done =
        strew_passes(asked.reply, strew_world_weigh(shown->world, layer, region, side, side, weights, &error), &error);
    if (is_done) {
        uint8_t *bytes = g_malloc(count);
        for (size_t i = 0; i < count; i++) {
            bytes[i] = (uint8_t)lrintf(CLAMP(weights[i], 0, 1) * UINT8_MAX);
        }
        strew_answer_parcel(asked.reply, json_pack("{s:o}", "weights", strew_json_slice(0, count)),
                            g_bytes_new_take(bytes, count));
    }
    g_free(weights);
    return is_done;
}

typedef struct columns {
    strew_vec3 positions[BATCH], scales[BATCH];
    strew_quat rotations[BATCH];
    uint32_t models[BATCH];
    uint64_t ids[BATCH];
    float ranks[BATCH];
    uint8_t reasons[BATCH];
} columns;

typedef void batch_visitor(void *context, const strew_instances *batch);

// Thins the request to about `most` candidates.
static bool scatter(const strew_world *world, strew_request request, double most, batch_visitor *visit, void *context,
                    answer *reply) {
    strew_error error;
    uint64_t bound = 0;
    const strew_status status = strew_request_bound(world, &request, &bound, &error);
    if (status == STREW_TOO_LARGE || bound > MAX_CANDIDATES) {
        return strew_refuse(reply, HTTP_REFUSED, "the layer has too many candidates there: look at a smaller part");
    }
    request.thin = (float)MIN(most / (double)(bound + 1), 1);
    strew_cursor *cursor = NULL;
    const bool is_started = strew_passes(reply, status, &error) &&
                            strew_passes(reply, strew_cursor_create(world, &cursor, &error), &error) &&
                            strew_passes(reply, strew_cursor_start(cursor, &request, &error), &error);
    columns *room = g_new(columns, 1);
    strew_instances batch = {.capacity = BATCH,
                             .positions = room->positions,
                             .rotations = room->rotations,
                             .scales = room->scales,
                             .models = room->models,
                             .ids = room->ids,
                             .ranks = room->ranks,
                             .reasons = room->reasons};
    while (is_started && strew_cursor_next(cursor, &batch)) {
        visit(context, &batch);
    }
    g_free(room);
    strew_cursor_destroy(cursor);
    return is_started;
}

typedef struct rejections {
    strew_xz origin;
    GByteArray *positions, *reasons;
    json_int_t counts[STREW_REASON_COUNT];
} rejections;

static void gather_rejections(void *context, const strew_instances *batch) {
    rejections *self = context;
    for (size_t i = 0; i < batch->count; i++) {
        const strew_vec3 at = batch->positions[i];
        const strew_vec3 position = {(float)(batch->origin.x - self->origin.x + (double)at.x), at.y,
                                     (float)(batch->origin.z - self->origin.z + (double)at.z)};
        g_byte_array_append(self->positions, (const guint8 *)&position, sizeof position);
        self->counts[batch->reasons[i]]++;
    }
    g_byte_array_append(self->reasons, batch->reasons, (guint)batch->count);
}

bool strew_get_rejected(const edition *shown, values asked) {
    strew_request request = strew_request_default();
    request.rejected = true;
    if (!strew_read_layer(asked, shown->world, &request.layer) || !strew_read_region(asked, &request.region)) {
        return false;
    }
    g_autoptr(GByteArray) positions = g_byte_array_new(), reasons = g_byte_array_new();
    const strew_region part = strew_region_intersect(request.region, shown->info.region);
    rejections found = {.origin = {part.min_x, part.min_z}, .positions = positions, .reasons = reasons};
    if (!scatter(shown->world, request, SHOWN_CANDIDATES, gather_rejections, &found, asked.reply)) {
        return false;
    }
    json_t *names = json_array(), *counts = json_object();
    for (strew_reason reason = 0; reason < STREW_REASON_COUNT; reason++) {
        json_array_append_new(names, json_string(strew_reason_name(reason)));
        if (found.counts[reason] > 0) {
            json_object_set_new(counts, strew_reason_name(reason), json_integer(found.counts[reason]));
        }
    }
    json_t *parcel = json_pack("{s:[f,f], s:o, s:o, s:o, s:o}", "origin", found.origin.x, found.origin.z, "positions",
                               strew_json_slice(0, positions->len), "reasons",
                               strew_json_slice(positions->len, reasons->len), "names", names, "counts", counts);
    g_byte_array_append(positions, reasons->data, reasons->len);
    return strew_answer_parcel(asked.reply, parcel, g_byte_array_free_to_bytes(g_steal_pointer(&positions)));
}

typedef struct picking {
    const strew_world *world;
    const strew_layer_def *layer;
    uint32_t model; // or UINT32_MAX, for any
    strew_xyz point;
    double reach;
    bool has_id; // only that one will do
    uint64_t id;
    json_t *nearest;
} picking;

static void keep_nearest(void *context, const strew_instances *batch) {
    picking *self = context;
    for (size_t i = 0; i < batch->count; i++) {
        const strew_vec3 local = batch->positions[i];
        const strew_xyz at = {batch->origin.x + (double)local.x, (double)local.y, batch->origin.z + (double)local.z};
        const strew_xyz gap = {at.x - self->point.x, at.y - self->point.y, at.z - self->point.z};
        const double distance = sqrt(gap.x * gap.x + gap.y * gap.y + gap.z * gap.z);
        if (distance > self->reach || (self->model != UINT32_MAX && self->model != batch->models[i]) ||
            (self->has_id && self->id != batch->ids[i])) {
            continue;
        }
        const strew_quat turn = batch->rotations[i];
        self->reach = distance;
        self->id = batch->ids[i];
        json_decref(self->nearest);
        self->nearest =
            json_pack("{s:o, s:o, s:o, s:[f,f,f], s:[f,f,f,f], s:o, s:f}", "id",
                      json_sprintf("0x%016" PRIx64, self->id), "layer", strew_json_text(self->layer->name), "model",
                      strew_json_text(strew_world_model(self->world, batch->models[i])->name), "position", at.x, at.y,
                      at.z, "rotation", (double)turn.x, (double)turn.y, (double)turn.z, (double)turn.w, "scale",
                      strew_json_vector(batch->scales[i]), "rank", (double)batch->ranks[i]);
    }
}

static json_t *edits_json(const strew_layer_def *layer, uint64_t id) {
    static const struct {
        strew_edit_kind kind;
        const char *name;
    } kinds[] = {{STREW_EDIT_MOVE, "move"},
                 {STREW_EDIT_TURN, "turn"},
                 {STREW_EDIT_SCALE, "scale"},
                 {STREW_EDIT_SWAP, "swap"},
                 {STREW_EDIT_ADD, "add"}};
    uint32_t bits = 0;
    for (size_t i = 0; i < layer->edit_count; i++) {
        bits = layer->edits[i].id == id ? layer->edits[i].kinds : bits;
    }
    json_t *names = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (bits & kinds[i].kind) {
            json_array_append_new(names, json_string(kinds[i].name));
        }
    }
    return names;
}

static bool read_coordinate(values asked, const char *key, double *value) {
    return strew_read_number(asked, key, -STREW_WORLD_LIMIT, STREW_WORLD_LIMIT, value);
}

bool strew_get_instance(const edition *shown, values asked) {
    strew_request request = strew_request_default();
    picking self = {.world = shown->world, .model = UINT32_MAX, .has_id = strew_has(asked, "id")};
    if (!strew_read_layer(asked, shown->world, &request.layer) || (self.has_id && !strew_read_id(asked, &self.id)) ||
        (strew_has(asked, "model") && !strew_read_model(asked, shown->world, &self.model)) ||
        !read_coordinate(asked, "x", &self.point.x) || !read_coordinate(asked, "y", &self.point.y) ||
        !read_coordinate(asked, "z", &self.point.z) ||
        !strew_read_number(asked, "radius", 0, MAX_PICKING_RADIUS, &self.reach)) {
        return false;
    }
    const double margin = self.reach + 1.0 / STREW_TICKS_PER_METRE;
    request.region =
        (strew_region){self.point.x - margin, self.point.z - margin, self.point.x + margin, self.point.z + margin};
    self.layer = strew_world_layer(shown->world, request.layer);
    if (!scatter(shown->world, request, HUGE_VAL, keep_nearest, &self, asked.reply)) {
        return false;
    }
    if (!self.nearest) {
        return self.has_id ? strew_answer_json(asked.reply, json_null())
                           : strew_refuse(asked.reply, HTTP_NOT_FOUND, "no instance is that near");
    }
    json_object_set_new(self.nearest, "edits", edits_json(self.layer, self.id));
    return strew_answer_json(asked.reply, self.nearest);
}

static bool explain_layer(const strew_world *world, uint32_t layer, strew_xz at, json_t *layers, answer *reply) {
    strew_factor factors[STREW_MAX_FACTORS];
    size_t count = 0;
    strew_error error;
    if (!strew_passes(reply, strew_world_explain(world, layer, at.x, at.z, factors, &count, &error), &error)) {
        return false;
    }
    json_t *list = json_array();
    double weight = 1;
    for (size_t i = 0; i < count; i++) {
        weight *= (double)factors[i].weight;
        json_array_append_new(list, json_pack("{s:s, s:o, s:f}", "reason", strew_reason_name(factors[i].reason), "name",
                                              strew_json_text(factors[i].name), "weight", (double)factors[i].weight));
    }
    json_array_append_new(layers,
                          json_pack("{s:o, s:f, s:o}", "name", strew_json_text(strew_world_layer(world, layer)->name),
                                    "weight", weight, "factors", list));
    return true;
}

bool strew_get_explanation(const edition *shown, values asked) {
    strew_xz at = {0};
    if (!read_coordinate(asked, "x", &at.x) || !read_coordinate(asked, "z", &at.z)) {
        return false;
    }
    json_t *layers = json_array();
    for (uint32_t layer = 0; layer < shown->info.layer_count; layer++) {
        if (!explain_layer(shown->world, layer, at, layers, asked.reply)) {
            json_decref(layers);
            return false;
        }
    }
    strew_surface under;
    json_t *surface = strew_ground_sample(shown->info.ground, at.x, at.z, &under)
                          ? json_pack("{s:f, s:f}", "height", (double)under.height, "slope", under.slope_degrees)
                          : json_null();
    return strew_answer_json(asked.reply, json_pack("{s:o, s:o}", "surface", surface, "layers", layers));
}
