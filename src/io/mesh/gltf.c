// Takes the JSON out of a .gltf or .glb file, and puts it back simplified.
#include "base/bytes.h"
#include "base/check.h"
#include "io/mesh/gltf_scene.h"
#include "io/mesh/source.h"

#include <stdlib.h>
#include <string.h>

// A GLB file starts with its header and that of its JSON chunk.
enum { VERSION_OFFSET = 4, LENGTH_OFFSET = 8, JSON_LENGTH_OFFSET = 12, JSON_TYPE_OFFSET = 16, JSON_OFFSET = 20 };

// The caller frees `simplified`.
static strew_status simplify(strew_mesh_source *source, size_t offset, size_t size, char **simplified,
                             strew_error *error) {
    json_error_t cause;
    // Some writers pad the JSON chunk with zeros in place of spaces.
    const char *text = (const char *)source->bytes + offset;
    json_t *document = json_loadb(text, strnlen(text, size), 0, &cause);
    if (!document) {
        (void)strew_fail(error, STREW_BAD_FILE, "its JSON is not valid, at line %d, column %d: %s", cause.line,
                         cause.column, cause.text);
        return STREW_BAD_FILE;
    }
    strew_status status = strew_gltf_simplify(document, &source->promised_triangles, error);
    if (status == STREW_OK) {
        *simplified = json_dumps(document, JSON_COMPACT);
        status = *simplified ? STREW_OK : strew_out_of_memory(error);
    }
    json_decref(document);
    return status;
}

strew_status strew_prepare_gltf(strew_mesh_source *source, strew_error *error) {
    const size_t mark = strew_mark_length(source);
    char *json = NULL;
    STREW_TRY(simplify(source, mark, source->size - mark, &json, error));
    free(source->bytes);
    source->bytes = (uint8_t *)json;
    source->size = strlen(json);
    return STREW_OK;
}

static size_t padded(size_t size) {
    return (size + 3) / 4 * 4;
}

// `rest` is where the chunks after the JSON start.
static strew_status replace_json_chunk(strew_mesh_source *source, const char *json, size_t rest, strew_error *error) {
    const size_t json_size = padded(strlen(json));
    const size_t size = JSON_OFFSET + json_size + source->size - rest;
    uint8_t *bytes = calloc(size + 1, 1);
    if (!bytes) {
        return strew_out_of_memory(error);
    }
    memcpy(bytes, source->bytes, JSON_OFFSET);
    strew_put_four_bytes(bytes + LENGTH_OFFSET, size);
    strew_put_four_bytes(bytes + JSON_LENGTH_OFFSET, json_size);
    (void)snprintf((char *)bytes + JSON_OFFSET, json_size + 1, "%-*s", (int)json_size, json);
    memcpy(bytes + JSON_OFFSET + json_size, source->bytes + rest, source->size - rest);
    free(source->bytes);
    source->bytes = bytes;
    source->size = size;
    return STREW_OK;
}

strew_status strew_prepare_glb(strew_mesh_source *source, strew_error *error) {
    const uint8_t *bytes = source->bytes;
    if (source->size < JSON_OFFSET || memcmp(bytes, "glTF", 4) != 0 ||
        strew_unpack(bytes + VERSION_OFFSET, 4, false) != 2 || memcmp(bytes + JSON_TYPE_OFFSET, "JSON", 4) != 0) {
        return strew_damaged(error, "it is not a binary glTF 2 file");
    }
    const size_t length = (size_t)strew_unpack(bytes + LENGTH_OFFSET, 4, false);
    const size_t json_size = (size_t)strew_unpack(bytes + JSON_LENGTH_OFFSET, 4, false);
    if (length > source->size) {
        return strew_fail(error, STREW_BAD_FILE, "it is cut short: it has %zu of its %zu bytes", source->size, length);
    }
    if (json_size > source->size || JSON_OFFSET + padded(json_size) > source->size) {
        return strew_damaged(error, "its JSON reaches past the end of the file");
    }
    char *json = NULL;
    STREW_TRY(simplify(source, JSON_OFFSET, json_size, &json, error));
    const strew_status status = replace_json_chunk(source, json, JSON_OFFSET + padded(json_size), error);
    free(json);
    return status;
}
