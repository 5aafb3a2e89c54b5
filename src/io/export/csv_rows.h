// A CSV's header and rows, plain or as an engine wants them.
#ifndef STREW_IO_EXPORT_CSV_ROWS_H
#define STREW_IO_EXPORT_CSV_ROWS_H

#include "io/export/decimal.h"

#include <strew/world.h>

// The most that a row needs, besides its layer's and its model's fields.
#define STREW_CSV_ROW_ROOM (14 * STREW_NUMBER_ROOM)

// What the rows of one batch are made from. Fields are quoted, and end with their commas.
typedef struct strew_csv_batch {
    const strew_instances *instances;
    uint32_t layer;
    const char *layer_field;
    char **model_fields; // for each model: its name and, for an engine, its asset
} strew_csv_batch;

typedef struct strew_csv_dialect {
    const char *header;
    char *(*put_row)(char *text, const strew_csv_batch *batch, size_t row); // returns the row's end
} strew_csv_dialect;

// STREW_ENGINE_NONE gives the plain one.
strew_csv_dialect strew_csv_dialect_of(strew_engine engine);

#endif
