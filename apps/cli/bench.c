// strew bench: how fast a recipe's instances are computed.
#include "progress.h"
#include "report.h"
#include "selection.h"

#include <math.h>
#include <stdlib.h>

#define PASS_COUNT 3
#define CAPACITY 65536

typedef struct columns {
    strew_vec3 positions[CAPACITY];
    strew_quat rotations[CAPACITY];
    strew_vec3 scales[CAPACITY];
    uint32_t models[CAPACITY];
    uint64_t ids[CAPACITY];
    float ranks[CAPACITY];
} columns;

// With a new cursor, so that nothing is left from the pass before.
static strew_status run_pass(const selection *chosen, columns *room, uint64_t *count, strew_error *error) {
    strew_instances instances = {.capacity = CAPACITY,
                                 .positions = room->positions,
                                 .rotations = room->rotations,
                                 .scales = room->scales,
                                 .models = room->models,
                                 .ids = room->ids,
                                 .ranks = room->ranks};
    strew_cursor *cursor = NULL;
    strew_status status = strew_cursor_create(chosen->world, &cursor, error);
    *count = 0;
    for (uint32_t layer = 0; layer < chosen->info.layer_count && status == STREW_OK; layer++) {
        if (chosen->layers[layer]) {
            const strew_request request = {
                .layer = layer, .region = chosen->asked->region, .thin = chosen->asked->thin};
            status = strew_cursor_start(cursor, &request, error);
            while (status == STREW_OK && strew_cursor_next(cursor, &instances)) {
                *count += instances.count;
            }
        }
    }
    strew_cursor_destroy(cursor);
    return status;
}

static exit_status time_passes(selection *chosen, void *room) {
    uint64_t count = 0;
    double seconds = INFINITY;
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        strew_error error;
        const double start = strew_seconds();
        if (run_pass(chosen, room, &count, &error) != STREW_OK) {
            return strew_selection_failure(chosen, &error);
        }
        seconds = fmin(seconds, strew_seconds() - start);
    }
    if (has_flag(chosen->asked, FLAG_JSON)) {
        return strew_print_json(json_pack("{s:I, s:f}", "instances", (json_int_t)count, "seconds", seconds));
    }
    const uint32_t thread_count = chosen->asked->thread_count;
    (void)printf("%s instance%s in %.3g s: %.1f million a second, on %u thread%s with %s\n",
                 strew_count_text(count).text, strew_plural(count), seconds, (double)count / fmax(seconds, 1e-9) / 1e6,
                 thread_count, strew_plural(thread_count), strew_isa_name(chosen->info.isa));
    return EXIT_DONE;
}

static exit_status run(const arguments *asked) {
    columns *room = malloc(sizeof *room);
    const exit_status status = room ? strew_with_selection(asked, time_passes, room) : strew_report_out_of_memory();
    free(room);
    return status;
}

const command strew_bench_command = {
    .name = "bench",
    .operand = "RECIPE",
    .summary = "time a recipe",
    .details = "Prints the fastest of three passes. Each computes every column of every instance, from nothing\n"
               "cached, into reused buffers. Loading is not timed, and nothing is written.",
    .examples = "  strew bench forest.yaml --threads 1 --json\n",
    .flags = FLAG_BIT(FLAG_JSON) | SELECTION_FLAGS,
    .run = run,
};
