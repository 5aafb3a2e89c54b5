#include "selection.h"

#include "progress.h"
#include "report.h"
#include "suggest.h"

#include <stdlib.h>
#include <string.h>

// A layer need be in only one of the recipes.
static exit_status select_layer(selection *all, size_t count, const char *name) {
    suggestion best = {.typed = name};
    bool found = false;
    for (selection *chosen = all; chosen < all + count; chosen++) {
        for (uint32_t layer = 0; layer < chosen->info.layer_count; layer++) {
            const char *candidate = strew_world_layer(chosen->world, layer)->name;
            if (strcmp(name, candidate) == 0) {
                chosen->layers[layer] = found = true;
            } else {
                strew_consider(&best, candidate);
            }
        }
    }
    if (found) {
        return EXIT_DONE;
    }
    const char *advice = strchr(name, ',') ? "; give --layer once for each" : "; strew info lists those that it has";
    return strew_report_usage(all->asked->command, "%s has %s layer \"%s\"%s", count > 1 ? "neither recipe" : all->path,
                              count > 1 ? "a" : "no", name, best.text[0] ? best.text : advice);
}

static exit_status load(selection *chosen, strew_tasks tasks) {
    const arguments *asked = chosen->asked;
    if (has_extension(chosen->path, ".wren")) {
        (void)fprintf(stderr, "%s: it is not a recipe; strew run takes a Wren script\n", chosen->path);
        return EXIT_FAILED;
    }
    if ((strew_is_raster_path(chosen->path) || strew_is_mesh_path(chosen->path)) && !strew_is_pack_file(chosen->path)) {
        (void)fprintf(stderr, "%s: it is not a recipe, but a recipe can name it; strew init writes one to start from\n",
                      chosen->path);
        return EXIT_FAILED;
    }
    strew_recipe_def def = strew_recipe_def_default();
    def.path = chosen->path;
    def.seed = has_flag(asked, FLAG_SEED) ? &asked->seed : NULL;
    def.tasks = tasks;
    def.isa = asked->isa;
    def.logger = strew_warnings;
    strew_error error;
    if (strew_recipe_load(&def, &chosen->recipe, &error) != STREW_OK) {
        return strew_report_failure(&error);
    }
    chosen->world = strew_recipe_world(chosen->recipe);
    chosen->info = strew_world_describe(chosen->world);
    for (uint32_t layer = 0; layer < chosen->info.layer_count; layer++) {
        chosen->layers[layer] = asked->layers.count == 0;
    }
    return EXIT_DONE;
}

static exit_status select_and_use(const arguments *asked, strew_tasks tasks,
                                  exit_status (*use)(selection *chosen, void *context), void *context) {
    const size_t count = asked->command->takes_two ? 2 : 1;
    selection *all = calloc(count, sizeof *all);
    if (!all) {
        return strew_report_out_of_memory();
    }
    exit_status status = EXIT_DONE;
    for (size_t i = 0; i < count && status == EXIT_DONE; i++) {
        all[i].asked = asked;
        all[i].path = asked->operands[i];
        status = load(&all[i], tasks);
    }
    for (size_t i = 0; i < asked->layers.count && status == EXIT_DONE; i++) {
        status = select_layer(all, count, asked->layers.words[i]);
    }
    if (status == EXIT_DONE) {
        status = use(all, context);
    }
    for (size_t i = 0; i < count; i++) {
        strew_recipe_destroy(all[i].recipe);
    }
    free(all);
    return status;
}

exit_status strew_with_selection(const arguments *asked, exit_status (*use)(selection *chosen, void *context),
                                 void *context) {
    if (!strew_isa_available(asked->isa)) {
        return strew_report_usage(asked->command, "this build or processor has no %s; its best is %s",
                                  strew_isa_name(asked->isa), strew_isa_name(STREW_ISA_BEST));
    }
    strew_error error;
    strew_thread_pool *pool = NULL;
    if (strew_thread_pool_create(asked->thread_count, NULL, &pool, &error) != STREW_OK) {
        return strew_report_failure(&error);
    }
    const exit_status status = select_and_use(asked, strew_thread_pool_tasks(pool), use, context);
    strew_thread_pool_destroy(pool);
    return status;
}

exit_status strew_selection_failure(const selection *chosen, const strew_error *error) {
    (void)fprintf(stderr, "%s: ", chosen->path);
    return strew_report_failure(error);
}

exit_status strew_selection_spare(const selection *chosen, const char *path) {
    if (path && strew_recipe_uses(chosen->recipe, path)) {
        (void)fprintf(stderr, "%s: cannot write it: the recipe needs it\n", path);
        return EXIT_FAILED;
    }
    return EXIT_DONE;
}

exit_status strew_selection_check(const selection *chosen, const strew_output *outputs, size_t output_count) {
    for (size_t i = 0; i < output_count; i++) {
        if (strew_selection_spare(chosen, outputs[i].path) != EXIT_DONE) {
            return EXIT_FAILED;
        }
    }
    for (uint32_t layer = 0; layer < chosen->info.layer_count; layer++) {
        const strew_request request = {.layer = layer, .region = chosen->asked->region, .thin = chosen->asked->thin};
        uint64_t bound = 0;
        strew_error error;
        if (chosen->layers[layer] && strew_request_bound(chosen->world, &request, &bound, &error) != STREW_OK) {
            return strew_selection_failure(chosen, &error);
        }
    }
    return EXIT_DONE;
}

strew_export_def strew_selection_def(const selection *chosen, const strew_output *outputs, size_t output_count) {
    strew_export_def def = strew_export_def_for(chosen->asked, outputs, output_count);
    def.world = chosen->world;
    def.layers = chosen->layers;
    def.ground_mesh = strew_recipe_describe(chosen->recipe).contents.ground_mesh;
    def.ground_origin = strew_recipe_describe(chosen->recipe).contents.ground_origin;
    return def;
}

exit_status strew_selection_export(selection *chosen, strew_export_def def) {
    if (strew_selection_check(chosen, def.outputs, def.output_count) != EXIT_DONE) {
        return EXIT_FAILED;
    }
    progress_bar bar;
    def.progress = strew_progress_start(&bar, def.outputs, def.output_count);
    strew_error error;
    const strew_status status = strew_export(&def, chosen->tallies, &error);
    strew_progress_finish(&bar);
    return status == STREW_OK ? EXIT_DONE : strew_report_failure(&error);
}

uint64_t strew_left_by_spacing(const strew_tally *tally) {
    uint64_t left = tally->candidates;
    for (strew_reason reason = 0; reason <= STREW_REASON_SPACING; reason++) {
        left -= tally->rejected[reason];
    }
    return left;
}

static const char *source_of_candidates(strew_pattern pattern) {
    return pattern == STREW_PATTERN_POINTS     ? "from its shape"
           : pattern == STREW_PATTERN_ALONG    ? "along its shape"
           : pattern == STREW_PATTERN_CHILDREN ? "around its parents"
           : pattern == STREW_PATTERN_SURFACE  ? "on its faces"
                                               : "at its density";
}

static void warn_of_no_candidates(const selection *chosen, const strew_layer_def *def) {
    const strew_region whole = chosen->info.region, part = strew_region_intersect(chosen->asked->region, whole);
    if (part.max_x > part.min_x && part.max_z > part.min_z) {
        strew_report_warning("layer \"%s\" placed nothing: it had no candidates in %g x %g m %s%s", def->name,
                             part.max_x - part.min_x, part.max_z - part.min_z, source_of_candidates(def->pattern),
                             chosen->asked->thin < 1 ? ", after --thin" : "");
    } else {
        strew_report_warning("layer \"%s\" placed nothing: it had no candidates, as the region holds no area of the "
                             "world, which is %.10g,%.10g,%.10g,%.10g",
                             def->name, whole.min_x, whole.min_z, whole.max_x, whole.max_z);
    }
}

static void warn_of_rejections(const char *name, const strew_tally *tally) {
    char reasons[STREW_REASON_COUNT * 64] = "";
    const bool is_spaced = tally->rejected[STREW_REASON_SPACING] > 0 && strew_left_by_spacing(tally) > 0;
    const uint64_t count = is_spaced ? strew_left_by_spacing(tally) : tally->candidates;
    for (strew_reason reason = is_spaced ? STREW_REASON_SPACING + 1 : 0; reason < STREW_REASON_COUNT; reason++) {
        const size_t length = strlen(reasons);
        if (tally->rejected[reason] > 0) {
            (void)snprintf(reasons + length, sizeof reasons - length, ", %s took %s", strew_reason_name(reason),
                           strew_count_text(tally->rejected[reason]).text);
        }
    }
    strew_report_warning("layer \"%s\" placed nothing: of %s %s candidate%s%s%s", name, is_spaced ? "the" : "its",
                         strew_count_text(count).text, strew_plural(count), is_spaced ? " that spacing left" : "",
                         reasons);
}

void strew_warn_of_empty_layers(const selection *chosen) {
    for (uint32_t layer = 0; layer < chosen->info.layer_count; layer++) {
        const strew_layer_def *def = strew_world_layer(chosen->world, layer);
        const strew_tally *tally = &chosen->tallies[layer];
        if (chosen->layers[layer] && tally->candidates == 0) {
            warn_of_no_candidates(chosen, def);
        } else if (chosen->layers[layer] && tally->placed == 0) {
            warn_of_rejections(def->name, tally);
        }
    }
}
