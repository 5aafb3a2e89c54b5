#include "suggest.h"

#include <strew/io/spelling.h>

#include <stdio.h>
#include <string.h>

void strew_consider(suggestion *best, const char *candidate) {
    const char *typed = best->typed + strspn(best->typed, "-"), *meant = candidate + strspn(candidate, "-");
    const size_t typed_length = strlen(typed);
    const bool is_start = typed_length >= 3 && strncmp(typed, meant, typed_length) == 0;
    const size_t distance = is_start ? strlen(meant) - typed_length : strew_spelling_slips(typed, meant);
    if (distance != SIZE_MAX && (!best->text[0] || distance < best->distance)) {
        best->distance = distance;
        (void)snprintf(best->text, sizeof best->text, "; did you mean %s?", candidate);
    }
}
