#include <strew/status.h>

#include <stdarg.h>
#include <stdio.h>

strew_status strew_fail(strew_error *error, strew_status status, const char *format, ...) {
    if (error) {
        strew_error filled = {.status = status};
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(filled.message, sizeof filled.message, format, arguments);
        va_end(arguments);
        *error = filled;
    }
    return status;
}
