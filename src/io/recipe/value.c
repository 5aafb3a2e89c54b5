// Scalars are read as YAML 1.2's core schema reads them, less its octal numbers.
#include "io/recipe/value.h"

#include "base/check.h"
#include "io/recipe/suggest.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool find_name(const char *const *names, const char *name, uint32_t *index) {
    for (uint32_t i = 0; names[i]; i++) {
        if (strcmp(names[i], name) == 0) {
            *index = i;
            return true;
        }
    }
    return false;
}

static bool is_one_of(const char *const *names, const char *name) {
    uint32_t index = 0;
    return find_name(names, name, &index);
}

// A block of lines is known by the line of its key.
static strew_value value_of(const strew_document *document, const strew_entry *entry, const char *name) {
    const bool is_block = !entry->node->text && entry->position.line != entry->key_position.line;
    return (strew_value){document, entry->node, name, is_block ? entry->key_position : entry->position};
}

strew_value strew_value_root(const strew_document *document, const char *name) {
    return value_of(document, &document->root, name);
}

strew_status strew_value_mismatch(strew_value value, const char *wanted) {
    const strew_node *node = value.node;
    switch (node->kind) {
    case STREW_NODE_EMPTY:
        return STREW_REFUSE(value, "%s must be %s, but is empty", value.name, wanted);
    case STREW_NODE_PLAIN:
        return STREW_REFUSE(value, "%s must be %s, but is \"%s\"", value.name, wanted, node->text);
    case STREW_NODE_QUOTED:
        return STREW_REFUSE(value, "%s must be %s, but is the quoted text \"%s\"", value.name, wanted, node->text);
    case STREW_NODE_LIST:
        return STREW_REFUSE(value, "%s must be %s, but is a list of %zu", value.name, wanted, node->count);
    default:
        return STREW_REFUSE(value, "%s must be %s, but is a mapping", value.name, wanted);
    }
}

static strew_status count_keys(strew_value value, size_t *count) {
    if (value.node && value.node->kind != STREW_NODE_MAPPING && value.node->kind != STREW_NODE_EMPTY) {
        return strew_value_mismatch(value, "a mapping of keys to values");
    }
    *count = value.node ? value.node->count : 0;
    return STREW_OK;
}

strew_status strew_value_mapping(strew_value value, const char *const *keys) {
    size_t count = 0;
    STREW_TRY(count_keys(value, &count));
    for (size_t i = 0; i < count; i++) {
        const strew_entry *entry = &value.node->entries[i];
        if (!is_one_of(keys, entry->key)) {
            const strew_suggestion suggestion = strew_suggest(entry->key, keys);
            return STREW_FAIL_AT(value.document, entry->key_position, STREW_INVALID, "unknown key \"%s\" in %s; %s",
                                 entry->key, value.name, suggestion.text);
        }
    }
    return STREW_OK;
}

static strew_status check_count(strew_value value, size_t count, size_t limit) {
    if (count > limit) {
        return STREW_FAIL_AT(value.document, value.position, STREW_TOO_LARGE,
                             "%s has %zu entries, which is past the limit of %zu", value.name, count, limit);
    }
    return STREW_OK;
}

strew_status strew_value_named(strew_value value, size_t limit, size_t *count) {
    STREW_TRY(count_keys(value, count));
    return check_count(value, *count, limit);
}

strew_value strew_value_entry(strew_value mapping, size_t index) {
    const strew_entry *entry = &mapping.node->entries[index];
    return value_of(mapping.document, entry, entry->key);
}

strew_value strew_value_key(strew_value mapping, size_t index, strew_node *node) {
    const strew_entry *entry = &mapping.node->entries[index];
    *node = (strew_node){.kind = STREW_NODE_QUOTED, .text = entry->key};
    return (strew_value){mapping.document, node, mapping.name, entry->key_position};
}

strew_value strew_value_get(strew_value mapping, const char *key) {
    for (size_t i = 0; strew_value_is(mapping, STREW_NODE_MAPPING) && i < mapping.node->count; i++) {
        if (strcmp(mapping.node->entries[i].key, key) == 0) {
            return strew_value_entry(mapping, i);
        }
    }
    return (strew_value){mapping.document, NULL, key, mapping.position};
}

typedef struct alternatives {
    char text[128];
} alternatives;

// As in `"a", "b" or "c"`.
static alternatives either_of(const char *const *keys) {
    alternatives list = {""};
    for (size_t i = 0; keys[i]; i++) {
        const size_t used = strlen(list.text);
        const char *last_joint = i > 0 ? " or " : "";
        (void)snprintf(list.text + used, sizeof list.text - used, "%s\"%s\"", i > 0 && keys[i + 1] ? ", " : last_joint,
                       keys[i]);
    }
    return list;
}

// The keys from the first that the mapping has.
static const char *const *first_present(strew_value mapping, const char *const *keys) {
    while (*keys && !strew_value_get(mapping, *keys).node) {
        keys++;
    }
    return keys;
}

strew_status strew_value_need(strew_value mapping, const char *const *keys) {
    const char *const *present = first_present(mapping, keys);
    if (*present) {
        return strew_value_exclude(mapping, *present, present + 1);
    }
    const alternatives wanted = either_of(keys);
    return STREW_REFUSE(mapping, "missing key %s in %s", wanted.text, mapping.name);
}

strew_status strew_value_only_with(strew_value mapping, const char *const *keys, const char *const *partners) {
    const char *key = *first_present(mapping, keys);
    if (!key || *first_present(mapping, partners)) {
        return STREW_OK;
    }
    const alternatives wanted = either_of(partners);
    const strew_value value = strew_value_get(mapping, key);
    return STREW_REFUSE(value, "\"%s\" goes only with %s", key, wanted.text);
}

strew_status strew_value_exclude(strew_value mapping, const char *key, const char *const *others) {
    for (; strew_value_get(mapping, key).node && *others; others++) {
        const strew_value other = strew_value_get(mapping, *others);
        if (other.node) {
            return STREW_REFUSE(other, "\"%s\" does not go with \"%s\"", *others, key);
        }
    }
    return STREW_OK;
}

strew_status strew_value_list(strew_value value, size_t least, size_t limit, size_t *count) {
    *count = strew_value_is(value, STREW_NODE_LIST) ? value.node->count : value.node != NULL;
    if (value.node && *count < least) {
        return STREW_REFUSE(value, "%s needs %zu or more entries, but has %zu", value.name, least, *count);
    }
    return check_count(value, *count, limit);
}

strew_value strew_value_item(strew_value list, size_t index) {
    return strew_value_is(list, STREW_NODE_LIST) ? value_of(list.document, &list.node->entries[index], list.name)
                                                 : list;
}

bool strew_value_is_word(strew_value value) {
    return value.node && value.node->text && isalpha((unsigned char)value.node->text[0]);
}

strew_status strew_value_text(strew_value value, const char **text) {
    if (!value.node) {
        return STREW_OK;
    }
    if (!value.node->text || !*value.node->text || value.node->kind == STREW_NODE_EMPTY) {
        return strew_value_mismatch(value, "a name");
    }
    *text = value.node->text;
    return STREW_OK;
}

// The text of a scalar without quotes, and no text for anything else.
static const char *plain_text(strew_value value) {
    return strew_value_is(value, STREW_NODE_PLAIN) ? value.node->text : "";
}

strew_status strew_value_flag(strew_value value, bool *flag) {
    if (is_one_of(STREW_NAMES("true", "True", "TRUE"), plain_text(value))) {
        *flag = true;
    } else if (is_one_of(STREW_NAMES("false", "False", "FALSE"), plain_text(value))) {
        *flag = false;
    } else if (value.node) {
        return strew_value_mismatch(value, "true or false");
    }
    return STREW_OK;
}

static bool is_made_of(const char *text, const char *letters) {
    return *text && text[strspn(text, letters)] == 0;
}

static bool is_hexadecimal(const char *text) {
    return strncmp(text, "0x", 2) == 0 && is_made_of(text + 2, "0123456789abcdefABCDEF");
}

// Not a number for text that is not one. On its own, strtod would take words such as "infinity" too.
static double parse_number(const char *text) {
    if (is_one_of(STREW_NAMES(".inf", ".Inf", ".INF"), text + (*text == '-' || *text == '+'))) {
        return *text == '-' ? -HUGE_VAL : HUGE_VAL;
    }
    char *end = NULL;
    const double number = strtod(text, &end);
    return *end == 0 && (is_made_of(text, "0123456789+-.eE") || is_hexadecimal(text)) ? number : (double)NAN;
}

strew_status strew_value_number(strew_value value, double low, double high, double *number) {
    if (!value.node) {
        return STREW_OK;
    }
    const char *text = plain_text(value);
    const double parsed = parse_number(text);
    if (isnan(parsed)) {
        const char *wanted = isinf(high) && strstr(text, "inf") ? "a number, \".inf\" or \"-.inf\"" : "a number";
        return strew_value_mismatch(value, strchr(text, ',') ? "a number with a point and no commas" : wanted);
    }
    if (parsed < low || parsed > high) {
        return STREW_REFUSE(value, "%s is %s, but must be from %.10g to %.10g", value.name, text, low, high);
    }
    *number = parsed;
    return STREW_OK;
}

strew_status strew_value_float(strew_value value, double low, double high, float *number) {
    double wide = (double)*number;
    STREW_TRY(strew_value_number(value, low, high, &wide));
    *number = (float)wide;
    return STREW_OK;
}

strew_status strew_value_whole(strew_value value, double low, double high, double *number) {
    STREW_TRY(strew_value_number(value, low, high, number));
    return value.node && *number != floor(*number) ? strew_value_mismatch(value, "a whole number") : STREW_OK;
}

strew_status strew_value_unsigned(strew_value value, uint32_t low, uint32_t high, uint32_t *number) {
    double wide = *number;
    STREW_TRY(strew_value_whole(value, low, high, &wide));
    *number = (uint32_t)wide;
    return STREW_OK;
}

// A double would round a seed above 2^53.
strew_status strew_value_seed(strew_value value, uint64_t *seed) {
    if (!value.node) {
        return STREW_OK;
    }
    const char *text = plain_text(value);
    errno = 0;
    const uint64_t parsed = strtoumax(text, NULL, is_hexadecimal(text) ? 16 : 10);
    if (errno != 0 || !(is_hexadecimal(text) || is_made_of(text, "0123456789"))) {
        return strew_value_mismatch(value, "a whole number from 0 to 18446744073709551615");
    }
    *seed = parsed;
    return STREW_OK;
}

strew_status strew_value_choice(strew_value value, const char *what, const char *const *names, uint32_t *index) {
    const char *text = NULL;
    STREW_TRY(strew_value_text(value, &text));
    if (text && !find_name(names, text, index)) {
        const strew_suggestion suggestion = strew_suggest(text, names);
        return STREW_REFUSE(value, "unknown %s \"%s\"; %s", what, text, suggestion.text);
    }
    return STREW_OK;
}

strew_status strew_value_numbers(strew_value value, const char *form, size_t count, double low, double high,
                                 double *numbers) {
    if (value.node && (value.node->kind != STREW_NODE_LIST || value.node->count != count)) {
        return strew_value_mismatch(value, form);
    }
    for (size_t i = 0; i < count; i++) {
        STREW_TRY(strew_value_number(strew_value_item(value, i), low, high, &numbers[i]));
    }
    return STREW_OK;
}

strew_status strew_value_pair(strew_value value, const char *form, double low, double high, double pair[2]) {
    if (!strew_value_is(value, STREW_NODE_PLAIN)) {
        return strew_value_numbers(value, form, 2, low, high, pair);
    }
    STREW_TRY(strew_value_number(value, low, high, &pair[0]));
    pair[1] = pair[0];
    return STREW_OK;
}

strew_status strew_value_vector(strew_value value, const char *form, double low, double high, strew_vec3 *vector) {
    double numbers[3] = {(double)vector->x, (double)vector->y, (double)vector->z};
    STREW_TRY(strew_value_numbers(value, form, 3, low, high, numbers));
    *vector = (strew_vec3){(float)numbers[0], (float)numbers[1], (float)numbers[2]};
    return STREW_OK;
}
