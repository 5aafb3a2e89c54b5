// The `shapes` section.
#include "io/recipe/loader.h"

#include <strew/io/vector.h>

#define MIN_RADIUS 0.001

enum { MAX_NAMED_SHAPES = 4096, LEAST_RING_POINTS = 3 };

static void destroy_shape(void *shape) {
    strew_shape_destroy(shape);
}

// Distances are measured in plan, so the height in [x, y, z] plays no part in them.
static strew_status read_point(strew_value value, bool may_have_height, strew_xz *point) {
    const size_t count = may_have_height && strew_value_is(value, STREW_NODE_LIST) && value.node->count == 3 ? 3 : 2;
    double numbers[3] = {0, 0, 0};
    STREW_TRY(strew_value_numbers(value, may_have_height ? "a list of [x, z] or [x, y, z]" : "a list of [x, z]", count,
                                  -STREW_WORLD_LIMIT, STREW_WORLD_LIMIT, numbers));
    *point = (strew_xz){numbers[0], numbers[count - 1]};
    return STREW_OK;
}

static strew_status read_points(strew_loader *loader, strew_value list, size_t least, bool may_have_height,
                                strew_figure *figure) {
    if (!strew_value_is(list, STREW_NODE_LIST)) {
        return strew_value_mismatch(list, "a list of [x, z]");
    }
    STREW_TRY(strew_value_list(list, least, STREW_MAX_SHAPE_POINTS, &figure->point_count));
    strew_xz *points = strew_pool_allocate(loader->scratch, figure->point_count, sizeof *points);
    if (!points) {
        return strew_out_of_memory(loader->error);
    }
    for (size_t i = 0; i < figure->point_count; i++) {
        STREW_TRY(read_point(strew_value_item(list, i), may_have_height, &points[i]));
    }
    figure->points = points;
    return STREW_OK;
}

static strew_status make_shape(strew_loader *loader, strew_value value, const strew_figure *figures, size_t count,
                               strew_shape **shape) {
    const strew_shape_def def = {.name = value.name, .figures = figures, .figure_count = count};
    return strew_value_blame(value, strew_shape_create(&def, shape, loader->error));
}

static strew_status read_line(strew_loader *loader, strew_value value, strew_shape **shape) {
    uint32_t curve = 0;
    bool closed = false;
    STREW_TRY(strew_value_choice(strew_value_get(value, "curve"), "curve", STREW_NAMES("line"), &curve));
    STREW_TRY(strew_value_flag(strew_value_get(value, "closed"), &closed));
    strew_figure line = {.kind = closed ? STREW_FIGURE_POLYGON : STREW_FIGURE_LINE};
    STREW_TRY(read_points(loader, strew_value_get(value, "points"), closed ? LEAST_RING_POINTS : 2, true, &line));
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
    STREW_TRY(read_points(loader, strew_value_get(value, "polygon"), LEAST_RING_POINTS, false, &rings[0]));
    for (size_t i = 0; i < hole_count; i++) {
        strew_value hole = strew_value_item(holes, i);
        hole.name = "each of the holes";
        rings[i + 1].kind = STREW_FIGURE_HOLE;
        STREW_TRY(read_points(loader, hole, LEAST_RING_POINTS, false, &rings[i + 1]));
    }
    return make_shape(loader, value, rings, hole_count + 1, shape);
}

static strew_status read_spots(strew_loader *loader, strew_value value, strew_shape **shape) {
    strew_figure all = {0};
    STREW_TRY(read_points(loader, strew_value_get(value, "spots"), 1, false, &all));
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
                                  .origin_x = loader->extent.min_x,
                                  .origin_z = loader->extent.min_z,
                                  .region = loader->extent,
                                  .logger = loader->logger};
    return strew_value_blame(file, strew_vector_read(&def, shape, loader->error));
}

static strew_status read_shape(strew_loader *loader, strew_value value, strew_shape **shape) {
    STREW_TRY(strew_value_mapping(
        value, STREW_NAMES("points", "curve", "closed", "circle", "polygon", "holes", "spots", "file")));
    STREW_TRY(strew_value_need(value, STREW_NAMES("points", "circle", "polygon", "spots", "file")));
    STREW_TRY(strew_value_only_with(value, STREW_NAMES("curve", "closed"), STREW_NAMES("points")));
    STREW_TRY(strew_value_only_with(value, STREW_NAMES("holes"), STREW_NAMES("polygon")));
    if (strew_value_get(value, "points").node) {
        return read_line(loader, value, shape);
    }
    if (strew_value_get(value, "circle").node) {
        return read_circle(loader, value, shape);
    }
    if (strew_value_get(value, "polygon").node) {
        return read_polygon(loader, value, shape);
    }
    return strew_value_get(value, "spots").node ? read_spots(loader, value, shape) : read_file(loader, value, shape);
}

strew_status strew_load_shapes(strew_loader *loader, strew_value shapes) {
    STREW_TRY(strew_catalog_read(&loader->shape_names, shapes, MAX_NAMED_SHAPES, loader->scratch));
    loader->shapes = strew_pool_allocate(loader->scratch, loader->shape_names.count, sizeof(const strew_shape *));
    if (!loader->shapes) {
        return strew_out_of_memory(loader->error);
    }
    for (size_t i = 0; i < loader->shape_names.count; i++) {
        strew_shape *made = NULL;
        STREW_TRY(read_shape(loader, strew_value_entry(shapes, i), &made));
        STREW_TRY(strew_pool_adopt(loader->lasting, made, destroy_shape, loader->error));
        loader->shapes[i] = made;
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
