// PLY: a point for each instance. The header states how many there are, so a first walk counts them.
#include "io/export/formats.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

// Importers turn every property into a float, which holds 16 bits of an id but not 32.
#define PROPERTIES                                                                                                     \
    "property double x\nproperty double y\nproperty double z\n"                                                        \
    "property float orient_x\nproperty float orient_y\nproperty float orient_z\nproperty float orient_w\n"             \
    "property float scale_x\nproperty float scale_y\nproperty float scale_z\n"                                         \
    "property float rank\nproperty int layer\nproperty int model\n"                                                    \
    "property ushort id_0\nproperty ushort id_1\nproperty ushort id_2\nproperty ushort id_3\n"

#define TINT_PROPERTIES "property float tint_r\nproperty float tint_g\nproperty float tint_b\nproperty float tint_a\n"

typedef struct point {
    double x, y, z;
    strew_quat orient;
    strew_vec3 scale;
    float rank;
    uint32_t layer, model;
    uint64_t id;
} point;

_Static_assert(sizeof(point) == 72, "a point is its properties, with no padding");

// The text is a JSON string in ASCII. Some readers look for the header's last word anywhere, so that is escaped too.
static void write_comment(strew_sink *sink, const char *table, uint32_t index, const char *key, const char *text) {
    if (!text) {
        return;
    }
    char *valid = g_utf8_make_valid(text, -1);
    gunichar2 *units = g_utf8_to_utf16(valid, -1, NULL, NULL, NULL);
    strew_sink_print(sink, "comment %s %" PRIu32 " %s \"", table, index, key);
    const bool has_last_word = strstr(valid, "end_header") != NULL;
    for (const gunichar2 *unit = units; *unit; unit++) {
        if (*unit < ' ' || *unit > '~' || strchr(has_last_word ? "\"\\_" : "\"\\", *unit)) {
            strew_sink_print(sink, "\\u%04x", (unsigned)*unit);
        } else {
            strew_sink_print(sink, "%c", *unit);
        }
    }
    strew_sink_print(sink, "\"\n");
    g_free(units);
    g_free(valid);
}

static void write_header(strew_job *job, strew_sink *sink, bool has_tints) {
    strew_sink_print(sink, "ply\nformat binary_little_endian 1.0\n"
                           "comment strew instances in metres, right-handed with +Y up\n");
    uint64_t count = 0;
    for (size_t i = 0; i < job->layer_count; i++) {
        strew_job_layer *layer = &job->layers[i];
        strew_walk_count(job, layer);
        count += layer->tally.placed;
        write_comment(sink, "layer", layer->index, "name", layer->def->name);
    }
    for (uint32_t index = 0; index < job->world.model_count; index++) {
        const strew_model *model = strew_world_model(job->def->world, index);
        write_comment(sink, "model", index, "name", model->name);
        write_comment(sink, "model", index, "source", model->source);
        for (strew_engine engine = 0; engine < STREW_ENGINE_COUNT; engine++) {
            write_comment(sink, "model", index, strew_engine_name(engine), model->assets[engine]);
        }
    }
    strew_sink_print(sink, "element vertex %" PRIu64 "\n" PROPERTIES "%send_header\n", count,
                     has_tints ? TINT_PROPERTIES : "");
}

static void write_points(strew_sink *sink, const strew_walk *walk, bool has_tints) {
    static const float white[] = {1, 1, 1, 1};
    const strew_instances *instances = &walk->instances;
    for (size_t i = 0; i < instances->count; i++) {
        const strew_vec3 position = instances->positions[i];
        const point one = {.x = instances->origin.x + (double)position.x,
                           .y = (double)position.y,
                           .z = instances->origin.z + (double)position.z,
                           .orient = instances->rotations[i],
                           .scale = instances->scales[i],
                           .rank = instances->ranks[i],
                           .layer = walk->layer->index,
                           .model = instances->models[i],
                           .id = instances->ids[i]};
        strew_sink_write(sink, &one, sizeof one);
        if (has_tints) {
            strew_sink_write(sink, walk->tints ? walk->tints + 4 * i : white, sizeof white);
        }
    }
}

void strew_write_ply(strew_job *job, strew_sink *sink) {
    bool has_tints = false;
    for (size_t i = 0; i < job->layer_count; i++) {
        has_tints = has_tints || job->layers[i].is_tinted;
    }
    write_header(job, sink, has_tints);
    for (size_t i = 0; i < job->layer_count; i++) {
        for (strew_walk walk = strew_walk_start(job, &job->layers[i], STREW_COLUMNS_ALL); strew_walk_next(&walk);) {
            write_points(sink, &walk, has_tints);
        }
    }
}
