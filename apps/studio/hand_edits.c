// The actions that change the file of hand edits: one instance, a brush's stroke, and forgetting orphans.
#include "change.h"

#include <strew/io/edits_file.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

// One layer's edits while an action works on them.
typedef struct editing {
    values action;
    const strew_world *world;
    uint32_t layer;
    strew_overlay *overlay;
    bool *has_touched; // for a stroke to set
} editing;

static uint32_t kind_if(values from, const char *key, strew_edit_kind kind) {
    return strew_has(from, key) ? kind : 0;
}

static bool read_edit(values from, const strew_world *world, strew_edit *edit) {
    double at[3] = {0}, turn[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    bool is_removed = false;
    *edit = strew_edit_default();
    edit->keeps_height = json_array_size(json_object_get(from.object, "position")) == 3;
    const uint32_t kinds = kind_if(from, "position", STREW_EDIT_MOVE) | kind_if(from, "rotation", STREW_EDIT_TURN) |
                           kind_if(from, "scale", STREW_EDIT_SCALE) | kind_if(from, "model", STREW_EDIT_SWAP);
    const size_t axes = edit->keeps_height ? 3 : 2;
    if (!strew_read_id(from, &edit->id) || !strew_read_flag(from, "remove", &is_removed) ||
        (kinds & STREW_EDIT_MOVE && !strew_read_numbers(from, "position", STREW_WORLD_LIMIT, at, axes)) ||
        (kinds & STREW_EDIT_TURN && !strew_read_numbers(from, "rotation", STREW_MAX_SCALE, turn, 4)) ||
        (kinds & STREW_EDIT_SCALE && !strew_read_numbers(from, "scale", STREW_MAX_SCALE, scale, 3)) ||
        (kinds & STREW_EDIT_SWAP && !strew_read_model(from, world, &edit->model))) {
        return false;
    }
    edit->kinds = is_removed ? STREW_EDIT_REMOVE : kinds;
    edit->position = (strew_xyz){at[0], edit->keeps_height ? at[1] : 0, at[axes - 1]};
    edit->rotation = (strew_quat){(float)turn[0], (float)turn[1], (float)turn[2], (float)turn[3]};
    edit->scale = (strew_vec3){(float)scale[0], (float)scale[1], (float)scale[2]};
    return true;
}

static bool edit_one(const editing *self) {
    strew_edit edit;
    strew_error error;
    return read_edit(self->action, self->world, &edit) &&
           strew_passes(self->action.reply, strew_overlay_apply(self->overlay, &edit, 1, &error), &error);
}

static bool forget_orphans(const editing *self) {
    const strew_layer_def *def = strew_world_layer(self->world, self->layer);
    bool *orphans = g_new0(bool, def->edit_count + 1);
    strew_edit *blanks = g_new(strew_edit, def->edit_count + 1);
    strew_error error;
    strew_status status = strew_world_find_orphans(self->world, self->layer, orphans, &error);
    size_t count = 0;
    for (size_t i = 0; i < def->edit_count; i++) {
        blanks[count] = strew_edit_default();
        blanks[count].id = def->edits[i].id;
        count += orphans[i];
    }
    status = status == STREW_OK ? strew_overlay_apply(self->overlay, blanks, count, &error) : status;
    g_free(orphans);
    g_free(blanks);
    return strew_passes(self->action.reply, status, &error);
}

// The library refuses such a stroke only after gathering millions of instances, and a weak one not at all. A stroke
// covers no more than a band along its path, nor than the part of the world around that.
static bool is_far_too_large(const editing *self, const strew_brush *brush) {
    const double radius = brush->radius;
    double length = 2 * radius;
    strew_xz low = brush->path[0], high = low;
    for (const strew_xz *at = brush->path + 1; at < brush->path + brush->point_count; at++) {
        length += hypot(at->x - at[-1].x, at->z - at[-1].z);
        low = (strew_xz){MIN(low.x, at->x), MIN(low.z, at->z)};
        high = (strew_xz){MAX(high.x, at->x), MAX(high.z, at->z)};
    }
    const strew_region box =
        strew_region_intersect((strew_region){low.x - radius, low.z - radius, high.x + radius, high.z + radius},
                               strew_world_describe(self->world).region);
    const double area = MIN(2 * radius * length, (box.max_x - box.min_x) * (box.max_z - box.min_z));
    return area * strew_rough_density(self->world, self->layer) > 2.0 * STREW_MAX_EDITS;
}

static bool stroke(const editing *self, bool adds) {
    strew_brush brush = strew_brush_default();
    g_autofree strew_xz *path = NULL;
    double seed = 0;
    if (!strew_read_brush(self->action, &brush, &path) || !strew_read_number(self->action, "seed", 0, 0x1p53, &seed) ||
        !strew_read_flag(self->action, "onlySpacing", &brush.only_spacing)) {
        return false;
    }
    if (is_far_too_large(self, &brush)) {
        return strew_refuse(self->action.reply, HTTP_REFUSED,
                            "the stroke covers millions of instances: make it smaller, or paint a mask");
    }
    brush.seed = (uint64_t)seed;
    size_t count = 0;
    strew_error error;
    const strew_status status = (adds ? strew_overlay_paint : strew_overlay_erase)(self->overlay, self->world,
                                                                                   self->layer, &brush, &count, &error);
    *self->has_touched |= count > 0;
    return strew_passes(self->action.reply, status, &error);
}

static bool erase(const editing *self) {
    return stroke(self, false);
}

static bool add(const editing *self) {
    return stroke(self, true);
}

static bool rewrite_layer(const editing *self, rewrite *result) {
    strew_edits_def def = {.world = self->world, .layer = self->layer};
    def.edits = strew_overlay_edits(self->overlay, &def.edit_count);
    GBytes *so_far = result->after ? result->after : result->before;
    def.text = so_far ? g_bytes_get_data(so_far, &def.size) : NULL;
    char *text = NULL;
    size_t size = 0;
    strew_error error;
    if (!strew_passes(self->action.reply, strew_edits_rewrite(&def, &text, &size, &error), &error)) {
        return false;
    }
    g_bytes_unref(result->after);
    result->after = g_bytes_new_take(text, size);
    return true;
}

typedef struct action_kind {
    const char *name;
    bool (*work)(const editing *self);
    bool has_layers; // in place of one
} action_kind;

static bool edit_layer(editing self, const action_kind *kind, rewrite *result) {
    const strew_layer_def *def = strew_world_layer(self.world, self.layer);
    strew_error error;
    const strew_status status = strew_overlay_create(def->edits, def->edit_count, NULL, &self.overlay, &error);
    const bool is_done =
        strew_passes(self.action.reply, status, &error) && kind->work(&self) && rewrite_layer(&self, result);
    strew_overlay_destroy(self.overlay);
    return is_done;
}

static bool may_mind_others(const strew_layer_def *def) {
    return def->pattern == STREW_PATTERN_CHILDREN || def->avoid_count > 0 || def->nearby_count > 0;
}

// Puts the world that has the edits so far in place of `*latest`.
static bool catch_up(const workbench *bench, const rewrite *so_far, edition **latest, editing *self) {
    g_autoptr(GHashTable) files = strew_files_new();
    const proposal proposed = {bench->text, so_far->path, so_far->after, false};
    strew_error error;
    edition *loaded = strew_edition_load(&bench->open->source, proposed, files, &error);
    if (!loaded) {
        return strew_refuse(self->action.reply, HTTP_REFUSED, "%s", error.message);
    }
    strew_edition_destroy(*latest);
    *latest = loaded;
    self->world = loaded->world;
    return true;
}

// Each layer sees what the stroke did to those before it. Otherwise erasing a wood would remove bushes that go with
// their trees anyway, and leave the flowers that come up in their place.
static bool edit_layers(workbench *bench, editing self, const action_kind *kind, rewrite *result) {
    const json_t *names = json_object_get(self.action.object, "layers");
    const size_t count = json_array_size(names);
    if (count == 0 || count > STREW_MAX_LAYERS) {
        return strew_refuse(self.action.reply, HTTP_MALFORMED, "layers must name from 1 to %d", STREW_MAX_LAYERS);
    }
    bool is_done[STREW_MAX_LAYERS] = {false}, is_behind = false, is_well = true;
    edition *latest = NULL;
    self.has_touched = &is_behind;
    for (size_t i = 0; i < count && is_well; i++) {
        const char *name = json_string_value(json_array_get(names, i));
        is_well = strew_find_layer(self.world, name ? name : "", &self.layer, self.action.reply);
        if (!is_well || is_done[self.layer]) {
            continue;
        }
        if (is_behind && may_mind_others(strew_world_layer(self.world, self.layer))) {
            is_well = catch_up(bench, result, &latest, &self);
            is_behind = false;
        }
        is_well = is_well && edit_layer(self, kind, result);
        is_done[self.layer] = true;
        bench->has_touched |= is_behind;
    }
    strew_edition_destroy(latest);
    return is_well;
}

static bool find_file(workbench *bench, rewrite *result, answer *reply) {
    g_autoptr(GBytes) blank = g_bytes_new_static("", 0);
    if (!strew_load_base(bench, NULL, blank, reply)) {
        return false;
    }
    const char *path = strew_recipe_describe(bench->base->recipe).edits_path;
    if (!path || !strew_leads_to_yaml(path)) {
        return strew_refuse(reply, HTTP_REFUSED, "hand edits need a .yaml file, named by the recipe's \"edits\"");
    }
    return strew_begin_rewrite(bench, path, result, reply);
}

bool strew_edit_by_hand(workbench *bench, values action, rewrite *result) {
    static const action_kind kinds[] = {
        {"edit", edit_one, false}, {"forget", forget_orphans, false}, {"erase", erase, true}, {"add", add, true}};
    const char *name = json_string_value(json_object_get(action.object, "kind"));
    const action_kind *kind = kinds;
    while (kind < kinds + G_N_ELEMENTS(kinds) && strcmp(name, kind->name) != 0) {
        kind++;
    }
    if (kind == kinds + G_N_ELEMENTS(kinds)) {
        return strew_refuse(action.reply, HTTP_MALFORMED, "there is no action \"%.200s\"", name);
    }
    if (!find_file(bench, result, action.reply)) {
        return false;
    }
    editing self = {.action = action, .world = bench->base->world};
    return kind->has_layers ? edit_layers(bench, self, kind, result)
                            : strew_read_layer(action, self.world, &self.layer) && edit_layer(self, kind, result);
}
