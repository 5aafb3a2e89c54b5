#include "io/export/decimal.h"

#include <strew/types.h>

#include <math.h>
#include <string.h>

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

// Four digits, with leading zeros.
static void put_four(char *text, uint32_t value) {
    static const char pairs[] = "00010203040506070809101112131415161718192021222324252627282930313233343536373839"
                                "40414243444546474849505152535455565758596061626364656667686970717273747576777879"
                                "8081828384858687888990919293949596979899";
    memcpy(text, pairs + 2 * (value / 100), 2);
    memcpy(text + 2, pairs + 2 * (value % 100), 2);
}

static void put_eight(char *text, uint32_t value) {
    put_four(text, value / 10000);
    put_four(text + 4, value % 10000);
}

// Drops a fraction's last zeros, and its point if they were all of it.
static char *trim_fraction(char *end) {
    while (end[-1] == '0') {
        end--;
    }
    return end - (end[-1] == '.');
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
    const uint32_t eight = (whole + 5) / 10 * 10, seven = (whole + 50) / 100 * 100, six = (whole + 500) / 1000 * 1000;
    uint32_t digits = whole + (exact - whole >= 0.5);
    digits = fabs(eight - exact) < reach ? eight : digits;
    digits = fabs(seven - exact) < reach ? seven : digits;
    return fabs(six - exact) < reach ? six : digits;
}

char *strew_put_float(char *text, float value) {
    if (value == 0) {
        *text = '0';
        return text + 1;
    }
    *text = '-';
    text += value < 0;

    int exponent = decimal_exponent(fabs((double)value));
    uint32_t digits = significant_digits(fabsf(value), exponent);
    if (digits == 1000000000) {
        digits /= 10;
        exponent++;
    }
    // Copies of a fixed size are the fastest, and there is room for them to run over.
    char figures[16] = {(char)('0' + digits / 100000000)};
    put_eight(figures + 1, digits % 100000000);
    memset(text, '0', 48);
    if (exponent < 0) {
        text[1] = '.';
        memcpy(text + 1 - exponent, figures, 9);
        return trim_fraction(text + 10 - exponent);
    }
    memcpy(text, figures, 9);
    if (exponent >= 8) {
        return text + exponent + 1;
    }
    text[exponent + 1] = '.';
    memcpy(text + exponent + 2, figures + exponent + 1, 8);
    return trim_fraction(text + 10);
}

char *strew_put_coordinate(char *text, double metres) {
    *text = '-';
    text += metres < 0;

    const uint64_t ticks = (uint64_t)(int64_t)(fabs(metres) * STREW_TICKS_PER_METRE);
    const uint32_t whole = (uint32_t)(ticks / STREW_TICKS_PER_METRE);
    const int length = whole > 0 ? decimal_exponent(whole) + 1 : 1;
    char figures[16] = {0};
    put_eight(figures, whole);
    memcpy(text, figures + 8 - length, 8);
    text += length;

    // A tick is 2^-12 m, so twelve places hold any number of them.
    const uint64_t fraction = ticks % STREW_TICKS_PER_METRE * (1000000000000 / STREW_TICKS_PER_METRE);
    *text = '.';
    put_four(text + 1, (uint32_t)(fraction / 100000000));
    put_eight(text + 5, (uint32_t)(fraction % 100000000));
    return trim_fraction(text + 13);
}

char *strew_put_id(char *text, uint64_t id) {
    *text++ = '0';
    *text++ = 'x';
    for (int shift = 60; shift >= 0; shift -= 4) {
        *text++ = "0123456789abcdef"[id >> shift & 15];
    }
    return text;
}
