// A pack, to a file.
#include "base/check.h"
#include "io/export/sink.h"
#include "io/export/target.h"

#include <strew/io/pack_file.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static strew_status put(strew_target *target, const uint8_t *bytes, size_t size, strew_error *error) {
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(target->descriptor, bytes + done, size - done);
        if (written < 0 && errno != EINTR) {
            return strew_cannot_write(target->name, strerror(errno), error);
        }
        done += written > 0 ? (size_t)written : 0;
    }
    STREW_TRY(strew_target_close(target, error));
    return strew_target_commit(target, error);
}

static strew_status save(const uint8_t *bytes, size_t size, const char *path, strew_error *error) {
    strew_target target;
    strew_status status = strew_target_open(&target, path, error);
    if (status == STREW_OK) {
        status = put(&target, bytes, size, error);
    }
    strew_target_release(&target);
    return status;
}

strew_status strew_pack_write(const strew_pack_contents *contents, const char *path, size_t *size, strew_error *error) {
    size_t needed = 0;
    STREW_TRY(strew_pack_encode(contents, NULL, 0, &needed, error));
    uint8_t *bytes = malloc(needed);
    strew_status status =
        bytes ? strew_pack_encode(contents, bytes, needed, &needed, error) : strew_out_of_memory(error);
    if (status == STREW_OK) {
        status = save(bytes, needed, path, error);
    }
    free(bytes);
    if (size) {
        *size = needed;
    }
    return status;
}
