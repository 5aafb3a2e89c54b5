// OpenUSD: a PointInstancer for each batch, and then the prototypes that they refer to, and the ground.
#include "io/export/usd.h"

#include "geometry/bounds.h"
#include "io/export/batches.h"
#include "io/export/formats.h"
#include "io/export/ground_pieces.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PROTOTYPES "/strew/Prototypes"

typedef struct stage {
    strew_usd usd;
    strew_job *job;
    size_t child_count; // of the open layer, or of the ground or the water
    bool is_placed[];   // for each model
} stage;

static const strew_model *model_at(const stage *to, uint32_t index) {
    return strew_world_model(to->job->def->world, index);
}

static strew_bounds bounds_of(const stage *to, const strew_batch *batch) {
    strew_bounds all = {0};
    for (size_t i = 0; i < batch->count; i++) {
        const strew_instances one = {.count = 1,
                                     .positions = (strew_vec3[]){strew_unmirrored_position(batch, i)},
                                     .rotations = (strew_quat[]){strew_unmirrored_rotation(batch, i)},
                                     .scales = (strew_vec3[]){strew_unmirrored_scale(batch, i)},
                                     .models = (uint32_t[]){batch->model}};
        const strew_bounds box = strew_instances_bounds(to->job->def->world, &one);
        all = i > 0 ? strew_bounds_join(all, box) : box;
    }
    return all;
}

// USD writes a quaternion's real part first. Halves hold fewer than four decimals, so more would only take room.
static void write_rotations(const strew_usd *usd, const strew_batch *batch, bool as_halves) {
    strew_usd_start_array(usd, as_halves ? "quath[] orientations" : "quatf[] orientationsf");
    for (size_t i = 0; i < batch->count; i++) {
        const strew_quat turn = strew_unmirrored_rotation(batch, i);
        float parts[] = {turn.w, turn.x, turn.y, turn.z};
        for (size_t part = 0; as_halves && part < 4; part++) {
            parts[part] = roundf(parts[part] * 1e4F) / 1e4F;
        }
        strew_usd_floats(usd, i, parts, 4);
    }
    strew_usd_end_array(usd, false);
}

static void write_arrays(const strew_usd *usd, const strew_batch *batch) {
    strew_usd_start_array(usd, "int[] protoIndices");
    for (size_t i = 0; i < batch->count; i++) {
        strew_usd_integer(usd, i, 0);
    }
    strew_usd_end_array(usd, false);
    strew_usd_start_array(usd, "int64[] ids");
    for (size_t i = 0; i < batch->count; i++) {
        strew_usd_integer(usd, i, (int64_t)batch->from->ids[batch->order[i]]);
    }
    strew_usd_end_array(usd, false);
    strew_usd_start_array(usd, "point3f[] positions");
    for (size_t i = 0; i < batch->count; i++) {
        strew_usd_vector(usd, i, strew_unmirrored_position(batch, i));
    }
    strew_usd_end_array(usd, false);
    write_rotations(usd, batch, false);
    write_rotations(usd, batch, true);
    strew_usd_start_array(usd, "float3[] scales");
    for (size_t i = 0; i < batch->count; i++) {
        strew_usd_vector(usd, i, strew_unmirrored_scale(batch, i));
    }
    strew_usd_end_array(usd, false);
    strew_usd_start_array(usd, "float[] primvars:rank");
    for (size_t i = 0; i < batch->count; i++) {
        strew_usd_floats(usd, i, &batch->from->ranks[batch->order[i]], 1);
    }
    strew_usd_end_array(usd, true);
    if (batch->tints) {
        strew_usd_start_array(usd, "color4f[] primvars:tint");
        for (size_t i = 0; i < batch->count; i++) {
            strew_usd_floats(usd, i, batch->tints + 4 * (size_t)batch->order[i], 4);
        }
        strew_usd_end_array(usd, true);
    }
}

// No reader draws what lies under an instancer by itself, so its prototype is its child. That is an instanceable
// reference, so that all of a model's instancers share one copy.
static bool write_instancer(void *context, const strew_batch *batch) {
    stage *to = context;
    strew_usd *usd = &to->usd;
    const strew_model *model = model_at(to, batch->model);
    const strew_usd_name name = strew_usd_identifier(model->name, batch->model);
    to->is_placed[batch->model] = true;

    STREW_USD_LINE(usd, "def PointInstancer \"%s_%zu\"", name.text, to->child_count++);
    strew_usd_open(usd);
    strew_usd_place(usd, batch->origin.x, batch->origin.z, batch->mirrored);
    if (!model->assets[STREW_ENGINE_USD]) { // whose size only a reader can know
        strew_usd_extent(usd, bounds_of(to, batch));
    }
    write_arrays(usd, batch);
    STREW_USD_LINE(usd, "rel prototypes = <%s>", name.text);
    STREW_USD_LINE(usd, "def Xform \"%s\" (instanceable = true; prepend references = <" PROTOTYPES "/%s>) {}",
                   name.text, name.text);
    strew_usd_close(usd);
    return true;
}

static void write_layers(stage *to) {
    strew_usd_open_named(&to->usd, "Xform", "Layers", NULL);
    for (size_t i = 0; i < to->job->layer_count; i++) {
        strew_job_layer *layer = &to->job->layers[i];
        const char *name = layer->def->name;
        strew_usd_open_named(&to->usd, "Xform", strew_usd_identifier(name, layer->index).text, layer->node_name);
        strew_usd_string(&to->usd, "custom uniform string strew:layer = ", name);
        to->child_count = 0;
        strew_visit_batches(to->job, layer, STREW_COLUMNS_ALL, write_instancer, to);
        strew_usd_close(&to->usd);
    }
    strew_usd_close(&to->usd);
}

// USD allows no control characters in a path. The rest would run into the "@@@" that ends it.
static bool is_asset_path(const char *path) {
    if (!*path || !g_utf8_validate(path, -1, NULL) || strstr(path, "@@@") || strchr("@\\", path[strlen(path) - 1])) {
        return false;
    }
    while (*path && !g_unichar_iscntrl(g_utf8_get_char(path))) {
        path = g_utf8_next_char(path);
    }
    return !*path;
}

// In a prim of its own, which takes its type and any transform from the asset.
static void write_reference(const strew_usd *usd, const char *path) {
    const char *quote = strchr(path, '@') ? "@@@" : "@";
    strew_usd_indent(usd);
    strew_sink_print(usd->sink, "def \"Asset\" (prepend references = %s", quote);
    strew_sink_write(usd->sink, path, strlen(path));
    strew_sink_print(usd->sink, "%s) {}\n", quote);
}

static void write_prototype(stage *to, uint32_t index) {
    strew_usd *usd = &to->usd;
    const strew_model *model = model_at(to, index);
    const char *asset = model->assets[STREW_ENGINE_USD];
    if (asset ? !is_asset_path(asset) : !model->mesh || model->mesh->index_count == 0) {
        (void)strew_fail(&to->job->error, STREW_INVALID, "%s: the model \"%s\" has %s", usd->sink->name, model->name,
                         asset ? "a usd asset whose path USD cannot hold" : "no mesh to put in it");
        return;
    }
    const strew_usd_name name = strew_usd_identifier(model->name, index);
    char path[sizeof PROTOTYPES + sizeof name];
    (void)snprintf(path, sizeof path, PROTOTYPES "/%s", name.text);

    strew_usd_open_named(usd, "Xform", name.text, model->name);
    if (model->source) {
        strew_usd_string(usd, "custom uniform string strew:source = ", model->source);
    }
    if (asset) {
        write_reference(usd, asset);
    } else {
        strew_usd_write_materials(usd, path, model->mesh);
        strew_usd_write_meshes(usd, path, model->mesh);
    }
    strew_usd_close(usd);
}

// Under a class, which is there only to be referred to.
static void write_prototypes(stage *to) {
    STREW_USD_LINE(&to->usd, "class Scope \"Prototypes\"");
    strew_usd_open(&to->usd);
    for (uint32_t index = 0; index < to->job->world.model_count && strew_job_goes_on(to->job); index++) {
        if (to->is_placed[index]) {
            write_prototype(to, index);
        }
    }
    strew_usd_close(&to->usd);
}

static bool write_ground_piece(void *context, const strew_ground_piece *piece) {
    stage *to = context;
    strew_usd *usd = &to->usd;
    const char *scope = piece->is_water ? "/strew/Water" : "/strew/Ground";
    if (piece->is_water && to->child_count > 0) {
        strew_usd_close(usd);
        to->child_count = 0;
    }
    if (to->child_count == 0) {
        strew_usd_open_named(usd, "Xform", strrchr(scope, '/') + 1, NULL);
        strew_usd_write_materials(usd, scope, piece->mesh);
    }
    STREW_USD_LINE(usd, "def Xform \"piece_%zu\"", to->child_count++);
    strew_usd_open(usd);
    strew_usd_place(usd, piece->origin.x, piece->origin.z, false);
    strew_usd_write_meshes(usd, scope, piece->mesh);
    strew_usd_close(usd);
    return true;
}

void strew_write_usd(strew_job *job, strew_sink *sink) {
    stage *to = strew_job_needs(job, calloc(1, sizeof *to + job->world.model_count * sizeof *to->is_placed));
    if (!to) {
        return;
    }
    to->usd.sink = sink;
    to->job = job;
    strew_sink_print(sink,
                     "#usda 1.0\n(\n    defaultPrim = \"strew\"\n    metersPerUnit = 1\n    upAxis = \"Y\"\n)\n\n");
    strew_usd_open_named(&to->usd, "Xform", "strew", NULL);
    write_layers(to);
    write_prototypes(to);
    if (job->def->ground) {
        to->child_count = 0;
        strew_visit_ground(job, write_ground_piece, to);
    }
    while (to->usd.depth > 0) {
        strew_usd_close(&to->usd);
    }
    free(to);
}
