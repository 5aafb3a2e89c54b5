// A Godot scene's meshes. An ArrayMesh has a surface for each material, whose bytes are what the renderer uploads.
#include "geometry/bounds.h"
#include "geometry/vector.h"
#include "io/color.h"
#include "io/export/decimal.h"
#include "io/export/looks.h"
#include "io/export/tscn.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// RenderingServer's constants.
enum { HAS_POSITIONS = 1, HAS_NORMALS = 2, HAS_TANGENTS = 4, HAS_COLORS = 8, HAS_UVS = 16, HAS_INDICES = 4096 };
enum { PRIMITIVE_TRIANGLES = 3, MOST_SURFACES = 256, MOST_SHORT_INDICES = 65536 };
#define FORMAT_VERSION_2 (UINT64_C(1) << 35)

// Metres. Godot gives no side of a box less.
#define THINNEST_BOX 0.00001F

typedef struct surface {
    const strew_mesh_part *first_part;
    size_t material;
    bool has_colors;
} surface;

// The ways in which U and V grow along the triangles around a vertex.
typedef struct texture_axes {
    strew_vector u, v;
} texture_axes;

typedef struct builder {
    strew_tscn *scene;
    const strew_mesh *mesh;
    surface surfaces[MOST_SURFACES];
    size_t surface_count;
    uint8_t *part_surfaces;

    // The surface in hand, which has only the vertices that it uses.
    uint32_t *places;   // for each of the mesh's vertices, 1 more than its index in the surface; or 0
    uint32_t *vertices; // the other way round
    uint32_t *indices;
    size_t vertex_count, index_count;
} builder;

// False if there are too many.
static bool find_surfaces(builder *self) {
    for (size_t i = 0; i < self->mesh->part_count; i++) {
        const strew_mesh_part *part = &self->mesh->parts[i];
        if (part->index_count == 0) {
            continue;
        }
        const size_t material = strew_tscn_write_material(self->scene, &part->material);
        size_t found = 0;
        while (found < self->surface_count && self->surfaces[found].material != material) {
            found++;
        }
        if (found == MOST_SURFACES) {
            return false;
        }
        if (found == self->surface_count) {
            self->surfaces[self->surface_count++] = (surface){part, material, false};
        }
        self->surfaces[found].has_colors |= strew_part_has_vertex_colors(self->mesh, part);
        self->part_surfaces[i] = (uint8_t)found;
    }
    return true;
}

// A front face is clockwise in Godot, so each triangle's last two corners change places.
static void gather(builder *self, size_t surface_index) {
    while (self->vertex_count > 0) {
        self->places[self->vertices[--self->vertex_count]] = 0;
    }
    self->index_count = 0;
    for (size_t p = 0; p < self->mesh->part_count; p++) {
        const strew_mesh_part *part = &self->mesh->parts[p];
        for (size_t i = 0; self->part_surfaces[p] == surface_index && i < part->index_count; i++) {
            const uint32_t vertex = self->mesh->indices[part->first_index + i - i % 3 + (3 - i % 3) % 3];
            if (self->places[vertex] == 0) {
                self->vertices[self->vertex_count++] = vertex;
                self->places[vertex] = (uint32_t)self->vertex_count;
            }
            self->indices[self->index_count++] = self->places[vertex] - 1;
        }
    }
}

static const strew_vertex *vertex_at(const builder *self, size_t index) {
    return &self->mesh->vertices[self->vertices[index]];
}

static void sum_texture_axes(const builder *self, texture_axes *axes) {
    for (const uint32_t *corners = self->indices; corners < self->indices + self->index_count; corners += 3) {
        const strew_vertex *a = vertex_at(self, corners[0]), *b = vertex_at(self, corners[1]),
                           *c = vertex_at(self, corners[2]);
        const strew_vector ab = strew_vector_subtract(strew_vector_of(b->position), strew_vector_of(a->position));
        const strew_vector ac = strew_vector_subtract(strew_vector_of(c->position), strew_vector_of(a->position));
        const double bu = (double)(b->uv[0] - a->uv[0]), bv = (double)(b->uv[1] - a->uv[1]);
        const double cu = (double)(c->uv[0] - a->uv[0]), cv = (double)(c->uv[1] - a->uv[1]);
        const double sign = bu * cv > cu * bv ? 1 : -1;
        const strew_vector u =
            strew_vector_subtract(strew_vector_scale(ab, sign * cv), strew_vector_scale(ac, sign * bv));
        const strew_vector v =
            strew_vector_subtract(strew_vector_scale(ac, sign * bu), strew_vector_scale(ab, sign * cu));
        for (size_t i = 0; i < 3; i++) {
            axes[corners[i]] =
                (texture_axes){strew_vector_add(axes[corners[i]].u, u), strew_vector_add(axes[corners[i]].v, v)};
        }
    }
}

// A direction's place on an octahedron whose lower half is folded out, from 0 to 1 each way.
static void unfold(strew_vector direction, double place[2]) {
    const double sum = fmax(fabs(direction.x) + fabs(direction.y) + fabs(direction.z), DBL_MIN);
    const double x = direction.x / sum, y = direction.y / sum;
    place[0] = ((direction.z >= 0 ? x : copysign(1 - fabs(y), x)) + 1) / 2;
    place[1] = ((direction.z >= 0 ? y : copysign(1 - fabs(x), y)) + 1) / 2;
}

// The normal and the tangent, as four 16-bit numbers. The half of its range that the last lies in says which way the
// binormal points, and that is up the texture, against V.
static uint8_t *put_frame(uint8_t *bytes, strew_vector normal, texture_axes axes) {
    strew_vector tangent = strew_vector_subtract(axes.u, strew_vector_scale(normal, strew_vector_dot(normal, axes.u)));
    if (!strew_vector_normalize(&tangent)) {
        tangent = strew_vector_cross(normal, fabs(normal.y) < 0.5 ? (strew_vector){0, 1, 0} : (strew_vector){0, 0, 1});
    }
    const double side = strew_vector_dot(strew_vector_cross(normal, tangent), axes.v) > 0 ? -1 : 1;
    double places[4];
    unfold(normal, places);
    unfold(tangent, places + 2);
    places[3] = (1 + side * fmax(places[3], 1.0 / INT16_MAX)) / 2;
    uint16_t frame[4];
    for (size_t i = 0; i < 4; i++) {
        frame[i] = (uint16_t)lround(places[i] * UINT16_MAX);
    }
    // Godot takes these two for the mark of a compressed mesh. Every corner of the square is the same direction.
    frame[2] = frame[2] == 0 && frame[3] == UINT16_MAX ? UINT16_MAX : frame[2];
    return (uint8_t *)memcpy(bytes, frame, sizeof frame) + sizeof frame;
}

static void write_bytes(strew_sink *sink, const char *key, const uint8_t *bytes, const uint8_t *end) {
    strew_sink_print(sink, ",\n\"%s\": PackedByteArray(", key);
    for (; bytes < end; bytes++) {
        const char text[] = {(char)('0' + *bytes / 100), (char)('0' + *bytes / 10 % 10), (char)('0' + *bytes % 10),
                             bytes + 1 < end ? ',' : ')'};
        const size_t zeros = (size_t)(*bytes < 100) + (*bytes < 10);
        strew_sink_write(sink, text + zeros, sizeof text - zeros);
    }
}

// All the positions, and then all the frames.
static void write_vertices(const builder *self, const texture_axes *axes, uint8_t *room) {
    uint8_t *end = room;
    for (size_t i = 0; i < self->vertex_count; i++, end += sizeof(strew_vec3)) {
        memcpy(end, &vertex_at(self, i)->position, sizeof(strew_vec3));
    }
    for (size_t i = 0; i < self->vertex_count; i++) {
        end = put_frame(end, strew_vector_of(vertex_at(self, i)->normal), axes[i]);
    }
    write_bytes(self->scene->sink, "vertex_data", room, end);
}

// Colours have 8 bits, which are too few for linear ones.
static void write_attributes(const builder *self, bool has_colors, uint8_t *room) {
    uint8_t *end = room;
    for (size_t i = 0; i < self->vertex_count; i++) {
        const strew_vertex *vertex = vertex_at(self, i);
        for (size_t k = 0; has_colors && k < 4; k++) {
            const double value = fmin(fmax((double)vertex->color[k], 0), 1);
            *end++ = (uint8_t)lround(UINT8_MAX * (k < 3 ? strew_srgb_from_linear(value) : value));
        }
        end = (uint8_t *)memcpy(end, vertex->uv, sizeof vertex->uv) + sizeof vertex->uv;
    }
    write_bytes(self->scene->sink, "attribute_data", room, end);
}

// Narrows the indices in their place, where they can be short.
static void write_indices(const builder *self) {
    const size_t size = self->vertex_count <= MOST_SHORT_INDICES ? sizeof(uint16_t) : sizeof(uint32_t);
    uint8_t *bytes = (uint8_t *)self->indices;
    for (size_t i = 0; i < self->index_count; i++) {
        memmove(bytes + i * size, &self->indices[i], size);
    }
    write_bytes(self->scene->sink, "index_data", bytes, bytes + self->index_count * size);
}

static void write_box(const builder *self) {
    strew_bounds bounds = strew_bounds_at(vertex_at(self, 0)->position);
    for (size_t i = 1; i < self->vertex_count; i++) {
        bounds = strew_bounds_with(bounds, vertex_at(self, i)->position);
    }
    const strew_vec3 low = bounds.min, high = bounds.max;
    const float box[] = {low.x,
                         low.y,
                         low.z,
                         fmaxf(high.x - low.x, THINNEST_BOX),
                         fmaxf(high.y - low.y, THINNEST_BOX),
                         fmaxf(high.z - low.z, THINNEST_BOX)};
    char numbers[6 * STREW_NUMBER_ROOM];
    *strew_put_floats(numbers, box, 6) = '\0';
    strew_sink_print(self->scene->sink, "\"aabb\": AABB(%s)", numbers);
}

static void write_surface(builder *self, size_t index) {
    strew_sink *sink = self->scene->sink;
    const surface *chosen = &self->surfaces[index];
    gather(self, index);
    texture_axes *axes = strew_job_needs(sink->job, calloc(self->vertex_count + 1, sizeof *axes));
    uint8_t *room =
        strew_job_needs(sink->job, calloc(self->vertex_count + 1, sizeof(strew_vec3) + 4 * sizeof(uint16_t)));
    if (axes && room) {
        const uint64_t format = FORMAT_VERSION_2 | HAS_POSITIONS | HAS_NORMALS | HAS_TANGENTS | HAS_UVS | HAS_INDICES |
                                (chosen->has_colors ? HAS_COLORS : 0);
        strew_sink_print(sink, "%s{\n", index > 0 ? ", " : "");
        write_box(self);
        strew_tscn_write_string(sink, ",\n\"name\": ", chosen->first_part->name ? chosen->first_part->name : "");
        strew_sink_print(sink,
                         ",\n\"material\": SubResource(\"material_%zu\"),\n\"format\": %" PRIu64
                         ",\n\"primitive\": %d,\n\"vertex_count\": %zu,\n\"index_count\": %zu",
                         chosen->material, format, PRIMITIVE_TRIANGLES, self->vertex_count, self->index_count);
        sum_texture_axes(self, axes);
        write_vertices(self, axes, room);
        write_attributes(self, chosen->has_colors, room);
        write_indices(self);
        strew_sink_print(sink, "\n}");
    }
    free(room);
    free(axes);
}

static void write_surfaces(builder *self, const char *kind, size_t number, const char *name, const char *source) {
    strew_sink *sink = self->scene->sink;
    if (!find_surfaces(self)) {
        (void)strew_fail(&sink->job->error, STREW_TOO_LARGE,
                         "%s: \"%s\" has more than the %d materials that Godot allows a mesh", sink->name, name,
                         MOST_SURFACES);
        return;
    }
    strew_sink_print(sink, "\n[sub_resource type=\"ArrayMesh\" id=\"%s_%zu\"]", kind, number);
    strew_tscn_write_string(sink, "\nresource_name = ", name);
    if (source) {
        strew_tscn_write_string(sink, "\nmetadata/source = ", source);
    }
    strew_sink_print(sink, "\n_surfaces = [");
    for (size_t i = 0; i < self->surface_count && strew_job_goes_on(sink->job); i++) {
        write_surface(self, i);
    }
    strew_sink_print(sink, "]\n");
}

void strew_tscn_write_mesh(strew_tscn *scene, const strew_mesh *mesh, const char *kind, size_t number, const char *name,
                           const char *source) {
    strew_job *job = scene->job;
    size_t index_count = 1; // parts may overlap
    for (size_t i = 0; i < mesh->part_count; i++) {
        index_count += mesh->parts[i].index_count;
    }
    builder self = {.scene = scene,
                    .mesh = mesh,
                    .part_surfaces = strew_job_needs(job, calloc(mesh->part_count + 1, 1)),
                    .places = strew_job_needs(job, calloc(mesh->vertex_count, sizeof(uint32_t))),
                    .vertices = strew_job_needs(job, calloc(mesh->vertex_count, sizeof(uint32_t))),
                    .indices = strew_job_needs(job, calloc(index_count, sizeof(uint32_t)))};
    if (!strew_job_failed(job)) {
        write_surfaces(&self, kind, number, name, source);
    }
    free(self.indices);
    free(self.vertices);
    free(self.places);
    free(self.part_surfaces);
}
