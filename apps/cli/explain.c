// strew explain: what became of each layer's candidates.
#include "report.h"
#include "selection.h"

static json_t *tally_json(const strew_tally *tally) {
    json_t *rejected = json_object();
    for (strew_reason reason = 0; reason < STREW_REASON_COUNT; reason++) {
        rejected =
            strew_json_with(rejected, strew_reason_name(reason), json_integer((json_int_t)tally->rejected[reason]));
    }
    return json_pack("{s:I, s:I, s:o}", "candidates", (json_int_t)tally->candidates, "placed",
                     (json_int_t)tally->placed, "rejected", rejected);
}

static exit_status print_json(const selection *chosen) {
    json_t *layers = json_object();
    for (uint32_t layer = 0; layer < chosen->info.layer_count; layer++) {
        if (chosen->layers[layer]) {
            const char *name = strew_world_layer(chosen->world, layer)->name;
            layers = strew_json_with(layers, name, tally_json(&chosen->tallies[layer]));
        }
    }
    return strew_print_json(json_pack("{s:o}", "layers", layers));
}

static void print_share(uint64_t count, const strew_tally *tally, const char *fate, const char *reason) {
    (void)printf("%15s  %5.1f%%  %s%s\n", strew_count_text(count).text, 100 * (double)count / (double)tally->candidates,
                 fate, reason);
}

static void print_tally(const char *name, const strew_tally *tally) {
    (void)printf("%s: %s candidate%s\n", name, strew_count_text(tally->candidates).text,
                 strew_plural(tally->candidates));
    if (tally->candidates > 0) {
        print_share(tally->placed, tally, "placed", "");
    }
    for (strew_reason reason = 0; reason < STREW_REASON_COUNT; reason++) {
        if (tally->rejected[reason] > 0) {
            print_share(tally->rejected[reason], tally, "rejected by ", strew_reason_name(reason));
        }
    }
}

static exit_status explain(selection *chosen, void *context) {
    (void)context;
    const exit_status status = strew_selection_export(chosen, NULL, 0);
    if (status != EXIT_DONE) {
        return status;
    }
    strew_warn_of_empty_layers(chosen);
    if (has_flag(chosen->asked, FLAG_JSON)) {
        return print_json(chosen);
    }
    for (uint32_t layer = 0; layer < chosen->info.layer_count; layer++) {
        if (chosen->layers[layer]) {
            print_tally(strew_world_layer(chosen->world, layer)->name, &chosen->tallies[layer]);
        }
    }
    return EXIT_DONE;
}

static exit_status run(const arguments *asked) {
    return strew_with_selection(asked, explain, NULL);
}

const command strew_explain_command = {
    .name = "explain",
    .operand = "RECIPE",
    .summary = "count what each layer placed, and which rules took the rest",
    .details = "Counts each layer's candidates: those that were placed, and those that each rule rejected.\n"
               "A candidate counts once, for the first rule that took it.",
    .examples = "  strew explain forest.yaml\n"
                "  strew explain forest.yaml --region 0,0,50,50 --json\n",
    .flags = FLAG_BIT(FLAG_JSON) | SELECTION_FLAGS,
    .run = run,
};
