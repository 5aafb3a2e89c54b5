// The CRC-32 of zlib, gzip and PNG, which any language has a call for.
#ifndef STREW_PACK_CHECKSUM_H
#define STREW_PACK_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

uint32_t strew_checksum(const uint8_t *bytes, size_t size);

#endif
