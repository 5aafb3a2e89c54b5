#ifndef STREW_IO_WARN_H
#define STREW_IO_WARN_H

#include <strew/io/logger.h>

// Formats a warning and hands it to `logger`, which may be null.
void strew_warn(const strew_logger *logger, const char *format, ...) STREW_PRINTF(2, 3);

#endif
