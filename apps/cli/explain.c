// strew explain: what became of each layer's candidates.
#include "explain_point.h"
#include "report.h"
#include "selection.h"

#include <inttypes.h>
#include <string.h>

static const char *const losses[] = {[STREW_ORPHAN_INSTANCE] = "instance",
                                     [STREW_ORPHAN_GROUND] = "ground",
                                     [STREW_ORPHAN_MODEL] = "model",
                                     [STREW_ORPHAN_LAYER] = "layer"};

// The edits of a layer that is gone are shown unless some layers were asked for by name.
static bool is_shown(const selection *chosen, const strew_orphan *orphan) {
    for (uint32_t layer = 0; layer < chosen->info.layer_count; layer++) {
        if (strcmp(strew_world_layer(chosen->world, layer)->name, orphan->layer) == 0) {
            return chosen->layers[layer];
        }
    }
    return !has_flag(chosen->asked, FLAG_LAYER);
}

// By layer.
static json_t *orphans_json(const selection *chosen) {
    const strew_orphan *orphans = strew_recipe_describe(chosen->recipe).orphans;
    const size_t count = strew_recipe_describe(chosen->recipe).orphan_count;
    json_t *layers = json_object();
    for (size_t i = 0; layers && i < count; i++) {
        const strew_orphan *orphan = &orphans[i];
        if (!json_object_get(layers, orphan->layer)) {
            if (!is_shown(chosen, orphan)) {
                continue;
            }
            layers = strew_json_with(layers, orphan->layer, json_array());
        }
        json_t *entry =
            json_pack("{s:o, s:s, s:o}", "id", json_sprintf("0x%016" PRIx64, orphan->id), "gone", losses[orphan->cause],
                      "line", orphan->line ? json_integer((json_int_t)orphan->line) : json_null());
        if (json_array_append_new(json_object_get(layers, orphan->layer), entry) != 0) {
            json_decref(layers);
            return NULL;
        }
    }
    return layers;
}

static void print_orphans(const selection *chosen) {
    const strew_orphan *orphans = strew_recipe_describe(chosen->recipe).orphans;
    const size_t count = strew_recipe_describe(chosen->recipe).orphan_count;
    for (size_t first = 0, end = 0; first < count; first = end) {
        const strew_orphan *head = &orphans[first];
        while (end < count && orphans[end].cause == head->cause && strcmp(orphans[end].layer, head->layer) == 0) {
            end++;
        }
        if (!is_shown(chosen, head)) {
            continue;
        }
        (void)printf("%s: %s edit%s whose %s is gone\n", head->layer, strew_count_text(end - first).text,
                     strew_plural(end - first), losses[head->cause]);
        for (const strew_orphan *orphan = head; orphan < orphans + end; orphan++) {
            (void)printf("  0x%016" PRIx64, orphan->id);
            if (orphan->line) {
                (void)printf("  %s:%zu", strew_recipe_describe(chosen->recipe).edits_path, orphan->line);
            }
            (void)putchar('\n');
        }
    }
}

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
    return strew_print_json(json_pack("{s:o, s:o}", "layers", layers, "orphans", orphans_json(chosen)));
}

static void print_share(uint64_t count, uint64_t whole, const char *fate, const char *reason) {
    (void)printf("%15s  %5.1f%%  %s%s\n", strew_count_text(count).text, 100 * (double)count / (double)whole, fate,
                 reason);
}

// Beside spacing's share, every other would look like nothing. So theirs are of what it left.
static void print_tally(const char *name, const strew_tally *tally) {
    (void)printf("%s: %s candidate%s\n", name, strew_count_text(tally->candidates).text,
                 strew_plural(tally->candidates));
    uint64_t whole = tally->candidates;
    strew_reason reason = 0;
    if (tally->rejected[STREW_REASON_SPACING] > 0) {
        for (; reason <= STREW_REASON_SPACING; reason++) {
            if (tally->rejected[reason] > 0) {
                (void)printf("%15s          rejected by %s\n", strew_count_text(tally->rejected[reason]).text,
                             strew_reason_name(reason));
            }
        }
        whole = strew_left_by_spacing(tally);
        (void)printf("%15s          left%s\n", strew_count_text(whole).text, whole > 0 ? ", of which:" : "");
    }
    if (whole > 0) {
        print_share(tally->placed, whole, "placed", "");
    }
    for (; reason < STREW_REASON_COUNT; reason++) {
        if (tally->rejected[reason] > 0) {
            print_share(tally->rejected[reason], whole, "rejected by ", strew_reason_name(reason));
        }
    }
}

static exit_status explain(selection *chosen, void *context) {
    (void)context;
    strew_export_def def = strew_selection_def(chosen, &chosen->asked->map, has_flag(chosen->asked, FLAG_MAP));
    def.reasons = true;
    const exit_status status = strew_selection_export(chosen, def);
    if (status != EXIT_DONE) {
        return status;
    }
    strew_warn_of_empty_layers(chosen);
    strew_report_files(def.outputs, def.output_count);
    if (has_flag(chosen->asked, FLAG_JSON)) {
        return print_json(chosen);
    }
    for (uint32_t layer = 0; layer < chosen->info.layer_count; layer++) {
        if (chosen->layers[layer]) {
            print_tally(strew_world_layer(chosen->world, layer)->name, &chosen->tallies[layer]);
        }
    }
    print_orphans(chosen);
    return EXIT_DONE;
}

static exit_status run(const arguments *asked) {
    static const flag for_areas[] = {FLAG_MAP, FLAG_REGION, FLAG_THIN};
    for (size_t i = 0; i < sizeof for_areas / sizeof *for_areas; i++) {
        if (has_flag(asked, FLAG_AT) && has_flag(asked, for_areas[i])) {
            return strew_report_usage(asked->command, "--at is about one point, and does not go with %s",
                                      strew_flags[for_areas[i]].name);
        }
    }
    strew_warn_if_unused(asked, &asked->map, has_flag(asked, FLAG_MAP), FLAG_MAP_SIZE, FORMAT_BIT(STREW_FORMAT_PNG));
    return strew_with_selection(asked, has_flag(asked, FLAG_AT) ? strew_explain_point : explain, NULL);
}

const command strew_explain_command = {
    .name = "explain",
    .operand = "RECIPE",
    .summary = "count what each layer placed, and which rules took the rest",
    .details = "Counts each layer's candidates: those that were placed, and those that each rule rejected.\n"
               "A candidate counts once, for the first rule that took it. The map shows each in that rule's colour.\n"
               "Hand edits that have lost their instance, ground, model or layer are listed at the end.\n"
               "--at answers \"why is nothing here?\" instead.",
    .examples = "  strew explain forest.yaml\n"
                "  strew explain forest.yaml --layer pines -o why.png\n"
                "  strew explain forest.yaml --at 320,200\n"
                "  strew explain forest.yaml --region 0,0,50,50 --json\n",
    .flags = FLAG_BIT(FLAG_MAP) | FLAG_BIT(FLAG_AT) | FLAG_BIT(FLAG_MAP_SIZE) | FLAG_BIT(FLAG_JSON) | SELECTION_FLAGS,
    .run = run,
};
