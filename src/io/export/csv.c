// CSV: a row for each instance. Each batch is cut into slices, which threads turn into text side by side.
#include "io/export/formats.h"

#include "io/export/decimal.h"

#include <stdlib.h>
#include <string.h>

#define SLICE_COUNT 32

// The most text that a batch may need room for. Only very long names make it shorten the batches.
#define TEXT_LIMIT (16 << 20)

typedef struct table {
    char **model_fields; // for each of the world's models
    size_t longest_model_field;

    const char *layer_field;
    const strew_instances *instances;
    char *text; // `row_room` bytes for each row of the batch
    size_t row_room;
    size_t slice_sizes[SLICE_COUNT];
} table;

// A name as a field with its comma, quoted as RFC 4180 asks. An apostrophe keeps a spreadsheet from taking it for a
// formula; a name that starts with one gets another, so that a reader can always drop the first.
static char *create_field(const char *name) {
    char *field = malloc(2 * strlen(name) + sizeof "\"'\",");
    if (!field) {
        return NULL;
    }
    const char first = name[strspn(name, " ")];
    const bool guarded = first && strchr("=+-@'\t\r\n", first);
    const bool quoted = strpbrk(name, "\",;\t\r\n") != NULL;
    char *end = stpcpy(stpcpy(field, quoted ? "\"" : ""), guarded ? "'" : "");
    for (; *name; name++) {
        if (*name == '"') {
            *end++ = '"';
        }
        *end++ = *name;
    }
    (void)stpcpy(end, quoted ? "\"," : ",");
    return field;
}

static char *put_row(char *text, const table *rows, size_t row) {
    const strew_instances *instances = rows->instances;
    const strew_vec3 position = instances->positions[row], scale = instances->scales[row];
    const strew_quat turn = instances->rotations[row];

    text = strew_put_id(text, instances->ids[row]);
    *text++ = ',';
    text = stpcpy(text, rows->layer_field);
    text = stpcpy(text, rows->model_fields[instances->models[row]]);
    text = strew_put_coordinate(text, instances->origin_x + (double)position.x);
    *text++ = ',';
    text = strew_put_floats(text, &position.y, 1);
    *text++ = ',';
    text = strew_put_coordinate(text, instances->origin_z + (double)position.z);
    const float rest[] = {turn.x, turn.y, turn.z, turn.w, scale.x, scale.y, scale.z, instances->ranks[row]};
    *text++ = ',';
    text = strew_put_floats(text, rest, sizeof rest / sizeof *rest);
    *text++ = '\n';
    return text;
}

static size_t first_row(const table *rows, size_t slice) {
    return rows->instances->count * slice / SLICE_COUNT;
}

static char *slice_text(const table *rows, size_t slice) {
    return rows->text + rows->instances->capacity * slice / SLICE_COUNT * rows->row_room;
}

static void format_slice(void *context, size_t slice) {
    table *rows = context;
    char *const start = slice_text(rows, slice);
    char *end = start;
    for (size_t row = first_row(rows, slice), last = first_row(rows, slice + 1); row < last; row++) {
        end = put_row(end, rows, row);
    }
    rows->slice_sizes[slice] = (size_t)(end - start);
}

static void write_layer(strew_job *job, strew_job_layer *layer, table rows, strew_sink *sink) {
    char *layer_field = strew_job_needs(job, create_field(layer->def->name));
    if (!layer_field) {
        return;
    }
    strew_walk walk = strew_walk_start(job, layer, STREW_COLUMNS_ALL);
    rows.layer_field = layer_field;
    rows.instances = &walk.instances;
    rows.row_room = 12 * STREW_NUMBER_ROOM + strlen(layer_field) + rows.longest_model_field;
    while (walk.instances.capacity > SLICE_COUNT && walk.instances.capacity * rows.row_room > TEXT_LIMIT) {
        walk.instances.capacity /= 2;
    }
    rows.text = strew_job_needs(job, malloc(walk.instances.capacity * rows.row_room));

    while (strew_walk_next(&walk)) {
        strew_tasks_run(&job->world.tasks, SLICE_COUNT, format_slice, &rows);
        for (size_t slice = 0; slice < SLICE_COUNT; slice++) {
            strew_sink_write(sink, slice_text(&rows, slice), rows.slice_sizes[slice]);
        }
    }
    free(rows.text);
    free(layer_field);
}

void strew_write_csv(strew_job *job, strew_sink *sink) {
    table rows = {.model_fields = strew_job_needs(job, calloc(job->world.model_count + 1, sizeof(char *)))};
    if (!rows.model_fields) {
        return;
    }
    for (uint32_t model = 0; model < job->world.model_count; model++) {
        char *field = strew_job_needs(job, create_field(strew_world_model(job->def->world, model)->name));
        rows.model_fields[model] = field;
        if (field && strlen(field) > rows.longest_model_field) {
            rows.longest_model_field = strlen(field);
        }
    }

    strew_sink_print(sink, "id,layer,model,x,y,z,qx,qy,qz,qw,sx,sy,sz,rank\n");
    for (size_t i = 0; i < job->layer_count; i++) {
        write_layer(job, &job->layers[i], rows, sink);
    }

    for (uint32_t model = 0; model < job->world.model_count; model++) {
        free(rows.model_fields[model]);
    }
    free(rows.model_fields);
}
