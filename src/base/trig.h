// Trigonometry in doubles, from additions, multiplications and square roots alone: libm's differs between machines.
#ifndef STREW_BASE_TRIG_H
#define STREW_BASE_TRIG_H

#include "base/exact.h"

#define STREW_PI 3.14159265358979323846
#define STREW_DEGREES_PER_RADIAN (180.0 / STREW_PI)

// acos(x) / sqrt(1 - x) on [0, 1], from the highest power down: a minimax fit of the arccosine's absolute error.
#define STREW_ACOS_COEFFICIENTS                                                                                        \
    {                                                                                                                  \
        0.0008179379575, -0.0044791307622, 0.0118011980891, -0.0213419248486, 0.0328406214867, -0.0506574948339,       \
            0.0890375505228, -0.2146014867936, 1.5707963249868                                                         \
    }

typedef struct strew_turn {
    double sine, cosine;
} strew_turn;

// Exact at multiples of 90 degrees, and within 1e-15 elsewhere.
strew_turn strew_turn_of(double degrees);

// In radians, within 2e-8, for a cosine from -1 to 1.
double strew_acos(double cosine);

#endif
