// A world as the page is told of it: the protocol's `World`.
#include "edition.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <xxhash.h>

// In all of a world's shapes, and in one of them.
enum { MAX_DRAWN_POINTS = 65536, MAX_SHAPE_POINTS = 16384, CIRCLE_POINTS = 64 };

static uint64_t hash_material(const strew_material *material, uint64_t hash) {
    const float numbers[] = {material->metallic, material->roughness, material->alpha_cutoff,
                             (float)material->alpha_mode, material->double_sided};
    const strew_texture textures[] = {material->color_texture, material->metallic_roughness_texture,
                                      material->normal_texture, material->emissive_texture};
    for (size_t i = 0; i < G_N_ELEMENTS(textures); i++) {
        hash = XXH3_64bits_withSeed(textures[i].bytes, textures[i].size, hash);
    }
    hash = XXH3_64bits_withSeed(material->color, sizeof material->color, hash);
    hash = XXH3_64bits_withSeed(material->emissive, sizeof material->emissive, hash);
    return XXH3_64bits_withSeed(numbers, sizeof numbers, hash);
}

static char *hash_mesh(const strew_mesh *mesh) {
    uint64_t hash = XXH3_64bits(mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices);
    hash = XXH3_64bits_withSeed(mesh->indices, mesh->index_count * sizeof *mesh->indices, hash);
    for (size_t i = 0; i < mesh->part_count; i++) {
        hash = hash_material(&mesh->parts[i].material, hash + mesh->parts[i].index_count);
    }
    return g_strdup_printf("%016" PRIx64, hash);
}

static const char *stamp_mesh(edition *loaded, const edition *earlier, const strew_mesh *mesh) {
    if (mesh && !g_hash_table_contains(loaded->stamps, mesh)) {
        const char *known = earlier ? g_hash_table_lookup(earlier->stamps, mesh) : NULL;
        g_hash_table_insert(loaded->stamps, (void *)mesh, known ? g_strdup(known) : hash_mesh(mesh));
    }
    return mesh ? g_hash_table_lookup(loaded->stamps, mesh) : "";
}

static json_t *region_json(strew_region region) {
    return json_pack("[f,f,f,f]", region.min_x, region.min_z, region.max_x, region.max_z);
}

// A mesh's stamp comes first, where the `mesh` route looks for it.
static json_t *ground_json(edition *loaded, const edition *earlier) {
    const strew_ground_info info = strew_ground_describe(loaded->info.ground);
    const strew_mesh *mesh = strew_recipe_describe(loaded->recipe).contents.ground_mesh;
    const strew_xz origin = strew_recipe_describe(loaded->recipe).contents.ground_origin;
    if (mesh) {
        loaded->ground_stamp = g_strdup_printf("%s_%.4f_%.4f", stamp_mesh(loaded, earlier, mesh), origin.x, origin.z);
    } else if (earlier && earlier->info.ground == loaded->info.ground) {
        loaded->ground_stamp = g_strdup(earlier->ground_stamp);
    } else {
        loaded->ground_stamp = g_uuid_string_random();
    }
    const char *kind = mesh ? "mesh" : info.kind == STREW_GROUND_HEIGHTFIELD ? "heightfield" : "flat";
    return json_pack("{s:s, s:s, s:o, s:[f,f], s:i, s:i, s:s, s:[f,f]}", "stamp", loaded->ground_stamp, "kind", kind,
                     "region", region_json(info.region), "heights", (double)info.heights.min, (double)info.heights.max,
                     "columns", (int)info.columns, "rows", (int)info.rows, "diagonal",
                     info.diagonal == STREW_DIAGONAL_ANTI ? "anti" : "main", "origin", origin.x, origin.z);
}

double strew_rough_density(const strew_world *world, uint32_t layer) {
    const double density = strew_world_density(world, layer);
    const strew_region region = strew_world_describe(world).region;
    const double area = (region.max_x - region.min_x) * (region.max_z - region.min_z);
    strew_request request = strew_request_default();
    request.layer = layer;
    uint64_t bound = 0;
    if (density > 0 || area <= 0) {
        return density;
    }
    return strew_request_bound(world, &request, &bound, NULL) == STREW_OK ? (double)bound / area : 1;
}

// Those that the page may forget, which are the ones that the world's layer has.
static json_int_t count_orphans(const strew_recipe *recipe, const strew_layer_def *layer) {
    const strew_orphan *orphans = strew_recipe_describe(recipe).orphans;
    const size_t count = strew_recipe_describe(recipe).orphan_count;
    json_int_t total = 0;
    for (size_t i = 0; layer->edit_count > 0 && i < count; i++) {
        const strew_orphan_cause cause = orphans[i].cause;
        total += (cause == STREW_ORPHAN_INSTANCE || cause == STREW_ORPHAN_GROUND) &&
                 strcmp(orphans[i].layer, layer->name) == 0;
    }
    return total;
}

static json_t *layers_json(const edition *loaded) {
    static const char *const patterns[] = {
        [STREW_PATTERN_RANDOM] = "random", [STREW_PATTERN_HALTON] = "halton",     [STREW_PATTERN_GRID] = "grid",
        [STREW_PATTERN_POINTS] = "points", [STREW_PATTERN_CHILDREN] = "children", [STREW_PATTERN_SURFACE] = "surface",
        [STREW_PATTERN_ALONG] = "along"};
    json_t *layers = json_array();
    for (uint32_t i = 0; i < loaded->info.layer_count; i++) {
        const strew_layer_def *def = strew_world_layer(loaded->world, i);
        json_array_append_new(
            layers, json_pack("{s:o, s:s, s:f, s:I, s:I}", "name", strew_json_text(def->name), "pattern",
                              patterns[def->pattern], "density", strew_rough_density(loaded->world, i), "edits",
                              (json_int_t)def->edit_count, "orphans", count_orphans(loaded->recipe, def)));
    }
    return layers;
}

static json_t *models_json(edition *loaded, const edition *earlier) {
    json_t *models = json_array();
    for (uint32_t i = 0; i < loaded->info.model_count; i++) {
        const strew_model *model = strew_world_model(loaded->world, i);
        json_array_append_new(models, json_pack("{s:o, s:o, s:s, s:o, s:I}", "name", strew_json_text(model->name),
                                                "source", strew_json_text(model->source ? model->source : ""), "stamp",
                                                stamp_mesh(loaded, earlier, model->mesh), "bounds",
                                                strew_json_bounds(model->bounds), "triangles",
                                                (json_int_t)(model->mesh ? model->mesh->index_count / 3 : 0)));
    }
    return models;
}

static void add_shape(GPtrArray *shapes, const strew_shape *shape) {
    if (shape && !g_ptr_array_find(shapes, shape, NULL)) {
        g_ptr_array_add(shapes, (void *)shape);
    }
}

static void add_shapes_of(GPtrArray *shapes, const strew_proximity *list, size_t count) {
    for (size_t i = 0; i < count; i++) {
        add_shape(shapes, list[i].shape);
    }
}

static GPtrArray *gather_shapes(const edition *loaded) {
    GPtrArray *shapes = g_ptr_array_new();
    const strew_named_shape *named = strew_recipe_describe(loaded->recipe).shapes;
    const size_t count = strew_recipe_describe(loaded->recipe).shape_count;
    for (size_t i = 0; i < count; i++) {
        add_shape(shapes, named[i].shape);
    }
    for (uint32_t i = 0; i < loaded->info.layer_count; i++) {
        const strew_layer_def *def = strew_world_layer(loaded->world, i);
        add_shape(shapes, def->points);
        add_shape(shapes, def->along.shape);
        add_shape(shapes, def->face);
        add_shapes_of(shapes, def->inside, def->inside_count);
        add_shapes_of(shapes, def->avoid, def->avoid_count);
        add_shapes_of(shapes, def->nearby, def->nearby_count);
    }
    return shapes;
}

// Takes its points from `*room`. A figure that has too many keeps an even share of them, with both ends.
static json_t *line_json(const strew_figure *figure, size_t *room) {
    const bool is_circle = figure->kind == STREW_FIGURE_CIRCLE;
    const size_t whole = is_circle ? CIRCLE_POINTS : figure->point_count, count = MIN(whole, *room);
    json_t *points = json_array();
    for (size_t i = 0; i < count; i++) {
        strew_xz point = figure->points[is_circle || i == 0 ? 0 : i * (whole - 1) / (count - 1)];
        if (is_circle) {
            const double angle = 2 * G_PI * (double)i / (double)count;
            point = (strew_xz){point.x + figure->radius * cos(angle), point.z + figure->radius * sin(angle)};
        }
        json_array_append_new(points, json_pack("[f,f]", point.x, point.z));
    }
    *room -= count;
    return json_pack("{s:o, s:b}", "points", points, "closed",
                     figure->kind != STREW_FIGURE_POINT && figure->kind != STREW_FIGURE_LINE);
}

static char *print_shapes(const GPtrArray *shapes) {
    json_t *all = json_array();
    size_t left = MAX_DRAWN_POINTS;
    for (guint i = 0; i < shapes->len; i++) {
        const strew_shape_info info = strew_shape_describe(shapes->pdata[i]);
        const size_t share = MIN(left / (shapes->len - i), MAX_SHAPE_POINTS);
        size_t room = share;
        json_t *lines = json_array();
        for (size_t figure = 0; figure < info.figure_count && room > 0; figure++) {
            json_array_append_new(lines, line_json(&info.figures[figure], &room));
        }
        left -= share - room;
        json_array_append_new(all, json_pack("{s:o, s:o}", "name", strew_json_text(info.name), "lines", lines));
    }
    g_autofree char *text = strew_json_print(all);
    return g_ref_string_new(text);
}

static bool same_shapes(const GPtrArray *a, const GPtrArray *b) {
    return a->len == b->len && (a->len == 0 || memcmp(a->pdata, b->pdata, a->len * sizeof *a->pdata) == 0);
}

void strew_describe(edition *loaded, const edition *earlier) {
    loaded->stamps = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    loaded->drawn = gather_shapes(loaded);
    // Printing the shapes can take longer than all the rest of a preview.
    loaded->shapes = earlier && same_shapes(loaded->drawn, earlier->drawn) ? g_ref_string_acquire(earlier->shapes)
                                                                           : print_shapes(loaded->drawn);
    const double water = (double)loaded->info.water_level;
    g_autofree char *rest = strew_json_print(
        json_pack("{s:o, s:o, s:o, s:o, s:o, s:o}", "seed", json_sprintf("%" PRIu64, loaded->info.seed), "region",
                  region_json(loaded->info.region), "water", isfinite(water) ? json_real(water) : json_null(), "ground",
                  ground_json(loaded, earlier), "layers", layers_json(loaded), "models", models_json(loaded, earlier)));
    loaded->description = g_strdup_printf("%.*s,\"shapes\":%s", (int)strlen(rest) - 2, rest + 1, loaded->shapes);
}
