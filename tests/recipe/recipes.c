#include "recipe/recipes.h"

#include <png.h>
#include <stdlib.h>

// What a test loads and scatters stays reachable from here until it ends.
static void *volatile kept[4096];
static size_t kept_count;

static void *keep(void *thing) {
    cr_assert_lt(kept_count, sizeof kept / sizeof *kept);
    kept[kept_count++] = thing;
    return thing;
}

const strew_world *load_def(strew_recipe_def def) {
    strew_recipe *recipe = NULL;
    strew_error error;
    cr_assert_eq(strew_recipe_load(&def, &recipe, &error), STREW_OK, "%s", error.message);
    return strew_recipe_world(keep(recipe));
}

const strew_world *load_file(const char *path) {
    strew_recipe_def def = strew_recipe_def_default();
    def.path = path;
    return load_def(def);
}

const strew_world *load(const char *text) {
    return load_file(scratch_text("recipe.yaml", text));
}

static void keep_warning(void *kept, const char *message) {
    *(const char **)kept = text_of("%s", message);
}

const char *warning_of(const char *text) {
    const char *warning = "";
    strew_recipe_def def = strew_recipe_def_default();
    def.path = scratch_text("recipe.yaml", text);
    def.logger = (strew_logger){keep_warning, (void *)&warning};
    load_def(def);
    return warning;
}

strew_error error_of_file(const char *path) {
    strew_recipe_def def = strew_recipe_def_default();
    def.path = path;
    strew_recipe *recipe = NULL;
    strew_error error = {0};
    const strew_status status = strew_recipe_load(&def, &recipe, &error);
    cr_assert_neq(status, STREW_OK, "this loads:\n%s", file_content(path, NULL));
    cr_assert_eq(error.status, status);
    cr_assert_null(recipe);
    return error;
}

strew_status expect_error(const char *marked, const char *cause) {
    const int before = (int)strcspn(marked, "^");
    cr_assert_eq(marked[before], '^');
    int line = 1;
    int column = 1;
    for (int i = 0; i < before; i++) {
        line += marked[i] == '\n';
        column = marked[i] == '\n' ? 1 : column + 1;
    }
    const char *path = scratch_text("recipe.yaml", text_of("%.*s%s", before, marked, marked + before + 1));
    const strew_error error = error_of_file(path);
    const char *place = text_of("%s:%d:%d: ", path, line, column);
    cr_expect(strncmp(error.message, place, strlen(place)) == 0 && strstr(error.message, cause),
              "wanted %s...%s\ngot    %s", place, cause, error.message);
    return error.status;
}

void refuse(const char *frame, const char *marked, const char *cause) {
    const char *gap = strstr(frame, "%s");
    expect_error(text_of("%.*s%s%s", (int)(gap - frame), frame, marked, gap + 2), cause);
}

static uint32_t find_layer(const strew_world *world, const char *name) {
    uint32_t index = 0;
    while (strew_world_layer(world, index) && strcmp(strew_world_layer(world, index)->name, name) != 0) {
        index++;
    }
    cr_assert_not_null(strew_world_layer(world, index), "no layer %s", name);
    return index;
}

placed scatter_part(const strew_world *world, const char *layer, strew_region region) {
    strew_request request = strew_request_default();
    request.layer = find_layer(world, layer);
    request.region = region;
    strew_cursor *cursor = NULL;
    strew_error error;
    uint64_t bound = 0;
    cr_assert_eq(strew_request_bound(world, &request, &bound, &error), STREW_OK, "%s", error.message);
    cr_assert_eq(strew_cursor_create(world, &cursor, &error), STREW_OK);
    cr_assert_eq(strew_cursor_start(cursor, &request, &error), STREW_OK);

    enum { BATCH = 256 };
    strew_vec3 positions[BATCH];
    strew_quat rotations[BATCH];
    strew_vec3 scales[BATCH];
    uint32_t models[BATCH];
    uint64_t ids[BATCH];
    float ranks[BATCH];
    strew_instances batch = {BATCH, positions, rotations, scales, models, ids, ranks, 0, 0, {0, 0}};
    instance *all = keep(calloc(bound + 1, sizeof *all));
    size_t count = 0;
    while (strew_cursor_next(cursor, &batch)) {
        for (size_t i = 0; i < batch.count; i++) {
            all[count++] = (instance){.x = batch.origin.x + positions[i].x,
                                      .y = positions[i].y,
                                      .z = batch.origin.z + positions[i].z,
                                      .rotation = rotations[i],
                                      .scale = scales[i],
                                      .model = strew_world_model(world, models[i])->name,
                                      .id = ids[i],
                                      .rank = ranks[i]};
        }
    }
    const placed result = {all, count, strew_cursor_tally(cursor)};
    strew_cursor_destroy(cursor);
    return result;
}

placed scatter(const strew_world *world, const char *layer) {
    return scatter_part(world, layer, strew_region_default());
}

placed cubes(const char *head, const char *keys) {
    return scatter(load(text_of("%slayers: {cubes: {models: builtin:cube, %s}}\n", head, keys)), "cubes");
}

static bool same_instance(const instance *a, const instance *b) {
    return a->id == b->id && a->x == b->x && a->y == b->y && a->z == b->z && a->rank == b->rank &&
           strcmp(a->model, b->model) == 0 && a->scale.x == b->scale.x && a->scale.y == b->scale.y &&
           a->scale.z == b->scale.z && a->rotation.x == b->rotation.x && a->rotation.y == b->rotation.y &&
           a->rotation.z == b->rotation.z && a->rotation.w == b->rotation.w;
}

bool same_instances(placed a, placed b) {
    cr_assert_gt(a.count, 0, "there is nothing to compare");
    bool same = a.count == b.count;
    for (size_t i = 0; same && i < a.count; i++) {
        same = same_instance(&a.all[i], &b.all[i]);
    }
    return same;
}

static int by_id(const void *a, const void *b) {
    const uint64_t first = ((const instance *)a)->id;
    const uint64_t second = ((const instance *)b)->id;
    return (first > second) - (first < second);
}

static void expect_seamless_layer(const strew_world *world, const char *layer, double side) {
    const strew_region all = strew_world_describe(world).region;
    const placed whole = scatter(world, layer);
    qsort((void *)whole.all, whole.count, sizeof(instance), by_id);
    const strew_cell first = strew_cell_at(all.min_x, all.min_z, side);
    const strew_cell last = strew_cell_at(all.max_x, all.max_z, side);
    size_t count = 0;
    size_t matches = 0;
    for (strew_cell cell = first; cell.z <= last.z; cell.z++) {
        for (cell.x = first.x; cell.x <= last.x; cell.x++) {
            const placed part = scatter_part(world, layer, strew_cell_region(cell, side));
            count += part.count;
            FOR_EACH(one, part) {
                const instance *twin = bsearch(one, whole.all, whole.count, sizeof(instance), by_id);
                matches += twin && same_instance(one, twin);
            }
        }
    }
    cr_expect(whole.count > 0 && count == whole.count && matches == count,
              "%s has %zu, and its parts %zu, of which %zu match", layer, whole.count, count, matches);
}

void expect_seamless(const strew_world *world, double side) {
    for (uint32_t layer = 0; layer < strew_world_describe(world).layer_count; layer++) {
        expect_seamless_layer(world, strew_world_layer(world, layer)->name, side);
    }
}

double distance_between(const instance *a, const instance *b) {
    return sqrt((a->x - b->x) * (a->x - b->x) + (a->y - b->y) * (a->y - b->y) + (a->z - b->z) * (a->z - b->z));
}

double distance_to_layer(const instance *one, placed layer) {
    double least = INFINITY;
    FOR_EACH(other, layer) {
        if (other != one && fabs(other->x - one->x) < least) {
            least = fmin(least, distance_between(one, other));
        }
    }
    return least;
}

double least_distance(placed from, placed to) {
    double least = INFINITY;
    FOR_EACH(one, from) {
        least = fmin(least, distance_to_layer(one, to));
    }
    return least;
}

size_t count_in(placed layer, strew_region region) {
    size_t count = 0;
    FOR_EACH(one, layer) {
        count += one->x >= region.min_x && one->x < region.max_x && one->z >= region.min_z && one->z < region.max_z;
    }
    return count;
}

void expect_about(size_t count, double expected) {
    cr_expect_leq(fabs((double)count - expected), 5 * sqrt(expected), "%zu is far from %g", count, expected);
}

strew_vec3 cross(strew_vec3 a, strew_vec3 b) {
    return (strew_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

strew_vec3 turned(const instance *one, strew_vec3 direction) {
    const strew_quat q = one->rotation;
    const strew_vec3 once = cross((strew_vec3){q.x, q.y, q.z}, direction);
    const strew_vec3 twice = cross((strew_vec3){q.x, q.y, q.z}, once);
    return (strew_vec3){direction.x + 2 * (q.w * once.x + twice.x), direction.y + 2 * (q.w * once.y + twice.y),
                        direction.z + 2 * (q.w * once.z + twice.z)};
}

strew_vec3 posed(const instance *one, strew_vec3 point) {
    const strew_vec3 arm =
        turned(one, (strew_vec3){point.x * one->scale.x, point.y * one->scale.y, point.z * one->scale.z});
    return (strew_vec3){(float)one->x + arm.x, (float)one->y + arm.y, (float)one->z + arm.z};
}

static int by_x(const void *a, const void *b) {
    const double difference = ((const instance *)a)->x - ((const instance *)b)->x;
    return (difference > 0) - (difference < 0);
}

placed with_model(placed layer, const char *model) {
    instance *all = keep(calloc(layer.count + 1, sizeof *all));
    size_t count = 0;
    FOR_EACH(one, layer) {
        if (strcmp(one->model, model) == 0) {
            all[count++] = *one;
        }
    }
    qsort(all, count, sizeof *all, by_x);
    return (placed){.all = all, .count = count};
}

bool near_point(strew_vec3 a, strew_vec3 b) {
    return hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z) < 0.002F;
}

bool near_vector(strew_vec3 a, strew_vec3 b) {
    return fabsf(a.x - b.x) < 1e-4F && fabsf(a.y - b.y) < 1e-4F && fabsf(a.z - b.z) < 1e-4F;
}

void write_png(const char *name, uint32_t columns, uint32_t rows, uint32_t channels, const uint8_t *samples) {
    static const uint32_t formats[] = {PNG_FORMAT_GRAY, PNG_FORMAT_GA, PNG_FORMAT_RGB, PNG_FORMAT_RGBA};
    png_image image = {.version = PNG_IMAGE_VERSION, .width = columns, .height = rows, .format = formats[channels - 1]};
    cr_assert(png_image_write_to_file(&image, scratch_path(name), 0, samples, 0, NULL));
}

void write_raw(const char *name, size_t count, const uint16_t *samples) {
    uint8_t bytes[128];
    cr_assert_leq(2 * count, sizeof bytes);
    for (size_t i = 0; i < count; i++) {
        bytes[2 * i] = (uint8_t)samples[i];
        bytes[2 * i + 1] = (uint8_t)(samples[i] >> 8);
    }
    scratch_file(name, bytes, 2 * count);
}

void write_triangle(const char *name) {
    scratch_text(name, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
}

const char *ramp(double degrees) {
    write_png("ramp.png", 2, 2, 1, (const uint8_t[]){0, 255, 0, 255});
    return text_of("strew: 1\nground: {heightmap: ramp.png, step: 100, height: [0, %.9f]}\n",
                   100 * tan(degrees * M_PI / 180));
}
