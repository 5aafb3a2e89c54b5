// What holds for every format.
#include "reading.h"

#include <sys/stat.h>

Test(files, extensions_count_in_any_case) {
    cr_assert(strew_is_raster_path("a.png") && strew_is_raster_path("b.c/A.TIFF") && strew_is_raster_path("a.R16"));
    cr_assert(!strew_is_raster_path("a.vrt") && !strew_is_raster_path("png") && !strew_is_raster_path("a.png/b"));
    expect_samples(READ(scratch_file("Höhe über Null.RAW", "\1\1", 2)), 1, 1, (float[]){257});
    REFUSE(STREW_UNSUPPORTED, "must end in .png", scratch_text("a.vrt", "<VRTDataset/>"));
}

Test(files, what_is_not_a_file_with_content_is_refused) {
    const char *const extensions[] = {"png", "exr", "r16", "tif", "hgt", "asc"};
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++) {
        const char *folder = scratch_path(text_of("folder.%s", extensions[i]));
        cr_assert_eq(mkdir(folder, 0700), 0);
        REFUSE(STREW_IO_FAILED, "it is a folder", folder);
        REFUSE(STREW_IO_FAILED, "No such file", scratch_path(text_of("missing.%s", extensions[i])));
        REFUSE(STREW_BAD_FILE, "it is empty", scratch_text(text_of("empty.%s", extensions[i]), ""));
    }
    REFUSE(STREW_BAD_FILE, "not a PNG", scratch_text("a.png", "<html>Not found</html>"));
    REFUSE(STREW_BAD_FILE, "not an EXR", scratch_text("a.exr", "<html>Not found</html>"));
}

Test(files, a_setting_for_another_format_is_refused) {
    REFUSE(STREW_INVALID, "colour PNG only", scratch_text("a.raw", "ab"), .encoding = STREW_ENCODING_TERRARIUM);
    REFUSE(STREW_INVALID, "RAW file only", scratch_text("a.png", "ab"), .columns = 1, .rows = 1);
    REFUSE(STREW_INVALID, "encoding is 3", scratch_text("a.png", "ab"), .encoding = (strew_encoding)3);
}
