// strew scatter: a recipe's instances, to files.
#include "report.h"
#include "scatter_tiles.h"
#include "selection.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static exit_status read_output(const arguments *asked, const char *word, strew_output *output, bool *used_format) {
    *output = (strew_output){.path = strcmp(word, "-") == 0 ? NULL : word, .format = strew_format_of_path(word)};
    if (output->format == STREW_FORMAT_COUNT && output->path && !has_flag(asked, FLAG_FORMAT)) {
        return strew_report_usage(asked->command, "cannot tell the format of %s: end it in %s, or give --format%s",
                                  word, strew_list_formats(ALL_FORMATS, ".").text,
                                  has_extension(word, ".vox") ? "; strew render writes .vox files" : "");
    }
    if (output->format == STREW_FORMAT_COUNT) {
        output->format = asked->format;
    }
    *used_format = *used_format || output->format == asked->format;
    if (!output->path && output->format != STREW_FORMAT_CSV && isatty(STDOUT_FILENO)) {
        return strew_report_usage(asked->command, "%s is not for a terminal: send it to a file or a pipe",
                                  strew_format_name(output->format));
    }
    return EXIT_DONE;
}

static exit_status read_files(const arguments *asked, strew_output *outputs) {
    if (has_flag(asked, FLAG_SHARD)) {
        return strew_report_usage(asked->command, "--shard shares out tiles, so it needs --tile");
    }
    bool used_format = !has_flag(asked, FLAG_FORMAT);
    for (size_t i = 0; i < asked->outputs.count; i++) {
        if (read_output(asked, asked->outputs.words[i], &outputs[i], &used_format) != EXIT_DONE) {
            return EXIT_USAGE;
        }
    }
    if (!used_format) {
        return strew_report_usage(asked->command, "--format %s contradicts the extension of %s",
                                  strew_format_name(asked->format), asked->outputs.words[0]);
    }
    return EXIT_DONE;
}

exit_status strew_read_outputs(const arguments *asked, strew_output *outputs) {
    if (asked->outputs.count == 0) {
        return strew_report_usage(asked->command, "needs somewhere to write, such as -o world.glb");
    }
    if ((has_flag(asked, FLAG_TILE) ? strew_read_tiles_folder : read_files)(asked, outputs) != EXIT_DONE) {
        return EXIT_USAGE;
    }
    strew_warn_if_unused(asked, outputs, asked->outputs.count, FLAG_ENGINE, FORMAT_BIT(STREW_FORMAT_CSV));
    strew_warn_if_unused(asked, outputs, asked->outputs.count, FLAG_GROUND,
                         FORMAT_BIT(STREW_FORMAT_GLB) | FORMAT_BIT(STREW_FORMAT_USDA) | FORMAT_BIT(STREW_FORMAT_TSCN));
    strew_warn_if_unused(asked, outputs, asked->outputs.count, FLAG_PLAIN_NODES, FORMAT_BIT(STREW_FORMAT_GLB));
    strew_warn_if_unused(asked, outputs, asked->outputs.count, FLAG_MAP_SIZE, FORMAT_BIT(STREW_FORMAT_PNG));
    return EXIT_DONE;
}

static exit_status write_outputs(selection *chosen, void *context) {
    const strew_output *outputs = context;
    const size_t output_count = chosen->asked->outputs.count;
    const exit_status status = strew_selection_export(chosen, strew_selection_def(chosen, outputs, output_count));
    if (status != EXIT_DONE) {
        return status;
    }
    uint64_t placed = 0, layer_count = 0;
    for (uint32_t layer = 0; layer < chosen->info.layer_count; layer++) {
        placed += chosen->tallies[layer].placed;
        layer_count += chosen->layers[layer];
    }
    strew_warn_of_empty_layers(chosen);
    (void)fprintf(stderr, "Placed %s instance%s in %s layer%s\n", strew_count_text(placed).text, strew_plural(placed),
                  strew_count_text(layer_count).text, strew_plural(layer_count));
    strew_report_files(outputs, output_count);
    return EXIT_DONE;
}

static exit_status run(const arguments *asked) {
    strew_output *outputs = calloc(asked->outputs.count + 1, sizeof *outputs);
    if (!outputs) {
        return strew_report_out_of_memory();
    }
    exit_status status = strew_read_outputs(asked, outputs);
    if (status == EXIT_DONE) {
        status = strew_with_selection(asked, has_flag(asked, FLAG_TILE) ? strew_write_tiles : write_outputs, outputs);
    }
    free(outputs);
    return status;
}

const command strew_scatter_command = {
    .name = "scatter",
    .operand = "RECIPE",
    .summary = "place a recipe's instances, and write them as a scene, a table or a map",
    .details = "Places a recipe's instances and writes them: as a scene with the models, such as .glb, as a row or\n"
               "a point for each (.csv, .ply), or as a map (.png). Files are replaced only once all are whole.\n"
               "--region, --layer and --thin only select: what they give is part of the full result.",
    .examples = "  strew scatter forest.yaml -o forest.glb -o forest.png --ground\n"
                "  strew scatter forest.yaml -o - --layer pines --region -50,0,100,100\n"
                "  strew scatter forest.yaml -o tiles --tile 128 --shard 1/4\n",
    .flags = FLAG_BIT(FLAG_OUTPUT) | FLAG_BIT(FLAG_FORMAT) | FLAG_BIT(FLAG_ENGINE) | FLAG_BIT(FLAG_GROUND) |
             FLAG_BIT(FLAG_PLAIN_NODES) | FLAG_BIT(FLAG_MAP_SIZE) | FLAG_BIT(FLAG_TILE) | FLAG_BIT(FLAG_SHARD) |
             SELECTION_FLAGS,
    .run = run,
};
