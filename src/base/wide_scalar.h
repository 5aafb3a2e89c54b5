// The wide operations at one lane, in plain C11. This is the reference for what they mean. Include "base/wide.h".
#ifndef STREW_BASE_WIDE_SCALAR_H
#define STREW_BASE_WIDE_SCALAR_H

typedef float wide_float;
typedef int32_t wide_int;
typedef uint32_t wide_bits;
typedef int32_t wide_mask;

// 64 bits in each lane.
typedef struct wide_id {
    wide_bits low, high;
} wide_id;

typedef struct wide_triple {
    wide_float first, second, third;
} wide_triple;

// Each lane's own number.
WIDE wide_int wide_lanes(void) {
    return 0;
}

WIDE wide_float wide_splat(float value) {
    return value;
}

WIDE wide_bits wide_to_bits(wide_float value) {
    wide_bits bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

WIDE wide_float wide_from_bits(wide_bits bits) {
    wide_float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

WIDE wide_float wide_to_float(wide_int value) {
    return (float)value;
}

WIDE wide_int wide_truncate(wide_float value) {
    return (int32_t)value;
}

WIDE wide_mask wide_less(wide_float a, wide_float b) {
    return -(a < b);
}

WIDE wide_mask wide_at_most(wide_float a, wide_float b) {
    return -(a <= b);
}

WIDE wide_mask wide_equal(wide_float a, wide_float b) {
    return -(a == b);
}

WIDE wide_mask wide_less_int(wide_int a, wide_int b) {
    return -(a < b);
}

// Both give `b` if either is not a number.
WIDE wide_float wide_min(wide_float a, wide_float b) {
    return a < b ? a : b;
}

WIDE wide_float wide_max(wide_float a, wide_float b) {
    return a > b ? a : b;
}

WIDE wide_int wide_min_int(wide_int a, wide_int b) {
    return a < b ? a : b;
}

// Of all the lanes.
WIDE int32_t wide_least(wide_int value) {
    return value;
}

WIDE wide_int wide_clamp_int(wide_int value, int32_t low, int32_t high) {
    return value < low ? low : value > high ? high : value;
}

WIDE wide_float wide_sqrt(wide_float value) {
    return sqrtf(value);
}

// How many lanes are set.
WIDE size_t wide_count(wide_mask mask) {
    return mask != 0;
}

// The top 64 bits of value x factor + (start x 2^32 + start_below), in 96 bits.
WIDE wide_id wide_scale_fixed(wide_bits value, uint64_t factor, uint64_t start, uint32_t start_below) {
    const uint64_t top = value * (factor >> 32) + start + ((value * (factor & UINT32_MAX) + start_below) >> 32);
    return (wide_id){(uint32_t)top, (uint32_t)(top >> 32)};
}

// strew_hash(key, first + lane x stride).
WIDE wide_id wide_hash(uint64_t key, uint64_t first, uint64_t stride) {
    (void)stride;
    const uint64_t hash = strew_hash(key, first);
    return (wide_id){(uint32_t)hash, (uint32_t)(hash >> 32)};
}

// table[index], from a table of `count` four-byte entries that can be read up to the next multiple of 8.
WIDE wide_float wide_lookup(const void *table, size_t count, wide_int index) {
    (void)count;
    float value;
    memcpy(&value, (const uint32_t *)table + index, sizeof value);
    return value;
}

// The three floats from base + offset on. A fourth must be readable.
WIDE wide_triple wide_gather(const float *base, wide_bits offset) {
    return (wide_triple){base[offset], base[offset + 1], base[offset + 2]};
}

WIDE wide_float wide_gather_bytes(const uint8_t *base, wide_bits offset) {
    return base[offset];
}

// Stores the lanes that are set, side by side. It may write a whole wide value.
WIDE void wide_pack(void *target, wide_float value, wide_mask mask) {
    (void)mask;
    memcpy(target, &value, sizeof value);
}

// These three store one lane's parts together, and then the next lane's.
WIDE void wide_store_ids(uint64_t *target, wide_id id) {
    *target = (uint64_t)id.high << 32 | id.low;
}

WIDE void wide_store_3(void *target, wide_float x, wide_float y, wide_float z) {
    memcpy(target, (const float[]){x, y, z}, 3 * sizeof(float));
}

WIDE void wide_store_4(void *target, wide_float x, wide_float y, wide_float z, wide_float w) {
    memcpy(target, (const float[]){x, y, z, w}, 4 * sizeof(float));
}

#endif
