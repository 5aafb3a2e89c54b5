// Finds which entries of a file of edits differ from the edits that a layer is to have.
#include <strew/io/edits_file.h>

#include "base/sort.h"
#include "base/ticks.h"
#include "io/recipe/edits_layout.h"
#include "io/recipe/loader.h"
#include "io/recipe/plain.h"

#include <strew/io/mesh_file.h>

#include <assert.h>
#include <float.h>
#include <inttypes.h>

typedef struct comparison {
    const strew_edits_def *def;
    strew_pool *pool;
    strew_error *error;
    strew_edits_file file;
    uint32_t *models;   // the world's index for each of the file's
    strew_edit *wanted; // in order of id
    strew_entry_changes changes;
} comparison;

// As the loader does. A model that some entry brings in by its file is always written so, since that entry may go.
static strew_status match_models(comparison *compare) {
    const uint32_t count = strew_world_describe(compare->def->world).model_count;
    const strew_edits_names *written = &compare->file.models;
    const char **spellings = strew_pool_allocate(compare->pool, count, sizeof(const char *));
    compare->changes.world_models = spellings;
    compare->changes.written_models = strew_pool_allocate(compare->pool, written->count, sizeof(const char *));
    compare->models = strew_pool_allocate(compare->pool, written->count, sizeof *compare->models);
    if (!spellings || !compare->changes.written_models || !compare->models) {
        return strew_out_of_memory(compare->error);
    }
    strew_table by_name = {.pool = compare->pool};
    for (uint32_t i = 0; i < count; i++) {
        spellings[i] = strew_world_model(compare->def->world, i)->name;
        STREW_TRY(strew_table_set(&by_name, spellings[i], (const void *)&spellings[i], compare->error));
    }
    for (const strew_edits_name *name = written->first; name; name = name->next) {
        const char **spelling = (const char **)strew_table_find(&by_name, name->text);
        if (!spelling && (strew_builtin_in(name->text) || strew_is_mesh_path(name->text))) {
            const char *own_name = strew_default_model_name(compare->pool, name->text);
            if (!own_name) {
                return strew_out_of_memory(compare->error);
            }
            spelling = (const char **)strew_table_find(&by_name, own_name);
            if (spelling) {
                *spelling = name->text;
            }
        }
        compare->changes.written_models[name->index] = name->text;
        compare->models[name->index] = spelling ? (uint32_t)(spelling - spellings) : STREW_NO_MODEL;
    }
    return STREW_OK;
}

static bool is_scale(float factor) {
    return fabsf(factor) >= STREW_LEAST_EDITED_SCALE && fabs((double)factor) <= STREW_MAX_SCALE;
}

static bool is_rotation(strew_quat turn) {
    const float sum = fabsf(turn.x) + fabsf(turn.y) + fabsf(turn.z) + fabsf(turn.w);
    return sum >= FLT_MIN && sum <= FLT_MAX;
}

// The value that the file could not hold, or null.
static const char *fault_of(const strew_edit *edit, uint32_t model_count) {
    const uint32_t used = edit->kinds == STREW_EDIT_ADD ? UINT32_MAX : edit->kinds;
    if (edit->kinds > STREW_EDIT_ADD) {
        return "kinds";
    }
    if (used & STREW_EDIT_MOVE && (!strew_in_world(edit->position.x, edit->position.z) ||
                                   (edit->keeps_height && !(fabs(edit->position.y) <= STREW_MAX_LENGTH)))) {
        return "position";
    }
    if (used & STREW_EDIT_TURN && !is_rotation(edit->rotation)) {
        return "rotation";
    }
    if (used & STREW_EDIT_SCALE && !(is_scale(edit->scale.x) && is_scale(edit->scale.y) && is_scale(edit->scale.z))) {
        return "scale";
    }
    return used & STREW_EDIT_SWAP && edit->model >= model_count ? "model" : NULL;
}

// Sorts them, and leaves each with only the kinds that have entries of their own.
static strew_status take_wanted(comparison *compare) {
    const strew_edits_def *def = compare->def;
    STREW_TRY(strew_check_count("edits", def->edit_count, STREW_MAX_EDITS, compare->error));
    strew_edit *wanted = compare->wanted = strew_duplicate(NULL, def->edits, def->edit_count, sizeof *wanted);
    STREW_TRY(strew_pool_adopt(compare->pool, wanted, free, compare->error));
    if (!wanted || !strew_sort(NULL, wanted, def->edit_count, sizeof *wanted, offsetof(strew_edit, id))) {
        return strew_out_of_memory(compare->error);
    }
    const uint32_t model_count = strew_world_describe(def->world).model_count;
    for (strew_edit *edit = wanted; edit < wanted + def->edit_count; edit++) {
        if (edit > wanted && edit->id == edit[-1].id) {
            return strew_fail(compare->error, STREW_INVALID, "0x%016" PRIx64 " has two edits", edit->id);
        }
        if (edit->kinds < 2 * STREW_EDIT_ADD && edit->kinds & (STREW_EDIT_REMOVE | STREW_EDIT_ADD)) {
            edit->kinds = edit->kinds & STREW_EDIT_REMOVE ? STREW_EDIT_REMOVE : STREW_EDIT_ADD;
        }
        const char *fault = fault_of(edit, model_count);
        if (fault) {
            return strew_fail(compare->error, STREW_INVALID, "the edit of 0x%016" PRIx64 " has invalid %s", edit->id,
                              fault);
        }
    }
    return STREW_OK;
}

// Of one id. The run may be empty, and the edit may have no kinds.
static void compare_instance(comparison *compare, strew_entry_run run, const strew_edit *wanted) {
    const strew_edit had = strew_entry_run_edit(run, compare->models);
    if (had.kinds == wanted->kinds && strew_edits_agree(&had, wanted, had.kinds)) {
        return;
    }
    uint32_t unwritten = wanted->kinds;
    for (const strew_entry_place *place = run.first; place < run.end; place++) {
        const strew_edit edit = strew_entry_edit(place->entry, compare->models);
        const bool stays =
            wanted->kinds & edit.kinds ? strew_edits_agree(&edit, wanted, edit.kinds) : edit.model == STREW_NO_MODEL;
        compare->changes.fates[place->entry - compare->file.entries] =
            (strew_entry_fate){!stays, !stays && unwritten & edit.kinds ? wanted : NULL};
        unwritten &= ~edit.kinds;
    }
    for (strew_section section = 0; section < STREW_SECTION_COUNT; section++) {
        strew_new_entries *added = &compare->changes.added[section];
        if (unwritten >> section & 1) {
            added->edits[added->count++] = wanted;
        }
    }
}

static strew_status find_changes(comparison *compare) {
    strew_entry_changes *changes = &compare->changes;
    bool is_whole = (changes->fates = strew_pool_allocate(compare->pool, compare->file.count, sizeof *changes->fates));
    for (strew_new_entries *added = changes->added; is_whole && added < changes->added + STREW_SECTION_COUNT; added++) {
        added->edits = strew_pool_allocate(compare->pool, compare->def->edit_count, sizeof(const strew_edit *));
        is_whole = added->edits != NULL;
    }
    if (!is_whole) {
        return strew_out_of_memory(compare->error);
    }
    const strew_edits_name *layer = strew_table_find(&compare->file.layers.by_text, changes->layer);
    const strew_entry_place *place = compare->file.order + (layer ? layer->first : 0);
    const strew_entry_place *places_end = place + (layer ? layer->count : 0);
    const strew_edit *wanted = compare->wanted, *wanted_end = wanted + compare->def->edit_count;
    while (place < places_end || wanted < wanted_end) {
        const bool is_written = place < places_end && (wanted == wanted_end || place->key <= wanted->id);
        const bool is_wanted = !is_written || (wanted < wanted_end && wanted->id == place->key);
        const strew_entry_run run = strew_entry_run_at(place, is_written ? places_end : place);
        compare_instance(compare, run, is_wanted ? wanted++ : &(strew_edit){0});
        place = run.end;
    }
    return STREW_OK;
}

static strew_status rewrite(comparison *compare, FILE *out) {
    const strew_edits_def *def = compare->def;
    const strew_layer_def *layer = strew_world_layer(def->world, def->layer);
    if (!layer) {
        return strew_fail(compare->error, STREW_INVALID, "the world has no layer %" PRIu32, def->layer);
    }
    strew_retouch text = {.text = def->text ? def->text : "", .size = def->text ? def->size : 0, .out = out};
    if (text.size > 0 && (unsigned char)text.text[0] >= 0xfe) {
        return strew_fail(compare->error, STREW_UNSUPPORTED, "the file of edits is UTF-16; save it as UTF-8 text");
    }
    strew_document document = {.path = "the edits", .bytes = text.text, .size = text.size, .error = compare->error};
    compare->changes = (strew_entry_changes){.file = &compare->file, .layer = layer->name};
    STREW_TRY(take_wanted(compare));
    STREW_TRY(strew_edits_file_read(&document, compare->pool, compare->pool, &compare->file));
    STREW_TRY(match_models(compare));
    STREW_TRY(find_changes(compare));
    STREW_TRY(strew_retouch_start(&text, compare->pool, compare->error));
    strew_lay_out_changes(&compare->changes, document.root.node, &text);
    strew_retouch_finish(&text);
    return ferror(out) ? strew_out_of_memory(compare->error) : STREW_OK;
}

strew_status strew_edits_rewrite(const strew_edits_def *def, char **text, size_t *size, strew_error *error) {
    assert(def && def->world && (def->edits || def->edit_count == 0) && text && size);
    *text = NULL;
    strew_host_settings host;
    STREW_TRY(strew_enter_plain_settings(&host, error));
    strew_pool pool = {0};
    strew_error failure = {0};
    FILE *out = open_memstream(text, size);
    strew_status status =
        out ? rewrite(&(comparison){.def = def, .pool = &pool, .error = &failure}, out) : strew_out_of_memory(&failure);
    if (out && (fclose(out) != 0 || !*text) && status == STREW_OK) {
        status = strew_out_of_memory(&failure);
    }
    strew_pool_clear(&pool);
    strew_leave_plain_settings(&host);
    if (status != STREW_OK) {
        free(*text);
        *text = NULL;
        return strew_fail(error, status, "%s", failure.message);
    }
    return STREW_OK;
}
