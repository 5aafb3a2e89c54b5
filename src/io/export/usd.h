// What the parts of the OpenUSD writer share. The file is USD's text form, which is written in one pass: a prim may
// refer to one that comes later, so the prototypes follow the instances.
#ifndef STREW_IO_EXPORT_USD_H
#define STREW_IO_EXPORT_USD_H

#include "io/export/sink.h"

#include <math.h>

typedef struct strew_usd {
    strew_sink *sink;
    unsigned depth; // of the prims that are open
} strew_usd;

// usd_text.c

#define STREW_USD_LONGEST_NAME 64

typedef struct strew_usd_name {
    char text[STREW_USD_LONGEST_NAME + sizeof "__18446744073709551615"];
} strew_usd_name;

// A prim's name for a user's. Names that differ, and have different indices, stay different.
strew_usd_name strew_usd_identifier(const char *name, size_t index);

// That of a part's mesh and its material. Parts may share a name, so it always ends with the index.
strew_usd_name strew_usd_part_name(const strew_mesh *mesh, size_t index);

// Starts a line at the current depth.
void strew_usd_indent(const strew_usd *usd);

// An indented line, formatted as by `strew_sink_print`.
#define STREW_USD_LINE(usd, ...)                                                                                       \
    (strew_usd_indent(usd), strew_sink_print((usd)->sink, __VA_ARGS__), strew_sink_write((usd)->sink, "\n", 1))

// A line of `before`, and then any text as a quoted string.
void strew_usd_string(const strew_usd *usd, const char *before, const char *text);

// The braces around a prim's content.
void strew_usd_open(strew_usd *usd);
void strew_usd_close(strew_usd *usd);

// Defines a prim and opens it. `display_name` may be null.
void strew_usd_open_named(strew_usd *usd, const char *type, const char *identifier, const char *display_name);

// A line of `declaration`, and a number or a tuple of up to four as its value.
void strew_usd_value(const strew_usd *usd, const char *declaration, const float *values, size_t width);

// An array's line is its start, its items, each with its place in the array, and its end.
void strew_usd_start_array(const strew_usd *usd, const char *declaration);
void strew_usd_floats(const strew_usd *usd, size_t place, const float *values, size_t width);
void strew_usd_integer(const strew_usd *usd, size_t place, int64_t value);
void strew_usd_end_array(const strew_usd *usd, bool by_vertex);

static inline void strew_usd_vector(const strew_usd *usd, size_t place, strew_vec3 vector) {
    strew_usd_floats(usd, place, (const float[]){vector.x, vector.y, vector.z}, 3);
}

void strew_usd_extent(const strew_usd *usd, strew_bounds bounds);

// The open prim's transform: a move in doubles, after any mirroring of X.
void strew_usd_place(const strew_usd *usd, double x, double z, bool mirrored);

// usd_material.c

// A material for each part, as children of the open prim, whose path is `scope`.
void strew_usd_write_materials(strew_usd *usd, const char *scope, const strew_mesh *mesh);

// usd_mesh.c: a mesh for each part, bound to the materials in `scope`.
void strew_usd_write_meshes(strew_usd *usd, const char *scope, const strew_mesh *mesh);

#endif
