// Typed values from a document. Every getter leaves its result alone when the value is absent, so that defaults stay,
// and every failure is placed at the value's line.
#ifndef STREW_IO_RECIPE_VALUE_H
#define STREW_IO_RECIPE_VALUE_H

#include "io/recipe/document.h"

#include <strew/types.h>

typedef struct strew_value {
    const strew_document *document;
    const strew_node *node;  // null when absent
    const char *name;        // its key, or that of the list that it is in
    strew_position position; // where a message about it points
} strew_value;

// A list of names that ends with a null.
#define STREW_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

// Fails at the value's line, with a message formatted as by printf.
#define STREW_REFUSE(value, ...) STREW_FAIL_AT((value).document, (value).position, STREW_INVALID, __VA_ARGS__)

// Passes on the status of a call that wrote to the document's error, and puts a failure at the value's line.
static inline strew_status strew_value_blame(strew_value value, strew_status status) {
    if (status != STREW_OK) {
        strew_document_locate(value.document, value.position);
    }
    return status;
}

static inline bool strew_value_is(strew_value value, strew_node_kind kind) {
    return value.node && value.node->kind == kind;
}

strew_value strew_value_root(const strew_document *document, const char *name);

// Fails with "NAME must be WANTED, but is ...".
strew_status strew_value_mismatch(strew_value value, const char *wanted);

// Mappings. An empty value counts as one with no keys.

// Checks for a mapping that has no keys but `keys`.
strew_status strew_value_mapping(strew_value value, const char *const *keys);

// Checks for a mapping of at most `limit` things that the user names, and counts them.
strew_status strew_value_named(strew_value value, size_t limit, size_t *count);

strew_value strew_value_get(strew_value mapping, const char *key);

// Fails unless the mapping has one of `keys`, and only one.
strew_status strew_value_need(strew_value mapping, const char *const *keys);

// Fails if the mapping has `key` and one of `others`.
strew_status strew_value_exclude(strew_value mapping, const char *key, const char *const *others);

// Fails if the mapping has one of `keys` but none of `partners`.
strew_status strew_value_only_with(strew_value mapping, const char *const *keys, const char *const *partners);

// Lists. A value that is not a list counts as a list of itself alone.

// Checks for `least` to `limit` items, and counts them.
strew_status strew_value_list(strew_value value, size_t least, size_t limit, size_t *count);

// An item of a list, or an entry of what `strew_value_named` accepted.
strew_value strew_value_item(strew_value list, size_t index);
strew_value strew_value_entry(strew_value mapping, size_t index);

// An entry's key as a value, where the user's keys name other things. It borrows `node`.
strew_value strew_value_key(strew_value mapping, size_t index, strew_node *node);

// Scalars. Limits include both ends. Numbers need the thread to be in the C locale.

// Whether it starts with a letter, for a key that takes a number or a word.
bool strew_value_is_word(strew_value value);

strew_status strew_value_text(strew_value value, const char **text);
strew_status strew_value_flag(strew_value value, bool *flag);
strew_status strew_value_number(strew_value value, double low, double high, double *number);
strew_status strew_value_float(strew_value value, double low, double high, float *number);
strew_status strew_value_whole(strew_value value, double low, double high, double *number);
strew_status strew_value_unsigned(strew_value value, uint32_t low, uint32_t high, uint32_t *number);
strew_status strew_value_seed(strew_value value, uint64_t *seed);

// The index of the value's text in `names`, which are each a `what`.
strew_status strew_value_choice(strew_value value, const char *what, const char *const *names, uint32_t *index);

// A list of exactly `count` numbers. `form` shows it to the user, as "[x, z]" does.
strew_status strew_value_numbers(strew_value value, const char *form, size_t count, double low, double high,
                                 double *numbers);

// Likewise for two, or one number that stands for both.
strew_status strew_value_pair(strew_value value, const char *form, double low, double high, double pair[2]);

// A list of three.
strew_status strew_value_vector(strew_value value, const char *form, double low, double high, strew_vec3 *vector);

#endif
