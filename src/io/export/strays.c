#include "io/export/strays.h"

#include "base/memory.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <unistd.h>

#define PAGE_STRAYS 512

// A bin's full pages lie in the file, and each leads to the one before it.
typedef struct page {
    int64_t previous;
    strew_stray strays[PAGE_STRAYS];
} page;

struct strew_strays {
    strew_job *job;
    size_t counts[STREW_STRAY_BINS];
    page pages[STREW_STRAY_BINS]; // each bin's newest

    FILE *file;           // null until a page is full
    int64_t end;          // of what the file holds
    size_t pages_on_file; // when none is left, its room is used again

    strew_stray *taken;
    size_t taken_capacity;
};

strew_strays *strew_strays_create(strew_job *job) {
    strew_strays *strays = strew_job_needs(job, calloc(1, sizeof *strays));
    if (strays) {
        strays->job = job;
    }
    return strays;
}

void strew_strays_destroy(strew_strays *strays) {
    if (strays) {
        if (strays->file) {
            (void)fclose(strays->file);
        }
        free(strays->taken);
        free(strays);
    }
}

static void fail(strew_strays *strays) {
    if (!strew_job_failed(strays->job)) {
        (void)strew_fail(&strays->job->error, STREW_IO_FAILED,
                         "%s: cannot keep the differences there (%s); set TMPDIR, or compare a smaller region",
                         g_get_tmp_dir(), strerror(errno));
    }
}

// It has no name, so nothing is left behind however the program ends. Unlike tmpfile, this follows TMPDIR.
static FILE *create_file(void) {
    char *path = NULL;
    const int descriptor = g_file_open_tmp(NULL, &path, NULL);
    if (descriptor < 0) {
        return NULL;
    }
    (void)unlink(path);
    g_free(path);
    FILE *file = fdopen(descriptor, "w+b");
    if (!file) {
        (void)close(descriptor);
    }
    return file;
}

static void file_away(strew_strays *strays, page *full) {
    if (!strays->file) {
        strays->file = create_file();
    }
    strays->end = strays->pages_on_file++ > 0 ? strays->end : 0;
    if (!strays->file || fseeko(strays->file, strays->end, SEEK_SET) != 0 ||
        fwrite(full, sizeof *full, 1, strays->file) != 1) {
        fail(strays);
    }
    full->previous = strays->end;
    strays->end += (int64_t)sizeof *full;
}

void strew_strays_add(strew_strays *strays, strew_stray stray) {
    const size_t bin = stray.id % STREW_STRAY_BINS;
    strays->pages[bin].strays[strays->counts[bin]++ % PAGE_STRAYS] = stray;
    if (strays->counts[bin] % PAGE_STRAYS == 0 && !strew_job_failed(strays->job)) {
        file_away(strays, &strays->pages[bin]);
    }
}

size_t strew_strays_take(strew_strays *strays, size_t bin_index, strew_stray **taken) {
    const size_t count = strays->counts[bin_index];
    strays->counts[bin_index] = 0;
    *taken = strew_job_needs(strays->job,
                             strew_grow(NULL, strays->taken, 0, &strays->taken_capacity, count, sizeof **taken));
    strays->taken = *taken ? *taken : strays->taken;
    if (!*taken || strew_job_failed(strays->job)) {
        return 0;
    }
    page *current = &strays->pages[bin_index];
    memcpy(*taken, current->strays, count % PAGE_STRAYS * sizeof **taken);
    for (size_t filled = count % PAGE_STRAYS; filled < count; filled += PAGE_STRAYS, strays->pages_on_file--) {
        if (fseeko(strays->file, current->previous, SEEK_SET) != 0 ||
            fread(current, sizeof *current, 1, strays->file) != 1) {
            fail(strays);
            return 0;
        }
        memcpy(*taken + filled, current->strays, sizeof current->strays);
    }
    return count;
}
