#include "base/trig.h"

#include "base/check.h"

#include <math.h>

strew_turn strew_turn_of(double degrees) {
    const double quarters = floor(degrees / 90.0 + 0.5);
    const double angle = (degrees - quarters * 90.0) / STREW_DEGREES_PER_RADIAN;
    const double square = angle * angle;

    // Taylor's series, nested from the innermost term out.
    static const double sine_ratios[] = {1.0 / 272, 1.0 / 210, 1.0 / 156, 1.0 / 110,
                                         1.0 / 72,  1.0 / 42,  1.0 / 20,  1.0 / 6};
    static const double cosine_ratios[] = {1.0 / 240, 1.0 / 182, 1.0 / 132, 1.0 / 90,
                                           1.0 / 56,  1.0 / 30,  1.0 / 12,  1.0 / 2};
    double sine = 1.0;
    double cosine = 1.0;
    for (size_t term = 0; term < STREW_COUNT_OF(sine_ratios); term++) {
        sine = 1.0 - square * sine_ratios[term] * sine;
        cosine = 1.0 - square * cosine_ratios[term] * cosine;
    }
    sine *= angle;

    switch ((int)(quarters - 4.0 * floor(quarters / 4.0))) {
    case 1:
        return (strew_turn){cosine, 0.0 - sine};
    case 2:
        return (strew_turn){0.0 - sine, -cosine};
    case 3:
        return (strew_turn){-cosine, sine};
    default:
        return (strew_turn){sine, cosine};
    }
}

double strew_acos(double cosine) {
    static const double coefficients[] = STREW_ACOS_COEFFICIENTS;
    const double size = fabs(cosine);
    double sum = 0.0;
    for (size_t term = 0; term < STREW_COUNT_OF(coefficients); term++) {
        sum = sum * size + coefficients[term];
    }
    const double angle = sum * sqrt(1.0 - size);
    return cosine < 0.0 ? STREW_PI - angle : angle;
}
