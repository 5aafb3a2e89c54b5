// RAW files.
#include "reading.h"

static const uint8_t bytes[] = {1, 0, 0, 1, 255, 255, 0, 128, 2, 3, 0, 0};

Test(raw, is_square_unless_given_a_size) {
    const strew_raster *square = READ(scratch_file("a.raw", bytes, 8));
    expect_samples(square, 2, 2, (float[]){1, 256, 65535, 32768});
    cr_assert_eq(square->full_scale, 65535);
    expect_samples(READ(scratch_file("a.r16", bytes, 12), .columns = 3, .rows = 2), 3, 2,
                   (float[]){1, 256, 65535, 32768, 770, 0});
}

Test(raw, a_wrong_size_is_an_error_with_both_sizes) {
    const char *path = scratch_file("a.r16", bytes, 11);
    REFUSE(STREW_BAD_FILE, "has 11 bytes, but 3 x 2 samples of 16 bits take 12", path, .columns = 3, .rows = 2);
    REFUSE(STREW_BAD_FILE, "has 11 bytes, but the nearest square's 2 x 2 samples of 16 bits take 8", path);
    REFUSE(STREW_BAD_FILE, "3 x 0", path, .columns = 3);
    REFUSE(STREW_BAD_FILE, "4294967295 x 4294967295", path, .columns = UINT32_MAX, .rows = UINT32_MAX);
    REFUSE(STREW_INVALID, "one channel", path, .channel = 3);
}

Test(raw, past_the_limit_is_refused) {
    run_in_scratch("truncate -s 2147483648 sparse.r16");
    REFUSE(STREW_TOO_LARGE, "32768 x 32768 samples, but must have from 1 to the limit of 536870912",
           scratch_path("sparse.r16"));
}

Test(raw, real_files_have_their_known_samples) {
    const summary game = summarise(READ(terrain_path("gameplay_256.r16")));
    cr_assert(game.min == 4500 && game.max == 48308 && game.sum == 1439195059);
    expect_samples(READ(terrain_path("missoula_714x975.r16"), .columns = 714, .rows = 975), 714, 975,
                   READ(terrain_path("missoula_16bit.png"))->samples);
}
