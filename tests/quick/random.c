// The generators, against their published values.
#include "core/scene.h"

// From Rosetta Code's task "Pseudo-random numbers/Splitmix64".
static const uint64_t from_1234567[] = {6457827717110365317U, 3203168211198807973U, 9817491932198370423U,
                                        4593380528125082431U, 16408922859458223821U};

Test(random, splitmix64_gives_its_reference_values) {
    uint64_t state = 1234567;
    for (size_t i = 0; i < COUNT_OF(from_1234567); i++) {
        cr_assert_eq(strew_splitmix64_next(&state), from_1234567[i]);
    }
}

// The reference's demonstration prints six values, then tosses coins, then rolls dice.
Test(random, pcg32_gives_its_reference_values) {
    static const uint32_t values[] = {0xa15c02b7, 0x7b47f409, 0xba1d3330, 0x83d2f293, 0xbfa4784b, 0xcbed606e};
    strew_pcg32 random = strew_pcg32_make(42, 54);
    strew_pcg32 copy = random;
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        cr_assert_eq(strew_pcg32_next(&random), values[i]);
        cr_assert_eq(strew_pcg32_unit(&copy), ldexp(values[i], -32));
    }
    for (const char *coin = "HHTTTHTHHHTHTTTHHHHHTTTHHHTHTHTHTTHTTTHHHHHHTTTTHHTTTTTHTTTTTTTHT"; *coin; coin++) {
        cr_assert_eq("TH"[strew_pcg32_below(&random, 2)], *coin);
    }
    for (const char *roll = "341122324324335231315141564662633"; *roll; roll++) {
        cr_assert_eq("123456"[strew_pcg32_below(&random, 6)], *roll);
    }
}

Test(random, a_seed_goes_through_splitmix64) {
    const strew_pcg32 seeded = strew_pcg32_from_seed(1234567);
    const strew_pcg32 expected = strew_pcg32_make(from_1234567[0], from_1234567[1]);
    cr_assert(seeded.state == expected.state && seeded.increment == expected.increment);
}

// A plain remainder would put half of the values in the first third.
Test(random, a_large_bound_has_no_bias) {
    const uint32_t third = UINT32_C(1) << 30;
    strew_pcg32 random = strew_pcg32_from_seed(1);
    int low = 0;
    for (int i = 0; i < 3000; i++) {
        low += strew_pcg32_below(&random, 3 * third) < third;
    }
    cr_assert(is_likely(low, 3000, 1.0 / 3));
    cr_assert_eq(strew_pcg32_below(&random, 0), 0);
}
