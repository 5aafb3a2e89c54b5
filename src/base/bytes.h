// Integers as files hold them, whatever the order of the machine's own bytes.
#ifndef STREW_BASE_BYTES_H
#define STREW_BASE_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// An unsigned integer of up to 8 bytes.
static inline uint64_t strew_unpack(const uint8_t *bytes, size_t size, bool big_endian) {
    uint64_t value = 0;
    for (size_t index = 0; index < size; index++) {
        value = value << 8 | bytes[big_endian ? index : size - 1 - index];
    }
    return value;
}

// The low four bytes, the least significant first.
static inline void strew_put_four_bytes(uint8_t *bytes, uint64_t value) {
    for (size_t index = 0; index < 4; index++) {
        bytes[index] = (uint8_t)(value >> 8 * index);
    }
}

#endif
