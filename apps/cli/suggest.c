#include "suggest.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

// Nobody mistypes a longer word: they paste it.
#define LONGEST_WORD 64

static bool same(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

// The fewest letters to add, drop, change or swap with a neighbour.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    unsigned char edits[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t count = i + j;
            if (i > 0 && j > 0) {
                count = least(least(edits[i - 1][j], edits[i][j - 1]) + 1,
                              edits[i - 1][j - 1] + (same(a[i - 1], b[j - 1]) ? 0U : 1U));
            }
            if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1])) {
                count = least(count, edits[i - 2][j - 2] + 1U);
            }
            edits[i][j] = (unsigned char)count;
        }
    }
    return edits[a_length][b_length];
}

void strew_consider(suggestion *best, const char *candidate) {
    const char *typed = best->typed + strspn(best->typed, "-"), *meant = candidate + strspn(candidate, "-");
    const size_t typed_length = strlen(typed), meant_length = strlen(meant);
    if (typed_length > LONGEST_WORD || meant_length > LONGEST_WORD) {
        return;
    }
    const size_t distance = edit_distance(typed, typed_length, meant, meant_length);
    const bool is_start = typed_length >= 3 && strncmp(typed, meant, typed_length) == 0;
    if ((is_start || distance <= (typed_length + 1) / 3) && (!best->text[0] || distance < best->distance)) {
        best->distance = distance;
        (void)snprintf(best->text, sizeof best->text, "; did you mean %s?", candidate);
    }
}
