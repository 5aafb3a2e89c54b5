// Where warnings go: things that the user should know, but that do not stop the work.
#ifndef STREW_IO_LOGGER_H
#define STREW_IO_LOGGER_H

#include "../api.h"

// All zero drops them.
typedef struct strew_logger {
    void (*warn)(void *user, const char *message); // one line, with no newline
    void *user;
} strew_logger;

#endif
