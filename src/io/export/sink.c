#include "io/export/sink.h"

#include <assert.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define BUFFER_SIZE 65536

strew_status strew_cannot_write(const char *name, const char *cause, strew_error *error) {
    (void)strew_fail(error, STREW_IO_FAILED, "%s: cannot write it: %s", name, cause);
    return STREW_IO_FAILED;
}

strew_sink strew_sink_open(strew_job *job, const char *name, int descriptor) {
    char *buffer = strew_job_needs(job, malloc(BUFFER_SIZE));
    return (strew_sink){.job = job, .name = name, .descriptor = descriptor, .buffer = buffer};
}

strew_sink strew_sink_counter(const strew_sink *sink) {
    return (strew_sink){.job = sink->job, .name = sink->name, .descriptor = -1};
}

// Unlike stdio, this asks the job before each try, so a signal can cancel a write to a pipe that nobody reads.
static void write_through(const strew_sink *sink, const char *bytes, size_t size) {
    while (size > 0 && strew_job_goes_on(sink->job)) {
        const ssize_t written = write(sink->descriptor, bytes, size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno != EINTR) {
            (void)strew_cannot_write(sink->name, strerror(errno), &sink->job->error);
        }
    }
}

void strew_sink_close(strew_sink *sink) {
    write_through(sink, sink->buffer, sink->held);
    free(sink->buffer);
}

void strew_sink_write(strew_sink *sink, const void *bytes, size_t size) {
    sink->size += size;
    if (!sink->buffer) {
        return;
    }
    if (sink->held + size > BUFFER_SIZE) {
        write_through(sink, sink->buffer, sink->held);
        sink->held = 0;
    }
    if (size > BUFFER_SIZE) {
        write_through(sink, bytes, size);
    } else {
        memcpy(sink->buffer + sink->held, bytes, size);
        sink->held += size;
    }
}

void strew_sink_print(strew_sink *sink, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert(length >= 0 && (size_t)length < sizeof text);
    strew_sink_write(sink, text, (size_t)length);
}
