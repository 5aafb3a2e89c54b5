// The pieces are the very triangles that instances stand on, cut to the region. A mesh ground is handed over as it
// came, and the water is one plane.
#include "io/export/ground_pieces.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Quads along a piece's side.
#define PIECE_SIDE 128
#define POST_COUNT ((PIECE_SIDE + 1) * (PIECE_SIDE + 1))

// Each of the region's four edges can add a corner to a triangle, and cuts only the outermost quads' triangles.
#define MOST_CORNERS 7
#define MOST_CUT_TRIANGLES (2 * 4 * PIECE_SIDE)

// Along the longer side of the region, for a ground that can only be sampled. Flat ground is one quad.
#define SAMPLED_QUADS 512

typedef struct recipient {
    strew_job *job;
    strew_ground_visitor *visit;
    void *context;
    bool goes_on;
} recipient;

typedef struct lattice {
    const strew_ground *ground;
    strew_ground_info info;
    strew_mask *patches; // varies the colour of the grass
} lattice;

// A point of the ground. The first two values are X and Z in world space.
typedef struct corner {
    double values[6]; // x, z, height and the normal
} corner;

typedef struct piece {
    const lattice *source;
    strew_region region;
    uint32_t first_column, first_row;
    strew_xz origin; // whole metres, which a float holds exactly
    strew_mesh mesh;
    uint32_t post_vertices[POST_COUNT]; // 1 more than each post's vertex; 0 until it has one
    strew_vertex vertices[POST_COUNT + MOST_CUT_TRIANGLES * MOST_CORNERS];
    uint32_t indices[3 * (2 * PIECE_SIDE * PIECE_SIDE + MOST_CUT_TRIANGLES * (MOST_CORNERS - 2))];
} piece;

static bool find_post(const lattice *source, uint32_t column, uint32_t row, corner *post) {
    const strew_ground_info *info = &source->info;
    const double x = info->region.min_x + column * info->step_x, z = info->region.min_z + row * info->step_z;
    const double tick = 1.0 / STREW_TICKS_PER_METRE; // a region does not hold its maximum edges
    strew_surface surface = {0};
    const bool found = info->kind == STREW_GROUND_HEIGHTFIELD
                           ? strew_heightfield_post(source->ground, column, row, &surface)
                           : strew_ground_sample(source->ground, fmin(x, info->region.max_x - tick),
                                                 fmin(z, info->region.max_z - tick), &surface);
    *post = (corner){
        {x, z, (double)surface.height, (double)surface.normal.x, (double)surface.normal.y, (double)surface.normal.z}};
    return found;
}

static float smooth_step(float from, float to, float value) {
    const float t = fminf(fmaxf((value - from) / (to - from), 0), 1);
    return t * t * (3 - 2 * t);
}

// Grass that dries with altitude and in patches, and gives way to rock from about 30 degrees of slope.
static void paint(const lattice *source, const corner *point, strew_vertex *vertex) {
    static const float lush[] = {0.105F, 0.215F, 0.045F}, dry[] = {0.29F, 0.30F, 0.095F},
                       rock[] = {0.25F, 0.22F, 0.18F};
    const strew_range heights = source->info.heights;
    const float altitude = (vertex->position.y - heights.min) / fmaxf(heights.max - heights.min, 50);
    const float patch = strew_mask_sample(source->patches, 0, point->values[0], point->values[1]) - 0.5F;
    const float dryness = source->info.kind == STREW_GROUND_FLAT ? 0.25F : smooth_step(-0.3F, 1.1F, altitude + patch);
    const float bareness = smooth_step(0.87F, 0.74F, vertex->normal.y + 0.08F * patch);
    for (size_t i = 0; i < 3; i++) {
        const float grass = lush[i] + (dry[i] - lush[i]) * dryness;
        vertex->color[i] = grass + (rock[i] - grass) * bareness;
    }
    vertex->color[3] = 1;
}

static uint32_t add_vertex(piece *into, const corner *point) {
    const double *values = point->values;
    const double length = sqrt(values[3] * values[3] + values[4] * values[4] + values[5] * values[5]);
    strew_vertex *vertex = &into->vertices[into->mesh.vertex_count];
    *vertex = (strew_vertex){
        .position = {(float)(values[0] - into->origin.x), (float)values[2], (float)(values[1] - into->origin.z)},
        .normal = {(float)(values[3] / length), (float)(values[4] / length), (float)(values[5] / length)}};
    paint(into->source, point, vertex);
    return (uint32_t)into->mesh.vertex_count++;
}

// Keeps the part of a convex polygon where `side` x (the value on `axis` - `limit`) is not negative.
static size_t cut(corner *polygon, size_t count, size_t axis, double limit, double side) {
    corner kept[2 * MOST_CORNERS];
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        const corner *a = &polygon[i], *b = &polygon[(i + 1) % count];
        const double a_depth = side * (a->values[axis] - limit), b_depth = side * (b->values[axis] - limit);
        if (a_depth >= 0) {
            kept[kept_count++] = *a;
        }
        if (a_depth * b_depth < 0) {
            corner *crossing = &kept[kept_count++];
            for (size_t k = 0; k < 6; k++) {
                crossing->values[k] = a->values[k] + (b->values[k] - a->values[k]) * a_depth / (a_depth - b_depth);
            }
            crossing->values[axis] = limit;
        }
    }
    memcpy(polygon, kept, kept_count * sizeof *kept);
    return kept_count;
}

static void add_cut_triangle(piece *into, const corner *a, const corner *b, const corner *c) {
    corner polygon[MOST_CORNERS] = {*a, *b, *c};
    size_t count = cut(polygon, 3, 0, into->region.min_x, 1);
    count = cut(polygon, count, 0, into->region.max_x, -1);
    count = cut(polygon, count, 1, into->region.min_z, 1);
    count = cut(polygon, count, 1, into->region.max_z, -1);
    const uint32_t first = (uint32_t)into->mesh.vertex_count;
    for (size_t i = 0; count >= 3 && i < count; i++) {
        const uint32_t vertex = add_vertex(into, &polygon[i]);
        if (i >= 2) {
            memcpy(into->indices + into->mesh.index_count, (uint32_t[]){first, vertex - 1, vertex}, 3 * sizeof vertex);
            into->mesh.index_count += 3;
        }
    }
}

// `column` and `row` count from the piece's first. The quad's posts are numbered 0 and 1 on one row, 2 and 3 on the
// next.
static void add_quad(piece *into, uint32_t column, uint32_t row) {
    static const uint32_t splits[][6] = {
        [STREW_DIAGONAL_MAIN] = {0, 2, 3, 0, 3, 1}, [STREW_DIAGONAL_ANTI] = {0, 2, 1, 1, 2, 3}};
    const uint32_t *split = splits[into->source->info.diagonal];
    corner posts[4];
    for (uint32_t i = 0; i < 4; i++) {
        if (!find_post(into->source, into->first_column + column + i % 2, into->first_row + row + i / 2, &posts[i])) {
            return;
        }
    }
    if (posts[0].values[0] < into->region.min_x || posts[0].values[1] < into->region.min_z ||
        posts[3].values[0] > into->region.max_x || posts[3].values[1] > into->region.max_z) {
        add_cut_triangle(into, &posts[split[0]], &posts[split[1]], &posts[split[2]]);
        add_cut_triangle(into, &posts[split[3]], &posts[split[4]], &posts[split[5]]);
        return;
    }
    for (size_t i = 0; i < 6; i++) {
        uint32_t *vertex = &into->post_vertices[(row + split[i] / 2) * (PIECE_SIDE + 1) + column + split[i] % 2];
        if (*vertex == 0) {
            *vertex = add_vertex(into, &posts[split[i]]) + 1;
        }
        into->indices[into->mesh.index_count++] = *vertex - 1;
    }
}

static void hand_over(recipient *to, strew_ground_piece done) {
    to->goes_on = to->goes_on && !strew_job_failed(to->job) && to->visit(to->context, &done);
}

static void make_piece(recipient *to, piece *room, uint32_t end_column, uint32_t end_row) {
    const strew_ground_info *info = &room->source->info;
    strew_mesh_part part = {.name = "ground", .material = {.color = {1, 1, 1, 1}, .roughness = 1}};
    room->mesh = (strew_mesh){.vertices = room->vertices, .indices = room->indices, .parts = &part, .part_count = 1};
    room->origin = (strew_xz){floor(info->region.min_x + room->first_column * info->step_x),
                              floor(info->region.min_z + room->first_row * info->step_z)};
    memset(room->post_vertices, 0, sizeof room->post_vertices);
    for (uint32_t row = 0; row < PIECE_SIDE && room->first_row + row < end_row; row++) {
        for (uint32_t column = 0; column < PIECE_SIDE && room->first_column + column < end_column; column++) {
            add_quad(room, column, row);
        }
    }
    part.index_count = room->mesh.index_count;
    if (part.index_count > 0) {
        hand_over(to, (strew_ground_piece){&room->mesh, room->origin, false});
    }
    room->mesh.parts = NULL;
}

static void make_pieces(recipient *to, const lattice *source, piece *room) {
    const strew_ground_info *info = &source->info;
    const strew_region region = to->job->region;
    const uint32_t first_column = (uint32_t)((region.min_x - info->region.min_x) / info->step_x);
    const uint32_t first_row = (uint32_t)((region.min_z - info->region.min_z) / info->step_z);
    const uint32_t end_column = (uint32_t)ceil((region.max_x - info->region.min_x) / info->step_x);
    const uint32_t end_row = (uint32_t)ceil((region.max_z - info->region.min_z) / info->step_z);
    room->source = source;
    room->region = region;
    for (room->first_row = first_row; room->first_row < end_row; room->first_row += PIECE_SIDE) {
        for (room->first_column = first_column;
             room->first_column < end_column && to->goes_on && strew_job_goes_on(to->job);
             room->first_column += PIECE_SIDE) {
            make_piece(to, room, end_column, end_row);
        }
    }
}

// A ground that has no posts gets some, over the region.
static void lay_posts(strew_ground_info *info, strew_region region) {
    const double across = region.max_x - region.min_x, down = region.max_z - region.min_z;
    const double quads_per_metre = (info->kind == STREW_GROUND_FLAT ? 1 : SAMPLED_QUADS) / fmax(across, down);
    info->region = region;
    info->step_x = across / fmax(round(across * quads_per_metre), 1);
    info->step_z = down / fmax(round(down * quads_per_metre), 1);
}

static void make_lattice(recipient *to) {
    strew_job *job = to->job;
    lattice source = {.ground = job->world.ground, .info = strew_ground_describe(job->world.ground)};
    strew_mask_def patches = strew_mask_def_default();
    patches.noise = (strew_noise){.size = (float)fmin(fmax(24 * source.info.step_x, 1), 1000), .octaves = 4};
    if (source.info.kind != STREW_GROUND_HEIGHTFIELD) {
        lay_posts(&source.info, job->region);
    }
    piece *room = strew_job_needs(job, malloc(sizeof *room));
    if (room && strew_mask_create(&patches, &source.patches, &job->error) == STREW_OK) {
        make_pieces(to, &source, room);
        strew_mask_destroy(source.patches);
    }
    free(room);
}

static void make_water(recipient *to) {
    const strew_region region = to->job->region;
    const strew_xz origin = {floor(region.min_x), floor(region.min_z)};
    strew_vertex corners[4];
    for (size_t i = 0; i < 4; i++) {
        corners[i] = (strew_vertex){.position = {(float)((i % 2 ? region.max_x : region.min_x) - origin.x),
                                                 to->job->world.water_level,
                                                 (float)((i / 2 ? region.max_z : region.min_z) - origin.z)},
                                    .normal = {0, 1, 0},
                                    .color = {1, 1, 1, 1}};
    }
    strew_mesh_part part = {.name = "water",
                            .index_count = 6,
                            .material = {.color = {0.04F, 0.17F, 0.3F, 0.75F},
                                         .roughness = 0.15F,
                                         .alpha_mode = STREW_ALPHA_BLEND,
                                         .double_sided = true}};
    const strew_mesh plane = {.vertices = corners,
                              .vertex_count = 4,
                              .indices = (uint32_t[]){0, 2, 3, 0, 3, 1},
                              .index_count = 6,
                              .parts = &part,
                              .part_count = 1};
    hand_over(to, (strew_ground_piece){&plane, origin, true});
}

static double whole_ticks(double metres) {
    return round(metres * STREW_TICKS_PER_METRE) / STREW_TICKS_PER_METRE;
}

void strew_visit_ground(strew_job *job, strew_ground_visitor *visit, void *context) {
    recipient *to = &(recipient){job, visit, context, true};
    const strew_export_def *def = job->def;
    if (strew_region_area(job->region) == 0 || strew_job_failed(job)) {
        return;
    }
    if (def->ground_mesh && def->ground_mesh->index_count > 0) {
        hand_over(to, (strew_ground_piece){def->ground_mesh,
                                           {whole_ticks(def->ground_origin.x), whole_ticks(def->ground_origin.z)},
                                           false});
    } else {
        make_lattice(to);
    }
    if (isfinite(job->world.water_level)) {
        make_water(to);
    }
}
