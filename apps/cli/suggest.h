// Guessing what a mistyped word was meant to be.
#ifndef STREW_CLI_SUGGEST_H
#define STREW_CLI_SUGGEST_H

#include <stddef.h>

typedef struct suggestion {
    const char *typed;
    size_t distance; // of the best so far
    char text[256];  // "; did you mean BEST?", or empty while nothing is close
} suggestion;

void strew_consider(suggestion *best, const char *candidate);

#endif
