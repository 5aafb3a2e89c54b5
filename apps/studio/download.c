// Exports, as downloads. They are written to a private folder, which is gone before the first byte is sent.
#include "routes.h"

#include <glib/gstdio.h>
#include <minizip/zip.h>
#include <string.h>

// Adds the paths of what is in and under a folder, relative to `root`. A folder comes after all that it holds.
// NOLINTNEXTLINE(misc-no-recursion): only as deep as an export's own folders
static void list_tree(const char *root, const char *folder, GPtrArray *names) {
    g_autofree char *path = g_build_filename(root, folder, NULL);
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        char *relative = g_build_filename(folder, name, NULL);
        list_tree(root, relative, names);
        g_ptr_array_add(names, relative);
    }
}

static void remove_tree(const char *root) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    list_tree(root, "", names);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(root, names->pdata[i], NULL);
        (void)g_remove(path);
    }
    (void)g_rmdir(root);
}

// Null on failure. The bytes outlast the file's name.
static GBytes *map_file(const char *root, const char *name) {
    g_autofree char *path = g_build_filename(root, name, NULL);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

static bool add_to_archive(zipFile archive, const char *name, GBytes *bytes) {
    enum { UTF8_NAME = 1 << 11, MADE_ON_UNIX = 3 << 8, MEMORY_LEVEL = 8, PIECE = 1 << 30 };
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    const int date =
        (g_date_time_get_year(now) - 1980) << 9 | g_date_time_get_month(now) << 5 | g_date_time_get_day_of_month(now);
    const int time = g_date_time_get_hour(now) << 11 | g_date_time_get_minute(now) << 5;
    const zip_fileinfo info = {.dosDate = (uLong)date << 16 | (uLong)time,
                               .external_fa = (uLong)(S_IFREG | 0644) << 16};
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    int result =
        zipOpenNewFileInZip4_64(archive, name, &info, NULL, 0, NULL, 0, NULL, Z_DEFLATED, Z_BEST_SPEED, 0, -MAX_WBITS,
                                MEMORY_LEVEL, Z_DEFAULT_STRATEGY, NULL, 0, MADE_ON_UNIX, UTF8_NAME, size >= PIECE);
    for (size_t at = 0; result == ZIP_OK && at < size; at += PIECE) {
        result = zipWriteInFileInZip(archive, data + at, (unsigned)MIN(size - at, PIECE));
    }
    return result == ZIP_OK && zipCloseFileInZip(archive) == ZIP_OK;
}

static bool write_archive(const char *root, const GPtrArray *names, const char *archive_name) {
    g_autofree char *archive_path = g_build_filename(root, archive_name, NULL);
    zipFile archive = zipOpen64(archive_path, APPEND_STATUS_CREATE);
    bool is_good = archive != NULL;
    for (guint i = 0; is_good && i < names->len; i++) {
        g_autofree char *path = g_build_filename(root, names->pdata[i], NULL);
        if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
            g_autoptr(GBytes) bytes = map_file(root, names->pdata[i]);
            is_good = bytes && add_to_archive(archive, names->pdata[i], bytes);
        }
    }
    return archive && zipClose(archive, NULL) == ZIP_OK && is_good;
}

static bool answer_with_tree(const char *root, const char *stem, answer *reply) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    list_tree(root, "", names);
    g_autofree char *name = names->len == 1 ? g_strdup(names->pdata[0]) : g_strconcat(stem, ".zip", NULL);
    GBytes *bytes = names->len == 1 || write_archive(root, names, name) ? map_file(root, name) : NULL;
    if (!bytes) {
        return strew_refuse(reply, HTTP_FAILED, "cannot write %s in %s", name, g_get_tmp_dir());
    }
    strew_answer_bytes(reply, BINARY_TYPE, bytes);
    reply->download = g_steal_pointer(&name);
    return true;
}

static bool read_options(values asked, strew_format *format, strew_export_def *def) {
    const char *name = NULL;
    uint32_t ground = 0;
    if (!strew_read_text(asked, "format", &name) ||
        (strew_has(asked, "ground") && !strew_read_whole(asked, "ground", 0, 1, &ground))) {
        return false;
    }
    def->ground = ground;
    for (*format = 0; *format < STREW_FORMAT_COUNT && strcmp(name, strew_format_name(*format)) != 0;) {
        ++*format;
    }
    if (*format == STREW_FORMAT_COUNT) {
        return strew_refuse(asked.reply, HTTP_MALFORMED, "there is no format \"%.200s\"", name);
    }
    const char *engine = json_string_value(json_object_get(asked.object, "engine"));
    for (strew_engine each = 0; engine && each < STREW_ENGINE_COUNT; each++) {
        def->engine = each != STREW_ENGINE_USD && strcmp(engine, strew_engine_name(each)) == 0 ? each : def->engine;
    }
    return !engine || !*engine || def->engine != STREW_ENGINE_NONE ||
           strew_refuse(asked.reply, HTTP_MALFORMED, "engine must be godot, unity or unreal");
}

static bool goes_on(void *open, double done) {
    (void)done;
    return !strew_project_is_closing(open);
}

// The recipe's name, less its extension.
static char *stem_of(const char *path) {
    char *stem = g_filename_display_basename(path), *dot = strrchr(stem, '.');
    if (dot && dot != stem) {
        *dot = '\0';
    }
    return stem;
}

static bool export_edition(project *open, const edition *saved, strew_format format, strew_export_def def,
                           answer *reply) {
    g_autoptr(GError) failure = NULL;
    g_autofree char *root = g_dir_make_tmp("strew-XXXXXX", &failure);
    if (!root) {
        return strew_refuse(reply, HTTP_FAILED, "%s", failure->message);
    }
    g_autofree char *stem = stem_of(open->source.path);
    g_autofree char *path = g_strdup_printf("%s/%s.%s", root, stem, strew_format_name(format));
    const strew_output output = {path, format};
    def.world = saved->world;
    def.outputs = &output;
    def.output_count = 1;
    def.ground_mesh = strew_recipe_describe(saved->recipe).contents.ground_mesh;
    def.ground_origin = strew_recipe_describe(saved->recipe).contents.ground_origin;
    def.progress = (strew_progress){goes_on, open};
    strew_error error;
    const bool is_done =
        strew_passes(reply, strew_export(&def, NULL, &error), &error) && answer_with_tree(root, stem, reply);
    remove_tree(root);
    return is_done;
}

bool strew_get_export(project *open, values asked) {
    strew_export_def def = strew_export_def_default();
    strew_format format = STREW_FORMAT_COUNT;
    edition *saved =
        read_options(asked, &format, &def) ? strew_project_hold(open, EDITION_SAVED, NULL, asked.reply) : NULL;
    const bool is_done = saved && export_edition(open, saved, format, def, asked.reply);
    strew_project_release(open, saved);
    return is_done;
}
