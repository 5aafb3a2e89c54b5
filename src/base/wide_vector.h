// The wide operations in the vector extensions of GCC and Clang, for little-endian processors. The few that those
// cannot express come from a file for each width. Include "base/wide.h".
#ifndef STREW_BASE_WIDE_VECTOR_H
#define STREW_BASE_WIDE_VECTOR_H

typedef float wide_float __attribute__((vector_size(4 * WIDE_WIDTH)));
typedef int32_t wide_int __attribute__((vector_size(4 * WIDE_WIDTH)));
typedef uint32_t wide_bits __attribute__((vector_size(4 * WIDE_WIDTH)));
typedef wide_int wide_mask;

// Half as many lanes, of twice the size.
typedef uint64_t wide_halves __attribute__((vector_size(4 * WIDE_WIDTH)));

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

#define WIDE_PARTNER(lane, distance) ((lane) ^ (distance))

WIDE int32_t wide_least(wide_int value) {
    value = wide_min_int(value, WIDE_SHUFFLE(value, value, WIDE_PARTNER, WIDE_WIDTH / 2));
    value = wide_min_int(value, WIDE_SHUFFLE(value, value, WIDE_PARTNER, 1));
#if WIDE_WIDTH > 4
    value = wide_min_int(value, WIDE_SHUFFLE(value, value, WIDE_PARTNER, 2));
#endif
    return value[0];
}

WIDE wide_id wide_interleave(wide_halves even, wide_halves odd) {
    const uint64_t low_half = UINT32_MAX;
    return (wide_id){(wide_bits)((even & low_half) | odd << 32), (wide_bits)(even >> 32 | (odd & ~low_half))};
}

WIDE wide_halves wide_scale_halves(wide_halves value, uint64_t factor, uint64_t start, uint32_t start_below) {
    const wide_halves below = wide_multiply_halves(value, (uint32_t)factor) + start_below;
    return wide_multiply_halves(value, (uint32_t)(factor >> 32)) + start + (below >> 32);
}

WIDE wide_id wide_scale_fixed(wide_bits value, uint64_t factor, uint64_t start, uint32_t start_below) {
    return wide_interleave(wide_scale_halves((wide_halves)value, factor, start, start_below),
                           wide_scale_halves((wide_halves)value >> 32, factor, start, start_below));
}

WIDE wide_halves wide_mix(wide_halves state) {
    state = (state ^ (state >> 30)) * STREW_MIX_FIRST;
    state = (state ^ (state >> 27)) * STREW_MIX_SECOND;
    return state ^ (state >> 31);
}

WIDE wide_id wide_hash(uint64_t key, uint64_t first, uint64_t stride) {
    const uint64_t step = stride * STREW_GOLDEN_GAMMA;
    const wide_halves state = ((wide_halves)wide_lanes() & UINT32_MAX) * step + (key + first * STREW_GOLDEN_GAMMA);
    return wide_interleave(wide_mix(state), wide_mix(state + step));
}

// Within each four lanes: the low or high halves of both, a lane or a pair of lanes at a time.
#define WIDE_BY_LANE(lane, half) ((lane) / 4 * 4 + (half)*2 + (lane) % 4 / 2 + (lane) % 2 * WIDE_WIDTH)
#define WIDE_BY_PAIR(lane, half) ((lane) / 4 * 4 + (half)*2 + (lane) % 2 + (lane) % 4 / 2 * WIDE_WIDTH)

typedef struct wide_four {
    wide_float parts[4];
} wide_four;

// Within each four lanes.
WIDE wide_four wide_transpose(wide_four rows) {
    const wide_float low_ab = WIDE_SHUFFLE(rows.parts[0], rows.parts[1], WIDE_BY_LANE, 0);
    const wide_float low_cd = WIDE_SHUFFLE(rows.parts[2], rows.parts[3], WIDE_BY_LANE, 0);
    const wide_float high_ab = WIDE_SHUFFLE(rows.parts[0], rows.parts[1], WIDE_BY_LANE, 1);
    const wide_float high_cd = WIDE_SHUFFLE(rows.parts[2], rows.parts[3], WIDE_BY_LANE, 1);
    return (wide_four){{WIDE_SHUFFLE(low_ab, low_cd, WIDE_BY_PAIR, 0), WIDE_SHUFFLE(low_ab, low_cd, WIDE_BY_PAIR, 1),
                        WIDE_SHUFFLE(high_ab, high_cd, WIDE_BY_PAIR, 0),
                        WIDE_SHUFFLE(high_ab, high_cd, WIDE_BY_PAIR, 1)}};
}

// Plain loads and a transpose, which beat the processors' own gathers.
WIDE wide_triple wide_gather(const float *base, wide_bits offset) {
    uint32_t offsets[WIDE_WIDTH];
    memcpy(offsets, &offset, sizeof offsets);
    const wide_four columns =
        wide_transpose((wide_four){{wide_load_fours(base, offsets), wide_load_fours(base, offsets + 1),
                                    wide_load_fours(base, offsets + 2), wide_load_fours(base, offsets + 3)}});
    return (wide_triple){columns.parts[0], columns.parts[1], columns.parts[2]};
}

#define WIDE_BYTE(lane, unused) base[offset[lane]]

WIDE wide_float wide_gather_bytes(const uint8_t *base, wide_bits offset) {
    return wide_to_float((wide_int){WIDE_EACH(WIDE_BYTE, 0)});
}

WIDE void wide_store_ids(uint64_t *target, wide_id id) {
    float *floats = (void *)target;
    wide_store_fours(floats, 8, WIDE_SHUFFLE((wide_float)id.low, (wide_float)id.high, WIDE_BY_LANE, 0));
    wide_store_fours(floats + 4, 8, WIDE_SHUFFLE((wide_float)id.low, (wide_float)id.high, WIDE_BY_LANE, 1));
}

// Within each four lanes: the even or odd two of the first, and then of the second. Each takes a bit of `odd`.
#define WIDE_ALTERNATE(lane, odd)                                                                                      \
    ((lane) / 4 * 4 + (lane) % 2 * 2 + ((lane) % 4 < 2 ? (odd) / 2 : (odd) % 2 + WIDE_WIDTH))

WIDE void wide_store_3(void *target, wide_float x, wide_float y, wide_float z) {
    const wide_float xy = WIDE_SHUFFLE(x, y, WIDE_ALTERNATE, 0); // x0 x2 y0 y2
    const wide_float yz = WIDE_SHUFFLE(y, z, WIDE_ALTERNATE, 3); // y1 y3 z1 z3
    const wide_float zx = WIDE_SHUFFLE(z, x, WIDE_ALTERNATE, 1); // z0 z2 x1 x3
    float *floats = target;
    wide_store_fours(floats, 12, WIDE_SHUFFLE(xy, zx, WIDE_ALTERNATE, 0));
    wide_store_fours(floats + 4, 12, WIDE_SHUFFLE(yz, xy, WIDE_ALTERNATE, 1));
    wide_store_fours(floats + 8, 12, WIDE_SHUFFLE(zx, yz, WIDE_ALTERNATE, 3));
}

WIDE void wide_store_4(void *target, wide_float x, wide_float y, wide_float z, wide_float w) {
    const wide_four turned = wide_transpose((wide_four){{x, y, z, w}});
    for (size_t part = 0; part < 4; part++) {
        wide_store_fours((float *)target + 4 * part, 16, turned.parts[part]);
    }
}

#endif
