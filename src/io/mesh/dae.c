// Checks a COLLADA file for what assimp does not survive: it allocates by any count, fills memory on a list of indices
// that holds anything but numbers, and follows nodes that instance each other without end.
#include "base/check.h"
#include "base/memory.h"
#include "io/mesh/source.h"

#include <expat.h>
#include <jansson.h>

enum { MAX_NODES = 1000000, OTHER_ELEMENT_LEVELS = 32 };

typedef struct checker {
    XML_Parser parser;
    size_t file_size;
    // Each node is the array of its children: nodes, and the ids of those that it instances.
    json_t *open[STREW_MAX_NODE_DEPTH + OTHER_ELEMENT_LEVELS + 1]; // the innermost node at each level of elements
    json_t *by_id, *by_name;
    size_t depth, nodes;
    bool in_indices;
    char previous; // in a list of indices
    strew_status status;
    strew_error *error;
} checker;

static const char *attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) {
            return attributes[1];
        }
    }
    return "";
}

static strew_status open_element(checker *check, const char *name, const char **attributes) {
    STREW_TRY(strew_check_count("levels of XML", check->depth + 1, STREW_COUNT_OF(check->open) - 1, check->error));
    if (strtoull(attribute(attributes, "count"), NULL, 10) > check->file_size) {
        return strew_fail(check->error, STREW_BAD_FILE, "a <%s> counts more than the file could hold", name);
    }
    check->in_indices = strcmp(name, "p") == 0 || strcmp(name, "v") == 0 || strcmp(name, "vcount") == 0;
    check->previous = ' ';

    json_t *node = check->open[check->depth];
    bool failed = false;
    if (strcmp(name, "instance_node") == 0) {
        const char *url = attribute(attributes, "url");
        failed = json_array_append_new(node, json_string(url + (url[0] == '#')));
    } else if (strcmp(name, "node") == 0 || strcmp(name, "visual_scene") == 0) {
        json_t *parent = node;
        node = json_array();
        failed = json_array_append_new(parent, node) ||
                 json_object_set(check->by_id, attribute(attributes, "id"), node) ||
                 json_object_set(check->by_name, attribute(attributes, "name"), node);
    }
    check->open[++check->depth] = node;
    return failed ? strew_out_of_memory(check->error) : STREW_OK;
}

static void stop_unless_ok(checker *check, strew_status status) {
    if (status != STREW_OK) {
        check->status = status;
        (void)XML_StopParser(check->parser, XML_FALSE);
    }
}

static void on_start(void *user, const char *name, const char **attributes) {
    stop_unless_ok(user, open_element(user, name, attributes));
}

static void on_end(void *user, const char *name) {
    (void)name;
    checker *check = user;
    check->in_indices = false;
    check->depth -= check->status == STREW_OK;
}

static void on_text(void *user, const char *text, int length) {
    checker *check = user;
    for (int index = 0; check->in_indices && index < length; index++) {
        const char letter = text[index];
        const bool is_digit = letter >= '0' && letter <= '9';
        if (!is_digit && (check->previous == '-' || !strchr(" \t\r\n-", letter))) {
            check->in_indices = false;
            stop_unless_ok(check, strew_damaged(check->error, "a list of indices holds something that is not one"));
        }
        check->previous = letter;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is limited.
static strew_status expand(checker *check, const json_t *node, size_t depth) {
    if (json_is_string(node)) {
        const json_t *target = json_object_get(check->by_id, json_string_value(node));
        node = target ? target : json_object_get(check->by_name, json_string_value(node));
    }
    STREW_TRY(strew_check_count("nodes", ++check->nodes, MAX_NODES, check->error));
    for (size_t index = 0; index < json_array_size(node); index++) {
        STREW_TRY(strew_check_count("levels of nodes", depth, STREW_MAX_NODE_DEPTH, check->error));
        STREW_TRY(expand(check, json_array_get(node, index), depth + 1));
    }
    return STREW_OK;
}

static strew_status check_document(checker *check, const strew_mesh_source *source) {
    XML_SetUserData(check->parser, check);
    XML_SetElementHandler(check->parser, on_start, on_end);
    XML_SetCharacterDataHandler(check->parser, on_text);
    const char *text = (const char *)source->bytes + strew_mark_length(source);
    text += strspn(text, " \t\r\n");
    if (XML_Parse(check->parser, text, (int)strlen(text), XML_TRUE) == XML_STATUS_OK) {
        return expand(check, check->open[0], 0);
    }
    const char *cause =
        check->status != STREW_OK ? check->error->message : XML_ErrorString(XML_GetErrorCode(check->parser));
    return strew_fail(check->error, check->status != STREW_OK ? check->status : STREW_BAD_FILE,
                      "it is not valid COLLADA, at line %lu: %s",
                      (unsigned long)XML_GetCurrentLineNumber(check->parser), cause);
}

strew_status strew_prepare_dae(strew_mesh_source *source, strew_error *error) {
    // Only the structure matters here, and in Latin-1 every byte is a letter.
    checker check = {.parser = XML_ParserCreate("ISO-8859-1"),
                     .file_size = source->size,
                     .open = {json_array()},
                     .by_id = json_object(),
                     .by_name = json_object(),
                     .error = error};
    const strew_status status = check.parser && check.open[0] && check.by_id && check.by_name
                                    ? check_document(&check, source)
                                    : strew_out_of_memory(error);
    XML_ParserFree(check.parser);
    json_decref(check.open[0]);
    json_decref(check.by_id);
    json_decref(check.by_name);
    return status;
}
