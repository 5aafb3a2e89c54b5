// A GLB's JSON chunk, from its plan. The lists that grow with the number of instances are printed as they go, because
// a tree of them would take many times their size.
//
// The nodes are, in order: any plain instances, the batches, a group for each layer, the ground and the water, and the
// root.
#include "io/export/glb.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

enum { UNSIGNED_SHORT = 5123, UNSIGNED_INT = 5125, FLOAT = 5126 };
enum { NO_TARGET = 0, ARRAY_BUFFER = 34962, ELEMENT_ARRAY_BUFFER = 34963 };

// glTF allows 32-bit integers only for indices, so an id is four 16-bit ones.
static const struct {
    const char *shape;
    int component, target;
    size_t size;
} types[] = {
    [STREW_GLB_POSITION] = {"VEC3", FLOAT, ARRAY_BUFFER, 12},
    [STREW_GLB_NORMAL] = {"VEC3", FLOAT, ARRAY_BUFFER, 12},
    [STREW_GLB_UV] = {"VEC2", FLOAT, ARRAY_BUFFER, 8},
    [STREW_GLB_COLOR] = {"VEC4", FLOAT, ARRAY_BUFFER, 16},
    [STREW_GLB_INDEX] = {"SCALAR", UNSIGNED_INT, ELEMENT_ARRAY_BUFFER, 4},
    [STREW_GLB_TRANSLATION] = {"VEC3", FLOAT, NO_TARGET, 12},
    [STREW_GLB_ROTATION] = {"VEC4", FLOAT, NO_TARGET, 16},
    [STREW_GLB_SCALE] = {"VEC3", FLOAT, NO_TARGET, 12},
    [STREW_GLB_ID] = {"VEC4", UNSIGNED_SHORT, NO_TARGET, 8},
    [STREW_GLB_RANK] = {"SCALAR", FLOAT, NO_TARGET, 4},
    [STREW_GLB_TINT] = {"VEC3", FLOAT, NO_TARGET, 12}, // three.js takes no alpha
};

size_t strew_glb_element_size(strew_glb_type type) {
    return types[type].size;
}

json_t *strew_glb_string(const char *text) {
    char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    json_t *string = json_string(valid);
    g_free(valid);
    return string;
}

strew_glb_numbers strew_glb_floats(const void *floats, size_t count) {
    float values[4];
    memcpy(values, floats, count * sizeof *values);
    strew_glb_numbers numbers;
    *strew_put_floats(numbers.text, values, count) = '\0';
    return numbers;
}

static const char *comma_before(size_t item) {
    return item > 0 ? "," : "";
}

static int write_piece(const char *text, size_t size, void *sink) {
    strew_sink_write(sink, text, size);
    return 0;
}

static void print_value(strew_glb *glb, const char *before, json_t *value) {
    const size_t flags = JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(9);
    strew_sink_print(glb->json, "%s", before);
    (void)strew_job_needs(glb->job, json_dump_callback(value, write_piece, glb->json, flags) == 0 ? value : NULL);
}

// Leaves the node open. `children` are the `child_count` nodes from `first_child` on.
static void open_node(strew_glb *glb, const char *name, size_t first_child, size_t child_count) {
    json_t *string = strew_glb_string(name);
    print_value(glb, "{\"name\":", string);
    json_decref(string);
    for (size_t i = 0; i < child_count; i++) {
        strew_sink_print(glb->json, "%s%zu%s", i == 0 ? ",\"children\":[" : ",", first_child + i,
                         i + 1 == child_count ? "]" : "");
    }
}

static void print_batch(strew_glb *glb, const strew_glb_batch *batch) {
    const strew_export_def *def = glb->job->def;
    const char *name = batch->count > 0 ? strew_world_model(def->world, batch->model)->name
                                        : strew_job_group_name(glb->job, batch->group);
    open_node(glb, name, batch->first, def->plain_nodes ? batch->count : 0);
    if (batch->origin.x != 0 || batch->origin.z != 0) {
        char x[STREW_NUMBER_ROOM], z[STREW_NUMBER_ROOM];
        *strew_put_coordinate(x, batch->origin.x) = '\0';
        *strew_put_coordinate(z, batch->origin.z) = '\0';
        strew_sink_print(glb->json, ",\"translation\":[%s,0,%s]", x, z);
    }
    if (batch->count == 0) {
        strew_sink_print(glb->json, ",\"mesh\":%zu", batch->mesh);
    } else if (!def->plain_nodes) {
        const size_t first = batch->first;
        strew_sink_print(glb->json,
                         "%s,\"mesh\":%zu,\"extensions\":{\"EXT_mesh_gpu_instancing\":{\"attributes\":"
                         "{\"TRANSLATION\":%zu,\"ROTATION\":%zu,\"SCALE\":%zu,\"_ID\":%zu,\"_RANK\":%zu",
                         batch->mirrored ? ",\"scale\":[-1,1,1]" : "", batch->mesh, first, first + 1, first + 2,
                         first + 3, first + 4);
        if (batch->tinted) {
            strew_sink_print(glb->json, ",\"_COLOR_0\":%zu", first + 5);
        }
        strew_sink_print(glb->json, "}}}");
    }
    strew_sink_print(glb->json, "},");
}

static void print_nodes(strew_glb *glb) {
    for (size_t i = 0; i < glb->batch_count; i++) {
        print_batch(glb, &glb->batches[i]);
    }
    size_t group_count = 0;
    for (size_t first = 0, end = 0; first < glb->batch_count; first = end, group_count++) {
        const size_t group = glb->batches[first].group;
        while (end < glb->batch_count && glb->batches[end].group == group) {
            end++;
        }
        open_node(glb, strew_job_group_name(glb->job, group), glb->plain_node_count + first, end - first);
        if (group < glb->job->layer_count) {
            json_t *layer = strew_glb_string(glb->job->layers[group].def->name);
            print_value(glb, ",\"extras\":{\"layer\":", layer);
            strew_sink_print(glb->json, "}");
            json_decref(layer);
        }
        strew_sink_print(glb->json, "},");
    }
    const size_t first_group = glb->plain_node_count + glb->batch_count;
    open_node(glb, "strew", first_group, group_count);
    strew_sink_print(glb->json, "}],\"scene\":0,\"scenes\":[{\"nodes\":[%zu]}]", first_group + group_count);
}

static void print_accessors(strew_glb *glb) {
    strew_sink_print(glb->json, ",\"accessors\":[");
    for (size_t i = 0; i < glb->array_count; i++) {
        const strew_glb_array *array = &glb->arrays[i];
        strew_sink_print(glb->json, "%s{\"bufferView\":%zu,\"componentType\":%d,\"type\":\"%s\",\"count\":%zu",
                         comma_before(i), i, types[array->type].component, types[array->type].shape, array->count);
        if (array->type == STREW_GLB_POSITION || array->type == STREW_GLB_TRANSLATION) {
            strew_sink_print(glb->json, ",\"min\":[%s],\"max\":[%s]", strew_glb_floats(&array->bounds.min, 3).text,
                             strew_glb_floats(&array->bounds.max, 3).text);
        }
        strew_sink_print(glb->json, "}");
    }
    strew_sink_print(glb->json, "]");
}

static void print_view(strew_glb *glb, size_t index, uint64_t offset, size_t size, int target) {
    strew_sink_print(glb->json, "%s{\"buffer\":0,\"byteOffset\":%" PRIu64 ",\"byteLength\":%zu", comma_before(index),
                     offset, size);
    if (target != NO_TARGET) {
        strew_sink_print(glb->json, ",\"target\":%d", target);
    }
    strew_sink_print(glb->json, "}");
}

// The images' views follow the arrays'.
static void print_views(strew_glb *glb) {
    strew_sink_print(glb->json, ",\"bufferViews\":[");
    for (size_t i = 0; i < glb->array_count; i++) {
        const strew_glb_array *array = &glb->arrays[i];
        print_view(glb, i, array->offset, array->count * types[array->type].size, types[array->type].target);
    }
    for (size_t i = 0; i < glb->image_count; i++) {
        print_view(glb, glb->array_count + i, glb->images[i].offset, glb->images[i].texture.size, NO_TARGET);
    }
    strew_sink_print(glb->json, "]");
}

static void print_images(strew_glb *glb) {
    strew_sink_print(glb->json, ",\"images\":[");
    for (size_t i = 0; i < glb->image_count; i++) {
        const bool is_jpeg = glb->images[i].texture.bytes[0] == 0xff;
        strew_sink_print(glb->json, "%s{\"bufferView\":%zu,\"mimeType\":\"image/%s\"}", comma_before(i),
                         glb->array_count + i, is_jpeg ? "jpeg" : "png");
    }
    strew_sink_print(glb->json, "],\"textures\":[");
    for (size_t i = 0; i < glb->image_count; i++) {
        strew_sink_print(glb->json, "%s{\"source\":%zu}", comma_before(i), i);
    }
    strew_sink_print(glb->json, "]");
}

void strew_glb_open_json(strew_glb *glb) {
    strew_sink_print(glb->json, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"strew %s\"},\"nodes\":[",
                     STREW_VERSION);
}

// glTF forbids empty lists.
void strew_glb_finish_json(strew_glb *glb, uint64_t binary_size) {
    print_nodes(glb);
    if (binary_size > 0) {
        print_value(glb, ",\"meshes\":", glb->meshes);
        print_value(glb, ",\"materials\":", glb->materials);
        print_accessors(glb);
        print_views(glb);
        strew_sink_print(glb->json, ",\"buffers\":[{\"byteLength\":%" PRIu64 "}]", binary_size);
    }
    if (glb->image_count > 0) {
        print_images(glb);
    }
    // Required, so that a reader without it says so, and does not draw one copy for each batch.
    if (glb->placed_model_count > 0 && !glb->job->def->plain_nodes) {
        strew_sink_print(glb->json, ",\"extensionsUsed\":[\"EXT_mesh_gpu_instancing\"]"
                                    ",\"extensionsRequired\":[\"EXT_mesh_gpu_instancing\"]");
    }
    strew_sink_print(glb->json, "}");
}
