// How calls fail. Bad data returns a status and a message; a null pointer where one is required may crash.
#ifndef STREW_STATUS_H
#define STREW_STATUS_H

#include "api.h"

typedef enum strew_status {
    STREW_OK,
    STREW_INVALID,       // a value is out of range, not a number, or contradicts another
    STREW_TOO_LARGE,     // past a documented limit
    STREW_OUT_OF_MEMORY, // the allocator, or the system, refused
    STREW_UNSUPPORTED,   // well formed, but this build or processor cannot do it
    STREW_BAD_FILE,      // a file is damaged, or is not what its name says
    STREW_IO_FAILED,     // the system could not open, read or write a file
    STREW_CANCELLED      // the caller asked to stop
} strew_status;

// The last argument of every call that can fail. It may be null, and is written only on failure.
typedef struct strew_error {
    strew_status status;
    char message[1024]; // one line of UTF-8 that names the cause
} strew_error;

// Fills `error`, if it is not null, and returns `status`. The arguments may include `error->message` itself.
STREW_API strew_status strew_fail(strew_error *error, strew_status status, const char *format, ...) STREW_PRINTF(3, 4);

#endif
