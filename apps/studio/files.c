#include "files.h"

#include "../extensions.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { MAX_FILE_BYTES = 256 << 20, MAX_LINKS = 40 };

// The coarsest file systems keep times to two seconds.
enum { SETTLING_SECONDS = 2 };

GBytes *strew_read_file(int folder, const char *path) {
    const int file = openat(folder, path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return NULL;
    }
    struct stat status;
    GBytes *bytes = NULL;
    if (fstat(file, &status) == 0 && S_ISREG(status.st_mode) && status.st_size <= MAX_FILE_BYTES) {
        // The byte to spare shows a file that has grown meanwhile, and gives an empty one an address.
        const size_t room = (size_t)status.st_size + 1;
        char *buffer = g_malloc(room);
        const ssize_t size = read(file, buffer, room);
        bytes = g_bytes_new_take(buffer, size < 0 ? 0 : (size_t)size);
        if (size < 0) {
            g_clear_pointer(&bytes, g_bytes_unref);
        }
    }
    (void)close(file);
    return bytes;
}

bool strew_same_bytes(GBytes *a, GBytes *b) {
    return a == b || (a && b && g_bytes_equal(a, b));
}

static void free_file(void *file) {
    g_bytes_unref(((used_file *)file)->bytes);
    g_free(file);
}

GHashTable *strew_files_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_file);
}

static bool same_time(struct timespec a, struct timespec b) {
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

static bool same_status(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
           same_time(a->st_mtim, b->st_mtim) && same_time(a->st_ctim, b->st_ctim);
}

// `earlier` may be null.
static used_file look_at(const char *path, bool is_held, const used_file *earlier) {
    used_file file = {.is_held = is_held};
    if (stat(path, &file.status) != 0) {
        file.status = (struct stat){0};
    }
    file.is_settled = time(NULL) - file.status.st_ctime > SETTLING_SECONDS;
    if (is_held && earlier && earlier->bytes && earlier->is_settled && same_status(&file.status, &earlier->status)) {
        file.bytes = g_bytes_ref(earlier->bytes);
    } else if (is_held) {
        file.bytes = strew_read_file(AT_FDCWD, path);
    }
    return file;
}

used_file *strew_files_add(GHashTable *files, GHashTable *earlier, const char *path, bool is_held) {
    used_file *file = g_hash_table_lookup(files, path);
    if (!file || (is_held && !file->is_held)) {
        file = g_new(used_file, 1);
        *file = look_at(path, is_held, g_hash_table_lookup(earlier, path));
        g_hash_table_insert(files, g_strdup(path), file);
    }
    return file;
}

// A held file counts as changed only if its bytes have, so the studio's own saves pass without a load.
static gboolean has_changed(void *path, void *value, void *unused) {
    (void)unused;
    used_file *known = value;
    const used_file now = look_at(path, known->is_held, known);
    const bool is_same = now.bytes || known->bytes ? strew_same_bytes(now.bytes, known->bytes)
                                                   : same_status(&now.status, &known->status);
    g_bytes_unref(is_same ? known->bytes : now.bytes);
    if (is_same) {
        *known = now;
    }
    return !is_same;
}

bool strew_files_have_changed(GHashTable *files) {
    return g_hash_table_find(files, has_changed, NULL) != NULL;
}

char *strew_real_path(const char *path) {
    g_autofree char *existing = g_strdup(path);
    g_autoptr(GString) rest = g_string_new("");
    for (int links = 0; links <= MAX_LINKS;) {
        g_autofree char *real = realpath(existing, NULL);
        if (real || errno != ENOENT) {
            return real ? g_build_filename(real, rest->str, NULL) : NULL;
        }
        g_autofree char *last = g_steal_pointer(&existing);
        g_autofree char *folder = g_path_get_dirname(last), *name = g_path_get_basename(last);
        g_autofree char *target = g_file_read_link(last, NULL);
        if (target) {
            existing = g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(folder, target, NULL);
            links++;
        } else if (strcmp(name, "..") == 0 || strcmp(name, ".") == 0 || g_str_has_suffix(last, "/")) {
            return NULL;
        } else {
            g_string_prepend_c(g_string_prepend(rest, name), '/');
            existing = g_strdup(folder);
        }
    }
    return NULL;
}

bool strew_same_file(const char *a, const char *b) {
    g_autofree char *first = strew_real_path(a), *second = strew_real_path(b);
    return first && g_strcmp0(first, second) == 0;
}

bool strew_leads_to_png(const char *path) {
    g_autofree char *real = strew_real_path(path);
    return real && has_extension(real, ".png");
}

bool strew_leads_to_yaml(const char *path) {
    g_autofree char *real = strew_real_path(path);
    return real && is_recipe_path(real);
}

bool strew_lies_under(const char *path, const char *folder) {
    g_autofree char *real = strew_real_path(path), *start = g_build_filename(folder, "/", NULL);
    return real && g_str_has_prefix(real, start);
}
