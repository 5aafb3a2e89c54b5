// Readies an Esri ASCII grid for GDAL, which refuses one that starts with a byte order mark or white space, reads any
// word as 0, and takes no notice of values left over.
#include "io/raster/gis.h"

#include "base/check.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define WHITE_SPACE " \t\r\n"

// The end-of-file mark that DOS programs write.
#define CONTROL_Z '\x1a'

size_t strew_asc_tidy(char *text, size_t size) {
    size_t kept = 0;
    bool starts_line = true;
    size -= size && text[size - 1] == CONTROL_Z;
    for (size_t i = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; i < size; i++) {
        if (!starts_line || !isspace((unsigned char)text[i])) {
            starts_line = text[i] == '\n' || text[i] == '\r';
            text[kept++] = starts_line ? (char)'\n' : text[i];
        }
    }
    text[kept] = 0;
    return kept;
}

static const char *skip_digits(const char *at, size_t *count) {
    for (; *at >= '0' && *at <= '9'; at++) {
        ++*count;
    }
    return at;
}

// Past the number at `word`, or null if it is not one. GDAL takes a comma for the decimal point too.
static const char *skip_number(const char *word) {
    const char *at = word + (*word == '-' || *word == '+');
    size_t digits = 0;
    at = skip_digits(at, &digits);
    at = *at == '.' || *at == ',' ? skip_digits(at + 1, &digits) : at;
    if (digits && (*at == 'e' || *at == 'E')) {
        digits = 0;
        at = skip_digits(at + 1 + (at[1] == '-' || at[1] == '+'), &digits);
    } else if (!digits && (strncmp(word, "nan", 3) == 0 || strncmp(word, "NaN", 3) == 0)) {
        digits = 1;
        at = word + 3;
    }
    return digits && (!*at || isspace((unsigned char)*at)) ? at : NULL;
}

static strew_status not_a_number(const char *word, const char *place, strew_error *error) {
    int length = 0;
    while (length < 24 && isgraph((unsigned char)word[length])) {
        length++;
    }
    return strew_fail(error, STREW_BAD_FILE, "damaged ASC: '%.*s' is not a number, %s", length, word, place);
}

// Reads pairs of a keyword and a number, and leaves `*at` on the first sample.
static strew_status read_header(const char **at, int64_t *columns, int64_t *rows, strew_error *error) {
    while (isalpha((unsigned char)**at) && !skip_number(*at)) {
        const char *keyword = *at;
        const char *value = keyword + strcspn(keyword, WHITE_SPACE);
        value += strspn(value, WHITE_SPACE);
        const char *end = skip_number(value);
        if (!end) {
            return *columns || *rows ? not_a_number(value, "in the header", error) : STREW_OK;
        }
        *columns = strncasecmp(keyword, "ncols", 5) == 0 ? strtoll(value, NULL, 10) : *columns;
        *rows = strncasecmp(keyword, "nrows", 5) == 0 ? strtoll(value, NULL, 10) : *rows;
        *at = end + strspn(end, WHITE_SPACE);
    }
    return STREW_OK;
}

strew_status strew_asc_check(const char *text, size_t size, strew_error *error) {
    const char *at = text;
    int64_t columns = 0;
    int64_t rows = 0;
    STREW_TRY(read_header(&at, &columns, &rows, error));
    if (!columns || !rows) {
        return strew_fail(error, STREW_BAD_FILE, "it is not an ASC grid, which starts with ncols and nrows above 0");
    }
    STREW_TRY(strew_raster_check_size(columns, rows, error));
    int64_t count = 0;
    for (; at < text + size; count++) {
        const char *end = skip_number(at);
        if (!end) {
            char place[80];
            (void)snprintf(place, sizeof place, "at row %" PRId64 ", column %" PRId64, count / columns + 1,
                           count % columns + 1);
            return not_a_number(at, place, error);
        }
        for (at = end; isspace((unsigned char)*at);) {
            at++;
        }
    }
    if (count != columns * rows) {
        return strew_fail(error, STREW_BAD_FILE,
                          "damaged ASC: it has %" PRId64 " values, but its header claims %" PRId64 " x %" PRId64, count,
                          columns, rows);
    }
    return STREW_OK;
}
