// strew pack: a recipe and all that it reads, as one file.
#include "report.h"
#include "selection.h"

#include <string.h>
#include <unistd.h>

static const char *path_of(const arguments *asked) {
    return strcmp(asked->outputs.words[0], "-") == 0 ? NULL : asked->outputs.words[0];
}

static exit_status write_pack(selection *chosen, void *context) {
    (void)context;
    const char *path = path_of(chosen->asked);
    if (strew_selection_spare(chosen, path) != EXIT_DONE) {
        return EXIT_FAILED;
    }
    const strew_pack_contents contents = strew_recipe_describe(chosen->recipe).contents;
    strew_error error;
    const strew_status status = strew_pack_write(&contents, path, NULL, &error);
    if (status != STREW_OK) {
        return status == STREW_IO_FAILED ? strew_report_failure(&error) : strew_selection_failure(chosen, &error);
    }
    const uint32_t layers = chosen->info.layer_count, models = chosen->info.model_count;
    (void)fprintf(stderr, "Packed %s layer%s and %s model%s\n", strew_count_text(layers).text, strew_plural(layers),
                  strew_count_text(models).text, strew_plural(models));
    strew_report_files(&(strew_output){.path = path}, 1);
    return EXIT_DONE;
}

static exit_status run(const arguments *asked) {
    if (asked->outputs.count == 0) {
        return strew_report_usage(asked->command, "needs somewhere to write, such as -o world.strewpack");
    }
    if (asked->outputs.count > 1) {
        return strew_report_usage(asked->command, "writes one file, but %s follows %s", asked->outputs.words[1],
                                  asked->outputs.words[0]);
    }
    if (strew_format_of_path(asked->outputs.words[0]) != STREW_FORMAT_COUNT) {
        return strew_report_usage(asked->command, "writes a pack, such as world.strewpack; strew scatter writes %s",
                                  asked->outputs.words[0]);
    }
    if (!path_of(asked) && isatty(STDOUT_FILENO)) {
        return strew_report_usage(asked->command, "a pack is not for a terminal: send it to a file or a pipe");
    }
    return strew_with_selection(asked, write_pack, NULL);
}

const command strew_pack_command = {
    .name = "pack",
    .operand = "RECIPE",
    .summary = "compile a recipe and all that it reads into one file",
    .details = "Writes a pack: the recipe's ground, masks, shapes, models and layers in one file, which a game loads\n"
               "with the core library alone. It gives the same instances as the recipe, and every command takes it\n"
               "in the recipe's place. The file is replaced only once the new one is whole.",
    .examples = "  strew pack forest.yaml -o forest.strewpack\n"
                "  strew pack forest.yaml -o other.strewpack --seed 7\n",
    .flags = FLAG_BIT(FLAG_PACKED) | FLAG_BIT(FLAG_SEED),
    .run = run,
};
