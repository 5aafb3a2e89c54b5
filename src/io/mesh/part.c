// Every corner is converted on its own, and equal ones are then joined. That one way serves formats that repeat their
// vertices and faces that need flat normals, and leaves out vertices that no triangle uses.
#include "io/mesh/part.h"

#include "base/check.h"
#include "base/exact.h"
#include "base/hash.h"
#include "base/memory.h"
#include "io/color.h"

typedef struct converter {
    const struct aiMesh *from;
    strew_affine frame;
    strew_affine normal_frame; // the inverse transpose, up to a positive factor
    bool mirrored;
    const struct aiVector3D *uvs;
    const double (*uv_matrix)[3];
    bool srgb_colors, has_alpha;
} converter;

static converter make_converter(const strew_piece *piece, const strew_mapped_material *surface, bool srgb_colors) {
    const struct aiMesh *from = piece->mesh;
    const strew_affine *frame = &piece->frame;
    const bool mirrored = strew_vector_dot(frame->x, strew_vector_cross(frame->y, frame->z)) < 0.0;
    const double sign = mirrored ? -1.0 : 1.0;
    const struct aiVector3D *uvs =
        surface->uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? from->mTextureCoords[surface->uv_set] : NULL;
    converter made = {.from = from,
                      .frame = *frame,
                      .normal_frame = {.x = strew_vector_scale(strew_vector_cross(frame->y, frame->z), sign),
                                       .y = strew_vector_scale(strew_vector_cross(frame->z, frame->x), sign),
                                       .z = strew_vector_scale(strew_vector_cross(frame->x, frame->y), sign)},
                      .mirrored = mirrored,
                      .uvs = uvs ? uvs : from->mTextureCoords[0],
                      .uv_matrix = surface->uv_matrix,
                      .srgb_colors = srgb_colors};
    // assimp gives glTF's three-channel colours an alpha of 0.
    for (unsigned index = 0; from->mColors[0] && index < from->mNumVertices && !made.has_alpha; index++) {
        made.has_alpha = from->mColors[0][index].a > 0.0F;
    }
    return made;
}

static strew_vector widen(struct aiVector3D vector) {
    return (strew_vector){(double)vector.x, (double)vector.y, (double)vector.z};
}

static float linear_channel(float stored, bool srgb) {
    const double value = (double)strew_saturate(stored);
    return (float)(srgb ? strew_linear_from_srgb(value) : value);
}

// `facing` is the normal for a vertex that has none, or one of no length.
static strew_vertex convert_vertex(const converter *with, unsigned index, strew_vector position, strew_vector facing) {
    const struct aiMesh *from = with->from;
    strew_vector normal = {0};
    if (from->mNormals) {
        normal = strew_affine_direction(&with->normal_frame, widen(from->mNormals[index]));
    }
    strew_vertex vertex = {.position = strew_vector_round(position),
                           .normal = strew_vector_round(strew_vector_normalize(&normal) ? normal : facing),
                           .color = {1.0F, 1.0F, 1.0F, 1.0F}};
    for (size_t axis = 0; with->uvs && axis < 2; axis++) {
        const double *row = with->uv_matrix[axis];
        const double value = row[0] * (double)with->uvs[index].x + row[1] * (double)with->uvs[index].y + row[2];
        vertex.uv[axis] = fabs(value) <= (double)FLT_MAX ? (float)value : 0.0F;
    }
    if (from->mColors[0]) {
        const struct aiColor4D color = from->mColors[0][index];
        vertex.color[0] = linear_channel(color.r, with->srgb_colors);
        vertex.color[1] = linear_channel(color.g, with->srgb_colors);
        vertex.color[2] = linear_channel(color.b, with->srgb_colors);
        vertex.color[3] = with->has_alpha ? strew_saturate(color.a) : 1.0F;
    }
    return vertex;
}

static strew_status convert_triangle(const converter *with, const unsigned *face, strew_vertex *corners,
                                     strew_error *error) {
    const unsigned indices[] = {face[0], face[with->mirrored ? 2 : 1], face[with->mirrored ? 1 : 2]};
    strew_vector positions[3];
    for (size_t corner = 0; corner < 3; corner++) {
        const strew_vector at = strew_affine_point(&with->frame, widen(with->from->mVertices[indices[corner]]));
        STREW_TRY(strew_check_number("a vertex's x", at.x, -STREW_WORLD_LIMIT, STREW_WORLD_LIMIT, error));
        STREW_TRY(strew_check_number("a vertex's y", at.y, -STREW_WORLD_LIMIT, STREW_WORLD_LIMIT, error));
        STREW_TRY(strew_check_number("a vertex's z", at.z, -STREW_WORLD_LIMIT, STREW_WORLD_LIMIT, error));
        positions[corner] = at;
    }
    strew_vector facing = strew_vector_facing(positions[0], positions[1], positions[2]);
    if (!strew_vector_normalize(&facing)) {
        facing = (strew_vector){0.0, 1.0, 0.0};
    }
    for (size_t corner = 0; corner < 3; corner++) {
        corners[corner] = convert_vertex(with, indices[corner], positions[corner], facing);
    }
    return STREW_OK;
}

// An open-addressed set of one part's vertices. A slot holds 1 more than an index, or 0.
typedef struct vertex_set {
    uint32_t *slots;
    size_t slot_count;
} vertex_set;

static uint32_t find_or_add(vertex_set set, strew_mesh *mesh, const strew_vertex *vertex) {
    uint64_t words[sizeof *vertex / sizeof(uint64_t)];
    _Static_assert(sizeof words == sizeof *vertex, "the words cover a vertex");
    memcpy(words, vertex, sizeof words);
    uint64_t hash = 0;
    for (size_t word = 0; word < STREW_COUNT_OF(words); word++) {
        hash = strew_hash(hash, words[word]);
    }
    for (size_t slot = (size_t)(hash % set.slot_count);; slot = (slot + 1) % set.slot_count) {
        if (set.slots[slot] == 0) {
            mesh->vertices[mesh->vertex_count++] = *vertex;
            set.slots[slot] = (uint32_t)mesh->vertex_count;
        }
        const uint32_t index = set.slots[slot] - 1;
        if (memcmp((const uint8_t *)&mesh->vertices[index], words, sizeof words) == 0) {
            return index;
        }
    }
}

static strew_status append_faces(strew_mesh *mesh, size_t *vertex_capacity, const converter *with, vertex_set set,
                                 strew_error *error) {
    for (unsigned index = 0; index < with->from->mNumFaces; index++) {
        const struct aiFace *face = &with->from->mFaces[index];
        if (face->mNumIndices != 3) {
            continue;
        }
        strew_vertex corners[3];
        STREW_TRY(convert_triangle(with, face->mIndices, corners, error));
        strew_vertex *grown = strew_grow(NULL, mesh->vertices, mesh->vertex_count, vertex_capacity,
                                         mesh->vertex_count + 3, sizeof *grown);
        if (!grown) {
            return strew_out_of_memory(error);
        }
        mesh->vertices = grown;
        for (size_t corner = 0; corner < 3; corner++) {
            mesh->indices[mesh->index_count++] = find_or_add(set, mesh, &corners[corner]);
        }
    }
    return STREW_OK;
}

strew_status strew_append_triangles(strew_mesh *mesh, size_t *vertex_capacity, const strew_piece *piece,
                                    const strew_mapped_material *surface, bool srgb_colors, strew_error *error) {
    const size_t slot_count = 5 * piece->triangles; // for up to three vertices each
    const vertex_set set = {calloc(slot_count, sizeof *set.slots), slot_count};
    if (!set.slots) {
        return strew_out_of_memory(error);
    }
    const converter with = make_converter(piece, surface, srgb_colors);
    const strew_status status = append_faces(mesh, vertex_capacity, &with, set, error);
    free(set.slots);
    return status;
}
