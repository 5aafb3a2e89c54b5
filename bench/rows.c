// A fence of a million posts, with a plank in each gap, along a spiral on the peers' terrain. rows.mjs is its peer.
#include "measure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { POINTS = 10000, POINTS_A_TURN = 200, STATIONS_A_POINT = 100, BATCH = 32768, REGIONS = 16, REGION_SIDE = 16 };

typedef struct fence {
    const strew_world_def *def;
    const strew_xyz *points;
    size_t point_count;
    strew_instances batch;

    strew_curve *curve;
    strew_shape *shape;
    strew_world *world;
    strew_cursor *cursor;
} fence;

// It wavers, and with more points it has more turns, so that each piece of it is the same work.
static fence spiral(const strew_world_def *def, size_t count, strew_instances batch) {
    strew_xyz *points = allocate(count, sizeof *points);
    for (size_t index = 0; index < count; index++) {
        const double radius = 100 + 400 * (double)index / (double)count + 1.5 * sin(0.7 * (double)index);
        const double angle = 2 * M_PI * (double)index / POINTS_A_TURN;
        points[index] = (strew_xyz){512 + radius * cos(angle), 0, 512 + radius * sin(angle)};
    }
    return (fence){.def = def, .points = points, .point_count = count, .batch = batch};
}

static void build(fence *made) {
    strew_error error;
    const strew_curve_def curve = {
        .kind = STREW_CURVE_SMOOTH, .points = made->points, .point_count = made->point_count, .draped = true};
    must(strew_curve_create(&curve, &made->curve, &error), &error);
    const strew_figure figure = {.kind = STREW_FIGURE_CURVE, .curve = made->curve};
    must(strew_shape_create(&(strew_shape_def){.figures = &figure, .figure_count = 1}, &made->shape, &error), &error);

    strew_choice post = strew_choice_default();
    strew_kit_member plank = strew_kit_member_default();
    plank.name = "plank";
    const strew_model models[] = {{.name = "post"},
                                  {.name = "plank", .bounds = {{-0.5F, -0.07F, -0.025F}, {0.5F, 0.07F, 0.025F}}}};
    must(strew_world_create(made->def, &made->world, &error), &error);
    must(strew_world_add_model(made->world, &models[0], &post.model, &error), &error);
    must(strew_world_add_model(made->world, &models[1], &plank.choice.model, &error), &error);

    const strew_kit_span span = {.group = {.name = "planks", .members = &plank, .member_count = 1}};
    strew_layer_def layer = strew_layer_def_along(made->shape);
    layer.name = "fence";
    layer.choices = &post;
    layer.choice_count = 1;
    layer.along.count = (uint32_t)made->point_count * STATIONS_A_POINT;
    layer.along.kit = (strew_kit){.spans = &span, .span_count = 1};
    must(strew_world_add_layer(made->world, &layer, NULL, &error), &error);
    must(strew_cursor_create(made->world, &made->cursor, &error), &error);
}

static size_t scatter(fence *made, strew_region region) {
    strew_request request = strew_request_default();
    request.region = region;
    return count_instances(made->cursor, request, &made->batch);
}

static size_t run_built(void *context) {
    return scatter(context, strew_region_default());
}

static size_t run_from_points(void *context) {
    fence made = *(fence *)context;
    build(&made);
    const size_t count = run_built(&made);
    strew_cursor_destroy(made.cursor);
    strew_world_destroy(made.world);
    strew_shape_destroy(made.shape);
    strew_curve_destroy(made.curve);
    return count;
}

// They lie across the spiral's turns.
static size_t run_regions(void *context) {
    size_t count = 0;
    for (int index = 0; index < REGIONS; index++) {
        const double corner = 600 + index * REGION_SIDE;
        count += scatter(context, (strew_region){corner, corner, corner + REGION_SIDE, corner + REGION_SIDE});
    }
    return count;
}

static double microseconds(const runner *raced) {
    return (double)raced->instances / raced->rate;
}

int main(int argument_count, char **arguments) {
    const strew_world_def def = world_on(peers_terrain());
    const strew_instances batch = make_columns(BATCH);
    fence plain = spiral(&def, POINTS, batch);
    fence longer = spiral(&def, (size_t)10 * POINTS, batch);
    build(&plain);
    runner runners[] = {{.name = "from the points to the instances", .run = run_from_points, .context = &plain},
                        {.name = "ten times the points and stations", .run = run_from_points, .context = &longer},
                        {.name = "the instances alone", .run = run_built, .context = &plain},
                        {.name = "16 regions of 16 m", .run = run_regions, .context = &plain}};
    race("A million stations with spans along 10,000 points", runners, COUNT_OF(runners));
    if (argument_count == 3) {
        report("to three.js with computeFrenetFrames", runners[0].rate / strtod(arguments[1], NULL), 20);
        report("to three.js with getPointAt alone", runners[0].rate / strtod(arguments[2], NULL), 0);
    }
    report("the rate at ten times the size", runners[1].rate / runners[0].rate, 0.8);
    report("the whole's time, to one region's", microseconds(&runners[2]) / microseconds(&runners[3]) * REGIONS, 100);
    return 0;
}
