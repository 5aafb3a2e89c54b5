#include "progress.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define BAR_WIDTH 30

// Seconds. Work that is done sooner shows no bar.
#define DRAWING_INTERVAL 0.1

static const int stopping_signals[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGPIPE};

// Any thread may take the signal.
static atomic_int caught_signal;

static void catch_signal(int number) {
    atomic_store(&caught_signal, number);
}

// Leaves alone a signal that whoever started the program ignores, as nohup does. Without SA_RESTART, a write that is
// waiting returns.
static void handle_signals(void (*handler)(int)) {
    for (size_t i = 0; i < sizeof stopping_signals / sizeof *stopping_signals; i++) {
        struct sigaction earlier;
        if (sigaction(stopping_signals[i], NULL, &earlier) == 0 && earlier.sa_handler != SIG_IGN) {
            (void)sigaction(stopping_signals[i], &(struct sigaction){.sa_handler = handler}, NULL);
        }
    }
}

double strew_seconds(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void draw(progress_bar *bar, double done, double now) {
    const int filled = (int)(done * BAR_WIDTH);
    (void)fprintf(stderr, "\r[%.*s%*s] %3d%%  %.0f s", filled, "##############################", BAR_WIDTH - filled, "",
                  (int)(done * 100), now - bar->started);
    bar->drawn = true;
    bar->next_drawing = now + DRAWING_INTERVAL;
}

static bool report(void *user, double done) {
    progress_bar *bar = user;
    const double now = strew_seconds();
    if (bar->wanted && now >= bar->next_drawing) {
        draw(bar, done, now);
    }
    return atomic_load(&caught_signal) == 0;
}

strew_progress strew_progress_start(progress_bar *bar, const strew_output *outputs, size_t output_count) {
    const double now = strew_seconds();
    *bar = (progress_bar){.wanted = isatty(STDERR_FILENO), .started = now, .next_drawing = now + DRAWING_INTERVAL};
    for (size_t i = 0; i < output_count; i++) {
        // Rows on the same terminal would run into the bar.
        bar->wanted = bar->wanted && (outputs[i].path || !isatty(STDOUT_FILENO));
    }
    handle_signals(catch_signal);
    return (strew_progress){.report = report, .user = bar};
}

void strew_progress_finish(const progress_bar *bar) {
    if (bar->drawn) {
        (void)fprintf(stderr, "\r%*s\r", BAR_WIDTH + 20, "");
    }
    handle_signals(SIG_DFL);
    if (atomic_load(&caught_signal) != 0) {
        (void)raise(atomic_load(&caught_signal));
    }
}
