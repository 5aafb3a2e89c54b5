// Our own trigonometry, against libm's.
#include "scene.h"

#include "base/trig_wide.h"

Test(trig, the_arccosine_in_doubles_is_within_2e_8) {
    double worst = 0;
    for (int step = -1000000; step <= 1000000; step++) {
        const double evenly = step / 1e6;
        const double near_the_ends = sin(evenly * M_PI / 2);
        worst = fmax(worst, fabs(strew_acos(evenly) - acos(evenly)));
        worst = fmax(worst, fabs(strew_acos(near_the_ends) - acos(near_the_ends)));
    }
    cr_assert_leq(worst, 2e-8);
}

// Every float from 1/2 to 1, and one in 499 of the smaller ones, with both signs.
Test(trig, the_arccosine_in_floats_is_within_5e_7) {
    double worst = 0;
    for (uint32_t bits = 0; bits <= wide_to_bits(1); bits += bits < wide_to_bits(0.49F) ? 499 : 1) {
        const float cosine = wide_from_bits(bits);
        const double angle = acos((double)cosine);
        worst = fmax(worst, fmax(fabs(wide_acos(cosine) - angle), fabs(wide_acos(-cosine) - (M_PI - angle))));
    }
    cr_assert_leq(worst, 5e-7, "%g", worst);
}

Test(trig, turns_in_doubles_are_within_1e_15_and_exact_at_right_angles) {
    for (int step = -36000; step <= 36000; step++) {
        const double degrees = step / 100.0;
        const strew_turn turn = strew_turn_of(degrees);
        cr_assert_lt(fabsl(turn.sine - sinl(degrees * M_PIl / 180)), 1e-15);
        cr_assert_lt(fabsl(turn.cosine - cosl(degrees * M_PIl / 180)), 1e-15);
        cr_assert(step % 9000 || turn.sine * turn.cosine == 0);
    }
}

Test(trig, half_turns_in_floats_are_within_3e_7) {
    double worst = 0;
    for (int step = -49999; step < 50000; step++) {
        const float turns = (float)step / 100000;
        const wide_turn half = wide_half_turn(turns);
        worst = fmax(worst, fmax(fabs(half.sine - sin(turns * M_PI)), fabs(half.cosine - cos(turns * M_PI))));
    }
    cr_assert_leq(worst, 3e-7, "%g", worst);
}
