// The file of hand edits that a recipe's `edits` key names.
#ifndef STREW_IO_EDITS_FILE_H
#define STREW_IO_EDITS_FILE_H

#include "../world.h"

typedef struct strew_edits_def {
    const strew_world *world; // names the layer and the models
    uint32_t layer;
    const strew_edit *edits; // in place of all that the world's layer has
    size_t edit_count;
    const char *text; // the file as it was loaded into that world. Null for a new one
    size_t size;
} strew_edits_def;

// The file's new text, which the caller frees with `free`. Only the entries that differ are rewritten: the rest stay,
// with their comments, as do those for layers and models that the world does not have. A list or mapping in
// brackets that has a change in it is written again, with one entry to a line. The text must be UTF-8.
STREW_API strew_status strew_edits_rewrite(const strew_edits_def *def, char **text, size_t *size, strew_error *error);

#endif
