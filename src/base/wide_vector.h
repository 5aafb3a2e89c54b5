// The wide operations in the vector extensions of GCC and Clang, for little-endian processors. The few that those
// cannot express come from a file for each width. Include "base/wide.h".
#ifndef STREW_BASE_WIDE_VECTOR_H
#define STREW_BASE_WIDE_VECTOR_H

typedef float wide_float __attribute__((vector_size(4 * WIDE_WIDTH)));
typedef int32_t wide_int __attribute__((vector_size(4 * WIDE_WIDTH)));
typedef uint32_t wide_bits __attribute__((vector_size(4 * WIDE_WIDTH)));
typedef wide_int wide_mask;

typedef struct wide_id {
    wide_bits low, high;
} wide_id;

typedef struct wide_triple {
    wide_float first, second, third;
} wide_triple;

WIDE wide_float wide_lookup_each(const void *table, wide_int index) {
    wide_float values = {0};
    for (int lane = 0; lane < WIDE_WIDTH; lane++) {
        float value;
        memcpy(&value, (const uint32_t *)table + index[lane], sizeof value);
        values[lane] = value;
    }
    return values;
}

// WIDE_EACH(f, n) lists f(lane, n) for every lane.
#define WIDE_FOUR(f, n, first) f((first), n), f((first) + 1, n), f((first) + 2, n), f((first) + 3, n)
#if WIDE_WIDTH == 4
#define WIDE_EACH(f, n) WIDE_FOUR(f, n, 0)
#include "base/wide_4.h"
#else
#define WIDE_EACH(f, n) WIDE_FOUR(f, n, 0), WIDE_FOUR(f, n, 4)
#include "base/wide_8.h"
#endif

// Each lane takes lane f(lane, n) of `a` followed by `b`.
#ifdef __clang__
#define WIDE_SHUFFLE(a, b, f, n) __builtin_shufflevector(a, b, WIDE_EACH(f, n))
#else
#define WIDE_SHUFFLE(a, b, f, n) __builtin_shuffle(a, b, (wide_int){WIDE_EACH(f, n)})
#endif

#define WIDE_OWN_NUMBER(lane, unused) (lane)
#define WIDE_SAME(lane, value) (value)

WIDE wide_int wide_lanes(void) {
    return (wide_int){WIDE_EACH(WIDE_OWN_NUMBER, 0)};
}

WIDE wide_float wide_splat(float value) {
    return (wide_float){WIDE_EACH(WIDE_SAME, value)};
}

WIDE wide_bits wide_to_bits(wide_float value) {
    return (wide_bits)value;
}

WIDE wide_float wide_from_bits(wide_bits bits) {
    return (wide_float)bits;
}

WIDE wide_float wide_to_float(wide_int value) {
    return __builtin_convertvector(value, wide_float);
}

WIDE wide_int wide_truncate(wide_float value) {
    return __builtin_convertvector(value, wide_int);
}

WIDE wide_mask wide_less(wide_float a, wide_float b) {
    return a < b;
}

WIDE wide_mask wide_at_most(wide_float a, wide_float b) {
    return a <= b;
}

WIDE wide_mask wide_equal(wide_float a, wide_float b) {
    return a == b;
}

WIDE wide_mask wide_less_int(wide_int a, wide_int b) {
    return a < b;
}

WIDE wide_int wide_split(wide_int value, double shift, double scale, int32_t last, wide_float *rest) {
    typedef double doubles __attribute__((vector_size(8 * WIDE_WIDTH)));
    const doubles scaled = (__builtin_convertvector(value, doubles) + shift) * scale;
    const wide_int whole = wide_clamp_int(__builtin_convertvector(scaled, wide_int), 0, last);
    *rest = __builtin_convertvector(scaled - __builtin_convertvector(whole, doubles), wide_float);
    return whole;
}

// Half as many lanes, of twice the size.
typedef uint64_t wide_halves __attribute__((vector_size(4 * WIDE_WIDTH)));

WIDE wide_halves wide_mix(wide_halves state) {
    state = (state ^ (state >> 30)) * STREW_MIX_FIRST;
    state = (state ^ (state >> 27)) * STREW_MIX_SECOND;
    return state ^ (state >> 31);
}

WIDE wide_id wide_hash(uint64_t key, uint64_t first, uint64_t stride) {
    const uint64_t low_half = UINT32_MAX;
    const uint64_t step = stride * STREW_GOLDEN_GAMMA;
    const wide_halves state = ((wide_halves)wide_lanes() & low_half) * step + (key + first * STREW_GOLDEN_GAMMA);
    const wide_halves even = wide_mix(state);
    const wide_halves odd = wide_mix(state + step);
    return (wide_id){(wide_bits)((even & low_half) | odd << 32), (wide_bits)(even >> 32 | (odd & ~low_half))};
}

// Within each four lanes: the low or high halves of both, a lane or a pair of lanes at a time.
#define WIDE_BY_LANE(lane, half) ((lane) / 4 * 4 + (half)*2 + (lane) % 4 / 2 + (lane) % 2 * WIDE_WIDTH)
#define WIDE_BY_PAIR(lane, half) ((lane) / 4 * 4 + (half)*2 + (lane) % 2 + (lane) % 4 / 2 * WIDE_WIDTH)

// Plain loads and a transpose, which beat the processors' own gathers.
WIDE wide_triple wide_gather(const float *base, wide_bits offset) {
    uint32_t offsets[WIDE_WIDTH];
    memcpy(offsets, &offset, sizeof offsets);
    const wide_float a = wide_load_fours(base, offsets);
    const wide_float b = wide_load_fours(base, offsets + 1);
    const wide_float c = wide_load_fours(base, offsets + 2);
    const wide_float d = wide_load_fours(base, offsets + 3);
    const wide_float low_ab = WIDE_SHUFFLE(a, b, WIDE_BY_LANE, 0);
    const wide_float low_cd = WIDE_SHUFFLE(c, d, WIDE_BY_LANE, 0);
    const wide_float high_ab = WIDE_SHUFFLE(a, b, WIDE_BY_LANE, 1);
    const wide_float high_cd = WIDE_SHUFFLE(c, d, WIDE_BY_LANE, 1);
    return (wide_triple){WIDE_SHUFFLE(low_ab, low_cd, WIDE_BY_PAIR, 0), WIDE_SHUFFLE(low_ab, low_cd, WIDE_BY_PAIR, 1),
                         WIDE_SHUFFLE(high_ab, high_cd, WIDE_BY_PAIR, 0)};
}

#define WIDE_BYTE(lane, unused) base[offset[lane]]

WIDE wide_float wide_gather_bytes(const uint8_t *base, wide_bits offset) {
    return wide_to_float((wide_int){WIDE_EACH(WIDE_BYTE, 0)});
}

WIDE void wide_store_nth(void *target, size_t nth, wide_float value) {
    memcpy((char *)target + nth * sizeof value, &value, sizeof value);
}

// The low or high halves of both, a lane at a time.
#define WIDE_ZIP(lane, half) ((half)*WIDE_WIDTH / 2 + (lane) / 2 + (lane) % 2 * WIDE_WIDTH)

WIDE void wide_store_2(void *target, wide_float a, wide_float b) {
    wide_store_nth(target, 0, WIDE_SHUFFLE(a, b, WIDE_ZIP, 0));
    wide_store_nth(target, 1, WIDE_SHUFFLE(a, b, WIDE_ZIP, 1));
}

WIDE void wide_store_ids(uint64_t *target, wide_id id) {
    wide_store_2(target, (wide_float)id.low, (wide_float)id.high);
}

// The nth third of x, y, z, x, y, z...: first with X and Y in place, and then Z.
#define WIDE_PLACE(lane, nth) ((nth)*WIDE_WIDTH + (lane))
#define WIDE_XY(lane, nth) (WIDE_PLACE(lane, nth) / 3 + (WIDE_PLACE(lane, nth) % 3 == 1 ? WIDE_WIDTH : 0))
#define WIDE_Z(lane, nth) (WIDE_PLACE(lane, nth) % 3 == 2 ? WIDE_PLACE(lane, nth) / 3 + WIDE_WIDTH : (lane))

WIDE void wide_store_3(void *target, wide_float x, wide_float y, wide_float z) {
    wide_store_nth(target, 0, WIDE_SHUFFLE(WIDE_SHUFFLE(x, y, WIDE_XY, 0), z, WIDE_Z, 0));
    wide_store_nth(target, 1, WIDE_SHUFFLE(WIDE_SHUFFLE(x, y, WIDE_XY, 1), z, WIDE_Z, 1));
    wide_store_nth(target, 2, WIDE_SHUFFLE(WIDE_SHUFFLE(x, y, WIDE_XY, 2), z, WIDE_Z, 2));
}

WIDE void wide_store_4(void *target, wide_float x, wide_float y, wide_float z, wide_float w) {
    wide_store_2(target, WIDE_SHUFFLE(x, z, WIDE_ZIP, 0), WIDE_SHUFFLE(y, w, WIDE_ZIP, 0));
    wide_store_2((char *)target + 2 * sizeof x, WIDE_SHUFFLE(x, z, WIDE_ZIP, 1), WIDE_SHUFFLE(y, w, WIDE_ZIP, 1));
}

#endif
