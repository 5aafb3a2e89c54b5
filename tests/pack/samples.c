#include "pack/samples.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { COLUMNS = 6, ROWS = 5, APRONED = (COLUMNS + 2) * (ROWS + 2), MOST_SAMPLES = 32 };
enum { PAINT, CLASSES, TIMBER, NOISE, CLUMPS, MASKS };
enum { LANE, FIELD, SHAPES };

// Two that the rules place.
#define REMOVED_TREE UINT64_C(0xff6f0fe4bb765593)
#define MOVED_TREE UINT64_C(0xfc0e9b66d66c311e)

typedef struct sample {
    strew_ground *ground;
    strew_mask *masks[MASKS];
    strew_curve *curves[2];
    strew_shape *shapes[SHAPES];
    strew_obstacles *obstacles;
    strew_world *world;
    strew_named_mask named;
} sample;

strew_error last_error;

void must(strew_status status) {
    if (status != STREW_OK) {
        (void)fprintf(stderr, "%s\n", last_error.message);
        abort();
    }
}

const char *sample_name(strew_ground_kind kind) {
    return (const char *[]){"flat", "heightfield", "mesh"}[kind];
}

// ---- Meshes

static const uint8_t picture[] = "stands for a PNG", other_picture[] = "stands for a JPEG";
static strew_vertex wedge_vertices[] = {{{-0.5F, 0, -0.5F}, {-0.6F, -0.8F, 0}, {0, 0}, {1, 1, 1, 1}},
                                        {{0.5F, 0, -0.5F}, {0.6F, -0.8F, 0}, {1, 0}, {1, 0.5F, 0.25F, 1}},
                                        {{0, 0, 0.5F}, {0, -0.8F, 0.6F}, {0.5F, 1}, {1, 1, 1, 0.75F}},
                                        {{0, 1, 0}, {0, 1, 0}, {0.5F, 0.5F}, {1, 1, 1, 1}}};
static uint32_t wedge_indices[] = {0, 1, 2, 0, 3, 1, 1, 3, 2, 2, 3, 0};
static strew_mesh_part wedge_parts[] = {{NULL, 0, 3, {.color = {1, 1, 1, 1}, .roughness = 1}},
                                        {"sides",
                                         3,
                                         9,
                                         {{0.1F, 0.2F, 0.3F, 0.4F},
                                          0.5F,
                                          0.6F,
                                          {0.7F, 0.8F, 0.9F},
                                          {picture, sizeof picture},
                                          {other_picture, 9},
                                          {other_picture, sizeof other_picture},
                                          {picture, sizeof picture},
                                          STREW_ALPHA_MASK,
                                          0.25F,
                                          true}}};
static strew_joint wedge_joint = {"tip", {0, 1, 0}, {0, 0.6F, 0, 0.8F}};
static const strew_mesh wedge = {
    wedge_vertices, 4, wedge_indices, 12, wedge_parts, 2, {{-0.5F, 0, -0.5F}, {0.5F, 1, 0.5F}}, &wedge_joint, 1};

// A sloping floor, a slab over it that only blocks, and a roof that is above the ceiling.
static strew_vertex level_vertices[] = {{{0, 0, 0}}, {{20, 2, 0}}, {{20, 3, 20}}, {{0, 1, 20}}, {{2, 5, 2}},
                                        {{2, 5, 9}}, {{9, 5, 2}},  {{20, 9, 20}}, {{20, 9, 9}}, {{9, 9, 20}}};
static uint32_t level_indices[] = {0, 2, 1, 4, 5, 6, 0, 3, 2, 7, 8, 9};
static strew_mesh_part level_parts[] = {{"floor", 0, 3}, {"slab", 3, 3}, {"floor", 6, 3}, {"roof", 9, 3}};
static const strew_mesh level = {level_vertices, 10, level_indices, 12, level_parts, 4, {{0, 0, 0}, {20, 9, 20}}};

// ---- What layers borrow

static void make_ground(sample *made, strew_ground_kind kind) {
    float heights[APRONED];
    uint8_t holes[APRONED] = {[3] = 1, [3 * (COLUMNS + 2) + 2] = 1};
    for (size_t post = 0; post < APRONED; post++) {
        heights[post] = (float)(post * post * 7 % 13) * 0.25F;
    }
    const strew_posts posts = {COLUMNS, ROWS, 4, 5, STREW_DIAGONAL_ANTI, true, heights, holes};
    const strew_mesh_ground_def mesh = {&level, {0.5, -0.25}, 7, (const char *[]){"floor", "roof"}, 2};
    must(kind == STREW_GROUND_FLAT ? strew_flat_ground_create(1.5F, NULL, &made->ground, &last_error)
         : kind == STREW_GROUND_MESH
             ? strew_mesh_ground_create(&mesh, &made->ground, &last_error)
             : strew_heightfield_create(&(strew_heightfield_def){posts, {0.5, -0.25}}, &made->ground, &last_error));
}

static void make_masks(sample *made) {
    strew_mask_def defs[MASKS];
    for (size_t index = 0; index < MASKS; index++) {
        defs[index] = strew_mask_def_default();
    }
    defs[PAINT].image = (strew_image){(const float[]){2, 1.5F, NAN, 0.5F, 2, 1}, 3, 2, {-1, 1}, 11, 19};
    defs[PAINT].range = (strew_range){-1, 2};
    defs[CLASSES].image = (strew_image){(const float[]){1, 2, 3, 2}, 2, 2, {5, 5}, 10, 10};
    defs[TIMBER] = defs[CLASSES];
    defs[TIMBER].name = "timber";
    defs[TIMBER].classes = (const int32_t[]){-4, 1};
    defs[TIMBER].class_count = 2;
    defs[TIMBER].invert = true;
    defs[NOISE].noise = (strew_noise){7, 2, UINT64_C(0x123456789abcdef)};
    defs[NOISE].threshold = 0.3F;
    defs[CLUMPS].clumps = (strew_clumps){6, 3, 2, 5};
    for (size_t index = 0; index < MASKS; index++) {
        must(strew_mask_create(&defs[index], &made->masks[index], &last_error));
    }
}

static void make_shapes(sample *made) {
    const strew_xyz arch[] = {{2, 1, 16}, {9, 3, 16.02}, {17, 2, 16}};
    const strew_xyz pen[] = {{12, 0, 2}, {18, 0, 3}, {17, 0, 9}};
    must(strew_curve_create(&(strew_curve_def){STREW_CURVE_SMOOTH, arch, 3}, &made->curves[0], &last_error));
    must(
        strew_curve_create(&(strew_curve_def){STREW_CURVE_LINE, pen, 3, 0, true, true}, &made->curves[1], &last_error));
    const strew_figure lane[] = {{.kind = STREW_FIGURE_CURVE, .curve = made->curves[0]},
                                 {.kind = STREW_FIGURE_CURVE, .curve = made->curves[1]}};
    const strew_figure field[] = {{STREW_FIGURE_POLYGON, (const strew_xz[]){{1, 1}, {19, 0.7}, {18, 19}, {2, 14}}, 4},
                                  {.kind = STREW_FIGURE_HOLE, .curve = made->curves[1]},
                                  {STREW_FIGURE_CIRCLE, &(strew_xz){3, 17}, 1, 2.5},
                                  {STREW_FIGURE_POINT, &(strew_xz){19.3, 12}, 1}};
    must(strew_shape_create(&(strew_shape_def){"lane", lane, 2}, &made->shapes[LANE], &last_error));
    must(strew_shape_create(&(strew_shape_def){NULL, field, 4}, &made->shapes[FIELD], &last_error));
    const strew_solid solids[] = {{STREW_SOLID_BOX, {12, 2, 12}, {5, 30, 10}, {3, 6, 2}, 1},
                                  {STREW_SOLID_SPHERE, {15, 2, 16}, {0}, {1, 1, 1}, 2},
                                  {STREW_SOLID_MESH, {9, 0, 6}, {0, 20, 0}, {-6, 7, 6}, 1, &wedge}};
    must(strew_obstacles_create(solids, COUNT_OF(solids), NULL, &made->obstacles, &last_error));
}

// ---- Layers

static strew_layer_def layer_named(const char *name, strew_pattern pattern, double density) {
    static const strew_choice plain = {.weight = 1, .scale = {{1, 1, 1}, {1, 1, 1}}};
    strew_layer_def def = strew_layer_def_default();
    def.name = name;
    def.choices = &plain;
    def.choice_count = 1;
    def.pattern = pattern;
    def.density = density;
    return def;
}

static void add_woods(const sample *made) {
    const strew_mask *const *masks = (const strew_mask *const *)made->masks;
    const strew_niche niche = {{0, 60, 0, 9}, {-1, 9, 1, 2}, &masks[CLUMPS], 1};
    const strew_choice choices[] = {{0, 2, {{0.5F, 0.6F, -1}, {1, 1.1F, -0.7F}, true}, 8, {1, 2, 3}, 0, &niche},
                                    {2, 1, {{1, 1, 1}, {1, 1, 1}}}};
    strew_layer_def defs[] = {layer_named("cones", STREW_PATTERN_CHILDREN, 0), layer_named("trees", 0, 1.5),
                              layer_named("crops", STREW_PATTERN_GRID, 0),
                              layer_named("wells", STREW_PATTERN_POINTS, 0)};
    defs[0].children = (strew_children){"trees", {1, 3}, {0.25F, 1.5F}};
    defs[0].avoid = (const strew_proximity[]){{made->shapes[LANE], NULL, 0.5F, 1}, {NULL, "wells", 1, 2}};
    defs[0].avoid_count = 2;
    defs[1].choices = choices;
    defs[1].choice_count = COUNT_OF(choices);
    defs[1].habitat = (strew_habitat){{0, 30, 0, 20}, {0, 2, 1, 3}, 1, (const int32_t[]){1, 2}, 2, {0.05F, 0.95F}};
    defs[1].masks = &masks[TIMBER];
    defs[1].mask_count = 2;
    defs[1].pose = (strew_pose){strew_scale_uniform(0.8F, 1.2F), {10, 200}, 0.5F, -0.1F};
    defs[1].edge_scale = 0.5F;
    defs[1].footprint = 0.2F;
    defs[1].ledge = 0.75F;
    const strew_edit edits[] = {{1, STREW_EDIT_ADD, {6.5, 0, 7.25}, false, {0, 3, 0, 4}, {1, 2, -1}, 1},
                                {2, STREW_EDIT_ADD, {13, 4.5, 11}, true, {0, 0, 0, 1}, {1, 1, 1}, 2},
                                {REMOVED_TREE, STREW_EDIT_REMOVE},
                                {MOVED_TREE, STREW_EDIT_MOVE | STREW_EDIT_SWAP, {15, 0, 14.5}, .model = 1}};
    defs[1].edits = edits;
    defs[1].edit_count = COUNT_OF(edits);
    defs[2].seed = 0xFEDCBA9876543210U;
    defs[2].grid = (strew_grid){1.5, 2, 15, 0.25};
    defs[2].water = (strew_water_rule){STREW_WATER_AVOID, 0.1F, 0.5F};
    defs[2].inside = &(const strew_proximity){made->shapes[FIELD], NULL, 0.25F, 1};
    defs[2].inside_count = 1;
    defs[2].nearby = &(const strew_proximity){made->shapes[LANE], NULL, 2, 3, 0.5F};
    defs[2].nearby_count = 1;
    defs[2].obstacles = made->obstacles;
    defs[2].collider = STREW_COLLIDER_SPHERE;
    defs[3].points = made->shapes[FIELD];
    defs[3].face = made->shapes[LANE];
    defs[3].water.use = STREW_WATER_IGNORE;
    must(strew_world_add_layers(made->world, defs, COUNT_OF(defs), NULL, &last_error));
}

static void add_fence(const sample *made) {
    const strew_joint eye = {"eye", {0, 0.8F, 0.1F}}, foot = {"foot", {0, 0.1F, 0}, {0.6F, 0, 0, 0.8F}};
    strew_kit_member members[] = {strew_kit_member_default(), strew_kit_member_default(), strew_kit_member_default()};
    members[0].name = "plain";
    members[0].choice.pivot = (strew_vec3){0, 0.1F, 0.2F};
    members[1] = (strew_kit_member){"off", members[1].choice, false, STREW_ROLE_ORDINARY, &foot, 1};
    members[2] = (strew_kit_member){"gate", members[2].choice, true, STREW_ROLE_PICKED};
    members[1].choice.model = members[2].choice.model = 1;
    const strew_kit_part part = {{"caps", members, 2, STREW_DEALING_CYCLE, &eye, 1},
                                 {NULL, "tip"},
                                 "eye",
                                 STREW_FREEDOM_AXIS,
                                 {1, 2, 0},
                                 {-20, 40}};
    const strew_kit_span span = {{"rails", members, 3}, &(const strew_socket){"caps", "eye"}, 1, 0.3F, 2, false, true};
    strew_layer_def def = layer_named("fence", STREW_PATTERN_ALONG, 0);
    def.along = (strew_along){.shape = made->shapes[LANE],
                              .every = 3,
                              .start_margin = 0.5,
                              .end_margin = 1,
                              .sides = (const double[]){0.5, -0.25},
                              .side_count = 2,
                              .alternate = true,
                              .corner_degrees = 40,
                              .jitter = 0.1F,
                              .wobble_degrees = {1, 2, 3},
                              .quarter_turns = {0, -1, 0},
                              .up = STREW_UP_CURVE,
                              .order = STREW_DEALING_CYCLE,
                              .kit = {&part, 1, &span, 1},
                              .switches = &(const strew_switch){"caps", "off", true},
                              .switch_count = 1,
                              .picks = &(const strew_pick){"rails", "gate", -2, 1},
                              .pick_count = 1};
    must(strew_world_add_layer(made->world, &def, NULL, &last_error));
}

static void add_models(const sample *made) {
    static strew_mesh recoloured;
    recoloured = wedge;
    recoloured.parts = &wedge_parts[1];
    recoloured.part_count = 1;
    const strew_model models[] = {{"wedge", "wedge.glb", &wedge, .assets = {"res://wedge.res", NULL, "/Game/Wedge"}},
                                  {"recoloured", "wedge.glb", &recoloured},
                                  {"bare", NULL, NULL, {{-1, 0, -0.5F}, {1, 2, 0.5F}}}};
    for (size_t index = 0; index < COUNT_OF(models); index++) {
        must(strew_world_add_model(made->world, &models[index], NULL, &last_error));
    }
}

strew_pack_contents sample_world(strew_ground_kind kind, const strew_allocator *allocator) {
    static sample all[MOST_SAMPLES];
    static size_t count;
    sample *made = &all[count++ % MOST_SAMPLES];
    make_ground(made, kind);
    make_masks(made);
    make_shapes(made);
    const strew_cover_rule rule = {1, 0.8F, {0, 20, 0, 30}, {0, 9, 1, 1}, 5, {0.1F, 0.9F}, 3};
    const strew_world_def def = {.seed = UINT64_C(0xfedcba9876543210),
                                 .ground = made->ground,
                                 .region = {-1, 0.5, 19.5, 21},
                                 .cover = {2, &rule, 1},
                                 .painted = (const strew_mask *[]){NULL, made->masks[PAINT]},
                                 .class_map = made->masks[CLASSES],
                                 .water_level = 0.5F,
                                 .allocator = allocator ? *allocator : (strew_allocator){0}};
    must(strew_world_create(&def, &made->world, &last_error));
    add_models(made);
    add_woods(made);
    add_fence(made);
    if (kind != STREW_GROUND_MESH) {
        return (strew_pack_contents){made->world};
    }
    strew_layer_def moss = layer_named("moss", STREW_PATTERN_SURFACE, 0.1);
    moss.faces = (strew_faces){{1, 80}, 4.5F};
    moss.spacing = 1.25F;
    must(strew_world_add_layer(made->world, &moss, NULL, &last_error));
    static const char *const cover_names[] = {"grass", "dirt"};
    made->named = (strew_named_mask){"patches", made->masks[NOISE]};
    return (strew_pack_contents){made->world, &level, {0.5, -0.25}, cover_names, &made->named, 1};
}

// ---- Using them

packed pack_of(strew_pack_contents contents) {
    packed pack = {0};
    must(strew_pack_encode(&contents, NULL, 0, &pack.size, &last_error));
    pack.bytes = malloc(pack.size);
    must(strew_pack_encode(&contents, pack.bytes, pack.size, &pack.size, &last_error));
    return pack;
}

static uint64_t digest(uint64_t hash, const void *bytes, size_t size) {
    for (size_t index = 0; index < size; index++) {
        hash = (hash ^ ((const uint8_t *)bytes)[index]) * UINT64_C(0x100000001b3);
    }
    return hash;
}

uint64_t layer_hash(const strew_world *world, uint32_t layer, strew_region region, size_t *count) {
    enum { CAPACITY = 64 };
    strew_vec3 positions[CAPACITY], scales[CAPACITY];
    strew_quat rotations[CAPACITY];
    uint32_t models[CAPACITY];
    uint64_t ids[CAPACITY], hash = UINT64_C(0xcbf29ce484222325);
    float ranks[CAPACITY];
    strew_instances batch = {.capacity = CAPACITY,
                             .positions = positions,
                             .rotations = rotations,
                             .scales = scales,
                             .models = models,
                             .ids = ids,
                             .ranks = ranks};
    strew_cursor *cursor = NULL;
    const bool started = strew_cursor_create(world, &cursor, NULL) == STREW_OK &&
                         strew_cursor_start(cursor, &(strew_request){layer, region, 1}, NULL) == STREW_OK;
    while (started && strew_cursor_next(cursor, &batch)) {
        for (size_t at = 0; at < batch.count; at++) {
            const double place[] = {batch.origin.x + (double)positions[at].x, (double)positions[at].y,
                                    batch.origin.z + (double)positions[at].z, (double)ranks[at], models[at]};
            hash = digest(digest(hash, place, sizeof place), &ids[at], sizeof *ids);
            hash = digest(digest(hash, &rotations[at], sizeof *rotations), &scales[at], sizeof *scales);
        }
        if (count) {
            *count += batch.count;
        }
    }
    strew_cursor_destroy(cursor);
    return hash;
}

uint64_t world_hash(const strew_world *world) {
    uint64_t hash = 0;
    for (uint32_t layer = 0; layer < strew_world_describe(world).layer_count; layer++) {
        const uint64_t one = layer_hash(world, layer, strew_region_default(), NULL);
        hash = digest(hash, &one, sizeof one);
    }
    return hash;
}
