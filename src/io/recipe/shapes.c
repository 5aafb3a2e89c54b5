// The `shapes` section.
#include "io/recipe/loader.h"

#include <strew/io/vector.h>

#define MIN_RADIUS 0.001

enum { MAX_NAMED_SHAPES = 4096, LEAST_RING_POINTS = 3 };

static void destroy_shape(void *shape) {
    strew_shape_destroy(shape);
}

static void destroy_curve(void *curve) {
    strew_curve_destroy(curve);
}

static strew_status read_point(strew_value value, strew_xz *point) {
    double numbers[2] = {0, 0};
    STREW_TRY(strew_value_numbers(value, "a list of [x, z]", 2, -STREW_WORLD_LIMIT, STREW_WORLD_LIMIT, numbers));
    *point = (strew_xz){numbers[0], numbers[1]};
    return STREW_OK;
}

static strew_status count_points(strew_value list, size_t least, size_t *count) {
    if (!strew_value_is(list, STREW_NODE_LIST)) {
        return strew_value_mismatch(list, "a list of [x, z]");
    }
    return strew_value_list(list, least, STREW_MAX_SHAPE_POINTS, count);
}

static bool has_length(const strew_figure *figure) {
    for (size_t i = 1; i < figure->point_count; i++) {
        if (figure->points[i].x != figure->points[0].x || figure->points[i].z != figure->points[0].z) {
            return true;
        }
    }
    return false;
}

static strew_status read_points(strew_loader *loader, strew_value list, size_t least, strew_figure *figure) {
    STREW_TRY(count_points(list, least, &figure->point_count));
    strew_xz *points = strew_pool_allocate(loader->scratch, figure->point_count, sizeof *points);
    if (!points) {
        return strew_out_of_memory(loader->error);
    }
    for (size_t i = 0; i < figure->point_count; i++) {
        STREW_TRY(read_point(strew_value_item(list, i), &points[i]));
    }
    figure->points = points;
    if (figure->kind != STREW_FIGURE_POINT && !has_length(figure)) {
        return STREW_REFUSE(list, "the line has no length: all its points are in one place");
    }
    return STREW_OK;
}

static strew_status make_shape(strew_loader *loader, strew_value value, const strew_figure *figures, size_t count,
                               strew_shape **shape) {
    const strew_shape_def def = {.name = value.name, .figures = figures, .figure_count = count};
    return strew_value_blame(value, strew_shape_create(&def, shape, loader->error));
}

// Puts a curve, which lasts as long as the shape, in place of a figure's points.
static strew_status make_curve(strew_loader *loader, strew_value value, const strew_curve_def *def,
                               strew_figure *figure) {
    strew_curve *curve = NULL;
    STREW_TRY(strew_value_blame(value, strew_curve_create(def, &curve, loader->error)));
    *figure = (strew_figure){.kind = figure->kind == STREW_FIGURE_HOLE ? STREW_FIGURE_HOLE : STREW_FIGURE_CURVE,
                             .curve = curve};
    return strew_pool_adopt(&loader->shape_piece->pool, curve, destroy_curve, loader->error);
}

// Turns a line or a ring into a curve on the ground.
static strew_status bend(strew_loader *loader, strew_value value, strew_curve_kind kind, strew_figure *figure) {
    if (kind == STREW_CURVE_LINE || !has_length(figure)) {
        return STREW_OK;
    }
    strew_xyz *points = strew_pool_allocate(loader->scratch, figure->point_count, sizeof *points);
    if (!points) {
        return strew_out_of_memory(loader->error);
    }
    for (size_t i = 0; i < figure->point_count; i++) {
        points[i] = (strew_xyz){figure->points[i].x, 0, figure->points[i].z};
    }
    const strew_curve_def def = {.kind = kind,
                                 .points = points,
                                 .point_count = figure->point_count,
                                 .closed = figure->kind != STREW_FIGURE_LINE,
                                 .draped = true};
    return make_curve(loader, value, &def, figure);
}

static bool has_numbers(strew_value point, size_t count) {
    return strew_value_is(point, STREW_NODE_LIST) && point.node->count == count;
}

// The first point decides.
static strew_status find_form(strew_value list, size_t count, bool *has_heights) {
    *has_heights = has_numbers(strew_value_item(list, 0), 3);
    for (size_t i = 1; i < count; i++) {
        const strew_value point = strew_value_item(list, i);
        if (has_numbers(point, *has_heights ? 2 : 3)) {
            return STREW_REFUSE(point, "the points mix [x, z], which lies on the ground, and [x, y, z], which keeps "
                                       "its height; write them all one way");
        }
    }
    return STREW_OK;
}

static strew_status read_in_space(strew_loader *loader, strew_value list, strew_curve_def def, strew_figure *figure) {
    strew_xyz *points = strew_pool_allocate(loader->scratch, def.point_count, sizeof *points);
    if (!points) {
        return strew_out_of_memory(loader->error);
    }
    for (size_t i = 0; i < def.point_count; i++) {
        double place[3] = {0, 0, 0};
        STREW_TRY(strew_value_place(strew_value_item(list, i), "a list of [x, y, z]", place));
        points[i] = (strew_xyz){place[0], place[1], place[2]};
    }
    def.points = points;
    return make_curve(loader, list, &def, figure);
}

// Only `points` can hold the handles of a Bezier.
static strew_status read_curve_kind(strew_value value, strew_curve_kind *kind) {
    const char *const names[] = {
        [STREW_CURVE_LINE] = "line", [STREW_CURVE_SMOOTH] = "smooth", [STREW_CURVE_BEZIER] = "bezier", NULL};
    const strew_value curve = strew_value_get(value, "curve");
    uint32_t chosen = STREW_CURVE_LINE;
    STREW_TRY(strew_value_choice(curve, "curve", names, &chosen));
    *kind = (strew_curve_kind)chosen;
    if (*kind == STREW_CURVE_BEZIER && !strew_value_get(value, "points").node) {
        return STREW_REFUSE(curve, "\"bezier\" goes only with \"points\"; try \"smooth\"");
    }
    return STREW_OK;
}

static strew_status read_line(strew_loader *loader, strew_value value, strew_curve_kind kind, strew_shape **shape) {
    const strew_value list = strew_value_get(value, "points");
    strew_curve_def def = {.kind = kind};
    bool has_heights = false;
    STREW_TRY(strew_value_flag(strew_value_get(value, "closed"), &def.closed));
    STREW_TRY(count_points(list, def.closed ? LEAST_RING_POINTS : 2, &def.point_count));
    STREW_TRY(find_form(list, def.point_count, &has_heights));
    strew_figure line = {.kind = def.closed ? STREW_FIGURE_POLYGON : STREW_FIGURE_LINE};
    if (has_heights) {
        STREW_TRY(read_in_space(loader, list, def, &line));
    } else {
        STREW_TRY(read_points(loader, list, def.point_count, &line));
        STREW_TRY(bend(loader, list, kind, &line));
    }
    return make_shape(loader, value, &line, 1, shape);
}

static strew_status read_circle(strew_loader *loader, strew_value value, strew_shape **shape) {
    const strew_value numbers = strew_value_get(value, "circle");
    double place[3] = {0, 0, 0};
    STREW_TRY(strew_value_numbers(numbers, "[x, z, radius]", 3, -STREW_WORLD_LIMIT, STREW_WORLD_LIMIT, place));
    const strew_xz centre = {place[0], place[1]};
    strew_figure circle = {.kind = STREW_FIGURE_CIRCLE, .points = &centre, .point_count = 1};
    strew_value radius = strew_value_item(numbers, 2);
    radius.name = "the circle's radius";
    STREW_TRY(strew_value_number(radius, MIN_RADIUS, STREW_MAX_LENGTH, &circle.radius));
    return make_shape(loader, value, &circle, 1, shape);
}

static strew_status read_polygon(strew_loader *loader, strew_value value, strew_shape **shape) {
    const strew_value holes = strew_value_get(value, "holes");
    size_t hole_count = 0;
    STREW_TRY(strew_value_list(holes, 0, STREW_MAX_SHAPE_POINTS, &hole_count));
    strew_figure *rings = strew_pool_allocate(loader->scratch, hole_count + 1, sizeof *rings);
    if (!rings) {
        return strew_out_of_memory(loader->error);
    }
    rings[0].kind = STREW_FIGURE_POLYGON;
    STREW_TRY(read_points(loader, strew_value_get(value, "polygon"), LEAST_RING_POINTS, &rings[0]));
    for (size_t i = 0; i < hole_count; i++) {
        strew_value hole = strew_value_item(holes, i);
        hole.name = "each of the holes";
        rings[i + 1].kind = STREW_FIGURE_HOLE;
        STREW_TRY(read_points(loader, hole, LEAST_RING_POINTS, &rings[i + 1]));
    }
    return make_shape(loader, value, rings, hole_count + 1, shape);
}

static strew_status read_spots(strew_loader *loader, strew_value value, strew_shape **shape) {
    strew_figure all = {.kind = STREW_FIGURE_POINT};
    STREW_TRY(read_points(loader, strew_value_get(value, "spots"), 1, &all));
    strew_figure *spots = strew_pool_allocate(loader->scratch, all.point_count, sizeof *spots);
    if (!spots) {
        return strew_out_of_memory(loader->error);
    }
    for (size_t i = 0; i < all.point_count; i++) {
        spots[i] = (strew_figure){.kind = STREW_FIGURE_POINT, .points = &all.points[i], .point_count = 1};
    }
    return make_shape(loader, value, spots, all.point_count, shape);
}

static strew_status read_file(strew_loader *loader, strew_value value, strew_shape **shape) {
    const strew_value file = strew_value_get(value, "file");
    const strew_named_file *named = NULL;
    STREW_TRY(strew_find_file(loader, file, &named));
    const strew_vector_def def = {.path = named->path,
                                  .name = value.name,
                                  .onto = loader->georeference,
                                  .origin = {loader->extent.min_x, loader->extent.min_z},
                                  .region = loader->extent,
                                  .logger = loader->shape_piece->logger};
    return strew_value_blame(file, strew_vector_read(&def, shape, loader->error));
}

// The shape with a curve in place of each of its lines and rings.
static strew_status bend_shape(strew_loader *loader, strew_value value, strew_curve_kind kind,
                               const strew_shape *straight, strew_shape **shape) {
    const strew_shape_info info = strew_shape_describe(straight);
    strew_figure *figures = strew_pool_allocate(loader->scratch, info.figure_count, sizeof *figures);
    if (!figures) {
        return strew_out_of_memory(loader->error);
    }
    for (size_t i = 0; i < info.figure_count; i++) {
        figures[i] = info.figures[i];
        STREW_TRY(bend(loader, value, kind, &figures[i]));
    }
    return make_shape(loader, value, figures, info.figure_count, shape);
}

static strew_status read_shape(strew_loader *loader, strew_value value, strew_shape **shape) {
    strew_curve_kind kind = STREW_CURVE_LINE;
    STREW_TRY(strew_value_mapping(
        value, STREW_NAMES("points", "curve", "closed", "circle", "polygon", "holes", "spots", "file")));
    STREW_TRY(strew_value_need(value, STREW_NAMES("points", "circle", "polygon", "spots", "file")));
    STREW_TRY(strew_value_only_with(value, STREW_NAMES("curve"), STREW_NAMES("points", "polygon", "file")));
    STREW_TRY(strew_value_only_with(value, STREW_NAMES("closed"), STREW_NAMES("points")));
    STREW_TRY(strew_value_only_with(value, STREW_NAMES("holes"), STREW_NAMES("polygon")));
    STREW_TRY(read_curve_kind(value, &kind));
    if (strew_value_get(value, "points").node) {
        return read_line(loader, value, kind, shape);
    }
    if (strew_value_get(value, "circle").node) {
        return read_circle(loader, value, shape);
    }
    if (strew_value_get(value, "spots").node) {
        return read_spots(loader, value, shape);
    }
    STREW_TRY(strew_value_get(value, "polygon").node ? read_polygon(loader, value, shape)
                                                     : read_file(loader, value, shape));
    if (kind == STREW_CURVE_LINE) {
        return STREW_OK;
    }
    strew_shape *straight = *shape;
    const strew_status status = bend_shape(loader, value, kind, straight, shape);
    strew_shape_destroy(straight);
    return status;
}

static strew_status make_piece(strew_loader *loader, const strew_order *order, strew_piece *piece) {
    strew_shape *made = NULL;
    loader->shape_piece = piece;
    STREW_TRY(read_shape(loader, order->value, &made));
    return strew_piece_keep(piece, made, destroy_shape, loader->error);
}

static strew_status obtain_shape(strew_loader *loader, strew_value value, const strew_shape **shape) {
    const strew_value file = strew_value_get(value, "file");
    uint64_t key = strew_key_node(strew_key_text(0, value.name), value.node);
    if (file.node) {
        const strew_named_file *named = NULL;
        STREW_TRY(strew_find_file(loader, file, &named));
        key = STREW_KEY_OF(STREW_KEY_OF(strew_key_address(key, loader->georeference), loader->extent), named->key);
    }
    const void *made = NULL;
    STREW_TRY(strew_obtain(loader, &(strew_order){make_piece, key, .value = value}, &made));
    *shape = made;
    return STREW_OK;
}

strew_status strew_load_shapes(strew_loader *loader, strew_value shapes) {
    STREW_TRY(strew_catalog_read(&loader->shape_names, shapes, MAX_NAMED_SHAPES, loader->scratch));
    loader->shapes = strew_pool_allocate(loader->scratch, loader->shape_names.count, sizeof(const strew_shape *));
    if (!loader->shapes) {
        return strew_out_of_memory(loader->error);
    }
    for (size_t i = 0; i < loader->shape_names.count; i++) {
        STREW_TRY(obtain_shape(loader, strew_value_entry(shapes, i), &loader->shapes[i]));
    }
    return STREW_OK;
}

strew_status strew_find_shape(const strew_loader *loader, strew_value name, const strew_shape **shape) {
    if (!name.node) {
        return STREW_OK;
    }
    uint32_t index = 0;
    STREW_TRY(strew_catalog_find(&loader->shape_names, name, "shape", &index));
    *shape = loader->shapes[index];
    return STREW_OK;
}
