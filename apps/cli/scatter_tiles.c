#include "scatter_tiles.h"

#include "progress.h"
#include "report.h"

#include <dirent.h>
#include <limits.h>
#include <string.h>

exit_status strew_read_tiles_folder(const arguments *asked, strew_output *folder) {
    const char *path = asked->outputs.words[0];
    if (asked->outputs.count > 1 || strcmp(path, "-") == 0) {
        return strew_report_usage(asked->command, "--tile writes to one folder, such as -o tiles");
    }
    if (strew_format_of_path(path) < STREW_FORMAT_COUNT && !has_flag(asked, FLAG_FORMAT)) {
        return strew_report_usage(asked->command,
                                  "with --tile, %s would be a folder: give the tiles' format with --format", path);
    }
    *folder = (strew_output){path, has_flag(asked, FLAG_FORMAT) ? asked->format : strew_tiles_def_default().format};
    return EXIT_DONE;
}

// A recipe may use a tile of an earlier run, say as an obstacle.
static exit_status spare_tiles(const selection *chosen, const char *folder) {
    DIR *entries = opendir(folder);
    exit_status status = EXIT_DONE;
    for (const struct dirent *entry; entries && status == EXIT_DONE && (entry = readdir(entries));) {
        char path[PATH_MAX];
        if (strncmp(entry->d_name, "tile_", strlen("tile_")) == 0 &&
            snprintf(path, sizeof path, "%s/%s", folder, entry->d_name) < PATH_MAX) {
            status = strew_selection_spare(chosen, path);
        }
    }
    if (entries) {
        (void)closedir(entries);
    }
    return status;
}

static void print_report(const selection *chosen, const strew_tiles_def *def, const strew_tiles_report *report) {
    const uint32_t tiles = report->written + report->unchanged;
    if (def->shard_count == 1 && report->skipped == 0) {
        strew_warn_of_empty_layers(chosen);
    }
    if (report->spared > 0) {
        strew_report_warning("%s: kept %s file%s that the manifest no longer lists, but that someone has changed",
                             def->folder, strew_count_text(report->spared).text, strew_plural(report->spared));
    }
    (void)fprintf(stderr, "Placed %s instance%s in %s tile%s: %s written, %s unchanged\n",
                  strew_count_text(report->instances).text, strew_plural(report->instances),
                  strew_count_text(tiles).text, strew_plural(tiles), strew_count_text(report->written).text,
                  strew_count_text(report->unchanged).text);
    if (report->removed > 0) {
        (void)fprintf(stderr, "Removed %s file%s of an earlier run\n", strew_count_text(report->removed).text,
                      strew_plural(report->removed));
    }
    (void)fprintf(stderr, "%s %s\n", def->folder, report->is_whole ? "is up to date" : "waits for other shards");
}

exit_status strew_write_tiles(selection *chosen, void *folder) {
    const arguments *asked = chosen->asked;
    const strew_output *output = folder;
    strew_tiles_def def = strew_tiles_def_default();
    def.content = strew_selection_def(chosen, NULL, 0);
    def.folder = output->path;
    def.format = output->format;
    def.size = asked->tile_size;
    if (has_flag(asked, FLAG_SHARD)) {
        def.shard = asked->shard;
        def.shard_count = asked->shard_count;
    }
    if (spare_tiles(chosen, def.folder) != EXIT_DONE) {
        return EXIT_FAILED;
    }
    progress_bar bar;
    def.content.progress = strew_progress_start(&bar, NULL, 0);
    strew_tiles_report report;
    strew_error error;
    const strew_status status = strew_export_tiles(&def, &report, chosen->tallies, &error);
    strew_progress_finish(&bar);
    if (status != STREW_OK) {
        return strew_report_failure(&error);
    }
    print_report(chosen, &def, &report);
    return EXIT_DONE;
}
