// CSV: a row for each instance. Each batch is cut into slices, which threads turn into text side by side.
#include "io/export/formats.h"

#include "io/export/csv_rows.h"

#include <stdlib.h>
#include <string.h>

#define SLICE_COUNT 32

// The most text that a batch may need room for. Only very long names make it shorten the batches.
#define TEXT_LIMIT (16 << 20)

typedef struct table {
    strew_csv_dialect dialect;
    strew_csv_batch batch;
    size_t longest_model_field;

    char *text; // `row_room` bytes for each row of the batch
    size_t row_room;
    size_t slice_sizes[SLICE_COUNT];
} table;

// A name as a field with its comma, quoted as RFC 4180 asks. An apostrophe keeps a spreadsheet from taking it for a
// formula; a name that starts with one gets another, so that a reader can always drop the first.
static char *put_field(char *field, const char *name) {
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
    return stpcpy(end, quoted ? "\"," : ",");
}

// One field, or two if `second` is not null.
static char *create_fields(const char *first, const char *second) {
    char *fields = malloc(2 * (strlen(first) + (second ? strlen(second) : 0) + sizeof "\"'\","));
    char *end = fields ? put_field(fields, first) : NULL;
    if (end && second) {
        (void)put_field(end, second);
    }
    return fields;
}

static char *create_model_fields(const strew_model *model, strew_engine engine) {
    if (engine == STREW_ENGINE_NONE) {
        return create_fields(model->name, NULL);
    }
    const char *source = model->source ? model->source : "";
    return create_fields(model->name, model->assets[engine] ? model->assets[engine] : source);
}

static size_t first_row(const table *rows, size_t slice) {
    return rows->batch.instances->count * slice / SLICE_COUNT;
}

static char *slice_text(const table *rows, size_t slice) {
    return rows->text + rows->batch.instances->capacity * slice / SLICE_COUNT * rows->row_room;
}

static void format_slice(void *context, size_t slice) {
    table *rows = context;
    char *const start = slice_text(rows, slice);
    char *end = start;
    for (size_t row = first_row(rows, slice), last = first_row(rows, slice + 1); row < last; row++) {
        end = rows->dialect.put_row(end, &rows->batch, row);
    }
    rows->slice_sizes[slice] = (size_t)(end - start);
}

static void write_layer(strew_job *job, strew_job_layer *layer, table rows, strew_sink *sink) {
    char *layer_field = strew_job_needs(job, create_fields(layer->def->name, NULL));
    if (!layer_field) {
        return;
    }
    strew_walk walk = strew_walk_start(job, layer, STREW_COLUMNS_ALL);
    rows.batch.layer = layer->index;
    rows.batch.layer_field = layer_field;
    rows.batch.instances = &walk.instances;
    rows.row_room = STREW_CSV_ROW_ROOM + strlen(layer_field) + rows.longest_model_field;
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
    table rows = {.dialect = strew_csv_dialect_of(job->def->engine),
                  .batch.model_fields = strew_job_needs(job, calloc(job->world.model_count + 1, sizeof(char *)))};
    if (!rows.batch.model_fields) {
        return;
    }
    for (uint32_t model = 0; model < job->world.model_count; model++) {
        char *field =
            strew_job_needs(job, create_model_fields(strew_world_model(job->def->world, model), job->def->engine));
        rows.batch.model_fields[model] = field;
        if (field && strlen(field) > rows.longest_model_field) {
            rows.longest_model_field = strlen(field);
        }
    }

    strew_sink_print(sink, "%s\n", rows.dialect.header);
    for (size_t i = 0; i < job->layer_count; i++) {
        write_layer(job, &job->layers[i], rows, sink);
    }

    for (uint32_t model = 0; model < job->world.model_count; model++) {
        free(rows.batch.model_fields[model]);
    }
    free(rows.batch.model_fields);
}
