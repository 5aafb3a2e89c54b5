#include "rows/rows.h"

#include <stdlib.h>

static const char *const model_names[MODEL_COUNT] = {"post", "plank", "pole", "cable", "rail", "panel",
                                                     "beam", "arm",   "lamp", "cap",   "gate"};

strew_shape *shape_of(const strew_figure *figures, size_t count) {
    strew_shape *shape;
    MUST(strew_shape_create(&(strew_shape_def){.figures = figures, .figure_count = count}, &shape, &error));
    return kept(shape);
}

strew_shape *line_of(const strew_xz *points, size_t count) {
    return shape_of(&(strew_figure){STREW_FIGURE_LINE, points, count}, 1);
}

strew_shape *polygon_of(const strew_xz *points, size_t count) {
    return shape_of(&(strew_figure){STREW_FIGURE_POLYGON, points, count}, 1);
}

strew_shape *circle_of(double x, double z, double radius) {
    return shape_of(&(strew_figure){STREW_FIGURE_CIRCLE, &(strew_xz){x, z}, 1, radius}, 1);
}

strew_shape *curve_of(strew_curve_def def) {
    strew_curve *curve;
    MUST(strew_curve_create(&def, &curve, &error));
    return shape_of(&(strew_figure){.kind = STREW_FIGURE_CURVE, .curve = kept(curve)}, 1);
}

strew_shape *straight(double length) {
    return line_of(PLAN({0, 0}, {length, 0}));
}

static double ramp_height(double x, double z) {
    return 0.5 * (x - 64) + 0.25 * (z - 64);
}

strew_ground *ramp(void) {
    return heightfield_of((strew_heightfield_def){
        .posts = {65, 65, 2, 2, .heights = heights_of(ramp_height, 65, 65, 2)}, .origin = {-64, -64}});
}

strew_kit_member member_of(uint32_t model) {
    strew_kit_member member = strew_kit_member_default();
    member.name = model_names[model];
    member.choice.model = model;
    return member;
}

static void *copy_of(const void *things, size_t count, size_t size) {
    return memcpy(zeroed(count, size), things, count * size);
}

strew_kit_group group_of(const char *name, const strew_kit_member *members, size_t count) {
    return (strew_kit_group){name, copy_of(members, count, sizeof *members), count};
}

strew_kit_part part_of(const char *name, uint32_t model, strew_socket on) {
    strew_kit_part part = strew_kit_part_default();
    part.group = group_of(name, (strew_kit_member[]){member_of(model)}, 1);
    part.on = on;
    return part;
}

strew_kit_span span_of(const char *name, uint32_t model) {
    return (strew_kit_span){.group = group_of(name, (strew_kit_member[]){member_of(model)}, 1)};
}

strew_layer_def row_of(uint32_t model, const strew_shape *shape, double every) {
    strew_layer_def layer = strew_layer_def_along(shape);
    layer.name = "row";
    layer.choices = copy_of((strew_choice[]){member_of(model).choice}, 1, sizeof(strew_choice));
    layer.choice_count = 1;
    layer.along.every = every;
    return layer;
}

strew_layer_def fence_along(const strew_shape *shape, double every) {
    strew_layer_def layer = row_of(POST, shape, every);
    layer.along.kit.spans = copy_of((strew_kit_span[]){span_of("planks", PLANK)}, 1, sizeof(strew_kit_span));
    layer.along.kit.span_count = 1;
    return layer;
}

strew_status add_models(strew_world *world, strew_error *error) {
    static strew_mesh *meshes[MODEL_COUNT];
    strew_status status = STREW_OK;
    for (int index = 0; index < MODEL_COUNT && status == STREW_OK; index++) {
        if (index <= RAIL && !meshes[index]) {
            cr_assert_eq(strew_builtin_create(model_names[index], NULL, &meshes[index], NULL), STREW_OK);
        }
        strew_model model = {model_names[index], NULL, meshes[index], {{-0.5F, 0, -0.5F}, {0.5F, 1, 0.5F}}};
        if (index == PANEL) {
            model.bounds = (strew_bounds){{1, 0, -0.6F}, {3, 1, -0.4F}};
        } else if (index == BEAM) {
            model.bounds = (strew_bounds){{-0.1F, -0.1F, -1}, {0.1F, 0.1F, 3}};
        }
        status = strew_world_add_model(world, &model, NULL, error);
    }
    return status;
}

strew_world *world_of(strew_world_def def, const strew_layer_def *layers, size_t count) {
    strew_world *world;
    MUST(strew_world_create(&def, &world, &error));
    MUST(add_models(world, &error));
    MUST(strew_world_add_layers(world, layers, count, NULL, &error));
    return kept(world);
}

list place_on(const strew_ground *ground, strew_layer_def layer) {
    return collect_all(world_of(world_on(ground), &layer, 1));
}

list place(strew_layer_def layer) {
    return place_on(flat_ground(), layer);
}

list of_model(list all, uint32_t model) {
    list found = {.items = zeroed(all.count, sizeof(instance))};
    for (size_t index = 0; index < all.count; index++) {
        if (all.items[index].model == model) {
            found.items[found.count++] = all.items[index];
        }
    }
    return found;
}

vector point_of(const instance *one, vector local) {
    const vector reach =
        turned(one->rotation, (vector){local.x * one->scale.x, local.y * one->scale.y, local.z * one->scale.z});
    return (vector){one->x + reach.x, one->y + reach.y, one->z + reach.z};
}

const instance *nearest(list all, vector to) {
    cr_assert_gt(all.count, 0);
    const instance *best = all.items;
    for (const instance *one = all.items; one < all.items + all.count; one++) {
        best = distance(origin_of(one), to) < distance(origin_of(best), to) ? one : best;
    }
    return best;
}

static int compare_x(const void *a, const void *b) {
    const double difference = ((const instance *)a)->x - ((const instance *)b)->x;
    return (difference > 0) - (difference < 0);
}

list from_west(list all) {
    qsort(all.items, all.count, sizeof(instance), compare_x);
    return all;
}

void expect_close(vector found, vector wanted, const char *what) {
    cr_assert_leq(distance(found, wanted), CLOSE, "%s: (%.4f, %.4f, %.4f) is not (%.4f, %.4f, %.4f)", what, found.x,
                  found.y, found.z, wanted.x, wanted.y, wanted.z);
}

static vector unit(vector given) {
    const double length = distance(given, (vector){0});
    return (vector){given.x / length, given.y / length, given.z / length};
}

void expect_axes(const instance *one, vector forward, vector up) {
    expect_close(turned(one->rotation, (vector){1, 0, 0}), unit(forward), "forward");
    expect_close(turned(one->rotation, (vector){0, 1, 0}), unit(up), "up");
}

void expect_places(list found, const vector *places, size_t count) {
    cr_assert_eq(found.count, count, "%zu instances, not %zu", found.count, count);
    for (size_t index = 0; index < count; index++) {
        expect_close(origin_of(nearest(found, places[index])), places[index], "place");
    }
}

void expect_steps(list found, double first, double step, size_t count) {
    vector *places = zeroed(count, sizeof *places);
    for (size_t index = 0; index < count; index++) {
        places[index].x = first + step * (double)index;
    }
    expect_places(found, places, count);
}

void expect_span(list spans, vector from, vector to) {
    const instance *span = nearest(spans, (vector){(from.x + to.x) / 2, (from.y + to.y) / 2, (from.z + to.z) / 2});
    expect_close(point_of(span, (vector){-0.5, 0, 0}), from, "a span's start");
    expect_close(point_of(span, (vector){0.5, 0, 0}), to, "a span's end");
}
