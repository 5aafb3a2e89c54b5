// OBJ has no counts and no end mark, so a file that was cut short shows it only by an unfinished last line.
#include "base/check.h"
#include "io/mesh/source.h"

#include <string.h>

static bool has_keyword(const char *line, char keyword) {
    return line[0] == keyword && (line[1] == ' ' || line[1] == '\t' || line[1] == '\n');
}

// How many words follow a line's keyword.
static size_t count_values(const char *line) {
    size_t count = 0;
    for (line += strcspn(line, " \t\n"); *line != '\n'; line += strcspn(line, " \t\n")) {
        line += strspn(line, " \t");
        count++;
    }
    return count;
}

strew_status strew_prepare_obj(strew_mesh_source *source, strew_error *error) {
    STREW_TRY(strew_prepare_text(source, error));
    uint64_t faces = 0;
    const char *last = NULL;
    for (const char *line = (const char *)source->bytes; *line; line += strcspn(line, "\n") + 1) {
        faces += has_keyword(line, 'f');
        last = line;
    }
    if (faces == 0) {
        return strew_damaged(error, "it has no triangles");
    }
    if ((has_keyword(last, 'f') || has_keyword(last, 'v')) && count_values(last) < 3) {
        return strew_damaged(error, "it is cut short: its last line is unfinished");
    }
    return strew_check_count("faces", faces, STREW_MAX_MODEL_TRIANGLES, error);
}
