// The calls on memory, grounds, curves, packs and streamers. src/core.ts declares them.
#include "glue.h"

#include <strew/pack.h>
#include <strew/streamer.h>
#include <strew/strew.h>

#include <math.h>
#include <stdlib.h>

_Static_assert(sizeof(strew_vertex) == 12 * sizeof(float), "src/mesh.ts reads vertices as runs of floats");

double strew_js_numbers[32];
strew_error strew_js_error;
static strew_instances columns; // where the next scatter writes

#define BOUNDS(bounds) XYZ((bounds).min), XYZ((bounds).max)
#define REGION(region) (region).min_x, (region).min_z, (region).max_x, (region).max_z
#define TEXTURE(texture) ADDRESS((texture).bytes), (texture).size
#define INSTANCES(of)                                                                                                  \
    (of).count, (of).origin.x, (of).origin.z, ADDRESS((of).positions), ADDRESS((of).rotations), ADDRESS((of).scales),  \
        ADDRESS((of).models), ADDRESS((of).ids), ADDRESS((of).ranks)

EXPORT const double *strew_js_reply(void) {
    return strew_js_numbers;
}

EXPORT const char *strew_js_message(void) {
    return strew_js_error.message;
}

EXPORT const char *strew_js_version(void) {
    return STREW_VERSION;
}

EXPORT strew_status strew_js_allocate(double size) {
    void *memory = size < (double)SIZE_MAX ? malloc((size_t)size + 1) : NULL;
    REPLY(ADDRESS(memory));
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): JavaScript frees it, by the address in the reply
    return memory ? STREW_OK
                  : strew_fail(&strew_js_error, STREW_OUT_OF_MEMORY, "there is no room for %.0f bytes", size);
}

EXPORT void strew_js_free(void *memory) {
    free(memory);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the scatter writes through them
EXPORT void strew_js_aim(size_t capacity, strew_vec3 *positions, strew_quat *rotations, strew_vec3 *scales,
                         uint32_t *models, uint64_t *ids, float *ranks) {
    columns = (strew_instances){.capacity = capacity,
                                .positions = positions,
                                .rotations = rotations,
                                .scales = scales,
                                .models = models,
                                .ids = ids,
                                .ranks = ranks};
}

// Grounds and curves

EXPORT strew_status strew_js_flat_ground(float height) {
    strew_ground *ground = NULL;
    const strew_status status = strew_flat_ground_create(height, NULL, &ground, &strew_js_error);
    REPLY(ADDRESS(ground));
    return status;
}

EXPORT strew_status strew_js_heightfield(const float *heights, uint32_t column_count, uint32_t row_count, double step_x,
                                         double step_z, strew_diagonal diagonal, double origin_x, double origin_z) {
    strew_heightfield_def def = strew_heightfield_def_default();
    def.posts = (strew_posts){column_count, row_count, step_x, step_z, diagonal, .heights = heights};
    def.origin = (strew_xz){origin_x, origin_z};
    strew_ground *ground = NULL;
    const strew_status status = strew_heightfield_create(&def, &ground, &strew_js_error);
    REPLY(ADDRESS(ground));
    return status;
}

// NOLINTNEXTLINE(readability-non-const-parameter): a mesh's arrays are not const
EXPORT strew_status strew_js_mesh_ground(strew_vertex *vertices, size_t vertex_count, uint32_t *indices,
                                         size_t index_count, double origin_x, double origin_z, float ceiling) {
    const strew_mesh mesh = {
        .vertices = vertices, .vertex_count = vertex_count, .indices = indices, .index_count = index_count};
    strew_mesh_ground_def def = strew_mesh_ground_def_default();
    def.mesh = &mesh;
    def.origin = (strew_xz){origin_x, origin_z};
    def.ceiling = ceiling;
    strew_ground *ground = NULL;
    const strew_status status = strew_mesh_ground_create(&def, &ground, &strew_js_error);
    REPLY(ADDRESS(ground));
    return status;
}

EXPORT void strew_js_ground_destroy(strew_ground *ground) {
    strew_ground_destroy(ground);
}

EXPORT void strew_js_ground_describe(const strew_ground *ground) {
    const strew_ground_info info = strew_ground_describe(ground);
    REPLY(info.kind, REGION(info.region), info.columns, info.rows, info.step_x, info.step_z, info.diagonal);
}

EXPORT bool strew_js_ground_sample(const strew_ground *ground, double x, double z) {
    strew_surface surface = {0};
    const bool found = strew_ground_sample(ground, x, z, &surface);
    REPLY(surface.height, XYZ(surface.normal), surface.slope_degrees);
    return found;
}

EXPORT void strew_js_ground_heights(const strew_ground *ground, float *heights) {
    const strew_ground_info info = strew_ground_describe(ground);
    for (uint32_t row = 0; row < info.rows; row++) {
        for (uint32_t column = 0; column < info.columns; column++) {
            strew_surface post;
            *heights++ = strew_heightfield_post(ground, column, row, &post) ? post.height : NAN;
        }
    }
}

EXPORT strew_status strew_js_curve(strew_curve_kind kind, const strew_xyz *points, size_t point_count, double radius,
                                   bool closed, bool draped) {
    const strew_curve_def def = {.kind = kind,
                                 .points = points,
                                 .point_count = point_count,
                                 .radius = radius,
                                 .closed = closed,
                                 .draped = draped};
    strew_curve *curve = NULL;
    const strew_status status = strew_curve_create(&def, &curve, &strew_js_error);
    REPLY(ADDRESS(curve), curve ? strew_curve_length(curve) : 0);
    return status;
}

EXPORT void strew_js_curve_destroy(strew_curve *curve) {
    strew_curve_destroy(curve);
}

// The quick calls

EXPORT strew_status strew_js_on_surface(const strew_ground *ground, double min_x, double min_z, double max_x,
                                        double max_z, size_t count, float min_scale, float max_scale, float max_slope,
                                        float align, uint64_t seed) {
    strew_js_error.status = STREW_OK;
    strew_scatter_on_surface_full(ground, (strew_region){min_x, min_z, max_x, max_z}, count,
                                  (strew_range){min_scale, max_scale}, max_slope, align, seed, &columns,
                                  &strew_js_error);
    REPLY(INSTANCES(columns));
    return strew_js_error.status;
}

EXPORT strew_status strew_js_along_curve(const strew_curve *curve, const strew_ground *ground, size_t count,
                                         float jitter, float min_scale, float max_scale, uint64_t seed) {
    strew_js_error.status = STREW_OK;
    strew_scatter_along_curve(curve, ground, count, jitter, (strew_range){min_scale, max_scale}, seed, &columns,
                              &strew_js_error);
    REPLY(INSTANCES(columns));
    return strew_js_error.status;
}

// Packs

static const strew_world *world_of(const strew_pack *pack) {
    return strew_pack_describe(pack).world;
}

EXPORT strew_status strew_js_pack_load(const void *bytes, size_t size, bool has_seed, uint64_t seed) {
    strew_pack_def def = strew_pack_def_default();
    def.bytes = bytes;
    def.size = size;
    def.seed = has_seed ? &seed : NULL;
    strew_pack *pack = NULL;
    const strew_status status = strew_pack_load(&def, &pack, &strew_js_error);
    REPLY(ADDRESS(pack));
    return status;
}

EXPORT void strew_js_pack_destroy(strew_pack *pack) {
    strew_pack_destroy(pack);
}

EXPORT uint64_t strew_js_pack_describe(const strew_pack *pack) {
    const strew_world_info info = strew_world_describe(world_of(pack));
    REPLY(REGION(info.region), info.water_level, info.layer_count, info.model_count, ADDRESS(info.ground));
    return info.seed;
}

EXPORT void strew_js_pack_ground_mesh(const strew_pack *pack) {
    const strew_pack_contents contents = strew_pack_describe(pack);
    REPLY(ADDRESS(contents.ground_mesh), contents.ground_origin.x, contents.ground_origin.z);
}

EXPORT void strew_js_pack_layer(const strew_pack *pack, uint32_t index) {
    REPLY(ADDRESS(strew_world_layer(world_of(pack), index)->name), strew_world_density(world_of(pack), index));
}

EXPORT void strew_js_pack_model(const strew_pack *pack, uint32_t index) {
    const strew_model *model = strew_world_model(world_of(pack), index);
    REPLY(ADDRESS(model->name), ADDRESS(model->source), ADDRESS(model->mesh), BOUNDS(model->bounds));
}

EXPORT void strew_js_mesh(const strew_mesh *mesh) {
    REPLY(ADDRESS(mesh->vertices), mesh->vertex_count, ADDRESS(mesh->indices), mesh->index_count, mesh->part_count);
}

EXPORT void strew_js_mesh_part(const strew_mesh *mesh, size_t index) {
    const strew_mesh_part *part = &mesh->parts[index];
    const strew_material *look = &part->material;
    REPLY(ADDRESS(part->name), part->first_index, part->index_count, look->color[0], look->color[1], look->color[2],
          look->color[3], look->metallic, look->roughness, look->emissive[0], look->emissive[1], look->emissive[2],
          look->alpha_mode, look->alpha_cutoff, look->double_sided, TEXTURE(look->color_texture),
          TEXTURE(look->metallic_roughness_texture), TEXTURE(look->normal_texture), TEXTURE(look->emissive_texture));
}

// Requests

EXPORT strew_status strew_js_cursor(const strew_pack *pack, uint32_t layer, double min_x, double min_z, double max_x,
                                    double max_z, float thin) {
    const strew_request request = {.layer = layer, .region = {min_x, min_z, max_x, max_z}, .thin = thin};
    strew_cursor *cursor = NULL;
    strew_status status = strew_cursor_create(world_of(pack), &cursor, &strew_js_error);
    if (status == STREW_OK) {
        status = strew_cursor_start(cursor, &request, &strew_js_error);
    }
    REPLY(ADDRESS(cursor));
    if (status != STREW_OK) {
        strew_cursor_destroy(cursor);
    }
    return status;
}

EXPORT bool strew_js_cursor_next(strew_cursor *cursor) {
    const bool has_batch = strew_cursor_next(cursor, &columns);
    REPLY(INSTANCES(columns));
    return has_batch;
}

EXPORT void strew_js_cursor_destroy(strew_cursor *cursor) {
    strew_cursor_destroy(cursor);
}

// Streamers

static strew_streamer_news news; // of the last update

EXPORT void strew_js_streamer_defaults(void) {
    const strew_stream stream = strew_stream_default();
    const strew_streamer_def def = strew_streamer_def_default();
    REPLY(sizeof stream, stream.distance, stream.cell_side, stream.thin, def.slack, def.memory_cap);
}

EXPORT void strew_js_set_stream(strew_stream *streams, uint32_t layer, double distance, double cell_side, float thin) {
    streams[layer] = (strew_stream){.distance = distance, .cell_side = cell_side, .thin = thin};
}

// Revises `streamer`, or creates one if that is null.
EXPORT strew_status strew_js_streamer(strew_streamer *streamer, const strew_pack *pack, const strew_stream *streams,
                                      float slack, size_t memory_cap) {
    strew_streamer_def def = strew_streamer_def_default();
    def.world = world_of(pack);
    def.streams = streams;
    def.slack = slack;
    def.memory_cap = memory_cap;
    const strew_status status = streamer ? strew_streamer_revise(streamer, &def, &strew_js_error)
                                         : strew_streamer_create(&def, &streamer, &strew_js_error);
    REPLY(ADDRESS(streamer));
    return status;
}

EXPORT void strew_js_streamer_destroy(strew_streamer *streamer) {
    strew_streamer_destroy(streamer);
}

EXPORT strew_status strew_js_streamer_update(strew_streamer *streamer, const strew_xz *viewers, size_t viewer_count,
                                             uint64_t budget) {
    const strew_status status = strew_streamer_update(streamer, viewers, viewer_count, budget, &news, &strew_js_error);
    REPLY(news.event_count, news.has_more, news.is_capped, (double)news.work, (double)news.cell_count,
          (double)news.instance_count, news.memory);
    return status;
}

EXPORT void strew_js_event(size_t index) {
    const strew_cell_event *event = &news.events[index];
    REPLY(event->kind, event->slot, event->layer, (double)event->cell.x, (double)event->cell.z, REGION(event->region),
          BOUNDS(event->bounds), INSTANCES(event->instances));
}
