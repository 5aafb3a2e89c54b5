// A world's speed, beside the plain C loop and Blender.
//
//     bench-scatter MISSOULA_VALLEY.TIF BLENDER_MILLIONS_A_SECOND
#include "plain.h"

#include <strew/io.h>

#include <stdio.h>
#include <stdlib.h>

enum { BATCH = 32768 };

static void race_dense(double blender_rate, strew_instances batch) {
    const strew_choice choice = strew_choice_default();
    strew_layer_def layer = peers_layer(&choice, 1e7 / (1024.0 * 1024), (strew_band){.min = -30, .max = 35});
    const strew_world_def alone = world_on(peers_terrain());
    plain_scatter plain = plain_prepare(alone.ground, &layer, batch);
    strew_error error;
    strew_thread_pool *pool;
    must(strew_thread_pool_create(2, NULL, &pool, &error), &error);
    strew_world_def threaded = alone;
    threaded.tasks = strew_thread_pool_tasks(pool);

    runner runners[5 + STREW_ISA_COUNT] = {
        {.name = "plain C loop", .run = plain_run, .context = &plain},
        world_runner("strew, one thread", alone, &layer, batch),
        world_runner("strew, two threads", threaded, &layer, batch),
    };
    size_t count = 3;
    for (strew_world_def def = alone; ++def.isa < STREW_ISA_COUNT;) {
        if (strew_isa_available(def.isa)) {
            runners[count++] = world_runner(strew_isa_name(def.isa), def, &layer, batch);
        }
    }
    layer.pattern = STREW_PATTERN_HALTON;
    runners[count++] = world_runner("the Halton pattern", alone, &layer, batch);
    layer.pattern = STREW_PATTERN_GRID;
    runners[count++] = world_runner("the grid pattern", alone, &layer, batch);
    race("Ten million candidates on the peers' terrain", runners, count);
    printf("  %-44s %7.1f million a second\n", "Blender, two threads", blender_rate);
    report("one thread, to Blender", runners[1].rate / blender_rate, 40);
    report("one thread, to the plain loop", runners[1].rate / runners[0].rate, 4);
    report("two threads, to one", runners[2].rate / runners[1].rate, 1.6);
    strew_thread_pool_destroy(pool);
}

static void race_sparse(const char *path, strew_instances batch) {
    strew_error error;
    strew_raster *raster;
    strew_raster_def file = strew_raster_def_default();
    file.path = path;
    must(strew_raster_read(&file, &raster, &error), &error);
    const strew_world_def def = world_on(
        (strew_posts){raster->columns, raster->rows, raster->step_x, raster->step_z, .heights = raster->samples});
    strew_raster_destroy(raster);

    const strew_choice choice = strew_choice_default();
    const strew_layer_def layer = peers_layer(&choice, 0.002, (strew_band){.min = 950, .max = 2000});
    plain_scatter plain = plain_prepare(def.ground, &layer, batch);
    runner runners[] = {{.name = "plain C loop", .run = plain_run, .context = &plain},
                        world_runner("strew, one thread", def, &layer, batch)};
    race("0.002 a square metre over the Missoula valley", runners, COUNT_OF(runners));
    report("one thread, to the plain loop", runners[1].rate / runners[0].rate, 2);
}

int main(int count, char **arguments) {
    if (count != 3) {
        (void)fputs("usage: bench-scatter MISSOULA_VALLEY.TIF BLENDER_MILLIONS_A_SECOND\n", stderr);
        return 2;
    }
    const strew_instances batch = make_columns(BATCH);
    race_dense(strtod(arguments[2], NULL), batch);
    race_sparse(arguments[1], batch);
    return 0;
}
