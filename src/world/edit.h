// Hand edits as they are given: what makes one valid, and when two are the same.
#ifndef STREW_WORLD_EDIT_H
#define STREW_WORLD_EDIT_H

#include <strew/edit.h>
#include <strew/status.h>

// Whether it gives that kind of value. Adding gives them all.
static inline bool strew_edit_gives(const strew_edit *edit, uint32_t kinds) {
    return (edit->kinds & (kinds | STREW_EDIT_ADD)) != 0;
}

// Checks the values that each one gives, but not that their ids differ. `footprint` is their layer's, or 0.
strew_status strew_edits_check(const strew_edit *edits, size_t count, uint32_t model_count, float footprint,
                               strew_error *error);

// The edit with those of `over`'s values that it gives in place of its own.
strew_edit strew_edit_overlaid(strew_edit edit, const strew_edit *over);

// Values that they do not give may differ.
bool strew_edits_are_same(const strew_edit *a, const strew_edit *b);

// The larger of the scales along X and Z, which is what a footprint and a radius go by.
float strew_size_in_plan(strew_vec3 scale);

#endif
