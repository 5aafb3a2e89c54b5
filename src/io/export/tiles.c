// A tiled export from start to end: read what earlier runs left, bring each of the shard's tiles up to date, and write
// the manifest if no other tile is missing.
#include "io/export/tiles.h"

#include "base/check.h"
#include "io/export/tiles_survey.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

// The survey's share of the work on a tile.
#define SURVEY_SHARE 0.3

typedef struct run {
    strew_tiling tiling;
    strew_tally *tallies;
    double from, to;      // the part of the whole progress that the step in hand stands for
    GHashTable *warnings; // those that were passed on: every tile is likely to have the same
} run;

strew_tiles_def strew_tiles_def_default(void) {
    return (strew_tiles_def){
        .content = strew_export_def_default(), .format = STREW_FORMAT_GLB, .size = 256, .shard = 1, .shard_count = 1};
}

static bool report_progress(void *user, double done) {
    const run *work = user;
    const strew_progress *progress = &work->tiling.def->content.progress;
    return !progress->report || progress->report(progress->user, work->from + (work->to - work->from) * done);
}

static void warn_once(void *user, const char *message) {
    const run *work = user;
    const strew_logger *logger = &work->tiling.def->content.logger;
    const char *after_path = g_str_has_prefix(message, work->tiling.drafts) ? strstr(message, ": ") : NULL;
    if (logger->warn && g_hash_table_add(work->warnings, g_strdup(after_path ? after_path : message))) {
        g_autofree char *plain = after_path ? g_strconcat(work->tiling.def->folder, after_path, NULL) : NULL;
        logger->warn(logger->user, plain ? plain : message);
    }
}

// Starts a step that takes the progress from one point of a tile's work to another.
static strew_status step(run *work, size_t tile, double from, double to) {
    const double count = (double)work->tiling.count;
    work->from = ((double)tile + from) / count;
    work->to = ((double)tile + to) / count;
    return report_progress(work, 0) ? STREW_OK : strew_fail(work->tiling.error, STREW_CANCELLED, "cancelled");
}

// The tile's record, if it is current and all its files are in place; otherwise null.
static json_t *finished_record(strew_tiling *tiling, size_t tile) {
    const char *text = tiling->records[tile];
    json_auto_t *record = !text ? NULL : *text ? json_loads(text, 0, NULL) : json_object();
    json_auto_t *files = strew_record_files(record);
    for (size_t i = 0; i < json_array_size(files); i++) {
        if (!strew_tiling_holds(tiling, json_array_get(files, i))) {
            return NULL;
        }
    }
    return json_incref(record);
}

static uint64_t instances_in(const json_t *record) {
    return (uint64_t)json_integer_value(json_object_get(record, "instances"));
}

// Whatever else a writer leaves among the drafts, such as a texture, is a file that the tile needs.
static strew_status describe_drafts(const strew_tiling *tiling, const char *tile_name, json_t *record) {
    g_autoptr(GPtrArray) names = strew_list_folder(tiling->drafts);
    json_auto_t *own = NULL, *needs = json_array();
    STREW_TRY(strew_tiling_describe(tiling, tile_name, &own));
    bool failed = json_object_update(record, own) != 0;
    for (guint i = 0; i < names->len; i++) {
        if (strcmp(names->pdata[i], tile_name) != 0) {
            json_t *file = NULL;
            STREW_TRY(strew_tiling_describe(tiling, names->pdata[i], &file));
            failed |= json_array_append_new(needs, file) != 0;
        }
    }
    failed |= json_object_set(record, "needs", needs) != 0;
    return failed ? strew_out_of_memory(tiling->error) : STREW_OK;
}

// Such a tile has something in it even where nothing is placed.
static bool shows_ground(const strew_tiles_def *def) {
    const bool is_table = def->format == STREW_FORMAT_CSV || def->format == STREW_FORMAT_PLY;
    return def->format == STREW_FORMAT_PNG || (def->content.ground && !is_table);
}

// Fills in the record, and leaves the tile's files among the drafts.
static strew_status draft_tile(run *work, size_t tile, json_t *record) {
    const strew_tiling *tiling = &work->tiling;
    const strew_cell cell = strew_tiling_cell(tiling, tile);
    const strew_format format = tiling->def->format;
    strew_export_def def = tiling->def->content;
    def.region = strew_tiling_region(tiling, tile);
    def.progress = (strew_progress){report_progress, work};
    def.logger = (strew_logger){warn_once, work};

    json_auto_t *survey = NULL;
    STREW_TRY(strew_survey_tile(&def, &survey, work->tallies, tiling->error));
    if (instances_in(survey) == 0 && !shows_ground(tiling->def)) {
        return STREW_OK;
    }
    if (json_object_set_new(record, "region", strew_region_json(def.region)) || json_object_update(record, survey)) {
        return strew_out_of_memory(tiling->error);
    }
    g_autofree char *name =
        g_strdup_printf("tile_%" PRId64 "_%" PRId64 ".%s", cell.x, cell.z, strew_format_name(format));
    g_autofree char *path = g_build_filename(tiling->drafts, name, NULL);
    def.outputs = &(strew_output){.path = path, .format = format};
    def.output_count = 1;
    STREW_TRY(step(work, tile, SURVEY_SHARE, 1));
    strew_error cause;
    if (strew_export(&def, NULL, &cause) != STREW_OK) {
        // The user knows the file by its final name.
        const bool names_draft = g_str_has_prefix(cause.message, tiling->drafts);
        return strew_fail(tiling->error, cause.status, "%s%s", names_draft ? tiling->def->folder : "",
                          cause.message + (names_draft ? strlen(tiling->drafts) : 0));
    }
    return describe_drafts(tiling, name, record);
}

// The journal comes first, so that no file of ours is ever in the folder without a record that says so.
static strew_status publish_tile(strew_tiling *tiling, size_t tile, const json_t *record, bool *changed) {
    STREW_TRY(strew_tiling_note(tiling, tile, record));
    json_auto_t *files = strew_record_files(record);
    for (size_t i = 0; i < json_array_size(files); i++) {
        STREW_TRY(strew_tiling_publish(tiling, json_array_get(files, i), changed));
    }
    return STREW_OK;
}

static strew_status update_tile(run *work, size_t tile) {
    strew_tiling *tiling = &work->tiling;
    strew_tiles_report *report = &tiling->report;
    STREW_TRY(step(work, tile, 0, SURVEY_SHARE));
    json_auto_t *record = finished_record(tiling, tile);
    bool changed = false;
    if (record) {
        report->skipped++;
    } else {
        const strew_cell cell = strew_tiling_cell(tiling, tile);
        record = json_pack("{s[II]}", "cell", (json_int_t)cell.x, (json_int_t)cell.z);
        STREW_TRY(record ? draft_tile(work, tile, record) : strew_out_of_memory(tiling->error));
        STREW_TRY(publish_tile(tiling, tile, record, &changed));
    }
    report->instances += instances_in(record);
    ++*(changed ? &report->written : json_object_get(record, "file") ? &report->unchanged : &report->empty);
    return STREW_OK;
}

static strew_status replace_manifest(strew_tiling *tiling, uint64_t instances) {
    g_autofree char *path = g_build_filename(tiling->drafts, STREW_MANIFEST_NAME, NULL);
    json_auto_t *file = NULL;
    STREW_TRY(strew_tiling_write_manifest(tiling, path, instances));
    STREW_TRY(strew_tiling_describe(tiling, STREW_MANIFEST_NAME, &file));
    return strew_tiling_publish(tiling, file, &(bool){false});
}

// Each shard looks for the others' records only after it has written its own, so the last to finish finds them all.
// If two do, they write the same bytes. Records go only once they have served to remove what is stale.
static strew_status conclude(run *work) {
    strew_tiling *tiling = &work->tiling;
    tiling->is_shard_done = true;
    STREW_TRY(strew_tiling_read(tiling));
    for (size_t tile = 0; tile < tiling->count; tile++) {
        if (!tiling->records[tile]) {
            return STREW_OK;
        }
    }
    if (tiling->def->shard_count > 1 && tiling->is_manifest_current && tiling->journals->len == 0) {
        tiling->report.is_whole = true; // or else each shard would read every tile, to change nothing
        return STREW_OK;
    }
    uint64_t instances = 0;
    for (size_t tile = 0; tile < tiling->count; tile++) {
        STREW_TRY(step(work, tiling->count, 0, 0));
        json_auto_t *record = finished_record(tiling, tile), *files = strew_record_files(record);
        if (!record) {
            return STREW_OK;
        }
        for (size_t i = 0; i < json_array_size(files); i++) {
            g_hash_table_remove(tiling->known, json_string_value(json_object_get(json_array_get(files, i), "file")));
        }
        instances += instances_in(record);
    }
    STREW_TRY(strew_tiling_remove_known(tiling));
    STREW_TRY(replace_manifest(tiling, instances));
    g_ptr_array_add(tiling->journals, strew_tiling_path(tiling, STREW_OUTDATED_MANIFEST_NAME));
    for (guint i = 0; i < tiling->journals->len; i++) {
        const char *path = tiling->journals->pdata[i];
        STREW_TRY(strew_tiling_check(tiling, unlink(path) == 0 || errno == ENOENT, path));
    }
    tiling->report.is_whole = true;
    return STREW_OK;
}

static strew_status update_folder(run *work) {
    strew_tiling *tiling = &work->tiling;
    const char *folder = tiling->def->folder;
    STREW_TRY(strew_tiling_plan(tiling));
    tiling->records = g_new0(char *, tiling->count);
    STREW_TRY(strew_tiling_check(tiling, g_mkdir_with_parents(folder, 0777) == 0, folder));
    STREW_TRY(strew_tiling_read(tiling));
    STREW_TRY(strew_tiling_open_drafts(tiling));
    for (size_t tile = 0; tile < tiling->count; tile++) {
        if (strew_tiling_owns(tiling, tile)) {
            STREW_TRY(update_tile(work, tile));
        }
    }
    // Over NFS, it is closing a file that shows it to other machines.
    STREW_TRY(strew_tiling_check(tiling, !tiling->journal || fclose(g_steal_pointer(&tiling->journal)) == 0, folder));
    return conclude(work);
}

static GHashTable *create_set(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

strew_status strew_export_tiles(const strew_tiles_def *def, strew_tiles_report *report, strew_tally *tallies,
                                strew_error *error) {
    assert(def && def->folder && def->content.world);
    if (tallies) {
        memset(tallies, 0, strew_world_describe(def->content.world).layer_count * sizeof *tallies);
    }
    g_autoptr(GHashTable) known = create_set(), verified = create_set(), warnings = create_set();
    g_autoptr(GPtrArray) journals = g_ptr_array_new_with_free_func(g_free);
    run work = {.tiling = {.def = def, .error = error, .known = known, .verified = verified, .journals = journals},
                .tallies = tallies,
                .warnings = warnings};
    strew_tiling *tiling = &work.tiling;
    const strew_status status = update_folder(&work);
    if (report) {
        *report = tiling->report;
    }
    if (tiling->journal) {
        (void)fclose(tiling->journal);
    }
    strew_tiling_close_drafts(tiling);
    for (size_t tile = 0; tiling->records && tile < tiling->count; tile++) {
        g_free(tiling->records[tile]);
    }
    g_free(tiling->records);
    json_decref(tiling->settings);
    return status;
}
