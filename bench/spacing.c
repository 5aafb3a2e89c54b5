// Spacing alone, beside Blender's Poisson mode and fast-2d-poisson-disk-sampling; and how time grows with area.
//
//     bench-spacing BLENDER_MILLIONS_A_SECOND FAST_2D_MILLIONS_A_SECOND
#include "measure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// As Blender is given. About a million instances then fit on the peers' terrain.
#define SPACING 0.8F

typedef struct asker {
    strew_cursor *cursor;
    strew_request request;
    strew_instances batch;
} asker;

static size_t ask(void *context) {
    asker *own = context;
    return count_instances(own->cursor, own->request, &own->batch);
}

// Trees with spacing alone, the same with radii of two sizes, and grass that avoids the first.
static strew_world *make_world(void) {
    strew_error error;
    strew_world_def def = strew_world_def_default();
    strew_ground *ground;
    must(strew_heightfield_create(&(strew_heightfield_def){.posts = peers_terrain()}, &ground, &error), &error);
    def.ground = ground;
    strew_world *world;
    must(strew_world_create(&def, &world, &error), &error);
    must(strew_world_add_model(world, &(strew_model){.name = "cube"}, NULL, &error), &error);

    strew_choice choices[] = {strew_choice_default(), strew_choice_default(), strew_choice_default()};
    choices[1].radius = 0.2F;
    choices[2].radius = 1.0F;
    strew_layer_def trees = strew_layer_def_default();
    trees.name = "trees";
    trees.choices = choices;
    trees.choice_count = 1;
    trees.spacing = SPACING;
    trees.pose.align = 1;
    trees.pose.scale = strew_scale_uniform(0.8F, 1.2F);
    strew_layer_def layers[] = {trees, trees, trees};
    layers[1].name = "sized";
    layers[1].choices = choices + 1;
    layers[1].choice_count = 2;
    layers[2].name = "grass";
    layers[2].spacing = 0;
    layers[2].density = 2;
    layers[2].avoid = &(strew_proximity){.layer = "sized", .distance = 0.5F};
    layers[2].avoid_count = 1;
    must(strew_world_add_layers(world, layers, COUNT_OF(layers), NULL, &error), &error);
    return world;
}

int main(int count, char **arguments) {
    if (count != 3) {
        (void)fputs("usage: bench-spacing BLENDER_MILLIONS_A_SECOND FAST_2D_MILLIONS_A_SECOND\n", stderr);
        return 2;
    }
    strew_error error;
    strew_cursor *cursor;
    must(strew_cursor_create(make_world(), &cursor, &error), &error);
    const double side = PEERS_POSTS - 1;
    const strew_instances batch = make_columns(32768);
    asker askers[] = {{cursor, {.region = {0, 0, side, side}, .thin = 1}, batch},
                      {cursor, {.region = {0, 0, side / sqrt(10), side / sqrt(10)}, .thin = 1}, batch},
                      {cursor, {.layer = 1, .region = {0, 0, side, side}, .thin = 1}, batch},
                      {cursor, {.layer = 2, .region = {0, 0, side, side}, .thin = 1}, batch}};
    runner runners[] = {{.name = "strew, one thread", .run = ask, .context = &askers[0]},
                        {.name = "a tenth of the area", .run = ask, .context = &askers[1]},
                        {.name = "with radii of two sizes", .run = ask, .context = &askers[2]},
                        {.name = "grass that avoids those", .run = ask, .context = &askers[3]}};
    race("Spacing alone on the peers' terrain", runners, COUNT_OF(runners));
    const double blender = strtod(arguments[1], NULL);
    const double fast_2d = strtod(arguments[2], NULL);
    const double area = M_PI * (double)(SPACING * SPACING) / 4;
    printf("  %-44s %7.3f million a second\n", "Blender's Poisson mode, two threads", blender);
    printf("  %-44s %7.3f million a second\n", "fast-2d-poisson-disk-sampling", fast_2d);
    printf("  %-44s %7.3f (target 0.47)\n", "strew's packing", (double)runners[0].instances * area / (side * side));
    report("to Blender", runners[0].rate / blender, 15);
    report("to fast-2d-poisson-disk-sampling", runners[0].rate / fast_2d, 8);
    const double growth =
        ((double)runners[0].instances / runners[0].rate) / ((double)runners[1].instances / runners[1].rate);
    printf("  %-44s %7.2f times (at most 12: %s)\n", "time for ten times the area", growth,
           growth <= 12 ? "met" : "MISSED");
    strew_cursor_destroy(cursor);
    return 0;
}
