// A scene in the text format of Godot 4.2 and later: its models, a MultiMesh for each batch, and its nodes.
#include "io/export/tscn.h"

#include "base/check.h"
#include "base/memory.h"
#include "io/export/batches.h"
#include "io/export/decimal.h"
#include "io/export/formats.h"
#include "io/export/ground_pieces.h"
#include "io/file.h"
#include "io/warn.h"

#include <stdlib.h>
#include <string.h>

// A float holds every whole number of so many bits.
#define ID_PART_BITS 24
#define ID_PART_MASK ((1U << ID_PART_BITS) - 1)

// A batch or a piece of the ground. Its resource has its number.
typedef struct node {
    size_t group; // its layer's place in the job; the ground and then the water come after the layers
    uint32_t model;
    bool mirrored;
    strew_xz origin;
} node;

typedef struct writer {
    strew_tscn scene;
    bool *is_placed; // for each model
    size_t group;    // the one being walked
    node *nodes;
    size_t node_count, node_capacity;
} writer;

// The parser reads every other byte as it stands, and the whole as UTF-8.
void strew_tscn_write_string(strew_sink *sink, const char *before, const char *text) {
    char *valid = g_utf8_make_valid(text, -1);
    strew_sink_print(sink, "%s\"", before);
    for (const char *at = valid; *at; at++) {
        if (*at == '"' || *at == '\\' || *at == '\n' || *at == '\r') {
            strew_sink_print(sink, "\\%c", *at == '\n' ? 'n' : *at == '\r' ? 'r' : *at);
        } else {
            strew_sink_write(sink, at, 1);
        }
    }
    strew_sink_write(sink, "\"", 1);
    g_free(valid);
}

static const strew_model *model_at(const writer *self, uint32_t index) {
    return strew_world_model(self->scene.job->def->world, index);
}

// A MultiMesh cannot draw what Godot imports as a scene.
static bool is_scene(const char *asset) {
    static const char *const extensions[] = {".tscn", ".scn", ".escn", ".glb", ".gltf", ".blend", ".fbx", ".dae"};
    for (size_t i = 0; i < STREW_COUNT_OF(extensions); i++) {
        if (strew_path_has_extension(asset, extensions[i])) {
            return true;
        }
    }
    return false;
}

static bool is_drawn_by_asset(const strew_model *model) {
    return model->assets[STREW_ENGINE_GODOT] && !is_scene(model->assets[STREW_ENGINE_GODOT]);
}

static void find_placed_models(writer *self) {
    strew_job *job = self->scene.job;
    for (size_t layer = 0; layer < job->layer_count; layer++) {
        for (strew_walk walk = strew_walk_start(job, &job->layers[layer], STREW_COLUMNS_LAYOUT);
             strew_walk_next(&walk);) {
            for (size_t i = 0; i < walk.instances.count; i++) {
                self->is_placed[walk.instances.models[i]] = true;
            }
        }
    }
}

static void list_files(writer *self, uint32_t index) {
    strew_sink *sink = self->scene.sink;
    const strew_model *model = model_at(self, index);
    const char *asset = model->assets[STREW_ENGINE_GODOT];
    if (asset) {
        strew_sink_print(sink, "\n[ext_resource type=\"%s\"", is_scene(asset) ? "PackedScene" : "Mesh");
        strew_tscn_write_string(sink, " path=", asset);
        strew_sink_print(sink, " id=\"asset_%u\"]\n", index);
    }
    if (is_drawn_by_asset(model)) {
        return;
    }
    if (!model->mesh || model->mesh->index_count == 0) {
        (void)strew_fail(&sink->job->error, STREW_INVALID, "%s: the model \"%s\" has no mesh to put in it", sink->name,
                         model->name);
        return;
    }
    if (asset) {
        strew_warn(&sink->job->def->logger,
                   "%s: the asset of \"%s\" is a scene, which a MultiMesh cannot draw, so it is only linked; name a "
                   "mesh resource in its place",
                   sink->name, model->name);
    }
    strew_tscn_list_textures(&self->scene, model->mesh);
}

static bool add_node(writer *self, node added) {
    strew_job *job = self->scene.job;
    node *nodes =
        strew_grow(NULL, self->nodes, self->node_count, &self->node_capacity, self->node_count + 1, sizeof *nodes);
    if (strew_job_needs(job, nodes)) {
        self->nodes = nodes;
        nodes[self->node_count++] = added;
    }
    return strew_job_goes_on(job);
}

// The three rows of the transform, the tint, and the custom data. Even white is written, because the Compatibility
// renderer multiplies vertex colours by it wherever there is custom data.
static char *put_instance(char *text, const strew_batch *batch, size_t i) {
    static const float white[] = {1, 1, 1, 1};
    const strew_vec3 place = strew_unmirrored_position(batch, i), scale = strew_unmirrored_scale(batch, i);
    const strew_quat turn = strew_unmirrored_rotation(batch, i);
    const float x = turn.x, y = turn.y, z = turn.z, w = turn.w;
    const uint64_t id = batch->from->ids[batch->order[i]];
    const float *tint = batch->tints ? &batch->tints[4 * batch->order[i]] : white;
    const float rows[5][4] = {
        {scale.x * (1 - 2 * (y * y + z * z)), scale.y * 2 * (x * y - z * w), scale.z * 2 * (x * z + y * w), place.x},
        {scale.x * 2 * (x * y + z * w), scale.y * (1 - 2 * (x * x + z * z)), scale.z * 2 * (y * z - x * w), place.y},
        {scale.x * 2 * (x * z - y * w), scale.y * 2 * (y * z + x * w), scale.z * (1 - 2 * (x * x + y * y)), place.z},
        {strew_tscn_channel(tint[0]), strew_tscn_channel(tint[1]), strew_tscn_channel(tint[2]), tint[3]},
        {batch->from->ranks[batch->order[i]], (float)(id & ID_PART_MASK), (float)(id >> ID_PART_BITS & ID_PART_MASK),
         (float)(id >> 2 * ID_PART_BITS)}};
    for (size_t row = 0; row < STREW_COUNT_OF(rows); row++) {
        text = strew_put_floats(text, rows[row], 4);
        *text++ = ',';
    }
    return text - 1;
}

// Godot sets the properties in this order, and the layout cannot change once there are instances.
static bool write_batch(void *context, const strew_batch *batch) {
    writer *self = context;
    strew_sink *sink = self->scene.sink;
    strew_sink_print(sink,
                     "\n[sub_resource type=\"MultiMesh\" id=\"batch_%zu\"]\ntransform_format = 1\nuse_colors = true\n"
                     "use_custom_data = true\ninstance_count = %zu\nmesh = %s_%u\")\nbuffer = PackedFloat32Array(",
                     self->node_count, batch->count,
                     is_drawn_by_asset(model_at(self, batch->model)) ? "ExtResource(\"asset" : "SubResource(\"model",
                     batch->model);
    for (size_t i = 0; i < batch->count; i++) {
        char text[20 * STREW_NUMBER_ROOM];
        char *end = stpcpy(put_instance(text, batch, i), i + 1 < batch->count ? "," : ")\n");
        strew_sink_write(sink, text, (size_t)(end - text));
    }
    return add_node(self, (node){self->group, batch->model, batch->mirrored, batch->origin});
}

static bool write_piece(void *context, const strew_ground_piece *piece) {
    writer *self = context;
    const size_t group = self->scene.job->layer_count + piece->is_water;
    strew_tscn_write_mesh(&self->scene, piece->mesh, "piece", self->node_count,
                          strew_job_group_name(self->scene.job, group), NULL);
    return add_node(self, (node){.group = group, .origin = piece->origin});
}

// With underscores for what a node's name cannot have. The caller frees it.
static char *create_node_name(const char *name) {
    return g_strdelimit(g_utf8_make_valid(name, -1), ".:@/\"%", '_');
}

// `taken` holds the names of the groups so far, and owns the one that is returned.
static const char *write_group(const writer *self, size_t group, GHashTable *taken) {
    strew_sink *sink = self->scene.sink;
    char *name = create_node_name(strew_job_group_name(sink->job, group));
    while (g_hash_table_contains(taken, name)) {
        char *longer = g_strdup_printf("%s_%zu", name, group);
        g_free(name);
        name = longer;
    }
    (void)g_hash_table_add(taken, name);
    strew_tscn_write_string(sink, "\n[node name=", name);
    strew_sink_print(sink, " type=\"Node3D\" parent=\".\"]");
    if (group < sink->job->layer_count) {
        strew_tscn_write_string(sink, "\nmetadata/layer = ", sink->job->layers[group].def->name);
    }
    strew_sink_print(sink, "\n");
    return name;
}

// Its place among its group's children ends its name, and so keeps that distinct.
static void write_node(const writer *self, size_t index, const char *parent, size_t place) {
    strew_sink *sink = self->scene.sink;
    const node *chosen = &self->nodes[index];
    const strew_model *model = chosen->group < sink->job->layer_count ? model_at(self, chosen->model) : NULL;
    char *stem = create_node_name(model ? model->name : strew_job_group_name(sink->job, chosen->group));
    char *name = g_strdup_printf("%s_%zu", stem, place);
    strew_tscn_write_string(sink, "\n[node name=", name);
    g_free(name);
    g_free(stem);
    strew_tscn_write_string(
        sink, model ? " type=\"MultiMeshInstance3D\" parent=" : " type=\"MeshInstance3D\" parent=", parent);

    char x[STREW_NUMBER_ROOM], z[STREW_NUMBER_ROOM];
    *strew_put_coordinate(x, chosen->origin.x) = '\0';
    *strew_put_coordinate(z, chosen->origin.z) = '\0';
    strew_sink_print(sink, "]\ntransform = Transform3D(%d, 0, 0, 0, 1, 0, 0, 0, 1, %s, 0, %s)\n%s_%zu\")",
                     chosen->mirrored ? -1 : 1, x, z,
                     model ? "multimesh = SubResource(\"batch" : "mesh = SubResource(\"piece", index);
    if (model) {
        strew_tscn_write_string(sink, "\nmetadata/model = ", model->name);
    }
    if (model && model->source) {
        strew_tscn_write_string(sink, "\nmetadata/source = ", model->source);
    }
    if (model && model->assets[STREW_ENGINE_GODOT]) {
        strew_sink_print(sink, "\nmetadata/asset = ExtResource(\"asset_%u\")", chosen->model);
    }
    strew_sink_print(sink, "\n");
}

static void write_nodes(const writer *self) {
    GHashTable *taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    strew_sink_print(self->scene.sink, "\n[node name=\"strew\" type=\"Node3D\"]\n");
    for (size_t index = 0; index < self->node_count;) {
        const size_t group = self->nodes[index].group, first = index;
        const char *parent = write_group(self, group, taken);
        for (; index < self->node_count && self->nodes[index].group == group; index++) {
            write_node(self, index, parent, index - first + 1);
        }
    }
    g_hash_table_destroy(taken);
}

static void write_scene(writer *self) {
    strew_job *job = self->scene.job;
    find_placed_models(self);
    strew_sink_print(self->scene.sink, "[gd_scene format=3]\n");
    for (uint32_t index = 0; index < job->world.model_count && !strew_job_failed(job); index++) {
        if (self->is_placed[index]) {
            list_files(self, index);
        }
    }
    if (job->def->ground && job->def->ground_mesh) {
        strew_tscn_list_textures(&self->scene, job->def->ground_mesh);
    }
    for (uint32_t index = 0; index < job->world.model_count && !strew_job_failed(job); index++) {
        const strew_model *model = model_at(self, index);
        if (self->is_placed[index] && !is_drawn_by_asset(model)) {
            strew_tscn_write_mesh(&self->scene, model->mesh, "model", index, model->name, model->source);
        }
    }
    for (self->group = 0; self->group < job->layer_count; self->group++) {
        strew_visit_batches(job, &job->layers[self->group], STREW_COLUMNS_ALL, write_batch, self);
    }
    if (job->def->ground) {
        strew_visit_ground(job, write_piece, self);
    }
    write_nodes(self);
}

void strew_write_tscn(strew_job *job, strew_sink *sink) {
    writer self = {.scene = {.job = job,
                             .sink = sink,
                             .textures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                             .materials = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)},
                   .is_placed = strew_job_needs(job, calloc(job->world.model_count + 1, sizeof(bool)))};
    if (self.is_placed) {
        write_scene(&self);
    }
    free(self.nodes);
    free(self.is_placed);
    g_hash_table_destroy(self.scene.materials);
    g_hash_table_destroy(self.scene.textures);
}
