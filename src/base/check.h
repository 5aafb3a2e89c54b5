// Returning early on failure, and the checks that definitions share.
#ifndef STREW_BASE_CHECK_H
#define STREW_BASE_CHECK_H

#include <strew/status.h>
#include <strew/types.h>

// Returns from the calling function unless `call` gives STREW_OK.
#define STREW_TRY(call)                                                                                                \
    do {                                                                                                               \
        const strew_status tried = (call);                                                                             \
        if (tried != STREW_OK) {                                                                                       \
            return tried;                                                                                              \
        }                                                                                                              \
    } while (0)

#define STREW_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Fails, naming `what`, unless low <= value <= high.
static inline strew_status strew_check_number(const char *what, double value, double low, double high,
                                              strew_error *error) {
    if (value >= low && value <= high) {
        return STREW_OK;
    }
    (void)strew_fail(error, STREW_INVALID, "%s is %.9g, but must be from %.9g to %.9g", what, value, low, high);
    return STREW_INVALID;
}

// Likewise for both ends of a range, which must be in order.
static inline strew_status strew_check_range(const char *what, strew_range range, double low, double high,
                                             strew_error *error) {
    STREW_TRY(strew_check_number(what, (double)range.min, low, high, error));
    STREW_TRY(strew_check_number(what, (double)range.max, low, high, error));
    if (range.min > range.max) {
        return strew_fail(error, STREW_INVALID, "%s is reversed: %g is above %g", what, (double)range.min,
                          (double)range.max);
    }
    return STREW_OK;
}

// Likewise for a range whose ends must differ.
static inline strew_status strew_check_span(const char *what, strew_range range, double low, double high,
                                            strew_error *error) {
    STREW_TRY(strew_check_range(what, range, low, high, error));
    if (range.min == range.max) {
        return strew_fail(error, STREW_INVALID, "%s is empty: both ends are %g", what, (double)range.min);
    }
    return STREW_OK;
}

// Likewise for each part of a vector.
static inline strew_status strew_check_vector(const char *what, strew_vec3 vector, double low, double high,
                                              strew_error *error) {
    STREW_TRY(strew_check_number(what, (double)vector.x, low, high, error));
    STREW_TRY(strew_check_number(what, (double)vector.y, low, high, error));
    return strew_check_number(what, (double)vector.z, low, high, error);
}

// Likewise for a point, which must be within STREW_MAX_LENGTH on each axis.
static inline strew_status strew_check_point(const char *what, strew_vec3 point, strew_error *error) {
    return strew_check_vector(what, point, -STREW_MAX_LENGTH, STREW_MAX_LENGTH, error);
}

// Likewise for each side of a box, whose ends must also be in order.
static inline strew_status strew_check_bounds(const char *what, strew_bounds bounds, strew_error *error) {
    const strew_range sides[] = {
        {bounds.min.x, bounds.max.x}, {bounds.min.y, bounds.max.y}, {bounds.min.z, bounds.max.z}};
    for (size_t axis = 0; axis < STREW_COUNT_OF(sides); axis++) {
        STREW_TRY(strew_check_range(what, sides[axis], -STREW_MAX_LENGTH, STREW_MAX_LENGTH, error));
    }
    return STREW_OK;
}

// Fails, naming `what` in the plural, if there are more than `limit`.
static inline strew_status strew_check_count(const char *what, uint64_t count, uint64_t limit, strew_error *error) {
    if (count <= limit) {
        return STREW_OK;
    }
    (void)strew_fail(error, STREW_TOO_LARGE, "%.0f %s are past the limit of %.0f", (double)count, what, (double)limit);
    return STREW_TOO_LARGE;
}

static inline strew_status strew_out_of_memory(strew_error *error) {
    (void)strew_fail(error, STREW_OUT_OF_MEMORY, "out of memory");
    return STREW_OUT_OF_MEMORY;
}

#endif
