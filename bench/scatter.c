// A world's speed, beside the plain C loop and Blender.
//
//     bench-scatter MISSOULA_VALLEY.TIF BLENDER_MILLIONS_A_SECOND
#include "plain.h"

#include <strew/io.h>

#include <stdio.h>
#include <stdlib.h>

enum { BATCH = 32768 };

typedef struct world_scatter {
    strew_cursor *cursor;
    strew_instances batch;
} world_scatter;

static size_t run_world(void *context) {
    world_scatter *scatter = context;
    strew_error error;
    const strew_request request = strew_request_default();
    must(strew_cursor_start(scatter->cursor, &request, &error), &error);
    size_t count = 0;
    while (strew_cursor_next(scatter->cursor, &scatter->batch)) {
        count += scatter->batch.count;
    }
    return count;
}

static runner world_runner(const char *name, strew_world_def def, const strew_layer_def *layer, strew_instances batch) {
    strew_error error;
    strew_world *world;
    world_scatter *scatter = allocate(1, sizeof *scatter);
    scatter->batch = batch;
    must(strew_world_create(&def, &world, &error), &error);
    must(strew_world_add_model(world, &(strew_model){.name = "cube"}, NULL, &error), &error);
    must(strew_world_add_layer(world, layer, NULL, &error), &error);
    must(strew_cursor_create(world, &scatter->cursor, &error), &error);
    return (runner){.name = name, .run = run_world, .context = scatter};
}

static strew_world_def world_on(strew_posts posts) {
    strew_error error;
    strew_ground *ground;
    must(strew_heightfield_create(&(strew_heightfield_def){.posts = posts}, &ground, &error), &error);
    strew_world_def def = strew_world_def_default();
    def.ground = ground;
    return def;
}

static strew_layer_def peers_layer(const strew_choice *choice, double density, strew_band altitude) {
    strew_layer_def layer = strew_layer_def_default();
    layer.name = "cubes";
    layer.choices = choice;
    layer.choice_count = 1;
    layer.density = density;
    layer.habitat.slope_degrees.max = 40;
    layer.habitat.altitude = altitude;
    layer.pose.align = 1;
    layer.pose.scale = strew_scale_uniform(0.8F, 1.2F);
    return layer;
}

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
