#include "io/recipe/suggest.h"

#include <strew/io/spelling.h>

#include <stdio.h>
#include <string.h>

// Null if none is near.
static const char *nearest(const char *typed, const char *const *names) {
    const char *best = NULL;
    size_t fewest = SIZE_MAX;
    for (; *names; names++) {
        const size_t slips = strew_spelling_slips(typed, *names);
        if (slips < fewest) {
            fewest = slips;
            best = *names;
        }
    }
    return best;
}

static strew_suggestion list_of(const char *const *names) {
    strew_suggestion list = {"choose from "};
    for (size_t i = 0; names[i]; i++) {
        const size_t used = strlen(list.text);
        const size_t room = sizeof list.text - used;
        if (strlen(names[i]) + sizeof ", , ..." > room) {
            (void)snprintf(list.text + used, room, "%s...", i ? ", " : "");
            break;
        }
        (void)snprintf(list.text + used, room, "%s%s", i ? ", " : "", names[i]);
    }
    return list;
}

strew_suggestion strew_suggest(const char *typed, const char *const *names) {
    if (!names[0]) {
        return (strew_suggestion){"the recipe has none"};
    }
    const char *name = nearest(typed, names);
    if (!name) {
        return list_of(names);
    }
    strew_suggestion question;
    (void)snprintf(question.text, sizeof question.text, "did you mean \"%s\"?", name);
    return question;
}
