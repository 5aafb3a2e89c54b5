// Checks the records of an FBX file: assimp recurses as deep as they nest, and allocates whatever a compressed array
// says that it needs.
#include "base/bytes.h"
#include "base/check.h"
#include "io/mesh/source.h"

#include <string.h>

enum {
    VERSION_OFFSET = 23,
    FIRST_RECORD_OFFSET = 27,
    FIRST_WIDE_VERSION = 7500, // from which a record's three numbers have 64 bits
    MOST_DEFLATION = 1032      // the ratio that DEFLATE cannot pass
};

typedef struct reader {
    const uint8_t *bytes;
    size_t size, position;
    bool damaged;
} reader;

static void skip(reader *from, uint64_t size) {
    from->damaged = from->damaged || size > from->size - from->position;
    from->position += from->damaged ? 0 : (size_t)size;
}

// Of a number with 64 bits, the low 32: files are smaller than that.
static uint64_t take(reader *from, size_t size) {
    const uint8_t *start = from->bytes + from->position;
    skip(from, size);
    return from->damaged ? 0 : strew_unpack(start, size < 4 ? size : 4, false);
}

// A property starts with a letter for its type. An array has the small letter of its values' type.
static void skip_property(reader *from) {
    const int type = (int)take(from, 1);
    const uint64_t value_size = strchr("DLdl", type) ? 8 : strchr("FIfi", type) ? 4 : type == 'Y' ? 2 : 1;
    if (type == 'S' || type == 'R') {
        skip(from, take(from, 4));
    } else if (type >= 'a') {
        const uint64_t count = take(from, 4);
        skip(from, 4); // whether it is compressed
        const uint64_t stored_size = take(from, 4);
        from->damaged = from->damaged || count * value_size > stored_size * MOST_DEFLATION;
        skip(from, stored_size);
    } else {
        skip(from, value_size);
    }
}

static strew_status prepare_ascii(strew_mesh_source *source, strew_error *error) {
    STREW_TRY(strew_prepare_text(source, error));
    uint64_t depth = 0;
    for (const char *brace = strpbrk((const char *)source->bytes, "{}"); brace; brace = strpbrk(brace + 1, "{}")) {
        depth = *brace == '{' ? depth + 1 : depth - (depth > 0);
        STREW_TRY(strew_check_count("levels of records", depth, STREW_MAX_NODE_DEPTH, error));
    }
    return STREW_OK;
}

strew_status strew_prepare_fbx(strew_mesh_source *source, strew_error *error) {
    if (!strew_starts_with(source->bytes, "Kaydara FBX Binary")) {
        return prepare_ascii(source, error);
    }
    reader from = {.bytes = source->bytes, .size = source->size};
    skip(&from, VERSION_OFFSET);
    const size_t width = take(&from, FIRST_RECORD_OFFSET - VERSION_OFFSET) >= FIRST_WIDE_VERSION ? 8 : 4;

    // A record's children follow its properties. An empty record closes them, and the last one closes the file.
    for (uint64_t depth = 1; depth > 0 && !from.damaged;) {
        STREW_TRY(strew_check_count("levels of records", depth, STREW_MAX_NODE_DEPTH, error));
        const uint64_t end = take(&from, width);
        uint64_t properties = take(&from, width);
        skip(&from, width);          // the properties' size
        skip(&from, take(&from, 1)); // the name
        for (; properties > 0 && !from.damaged; properties--) {
            skip_property(&from);
        }
        depth = end == 0 ? depth - 1 : depth + (end > from.position);
    }
    return from.damaged ? strew_fail(error, STREW_BAD_FILE, "it is cut short or damaged, at byte %zu", from.position)
                        : STREW_OK;
}
