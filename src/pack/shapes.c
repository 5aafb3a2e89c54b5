// The sections for curves, shapes and obstacles.
#include "pack/sections.h"

#include "geometry/curve.h"
#include "geometry/obstacles.h"

// ---- Curves

static void code_xyz(strew_codec *codec, void *item) {
    strew_xyz *point = item;
    strew_code_double(codec, &point->x);
    strew_code_double(codec, &point->y);
    strew_code_double(codec, &point->z);
}

static void code_curve_def(strew_codec *codec, strew_curve_def *def) {
    STREW_CODE_ENUM(codec, def->kind);
    STREW_CODE_LIST(codec, strew_xyz, def->points, def->point_count, code_xyz);
    strew_code_double(codec, &def->radius);
    strew_code_bool(codec, &def->closed);
    strew_code_bool(codec, &def->draped);
}

static void code_curve_entry(strew_codec *codec, const void *thing, size_t size) {
    (void)size;
    const strew_curve *curve = thing;
    strew_curve_def def = curve ? curve->def : (strew_curve_def){.allocator = *codec->allocator};
    code_curve_def(codec, &def);
    strew_curve *made = NULL;
    if (strew_codec_makes(codec)) {
        codec->status = strew_curve_create(&def, &made, codec->error);
    }
    if (made && !strew_ledger_append(&strew_pack_of(codec)->curves, codec, made, 0)) {
        strew_curve_destroy(made);
    }
}

void strew_code_curves(strew_codec *codec) {
    strew_code_entries(codec, &strew_pack_of(codec)->curves, code_curve_entry);
}

// ---- Shapes

static void code_xz(strew_codec *codec, void *item) {
    strew_xz *point = item;
    strew_code_double(codec, &point->x);
    strew_code_double(codec, &point->z);
}

// A shape's own figures make the same shape again: one that came from a curve has both the curve and its chords.
static void code_figure(strew_codec *codec, void *item) {
    strew_figure *figure = item;
    STREW_CODE_ENUM(codec, figure->kind);
    STREW_CODE_LIST(codec, strew_xz, figure->points, figure->point_count, code_xz);
    strew_code_double(codec, &figure->radius);
    figure->curve = strew_code_reference(codec, &strew_pack_of(codec)->curves, figure->curve);
}

static void code_shape_def(strew_codec *codec, strew_shape_def *def) {
    strew_code_text(codec, &def->name);
    STREW_CODE_LIST(codec, strew_figure, def->figures, def->figure_count, code_figure);
}

static void code_shape_entry(strew_codec *codec, const void *shape, size_t size) {
    (void)size;
    const strew_shape_info info = shape ? strew_shape_describe(shape) : (strew_shape_info){0};
    strew_shape_def def = {info.name, info.figures, info.figure_count, *codec->allocator};
    code_shape_def(codec, &def);
    strew_shape *made = NULL;
    if (strew_codec_makes(codec)) {
        codec->status = strew_shape_create(&def, &made, codec->error);
    }
    if (made && !strew_ledger_append(&strew_pack_of(codec)->borrowed.shapes, codec, made, 0)) {
        strew_shape_destroy(made);
    }
}

void strew_code_shapes(strew_codec *codec) {
    strew_code_entries(codec, &strew_pack_of(codec)->borrowed.shapes, code_shape_entry);
}

// ---- Obstacles

static void code_solid(strew_codec *codec, strew_solid *solid, const strew_bare_mesh *given) {
    STREW_CODE_ENUM(codec, solid->kind);
    strew_code_double(codec, &solid->position.x);
    strew_code_double(codec, &solid->position.y);
    strew_code_double(codec, &solid->position.z);
    strew_code_vec3(codec, &solid->rotation_degrees);
    strew_code_vec3(codec, &solid->size);
    strew_code_float(codec, &solid->radius);
    strew_mesh mesh;
    strew_code_bare_mesh(codec, given, &mesh);
    const bool is_wanted = solid->kind == STREW_SOLID_MESH && strew_codec_makes(codec);
    strew_mesh *room = is_wanted ? strew_codec_room(codec, 1, sizeof *room) : NULL;
    if (room) {
        *room = mesh;
        solid->mesh = room;
    }
}

static void write_solid(strew_codec *codec, void *item) {
    strew_kept_solid *kept = item;
    code_solid(codec, &kept->solid, &kept->mesh);
}

static void read_solid(strew_codec *codec, void *item) {
    code_solid(codec, item, &(strew_bare_mesh){0});
}

static void code_obstacles_entry(strew_codec *codec, const void *obstacles, size_t size) {
    (void)size;
    size_t count = 0;
    if (obstacles) {
        const strew_kept_solid *kept = strew_obstacles_solids(obstacles, &count);
        (void)strew_code_list(codec, kept, &count, sizeof *kept, write_solid);
        return;
    }
    const strew_solid *solids = strew_code_list(codec, NULL, &count, sizeof *solids, read_solid);
    strew_obstacles *made = NULL;
    if (strew_codec_makes(codec)) {
        codec->status = strew_obstacles_create(solids, count, codec->allocator, &made, codec->error);
    }
    if (made && !strew_ledger_append(&strew_pack_of(codec)->borrowed.obstacles, codec, made, 0)) {
        strew_obstacles_destroy(made);
    }
}

void strew_code_obstacles(strew_codec *codec) {
    strew_code_entries(codec, &strew_pack_of(codec)->borrowed.obstacles, code_obstacles_entry);
}
