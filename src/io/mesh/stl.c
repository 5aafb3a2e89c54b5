// Checks that an STL file is whole. A binary one gives its count of facets, and a text one ends with "endsolid".
#include "base/bytes.h"
#include "base/check.h"
#include "io/mesh/source.h"

#include <inttypes.h>
#include <string.h>

enum { COUNT_OFFSET = 80, HEADER_SIZE = 84, FACET_SIZE = 50 };

static strew_status prepare_ascii(strew_mesh_source *source, strew_error *error) {
    STREW_TRY(strew_prepare_text(source, error));
    const char *text = (const char *)source->bytes;
    if (!strew_starts_with(text, "solid")) {
        return strew_damaged(error, "it is not an STL file");
    }
    const char *last_line = text + source->size - 1;
    while (last_line > text && last_line[-1] != '\n') {
        last_line--;
    }
    return strew_starts_with(last_line, "endsolid") ? STREW_OK
                                                    : strew_damaged(error, "it is cut short: 'endsolid' is missing");
}

strew_status strew_prepare_stl(strew_mesh_source *source, strew_error *error) {
    // A binary file may start with "solid" too, but the top byte of any count below the limit is zero.
    if (source->size < HEADER_SIZE || !memchr(source->bytes, 0, HEADER_SIZE)) {
        return prepare_ascii(source, error);
    }
    const uint64_t facets = strew_unpack(source->bytes + COUNT_OFFSET, 4, false);
    const uint64_t needed = HEADER_SIZE + FACET_SIZE * facets;
    if (source->size < needed) {
        return strew_fail(error, STREW_BAD_FILE,
                          "it is cut short, or is not an STL file: %" PRIu64 " facets need %" PRIu64
                          " bytes, and it has %zu",
                          facets, needed, source->size);
    }
    source->size = (size_t)needed; // assimp does not know a binary file that has padding at its end
    source->bytes[source->size] = 0;
    return strew_check_count("triangles", facets, STREW_MAX_MODEL_TRIANGLES, error);
}
