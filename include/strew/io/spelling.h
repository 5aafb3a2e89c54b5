// Finding the name that someone meant to type.
#ifndef STREW_IO_SPELLING_H
#define STREW_IO_SPELLING_H

#include "../api.h"

// How many letters were added, dropped, changed or swapped to get `typed` from `name`, whatever their case.
// SIZE_MAX if that is more than about one in three, which is no slip but another word.
STREW_API size_t strew_spelling_slips(const char *typed, const char *name);

#endif
