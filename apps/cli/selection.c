#include "selection.h"

#include "progress.h"
#include "report.h"
#include "suggest.h"

#include <stdlib.h>
#include <string.h>

static exit_status select_layer(selection *chosen, const char *name) {
    suggestion best = {.typed = name};
    for (uint32_t layer = 0; layer < chosen->info.layer_count; layer++) {
        const char *candidate = strew_world_layer(chosen->world, layer)->name;
        if (strcmp(name, candidate) == 0) {
            chosen->layers[layer] = true;
            return EXIT_DONE;
        }
        strew_consider(&best, candidate);
    }
    return strew_report_usage(chosen->asked->command, "%s has no layer \"%s\"%s", chosen->asked->operand, name,
                              best.text[0] ? best.text : "; strew info lists those that it has");
}

static exit_status select_and_use(const arguments *asked, const strew_recipe *recipe,
                                  exit_status (*use)(selection *chosen, void *context), void *context) {
    selection *chosen = calloc(1, sizeof *chosen);
    if (!chosen) {
        return strew_report_out_of_memory();
    }
    chosen->asked = asked;
    chosen->recipe = recipe;
    chosen->world = strew_recipe_world(recipe);
    chosen->info = strew_world_describe(chosen->world);
    for (uint32_t layer = 0; layer < chosen->info.layer_count; layer++) {
        chosen->layers[layer] = asked->layers.count == 0;
    }
    exit_status status = EXIT_DONE;
    for (size_t i = 0; i < asked->layers.count && status == EXIT_DONE; i++) {
        status = select_layer(chosen, asked->layers.words[i]);
    }
    if (status == EXIT_DONE) {
        status = use(chosen, context);
    }
    free(chosen);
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
    strew_recipe_def def = strew_recipe_def_default();
    def.path = asked->operand;
    def.seed = has_flag(asked, FLAG_SEED) ? &asked->seed : NULL;
    def.tasks = strew_thread_pool_tasks(pool);
    def.isa = asked->isa;
    def.logger = strew_warnings;

    strew_recipe *recipe = NULL;
    const exit_status status = strew_recipe_load(&def, &recipe, &error) == STREW_OK
                                   ? select_and_use(asked, recipe, use, context)
                                   : strew_report_failure(&error);
    strew_recipe_destroy(recipe);
    strew_thread_pool_destroy(pool);
    return status;
}

exit_status strew_selection_failure(const selection *chosen, const strew_error *error) {
    (void)fprintf(stderr, "%s: ", chosen->asked->operand);
    return strew_report_failure(error);
}

exit_status strew_selection_export(selection *chosen, const strew_output *outputs, size_t output_count) {
    const arguments *asked = chosen->asked;
    strew_error error;
    for (uint32_t layer = 0; layer < chosen->info.layer_count; layer++) {
        const strew_request request = {.layer = layer, .region = asked->region, .thin = asked->thin};
        uint64_t bound = 0;
        if (chosen->layers[layer] && strew_request_bound(chosen->world, &request, &bound, &error) != STREW_OK) {
            return strew_selection_failure(chosen, &error);
        }
    }

    strew_export_def def = strew_export_def_default();
    def.world = chosen->world;
    def.outputs = outputs;
    def.output_count = output_count;
    def.layers = chosen->layers;
    def.region = asked->region;
    def.thin = asked->thin;
    def.ground = has_flag(asked, FLAG_GROUND);
    def.plain_nodes = has_flag(asked, FLAG_PLAIN_NODES);
    def.map_size = asked->map_size;

    progress_bar bar;
    def.progress = strew_progress_start(&bar, outputs, output_count);
    const strew_status status = strew_export(&def, chosen->tallies, &error);
    strew_progress_finish(&bar);
    return status == STREW_OK ? EXIT_DONE : strew_report_failure(&error);
}

static void warn_of_no_candidates(const selection *chosen, const char *name) {
    const strew_region whole = chosen->info.region, part = strew_region_intersect(chosen->asked->region, whole);
    if (part.max_x > part.min_x && part.max_z > part.min_z) {
        strew_report_warning("layer \"%s\" placed nothing: it had no candidates in %g x %g m at its density%s", name,
                             part.max_x - part.min_x, part.max_z - part.min_z,
                             chosen->asked->thin < 1 ? ", after --thin" : "");
    } else {
        strew_report_warning("layer \"%s\" placed nothing: it had no candidates, as the region holds no area of the "
                             "world, which is %.10g,%.10g,%.10g,%.10g",
                             name, whole.min_x, whole.min_z, whole.max_x, whole.max_z);
    }
}

static void warn_of_rejections(const char *name, const strew_tally *tally) {
    char reasons[STREW_REASON_COUNT * 64] = "";
    for (strew_reason reason = 0; reason < STREW_REASON_COUNT; reason++) {
        const size_t length = strlen(reasons);
        if (tally->rejected[reason] > 0) {
            (void)snprintf(reasons + length, sizeof reasons - length, ", %s took %s", strew_reason_name(reason),
                           strew_count_text(tally->rejected[reason]).text);
        }
    }
    strew_report_warning("layer \"%s\" placed nothing: of its %s candidate%s%s", name,
                         strew_count_text(tally->candidates).text, strew_plural(tally->candidates), reasons);
}

void strew_warn_of_empty_layers(const selection *chosen) {
    for (uint32_t layer = 0; layer < chosen->info.layer_count; layer++) {
        const char *name = strew_world_layer(chosen->world, layer)->name;
        const strew_tally *tally = &chosen->tallies[layer];
        if (chosen->layers[layer] && tally->candidates == 0) {
            warn_of_no_candidates(chosen, name);
        } else if (chosen->layers[layer] && tally->placed == 0) {
            warn_of_rejections(name, tally);
        }
    }
}
