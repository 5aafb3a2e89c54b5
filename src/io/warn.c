#include "io/warn.h"

#include <stdarg.h>
#include <stdio.h>

void strew_warn(const strew_logger *logger, const char *format, ...) {
    if (logger && logger->warn) {
        char message[1024];
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
        logger->warn(logger->user, message);
    }
}
