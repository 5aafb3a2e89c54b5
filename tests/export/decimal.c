// Numbers as text, against the C library's own reading and printing.
#include "io/export/decimal.h"

#include <criterion/criterion.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *float_text(float value) {
    static char text[STREW_NUMBER_ROOM];
    *strew_put_floats(text, &value, 1) = '\0';
    return text;
}

// Also through a double, as JavaScript and Python read it.
static void check_float(float value) {
    const char *text = float_text(value);
    if (strtof(text, NULL) != value || (float)strtod(text, NULL) != value || text[strspn(text, "-.0123456789")]) {
        cr_assert_fail("%a became %s", (double)value, text);
    }
}

Test(decimal, floats_of_every_size_read_back) {
    for (uint32_t bits = 0; bits < 0x7f800000; bits += 4099) {
        float value = 0;
        memcpy(&value, &bits, sizeof value);
        check_float(bits % 2 ? -value : value);
    }
    check_float(FLT_MAX);
}

static void check_neighbourhood(float value) {
    check_float(nextafterf(value, 0));
    check_float(value);
    check_float(nextafterf(value, INFINITY));
}

Test(decimal, floats_beside_powers_of_two_and_ten_read_back) {
    for (int power = -149; power <= 127; power++) {
        check_neighbourhood(ldexpf(1, power));
    }
    for (int power = -45; power <= 38; power++) {
        check_neighbourhood((float)pow(10, power));
    }
}

Test(decimal, a_float_that_was_typed_comes_back_as_typed) {
    const char *const typed[] = {"0",       "1",        "-0.8",      "0.001",    "100",
                                 "9.50001", "123456.7", "0.0000001", "16777216", "10000000000"};
    for (size_t i = 0; i < sizeof typed / sizeof *typed; i++) {
        cr_assert_str_eq(float_text(strtof(typed[i], NULL)), typed[i]);
    }
}

Test(decimal, coordinates_are_exact) {
    const double wholes[] = {0, -1, 9, 10, 99, 100, 999999, 1000000, 5000000, -8388608};
    for (size_t i = 0; i < sizeof wholes / sizeof *wholes; i++) {
        for (int ticks = 0; ticks < 4096; ticks++) {
            const double metres = wholes[i] + ticks / 4096.0;
            char text[STREW_NUMBER_ROOM], expected[STREW_NUMBER_ROOM];
            *strew_put_coordinate(text, metres) = '\0';
            (void)snprintf(expected, sizeof expected, "%.19g", metres);
            if (strcmp(text, expected) != 0) {
                cr_assert_fail("%s became %s", expected, text);
            }
        }
    }
}

Test(decimal, an_id_keeps_its_leading_zeros) {
    char text[STREW_NUMBER_ROOM];
    *strew_put_id(text, 0x00c0ffee12345678) = '\0';
    cr_assert_str_eq(text, "0x00c0ffee12345678");
}
