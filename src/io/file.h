// Paths, and reading the files that they name. Every error starts with the path.
#ifndef STREW_IO_FILE_H
#define STREW_IO_FILE_H

#include <strew/status.h>

#include <stdio.h>

// What follows the last slash.
const char *strew_path_name(const char *path);

// The name's last dot and what follows it, or the empty text at its end.
const char *strew_path_extension(const char *path);

// Whether the extension is `extension`, such as ".png", in either case. Give it in lower case.
bool strew_path_has_extension(const char *path, const char *extension);

// `relative` as seen from the folder that holds `file`, or `relative` itself if it is absolute. The caller frees it.
char *strew_path_beside(const char *file, const char *relative);

// Opens a regular file for reading. `size` may be null.
strew_status strew_file_open(const char *path, FILE **file, uint64_t *size, strew_error *error);

// A whole file of at most `limit` bytes, followed by a zero byte that `size` does not count. The caller frees it.
strew_status strew_file_read(const char *path, uint64_t limit, uint8_t **bytes, size_t *size, strew_error *error);

#endif
