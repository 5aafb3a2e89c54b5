#include <strew/io/spelling.h>

#include <ctype.h>
#include <string.h>

// Names are compared by this many bytes from their start.
enum { COMPARED = 64 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static int same(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// The optimal string alignment distance.
size_t strew_spelling_slips(const char *typed, const char *name) {
    const size_t typed_length = strnlen(typed, COMPARED);
    const size_t name_length = strnlen(name, COMPARED);
    uint8_t slips[COMPARED + 1][COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= typed_length; i++) {
        for (size_t j = 0; j <= name_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = least(slips[i - 1][j], slips[i][j - 1]) + 1;
                best = least(best, slips[i - 1][j - 1] + (same(typed[i - 1], name[j - 1]) ? 0U : 1U));
            }
            if (i > 1 && j > 1 && same(typed[i - 1], name[j - 2]) && same(typed[i - 2], name[j - 1])) {
                best = least(best, slips[i - 2][j - 2] + 1U);
            }
            slips[i][j] = (uint8_t)best;
        }
    }
    const size_t count = slips[typed_length][name_length];
    return count <= (typed_length + 1) / 3 ? count : SIZE_MAX;
}
