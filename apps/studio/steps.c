// Undo steps. Each holds its files as they were and as they became, and swaps them only while they are as it left them.
#include "change.h"
#include "save.h"

typedef struct step {
    rewrite files[2]; // in the order to save them
    size_t count;
} step;

static void release_step(void *user) {
    step *self = user;
    for (size_t i = 0; i < self->count; i++) {
        g_free(self->files[i].path);
        g_bytes_unref(self->files[i].before);
        g_bytes_unref(self->files[i].after);
    }
    g_free(self);
}

// The way back is in the opposite order, so a file exists before the recipe names it, and until it no longer does.
static strew_status swap_files(void *user, strew_error *error) {
    step *self = user;
    for (size_t i = 0; i < self->count; i++) {
        const strew_status status = strew_save(self->files[i].path, self->files[i].before, self->files[i].after, error);
        if (status != STREW_OK) {
            while (i-- > 0) {
                (void)strew_save(self->files[i].path, self->files[i].after, self->files[i].before, NULL);
            }
            return status;
        }
    }
    const step done = *self;
    for (size_t i = 0; i < done.count; i++) {
        self->files[done.count - 1 - i] = (rewrite){done.files[i].path, done.files[i].after, done.files[i].before};
    }
    return STREW_OK;
}

// Returns the bytes that it holds on to.
static size_t add_file(step *self, const rewrite *file) {
    if (!file->path || strew_same_bytes(file->before, file->after)) {
        return 0;
    }
    self->files[self->count++] =
        (rewrite){g_strdup(file->path), file->before ? g_bytes_ref(file->before) : NULL, g_bytes_ref(file->after)};
    return (file->before ? g_bytes_get_size(file->before) : 0) + g_bytes_get_size(file->after);
}

bool strew_save_step(project *open, const char *name, const rewrite *recipe, const rewrite *other, answer *reply) {
    step *self = g_new0(step, 1);
    strew_operation operation = {name, self, sizeof *self, swap_files, release_step, .stands_alone = true};
    operation.size += add_file(self, other);
    operation.size += add_file(self, recipe);
    if (self->count == 0) {
        release_step(self);
        return true;
    }
    strew_error error;
    const strew_status status = strew_history_do(open->history, &operation, &error);
    return status == STREW_OK ||
           strew_refuse(reply, status == CHANGED_OUTSIDE ? HTTP_CONFLICT : HTTP_REFUSED, "%s", error.message);
}

// A step that a change outside has overtaken is dropped, so that those beyond it can be reached.
static bool travel(project *open, bool is_redo, answer *reply) {
    const strew_history_info steps = strew_history_describe(open->history);
    strew_error error;
    const strew_status status = (is_redo ? strew_history_redo : strew_history_undo)(open->history, &error);
    if (status == CHANGED_OUTSIDE) {
        strew_refuse(reply, HTTP_CONFLICT, "\"%s\" can no longer be %s, since %s",
                     is_redo ? steps.redo_name : steps.undo_name, is_redo ? "redone" : "undone", error.message);
        (void)strew_history_drop(open->history, is_redo, NULL);
    } else if (!strew_passes(reply, status, &error)) {
        return false;
    }
    if (!strew_project_refresh(open)) {
        strew_project_preview(open, NULL);
    }
    return status == STREW_OK;
}

bool strew_post_undo(project *open, values asked) {
    return travel(open, false, asked.reply);
}

bool strew_post_redo(project *open, values asked) {
    return travel(open, true, asked.reply);
}
