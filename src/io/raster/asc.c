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
            text[kept++] = (char)(starts_line ? '\n' : text[i]);
        }
    }
    text[kept] = 0;
    return kept;
}

static const char *skip_space(const char *at) {
    while (isspace((unsigned char)*at)) {
        at++;
    }
    return at;
}

static const char *skip_digits(const char *at, size_t *count) {
    for (; *at >= '0' && *at <= '9'; at++) {
        ++*count;
    }
    return at;
}

// Past the number at `word`, or null if it is not one. GDAL takes a comma for the decimal point too.
static const char *skip_number(const char *word) {
    const char *unsigned_part = word + (*word == '-' || *word == '+');
    size_t digits = 0;
    const char *at = skip_digits(unsigned_part, &digits);
    at = *at == '.' || *at == ',' ? skip_digits(at + 1, &digits) : at;
    if (digits && (*at == 'e' || *at == 'E')) {
        digits = 0;
        at = skip_digits(at + 1 + (at[1] == '-' || at[1] == '+'), &digits);
    } else if (!digits && strncasecmp(unsigned_part, "nan", 3) == 0) {
        digits = 1;
        at = unsigned_part + 3;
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

static bool is_keyword(const char *word) {
    static const char *const keywords[] = {"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                                           "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};
    const size_t length = strcspn(word, WHITE_SPACE);
    for (size_t i = 0; i < STREW_COUNT_OF(keywords); i++) {
        if (length == strlen(keywords[i]) && strncasecmp(word, keywords[i], length) == 0) {
            return true;
        }
    }
    return false;
}

// Reads pairs of a keyword and a number, and leaves `*at` on the first sample.
static strew_status read_header(const char **at, int64_t *columns, int64_t *rows, strew_error *error) {
    while (is_keyword(*at)) {
        const char *value = skip_space(*at + strcspn(*at, WHITE_SPACE));
        const char *end = skip_number(value);
        if (!end) {
            return not_a_number(value, "in the header", error);
        }
        *columns = strncasecmp(*at, "ncols", 5) == 0 ? strtoll(value, NULL, 10) : *columns;
        *rows = strncasecmp(*at, "nrows", 5) == 0 ? strtoll(value, NULL, 10) : *rows;
        *at = skip_space(end);
    }
    return STREW_OK;
}

static strew_status check_samples(const char *at, const char *end, int64_t columns, int64_t rows, strew_error *error) {
    int64_t count = 0;
    for (; at < end; count++) {
        const char *next = skip_number(at);
        if (!next) {
            char place[80];
            (void)snprintf(place, sizeof place, "at row %" PRId64 ", column %" PRId64, count / columns + 1,
                           count % columns + 1);
            return not_a_number(at, place, error);
        }
        at = skip_space(next);
    }
    if (count != columns * rows) {
        return strew_fail(error, STREW_BAD_FILE,
                          "damaged ASC: it has %" PRId64 " values, but its header claims %" PRId64 " x %" PRId64, count,
                          columns, rows);
    }
    return STREW_OK;
}

strew_status strew_asc_prepare(char *text, size_t *size, strew_error *error) {
    const char *samples = text;
    int64_t columns = 0;
    int64_t rows = 0;
    STREW_TRY(read_header(&samples, &columns, &rows, error));
    if (!columns || !rows) {
        return strew_fail(error, STREW_BAD_FILE, "it is not an ASC grid, which starts with ncols and nrows above 0");
    }
    STREW_TRY(strew_raster_check_size(columns, rows, error));
    STREW_TRY(check_samples(samples, text + *size, columns, rows, error));

    // GDAL takes the samples to start on the first line that does not start with a letter, as "nan" does.
    const size_t start = (size_t)(samples - text);
    text[start - 1] = '\n';
    if (isalpha((unsigned char)text[start])) {
        memmove(text + start + 1, text + start, *size - start);
        text[start] = '+';
        ++*size;
    }
    return STREW_OK;
}
