#include "io/recipe/suggest.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

// Names are compared by this many bytes from their start.
enum { COMPARED = 64 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static int same(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// The optimal string alignment distance, without case: how many letters are added, dropped, changed or swapped.
static size_t slips_between(const char *a, const char *b) {
    const size_t a_length = strnlen(a, COMPARED);
    const size_t b_length = strnlen(b, COMPARED);
    uint8_t slips[COMPARED + 1][COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = least(slips[i - 1][j], slips[i][j - 1]) + 1;
                best = least(best, slips[i - 1][j - 1] + (same(a[i - 1], b[j - 1]) ? 0U : 1U));
            }
            if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1])) {
                best = least(best, slips[i - 2][j - 2] + 1U);
            }
            slips[i][j] = (uint8_t)best;
        }
    }
    return slips[a_length][b_length];
}

// Null if every name is more than one slip in three letters away.
static const char *nearest(const char *typed, const char *const *names) {
    const char *best = NULL;
    size_t fewest = (strnlen(typed, COMPARED) + 1) / 3 + 1;
    for (; *names; names++) {
        const size_t slips = slips_between(typed, *names);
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
