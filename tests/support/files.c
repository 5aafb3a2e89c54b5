#include "support/files.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct lasting {
    struct lasting *next;
    char bytes[];
} lasting;

static lasting *all_lasting;
static const char *scratch_folder;

static char *allocate_lasting(size_t size) {
    lasting *block = calloc(1, sizeof *block + size + 1);
    if (!block) {
        abort();
    }
    block->next = all_lasting;
    all_lasting = block;
    return block->bytes;
}

const char *text_of(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    cr_assert_geq(length, 0);
    const char *copy = memcpy(allocate_lasting((size_t)length), text, (size_t)length);
    free(text);
    return copy;
}

const char *data_path(const char *relative) {
    const char *folder = getenv("STREW_DATA");
    if (!folder || !*folder) {
        // Criterion prints a skip only when verbose, and counts a warning of its own as a failure.
        fprintf(stderr, "%s::%s was skipped: STREW_DATA is not set\n", criterion_current_test->category,
                criterion_current_test->name);
        cr_skip_test("STREW_DATA is not set");
    }
    return text_of("%s/%s", folder, relative);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk) {
    (void)facts, (void)kind, (void)walk;
    return remove(path);
}

__attribute__((destructor)) static void remove_scratch_folder(void) {
    if (scratch_folder) {
        nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    }
}

const char *scratch_path(const char *name) {
    if (!scratch_folder) {
        static char pattern[] = P_tmpdir "/strew-test-XXXXXX";
        scratch_folder = mkdtemp(pattern);
        cr_assert_not_null(scratch_folder);
    }
    return text_of("%s/%s", scratch_folder, name);
}

const char *scratch_file(const char *name, const void *bytes, size_t size) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    cr_assert_not_null(file, "cannot write %s", path);
    cr_assert_eq(fwrite(bytes, 1, size, file), size);
    cr_assert_eq(fclose(file), 0);
    return path;
}

const char *scratch_text(const char *name, const char *text) {
    return scratch_file(name, text, strlen(text));
}

const char *file_content(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    cr_assert_not_null(file, "cannot read %s", path);
    cr_assert_eq(fseek(file, 0, SEEK_END), 0);
    const size_t length = (size_t)ftell(file);
    rewind(file);
    char *content = allocate_lasting(length);
    cr_assert_eq(fread(content, 1, length, file), length);
    cr_assert_eq(fclose(file), 0);
    if (size) {
        *size = length;
    }
    return content;
}

void use_decimal_comma(void) {
    const char *source = scratch_text("comma.txt", "LC_NUMERIC\ndecimal_point \",\"\nEND LC_NUMERIC\n");
    // localedef fails for the categories that are left out, yet writes this one.
    cr_assert_neq(system(text_of("localedef -c -i %s %s 2>/dev/null", source, scratch_path("comma"))), -1);
    cr_assert_eq(setenv("LOCPATH", scratch_path(""), 1), 0);
    cr_assert_not_null(setlocale(LC_NUMERIC, "comma"));
}

void run_in_scratch(const char *command) {
    cr_assert_eq(system(text_of("cd '%s' && %s", scratch_path(""), command)), 0, "failed: %s", command);
}

const char *as_json(const char *text) {
    char *json = (char *)text_of("%s", text);
    for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return json;
}
