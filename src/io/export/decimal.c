#include "io/export/decimal.h"

#include <strew/types.h>

#include <assert.h>
#include <math.h>
#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "The exports write words, and GLB's arrays, as they lie in a little-endian memory"
#endif

#define LEAST_POWER (-45)

static const double powers_of_ten[] = {
    1e-45, 1e-44, 1e-43, 1e-42, 1e-41, 1e-40, 1e-39, 1e-38, 1e-37, 1e-36, 1e-35, 1e-34, 1e-33, 1e-32, 1e-31,
    1e-30, 1e-29, 1e-28, 1e-27, 1e-26, 1e-25, 1e-24, 1e-23, 1e-22, 1e-21, 1e-20, 1e-19, 1e-18, 1e-17, 1e-16,
    1e-15, 1e-14, 1e-13, 1e-12, 1e-11, 1e-10, 1e-9,  1e-8,  1e-7,  1e-6,  1e-5,  1e-4,  1e-3,  1e-2,  1e-1,
    1e0,   1e1,   1e2,   1e3,   1e4,   1e5,   1e6,   1e7,   1e8,   1e9,   1e10,  1e11,  1e12,  1e13,  1e14,
    1e15,  1e16,  1e17,  1e18,  1e19,  1e20,  1e21,  1e22,  1e23,  1e24,  1e25,  1e26,  1e27,  1e28,  1e29,
    1e30,  1e31,  1e32,  1e33,  1e34,  1e35,  1e36,  1e37,  1e38,  1e39,  1e40,  1e41,  1e42,  1e43,  1e44,
    1e45,  1e46,  1e47,  1e48,  1e49,  1e50,  1e51,  1e52,  1e53};

static double power_of_ten(int exponent) {
    return powers_of_ten[exponent - LEAST_POWER];
}

// Eight digits, with leading zeros, as the bytes of one word; the first is the lowest. The number is halved three
// times, with all its pieces divided at once: 10486 / 2^20 stands for 1 / 100, and 103 / 2^10 for 1 / 10.
static uint64_t eight_digits(uint32_t value) {
    const uint64_t fours = value / 10000 | (uint64_t)(value % 10000) << 32;
    const uint64_t hundreds = fours * 10486 >> 20 & 0x0000007f0000007f;
    const uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16;
    const uint64_t tens = pairs * 103 >> 10 & 0x000f000f000f000f;
    return tens | (pairs - 10 * tens) << 8;
}

static void put_digits(char *text, uint64_t digits) {
    digits |= 0x3030303030303030; // '0' in each byte
    memcpy(text, &digits, sizeof digits);
}

// How many of the eight are left without the zeros at their end.
static int trimmed_count(uint64_t digits) {
    return (64 - __builtin_clzll(digits << 4 | 1) + 3) / 8;
}

// The power of ten of a positive float's first digit.
static int decimal_exponent(double magnitude) {
    uint64_t bits = 0;
    memcpy(&bits, &magnitude, sizeof bits);
    // 1233 / 4096 stands for log10(2). The 45 keeps what is divided positive, so that the division rounds down.
    const int estimate = (((int)(bits >> 52) - 1023) * 1233 + 45 * 4096) / 4096 - 45;
    return estimate + (magnitude >= power_of_ten(estimate + 1));
}

// The float's first nine digits, rounded to as few as still lie nearer to it than to its neighbours. Doubles have 29
// bits to spare for this, so a slim margin covers their own rounding.
static uint32_t significant_digits(float magnitude, int exponent) {
    uint32_t bits = 0;
    memcpy(&bits, &magnitude, sizeof bits);
    bits--;
    float below = 0; // never farther away than the neighbour above
    memcpy(&below, &bits, sizeof below);

    const double scale = power_of_ten(8 - exponent);
    const double exact = (double)magnitude * scale;
    const double reach = ((double)magnitude - (double)below) * scale * 0.4999;
    const uint32_t whole = (uint32_t)exact;
    const uint32_t rounded[] = {(uint32_t)(exact + 0.5), (whole + 5) / 10 * 10, (whole + 50) / 100 * 100,
                                (whole + 500) / 1000 * 1000};
    // Each is at least as far off as the one before. Counting them leaves the processor no branch to guess.
    return rounded[(fabs(rounded[1] - exact) < reach) + (fabs(rounded[2] - exact) < reach) +
                   (fabs(rounded[3] - exact) < reach)];
}

static char *put_decimal(char *text, uint32_t digits, int exponent) {
    const char first = (char)('0' + digits / 100000000);
    const uint64_t rest = eight_digits(digits % 100000000);
    const int rest_count = trimmed_count(rest);

    memset(text, '0', 48); // for the zeros before or after the digits, however many
    if (exponent < 0) {
        text[1] = '.';
        text[1 - exponent] = first;
        put_digits(text + 2 - exponent, rest);
        return text + 2 - exponent + rest_count;
    }
    text[0] = first;
    put_digits(text + 1, rest);
    if (rest_count <= exponent) {
        return text + 1 + exponent;
    }
    text[1 + exponent] = '.';
    put_digits(text + 2 + exponent, rest >> 8 * exponent);
    return text + 2 + rest_count;
}

// Each step is a long chain of arithmetic. With a loop for each, the processor works on several numbers at once.
char *strew_put_floats(char *text, const float *values, size_t count) {
    assert(count > 0 && count <= STREW_MAX_FLOATS);
    int exponents[STREW_MAX_FLOATS];
    uint32_t digits[STREW_MAX_FLOATS];
    for (size_t i = 0; i < count; i++) {
        exponents[i] = values[i] == 0 ? 0 : decimal_exponent(fabs((double)values[i]));
    }
    for (size_t i = 0; i < count; i++) {
        digits[i] = values[i] == 0 ? 0 : significant_digits(fabsf(values[i]), exponents[i]);
    }
    for (size_t i = 0; i < count; i++) {
        const bool carried = digits[i] == 1000000000;
        *text = '-';
        text = put_decimal(text + (values[i] < 0), carried ? 100000000 : digits[i], exponents[i] + carried);
        *text++ = ',';
    }
    return text - 1;
}

char *strew_put_coordinate(char *text, double metres) {
    *text = '-';
    text += metres < 0;

    const uint64_t ticks = (uint64_t)(int64_t)(fabs(metres) * STREW_TICKS_PER_METRE);
    const uint64_t whole = eight_digits((uint32_t)(ticks / STREW_TICKS_PER_METRE));
    const int leading_zeros = whole ? __builtin_ctzll(whole) / 8 : 7;
    put_digits(text, whole >> 8 * leading_zeros);
    text += 8 - leading_zeros;

    // A tick is 2^-12 m, so twelve places hold any number of them, and each factor of 2 saves one.
    const uint64_t part = ticks % STREW_TICKS_PER_METRE;
    const uint64_t fraction = part * (1000000000000 / STREW_TICKS_PER_METRE);
    *text = '.';
    put_digits(text + 1, eight_digits((uint32_t)(fraction / 10000)));
    put_digits(text + 9, eight_digits((uint32_t)(fraction % 10000)) >> 32);
    return part ? text + 13 - __builtin_ctzll(part) : text;
}

char *strew_put_id(char *text, uint64_t id) {
    *text++ = '0';
    *text++ = 'x';
    for (int shift = 60; shift >= 0; shift -= 4) {
        *text++ = "0123456789abcdef"[id >> shift & 15];
    }
    return text;
}
