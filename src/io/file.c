#include "io/file.h"

#include "base/check.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *strew_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *strew_path_extension(const char *path) {
    const char *dot = strrchr(strew_path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

// By ASCII alone: in a Turkish locale, strcasecmp does not match "TIF" with "tif".
bool strew_path_has_extension(const char *path, const char *extension) {
    const char *found = strew_path_extension(path);
    for (; *extension; found++, extension++) {
        if ((*found >= 'A' && *found <= 'Z' ? *found - 'A' + 'a' : *found) != *extension) {
            return false;
        }
    }
    return *found == '\0';
}

char *strew_path_beside(const char *file, const char *relative) {
    const int folder_length = relative[0] == '/' ? 0 : (int)(strew_path_name(file) - file);
    const size_t size = (size_t)folder_length + strlen(relative) + 1;
    char *path = malloc(size);
    if (path) {
        (void)snprintf(path, size, "%.*s%s", folder_length, file, relative);
    }
    return path;
}

static strew_status cannot_read(const char *path, const char *cause, strew_error *error) {
    (void)strew_fail(error, STREW_IO_FAILED, "%s: cannot read it: %s", path, cause);
    return STREW_IO_FAILED;
}

strew_status strew_file_open(const char *path, FILE **file, uint64_t *size, strew_error *error) {
    struct stat facts;
    if (stat(path, &facts) != 0) {
        return cannot_read(path, strerror(errno), error);
    }
    if (!S_ISREG(facts.st_mode)) {
        return cannot_read(path, S_ISDIR(facts.st_mode) ? "it is a folder" : "it is not a regular file", error);
    }
    *file = fopen(path, "rb");
    if (!*file) {
        return cannot_read(path, strerror(errno), error);
    }
    if (size) {
        *size = (uint64_t)facts.st_size;
    }
    return STREW_OK;
}

static strew_status read_whole(const char *path, FILE *file, size_t size, uint8_t **bytes, strew_error *error) {
    uint8_t *content = malloc(size + 1);
    if (!content) {
        return strew_out_of_memory(error);
    }
    if (fread(content, 1, size, file) != size) {
        const strew_status status = cannot_read(path, ferror(file) ? strerror(errno) : "it ended early", error);
        free(content);
        return status;
    }
    content[size] = 0;
    *bytes = content;
    return STREW_OK;
}

strew_status strew_file_read(const char *path, uint64_t limit, uint8_t **bytes, size_t *size, strew_error *error) {
    FILE *file = NULL;
    uint64_t length = 0;
    STREW_TRY(strew_file_open(path, &file, &length, error));
    const strew_status status =
        length <= limit ? read_whole(path, file, (size_t)length, bytes, error)
                        : strew_fail(error, STREW_TOO_LARGE, "%s: its %" PRIu64 " bytes are past the limit of %" PRIu64,
                                     path, length, limit);
    (void)fclose(file);
    *size = (size_t)length;
    return status;
}
