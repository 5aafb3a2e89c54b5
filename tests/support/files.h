// Files for tests. Each test is a process of its own, so nothing here needs freeing.
#ifndef STREW_TESTS_FILES_H
#define STREW_TESTS_FILES_H

#include <stddef.h>

// A file under the folder of real data that STREW_DATA names. Without that folder, skips the test and says so.
const char *data_path(const char *relative);

// A path in a folder of the test's own, which is removed when the test ends.
const char *scratch_path(const char *name);

// Each writes a file in that folder and returns its path.
const char *scratch_file(const char *name, const void *bytes, size_t size);
const char *scratch_text(const char *name, const char *text);

// Runs a shell command in that folder. It must succeed.
void run_in_scratch(const char *command);

// A whole file, followed by a zero byte. `size` may be null.
const char *file_content(const char *path, size_t *size);

// Sets a locale for numbers in which the decimal mark is a comma. It runs localedef.
void use_decimal_comma(void);

// As sprintf, into memory that lasts as long as the test.
const char *text_of(const char *format, ...) __attribute__((format(printf, 1, 2)));

// The tests write JSON with single quotes, and this makes them double.
const char *as_json(const char *text);

#endif
