// Checks that a PLY file holds all that its header promises: assimp allocates by the header's counts, never returns
// from a header with no end, and repeats the last line of a text file that was cut short.
#include "base/bytes.h"
#include "base/check.h"
#include "io/mesh/source.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PROPERTIES = 256, MAX_HEADER_LINE = 1024 };

typedef struct property {
    size_t count_size; // of the count that starts a list; 0 for a single value
    size_t value_size;
} property;

typedef struct element {
    char name[32];
    unsigned long long count;
    property properties[MAX_PROPERTIES];
    size_t property_count;
} element;

// The data that is still to be checked.
typedef struct body {
    const uint8_t *at, *end;
    bool ascii, big_endian;
} body;

// In bytes; 0 if there is no such type.
static size_t type_size(const char *name) {
    static const struct {
        const char *name, *alias;
        size_t size;
    } types[] = {{"char", "int8", 1}, {"uchar", "uint8", 1}, {"short", "int16", 2},   {"ushort", "uint16", 2},
                 {"int", "int32", 4}, {"uint", "uint32", 4}, {"float", "float32", 4}, {"double", "float64", 8}};
    for (size_t index = 0; index < STREW_COUNT_OF(types); index++) {
        if (strcmp(name, types[index].name) == 0 || strcmp(name, types[index].alias) == 0) {
            return types[index].size;
        }
    }
    return 0;
}

static bool skip_values(body *data, uint64_t count, size_t size) {
    if (!data->ascii) {
        const bool there = count * size <= (uint64_t)(data->end - data->at);
        data->at += there ? count * size : 0;
        return there;
    }
    for (; count > 0 && *data->at != '\n' && data->at < data->end; count--) {
        data->at += strcspn((const char *)data->at, " \t\n");
        data->at += strspn((const char *)data->at, " \t");
    }
    return count == 0;
}

static bool skip_property(body *data, property kind) {
    uint64_t count = 1;
    if (kind.count_size) {
        const uint8_t *start = data->at;
        if (!skip_values(data, 1, kind.count_size)) {
            return false;
        }
        count = data->ascii ? strtoull((const char *)start, NULL, 10)
                            : strew_unpack(start, kind.count_size, data->big_endian);
    }
    return skip_values(data, count, kind.value_size);
}

static strew_status skip_element(body *data, const element *kind, strew_error *error) {
    if (kind->count && strcmp(kind->name, "tristrips") == 0) {
        return strew_fail(error, STREW_UNSUPPORTED, "strew cannot read a PLY file's triangle strips");
    }
    const uint64_t limit = strcmp(kind->name, "face") == 0 ? STREW_MAX_MODEL_TRIANGLES : STREW_MAX_MODEL_VERTICES;
    STREW_TRY(strew_check_count("elements of one kind", kind->count, limit, error));
    for (unsigned long long done = 0; done < kind->count; done++) {
        bool whole = kind->property_count > 0;
        for (size_t index = 0; whole && index < kind->property_count; index++) {
            whole = skip_property(data, kind->properties[index]);
        }
        if (!whole) {
            return strew_fail(error, STREW_BAD_FILE, "it is cut short or damaged, at %s %llu of %llu", kind->name,
                              done + 1, kind->count);
        }
        if (data->ascii) {
            data->at += strcspn((const char *)data->at, "\n") + 1;
        }
    }
    return STREW_OK;
}

// Adds a line of the header to `current`. One that starts the next element first checks the data of this one.
static strew_status read_header_line(const char *line, element *current, body *data, strew_error *error) {
    char words[4][32] = {{0}};
    const int word_count = sscanf(line, "%31s %31s %31s %31s", words[0], words[1], words[2], words[3]);
    bool understood = true;
    if (strcmp(words[0], "element") == 0) {
        STREW_TRY(skip_element(data, current, error));
        *current = (element){.count = strtoull(words[2], NULL, 10)};
        memcpy(current->name, words[1], sizeof current->name);
        understood = word_count == 3;
    } else if (strcmp(words[0], "property") == 0) {
        STREW_TRY(strew_check_count("properties", current->property_count + 1, MAX_PROPERTIES, error));
        const bool list = strcmp(words[1], "list") == 0;
        const property added = {list ? type_size(words[2]) : 0, type_size(words[list ? 3 : 1])};
        current->properties[current->property_count++] = added;
        understood = word_count >= 3 && added.value_size && (!list || (added.count_size && added.count_size <= 4));
    }
    return understood ? STREW_OK : strew_fail(error, STREW_BAD_FILE, "its header has the bad line '%s'", line);
}

static strew_status check_elements(const char *header, body data, strew_error *error) {
    element current = {0};
    while (*header) {
        const size_t length = strcspn(header, "\n");
        char line[MAX_HEADER_LINE];
        (void)snprintf(line, sizeof line, "%.*s", (int)length, header);
        STREW_TRY(read_header_line(line, &current, &data, error));
        header += length + 1;
    }
    return skip_element(&data, &current, error);
}

// assimp takes a line feed at the start of binary data for the second half of a CRLF, so the header gets a real one.
static strew_status join(strew_mesh_source *source, const char *header, body data, strew_error *error) {
    const char *ending = data.ascii ? "end_header\n" : "end_header\r\n";
    const size_t header_size = strlen(header) + strlen(ending);
    const size_t data_size = (size_t)(data.end - data.at);
    uint8_t *joined = malloc(header_size + data_size + 1);
    if (!joined) {
        return strew_out_of_memory(error);
    }
    (void)snprintf((char *)joined, header_size + 1, "%s%s", header, ending);
    memcpy(joined + header_size, data.at, data_size + 1);
    free(source->bytes);
    source->bytes = joined;
    source->size = header_size + data_size;
    return STREW_OK;
}

// Where the header's last line starts.
static const char *header_end(const strew_mesh_source *source) {
    for (const char *line = (const char *)source->bytes; *line; line += strcspn(line, "\n")) {
        line += strspn(line, " \t\r\n");
        if (strew_starts_with(line, "end_header")) {
            return line;
        }
    }
    return NULL;
}

// assimp ends an element's properties at the first line that is not one. Before the elements, a comment may name a
// texture.
static void drop_remarks(char *header) {
    char *end = header;
    bool among_elements = false;
    for (const char *line = header; *line;) {
        const size_t length = strcspn(line, "\n") + 1;
        const bool is_element = strew_starts_with(line, "element");
        among_elements = among_elements || is_element;
        if (is_element || strew_starts_with(line, "property") || strew_starts_with(line, "ply") ||
            strew_starts_with(line, "format") || (!among_elements && strew_starts_with(line, "comment TextureFile"))) {
            memmove(end, line, length);
            end += length;
        }
        line += length;
    }
    *end = 0;
}

static strew_status prepare_with_header(strew_mesh_source *source, strew_mesh_source *header, strew_error *error) {
    STREW_TRY(strew_prepare_text(header, error));
    drop_remarks((char *)header->bytes);
    body data = {.ascii = strew_starts_with(header->bytes, "ply\nformat ascii"),
                 .big_endian = strew_starts_with(header->bytes, "ply\nformat binary_big_endian")};
    if (data.ascii) {
        STREW_TRY(strew_prepare_text(source, error));
    } else if (!data.big_endian && !strew_starts_with(header->bytes, "ply\nformat binary_little_endian")) {
        return strew_damaged(error, "its header does not say whether it is ASCII or binary");
    }
    const char *line_end = strchr(header_end(source), '\n');
    data.end = source->bytes + source->size;
    data.at = line_end ? (const uint8_t *)line_end + 1 : data.end;
    STREW_TRY(check_elements((const char *)header->bytes, data, error));
    return join(source, (const char *)header->bytes, data, error);
}

strew_status strew_prepare_ply(strew_mesh_source *source, strew_error *error) {
    if (!strew_starts_with(source->bytes + strew_mark_length(source), "ply")) {
        return strew_damaged(error, "it is not a PLY file");
    }
    const char *text = (const char *)source->bytes;
    const char *end = header_end(source);
    if (!end) {
        return strew_damaged(error, "it is cut short: 'end_header' is missing");
    }
    const size_t size = (size_t)(end - text);
    strew_mesh_source header = {.bytes = (uint8_t *)strndup(text, size), .size = size};
    const strew_status status = header.bytes ? prepare_with_header(source, &header, error) : strew_out_of_memory(error);
    free(header.bytes);
    return status;
}
