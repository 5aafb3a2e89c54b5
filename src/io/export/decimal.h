// Numbers as text that reads back to the same value, with no exponent and in no locale. It is many times as fast as
// printf, which would take nearly all of a text export's time.
//
// Each call returns the end of the text, and adds no zero byte. It may scribble on STREW_NUMBER_ROOM bytes a number.
#ifndef STREW_IO_EXPORT_DECIMAL_H
#define STREW_IO_EXPORT_DECIMAL_H

#include <stddef.h>
#include <stdint.h>

#define STREW_NUMBER_ROOM 64
#define STREW_MAX_FLOATS 8

// 1 to STREW_MAX_FLOATS finite floats, with commas between them. Each has 9 significant digits, or fewer if they do.
char *strew_put_floats(char *text, const float *values, size_t count);

// An X or Z within the world, which is a whole number of ticks, exactly.
char *strew_put_coordinate(char *text, double metres);

// "0x" and 16 hex digits.
char *strew_put_id(char *text, uint64_t id);

#endif
