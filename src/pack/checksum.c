#include "pack/checksum.h"

#define POLYNOMIAL UINT32_C(0xedb88320) // with its bits reversed

enum { SLICES = 16 };

// What each byte adds to the remainder when so many more follow it. Making it takes microseconds, and spares the core
// a global.
static void make_tables(uint32_t tables[SLICES][256]) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t remainder = byte;
        for (int bit = 0; bit < 8; bit++) {
            remainder = remainder >> 1 ^ (remainder & 1 ? POLYNOMIAL : 0);
        }
        tables[0][byte] = remainder;
    }
    for (size_t slice = 1; slice < SLICES; slice++) {
        for (size_t byte = 0; byte < 256; byte++) {
            const uint32_t before = tables[slice - 1][byte];
            tables[slice][byte] = before >> 8 ^ tables[0][before & 0xff];
        }
    }
}

uint32_t strew_checksum(const uint8_t *bytes, size_t size) {
    uint32_t tables[SLICES][256];
    make_tables(tables);
    uint32_t remainder = UINT32_MAX;
    for (; size >= SLICES; size -= SLICES, bytes += SLICES) {
        // Only the first four look-ups wait for the last round.
        uint32_t next = 0;
        for (size_t at = 4; at < SLICES; at++) {
            next ^= tables[SLICES - 1 - at][bytes[at]];
        }
        for (size_t at = 0; at < 4; at++) {
            next ^= tables[SLICES - 1 - at][(bytes[at] ^ remainder >> 8 * at) & 0xff];
        }
        remainder = next;
    }
    for (; size > 0; size--, bytes++) {
        remainder = remainder >> 8 ^ tables[0][(remainder ^ *bytes) & 0xff];
    }
    return ~remainder;
}
