// Watching over an export: a progress bar on a terminal, and signals, which cancel it so that it can clean up.
#ifndef STREW_CLI_PROGRESS_H
#define STREW_CLI_PROGRESS_H

#include <strew/io/export.h>

typedef struct progress_bar {
    bool wanted, drawn;
    double started, next_drawing; // as `strew_seconds`
} progress_bar;

strew_progress strew_progress_start(progress_bar *bar, const strew_output *outputs, size_t output_count);

// Wipes the bar. If a signal came, ends the program as that signal would have.
void strew_progress_finish(const progress_bar *bar);

// A clock that never steps.
double strew_seconds(void);

#endif
