// Numbers as text that reads back to the same value, with no exponent and in no locale. It is many times as fast as
// printf, which would take nearly all of a text export's time.
//
// Each call returns the end of the text, and adds no zero byte. It may scribble anywhere in its STREW_NUMBER_ROOM
// bytes.
#ifndef STREW_IO_EXPORT_DECIMAL_H
#define STREW_IO_EXPORT_DECIMAL_H

#include <stdint.h>

#define STREW_NUMBER_ROOM 64

// A finite float, in 9 significant digits, or fewer where they are enough.
char *strew_put_float(char *text, float value);

// An X or Z within the world, which is a whole number of ticks, exactly.
char *strew_put_coordinate(char *text, double metres);

// "0x" and 16 hex digits.
char *strew_put_id(char *text, uint64_t id);

#endif
